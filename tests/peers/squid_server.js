// flying-squid on a loopback port: node squid_server.js VERSION
// The console command `report NAME` prints what the server itself knows of a player.
const squid = require('flying-squid')
const defaults = require('flying-squid/config/default-settings.json')
const { Vec3 } = require('vec3')

const RADIUS = 5

const server = squid.createMCServer({
  ...defaults,
  version: process.argv[2],
  host: '127.0.0.1',
  port: 0,
  'online-mode': false,
  gameMode: 0,
  difficulty: 0,
  'view-distance': 2,
  generation: { name: 'superflat', options: { seed: 1 } },
  worldFolder: undefined,
  logging: false,
  noConsoleOutput: true
})

// Kept after they leave, so that a report is of the very end.
const players = {}
server.on('newPlayer', player => player.on('connected', () => { players[player.username] = player }))
server.on('error', error => console.error(error))
server.on('ready', () => console.log(`\nport ${server.listeningPort}`))
server.commands.add({ base: 'report', info: '', usage: '', action: name => { report(players[name]) } })

async function report (player) {
  const inventory = {}
  for (const stack of player.inventory.slots.filter(Boolean)) {
    inventory[stack.name] = (inventory[stack.name] ?? 0) + stack.count
  }
  const { x, z } = player.position.floored()
  const blocks = []
  for (let dx = -RADIUS; dx <= RADIUS; dx++) {
    for (let dz = -RADIUS; dz <= RADIUS; dz++) {
      for (let y = 0; y < 6; y++) {
        const block = await player.world.getBlock(new Vec3(x + dx, y, z + dz))
        blocks.push([x + dx, y, z + dz, block.name])
      }
    }
  }
  console.log(`\nreport ${JSON.stringify({ inventory, blocks })}`)
}
