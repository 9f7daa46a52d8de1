// Stock mineflayer reads the border, the biomes and a boat, and walks east for two seconds.
// Usage: node mineflayer_borders.js PORT. It prints what it saw as one line of JSON.
const { bot } = require('./flayer')

const seen = {}

bot._client.on('initialize_world_border', p => { seen.border = [p.x, p.z, p.newDiameter] })
bot.once('spawn', async () => {
  await bot.waitForChunksToLoad()
  const corner = bot.entity.position.floored().set(0, -64, 0)
  seen.biomes = [[0, 0, 0], [4, 0, 0], [0, 4, 8], [0, 16, 0], [0, 32, 0]].map(step => bot.world.getBiome(corner.offset(...step)))
  await bot.look(-Math.PI / 2, 0, true)
  bot.setControlState('forward', true)
  await bot.waitForTicks(40)
  seen.boat = bot.nearestEntity(entity => entity.name.endsWith('boat')).position.z
  console.log(JSON.stringify(seen))
  bot.quit()
})
