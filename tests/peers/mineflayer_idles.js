// Stock mineflayer, with its pathfinder ready for use, joins and stands still until it is ended.
// Usage: node mineflayer_idles.js PORT VIEW_DISTANCE [VERSION]
const mineflayer = require('mineflayer')
const { pathfinder } = require('mineflayer-pathfinder')

const [port, viewDistance, version] = process.argv.slice(2)
const bot = mineflayer.createBot({
  host: '127.0.0.1', port: Number(port), username: 'Flayer', viewDistance: Number(viewDistance), version
})
bot.loadPlugin(pathfinder)
bot.once('spawn', () => console.log('Joined'))

function fail (error) {
  console.error(error)
  process.exit(1)
}

bot.on('error', fail)
bot.on('kicked', fail)
