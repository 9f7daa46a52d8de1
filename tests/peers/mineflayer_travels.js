// Stock mineflayer is taken to other dimensions, walks into a portal, and dies.
// Usage: node mineflayer_travels.js PORT. It prints what it saw on each arrival as one line of JSON.
const { once } = require('events')
const { bot, fail } = require('./flayer')

async function arrival () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(5)
  const { position } = bot.entity
  return {
    dimension: bot.game.dimension,
    extent: [bot.game.minY, bot.game.height],
    position: position.toArray().map(Math.floor),
    floor: bot.blockAt(position.offset(0, -1, 0)).name,
    items: bot.inventory.items().map(item => [item.name, item.count]),
    listed: 'Owner' in bot.players,
    sees: Object.values(bot.entities).filter(each => each !== bot.entity).map(each => each.name)
  }
}

async function play () {
  const seen = [await arrival()]
  for (const wish of ['the_end', 'the_nether']) {
    bot.whisper('Owner', wish)
    seen.push(await arrival())
  }
  await bot.look(Math.PI, 0, true)
  bot.setControlState('forward', true)
  while (bot.entity.position.z < 2) await bot.waitForTicks(1)
  bot.setControlState('forward', false)
  seen.push(await arrival())
  for (const wish of ['the_nether', 'death']) {
    bot.whisper('Owner', wish)
    seen.push(await arrival())
  }
  console.log(JSON.stringify(seen))
  bot.quit()
}

play().catch(fail)
