// Stock mineflayer tills, sows, and uses bone meal on the wheat and on a sapling.
// Usage: node mineflayer_farms.js PORT NAME. It prints what it saw as one line of JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail } = require('./flayer')

const soil = new Vec3(2, 63, 0)
const plant = soil.offset(0, 1, 0)
const sapling = new Vec3(-3, 64, 0)

async function use (item, at) {
  await bot.equip(bot.inventory.items().find(stack => stack.name === item), 'hand')
  await bot.activateBlock(bot.blockAt(at))
  await bot.waitForTicks(3)
}

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(10)
  await use('wooden_hoe', soil)
  await use('wheat_seeds', soil)
  for (let helping = 0; helping < 4; helping++) await use('bone_meal', plant)
  while (bot.blockAt(sapling).name === 'birch_sapling') await use('bone_meal', sapling)
  console.log(JSON.stringify({
    soil: bot.blockAt(soil).name,
    age: Number(bot.blockAt(plant).getProperties().age),
    tree: bot.blockAt(sapling.offset(0, 4, 0)).name
  }))
  bot.quit()
}

play().catch(fail)
