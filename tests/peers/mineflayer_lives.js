// Stock mineflayer sees a sheep, kills a cow, eats, and sleeps. Usage: node mineflayer_lives.js PORT
// It prints what it saw as one line of JSON.
const { once } = require('events')
const { bot, fail, field, find, until } = require('./flayer')

const seen = {}

const hold = name => bot.equip(bot.registry.itemsByName[name].id, 'hand')

async function live () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the sheep', () => find('sheep') && bot.food < 20)
  seen.sheep = [field(find('sheep'), 'wool'), find('sheep').getCustomName().toString()]

  await hold('netherite_axe')
  await bot.waitForTicks(30)
  bot.chat('/msg Owner cow')
  await until('the cow', () => find('cow'))
  await bot.lookAt(find('cow').position.offset(0, 1, 0), true)
  const death = once(bot, 'entityDead')
  bot.attack(find('cow'))
  seen.slain = (await death)[0].name

  await hold('bread')
  await bot.consume()
  await until('the food bar', () => bot.food > 10)
  seen.food = bot.food

  await bot.sleep(bot.findBlock({ matching: block => bot.isABed(block) }))
  seen.slept = bot.isSleeping
  await bot.wake()
  await until('getting up', () => !bot.isSleeping)

  bot.chat('/msg Owner creeper')
  await until('the blast', () => bot.health < 20)
  console.log(JSON.stringify(seen))
  bot.quit()
}

live().catch(fail)
