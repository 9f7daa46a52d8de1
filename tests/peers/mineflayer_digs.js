// Stock mineflayer digs with enchanted tools under Haste, and says how long it holds each dig to take.
// Usage: node mineflayer_digs.js PORT NAME. It prints what it saw as one line of JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail } = require('./flayer')

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(20)
  const ticks = []
  const places = [[2, 0], [-2, 0], [0, 2], [0, -2]].map(([x, z]) => new Vec3(x, 65, z))
  for (const [slot, place] of places.entries()) {
    bot.setQuickBarSlot(slot)
    await bot.waitForTicks(6)
    ticks.push(bot.digTime(bot.blockAt(place)) / 50)
    await bot.dig(bot.blockAt(place))
  }
  await bot.waitForTicks(20)
  const drops = Object.values(bot.entities).map(entity => entity.getDroppedItem()).filter(Boolean)
  console.log(JSON.stringify({ ticks, drops: [...drops, ...bot.inventory.items()].map(item => item.name) }))
  bot.quit()
}

play().catch(fail)
