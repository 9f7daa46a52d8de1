"""Dug routes through the sandbox: what they must not open, and the way back."""

import pytest

from aiplayer_pathfinding.goals import Goal
from tests.support.walks import both_ways, walker

PICKAXE = {"stone_pickaxe": 1}
START = (0, 64, 0)
STONE_TICKS = 12 + 6  # with a stone pickaxe, and the pause that follows


def buried(feet, radius=0):
    return Goal(feet, lambda _: True, radius, buried=True)


def miner(blocks=(), **link):
    bot = walker("", START, give=PICKAXE, **link)
    for pos, block in blocks:
        bot.put(pos, block)
    bot.wait(40)
    bot.changed.clear()
    return bot


def test_a_stair_takes_little_more_than_its_three_blocks_to_dig_and_one_jump_to_climb():
    bot = miner()
    down = bot.go(buried((12, 52, 0)), within=1000)
    assert len(bot.broken) == 1 + 2 + 3 * 10
    assert down <= len(bot.broken) * STONE_TICKS + 12 * 7
    assert bot.go(START) <= 12 * 10
    assert not bot.harm


def test_open_ground_is_walked_before_the_digging_starts():
    bot = miner()
    bot.go(buried((14, 61, 3)))
    assert len(bot.broken) == 1 + 2 + 3


@both_ways
@pytest.mark.parametrize("end", [(0, 54, 0), (1, 55, 0), (3, 58, -9)])
def test_a_staircase_is_walked_back_with_nothing_dug_or_built(end, link):
    bot = miner(**link)
    feet, underfoot = [], []
    bot.on_tick.append(lambda: feet.append(bot.actor.feet))
    bot.sandbox.terrain.block_listeners.append(
        lambda pos, *_: underfoot.append(pos == (feet[-1][0], feet[-1][1] - 1, feet[-1][2]))
    )
    bot.go(buried(end), within=2500)
    dug = len(bot.changed)
    bot.go(START, within=250)
    assert len(bot.changed) == dug
    assert not any(underfoot)
    assert not bot.harm


@both_ways
@pytest.mark.parametrize(
    "blocks",
    [
        [((x, 62, z), "gravel") for x in (4, 5, 6) for z in (-1, 0, 1)],
        [((5, 56, 0), "lava"), ((5, 57, 0), "gravel"), ((5, 58, 0), "gravel")],
        [((5, 59, 1), "lava"), ((7, 58, -1), "lava")],
        [((5, 61, 0), "water"), ((6, 58, 1), "water")],
    ],
    ids=["gravel ceiling", "gravel over lava", "lava in the wall", "water in the wall"],
)
def test_a_staircase_lets_nothing_in(blocks, link):
    bot = miner(blocks, **link)
    bot.go(buried((9, 55, 0), radius=1), within=2000)
    bot.wait(60)
    assert {(old, new) for _, old, new in bot.changed} <= {("stone", "air"), ("gravel", "air")}
    assert not bot.harm


def test_the_way_home_is_a_walk_along_the_trail_even_if_that_leads_away_at_first():
    bot = miner()
    bot.sandbox.give("Bot", {"diamond_pickaxe": 1})
    bot.go(buried((14, 50, 0)), within=1000)
    bot.go(buried((14, 50, -18)), within=1000)
    assert not bot.actor.terrain.loaded(14, 40)
    dug = len(bot.changed)
    bot.go((14, 64, 40), within=450)
    assert len(bot.changed) == dug
    assert not bot.harm


def test_a_staircase_that_was_blocked_is_opened_again():
    bot = miner()
    bot.go(buried((8, 56, 0)), within=1000)
    for y in (60, 61, 62):
        bot.put((4, y, 0), "stone")
    bot.go(START, within=250)
    assert not bot.harm


@both_ways
def test_a_bot_sealed_in_rock_digs_stairs_up(link):
    bot = miner([((0, y, 0), "air") for y in (56, 57)], **link)
    bot.teleport((0, 56, 0))
    bot.wait(20)
    bot.go((10, 64, 0), within=1200)
    assert not bot.harm


def test_a_pit_is_climbed_out_of_when_the_goal_is_far():
    bot = miner([((3, y, 0), "air") for y in range(58, 64)])
    bot.teleport((3, 58, 0))
    bot.wait(5)
    bot.go((36, 64, 36), within=700)
    assert len(bot.broken) <= 3 * 6
    assert not bot.harm


def test_a_hill_is_walked_round_on_the_way_to_a_goal_that_needs_digging():
    hill = [((x, y, z), "stone") for x in (8, 9, 10) for y in range(64, 68) for z in range(-3, 4)]
    bot = miner(hill)
    bot.go((30, 60, 0), within=500)
    assert all(x > 20 for (x, _, _), _ in bot.broken)
