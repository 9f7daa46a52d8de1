// Stock mineflayer shoots a chicken, fetches an arrow, and holds a shield against a zombie with an
// axe. Usage: node mineflayer_shoots.js PORT
// It prints what it saw as one line of JSON.
const { once } = require('events')
const { bot, fail, find, until } = require('./flayer')

const seen = {}

const id = name => bot.registry.itemsByName[name].id
const arrows = () => bot.inventory.count(id('arrow'))

async function shoot (point) {
  await bot.lookAt(point, true)
  bot.activateItem()
  await bot.waitForTicks(24)
  bot.deactivateItem()
}

async function fight () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the chicken', () => find('chicken') && arrows())
  await bot.equip(id('bow'), 'hand')
  await bot.equip(id('shield'), 'off-hand')

  const death = once(bot, 'entityDead')
  await shoot(find('chicken').position.offset(0, 0.4, 0))
  seen.slain = (await death)[0].name

  const fetched = once(bot, 'playerCollect')
  await shoot(bot.entity.position.offset(0.8, 0, 0))
  seen.fetched = (await fetched)[1].name
  await bot.waitForTicks(4)
  seen.arrows = arrows()
  seen.bowWear = bot.heldItem.durabilityUsed

  await bot.lookAt(bot.entity.position.offset(0, 1.6, 3), true)
  bot.activateItem(true)
  await bot.waitForTicks(10)
  const cooldown = once(bot._client, 'set_cooldown')
  bot.chat('/msg Owner zombie')
  seen.cooldown = (await cooldown)[0].cooldownTicks
  await until('the wear', () => bot.inventory.slots[45].durabilityUsed)
  seen.health = bot.health
  seen.weapon = find('zombie').heldItem.name
  await until('the next blow', () => bot.health < 20)
  console.log(JSON.stringify(seen))
  bot.quit()
}

fight().catch(fail)
