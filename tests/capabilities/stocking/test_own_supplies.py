"""What a stock order sets up and keeps for the next time, and what the bot lives on meanwhile."""

from collections import Counter
from itertools import product

from aiplayer_world.landmarks import Plot
from tests.capabilities.farming.test_fields import STILL
from tests.capabilities.forestry.trials import tree
from tests.support.pens import PEN, herd, make_its_own, penned
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play, run

CHEST = (5, 64, 0)
BASE = f"{STILL}setblock 5 64 0 chest\nmsg Bot use the chest at 5 64 0\n"


def made(bot):
    return Counter(new.partition("[")[0] for *_, new in bot.tally()["changes"])


def test_food_that_it_took_to_eat_is_not_put_back_and_is_told_once():
    scene = BASE + "item replace block 5 64 0 container.0 with cooked_beef 8\n"
    bot = play(scene, None, view_distance=2, difficulty="normal").rehearsal
    bot.ask("keep 8 steak in the chest")
    bot.run(100)
    bot.sandbox.set_vitals("Bot", food=14, saturation=0)
    bot.run(MINUTE // 2)
    assert bot.sandbox.contents(CHEST) == {"cooked_beef": 4}
    assert sum("4 steaks from the chest" in line for line in bot.owner.heard) == 1
    bot.sandbox.set_vitals("Bot", food=10, saturation=0)
    bot.until(lambda: bot.sandbox.player("Bot").hunger.food > 16, 200)
    assert bot.sandbox.contents(CHEST) == {"cooked_beef": 4}


def test_more_seed_is_taken_from_the_grass_while_the_first_sowing_grows():
    scene = BASE + "give Bot iron_hoe\ngive Bot wheat_seeds 48\nfill -12 63 4 -12 63 28 water\n"
    scene += "fill 8 64 -8 23 64 8 short_grass\n"
    bot = play(scene, None, view_distance=3).rehearsal
    bot.ask("keep 43 wheat in the chest")
    bot.until(lambda: "I wait for what grows" in " ".join(bot.owner.heard), 6 * MINUTE)
    assert made(bot)["wheat"] > 60


def test_spare_saplings_widen_the_tree_farm_once_the_chest_is_full():
    scene = BASE + "give Bot iron_axe\ngive Bot oak_sapling 16\n"
    scene += "".join(tree(14, z, height=5) for z in range(-18, 19, 6))
    bot = play(scene, None, view_distance=3).rehearsal
    bot.ask("keep 32 oak logs in the chest")
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"oak_log": 32}, 3 * MINUTE)
    bot.run(MINUTE // 2)
    assert made(bot)["oak_sapling"] * 4 > 32  # the shortest oak has four logs


def test_the_calf_of_a_lone_pair_is_fed_until_it_is_grown_when_they_have_rested(minds):
    scene = f"{PEN}{herd('cow', 2)}setblock 0 64 -3 chest\ngive Bot wheat 32\n"
    played = play(scene + "msg Bot use the chest at 0 64 -3", minds(), view_distance=2)
    bot = make_its_own(played, "cow").rehearsal
    bot.ask("keep 16 raw beef in the chest")
    bot.until(lambda: len(penned(played, "cow")) == 3)
    bot.until(lambda: bot.report.position[0] < 4)
    *parents, calf = sorted(penned(played, "cow"), key=lambda cow: -cow.age)
    assert 0 < -calf.age < max(cow.age for cow in parents) + MINUTE


def test_a_broken_pen_is_mended_while_the_cows_rest_and_a_stray_is_fetched_from_afar(minds):
    scene = f"{PEN}{herd('cow', 2)}setblock 0 64 -3 chest\ngive Bot wheat 64\n"
    scene += "give Bot oak_fence\nitem replace block 0 64 -3 container.0 with beef 16\n"
    played = play(scene + "msg Bot use the chest at 0 64 -3", minds(), view_distance=3)
    bot = make_its_own(played, "cow").rehearsal
    bot.ask("keep 16 raw beef in the chest")
    bot.until(lambda: len(penned(played, "cow")) == 3)
    stray = penned(played, "cow")[0]
    run(bot.sandbox, "setblock 12 64 2 air")
    stray.position = 34.5, 64, 0.5
    bot.run(5)
    assert stray not in penned(played, "cow")
    bot.until(lambda: stray in penned(played, "cow"), 3 * MINUTE)
    assert bot.block((12, 64, 2)) == "oak_fence"


def test_wheat_that_stands_ripe_goes_to_the_calves_that_the_order_waits_for(minds):
    scene = f"{STILL}{PEN}{herd('cow', 1)}{herd('cow', 1, '{Age:-24000}', skip=1)}"
    scene += "fill -9 63 -3 -4 63 3 farmland[moisture=7]\nfill -9 64 -3 -4 64 3 wheat[age=7]\n"
    scene += "setblock 0 64 -3 chest\ngive Bot wheat 32\nmsg Bot use the chest at 0 64 -3"
    played = make_its_own(play(scene, minds(), view_distance=2), "cow")
    bot, beds = played.rehearsal, tuple(product(range(-9, -3), [64], range(-3, 4)))
    bot.agent.actor.landmarks.plots[beds[0]] = Plot("wheat", beds)
    bot.ask("keep 16 raw beef in the chest")
    bot.until(lambda: min(cow.age for cow in penned(played, "cow")) > -6 * MINUTE)


def test_seed_does_not_take_the_room_of_the_stock_when_it_empties_its_backpack():
    scene = BASE + "give Bot stone_shovel\ngive Bot wheat_seeds 16\ngive Bot leather 64\n"
    bot = play(scene + "give Bot iron_axe 14\ngive Bot saddle 19", None, view_distance=2).rehearsal
    bot.ask("keep 3 dirt in the chest")
    bot.until(lambda: {"dirt", "saddle"} <= bot.sandbox.contents(CHEST).keys())
    assert "wheat_seeds" not in bot.sandbox.contents(CHEST)
