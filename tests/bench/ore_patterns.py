"""What each way of tunnelling would find by sight, worked out on the saves without playing.

    python -m tests.bench.ore_patterns diamond iron

A pattern is laid at every offset over the save. It finds each vein of which it uncovers a block.
"""

import argparse
from collections import defaultdict
from itertools import product

import numpy as np

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.gamedata import load
from aiplayer_world.terrain import Terrain
from tests.bench.orders import WORLDS

SAVES = {
    "forest-taiga-1.18.1": (-160, -160, 320),  # west, north and side
    "savanna-coast-1.20.1": (-160, -160, 320),
    "birch-river-1.19.4": (0, 0, 192),
}
CORNERS = [step for step in product((-1, 0, 1), repeat=3) if any(step)]
FACES = [step for step in CORNERS if sum(map(abs, step)) == 1]
BAND = 10  # blocks above and below the level


def pattern(spacing, depth, height=2):
    """Its period along x, and the cells dug in one period, from the feet."""
    holes = {(0, 1, side * far) for side in (-1, 1) for far in range(1, depth + 1)}
    return spacing, set(product(range(spacing), range(height), (0,))) | holes


PATTERNS = {
    "tunnel": pattern(1, 0),
    **{
        f"holes {depth} deep every {n}": pattern(n, depth) for n in (2, 3, 4, 5) for depth in (4, 5)
    },
    "crawling": pattern(1, 0, height=1),
}


def moved(pos, step):
    return pos[0] + step[0], pos[1] + step[1], pos[2] + step[2]


def veins_of(ores, steps):
    left = set(ores)
    while left:
        vein = [left.pop()]
        for pos in vein:
            touching = left.intersection(moved(pos, step) for step in steps)
            left -= touching
            vein += touching
        yield vein


def ore_found(veins, level, period, dug):
    """For each block dug, summed over all the places that the pattern could be laid."""
    uncovered = defaultdict(set)
    for x, y, z in (moved(cell, step) for cell in dug for step in FACES):
        uncovered[level + y].add((x, z))
    return sum(
        len(vein) * len({((x - a) % period, z - c) for x, y, z in vein for a, c in uncovered[y]})
        for vein in veins
    ) / len(dug)


def loaded(data, save):
    land, (west, north, side) = AnvilLand(WORLDS / save, data), SAVES[save]
    terrain = Terrain(data.blocks, land.min_y, land.height)
    for cx, cz in product(*(range(at >> 4, (at + side) >> 4) for at in (west, north))):
        terrain.set_column(cx, cz, land.column(cx, cz))
    return terrain


def survey(data, lands, deposit, level):
    """The ore near the level, how much of it a cave shows, and the area that it lies under."""
    ores, shown, area = [], 0, 0
    for number, (save, terrain) in enumerate(lands.items()):
        west, north, side = SAVES[save]
        low, high = (west, level - BAND, north), (west + side, level + BAND, north + side)
        found = np.argwhere(data.blocks.mask(deposit.blocks)[terrain.region(low, high)]).tolist()
        places = [moved(low, (x, y, z)) for y, z, x in found]
        shown += sum(any("air" in terrain.name(moved(p, s)) for s in FACES) for p in places)
        ores += [moved(pos, (1024 * number, 0, 0)) for pos in places]
        area += side * side
    return ores, shown, area


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ores", nargs="+")
    parser.add_argument("--brief", action="store_true", help="only the pattern that the bot digs")
    options, data = parser.parse_args(), load(DEFAULT.number)
    lands = {save: loaded(data, save) for save in SAVES}
    for ore in options.ores:
        deposit = deposit_of([f"{ore}_ore"])
        level = deposit.levels[0]
        ores, shown, area = survey(data, lands, deposit, level)
        by_faces, by_corners = list(veins_of(ores, FACES)), list(veins_of(ores, CORNERS))
        print(
            f"{ore}: {len(ores)} blocks within {BAND} of y {level}, {shown} of them in cave walls"
        )
        print("Blocks dug for each ore: following a vein by its faces, and by its corners too")
        best = "crawling" if deposit.is_rare else "holes 5 deep every 4"
        rows = [(name, level) for name in PATTERNS if name == best or not options.brief]
        for name, y in (*rows, *((best, level + rise) for rise in (-2, -1, 1, 4))):
            digs = (area / ore_found(each, y, *PATTERNS[name]) for each in (by_faces, by_corners))
            print(f"  {name:22} y {y:3}", *(f"{each:6.1f}" for each in digs))


if __name__ == "__main__":
    main()
