// Stock mineflayer, first at a player's pace and then in a hurry. It whispers after each part.
// Usage: node mineflayer_hurries.js PORT
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail } = require('./flayer')

const block = (x, y, z) => bot.blockAt(new Vec3(x, y, z))

async function say (words) {
  await bot.waitForTicks(10)
  bot.whisper('Owner', words)
  await bot.waitForTicks(10)
}

async function patiently () {
  for (let turn = 0; turn < 12; turn++) await bot.look(turn * Math.PI / 4, 0)
  for (const z of [-1, 0, 1]) {
    await bot.dig(block(-2, 64, z))
    await bot.waitForTicks(8)
  }
  const given = bot.dig(block(0, 63, 1)).catch(() => {})
  await bot.waitForTicks(15)
  bot.stopDigging()
  await given
}

async function hastily () {
  for (const y of [66, 65, 64]) for (const z of [-1, 0, 1]) await bot.dig(block(2, y, z), true)
  await bot.look(0, 0, true)
  bot.setControlState('forward', true)
  bot.setControlState('sprint', true)
  await bot.waitForTicks(3)
  bot.whisper('Owner', 'running')
  bot.clearControlStates()
}

async function main () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(20)
  await patiently()
  await say('patient')
  await hastily()
  await say('hasty')
  console.log('{}')
  bot.quit()
}

main().catch(fail)
