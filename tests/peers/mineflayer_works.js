// Stock mineflayer with pathfinder and collectblock, on one errand. It whispers when it is ready,
// sets off at the answer, and keeps trying until it is ended: the sandbox says when it is done.
// Usage: node mineflayer_works.js PORT VERSION ERRAND
// ERRAND is JSON: {"to": [x, y, z]}, or {"blocks": [...], "items": [...]}.
const { once } = require('events')
const mineflayer = require('mineflayer')
const { plugin: collectBlock } = require('mineflayer-collectblock')
const { goals, Movements, pathfinder } = require('mineflayer-pathfinder')

const STALL_TICKS = 160 // more than its 5 s of thought, and than stone takes by hand
const TRIES = 2 // at one block
const RADII = [16, 32, 64, 128] // a narrow scan is much quicker

const [port, version] = process.argv.slice(2)
const errand = JSON.parse(process.argv[4])
const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(port), username: 'Flayer', version })
bot.loadPlugins([pathfinder, collectBlock])

function fail (error) {
  console.error(error)
  process.exit(1)
}

// The plugins can wait for ever, as for a drop that lies out of reach.
async function unlessStalled (work) {
  let watch
  const stalled = new Promise((resolve, reject) => {
    let place = bot.entity.position.clone()
    let ticks = 0
    watch = () => {
      if (bot.targetDigBlock || bot.entity.position.distanceTo(place) > 1.5) {
        place = bot.entity.position.clone()
        ticks = 0
      } else if (++ticks > STALL_TICKS) {
        reject(new Error('stalled'))
      }
    }
    bot.on('physicsTick', watch)
  })
  try {
    await Promise.race([work, stalled])
  } finally {
    bot.off('physicsTick', watch)
  }
}

async function recover (error) {
  console.log(bot.time.age, bot.entity.position.floored().toArray(), error.message)
  // A search that ran out of time has left the best part of a path, which is worth following.
  if (error.name === 'Timeout') {
    for (let tick = 0; tick < STALL_TICKS && bot.pathfinder.isMoving(); tick++) await bot.waitForTicks(1)
  }
  // A stalled call may wake later, and must not find the next call's targets.
  bot.collectBlock.targets.clear()
  bot.collectBlock.targets = new bot.collectBlock.targets.constructor(bot)
  bot.pathfinder.setGoal(null)
  await bot.waitForTicks(1)
}

async function walk ({ to }) {
  while (true) {
    await unlessStalled(bot.pathfinder.goto(new goals.GoalBlock(...to))).catch(recover)
    await bot.waitForTicks(1)
  }
}

async function gather ({ blocks, items }) {
  const matching = blocks.map(name => bot.registry.blocksByName[name].id)
  const ids = items.map(name => bot.registry.itemsByName[name].id)
  const { movements } = bot.collectBlock
  movements.scafoldingBlocks = movements.scafoldingBlocks.filter(id => !ids.includes(id))
  const tries = new Map()
  const tried = place => tries.get(String(place)) ?? 0

  // One block at a time is quicker for it than a list of all that are wanted.
  function nearest () {
    for (const maxDistance of RADII) {
      const found = bot.findBlocks({ matching, maxDistance, count: 1 + tries.size })
      const place = found.find(place => tried(place) < TRIES)
      if (place) return place
    }
    throw new Error('none is left in view')
  }

  while (true) {
    const place = nearest()
    await unlessStalled(bot.collectBlock.collect(bot.blockAt(place))).catch(recover)
    if (matching.includes(bot.blockAt(place)?.type)) tries.set(String(place), tried(place) + 1)
  }
}

async function play () {
  await once(bot, 'spawn')
  // The game's sizes are 32-bit floats. With its own 0.3, a server finds it inside each wall that it touches.
  Object.assign(bot.physics, { playerHalfWidth: Math.fround(0.3), playerHeight: Math.fround(1.8) })
  bot.pathfinder.setMovements(new Movements(bot))
  await bot.waitForChunksToLoad()
  bot.whisper('Owner', 'ready')
  await once(bot, 'whisper')
  await (errand.to ? walk(errand) : gather(errand))
}

bot.on('kicked', fail)
bot.on('error', fail)
bot.on('end', () => process.exit(1))
bot.on('messagestr', text => console.log(bot.time.age, text)) // among them, how it died
play().catch(fail)
