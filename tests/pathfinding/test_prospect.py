"""Choosing ore: each case is a few blocks set into flat rock whose surface is at 64."""

import random

import pytest

from aiplayer_pathfinding.blacklist import Act, Ban, Blacklist
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.mining.next_block import next_block
from aiplayer_pathfinding.mining.prospect import Access, prospect
from aiplayer_pathfinding.mining.sightings import Sightings
from aiplayer_pathfinding.sites.stands import eye_at, work_goal
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.drawn import drawn

DATA = load(775)
FEET = (0, 64, 0)
IRON = {"iron_ore", "deepslate_iron_ore"}


class Rock:
    def __init__(self, **blocks):
        self.tick = 0
        self.terrain = drawn(margin=70)
        self.grid = Grid(DATA, self.terrain, Blacklist(lambda: self.tick))
        for name, places in blocks.items():
            self.put(name, *places)

    def put(self, name, *places):
        for pos in places:
            self.terrain.set(*pos, DATA.blocks.state(name))

    def prospect(self, wanted=1, feet=FEET, radius=100, known=None):
        self.grid.prepare((Stack("stone_pickaxe", 1),), 0)
        thought = prospect(self.grid, feet, IRON, wanted, radius, known)
        try:
            while True:
                next(thought)
        except StopIteration as finished:
            return finished.value


def room(x0, x1, y, z0=0, z1=0):
    return [(x, y + h, z) for x in range(x0, x1 + 1) for z in range(z0, z1 + 1) for h in (0, 1)]


@pytest.mark.parametrize(
    ("ore", "access"),
    [
        ((2, 64, 0), Access.IN_REACH),
        ((0, 68, 2), Access.IN_REACH),
        ((12, 64, 0), Access.EXPOSED),
        ((12, 63, 0), Access.EXPOSED),
        ((0, 55, 3), Access.BURIED),
    ],
)
def test_ore_level_above_and_below_is_classed(ore, access):
    site = Rock(iron_ore=[ore]).prospect().site
    assert (site.target, site.access) == (ore, access)


def test_buried_ore_above_a_tunnel_is_priced_as_stairs():
    rock = Rock(air=room(0, 1, 30), iron_ore=[(0, 40, 0)])
    site = rock.prospect(feet=(0, 30, 0)).site
    # Nine steps up, each of three blocks that take a stone pickaxe 12 ticks.
    assert site.target == (0, 40, 0)
    assert 9 * 3 * 12 < site.ticks < 9 * 3 * 12 * 2


def test_near_and_exposed_beats_far_and_buried():
    assert Rock(iron_ore=[(9, 63, 0), (20, 45, 0)]).prospect().site.target == (9, 63, 0)


def test_a_walk_to_exposed_ore_beats_a_shorter_dig():
    assert Rock(iron_ore=[(25, 63, 0), (0, 56, 0)]).prospect().site.target == (25, 63, 0)


def test_ore_just_under_the_turf_is_chosen_without_flooding_the_whole_plain():
    rock = Rock(iron_ore=[(2, 58, 0)])
    assert rock.prospect().site.target == (2, 58, 0)
    # The dig takes as long as a sprint of over 50 blocks, which would cover some 60 sections.
    assert rock.grid.built < 25


def test_a_cave_that_can_be_walked_is_used():
    stairs = [(x, y, 0) for x in range(1, 13) for y in range(64 - x, 67 - x)]
    rock = Rock(air=stairs, iron_ore=[(14, 52, 0), (-2, 58, 0)])
    site = rock.prospect().site
    assert (site.target, site.entry) == ((14, 52, 0), (12, 52, 0))


def test_a_vein_that_fills_the_order_beats_a_lone_block_a_little_nearer():
    vein = [(10, 58, 0), (10, 58, 1), (11, 58, 0)]
    rock = Rock(iron_ore=[(-8, 59, 0), *vein])
    assert rock.prospect(wanted=1).site.target == (-8, 59, 0)
    assert rock.prospect(wanted=3).site.blocks == set(vein)


def test_iron_is_sought_within_32_blocks_before_the_scan_widens():
    rock = Rock(iron_ore=[(0, 40, 0), (40, 63, 0)])
    assert rock.prospect().site.target == (0, 40, 0)
    rock.put("stone", (0, 40, 0))  # vanished
    found = rock.prospect()
    assert (found.site.target, found.radius) == ((40, 63, 0), 100)
    assert rock.prospect(radius=36).site is None


@pytest.mark.parametrize(
    ("danger", "where"),
    [("lava", (6, 60, 0)), ("lava", (5, 59, 0)), ("water", (5, 61, 0)), ("gravel", (5, 61, 0))],
)
def test_unsafe_ore_is_rejected_with_its_reason_and_the_next_is_taken(danger, where):
    found = Rock(iron_ore=[(5, 60, 0), (20, 50, 0)], **{danger: [where]}).prospect()
    assert (found.site.target, found.rejected) == ((20, 50, 0), {danger: 1})


def test_a_ban_sends_the_bot_elsewhere_until_it_expires():
    rock = Rock(iron_ore=[(5, 60, 0), (20, 50, 0)])
    rock.grid.blacklist.add(Ban(Act.DIG, (5, 60, 0), "unreachable"), ticks=100)
    rock.tick = 99
    found = rock.prospect()
    assert (found.site.target, found.rejected) == ((20, 50, 0), {"unreachable": 1})
    rock.tick = 100
    assert rock.prospect().site.target == (5, 60, 0)


def test_a_ban_on_one_stand_leaves_the_others():
    rock = Rock(iron_ore=[(2, 64, 0)])
    rock.grid.blacklist.add(Ban(Act.DIG, (2, 64, 0), "out of sight", stand=FEET))
    goal = work_goal(rock.grid, (2, 64, 0), Act.DIG)
    assert not goal.reached(FEET)
    assert goal.reached((1, 64, 0))


def test_no_stand_is_on_the_target_or_behind_a_wall():
    wall = [(3, y, z) for y in range(64, 70) for z in range(-4, 5)]
    goal = work_goal(Rock(iron_ore=[(4, 64, 0)], stone=wall).grid, (4, 64, 0), Act.DIG)
    assert [goal.reached(feet) for feet in ((4, 65, 0), (2, 64, 0), (6, 64, 0))] == [0, 0, 1]


def test_a_vein_is_followed_past_the_block_that_holds_back_lava():
    rock = Rock(iron_ore=[(1, 64, 0), (0, 64, 3)], lava=[(2, 64, 0)])
    assert next_block(rock.grid, FEET, [(1, 64, 0), (0, 64, 3)]) == (0, 64, 3)
    assert next_block(rock.grid, FEET, [(1, 64, 0)]) is None


def test_by_sight_only_ore_in_line_of_sight_is_known():
    wall = [(-3, y, z) for y in range(64, 70) for z in range(-6, 7)]
    rock = Rock(iron_ore=[(0, 62, 0), (-4, 64, 0), (9, 64, 0)], stone=wall)
    sightings = Sightings(rock.grid)
    sightings.look(eye_at(FEET), DATA.blocks.mask(IRON))
    assert sightings.ores == {(9, 64, 0)}
    assert rock.prospect(known=sightings.ores).site.target == (9, 64, 0)


@pytest.mark.parametrize("seed", range(5))
def test_of_ores_under_one_spot_the_shallowest_is_chosen(seed):
    rng = random.Random(seed)
    x, z = rng.randint(-9, 9), rng.randint(-9, 9)
    ores = [(x, y, z) for y in rng.sample(range(36, 62), 6)]
    assert Rock(iron_ore=ores).prospect().site.target == max(ores)


def test_a_large_order_makes_for_a_field_of_veins_and_not_for_the_nearest_block():
    field = [(x + dx, 58, dz) for x in (12, 17, 22) for dx in (0, 1) for dz in (0, 1)]
    lone = [(-7, 58, dz) for dz in range(6)]
    rock = Rock(iron_ore=[*field, *lone])
    assert rock.prospect(wanted=6).site.blocks == set(lone)
    assert rock.prospect(wanted=12).site.target in field


def test_a_vein_behind_water_is_priced_with_the_way_round():
    rock = Rock(iron_ore=[(5, 30, 0), (-8, 30, 0)], air=room(0, 0, 30))
    assert rock.prospect(feet=(0, 30, 0)).site.target == (5, 30, 0)
    rock.put("water", *((2, y, z) for y in range(26, 36) for z in range(-5, 6)))
    assert rock.prospect(feet=(0, 30, 0)).site.target == (-8, 30, 0)
