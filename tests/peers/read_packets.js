// Reads payloads with minecraft-protocol. In: [{version, state, direction, hex}].
// Out, for each: {name, fields, left} or {error}.
const { createDeserializer } = require('minecraft-protocol')

// Longs come out as [high, low], as in the recorded captures.
const halves = (key, value) =>
  typeof value === 'bigint'
    ? [Number(BigInt.asIntN(32, value >> 32n)), Number(BigInt.asIntN(32, value))]
    : value

const readers = {}
function read ({ version, state, direction, hex }) {
  const reader = readers[[version, state, direction]] ??=
    createDeserializer({ version, state, isServer: direction === 'toServer' })
  const payload = Buffer.from(hex, 'hex')
  try {
    const { data, metadata } = reader.parsePacketBuffer(payload)
    return { name: data.name, fields: data.params ?? {}, left: payload.length - metadata.size }
  } catch (error) {
    return { error: error.message }
  }
}

const requests = JSON.parse(require('fs').readFileSync(0, 'utf8'))
process.stdout.write(JSON.stringify(requests.map(read), halves))
