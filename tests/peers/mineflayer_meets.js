// Stock mineflayer reads a slime's size and a zombie's gear, angers an enderman with a stare, and is
// splashed by a witch. Usage: node mineflayer_meets.js PORT
// It prints what it saw as one line of JSON.
const { once } = require('events')
const mineflayer = require('mineflayer')

const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(process.argv[2]), username: 'Flayer' })
const seen = {}

function fail (error) {
  console.error(error)
  process.exit(1)
}

const find = name => bot.nearestEntity(entity => entity.name === name)
const field = (entity, name) => entity.metadata[bot.registry.entitiesByName[entity.name].metadataKeys.indexOf(name)]

async function until (what, condition, meanwhile = () => {}) {
  for (let tick = 0; !condition(); tick++) {
    if (tick > 400) throw new Error(`waited in vain for ${what}`)
    await meanwhile()
    await bot.waitForTicks(1)
  }
}

async function meet () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the mobs', () => ['slime', 'zombie', 'enderman', 'witch'].every(find))
  seen.slime = field(find('slime'), 'size')
  seen.zombie = find('zombie').equipment.filter(Boolean).map(item => item.name)

  const enderman = find('enderman')
  seen.calm = !field(enderman, 'creepy')
  await until('its anger', () => field(enderman, 'creepy'), () => bot.lookAt(enderman.position.offset(0, 2.55, 0), true))

  await until('the poison', () => bot.entity.effects[bot.registry.effectsByName.Poison.id])
  console.log(JSON.stringify(seen))
  bot.quit()
}

bot.on('error', fail)
bot.on('kicked', fail)
meet().catch(fail)
