// Stock mineflayer reads a sign that was there, one that is written later, and an item frame.
// Usage: node mineflayer_reads.js PORT. It prints what it saw as one line of JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail, find, until } = require('./flayer')

const front = x => bot.blockAt(new Vec3(x, 64, 2)).getSignText()[0]?.trim()

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the later sign', () => front(2))
  await until('the frame', () => find('item_frame')?.metadata.some(value => value?.itemId))
  const frame = find('item_frame')
  const shown = bot.registry.items[frame.metadata.find(value => value?.itemId).itemId].name
  console.log(JSON.stringify({ signs: [front(0), front(2)], frame: [shown, ...frame.position.toArray()] }))
  bot.quit()
}

play().catch(fail)
