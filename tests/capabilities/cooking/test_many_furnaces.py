"""One smelt in several furnaces. An item takes 200 ticks in one."""

import pytest

from aiplayer.capabilities.cooking import smelt, stints
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from tests.support.scenarios import play
from tests.support.works import cook, run

STOCK = """
    give Bot stone_pickaxe
    give Bot crafting_table
    give Bot raw_iron 24
    give Bot oak_planks 20
    give Bot cobblestone 128
"""
TUNNEL = """
    fill 0 40 0 0 41 12 air
    tp Bot 0 40 8
    tp Owner 0 40 0
"""
ORDER = "msg Bot smelt 24 raw iron"


@pytest.mark.parametrize("place", ["", TUNNEL], ids=["in the open", "in a tunnel"])
def test_24_ingots_take_about_a_minute_and_no_furnace_stays(place):
    played = play(STOCK + place + ORDER, None, view_distance=2)
    assert (played["delivered"], played["violations"]) == ({"iron_ingot": 24}, [])
    assert played["orders"][0]["ticks"] < 1300
    assert played["containers"] == {}
    assert played["inventory"]["furnace"] > 5
    assert all(after == "air" for *_, after in played["changes"])
    assert place or not played["changes"]


def test_a_stop_names_what_is_in_all_the_furnaces_and_the_next_order_fetches_it():
    played = play(f"{STOCK}{ORDER}\n#wait 15\nmsg Bot stop\n#wait 3", None, view_distance=2)
    assert played.said.count("cooking in") == 1
    assert f"{len([c for c in played['containers'].values() if c])} furnaces around" in played.said
    played = played.then("msg Bot get 24 iron ingots")
    assert (played["delivered"], played["containers"]) == ({"iron_ingot": 24}, {})


def test_a_load_that_was_made_off_with_is_named():
    def steal(rehearsal):
        if len(loads := rehearsal.agent.actor.landmarks.loads) == 2 and rehearsal.ticks == 150:
            rehearsal.put(list(loads)[-1], "air")
            rehearsal.sandbox.level.drops.items.clear()

    stock = "give Bot stone_pickaxe\ngive Bot furnace 2\ngive Bot raw_iron 3\ngive Bot coal 3\n"
    played = play(stock + "msg Bot get 2 iron ingots", None, view_distance=2, each_tick=steal)
    assert played["delivered"] == {"iron_ingot": 2}
    assert "took 1 iron ingot of mine" in played.said


def test_a_suit_of_armour_is_handed_over_in_one_wait():
    pieces = [f"iron_{piece}" for piece in ("helmet", "chestplate", "leggings", "boots")]
    given = "".join(f"give Bot {piece}\n" for piece in pieces)
    played = play(given + "msg Bot give me everything", None, view_distance=2)
    assert played["delivered"] == dict.fromkeys(pieces, 1)
    assert played["orders"][0]["ticks"] < 2 * 40 + 20  # nobody picks up a throw for 40 ticks


def test_while_the_ingots_for_a_better_pickaxe_cook_it_mines_with_the_old_one():
    veins = "fill 3 40 6 3 41 8 iron_ore\nfill 12 40 6 13 41 9 iron_ore\n"
    stock = "give Bot stone_pickaxe\ngive Bot furnace\ngive Bot coal\ngive Bot raw_iron 3\n"
    played = play(TUNNEL + veins + stock + "#wait 1", None, view_distance=2)
    r, actor = played.rehearsal, played.rehearsal.agent.actor
    assert run(r, smelt.light, cook("raw_iron", "iron_ingot", 3, {"coal": 1})) is None
    [(pos, load)] = actor.landmarks.loads.items()
    have = Situation({"iron_pickaxe": 1})
    steps = resolve(actor.sources, [ItemGoal("raw_iron", 64)], have).steps
    mining = stints.mining_to_begin(actor.data, steps, Stock({"stone_pickaxe": 1}, frozenset(), {}))
    assert run(r, stints.mine_until, mining, pos, load.ready_at) is None
    assert run(r, smelt.fetch, pos) is None
    assert r.report.inventory["raw_iron"] >= 6
    assert r.client.world.tick < load.ready_at + 60


@pytest.mark.parametrize(
    ("raw", "cooked", "lit"),
    [("raw_iron", "iron_ingot", "blast_furnace"), ("beef", "cooked_beef", "smoker")],
)
def test_a_faster_furnace_burns_beside_the_plain_ones(raw, cooked, lit):
    room = "fill 3 64 0 3 64 1 furnace\nsetblock 3 64 2 blast_furnace\nsetblock 3 64 3 smoker\n"
    loads = {}

    def look(rehearsal):
        actor = rehearsal.agent.actor
        for pos, load in actor.landmarks.loads.items() if actor else ():
            loads[pos] = actor.terrain.name(pos), max(load.count, loads.get(pos, ("", 0))[1])

    stock = f"tp Owner -3 64 0\ngive Bot {raw} 12\ngive Bot oak_planks 8\n"
    played = play(f"{room}{stock}msg Bot get 12 {cooked}", None, view_distance=2, each_tick=look)
    assert (played["delivered"], played["violations"]) == ({cooked: 12}, [])
    assert sorted(loads.values()) == sorted([(lit, 6), ("furnace", 3), ("furnace", 3)])
    assert played["orders"][0]["ticks"] < 900  # the fast one alone takes 1200


def test_the_stone_for_further_furnaces_is_fetched_in_one_trip():
    home = "setblock 3 64 0 furnace\nsetblock 3 64 2 crafting_table\ntp Owner -3 64 0\n"
    stock = "give Bot iron_pickaxe\ngive Bot raw_iron 48\ngive Bot coal 6\n"
    orders = "msg Bot this is home\nmsg Bot smelt 48 iron\n#wait 100"
    tasks = []
    played = play(
        home + stock + orders,
        None,
        view_distance=3,
        each_tick=lambda r: tasks.extend(r.agent.tasks),
    )
    [quarried] = [step for step in tasks[-1].finished_steps if step.origins]
    assert quarried.count >= 16 and played["violations"] == []


def test_with_no_room_for_more_it_uses_the_furnaces_that_stand_again():
    cell = "fill -1 39 -1 1 42 2 bedrock\nfill 0 40 0 0 41 1 air\ntp Bot 0 40 0\n"
    stock = "give Bot iron_pickaxe\ngive Bot furnace 6\ngive Bot raw_iron 6\ngive Bot coal 6\n"
    played = play(cell + stock + "msg Bot smelt 6 raw iron for yourself", None, view_distance=2)
    assert (played["outcome"], played["violations"]) == ("done", []), played.said
    assert played["inventory"]["iron_ingot"] == 6
