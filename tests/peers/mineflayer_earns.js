// Stock mineflayer earns experience from an ore, a furnace and a cow, mends a pickaxe, and eats and
// builds with its off hand. Usage: node mineflayer_earns.js PORT NAME. It prints what it saw as JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail, find, within } = require('./flayer')

const item = name => bot.inventory.items().find(each => each.name === name)
const orbs = () => Object.values(bot.entities).filter(each => each.type === 'orb' || each.name === 'experience_orb')

// The points that an act brings, once its orbs have been seen to come and go.
async function earned (act) {
  const before = bot.experience.points
  await act()
  await within(20, () => orbs().length || bot.experience.points > before)
  await within(100, () => !orbs().length)
  await bot.waitForTicks(2)
  return bot.experience.points - before
}

async function kill (mob) {
  for (let blow = 0; blow < 5 && mob.isValid; blow++) {
    await bot.waitForTicks(22)
    await bot.lookAt(mob.position.offset(0, 0.7, 0), true)
    if (mob.isValid) bot.attack(mob)
    await bot.waitForTicks(3)
    if (orbs().length) break
  }
}

async function empty (block) {
  const furnace = await bot.openFurnace(block)
  await within(300, () => furnace.outputItem()?.count === 2)
  await furnace.takeOutput()
  furnace.close()
}

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(10)
  const seen = { levelAtFirst: bot.experience.level }
  seen.ore = await earned(() => bot.dig(bot.blockAt(new Vec3(1, 64, 0))))
  await bot.equip(item('netherite_axe'), 'hand')
  seen.cow = await earned(() => kill(find('cow')))

  await bot.equip(item('bread'), 'off-hand')
  const food = bot.food
  bot.activateItem(true)
  await within(60, () => bot.food > food)
  seen.fed = bot.food - food
  await bot.equip(item('dirt'), 'off-hand')
  await bot._placeBlockWithOptions(bot.blockAt(new Vec3(0, 63, -2)), new Vec3(0, 1, 0), { offhand: true })
  seen.placed = bot.blockAt(new Vec3(0, 64, -2)).name

  await bot.equip(item('golden_pickaxe'), 'off-hand')
  seen.furnace = await earned(() => empty(bot.blockAt(new Vec3(0, 64, 2))))
  seen.damage = bot.inventory.slots[45].durabilityUsed
  seen.level = bot.experience.level
  console.log(JSON.stringify(seen))
  bot.quit()
}

play().catch(fail)
