"""The village in a save made by the game, with a list of its blocks that owes nothing to ours."""

import random
from itertools import product
from pathlib import Path

import numpy as np

from aiplayer.runners.lockstep_session import BOT
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain
from tests.support.rehearsals import Rehearsal

VERSION = by_name("26.1")
WORLD = "savanna-coast-1.20.1"
LOW, HIGH = (80, 56, -208), (192, 80, -176)
# Read off a count of the save's blocks in that box: all that the savanna does not grow.
MATERIALS = """
    acacia_planks acacia_stairs acacia_slab acacia_fence acacia_door acacia_wood dirt_path farmland
    wheat melon_stem torch wall_torch bell brown_wall_banner red_bed chest glass_pane hay_block
    cartography_table orange_terracotta yellow_terracotta red_terracotta terracotta
"""
STARTS = {"path": "dirt_path", "farm": "farmland", "roof": "acacia_stairs", "indoors": "red_bed"}


class Village:
    def __init__(self, worlds: Path):
        self.data = load(VERSION.number)
        self.folder = worlds / WORLD
        land = AnvilLand(self.folder, self.data)
        self.terrain = Terrain(self.data.blocks, land.min_y, land.height)
        for cx, cz in product(*(range(LOW[i] >> 4, HIGH[i] >> 4) for i in (0, 2))):
            if column := land.column(cx, cz):
                self.terrain.set_column(cx, cz, column)
        made = self.find(*MATERIALS.split())
        # Walls of logs, the fields' water, floors of earth and all else that touches those.
        touching = {
            (x + dx, y + dy, z + dz)
            for x, y, z in made
            for dx, dy, dz in product((-1, 0, 1), repeat=3)
        }
        self.built = {pos: self.terrain.name(pos) for pos in touching}

    def find(self, *names):
        found = np.argwhere(self.data.blocks.mask(names)[self.terrain.region(LOW, HIGH)])
        return [(LOW[0] + x, LOW[1] + y, LOW[2] + z) for y, z, x in found.tolist()]

    def start(self, kind, seed):
        """Feet on a block of that kind with room over it, away from the edge of the save."""
        places = [pos for pos in self.find(STARTS[kind]) if self._has_room(pos, 2)]
        x, y, z = random.Random(seed).choice(places)
        return x, y + max(box[4] for box in self.data.blocks.boxes(self.terrain.get(x, y, z))), z

    def _has_room(self, pos, height):
        x, y, z = pos
        over = (self.terrain.get(x, y + rise, z) for rise in range(1, height + 1))
        return z > LOW[2] + 1 and not any(map(self.data.blocks.boxes, over))

    def visit(self, kind, seed, **options):
        """The bot at such a start, and its owner on the nearest path."""
        x, y, z = feet = self.start(kind, seed)
        paths = (pos for pos in self.find("dirt_path") if self._has_room(pos, 8))
        path = min(paths, key=lambda pos: np.linalg.norm(np.subtract(pos, feet)))
        land = AnvilLand(self.folder, self.data)
        run = Rehearsal(Sandbox(VERSION, land, spawn=(path[0], path[2]), **options), Tuning())
        run.sandbox.teleport(BOT, (x + 0.5, y, z + 0.5))
        for _ in range(20):
            run.tick()
        return run

    def harm(self, run):
        """What the bot broke, placed or trampled in the village. A door may be worked."""
        return [
            (pos, before, after)
            for pos, before, after in run.sandbox.changes(BOT)
            if pos in self.built and before != after and not before.endswith("_leaves")
        ]
