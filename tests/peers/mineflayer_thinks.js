// Stock mineflayer and mineflayer-pathfinder, handed chunk packets with no server behind them.
// Usage: node mineflayer_thinks.js VERSION. Each line of input is [job, arguments] as JSON, and is
// answered by one line, which has the seconds that the job took.
const { once } = require('events')
const readline = require('readline')
const mineflayer = require('mineflayer')
const { goals, Movements, pathfinder } = require('mineflayer-pathfinder')
const { Vec3 } = require('vec3')

const bot = mineflayer.createBot({ version: process.argv[2], connect: () => {}, physicsEnabled: false })
const client = bot._client
client.state = 'play'
bot.loadPlugin(pathfinder)

// The lesser of wall and CPU time: neither a busy machine nor the collector's threads count against it.
function timed (work) {
  const began = performance.now()
  const used = process.cpuUsage()
  const result = work()
  const { user, system } = process.cpuUsage(used)
  return { seconds: Math.min((performance.now() - began) / 1e3, (user + system) / 1e6), ...result }
}

const jobs = {
  carry ({ tools }) {
    const Item = require('prismarine-item')(bot.registry)
    tools.forEach((name, slot) => {
      bot.inventory.updateSlot(bot.inventory.hotbarStart + slot, new Item(bot.registry.itemsByName[name].id, 1))
    })
    return {}
  },

  // These packets replace the world. Each probe is a block to read afterwards.
  load ({ packets, probes }) {
    for (const { chunkX, chunkZ } of bot.world.getColumns()) bot.world.unloadColumn(Number(chunkX), Number(chunkZ))
    const payloads = packets.map(text => Buffer.from(text, 'base64'))
    const places = probes.map(place => new Vec3(...place))
    return timed(() => {
      for (const payload of payloads) {
        const { name, params } = client.deserializer.parsePacketBuffer(payload).data
        client.emit(name, params)
      }
      return { states: places.map(place => bot.world.getBlockStateId(place)) }
    })
  },

  find ({ names, around, radius }) {
    const matching = names.map(name => bot.registry.blocksByName[name].id)
    const point = new Vec3(...around)
    return timed(() => ({
      found: bot.findBlocks({ matching, point, maxDistance: radius, count: Infinity }).map(place => place.toArray())
    }))
  },

  // Its slices of 40 ms follow each other at once, so all of its time-out is spent on thinking.
  route ({ start, end, timeout }) {
    const movements = new Movements(bot)
    const search = bot.pathfinder.getPathFromTo(movements, new Vec3(...start), new goals.GoalBlock(...end), { optimizePath: false, timeout })
    return timed(() => {
      let last
      for (const { result } of search) last = result
      return { status: last.status, nodes: last.visitedNodes }
    })
  }
}

async function serve () {
  await once(bot, 'inject_allowed')
  bot.registry.dimensionsArray = []
  bot.registry.dimensionsByName = {}
  client.write = () => {}
  client.emit('login', { entityId: 1, worldState: { dimension: 0, name: 'minecraft:overworld', gamemode: 'survival' } })
  Object.assign(bot.game, { dimension: 'overworld', minY: -64, height: 384 })
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [job, parameters] = JSON.parse(line)
    console.log(JSON.stringify(jobs[job](parameters)))
  }
}

bot.on('error', error => { throw error })
serve().then(() => process.exit())
