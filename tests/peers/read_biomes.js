// Reads chunk data with prismarine-chunk. In: [{version, hex, sections}].
// Out, for each: the biome ids of its cubes of 4 blocks, in y, z, x order.
const loadChunk = require('prismarine-chunk')

const classes = {}
function read ({ version, hex, sections }) {
  const Chunk = classes[version] ??= loadChunk(version)
  const chunk = new Chunk({ minY: 0, worldHeight: 16 * sections })
  chunk.load(Buffer.from(hex, 'hex'))
  return Array.from({ length: 64 * sections }, (_, i) =>
    chunk.getBiome({ x: 4 * (i & 3), z: 4 * (i >> 2 & 3), y: 4 * (i >> 4) }))
}

const requests = JSON.parse(require('fs').readFileSync(0, 'utf8'))
process.stdout.write(JSON.stringify(requests.map(read)))
