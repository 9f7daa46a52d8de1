// Stock mineflayer uses ender chests, a trapped chest and shulker boxes.
// Usage: node mineflayer_stores.js PORT NAME. It prints what it saw as one line of JSON.
const { once } = require('events')
const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { bot, fail } = require('./flayer')

const at = (x, y, z) => bot.blockAt(new Vec3(x, y, z))
const listed = window => window.containerItems().map(item => [item.slot, item.name, item.count])
const held = name => bot.inventory.items().find(item => item.name === name)

async function visit (block, work) {
  const window = await bot.openContainer(block)
  const seen = await work(window)
  await bot.waitForTicks(3)
  window.close()
  await bot.waitForTicks(3)
  return seen
}

async function opens (block) {
  await bot.activateBlock(block)
  await bot.waitForTicks(5)
  const window = bot.currentWindow
  if (window) bot.closeWindow(window)
  return Boolean(window)
}

function packedIn (box) {
  if (box.nbt) return nbt.simplify(box.nbt).BlockEntityTag.Items.map(item => item.Count)
  return box.components[0].data.contents.map(item => item?.itemCount).filter(Boolean)
}

async function play () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await bot.waitForTicks(10)
  const seen = {}
  await visit(at(2, 64, 2), window => window.deposit(held('coal').type, null, 5))
  seen.ender = await visit(at(-2, 64, 2), listed)
  seen.door = await visit(at(0, 64, 2), async () => {
    await bot.waitForTicks(3)
    return at(0, 64, 3).getProperties().open
  })
  seen.doorAfter = at(0, 64, 3).getProperties().open
  seen.covered = [await opens(at(2, 64, -2)), await opens(at(0, 64, -2)), await opens(at(-2, 64, -2))]

  seen.box = await visit(at(1, 64, 0), listed)
  await bot.equip(held('diamond_pickaxe'), 'hand')
  await bot.dig(at(1, 64, 0))
  while (!held('red_shulker_box')) await bot.waitForTicks(1)
  seen.packed = packedIn(held('red_shulker_box'))
  await bot.equip(held('red_shulker_box'), 'hand')
  await bot.placeBlock(at(-2, 63, 0), new Vec3(0, 1, 0))
  seen.placed = await visit(at(-2, 64, 0), listed)
  console.log(JSON.stringify(seen))
  bot.quit()
}

play().catch(fail)
