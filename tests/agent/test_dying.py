"""Deaths in mid-task, water on the way, and a night out."""

import pytest

from aiplayer.runners.lockstep_session import BOT
from aiplayer_pathfinding.blacklist import Act
from tests.support.scenarios import run
from tests.support.wilds import Wilds
from tests.support.woods import box, tree

KIT = {"iron_pickaxe": 1, "diamond": 3}


def at_work(blocks):
    """Felling a tree 24 blocks east of its owner, with one log in the backpack."""
    wilds = Wilds(tree(24, 64, 0) | blocks, give=KIT, owner=True, time="day", view_distance=3)
    wilds.whisper("3 oak logs")
    wilds.until(lambda: "oak_log" in wilds.report.inventory)
    return wilds


def finish(wilds):
    wilds.until(lambda: wilds.finished, 2400)
    wilds.let_it_speak()
    assert (wilds.report.delivered, wilds.report.deaths) == ({"oak_log": 3}, 1)
    assert not wilds.report.violations
    return " ".join(wilds.owner.heard)


def test_after_a_death_on_safe_ground_the_drops_are_fetched_and_the_order_is_finished():
    wilds = at_work({})
    wilds.teleport((20.5, 64, 9.5))
    wilds.sandbox.kill(BOT)
    heard = finish(wilds)
    assert all(words in heard for words in ("was killed", "20 64 9", "fetched my things"))
    assert KIT.items() <= wilds.report.inventory.items()


@pytest.mark.parametrize(
    ("second", "fetched"), [((12.5, 64, -20.5), True), ((-45.5, 64, 0.5), False)]
)
def test_a_second_death_costs_the_first_heap_only_if_it_was_there(second, fetched):
    wilds = at_work({})
    wilds.teleport((-50.5, 64, 0.5))
    wilds.sandbox.kill(BOT)
    wilds.run(80)
    wilds.sandbox.give(BOT, {"emerald": 2})
    wilds.teleport(second)
    wilds.run(3)
    wilds.sandbox.kill(BOT)
    wilds.until(lambda: wilds.finished, 2400)
    wilds.let_it_speak()
    held = wilds.report.inventory
    assert (held.get("diamond"), held.get("emerald")) == ((3, 2) if fetched else (None, None))
    assert ("I lost" in " ".join(wilds.owner.heard)) != fetched


def test_a_lethal_pit_is_not_entered_again():
    pit = box("air", (12, 50, 10), (14, 63, 12)) | box("lava", (12, 49, 10), (14, 49, 12))
    wilds = at_work(pit)
    wilds.teleport((13.5, 60, 11.5))
    wilds.until(lambda: wilds.report.deaths)
    assert "lava" in finish(wilds)
    assert "diamond" not in wilds.report.inventory


def guarded_drops():
    wilds = at_work({})
    wilds.sandbox.set_time(18000)
    wilds.teleport((-30.5, 64, 0.5))
    wilds.sandbox.kill(BOT)
    guards = [wilds.summon("skeleton", -33, z) for z in (-1, 1)]
    for guard in guards:
        guard.no_ai = True
    return wilds, guards


def test_drops_that_monsters_stand_over_are_left():
    wilds, _ = guarded_drops()
    assert "not safe" in finish(wilds)


def test_drops_are_fetched_once_their_guards_have_gone():
    wilds, guards = guarded_drops()
    wilds.run(300)
    assert wilds.gap(guards[0]) > 24
    run(wilds.sandbox, "kill @e[type=skeleton]")
    assert "fetched my things" in finish(wilds)


def test_a_flooded_cave_under_the_way_costs_no_air():
    cave = box("water", (4, 56, -6), (18, 62, 6))
    ore = box("coal_ore", (11, 53, 0), (11, 53, 0))
    wilds = Wilds(cave | ore, give={"iron_pickaxe": 1}, owner=True, time="day")
    wilds.whisper("1 coal")
    while not wilds.finished:
        wilds.advance(3600)
        assert wilds.player.air > 0
    assert (wilds.report.delivered, wilds.harm) == ({"coal": 1}, {})


def test_told_to_stop_in_deep_water_it_stays_afloat_and_fed():
    lake = box("water", (3, 54, -40), (20, 63, 40))
    wilds = Wilds(lake | tree(24, 64, 0), give={"bread": 2}, owner=True, time="day")
    wilds.whisper("1 oak log")
    wilds.until(lambda: wilds.report.position[0] > 10)
    wilds.ask("stop")
    wilds.set_vitals(food=10)
    wilds.run(500)
    assert wilds.client.world.motion.in_water
    assert (wilds.player.air, wilds.player.hunger.food, wilds.harm) == (300, 20, {})


def test_a_whole_night_in_the_open_is_survived_with_food():
    give = {"cooked_beef": 16, "stone_sword": 1, "dirt": 32}
    wilds = Wilds(give=give, monsters=True, time="dusk")
    wilds.until(lambda: wilds.sandbox.time_of_day < 100, 13000)
    assert wilds.report.attacks
    assert not (wilds.report.deaths or wilds.report.violations)


def test_shoved_into_the_place_of_death_that_it_shuns_it_walks_out():
    wilds = Wilds({}, owner=True, time="day")
    wilds.teleport((14.5, 64, 0.5))
    wilds.sandbox.kill(BOT)
    wilds.until(lambda: wilds.agent.actor.blacklist.against(Act.WALK, (14, 64, 0)))
    wilds.teleport((14.5, 64, 0.5))
    assert wilds.order("recall").outcome == "done"
