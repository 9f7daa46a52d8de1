"""The bot in the sandbox, told where to walk without any order being whispered."""

from itertools import product

import pytest

from aiplayer.capabilities.survival.escape import in_danger
from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import Routine
from aiplayer.skills.stage import Stage
from aiplayer.skills.tuning import Tuning
from aiplayer_pathfinding.blacklist import Blacklist
from aiplayer_pathfinding.goals import Goal, exactly
from aiplayer_pathfinding.grid import Grid
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.drawn import block_state, drawn
from tests.support.practice import DrawnLand
from tests.support.rehearsals import Rehearsal

VERSION = by_name("26.1")
DATA = load(VERSION.number)
LAGGY = {"lag": (3, 2), "slow": True}
both_ways = pytest.mark.parametrize("link", [{}, LAGGY], ids=["direct", "laggy"])
LEGEND = {
    "B": "bedrock",
    "D": "dirt",
    "G": "gravel",
    "I": "packed_ice",
    "L": "oak_leaves[persistent=false,distance=1]",
    "P": "oak_planks",
    "T": "oak_log",
    "!": "lava",
    "*": "powder_snow",
}


class Walker(Rehearsal):
    """The agent is idle but for its reflexes, which take the body from a walk as from a task."""

    def __init__(self, land, start, *, lag=(0, 0), slow=False, **options):
        options = {"view_distance": 2, "spawn": (start[0], start[2]), **options}
        super().__init__(Sandbox(VERSION, land, **options), Tuning(), lag, slow)
        self._walk = None
        self.on_tick = []
        self.agent.idle.stay()  # or it would walk back to its owner between trips
        agent_tick = self.agent.tick

        def tick():
            for listener in self.on_tick:
                listener()
            if self._walk:
                self._walk.tick()
            agent_tick()

        self.agent.tick = tick
        self.teleport(start)
        self.wait(4 + 4 * sum(lag))
        self.changed = []
        self.sandbox.terrain.block_listeners.append(self._block_changed)

    @property
    def actor(self):
        return self.agent.actor

    @property
    def report(self):
        return self.sandbox.report(BOT)

    @property
    def harm(self):
        """Whatever went wrong, by the sandbox's count. Empty after a clean walk."""
        report = self.report
        counts = ("violations", "damage", "corrections", "deaths")
        return {name: getattr(report, name) for name in counts if getattr(report, name)}

    @property
    def broken(self):
        return [(pos, old) for pos, old, new in self.changed if new == "air"]

    def teleport(self, feet):
        self.sandbox.teleport(BOT, (feet[0] + 0.5, feet[1], feet[2] + 0.5))

    def put(self, pos, block):
        self.sandbox.terrain.set(*pos, block_state(self.sandbox.terrain.blocks, block))

    def wait(self, ticks):
        for _ in range(ticks):
            self.tick()

    def go(self, goal, within=600):
        """Travel to a goal or a cell, and return the ticks taken. A Failure is raised here."""
        goal = goal if isinstance(goal, Goal) else exactly(goal)
        began, arrived = self.ticks, []

        async def trip():
            await self.actor.pause()  # to begin inside a tick, as the agent's routines do
            arrived.append(await travel(self.actor, goal))

        while not arrived:
            if self.ticks - began > within:
                raise TimeoutError(f"at {self.actor.feet} after {within} ticks")
            if self._walk is None and self.actor.stage is Stage.IDLE and not in_danger(self.actor):
                self._walk = self.actor.routine = Routine()
                self._walk.start(trip())
            elif self._walk and in_danger(self.actor):
                self._walk.stop()
                self._walk.tick()
            else:
                self.tick()
            if self._walk and self._walk.finished:
                error, self._walk = self._walk.error, None
                if error:
                    raise error
        took = self.ticks - began
        self.wait(8 + 2 * sum(self._lag))
        return took

    def _block_changed(self, pos, old, new):
        if old != new:
            name = self.sandbox.terrain.blocks.name
            self.changed.append((pos, name(old), name(new)))


def walker(picture, start, legend=None, *, origin=(0, 64, 0), walled=False, **options):
    """A walker in a drawing, on stone that ends below 64: a lower origin sinks top views in.

    `walled` shuts a side view in with bedrock, so that there is no way round.
    """
    land = DrawnLand(DATA, picture, LEGEND | (legend or {}), origin)
    if origin[1] < 64:
        drawing, land = land.terrain, DrawnLand(DATA)
        _copy(drawing, land.terrain, origin, picture)
    if walled:
        wall_in(land.terrain, picture, origin)
    return Walker(land, start, spawn=(start[0] - 8, start[2] - 8), **options)


def _copy(source, target, origin, layers):
    rows = layers[0].split()
    for dx, dy, dz in product(range(len(rows[0])), range(len(layers)), range(len(rows))):
        pos = origin[0] + dx, origin[1] + dy, origin[2] + dz
        target.set(*pos, source.get(*pos))


def wall_in(terrain, side_view, origin):
    rows = side_view.split()
    x0, y0, z0 = origin
    width, height = max(map(len, rows)), len(rows) + 6
    for x in range(-1, width + 1):
        for y in range(-1, height + 1):
            for z in (-1, 0, 1):
                if z or x in (-1, width) or y in (-1, height):
                    terrain.set(x0 + x, y0 + y, z0 + z, terrain.blocks.state("bedrock"))


def grid_of(picture, legend=None, *, walled=False, tools=(), spare_blocks=0):
    terrain = drawn(picture, LEGEND | (legend or {}), data=DATA)
    if walled:
        wall_in(terrain, picture, (0, 64, 0))
    grid = Grid(DATA, terrain, Blacklist(lambda: 0))
    grid.prepare(tuple(Stack(tool, 1) for tool in tools), spare_blocks)
    return grid


def finish(thought):
    """Run a solver to its end, and return its result."""
    while True:
        try:
            next(thought)
        except StopIteration as stop:
            return stop.value
