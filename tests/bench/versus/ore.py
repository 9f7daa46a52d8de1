"""All gold ore within 64 blocks, from places at the depth where it is common."""

import random
from statistics import mean

import numpy as np

from aiplayer_world.search import find_blocks
from tests.bench.versus.row import Row, faster
from tests.bench.versus.sides import mineflayer, timed, world_of
from tests.bench.versus.sites import sites
from tests.support.lands import block_array
from tests.support.walks import DATA, finish

GOLD = ("gold_ore", "deepslate_gold_ore")
RADIUS, LEVEL = 64, -16
SCANS_A_WORLD = 2
TIMES_FASTER = 30


def rows():
    ours, theirs, there, we_found, they_found, strays = [], [], 0, 0, 0, 0
    with mineflayer() as peer:
        for world, site in sites().items():
            peer.load(site.packets)
            rng = random.Random(f"ore/{world}")
            peer.ask("find", names=GOLD, around=place_in(site, rng), radius=RADIUS // 2)  # warms it
            for _ in range(SCANS_A_WORLD):
                around = place_in(site, rng)
                seconds, found = timed(scan, world_of(site.packets).terrain, around, RADIUS)
                answer = peer.ask("find", names=GOLD, around=around, radius=RADIUS)
                ours.append(seconds)
                theirs.append(answer["seconds"])
                gold, found = in_the_save(site, around, RADIUS), places(found.tolist())
                there += len(gold)
                we_found += len(gold & found)
                strays += len(found - gold)
                they_found += len(gold & places(answer["found"]))
    yield faster(f"All gold ore within {RADIUS} blocks", mean(ours), mean(theirs), TIMES_FASTER)
    complete = we_found == there > 0 and not strays
    measure = f"  blocks found, of {there:,} in the saves"
    yield Row(measure, f"{we_found + strays:,}", f"{they_found:,}", "all", complete)


def place_in(site, rng):
    x, _, z = site.draw_point(rng)
    return x, LEVEL, z


def scan(terrain, around, radius):
    middle = tuple(along + 0.5 for along in around)
    return finish(find_blocks(terrain, DATA.blocks.mask(GOLD), middle, radius))


def places(rows):
    return set(map(tuple, rows))


def in_the_save(site, around, radius):
    """Counted block by block in the save, with no packet, palette or search between."""
    states, gold = [DATA.blocks.state(name) for name in GOLD], set()
    for cx, cz in site.columns:
        for y, z, x in np.argwhere(np.isin(block_array(site.land, cx, cz), states)).tolist():
            pos = 16 * cx + x, y + site.land.min_y, 16 * cz + z
            if sum((a - b) ** 2 for a, b in zip(pos, around, strict=True)) <= radius**2:
                gold.add(pos)
    return gold
