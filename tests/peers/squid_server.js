// flying-squid on a loopback port: node squid_server.js VERSION
// When a player leaves, it prints what the server itself knew of them.
const squid = require('flying-squid')
const defaults = require('flying-squid/config/default-settings.json')
const { Vec3 } = require('vec3')

const RADIUS = 8
const HEIGHT = 7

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

// Ahead of the server's own listener, which forgets the chunks that the player had in view.
server.on('newPlayer', player => player._client.prependOnceListener('end', () => report(player)))
server.on('error', error => console.error(error))
server.on('ready', () => console.log(`\nport ${server.listeningPort}`))

function report (player) {
  const inventory = {}
  for (const stack of player.inventory.slots.filter(Boolean)) {
    inventory[stack.name] = (inventory[stack.name] ?? 0) + stack.count
  }
  const { x, z } = player.position.floored()
  const low = new Vec3(x - RADIUS, 0, z - RADIUS)
  const size = [2 * RADIUS + 1, HEIGHT, 2 * RADIUS + 1]
  const runs = []
  for (let dy = 0; dy < size[1]; dy++) {
    for (let dz = 0; dz < size[2]; dz++) {
      for (let dx = 0; dx < size[0]; dx++) {
        const { name } = player.world.sync.getBlock(low.offset(dx, dy, dz))
        if (runs.at(-1)?.[0] !== name) runs.push([name, 0])
        runs.at(-1)[1]++
      }
    }
  }
  const blocks = { low: low.toArray(), size, runs }
  console.log(`\nreport ${JSON.stringify({ inventory, blocks })}`)
}
