"""Every room of some buildings that a flood of key presses reaches, walked to from the lawn.

    python -m tests.bench.buildings [barn.nbt | village | SEED ...] [--turns 1] [--mirror] [--lag]

A seed stands for a random house. A walk is clean if it arrives unhurt, with no violation, and
leaves every block as it was. The way back is walked too, and counted apart: a drop has none.
"""

import argparse
import sys
from itertools import product

import numpy as np
from loguru import logger

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_world.terrain import Terrain
from tests.conftest import SHARED
from tests.support import schematics
from tests.support.buildings import site_of, tour
from tests.support.interiors import interior
from tests.support.walks import DATA, LAGGY

HOUSES = ("barn.nbt", "desert-house.nbt", "house.nbt", "watchtower.nbt", "cottage-v3.schem")
VILLAGE = "flat-village-1.19.3", (40, -61, 116), (130, -45, 206)
PLOT = 7  # blocks round a door


def village_houses():
    """The plot round each door of a village that the game generated."""
    name, low, high = VILLAGE
    land, blocks = AnvilLand(SHARED / "worlds" / name, DATA), DATA.blocks
    terrain = Terrain(blocks, land.min_y, land.height)
    for column in product(
        range(low[0] // 16 - 1, high[0] // 16 + 2), range(low[2] // 16 - 1, high[2] // 16 + 2)
    ):
        terrain.set_column(*column, land.column(*column) or [blocks.air] * (land.height // 16))
    doors = blocks.mask(DATA.block_tags["doors"]) & blocks.where("half", "lower")
    for _, z, x in np.argwhere(doors[terrain.region(low, high)]).tolist():
        x, z = x + low[0], z + low[2]
        spans = range(x - PLOT, x + PLOT + 1), range(low[1], high[1]), range(z - PLOT, z + PLOT + 1)
        plot = {pos: (terrain.name(pos), dict(terrain.properties(pos))) for pos in product(*spans)}
        yield f"village {x} {z}", {pos: block for pos, block in plot.items() if block[0] != "air"}


def buildings(names):
    for name in names:
        if name == "village":
            yield from village_houses()
        elif name.isdigit():
            yield f"seed {name}", interior(int(name))
        else:
            yield name, schematics.read(SHARED / "schematics" / name)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=HOUSES)
    parser.add_argument("--turns", type=int, default=0, help="quarter turns")
    parser.add_argument("--mirror", action="store_true")
    parser.add_argument("--lag", action="store_true", help="a slow server, 150 to 250 ms away")
    options = parser.parse_args()
    logger.remove()
    failed = 0
    for name, blocks in buildings(options.names):
        site = site_of(schematics.turned(blocks, options.turns, options.mirror))
        walks = list(tour(site, site.rooms(), **(LAGGY if options.lag else {})))
        for walk in walks:
            if walk.faults or walk.faults_back:
                print(f"  {walk}")
        clean = [walk for walk in walks if not walk.faults]
        failed += len(walks) - len(clean)
        back = sum(not walk.faults_back for walk in clean)
        slowest = max((walk.ticks for walk in clean), default=0)
        print(f"{name}: {len(clean)} of {len(walks)} rooms, {back} back, at most {slowest} ticks")
        sys.stdout.flush()
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
