// Stock mineflayer reads a slime's size and a zombie's gear, angers an enderman with a stare, and is
// splashed by a witch. Usage: node mineflayer_meets.js PORT
// It prints what it saw as one line of JSON.
const { once } = require('events')
const { bot, fail, field, find, until } = require('./flayer')

const seen = {}

async function meet () {
  await once(bot, 'spawn')
  await bot.waitForChunksToLoad()
  await until('the mobs', () => ['slime', 'zombie', 'enderman', 'witch'].every(find))
  seen.slime = field(find('slime'), 'size')
  seen.zombie = find('zombie').equipment.filter(Boolean).map(item => item.name)

  const enderman = find('enderman')
  seen.calm = !field(enderman, 'creepy')
  await until('its anger', () => field(enderman, 'creepy'), () => bot.lookAt(enderman.position.offset(0, 2.55, 0), true))

  await until('the poison', () => bot.entity.effects[bot.registry.effectsByName.Poison.id])
  console.log(JSON.stringify(seen))
  bot.quit()
}

meet().catch(fail)
