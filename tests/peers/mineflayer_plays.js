// Stock mineflayer, from empty hands to charcoal, then at a chest and a stonecutter.
// Usage: node mineflayer_plays.js PORT
// It finds the version by a status ping, and prints what it saw as one line of JSON.
const { once } = require('events')
const { Vec3 } = require('vec3')
const { bot, fail, until } = require('./flayer')

const whispers = []
const lid = []
let recipes = 0

const id = name => bot.registry.itemsByName[name].id
const count = name => bot.inventory.count(id(name))

async function craft (name, times, table) {
  await bot.craft(bot.recipesFor(id(name), null, 1, table)[0], times, table)
}

async function place (name, floor) {
  await bot.equip(id(name), 'hand')
  await bot.placeBlock(bot.blockAt(floor), new Vec3(0, 1, 0))
  return bot.blockAt(floor.offset(0, 1, 0))
}

async function trade (block) {
  const chest = await bot.openContainer(block)
  await chest.withdraw(id('stone'), null, 2)
  await chest.deposit(id('stick'), null, 2)
  const slots = chest.inventoryStart
  chest.close()
  return slots
}

// mineflayer has no helper for the stonecutter, but its window and packets serve.
async function cut (block, button) {
  const window = await bot.openBlock(block)
  await bot.moveSlotItem(window.findInventoryItem(id('stone')).slot, 0)
  bot._client.write('enchant_item', { windowId: window.id, enchantment: button })
  await until('a result', () => window.slots[1])
  await bot.putAway(1)
  window.close()
}

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the ground', () => bot.entity.onGround)

  const log = bot.findBlock({ matching: bot.registry.blocksByName.oak_log.id })
  await bot.dig(log)
  await bot.lookAt(log.position.offset(0.5, 1.6, 0.5))
  bot.setControlState('forward', true)
  await until('the log', () => count('oak_log') === 4)
  bot.clearControlStates()
  await bot.waitForTicks(5)

  await craft('oak_planks', 3)
  await craft('crafting_table', 1)
  await craft('stick', 1)
  const feet = bot.entity.position.floored()
  await craft('wooden_pickaxe', 1, await place('crafting_table', feet.offset(0, -1, 2)))

  const furnace = await bot.openFurnace(await place('furnace', feet.offset(0, -1, -2)))
  await furnace.putInput(id('oak_log'), null, 1)
  await furnace.putFuel(id('oak_planks'), null, 1)
  await until('charcoal', () => furnace.outputItem())
  await furnace.takeOutput()
  furnace.close()

  const chestSlots = await trade(bot.findBlock({ matching: bot.registry.blocksByName.chest.id }))
  await cut(await place('stonecutter', feet.offset(-1, -1, 1)), 0)
  await until('the stone that was left', () => count('stone'))

  bot.whisper('Owner', 'done')
  await until('an answer', () => whispers.length)
  const inventory = Object.fromEntries(bot.inventory.items().map(item => [item.name, count(item.name)]))
  const owner = bot.players.Owner.entity.position.toArray()
  console.log(JSON.stringify({ version: bot.protocolVersion, inventory, whispers, owner, chestSlots, lid, recipes }))
  process.exit(0)
}

bot.on('whisper', (sender, text) => whispers.push([sender, text]))
bot.on('chestLidMove', (block, viewers) => lid.push(viewers))
bot._client.on('declare_recipes', packet => {
  recipes = (packet.stoneCutterRecipes ?? packet.recipes.filter(r => r.type === 'minecraft:stonecutting')).length
})
play().catch(fail)
