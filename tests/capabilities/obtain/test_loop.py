"""Whole orders that take chests, mobs, fluids or two jobs at once, or are upset in mid-step."""

import math
from dataclasses import replace

import pytest

from aiplayer.capabilities.obtain import supplies
from aiplayer.jobs.task import Outcome
from aiplayer.planning.goals import ItemGoal
from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.stage import Stage
from aiplayer_world.landmarks import Cooking
from tests.support.rehearsals import MINUTE, TREE, DrawnRehearsal

CHEST = (-8, 64, 0)
UPGRADE = ("netherite_upgrade_smithing_template", "diamond_hoe", "netherite_ingot")
FAR_TREE = {"origin": (26, 64, 0)}


def steps_of(rehearsal):
    """A list that gathers (status, action, item) for each step."""
    seen = []

    def noted(kind, facts):
        if kind == "step":
            seen.append((facts["status"], facts["step"].action, facts["step"].item))

    rehearsal.agent.actor.on_note.append(noted)
    return seen


def begun(steps):
    return [(action, item) for status, action, item in steps if status == "started"]


def allow_chest(rehearsal, contents, remembered=None):
    rehearsal.put_chest(CHEST, contents)
    rehearsal.run(2)
    rehearsal.agent.actor.landmarks.chests[CHEST] = remembered


def start(rehearsal, order, stage):
    task = rehearsal.commands.order(order, "Owner")
    rehearsal.until_stage(stage)
    return task


def finish(rehearsal, task):
    rehearsal.until(lambda: task.outcome, 3 * MINUTE)
    assert task.outcome is Outcome.DONE, task.message
    assert not rehearsal.report.violations
    return rehearsal.report.delivered


@pytest.mark.parametrize("remembered", [None, {}, {"oak_planks": 64}])
def test_a_chest_is_drawn_on_whatever_is_remembered_of_it(remembered):
    rehearsal = DrawnRehearsal(*TREE)
    allow_chest(rehearsal, {"birch_log": 5}, remembered)
    task = rehearsal.commands.order("make 4 sticks", "Owner")
    assert finish(rehearsal, task) == {"stick": 4}
    assert rehearsal.sandbox.contents(CHEST) == {"birch_log": 4}


@pytest.mark.parametrize(("item", "first"), [("diamond", "withdraw"), ("oak_log", "gather")])
def test_a_far_chest_is_walked_to_only_if_that_saves_time(item, first):
    rehearsal = DrawnRehearsal(*TREE)
    rehearsal.agent.actor.landmarks.chests[150, 64, 0] = {item: 5}
    steps = steps_of(rehearsal)
    rehearsal.commands.order(f"get 1 {item}", "Owner")
    rehearsal.until(lambda: steps)
    assert begun(steps) == [(first, item)]


def test_a_gift_in_mid_step_ends_the_walk_to_the_tree():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    task = start(rehearsal, "make 4 sticks", Stage.APPROACHING)
    rehearsal.sandbox.give(BOT, {"birch_planks": 2})
    assert finish(rehearsal, task) == {"stick": 4}
    assert not rehearsal.sandbox.changes(BOT)


def test_a_useless_gift_interrupts_nothing():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    steps = steps_of(rehearsal)
    task = start(rehearsal, "get 1 log", Stage.APPROACHING)
    rehearsal.sandbox.give(BOT, {"feather": 2})
    finish(rehearsal, task)
    assert steps == [("started", "gather", "oak_log"), ("done", "gather", "oak_log")]


def test_a_chest_allowed_in_mid_step_is_used():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    task = start(rehearsal, "get 2 logs", Stage.APPROACHING)
    allow_chest(rehearsal, {"birch_log": 5})
    assert finish(rehearsal, task) == {"birch_log": 2}


def test_a_furnace_set_down_in_mid_step_is_used():
    kit = {"sand": 1, "coal": 1, "cobblestone": 8}
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE, give=kit)
    task = start(rehearsal, "make 1 glass", Stage.APPROACHING)  # wood, for a table
    rehearsal.put((8, 64, 5), "furnace")
    assert finish(rehearsal, task) == {"glass": 1}
    assert not rehearsal.sandbox.changes(BOT)


def test_a_teleport_in_mid_step_leads_to_a_new_plan():
    rehearsal = DrawnRehearsal(*TREE, **FAR_TREE)
    steps = steps_of(rehearsal)
    task = start(rehearsal, "get 1 log", Stage.APPROACHING)
    rehearsal.teleport((20.5, 64, 12.5))
    assert finish(rehearsal, task) == {"oak_log": 1}
    assert [status for status, *_ in steps] == ["started", "failed", "started", "done"]


def test_it_fells_a_tree_while_the_furnace_burns():
    rehearsal = DrawnRehearsal(*TREE, give={"furnace": 1, "sand": 3, "coal": 1, "stone_pickaxe": 1})
    steps = steps_of(rehearsal)
    task = rehearsal.commands.order("get 3 glass and 4 logs", "Owner")
    assert finish(rehearsal, task) == {"glass": 3, "oak_log": 4}
    assert begun(steps) == [("cook", "glass"), ("gather", "oak_log")]
    # Three smelts take 600 ticks, and four logs by hand 240.
    assert task.ticks < 600 + 240


@pytest.mark.parametrize(
    ("fuel", "goods"),
    [
        ({"coal": 2}, {"iron_ingot": 16}),
        ({"oak_planks": 11}, {"iron_helmet": 1, "iron_leggings": 1, "iron_boots": 1}),
    ],
)
def test_a_long_smelt_is_shared_among_furnaces_of_spare_stone(fuel, goods):
    kit = {"raw_iron": 16, "cobblestone": 16, "furnace": 1, "crafting_table": 1, "stone_pickaxe": 1}
    rehearsal = DrawnRehearsal(give=kit | fuel)
    task = rehearsal.commands.order(", ".join(f"{n} {item}" for item, n in goods.items()), "Owner")
    assert finish(rehearsal, task) == goods
    assert task.ticks < 16 * 200 * 0.7


def test_a_far_flower_is_preferred_to_one_that_is_nowhere():
    rehearsal = DrawnRehearsal(margin=60, view_distance=4)
    rehearsal.run(40)
    rehearsal.put((50, 63, 0), "dirt")
    rehearsal.put((50, 64, 0), "red_tulip")
    steps = steps_of(rehearsal)
    rehearsal.commands.order("get 1 red dye", "Owner")
    rehearsal.until(lambda: steps)
    assert begun(steps) == [("gather", "red_tulip")]


@pytest.mark.parametrize("view_distance", [3, 6])
def test_a_search_goes_out_though_the_land_is_not_all_in_yet(view_distance):
    rehearsal = DrawnRehearsal(margin=100, view_distance=view_distance)
    task = rehearsal.commands.order("get 1 beef", "Owner")
    rehearsal.until(lambda: task.outcome or math.hypot(*rehearsal.report.position[::2]) > 10)
    assert task.outcome is None


def test_a_gift_that_ends_the_order_leaves_nothing_in_the_furnace():
    kit = {"furnace": 1, "raw_iron": 1, "coal": 1, "stone_pickaxe": 1}
    rehearsal = DrawnRehearsal(give=kit)
    task = start(rehearsal, "make 9 iron nuggets", Stage.SMELTING)
    rehearsal.run(20)
    rehearsal.sandbox.give(BOT, {"iron_nugget": 9})
    assert finish(rehearsal, task) == {"iron_nugget": 9}
    assert rehearsal.report.inventory == {"furnace": 1, "iron_ingot": 1, "stone_pickaxe": 1}


def test_a_far_furnace_with_something_else_in_it_holds_up_no_order():
    rehearsal = DrawnRehearsal(give={"oak_planks": 2})
    rehearsal.agent.actor.landmarks.loads[300, 64, 0] = Cooking("glass", 3, 0, {"sand": 3})
    task = rehearsal.commands.order("make 4 sticks", "Owner")
    assert finish(rehearsal, task) == {"stick": 4}
    assert task.last_failure is None


def test_a_sword_is_made_to_hunt_a_monster():
    kit = {"cobblestone": 2, "stick": 1, "crafting_table": 1}
    rehearsal = DrawnRehearsal(give=kit, difficulty="easy", time="night", monsters=False)
    steps = steps_of(rehearsal)
    task = rehearsal.commands.order("get 1 rotten flesh", "Owner")
    for x in (-30.5, -32.5, -34.5):
        rehearsal.sandbox.summon("zombie", (x, 64, 0.5))
    assert finish(rehearsal, task) == {"rotten_flesh": 1}
    assert begun(steps)[:2] == [("craft", "stone_sword"), ("hunt", "rotten_flesh")]


@pytest.mark.parametrize(
    ("station", "kit", "item"),
    [
        ("blast_furnace", {"raw_gold": 1, "coal": 1}, "gold_ingot"),
        ("smoker", {"mutton": 1, "coal": 1}, "cooked_mutton"),
        ("campfire", {"potato": 1}, "baked_potato"),
        ("stonecutter", {"stone": 1}, "stone_brick_stairs"),
        ("smithing_table", dict.fromkeys(UPGRADE, 1), "netherite_hoe"),
    ],
)
def test_an_order_is_made_at_a_station_that_the_bot_carries(station, kit, item):
    rehearsal = DrawnRehearsal(give={station: 1, **kit})
    assert finish(rehearsal, rehearsal.commands.order(f"make 1 {item}", "Owner")) == {item: 1}


def test_no_search_begins_for_what_was_only_cheap_because_it_stood_in_a_wall():
    kit = {"clay": 2, "furnace": 1, "coal": 1, "stone_pickaxe": 1}
    legend = {"T": "terracotta", "P": "oak_planks"}
    rehearsal = DrawnRehearsal("PTTP", legend, give=kit, margin=100, view_distance=5)
    steps = steps_of(rehearsal)
    task = rehearsal.commands.order("get 2 terracotta", "Owner")
    assert finish(rehearsal, task) == {"terracotta": 2}
    assert begun(steps) == [("gather", "terracotta"), ("cook", "terracotta")]
    assert task.ticks < MINUTE


def test_a_provision_that_is_not_had_in_a_minute_is_done_without(monkeypatch):
    monkeypatch.setattr(supplies, "needed", lambda *_: [ItemGoal("beef", 1)])
    rehearsal = DrawnRehearsal(give={"stone_pickaxe": 1}, margin=400, view_distance=3)
    cow, steps = rehearsal.sandbox.summon("cow", (0.5, 64, 20.5)), steps_of(rehearsal)
    rehearsal.run(10)
    rehearsal.commands.order("get 1 cobblestone", "Owner")
    for _ in range(MINUTE + 40):
        cow.position = 0.5, 64.0, rehearsal.report.position[2] + 20
        rehearsal.tick()
    assert begun(steps) == [("hunt", "beef"), ("gather", "cobblestone")]


def test_a_provision_that_is_not_in_sight_is_not_sought(monkeypatch):
    monkeypatch.setattr(supplies, "needed", lambda *_: [ItemGoal("beef", 1)])
    rehearsal = DrawnRehearsal(give={"oak_planks": 2}, margin=100, view_distance=5)
    steps = steps_of(rehearsal)
    rehearsal.commands.order("make 4 sticks", "Owner")
    rehearsal.until(lambda: begun(steps), 40)
    assert begun(steps) == [("craft", "stick")]


def test_a_pickaxe_with_a_plugins_enchantment_is_not_counted_on():
    kit = {"diamond_pickaxe": 1, "oak_planks": 3, "stick": 2, "crafting_table": 1}
    rehearsal = DrawnRehearsal(give=kit)
    slots = rehearsal.agent.actor.inventory.player.slots
    at = next(at for at, stack in enumerate(slots) if stack and stack.item == "diamond_pickaxe")
    slots[at] = replace(slots[at], enchantments=(("plugin:hammer", 1),))
    steps = steps_of(rehearsal)
    rehearsal.commands.order("get 1 cobblestone", "Owner")
    rehearsal.until(lambda: steps)
    assert begun(steps) == [("craft", "wooden_pickaxe")]


def test_beef_is_hunted_and_cooked():
    rehearsal = DrawnRehearsal(give={"furnace": 1, "coal": 1})
    rehearsal.sandbox.summon("cow", (6.5, 64, 0.5))
    assert finish(rehearsal, rehearsal.commands.order("cooked beef", "Owner")) == {"cooked_beef": 1}


def test_a_bucket_is_milked_into():
    rehearsal = DrawnRehearsal(give={"bucket": 1})
    rehearsal.sandbox.summon("cow", (6.5, 64, 0.5))
    task = rehearsal.commands.order("get a milk bucket", "Owner")
    assert finish(rehearsal, task) == {"milk_bucket": 1}


def test_a_source_that_fails_gives_way_to_one_in_sight():
    rehearsal = DrawnRehearsal(margin=16)
    rehearsal.put((-9, 63, 0), "dirt")
    rehearsal.put((-9, 64, 0), "red_tulip")
    rehearsal.put((4, 63, 0), "dirt")
    rehearsal.put((4, 64, 0), "poppy")
    rehearsal.sandbox.claim((3, 60, -1), (5, 70, 1))
    rehearsal.run(2)
    steps = steps_of(rehearsal)
    assert finish(rehearsal, rehearsal.commands.order("get 1 red dye", "Owner")) == {"red_dye": 1}
    assert begun(steps)[0] == ("gather", "poppy")


def test_a_refusal_on_peaceful_names_the_missing_link():
    answer = DrawnRehearsal().ask("make a bow")
    assert "string" in answer
    assert "peaceful" in answer
