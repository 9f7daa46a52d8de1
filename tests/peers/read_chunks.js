// Reads chunk data with prismarine-chunk. In: [{version, hex, sections}].
// Out, for each: the block states in y, z, x order, as base64 of little-endian 16-bit numbers.
const loadChunk = require('prismarine-chunk')

const classes = {}
function read ({ version, hex, sections }) {
  const Chunk = classes[version] ??= loadChunk(version)
  const chunk = new Chunk({ minY: 0, worldHeight: 16 * sections })
  chunk.load(Buffer.from(hex, 'hex'))
  const states = Buffer.alloc(2 * 4096 * sections)
  for (let i = 0; i < 4096 * sections; i++) {
    states.writeUInt16LE(chunk.getBlockStateId({ x: i & 15, z: i >> 4 & 15, y: i >> 8 }), 2 * i)
  }
  return states.toString('base64')
}

const requests = JSON.parse(require('fs').readFileSync(0, 'utf8'))
process.stdout.write(JSON.stringify(requests.map(read)))
