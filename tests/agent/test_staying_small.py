"""What the bot holds on to levels off. tests/bench/walkabout.py does the same at full length."""

import gc
import weakref
from contextlib import closing

from aiplayer.skills.failure import Reason
from aiplayer_pathfinding.astar.search import Search
from tests.support.portals import change_dimension
from tests.support.rehearsals import MINUTE, DrawnRehearsal, mind_in
from tests.support.woods import box, land_with


def test_fifty_changes_of_dimension_leave_one_world_in_memory(tmp_path):
    with closing(mind_in(tmp_path)) as mind:
        bot = DrawnRehearsal(margin=8, mind=mind, give={"stone_pickaxe": 1}, animals=False)
        assert bot.order("get a cobblestone").outcome == "done"
        terrains = weakref.WeakSet([bot.client.world.terrain])
        for _ in range(50):
            change_dimension(bot)
            terrains.add(bot.client.world.terrain)
        gc.collect()
        assert set(terrains) == {bot.client.world.terrain}


def test_land_that_is_left_behind_is_forgotten_with_all_that_was_known_of_it():
    bot = DrawnRehearsal(margin=200, animals=False)
    pig = bot.sandbox.summon("pig", (5.5, 64, 5.5))
    bot.order("go to 8 64 0")
    actor = bot.agent.actor
    assert pig.id in actor.world.entities and (0, 4, 0) in actor.grid._cache
    bot.teleport((150.5, 64, 0.5))
    bot.order("go to 158 64 0")
    assert min(x for x, _ in actor.terrain.columns) >= 6
    assert min(x for x, *_ in (*actor.grid._cache, *actor.grid._nearness)) >= 5
    assert (actor.world.entities, len(actor.dimension.trail.cells)) == ({}, 1)


def test_the_search_for_a_way_to_enclosed_stone_is_capped(monkeypatch):
    searches, begin = [], Search.__init__

    def counted(search, *args, **options):
        begin(search, *args, **options)
        searches.append(search)

    monkeypatch.setattr(Search, "__init__", counted)
    monkeypatch.setattr("aiplayer.capabilities.mining.gather._FRUITLESS", 0)
    enclosed = box("bedrock", (5, 63, -1), (7, 65, 1)) | {(6, 64, 0): "calcite"}
    bot = DrawnRehearsal(land=land_with(enclosed), give={"iron_pickaxe": 1}, animals=False)
    task = bot.order("get 1 calcite", MINUTE)
    assert task.last_failure.reason is Reason.UNREACHABLE
    # In view, there are over a million cells that could be dug to.
    assert 0 < sum(len(search.cost) for search in searches) < 100_000


def test_a_bot_that_is_closed_at_a_chest_leaves_no_skill_suspended(tmp_path):
    with closing(mind_in(tmp_path)) as mind:
        bot = DrawnRehearsal("C", {"C": "chest"}, mind=mind, animals=False)
        bot.sandbox.stock((2, 64, 0), {"emerald": 2})
        bot.ask("chest allow 2 64 0")
        bot.whisper("take 2 emeralds from the chest")
        bot.until(lambda: bot.agent.actor.inventory.open)
    routine = bot.agent.actor.routine
    assert (routine.finished, routine.error, bot.agent.actor.inventory.open) == (True, None, None)
