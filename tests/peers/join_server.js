// minecraft-protocol as a server for any version, which asks every question that a client must
// answer. Each line on standard input names a version, and is answered with a port on loopback.
// When a client leaves, one more line reports what the library read from it.
const crypto = require('crypto')
const { EventEmitter, once } = require('events')
const http = require('http')
const readline = require('readline')
const minecraftData = require('minecraft-data')
const nbt = require('prismarine-nbt')
const yggdrasil = require('yggdrasil')
const { Vec3 } = require('vec3')

// The library trusts Mojang's key and asks Mojang's session server: put ours in their place
// before it loads.
const authority = crypto.generateKeyPairSync('rsa', { modulusLength: 2048 })
require('minecraft-protocol/src/server/constants').mojangPublicKeyPem =
  authority.publicKey.export({ type: 'spki', format: 'pem' })
const sessionClient = yggdrasil.server
yggdrasil.server = () => sessionClient({ host: `http://127.0.0.1:${sessions.address().port}` })
const mc = require('minecraft-protocol')
const librarysClientChat = require('minecraft-protocol/src/client/chat')
const { concat } = require('minecraft-protocol/src/transforms/binaryStream')

const NOBODY = '00000000-0000-0000-0000-000000000000'
const OWNER = '00000000-0000-4000-8000-0000000a11ce'
const PROFILE = '00000000-0000-4000-8000-000000000b07'
const PACK = '00000000-0000-4000-8000-00000000beef'
const chatKeys = crypto.generateKeyPairSync('rsa', { modulusLength: 2048 })
const say = value => console.log(JSON.stringify(value, (_, v) => typeof v === 'bigint' ? `${v}` : v))

const vouchedFor = new Set()
const sessions = http.createServer((request, response) => {
  const url = new URL(request.url, 'http://127.0.0.1')
  const digest = url.searchParams.get('serverId')
  if (url.pathname === '/join') vouchedFor.add(digest)
  const profile = { id: PROFILE.replaceAll('-', ''), name: url.searchParams.get('username') }
  response.end(JSON.stringify(vouchedFor.has(digest) ? profile : {}))
})

function certificate () {
  const der = chatKeys.publicKey.export({ type: 'spki', format: 'der' })
  const expires = Date.now() + 3600000
  const lines = der.toString('base64').match(/.{1,76}/g).join('\n')
  const pem = `-----BEGIN RSA PUBLIC KEY-----\n${lines}\n-----END RSA PUBLIC KEY-----\n`
  const vouch = data => crypto.sign('RSA-SHA1', data, authority.privateKey).toString('hex')
  return {
    private: chatKeys.privateKey.export({ type: 'pkcs8', format: 'der' }).toString('hex'),
    public: der.toString('hex'),
    expires,
    signature: vouch(Buffer.from(expires + pem)),
    signature_v2: vouch(concat('UUID', PROFILE, 'i64', BigInt(expires), 'buffer', der))
  }
}

class Visit {
  constructor (client, data) {
    Object.assign(this, { client, data, protocol: data.version.version })
    this.report = { packets: [], faults: [], signatures: [] }
    client.on('packet', (fields, { state, name }, read, whole) => {
      this.report.packets.push({ state, name, fields })
      if (read.length !== whole.length) this.report.faults.push(`bytes left over in ${name}`)
    })
    client.on('error', error => this.report.faults.push(error.message))
    client.on('end', () => say(this.report))
    this.before('login_start', () => this.loginQuestions())
  }

  // Runs `step` between a packet and the library's own handling of it.
  before (packet, step) {
    const listeners = this.client.listeners(packet)
    this.client.removeAllListeners(packet)
    this.client.once(packet, async fields => {
      await step()
      for (const listener of listeners) listener(fields)
    })
  }

  has (packet) {
    const [, { fields }] = this.data.protocol[this.client.state].toClient.types.packet[1][1].type
    return packet in fields
  }

  async ask (packet, fields, answer, isLast = () => true) {
    if (!this.has(packet)) return
    await new Promise(resolve => {
      this.client.on(answer, reply => isLast(reply) && resolve())
      this.client.write(packet, fields)
    })
  }

  text (component) {
    if (this.protocol < 765) return JSON.stringify(component)
    return nbt.comp(Object.fromEntries(Object.entries(component).map(([k, v]) => [k, nbt.string(v)])))
  }

  async loginQuestions () {
    const request = { messageId: 5, channel: 'test:hello', data: Buffer.from([1]) }
    await this.ask('login_plugin_request', request, 'login_plugin_response')
    await this.ask('cookie_request', { cookie: 'test:none' }, 'cookie_response')
  }

  async commonQuestions () {
    await this.ask('ping', { id: 77 }, 'pong')
    await this.ask('keep_alive', { keepAliveId: 12345n }, 'keep_alive')
    const pack = { uuid: PACK, url: 'http://127.0.0.1/pack.zip', hash: '', forced: true }
    for (const packet of ['resource_pack_send', 'add_resource_pack']) {
      await this.ask(packet, pack, 'resource_pack_receive', reply => reply.result === 0)
    }
    if (this.has('store_cookie')) this.client.write('store_cookie', { key: 'test:a', value: Buffer.from('jar') })
    await this.ask('cookie_request', { cookie: 'test:a' }, 'cookie_response')
    await this.ask('select_known_packs', { packs: [] }, 'select_known_packs')
    await this.ask('code_of_conduct', { contents: 'Be kind.' }, 'accept_code_of_conduct')
  }

  async play () {
    const { client, data } = this
    this.checkSignatures()
    client.write('login', { ...data.loginPacket, entityId: 7 })
    await this.commonQuestions()
    await this.ask('chunk_batch_finished', { batchSize: 1 }, 'chunk_batch_received')
    this.sendWorld()
    const prompt = this.text({ text: 'Please, login with the command: /login <password>' })
    if (this.protocol === 758) client.write('chat', { message: prompt, position: 1, sender: NOBODY })
    else client.write('system_chat', { content: prompt, type: 1, isActionBar: false })
    // More signed chat than a client may leave unacknowledged, and then the order.
    for (let n = 0; n < 70; n++) this.chat('hello', 'chat')
    this.chat('帮我挖两块金锭', 'msg_command_incoming')
    await once(client, 'client_command')
    const leaving = { reason: this.text({ translate: 'multiplayer.disconnect.server_shutdown' }) }
    if (this.has('start_configuration')) {
      await this.ask('start_configuration', {}, 'configuration_acknowledged')
      client.state = 'configuration'
    }
    client.write(client.state === 'play' ? 'kick_disconnect' : 'disconnect', leaving)
  }

  sendWorld () {
    const { client, data } = this
    const Chunk = require('prismarine-chunk')(data.version.minecraftVersion)
    const chunk = new Chunk({ minY: -64, worldHeight: 384 })
    for (let n = 0; n < 256; n++) {
      chunk.setBlockStateId(new Vec3(n & 15, 63, n >> 4), data.blocksByName.stone.defaultState)
    }
    const light = ['skyLightMask', 'blockLightMask', 'emptySkyLightMask', 'emptyBlockLightMask', 'skyLight', 'blockLight']
    client.write('map_chunk', {
      x: 0,
      z: 0,
      heightmaps: this.protocol >= 770 ? [] : nbt.comp({}),
      chunkData: chunk.dump(),
      blockEntities: [],
      ...Object.fromEntries(light.map(key => [key, []]))
    })
    const still = { x: 0, y: 0, z: 0 }
    const place = { x: 8.5, y: 64, z: 8.5, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0 }
    client.write('position', { ...place, flags: this.protocol >= 766 ? {} : 0, teleportId: 3 })
    const type = data.entitiesByName.cow.id
    client.write('spawn_entity', { ...place, entityId: 9, objectUUID: PACK, type, headPitch: 0, objectData: 0, velocity: still })
    const dirt = { present: true, itemId: data.itemsByName.dirt.id, itemCount: 5 }
    const components = { addedComponentCount: 0, removedComponentCount: 0, components: [], removeComponents: [] }
    client.write('set_slot', { windowId: 0, stateId: 1, slot: 39, item: { ...dirt, ...components } })
    client.on('close_window', () => client.write('update_health', { health: 0, food: 20, foodSaturation: 0 }))
  }

  chatType (name) {
    const codec = this.data.loginPacket.dimensionCodec
    const wanted = key => key === `minecraft:${name}` || `${key}_incoming` === `minecraft:${name}`
    if (this.protocol < 766) {
      return nbt.simplify(codec)['minecraft:chat_type'].value.find(entry => wanted(entry.name)).id
    }
    const id = codec['minecraft:chat_type'].entries.findIndex(entry => wanted(entry.key))
    return this.protocol >= 767 ? { chatType: id } : id
  }

  chat (words, type) {
    const name = this.text({ text: 'Owner' })
    if (this.protocol === 758) {
      const translate = type === 'chat' ? 'chat.type.text' : 'commands.message.display.incoming'
      const message = this.text({ translate, with: [{ text: 'Owner' }, { text: words }] })
      return this.client.write('chat', { message, position: type === 'chat' ? 0 : 1, sender: OWNER })
    }
    const signature = crypto.randomBytes(256)
    this.signer._lastSeenMessages.push({ sender: OWNER, signature })
    this.client.write('player_chat', {
      globalIndex: 0,
      senderUuid: OWNER,
      index: 0,
      signature,
      plainMessage: words,
      signedChatContent: this.text({ text: words }),
      timestamp: 0n,
      salt: 0n,
      previousMessages: [],
      filterType: 0,
      type: this.chatType(type),
      senderName: name,
      networkName: name
    })
  }

  // The library's server checks the key's certificate but no command, so its client signs each
  // /msg again with the same key. These signatures have no random part: the two must be equal.
  checkSignatures () {
    const { client } = this
    const signer = this.signer = new EventEmitter()
    Object.assign(signer, { version: client.version, uuid: client.uuid, profileKeys: { private: chatKeys.privateKey } })
    librarysClientChat(signer, {})
    client.on('chat_session_update', fields => { signer._session = { uuid: fields.sessionUUID, index: 0 } })
    const check = ({ command, timestamp, salt, argumentSignatures = [] }) => {
      for (const { argumentName, signature } of argumentSignatures) {
        const message = command.replace('msg Owner ', '')
        const expected = signer.signMessage(message, BigInt(timestamp), BigInt(salt), undefined, [])
        this.report.signatures.push(argumentName === 'message' && expected.equals(signature))
      }
    }
    client.on('chat_command', check).on('chat_command_signed', check)
    // The library's own listener throws on any acknowledgement.
    client.removeAllListeners('message_acknowledgement')
  }
}

let serverKey
async function serve (version) {
  const data = minecraftData(version)
  const server = mc.createServer({ host: '127.0.0.1', port: '0', version, keepAlive: false, hideErrors: true })
  server.serverKey = serverKey ??= server.serverKey
  server.onlineModeExceptions.offline = true
  const visits = new Map()
  server.on('connection', client => visits.set(client, new Visit(client, data)))
  server.on('login', client => {
    const visit = visits.get(client)
    visit.before('login_acknowledged', () => {
      client.state = 'configuration'
      return visit.commonQuestions()
    })
  })
  server.on('playerJoin', client => visits.get(client).play())
  await once(server, 'listening')
  return server.socketServer.address().port
}

sessions.listen(0, '127.0.0.1', async () => {
  say({ sessionPort: sessions.address().port, profile: PROFILE, certificate: certificate() })
  for await (const version of readline.createInterface({ input: process.stdin })) {
    say({ port: await serve(version) })
  }
  process.exit()
})
