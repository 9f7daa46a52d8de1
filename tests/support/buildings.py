"""A building on a lawn, and a tour of its rooms."""

import math
from collections import Counter
from itertools import count, product
from typing import NamedTuple

from aiplayer.skills.failure import Failure
from tests.support import schematics
from tests.support.flood import Flood
from tests.support.practice import DrawnLand
from tests.support.walks import DATA, Walker

CORNER = (3, 64, 5)
LAWN = 1.4  # blocks round the building that the flood takes in
MOST_TICKS = 2400  # for one trip
KIT = {"iron_pickaxe": 1, "iron_shovel": 1}  # so that digging would be the easy way


class Site(NamedTuple):
    land: DrawnLand
    start: tuple
    low: tuple
    high: tuple

    def rooms(self):
        start = self.start[0] + 0.5, self.start[1], self.start[2] + 0.5
        return Flood(DATA, self.land.terrain, self.low, self.high).rooms_from(start)


class Walk(NamedTuple):
    room: tuple
    ticks: int
    faults: dict
    faults_back: dict


def site_of(blocks):
    """Its own ground is let into the lawn, or else its lowest layer if no door is in that."""
    x, y, z = CORNER
    doors = [pos[1] for pos, (name, _) in blocks.items() if name.endswith("_door")]
    width, height, length = (max(along) + 1 for along in zip(*blocks, strict=True))
    layers = Counter(pos[1] for pos in blocks)
    ground = next(level for level in count() if layers[level] < 0.75 * width * length)
    y -= max(ground, min(doors, default=1) > 0)
    land = DrawnLand(DATA, margin=max(width, length) + 24)
    for at in product(range(-16, width + 20), range(-16, length + 20)):
        land.terrain.set(at[0], 63, at[1], DATA.blocks.state("grass_block"))
    schematics.set_into(land.terrain, blocks, (x, y, z))
    high = x + width + LAWN, y + height + 2, z + length + LAWN
    return Site(land, (x - 1, 64, z - 1), (x - LAWN, y - 1, z - LAWN), high)


def middle_of(room):
    return min(sorted(room), key=lambda cell: sum(math.dist(cell, other) for other in room))


def not_as_found(bot):
    """What the bot has dug, placed, swung or switched, and is still so."""
    terrain = bot.sandbox.terrain

    def looks(state):
        name = DATA.blocks.name(state)
        return name, DATA.blocks.boxes(state), name == "lever" and state

    def differing():
        edits = bot.sandbox.player("Bot").edits.items()
        return [pos for pos, (before, _) in edits if looks(before) != looks(terrain.get(*pos))]

    if differing():
        bot.wait(25)  # for a plate to come up
    return differing()


def tour(site, rooms, **options):
    """Walk from the lawn to the middle of each room, and back."""
    bot = None
    for room in map(middle_of, rooms):
        bot = bot or Walker(site.land, site.start, give=KIT, **{"view_distance": 4, **options})
        began = bot.ticks
        faults = _faults_on_the_way(bot, room)
        walk = Walk(
            room, bot.ticks - began, faults, {} if faults else _faults_on_the_way(bot, site.start)
        )
        if walk.faults or walk.faults_back:
            bot = None
        yield walk


def _faults_on_the_way(bot, end):
    faults = {}
    try:
        bot.go(end, MOST_TICKS)
        x, y, z = bot.report.position
        if (math.floor(x), math.floor(y + 0.8), math.floor(z)) != end:
            faults["astray"] = x, y, z
    except (Failure, TimeoutError) as failure:
        faults = {"failed": failure, "at": bot.report.position}
    changed = not_as_found(bot)
    return faults | bot.harm | ({"changed": changed} if changed else {})
