"""Going at full speed: how fast, and what it must never cost.

The speeds are the game's, in blocks a second: a sprint is 5.6 and a sprint with jumps 7.1; a
paddler makes 2 and a swimmer 3.9.
"""

import random
from itertools import pairwise, product

import pytest

from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import Routine
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import exactly
from aiplayer_world.state import FULL_AIR
from tests.support.practice import DrawnLand
from tests.support.scenarios import run
from tests.support.walks import DATA, Walker, both_ways, walker


def plain(*boxes, start=(0, 64, 0), margin=80, **options):
    """A walker on level stone that ends below 64, with each (block, corner, corner) filled in."""
    land = DrawnLand(DATA, margin=margin)
    for block, low, high in boxes:
        for pos in product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))):
            land.terrain.set(*pos, DATA.blocks.state(block))
    return Walker(land, start, **{"spawn": (-8, -8), "animals": False, **options})


def side_view(picture, start, **options):
    return walker(picture.replace(" ", "\n"), (*start, 0), walled=True, **options)


def watch(bot, look):
    """A list that gains what `look` makes of the bot's motion in each tick."""
    seen = []
    bot.on_tick.append(lambda: seen.append(look(bot.actor.world.motion)))
    return seen


def stop_after(bot, end, ticks):
    """Stop a trip as an order or a reflex would, and let the body come to rest."""

    async def trip():
        await bot.actor.pause()
        await travel(bot.actor, exactly(end))

    routine = bot.actor.routine = Routine()
    routine.start(trip())
    bot.on_tick.append(routine.tick)
    bot.wait(ticks)
    routine.stop()
    bot.wait(40)
    bot.on_tick.remove(routine.tick)
    assert routine.finished


@both_ways
def test_open_ground_is_crossed_in_a_straight_line_at_the_speed_of_sprint_jumps(link):
    bot = plain(view_distance=4, **link)
    assert bot.go((48, 64, 20)) < 20 * 52 / 6.4  # 52 blocks, and 56 along cells
    assert not bot.harm


def test_a_low_tunnel_is_run_faster_than_a_sprint():
    bot = side_view(f"{'B' * 41} {'.' * 41} {'.' * 41}", (0, 64), view_distance=3)
    assert bot.go((40, 64, 0)) < 20 * 40 / 7
    assert not bot.harm


def test_it_does_not_stop_where_the_land_in_view_ended():
    bot = plain(margin=160, view_distance=3)
    places = watch(bot, lambda motion: motion.x)
    bot.go((150, 64, 0), within=round(20 * 150 / 6.6))
    strides = [b - a for a, b in pairwise(places) if 5 < a < 145]
    assert min(strides) > 0.15


@both_ways
def test_a_lake_is_swum_with_the_head_in_the_air(link):
    bot = plain(("water", (3, 60, -30), (42, 63, 30)), view_distance=4, **link)
    air = watch(bot, lambda _: bot.actor.world.vitals.air)
    assert bot.go((45, 64, 0)) < 20 * 45 / 3.5
    assert min(air) > FULL_AIR - 40
    assert (bot.actor.feet, bot.harm) == ((45, 64, 0), {})


def test_water_too_shallow_for_a_dive_is_waded():
    bot = side_view("B" + "~" * 12 + "B", (0, 65))
    bot.go((13, 65, 0), within=150)
    assert not bot.harm


@both_ways
@pytest.mark.parametrize("gap, drop", list(product((2, 3), (0, 1))))
def test_a_long_gap_is_jumped_from_a_ledge_of_one_block(gap, drop, link):
    bot = side_view(f"B{'.' * gap}. " * drop + f"B{'.' * gap}B " * 6, (0, 70 + drop), **link)
    bot.go((gap + 1, 70, 0), within=45)
    assert (bot.actor.feet, bot.harm) == ((gap + 1, 70, 0), {})


def test_a_stop_at_any_tick_of_a_leap_leaves_it_on_one_side():
    bot, sides = side_view("BBB...B " * 7, (0, 71)), set()
    for ticks in range(2, 34):
        bot.teleport((0, 71, 0))
        bot.wait(4)
        stop_after(bot, (6, 71, 0), ticks)
        sides.add(bot.actor.feet[0] > 3)
        assert (bot.actor.feet[1], bot.harm) == (71, {}), ticks
    assert sides == {False, True}


def test_too_hungry_to_sprint_it_goes_round_a_long_gap_at_a_walk():
    bot = plain(("air", (3, 58, -4), (5, 63, 4)), difficulty="easy", monsters=False)
    bot.sandbox.set_vitals(BOT, food=6, saturation=0)
    bot.wait(2)
    heights = watch(bot, lambda motion: motion.y)
    bot.go((9, 64, 0))
    assert (set(heights), bot.harm) == ({64}, {})


def test_with_no_food_in_hand_haste_costs_less_than_a_plain_sprint():
    bot = plain(difficulty="easy", monsters=False, view_distance=4)
    hunger = bot.sandbox.player(BOT).hunger
    hunger.saturation, hunger.exhaustion = 0.0, 0.0
    bot.go((60, 64, 0))
    assert 4 * (20 - hunger.food) + hunger.exhaustion < 0.1 * 60


def test_a_field_on_the_way_is_not_trampled():
    walls = ("bedrock", (0, 64, -2), (30, 67, -2)), ("bedrock", (0, 64, 2), (30, 67, 2))
    bot = plain(*walls, ("farmland", (12, 63, -1), (17, 63, 1)))
    run(bot.sandbox, "gamerule randomTickSpeed 0")  # or bare farmland dries out by itself
    bot.go((30, 64, 0))
    assert ([old for _, old, _ in bot.changed if old == "farmland"], bot.harm) == ([], {})


def test_no_jump_reaches_into_a_wire_overhead():
    bot = plain(("tripwire", (8, 66, -9), (16, 66, 9)))
    heads = watch(bot, lambda motion: motion.box[4] if 7.7 < motion.x < 17.3 else 0)
    bot.go((25, 64, 0))
    assert 65 < max(heads) < 66


def test_a_whisper_is_answered_at_once_between_jumps():
    bot = plain(view_distance=4)
    heard, when = bot.sandbox.owner.heard, []

    def whisper(motion):
        if motion.x > 20 and not when:
            when.append(bot.ticks)
            bot.actor.body.whisper("Owner", "hello")
        if "hello" in heard and len(when) == 1:
            when.append(bot.ticks)

    watch(bot, whisper)
    bot.go((50, 64, 0))
    assert when[1] - when[0] < 16  # a jump lasts 12 ticks
    assert not bot.harm


def test_on_guard_it_keeps_its_feet_on_the_ground():
    bot = plain()
    heights = watch(bot, lambda motion: motion.y)
    bot.on_tick.append(lambda: bot.actor.doing(Stage.HUNTING))
    stop_after(bot, (20, 64, 0), 60)
    assert (set(heights), bot.actor.feet[0] > 10) == ({64}, True)


def badlands(rng):
    """Knolls, ice, pits, lava and thorns, in a strip of land that can be walked round."""
    boxes = []
    for _ in range(70):
        x, z = rng.randint(3, 33), rng.randint(-7, 6)
        far_x, far_z = x + rng.randint(0, 2), z + rng.randint(0, 1)
        block, low, high = rng.choice(
            [
                *[("stone", 64, 64)] * 4,
                *[("air", 57, 65)] * 2,
                ("packed_ice", 63, 63),
                ("magma_block", 63, 63),
                ("lava", 63, 63),
                ("cobweb", 64, 64),
            ]
        )
        boxes.append((block, (x, low, z), (far_x, high, far_z)))
    return boxes


@pytest.mark.parametrize("seed", range(4))
def test_stopped_at_any_tick_among_pits_and_lava_it_comes_to_no_harm(seed):
    rng = random.Random(seed)
    bot = plain(*badlands(rng), view_distance=3)
    leaps = watch(bot, lambda motion: motion.sprinting and motion.vy > 0)
    for end in ((38, 64, 0), (0, 64, 0)):
        for _ in range(60):
            stop_after(bot, end, rng.randint(8, 40))
            assert not bot.harm
            if bot.actor.feet == end:
                break
        assert bot.actor.feet == end
    assert sum(leaps) > 20
