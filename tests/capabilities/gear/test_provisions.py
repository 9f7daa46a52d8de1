"""Food for gearing up, and a search for the makings of gear that finds nothing."""

from aiplayer.agent import progress_notices
from aiplayer.capabilities.mining import ore_search
from aiplayer_world.gamedata import load
from aiplayer_world.ticks import SECOND
from tests.support.belongings import ALLOW, CHEST, scene
from tests.support.practice import DrawnLand


def test_gearing_up_takes_food_from_an_allowed_chest():
    food = "item replace block 0 64 3 container.0 with cooked_beef 32"
    text = CHEST, food, "give Bot oak_log 6", ALLOW, "msg Bot gear up"
    result = scene(*text, difficulty="normal", minutes=4)
    assert result["inventory"]["cooked_beef"] == 4
    assert "4 steaks" in result.said and "no food" not in result.said


NO_MONSTERS = {"difficulty": "normal", "monsters": False}
SEEKING = (
    "give Bot diamond 2\ngive Bot iron_sword\ngive Bot oak_log 6",
    "give Bot diamond_pickaxe[enchantments={efficiency:5}]\neffect give Bot haste 600 1",
    "msg Bot make yourself a diamond helmet",
)


def test_a_search_in_vain_is_told_of_and_ends(monkeypatch):
    monkeypatch.setattr(progress_notices, "_QUIET_TICKS", 10 * SECOND)
    monkeypatch.setattr(progress_notices, "_IN_VAIN", 5 * SECOND)
    monkeypatch.setattr(ore_search, "_SEARCH_BY_SCAN", 80 * SECOND)
    result = scene(*SEEKING, land=barren(), minutes=4)
    assert "I have 2 of the 5 diamonds that the rest takes. I have found no diamonds" in result.said
    assert result["outcome"] == "failed" and "I found no diamonds within" in result.heard[-1]


def test_it_turns_back_before_it_starves(monkeypatch):
    monkeypatch.setattr(ore_search, "_FAIR_TRY", 5 * SECOND)
    result = scene("#wait 1", land=barren(), difficulty="normal")
    result.rehearsal.sandbox.set_vitals("Bot", food=8, saturation=0)
    result = result.then("\n".join(SEEKING), minutes=4)
    assert result["outcome"] == "failed" and "have run out of food" in result.said
    assert result.rehearsal.sandbox.player("Bot").hunger.food > 6


def barren():
    return DrawnLand(load(775), "", None, (2, 64, 0), 40)


def test_no_ore_is_sought_for_spare_tools_where_a_scan_shows_none():
    land = "fill 20 -20 0 35 -19 3 deepslate_gold_ore"
    kit = "give Bot iron_pickaxe\ngive Bot iron_pickaxe\ngive Bot oak_log 8\ngive Bot coal 16"
    sought = set()
    note = lambda run: (task := run.agent.task) and task.step and sought.add(task.step.item)  # noqa: E731
    scene(land, kit, "msg Bot get 100 gold ingots", minutes=0.8, each_tick=note, **NO_MONSTERS)
    assert "raw_gold" in sought and "raw_iron" not in sought
