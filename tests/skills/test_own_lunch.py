"""The bot hunts for itself only with cause, and never among people's buildings."""

import pytest

from aiplayer.agent.replies import english
from tests.support.scenarios import play

HUT = """
    fill 10 64 -3 16 67 3 oak_planks
    fill 11 64 -2 15 66 2 air
    fill 10 64 0 10 65 0 air
"""
SHEEP = "give Bot stone_sword\nsummon sheep 2 64 5\nsummon sheep 3 64 -5\n"
DAY = {"difficulty": "normal", "view_distance": 4}


def sheep_left(played):
    mobs = played.rehearsal.agent.actor.world.entities.values()
    return sum(mob.kind == "sheep" and mob.health != 0 for mob in mobs)


def test_a_search_that_may_end_at_once_is_no_cause_to_hunt():
    field = "fill -9 63 0 -7 63 2 farmland\nfill -9 64 0 -7 64 2 wheat[age=1]\n"
    played = play(SHEEP + field + "msg Bot get 4 wheat", None, minutes=1, **DAY)
    assert (played["inventory"], sheep_left(played)) == ({"stone_sword": 1}, 2)


@pytest.mark.parametrize(("scene", "killed"), [("", True), (HUT, False)], ids=["wild", "by a hut"])
def test_a_long_job_is_packed_for_only_in_the_wild(scene, killed):
    order = "give Bot iron_pickaxe\nmsg Bot get 20 raw iron"
    played = play(scene + SHEEP + order, None, minutes=0.5, **DAY)
    assert ("mutton" in played["inventory"]) is killed


def test_an_order_for_meat_is_still_met_beside_a_hut():
    played = play(HUT + SHEEP + "msg Bot get 1 mutton", None, minutes=1, **DAY)
    assert played["delivered"] == {"mutton": 1}


def test_sheep_take_no_plural():
    assert [english.plural(name) for name in ("Sheep", "Cow")] == ["sheep", "cows"]
