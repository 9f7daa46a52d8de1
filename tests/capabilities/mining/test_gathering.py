"""What is neither wood nor rock: plants, chance drops, and what lies under water. And old mines."""

import pytest

from aiplayer.capabilities.obtain.jobs import GatherTree
from aiplayer.sandbox.view.fields import slot
from aiplayer.skills.tuning import Sight
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with, tree

LAWN = box("grass_block", (3, 63, -5), (13, 63, 5))
DUNE = box("sand", (3, 62, -5), (13, 63, 5))
CANE = DUNE | box("water", (7, 63, -2), (7, 63, 2)) | box("sugar_cane", (6, 64, -1), (6, 66, 1))
RIVER = box("water", (4, 61, -9), (16, 63, 9)) | box("clay", (9, 60, -1), (11, 60, 1))
SHEARS = {"shears": 1}
# The item, how many, the land, and what the bot is given.
CASES = [
    ("poppy", 2, LAWN | {(5, 64, 0): "poppy", (11, 64, 3): "poppy"}, {}),
    ("lilac", 1, LAWN | {(5, 64, 0): "lilac[half=lower]", (5, 65, 0): "lilac[half=upper]"}, {}),
    ("wheat_seeds", 2, LAWN | box("short_grass", (3, 64, -5), (13, 64, 5)), SHEARS),
    ("short_grass", 3, LAWN | box("short_grass", (3, 64, 0), (6, 64, 0)), SHEARS),
    ("oak_leaves", 3, tree(6, 64, 0), SHEARS),
    ("oak_sapling", 1, tree(6, 64, 0), SHEARS),
    ("flint", 1, box("gravel", (3, 63, -5), (13, 63, 5)), {"iron_shovel": 1}),
    ("sand", 6, DUNE, {}),
    ("clay_ball", 8, RIVER, {}),
    ("sugar_cane", 4, CANE, {}),
    (
        "cactus",
        2,
        DUNE | box("cactus", (6, 64, 0), (6, 66, 0)) | box("cactus", (10, 64, 3), (10, 66, 3)),
        {},
    ),
    ("snowball", 3, box("snow", (3, 64, -2), (6, 64, 2)), {"wooden_shovel": 1}),
]


@pytest.mark.parametrize(("item", "count", "land", "gifts"), CASES, ids=[case[0] for case in CASES])
def test_it_is_gathered_without_harm(item, count, land, gifts):
    run = DrawnRehearsal(land=land_with(land), give=gifts)
    task = run.carry_out(f"get {count} {item}", 6 * MINUTE)
    report = run.report
    assert (task.outcome, report.delivered.get(item)) == ("done", count), task.message
    assert (report.violations, report.damage) == ([], 0)


def test_cane_is_cut_above_its_root():
    run = DrawnRehearsal(land=land_with(CANE))
    assert run.carry_out("get 5 sugar cane", MINUTE).outcome == "done"
    assert {run.block((6, 64, z)) for z in (-1, 0, 1)} == {"sugar_cane"}


def test_a_planted_row_of_cane_keeps_its_roots_even_if_the_order_falls_short():
    row = box("sand", (6, 63, -2), (6, 63, 2)) | box("sugar_cane", (6, 64, -2), (6, 65, 2))
    run = DrawnRehearsal(land=land_with(row | box("water", (7, 63, -2), (7, 63, 2))))
    run.ask("get 8 sugar cane")
    run.until(lambda: run.report.inventory.get("sugar_cane") == 5)
    run.run(100)
    assert {run.block((6, 64, z)) for z in range(-2, 3)} == {"sugar_cane"}


def test_flowers_by_a_house_and_a_hedge_are_left():
    garden = {
        (3, 64, 0): "poppy",
        (3, 64, 1): "oak_planks",
        (3, 64, -1): "oak_leaves[persistent=true]",
    }
    run = DrawnRehearsal(
        land=land_with(LAWN | garden | {(12, 64, 0): "poppy"} | tree(-15, 64, 0)), give=SHEARS
    )
    for order in ("get 1 poppy", "get 1 oak leaves"):
        assert run.carry_out(order, MINUTE).outcome == "done"
    assert [run.block(pos) for pos in garden] == ["poppy", "oak_planks", "oak_leaves"]


def test_a_remembered_mine_is_gone_down_before_a_new_one_is_dug():
    land = land_with({(24, 50, 0): "iron_ore"})
    first = DrawnRehearsal(land=land, give={"iron_pickaxe": 1}, sight=Sight.VISIBLE)
    first.agent.actor.dimension.sightings.ores.add((24, 50, 0))  # so that it digs a stair
    assert first.carry_out("get 1 raw iron", 2 * MINUTE).outcome == "done"
    (mine,) = first.agent.actor.landmarks.mines.values()
    assert mine.ore == "raw_iron"
    assert mine.trail[0][1] > 60 > 52 >= mine.trail[-1][1]

    dug = {pos: "air" for pos, _, _ in first.sandbox.changes("Bot")}
    land = land_with(dug | {(24, 50, 0): "iron_ore", mine.trail[-2]: "torch"})
    again = DrawnRehearsal(land=land, give={"iron_pickaxe": 1}, sight=Sight.VISIBLE)
    again.agent.actor.landmarks.mines[mine.trail[0]] = mine
    assert again.carry_out("get 1 raw iron", MINUTE).outcome == "done"
    assert [before for _, before, _ in again.sandbox.changes("Bot")] == ["iron_ore"]


def test_each_prospecting_and_what_it_chose_and_rejected_is_noted():
    ores = {
        (6, 60, 0): "iron_ore",
        (7, 60, 0): "lava",
        (-8, 61, 0): "iron_ore",
        (0, 56, 20): "iron_ore",
    }
    run = DrawnRehearsal(land=land_with(ores), give={"iron_pickaxe": 1})
    notes = []
    run.agent.actor.on_note.append(lambda kind, facts: notes.append((kind, facts)))
    assert run.carry_out("get 1 raw iron", MINUTE).outcome == "done"
    assert [facts["trigger"] for kind, facts in notes if kind == "prospect"] == ["start"]
    choices = [(f["place"], f["access"], f["reason"]) for kind, f in notes if kind == "choice"]
    assert choices == [
        ((-8, 61, 0), "buried", "chosen"),
        ((0, 56, 20), "buried", "dearer"),
        ((6, 60, 0), "rejected", "lava"),
    ]


def test_room_on_a_stack_of_birch_is_no_room_for_oak():
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0)), give={"birch_log": 1, "dirt": 35 * 64})
    task = run.order("get 3 logs")
    assert (task.outcome, sum(run.report.delivered.values()) >= 3) == ("done", True), task.message
    assert run.report.delivered["oak_log"] >= 2


def test_a_mods_item_in_the_backpack_is_only_carried(monkeypatch):
    def modded(data, stack):
        return slot(data, stack) | ({"itemId": 30_000} if stack and stack.item == "barrier" else {})

    monkeypatch.setattr("aiplayer.sandbox.items.windows.slot", modded)
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0)), give={"barrier": 64 * 9})
    assert run.client.world.inventory.counts() == {"unknown_30000": 64 * 9}
    task = run.order("make a wooden pickaxe")
    assert run.report.delivered == {"wooden_pickaxe": 1}, task.message
    assert run.report.inventory["barrier"] == 64 * 9


def test_with_no_room_for_the_logs_that_fall_the_owner_is_asked_to_make_some():
    gifts = {"birch_log": 1, "diamond": 35 * 64}
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0)), give=gifts)
    assert "My backpack is full" in run.perform(GatherTree(count=3)).message
    assert run.report.inventory == gifts


def test_with_no_rubble_to_throw_out_litter_goes_but_not_the_last_seeds():
    gifts = {"wheat_seeds": 128, "poppy": 3, "diamond": 33 * 64}
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0)), give=gifts)
    assert run.order("get 2 logs").outcome == "done"
    assert run.report.inventory.items() >= {"wheat_seeds": 64, "diamond": 33 * 64}.items()


def test_rubble_that_comes_straight_back_does_not_hold_it_to_the_spot():
    gifts = {"iron_pickaxe": 1, "raw_iron": 1, "diamond": 33 * 64, "gravel": 1}
    run = DrawnRehearsal(land=land_with({(12, 62, 0): "iron_ore"}), give=gifts)
    backpack = run.sandbox.player("Bot").backpack
    run.agent.on_tick.append(
        lambda: run.report.position[0] < 2 and backpack.add(Stack("gravel", 1))
    )
    assert run.order("get 2 raw iron", MINUTE // 2).outcome == "done"


def test_clay_that_the_far_bank_reaches_is_not_dug_afloat():
    river = box("water", (4, 62, -30), (12, 63, 30)) | box("clay", (11, 61, 0), (11, 61, 1))
    run, afloat = DrawnRehearsal(land=land_with(river)), []

    def note(*_):
        afloat.append(not run.sandbox.player("Bot").motion.on_ground)

    run.sandbox.terrain.block_listeners.append(lambda pos, old, new: old == clay and note())
    clay = run.data.blocks.state("clay")
    assert run.deliver("get 8 clay balls") == {"clay_ball": 8}
    assert afloat == [False, False]
