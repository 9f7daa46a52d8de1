// Stock mineflayer reads enchanted and named items and effects, uses the off hand, and breeds cows.
// Usage: node mineflayer_equips.js PORT NAME. It prints what it saw as one line of JSON.
const { once } = require('events')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { bot, fail } = require('./flayer')

const cows = () => Object.values(bot.entities).filter(entity => entity.name === 'cow')

// prismarine-item gives components as they came, and only the older NBT by name.
function describe (item) {
  const listed = item.enchants.enchantments ?? item.enchants
  const name = item.customName
  return {
    item: item.name,
    enchantments: listed.map(e => [e.name ?? bot.registry.enchantments[e.id].name, e.lvl ?? e.level]),
    damage: item.durabilityUsed,
    name: name && (typeof name === 'string' ? JSON.parse(name).text : nbt.simplify(name))
  }
}

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(10)
  const seen = { offHand: describe(bot.inventory.slots[45]) }
  seen.effects = Object.values(bot.entity.effects).map(e => [bot.registry.effects[e.id].name, e.amplifier])
  seen.owner = bot.players.Owner.entity.equipment[1].name

  for (const cow of cows()) await bot.activateEntity(cow)
  await bot.waitForTicks(3)
  await bot.equip(bot.inventory.slots[45], 'hand')
  await bot.waitForTicks(3)
  // Its dig throws an error on enchantments that came as components.
  if (Array.isArray(bot.heldItem.enchants)) await bot.dig(bot.blockAt(new Vec3(-2, 64, 0)))
  seen.modifiers = Object.values(bot.entity.attributes).flatMap(a => a.modifiers.map(m => [m.amount, m.operation]))
  for (let tick = 0; tick < 200 && cows().length < 3; tick++) await bot.waitForTicks(1)
  seen.cows = cows().length
  console.log(JSON.stringify(seen))
  bot.quit()
}

play().catch(fail)
