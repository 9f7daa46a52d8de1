// Stock mineflayer sees a sheep, kills a cow, eats, and sleeps. Usage: node mineflayer_lives.js PORT
// It prints what it saw as one line of JSON.
const { once } = require('events')
const mineflayer = require('mineflayer')

const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(process.argv[2]), username: 'Flayer' })
const seen = {}

function fail (error) {
  console.error(error)
  process.exit(1)
}

const find = name => bot.nearestEntity(entity => entity.name === name)
const hold = name => bot.equip(bot.registry.itemsByName[name].id, 'hand')
const field = (entity, name) => entity.metadata[bot.registry.entitiesByName[entity.name].metadataKeys.indexOf(name)]

async function until (what, condition) {
  for (let tick = 0; !condition(); tick++) {
    if (tick > 400) throw new Error(`waited in vain for ${what}`)
    await bot.waitForTicks(1)
  }
}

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

bot.on('error', fail)
bot.on('kicked', fail)
live().catch(fail)
