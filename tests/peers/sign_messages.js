// Signs chat with minecraft-protocol's client. In: [{version, pem, player, session, messages}],
// where a message is {text, timestamp, salt, seen: [{sender, signature}]}.
// Out, for each: the signatures in hex.
const crypto = require('crypto')
const { Client } = require('minecraft-protocol')
const addChat = require('minecraft-protocol/src/client/chat')

function sign ({ version, pem, player, session, messages }) {
  const client = new Client(false, version)
  addChat(client, {})
  client.uuid = player
  client.profileKeys = { private: crypto.createPrivateKey(pem) }
  client._session = { uuid: session, index: 0 }
  return messages.map(({ text, timestamp, salt, seen }) => {
    for (const { sender, signature } of seen) {
      client._lastSeenMessages.push({ sender, signature: Buffer.from(signature, 'hex') })
    }
    return client.signMessage(text, BigInt(timestamp), BigInt(salt), undefined, []).toString('hex')
  })
}

const requests = JSON.parse(require('fs').readFileSync(0, 'utf8'))
process.stdout.write(JSON.stringify(requests.map(sign)))
