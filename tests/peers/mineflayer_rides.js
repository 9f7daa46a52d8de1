// Stock mineflayer presses a button, walks through the door that it opens, and rides a water lift.
// Usage: node mineflayer_rides.js PORT NAME. It prints what it saw as one line of JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail, within } = require('./flayer')

const isOpen = () => bot.blockAt(new Vec3(3, 64, 0)).getProperties().open

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(30)
  await bot.activateBlock(bot.blockAt(new Vec3(2, 65, 1)))
  const seen = { opened: await within(20, isOpen) }
  await bot.look(-Math.PI / 2, 0, true)
  bot.setControlState('forward', true)
  seen.rose = await within(200, () => bot.entity.position.y > 72)
  bot.setControlState('forward', false)
  seen.air = bot.oxygenLevel ?? 20
  seen.shut = await within(60, () => !isOpen())
  console.log(JSON.stringify(seen))
  bot.quit()
}

play().catch(fail)
