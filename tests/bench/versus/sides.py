"""The two bots, each handed the same chunk packets with no server behind them."""

import gc
import json
import subprocess
import time
from base64 import b64encode
from contextlib import contextmanager

from aiplayer.capabilities import REGISTRY
from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.chunks import Chunks
from aiplayer.client.client import Client
from aiplayer.client.registries import Registries
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.state.connection import ConnectionState
from aiplayer.skills.state.dimension import DimensionState
from aiplayer.skills.state.lasting import LastingState
from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_world.geometry import foot_of
from aiplayer_world.inventory import Stack
from aiplayer_world.landmarks import Atlas
from aiplayer_world.state import World
from tests.conftest import PEERS
from tests.support.walks import DATA, VERSION, finish

TOOLS = ("stone_pickaxe", "stone_shovel", "stone_axe")


def timed(work, *arguments):
    """The CPU seconds that a call took, and its result."""
    gc.collect()  # of what the bench itself has left
    began = time.process_time()
    result = work(*arguments)
    return time.process_time() - began, result


def world_of(packets):
    """Our world after these packets: no section of it has been unpacked."""
    world = World(DATA, "overworld", -64, 384)
    handlers = Chunks(VERSION.features, Registries(DATA, VERSION.features)).handlers
    for packet in packets:
        name, fields = codec(VERSION).decode(State.PLAY, Direction.TO_CLIENT, packet)
        handlers[name](world, fields)
    return world


class Thinker(Actor):
    """Our bot with the tools in hand. It has no ticks to wait for, so a search runs unbroken."""

    def __init__(self, packets):
        client = Client(VERSION, offline("Thinker"), Address("localhost"))
        lasting = LastingState()
        dimension = DimensionState(world_of(packets), Atlas(), lasting.tuning.home_radius)
        super().__init__(lasting, ConnectionState(client), dimension, REGISTRY.sources(DATA))
        for slot, tool in zip(self.inventory.window.hotbar, TOOLS, strict=False):
            self.inventory.player.slots[slot] = Stack(tool, 1)
        tool_choice.brief_grid(self)

    def put(self, feet):
        motion = self.world.motion
        motion.x, motion.y, motion.z = foot_of(feet)
        motion.on_ground = True

    async def think(self, thought):
        return finish(thought)

    async def until(self, condition, timeout_ticks):
        return bool(condition())

    async def pause(self, ticks=1):
        pass


class Mineflayer:
    """The jobs are those of tests/peers/mineflayer_thinks.js."""

    def __init__(self, process):
        self._process = process

    def ask(self, job, **arguments):
        print(json.dumps([job, arguments]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def load(self, packets, probes=()):
        texts = [b64encode(packet).decode() for packet in packets]
        return self.ask("load", packets=texts, probes=probes)


@contextmanager
def mineflayer(node="node"):
    command = [node, PEERS / "mineflayer_thinks.js", VERSION.name]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        peer = Mineflayer(process)
        peer.ask("carry", tools=TOOLS)
        yield peer
