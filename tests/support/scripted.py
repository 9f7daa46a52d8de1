"""A server that a test drives packet by packet, joined to a client in memory."""

from contextlib import contextmanager
from uuid import UUID

from loguru import logger
from twisted.internet.testing import StringTransport

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.client.options import Options
from aiplayer.releases import game_data
from aiplayer_protocol import text
from aiplayer_protocol.connection import Connection, Role
from aiplayer_protocol.sections import write_section
from aiplayer_protocol.versions import by_name

BOT_ID = 7
OWNER, STRANGER = UUID(int=0xA11CE), UUID(int=0xBAD)
CHAT_TYPES = ["chat", "msg_command_outgoing", "msg_command_incoming"]
NO_LIGHT = {
    key: []
    for key in ("skyLightMask", "blockLightMask", "emptySkyLightMask", "emptyBlockLightMask")
} | {"skyLight": [], "blockLight": [], "trustEdges": True}
PLAY_LOGIN = {
    "entityId": BOT_ID,
    "worldNames": [],
    "maxPlayers": 20,
    "viewDistance": 8,
    "simulationDistance": 8,
} | dict.fromkeys(
    (
        "isHardcore",
        "reducedDebugInfo",
        "enableRespawnScreen",
        "doLimitedCrafting",
        "onlineMode",
        "enforcesSecureChat",
    ),
    False,
)


@contextmanager
def logged():
    """The lines logged meanwhile."""
    lines = []
    sink = logger.add(lambda message: lines.append(message.record["message"]))
    try:
        yield lines
    finally:
        logger.remove(sink)


class Scripted:
    def __init__(self, version="26.1", account=None, address=None, **options):
        self.version = by_name(version) if isinstance(version, str) else version
        self.features, self.data = self.version.features, game_data(self.version)
        self.dimensions = {"overworld": (-64, 384), "the_nether": (0, 256)}
        self.chat_types = list(CHAT_TYPES)
        self.account = account or offline("Bot")
        address = address or Address("localhost")
        self.client = Client(self.version, self.account, address, Options(**options))
        self.whispers, self.closings = [], []
        self.client.events.whisper.append(self.whispers.append)
        self.client.events.closed.append(self.closings.append)
        self.connection = Connection(self.version, Role.SERVER)
        self._received = []
        self._transport = StringTransport()
        self.client.makeConnection(self._transport)
        self._read()

    @property
    def world(self):
        return self.client.world

    def send(self, packet, /, **fields):
        self.send_bytes(self.connection.send(packet, fields))

    def send_bytes(self, data):
        self.client.dataReceived(data)
        self._read()

    def tick(self, ticks=1):
        for _ in range(ticks):
            self.client.tick()
            self._read()

    def take(self, *names):
        """The (name, fields) sent since the last call, of these names if any are given."""
        self._read()
        received, self._received = self._received, []
        return [packet for packet in received if not names or packet[0] in names]

    def names(self):
        return [name for name, _ in self.take()]

    def commands(self):
        sent = self.take("chat", "chat_command", "chat_command_signed")
        return [fields.get("command") or fields["message"][1:] for _, fields in sent]

    def _read(self):
        self.connection.feed(self._transport.value())
        self._transport.clear()
        self._received += [(frame.name, frame.fields()) for frame in self.connection.frames()]
        if self._transport.disconnecting and not self.closings:
            self.client.connectionLost()

    def join(self):
        """All the way to standing on a floor at y = 64, beside Owner and Stranger."""
        self.accept()
        self.enter()
        self.list_player(OWNER, "Owner")
        self.list_player(STRANGER, "Stranger")
        self.place()
        self.take()
        return self

    def accept(self):
        identity = {"uuid": self.account.uuid, "username": self.account.name}
        extras = {"strictErrorHandling": False, "sessionId": UUID(int=1)}
        self.send("success", **identity, **extras, properties=[])

    def enter(self, dimension="overworld"):
        registries = {
            "dimension_type": {
                name: {"min_y": min_y, "height": height}
                for name, (min_y, height) in self.dimensions.items()
            },
            "chat_type": {name: {} for name in self.chat_types},
            "enchantment": {"unbreaking": {}, "efficiency": {}},
        }
        if self.version.number < 767:
            del registries["enchantment"]
        codec = {
            f"minecraft:{name}": {
                "value": [
                    {"name": f"minecraft:{key}", "id": number, "element": value}
                    for number, (key, value) in enumerate(entries.items())
                ]
            }
            for name, entries in registries.items()
        }
        if self.features.has_configuration:
            for name, entries in registries.items():
                listed = [{"key": f"minecraft:{k}", "value": v} for k, v in entries.items()]
                self.send("registry_data", id=f"minecraft:{name}", entries=listed, codec=codec)
            self.send("finish_configuration")
        self.send("login", **PLAY_LOGIN, **self._spawn_info(dimension), dimensionCodec=codec)

    def respawn(self, dimension="overworld"):
        self.send("respawn", **self._spawn_info(dimension), copyMetadata=0)

    def _spawn_info(self, dimension):
        name = f"minecraft:{dimension}"
        info = dict.fromkeys(("hashedSeed", "portalCooldown", "seaLevel", "isDebug", "isFlat"), 0)
        info |= dict.fromkeys(("gameMode", "gamemode", "previousGameMode", "previousGamemode"), 0)
        state = info | {"dimension": list(self.dimensions).index(dimension), "name": name}
        min_y, height = self.dimensions[dimension]
        inline = {"min_y": min_y, "height": height} if self.version.number == 758 else name
        return info | {
            "worldState": state,
            "worldName": name,
            "worldType": name,
            "dimension": inline,
        }

    def place(self):
        self.teleport(8.5, 64, 8.5)
        self.chunk()
        self.tick(3)

    def teleport(self, x, y, z, **fields):
        still = {"dx": 0, "dy": 0, "dz": 0, "yaw": 0, "pitch": 0, "flags": 0, "teleportId": 1}
        self.send("position", **{**still, "x": x, "y": y, "z": z, "dismountVehicle": 0, **fields})

    def chunk(self, x=0, z=0):
        """Stone below y = 64."""
        terrain, stone = self.world.terrain, self.data.blocks.state("stone")
        sections = b"".join(
            write_section(stone if y < 64 else 0, 4096 * (y < 64), 0, 0, self.features)
            for y in range(terrain.min_y, terrain.min_y + terrain.height, 16)
        )
        heightmaps = [] if self.version.number >= 770 else {}
        column = {"chunkData": sections, "heightmaps": heightmaps, "blockEntities": []}
        self.send("map_chunk", x=x, z=z, **column, **NO_LIGHT)

    def list_player(self, uuid, name):
        profile = {"name": name, "properties": []}
        entry = {"uuid": uuid, "player": profile, **profile, "gamemode": 0, "ping": 0}
        self.send("player_info", action=1 if self.version.number > 760 else 0, data=[entry])

    def spawn(self, entity_id, kind, position=(9.5, 64.0, 8.5), uuid=None, velocity=(0, 0, 0)):
        fields = dict(zip("xyz", position, strict=True)) | {"entityId": entity_id}
        fields |= dict.fromkeys(("yaw", "pitch", "headPitch", "objectData"), 0)
        if kind == "player" and not self.features.has_configuration:
            self.send("named_entity_spawn", **fields, playerUUID=uuid)
        else:
            fields |= {"type": self.data.entities.by_name[kind].id}
            fields |= {"objectUUID": uuid or UUID(int=entity_id)}
            self.send("spawn_entity", **fields, velocity=self.velocity(*velocity))

    def velocity(self, *parts):
        scaled = parts if self.version.number >= 773 else [round(part * 8000) for part in parts]
        return dict(zip("xyz", scaled, strict=True))

    def slot(self, item=None, count=1, nbt=None, components=()):
        if item is None:
            return {"present": False, "itemCount": 0}
        return {
            "present": True,
            "itemId": self.data.items.by_name[item].id,
            "itemCount": count,
            "nbtData": nbt,
            "addedComponentCount": len(components),
            "removedComponentCount": 0,
            "components": [{"type": kind, "data": data} for kind, data in dict(components).items()],
            "removeComponents": [],
        }

    def fill(self, slots, window=0, size=46):
        items = [slots.get(number) or self.slot() for number in range(size)]
        self.send("window_items", windowId=window, stateId=1, items=items, carriedItem=self.slot())

    def text(self, component):
        return text.to_wire(component, self.features)

    def chat_type(self, name):
        number = self.chat_types.index(name)
        return {"chatType": number} if self.version.number >= 767 else number

    def player_chat(self, uuid, shown, words, kind="msg_command_incoming", signature=None):
        if self.version.number == 758:
            key = {
                "chat": "chat.type.text",
                "msg_command_incoming": "commands.message.display.incoming",
                "msg_command_outgoing": "commands.message.display.outgoing",
            }[kind]
            message = self.text({"translate": key, "with": [shown, words]})
            self.send("chat", message=message, position=int(kind != "chat"), sender=uuid)
            return
        self.send(
            "player_chat",
            **dict.fromkeys(("globalIndex", "index", "timestamp", "salt", "filterType"), 0),
            **dict.fromkeys(("senderName", "networkName"), self.text(shown)),
            senderUuid=uuid,
            signature=signature or (b"" if self.version.number <= 760 else None),
            plainMessage=words,
            signedChatContent=self.text(words),
            previousMessages=[],
            type=self.chat_type(kind),
        )

    def system_chat(self, component):
        if self.version.number == 758:
            self.send("chat", message=self.text(component), position=1, sender=UUID(int=0))
        else:
            self.send("system_chat", content=self.text(component), type=1, isActionBar=False)
