"""A client and a sandbox in lockstep, on a small world drawn in text."""

import numpy as np

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.releases import game_data
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.digging import dig_ticks
from aiplayer_world.geometry import Face, centre
from aiplayer_world.physics import Controls
from aiplayer_world.sight import aim
from tests.support.drawn import block_state, drawn


class DrawnLand(FlatLand):
    """A drawing as land. The spawn is at 0, 0, so the picture usually starts beside it.

    As a kind of flat land, it comes with a flat Nether and End.
    """

    dimension, min_y, height = "overworld", -64, 384

    def __init__(self, data, layers="", legend=None, origin=(2, 64, 0), margin=40):
        self.terrain = drawn(layers, legend, data=data, origin=origin, margin=margin)

    def column(self, cx, cz):
        sections = self.terrain.columns.get((cx, cz))
        return sections and [s.copy() if isinstance(s, np.ndarray) else s for s in sections]


class Practice:
    """`Bot` has joined and stands still. Its acts take the ticks that they would in the game.

    A test works its hands, to try a rule of the game, so no anti-cheat watches unless `strict`.
    """

    def __init__(self, layers="", legend=None, *, version="26.1", lag=(0, 0), land=None, **options):
        self.version = by_name(version) if isinstance(version, str) else version
        self.data = game_data(self.version)
        land = land or DrawnLand(self.data, layers, legend)
        self.sandbox = Sandbox(
            self.version, land, **{"view_distance": 2, "strict": False, **options}
        )
        self.lag = lag
        self.links = {}
        self.frames, self.closings = [], []
        self.client = self.join("Bot")

    def connect(self, name, version=None):
        client = Client(version or self.version, offline(name), Address("127.0.0.1", 25565))
        client.events.closed.append(self.closings.append)
        self.links[client] = Link(client, self.sandbox.accept(), *self.lag)
        return client

    def join(self, name):
        client = self.connect(name)
        self.until(lambda: client.ready)
        self.run(6 + 2 * sum(self.lag))
        return client

    def run(self, ticks=1, silent=False):
        """With `silent`, the clients only listen: the test sends what it likes in their place."""
        for _ in range(ticks):
            for client, link in self.links.items():
                if not silent:
                    client.tick()
                link.pump()
                link.advance()
            self.sandbox.tick()
            for link in self.links.values():
                link.pump()

    def until(self, condition, ticks=200):
        for elapsed in range(ticks):
            if condition():
                return elapsed
            self.run()
        raise AssertionError(f"not within {ticks} ticks")

    @property
    def body(self):
        return self.client.body

    @property
    def world(self):
        return self.client.world

    @property
    def report(self):
        return self.sandbox.report("Bot")

    @property
    def rules_broken(self):
        return {violation.rule for violation in self.report.violations}

    def overhear(self, *names):
        """A list that gathers the (name, fields) of these packets as the bot gets them."""
        heard, receive = [], self.client.frame_received

        def listen(frame):
            if frame.name in names:
                heard.append((frame.name, frame.fields()))
            receive(frame)

        self.client.frame_received = listen
        return heard

    def put(self, pos, block):
        self.sandbox.terrain.set(*pos, block_state(self.data.blocks, block))

    def block(self, pos):
        return self.sandbox.terrain.name(pos)

    def hold(self, ticks, yaw=-90, **keys):
        """Holds keys down, facing east unless told otherwise."""
        self.body.look(yaw, 0)
        self.body.controls = Controls(**keys)
        self.run(ticks)
        self.body.controls = Controls()

    def face(self, pos, face=None):
        hit = aim(self.world.terrain, self.world.motion.eye, pos, face=face)
        self.body.look_at(hit.point if hit else centre(pos))
        self.run()
        return hit

    def dig(self, pos, ticks=None, look=True, swing=True):
        if look:
            self.face(pos)
        if ticks is None:
            ticks = int(dig_ticks(self.data, self.block(pos), self.world.inventory.held))
        self.body.start_dig(pos, Face.UP)
        for _ in range(max(1, ticks)):
            if swing:
                self.body.swing()
            self.run()
        if ticks:
            self.body.finish_dig(pos, Face.UP)
        self.run(1 + 2 * sum(self.lag))

    def use(self, pos, face=None):
        hit = self.face(pos, face)
        self.body.use_on_block(pos, hit.face, hit.point)
        self.run(1 + 2 * sum(self.lag))

    def claim(self, x, y, z, on_ground=True, **look):
        """One tick of a client that says where it is, whatever physics says."""
        ground = {"onGround": on_ground, "flags": int(on_ground)}
        packet = "position_look" if look else "position"
        self.client.send(packet, {"x": x, "y": y, "z": z, **look, **ground})
        if self.version.features.has_tick_end:
            self.client.send("tick_end")
        self.run(silent=True)
