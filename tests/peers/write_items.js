// Builds items with prismarine-item, and writes each as a set_slot with minecraft-protocol.
// In: {version, items: [{item, damage, enchantments, name, potion: [name, id], repairCost, data}]}.
// Out: {payloads: [hex], equal: [[bool]]}. `equal` is prismarine-item's, which compares only NBT.
const { createSerializer } = require('minecraft-protocol')
const nbt = require('prismarine-nbt')

const { version, items } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const registry = require('prismarine-registry')(version)
const Item = require('prismarine-item')(registry)
const writer = createSerializer({ version, state: 'play', isServer: true })

function addTags (item, { damage, enchantments, name, potion, repairCost, data }) {
  const tag = (key, value) => { (item.nbt ??= nbt.comp({})).value[key] = value }
  if (damage) item.durabilityUsed = damage
  if (enchantments) item.enchants = enchantments.map(([name, lvl]) => ({ name, lvl }))
  if (name) item.customName = JSON.stringify({ text: name })
  if (repairCost) item.repairCost = repairCost
  if (potion) tag('Potion', nbt.string(`minecraft:${potion[0]}`))
  if (data) tag('shop', nbt.intArray(data))
}

function addComponents (item, { damage, enchantments, name, potion, repairCost, data }) {
  const add = (type, data) => item.components.push({ type, data })
  const levels = enchantments?.map(([name, level]) => ({ id: registry.enchantmentsByName[name].id, level }))
  const holder = item.name === 'enchanted_book' ? 'stored_enchantments' : 'enchantments'
  if (damage) add('damage', damage)
  if (levels) add(holder, { enchantments: levels, showTooltip: true, showInTooltip: true })
  if (name) add('custom_name', nbt.string(name))
  if (repairCost) add('repair_cost', repairCost)
  if (potion) add('potion_contents', { potionId: potion[1], customEffects: [] })
  if (data) add('custom_data', nbt.comp({ shop: nbt.intArray(data) }))
}

const built = items.map(wanted => {
  const item = new Item(registry.itemsByName[wanted.item].id, 1)
  if (registry.supportFeature('itemsWithComponents')) addComponents(item, wanted)
  else addTags(item, wanted)
  return item
})
const payload = item => writer.createPacketBuffer({
  name: 'set_slot', params: { windowId: 0, stateId: 1, slot: 9, item: Item.toNotch(item) }
}).toString('hex')
process.stdout.write(JSON.stringify({
  payloads: built.map(payload),
  equal: built.map(one => built.map(other => Item.equal(one, other)))
}))
