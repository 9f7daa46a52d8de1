"""How much of the game's own terrain is taken for somebody's by its shape alone.

python -m tests.bench.wild_land

Columns within two of a block that is built by its name (villages, ruins) are left out. Underground
structures do not count for that.
"""

import time
from collections import Counter

import numpy as np

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.protection.builds import DOUBT, YARD, Builds
from aiplayer_pathfinding.protection.enclosures import find_enclosures
from aiplayer_pathfinding.protection.relief import columns_around
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain
from tests.bench.orders import WORLDS

SAVES = ("forest-taiga", "savanna-coast", "birch-river", "desert", "ice-spikes", "deep-dark")
SAVES += ("bamboo",)
_SURVEYS_APART = 8  # columns


def loaded(name, data):
    [folder] = WORLDS.glob(f"{name}-1*")
    land = AnvilLand(folder, data)
    terrain = Terrain(data.blocks, land.min_y, land.height)
    for column in columns_around((0, 0), 128):
        if sections := land.column(*column):
            terrain.set_column(*column, sections)
    return terrain


def measure(terrain, data):
    """Spots of dry land by what is thought of their top block, and the longest step of a survey."""
    builds, tally, longest = Builds(data, terrain, lambda _: False, {}), Counter(), 0.0
    land, surveys = builds.land, {}

    def band(column):
        height = land.relief(column).height
        x, z = 16 * column[0], 16 * column[1]
        return Box((x, int(height.min()) - 12, z), (x + 16, int(height.max()) + 2, z + 16))

    boxes = {column: band(column) for column in terrain.columns}
    made = {
        c for c, box in boxes.items() if builds.signs.made[terrain.region(box.low, box.high)].any()
    }
    for column, box in boxes.items():
        if made.intersection(columns_around(column, 2)):
            continue
        middle = tuple(at - at % _SURVEYS_APART + _SURVEYS_APART // 2 for at in column)
        survey = None if middle in surveys else find_enclosures(land, middle)
        while survey:
            began = time.thread_time()
            try:
                next(survey)
            except StopIteration as finished:
                surveys[middle], survey = finished.value, None
            longest = max(longest, time.thread_time() - began)
        relief, near = land.relief(column), builds.nearness(box, doubts=True)
        for z, x in np.argwhere(~relief.wet).tolist():
            pos = box.low[0] + x, int(relief.height[z, x]), box.low[2] + z
            level = 0 if near is None else near[box.indexes([pos])[0]]
            fenced = bool(surveys[middle].around(pos))
            tally.update(
                all=1, built=int(level >= YARD), doubtful=int(level == DOUBT), fenced=fenced
            )
    return tally, longest


def main():
    data, total = load(DEFAULT.number), Counter()

    def show(name, tally, note=""):
        shares = (f"{k} {tally[k] / tally['all']:.2%}" for k in ("built", "doubtful", "fenced"))
        print(f"{name:14}{tally['all']:8} spots:", ", ".join(shares), note, flush=True)

    for name in SAVES:
        tally, longest = measure(loaded(name, data), data)
        show(name, tally, f"(longest step of a survey for fences: {1000 * longest:.0f} ms)")
        total += tally
    show("all", total)


if __name__ == "__main__":
    main()
