"""Crafting, by the server's count. Amounts follow from the game's recipes."""

import pytest

from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.view.chunks import ChunkView
from tests.support.meddling import (
    QUARTER_SECOND,
    VERSIONS,
    around_clicks,
    echo_every_slot,
    keep,
    send_owner_away,
    tidy_inventory,
)
from tests.support.rehearsals import DrawnRehearsal

each_version = pytest.mark.parametrize("version", VERSIONS)
FOR_A_PICKAXE = {"crafting_table": 1, "cobblestone": 6, "stick": 4}
ONE_PICKAXE_MADE = {"crafting_table": 1, "cobblestone": 3, "stick": 2, "stone_pickaxe": 1}


@each_version
@pytest.mark.parametrize("echo", [None, echo_every_slot], ids=["silent", "echoing"])
def test_a_furnace_and_three_pickaxes_use_exactly_their_materials(version, echo, monkeypatch):
    around_clicks(monkeypatch, echo, echo)
    r = DrawnRehearsal(version=version, give={"cobblestone": 20, "oak_log": 2})
    task = keep(r, "make a furnace and 3 stone pickaxes")
    assert (task.outcome, task.last_failure) == ("done", None)
    assert task.ticks < 300  # of which 75 go on breaking the table by hand
    assert tidy_inventory(r) == {
        "furnace": 1,
        "stone_pickaxe": 3,
        "cobblestone": 3,
        "stick": 2,
        "crafting_table": 1,
    }


@each_version
@pytest.mark.parametrize("at_click", [1, 5, 9, 10])
def test_a_resync_in_mid_craft_under_lag_makes_one_pickaxe(version, at_click, monkeypatch):
    clicks = around_clicks(monkeypatch, lambda windows, n: n == at_click and windows.send_all())
    r = DrawnRehearsal(version=version, give=FOR_A_PICKAXE, lag=QUARTER_SECOND)
    assert keep(r, "make a stone pickaxe").outcome == "done"
    assert tidy_inventory(r) == ONE_PICKAXE_MADE
    assert at_click <= len(clicks) <= 20


@pytest.mark.parametrize("at_click", range(1, 10))
def test_an_item_picked_up_in_mid_craft_does_no_harm(at_click, monkeypatch):
    around_clicks(
        monkeypatch, after=lambda _, n: n == at_click and r.sandbox.give("Bot", {"apple": 1})
    )
    r = DrawnRehearsal(give={"cobblestone": 6, "stick": 4, "crafting_table": 1})
    task = keep(r, "make a stone pickaxe")
    assert (task.outcome, task.last_failure) == ("done", None)
    assert tidy_inventory(r) == {**ONE_PICKAXE_MADE, "apple": 1}


@each_version
def test_mixed_planks_make_a_table_with_no_chopping(version):
    planks = {"spruce_planks": 2, "birch_planks": 1, "cherry_planks": 1}
    r = DrawnRehearsal(version=version, give=planks)
    task = keep(r, "make a crafting table")
    assert [step.action for step in task.finished_steps] == ["craft"]
    assert tidy_inventory(r) == {"crafting_table": 1}


def test_an_oak_door_is_not_made_of_birch():
    birch = {"birch_planks": 12, "crafting_table": 1}
    r = DrawnRehearsal(".F.\nFLF\n.L.\n.L.", {"L": "birch_log", "F": "birch_leaves"}, give=birch)
    task = r.commands.order("make an oak door")
    r.run(200)
    assert task.outcome != "done"
    assert task.plan[0].accepts.isdisjoint({"birch_log"})
    assert (task.plan[0].action, task.plan[0].item) == ("gather", "oak_log")
    assert tidy_inventory(r) == birch


@each_version
def test_more_than_a_stack_is_crafted_from_several_stacks(version):
    r = DrawnRehearsal(version=version, give={"oak_planks": 150})
    assert keep(r, "make 280 sticks").outcome == "done"
    assert tidy_inventory(r) == {"stick": 280, "oak_planks": 10}


def test_the_buckets_of_a_cake_come_back():
    give = {"milk_bucket": 3, "sugar": 2, "egg": 1, "wheat": 3, "crafting_table": 1}
    r = DrawnRehearsal(give=give)
    assert keep(r, "make a cake").outcome == "done"
    assert tidy_inventory(r) == {"cake": 1, "bucket": 3, "crafting_table": 1}


def test_junk_makes_way_for_all_of_the_result():
    r = DrawnRehearsal(give={"oak_log": 5, "oak_planks": 62, "dirt": 64, "diamond": 64 * 33})
    task = keep(r, "make 8 oak planks")
    assert (task.outcome, task.last_failure) == ("done", None)
    assert r.report.inventory == {"oak_log": 3, "oak_planks": 70, "diamond": 64 * 33}


def test_a_backpack_full_of_valuables_is_explained_and_nothing_is_lost():
    give = {"oak_log": 5, "diamond": 64 * 35}
    r = DrawnRehearsal(give=give)
    task = keep(r, "make 4 oak planks")
    assert task.outcome == "failed"
    assert "full" in task.message
    assert tidy_inventory(r) == give


def test_a_recipe_that_the_server_lacks_is_given_up_with_the_materials_kept(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.items.crafting.match", lambda *_: None)
    r = DrawnRehearsal(give={"oak_log": 2})
    task = keep(r, "make 4 oak planks", most_ticks=400)
    assert task.outcome == "failed"
    assert "recipe" in task.message
    assert tidy_inventory(r) == {"oak_log": 2}


@each_version
@pytest.mark.parametrize("after_death", [False, True], ids=["join", "respawn"])
def test_a_craft_ordered_before_the_terrain_has_come_works_at_once(
    version, after_death, monkeypatch
):
    r = DrawnRehearsal(version=version, lag=(3, 0), margin=120)
    send_owner_away(r)
    r.teleport((100.5, 64, 0.5))  # so far that the spawn's chunks have to be sent again
    r.run(20)
    monkeypatch.setattr(ChunkView, "tick", lambda _: None)
    if after_death:
        r.sandbox.kill("Bot")
        r.until(lambda: r.sandbox.player("Bot").alive)
    else:
        r.link.cut()
        r.client = Client(r.sandbox.version, offline("Bot"), Address("127.0.0.1"))
        r.commands.attach(r.client)
        r.link = Link(r.client, r.sandbox.accept(), 3)
        r.until(lambda: r.client.world)
    r.sandbox.give("Bot", FOR_A_PICKAXE)
    task = r.commands.order("make a stone pickaxe")
    r.run(10)
    assert r.client.stage == "waiting for terrain"
    monkeypatch.undo()
    r.until(lambda: task.outcome, 300)
    assert (task.outcome, task.last_failure) == ("done", None)
    assert tidy_inventory(r) == ONE_PICKAXE_MADE
    assert (r.report.corrections, r.report.position[1]) == (0, 64)


def test_work_waits_for_the_chunks_next_door():
    r = DrawnRehearsal(give={"oak_log": 1})
    terrain = r.client.world.terrain
    late = terrain.columns[-1, 0]
    terrain.drop_column(-1, 0)
    task = r.commands.order("make 4 oak planks")
    r.run(100)
    assert task.finished_steps == []
    terrain.set_column(-1, 0, late)
    assert r.until(lambda: task.finished_steps) < 20
