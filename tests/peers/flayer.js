// A stock mineflayer bot with the port and the name that the command line gives, and what its scripts share.
const mineflayer = require('mineflayer')

const [port, username = 'Flayer'] = process.argv.slice(2)
const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(port), username })

function fail (error) {
  console.error(error)
  process.exit(1)
}

const find = name => bot.nearestEntity(entity => entity.name === name)
const field = (entity, name) => entity.metadata[bot.registry.entitiesByName[entity.name].metadataKeys.indexOf(name)]

async function until (what, condition, meanwhile) {
  for (let tick = 0; !condition(); tick++) {
    if (tick > 400) throw new Error(`waited in vain for ${what}`)
    if (meanwhile) await meanwhile()
    await bot.waitForTicks(1)
  }
}

async function within (ticks, condition) {
  for (let tick = 0; tick < ticks && !condition(); tick++) await bot.waitForTicks(1)
  return condition()
}

bot.on('error', fail)
bot.on('kicked', fail)

module.exports = { bot, fail, field, find, until, within }
