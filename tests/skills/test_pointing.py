"""What an owner means by "this" and "here"."""

import pytest

from aiplayer.skills.players.pointing import Pointing
from tests.support.scenarios import play

SCENE = """
setblock 6 64 0 chest
setblock 20 64 4 chest
setblock 4 63 6 farmland
setblock 4 64 6 wheat[age=7]
fill -11 67 -2 -7 69 2 oak_leaves[persistent=true]
fill -9 64 0 -9 68 0 oak_log
fill 3 64 -4 3 68 -4 birch_log
summon cow 3 64 14 {NoAI:1}
summon pig 5 64 3 {NoAI:1}
"""


@pytest.fixture(scope="module")
def facing():
    played = play(SCENE, None)

    def facing(target, stand="3 64 0"):
        actor = played.then(f"tp Owner {stand} facing {target}\n#wait 1").rehearsal.agent.actor
        return Pointing(actor, actor.world.player("Owner"))

    return facing


def test_here_is_where_they_stand_and_there_is_where_they_look(facing):
    pointing = facing("3 63.99 4")
    assert (pointing.here, pointing.there) == ((3, 64, 0), (3, 64, 4))
    assert facing("3 90 1").there == (3, 64, 0)


def test_a_block_is_the_one_looked_at_then_one_just_missed_then_the_nearest(facing):
    assert facing("20 64 4").block({"chest"}) == (20, 64, 4)
    assert facing("20 63.99 5").block({"chest"}) == (20, 64, 4)
    assert facing("3 90 1").block({"chest"}) == (6, 64, 0)
    assert facing("3 90 1").block({"chest"}, lambda pos: pos != (6, 64, 0)) is None


def test_a_crop_is_seen_though_it_stops_no_ray(facing):
    assert facing("4 64 6").block({"wheat"}) == (4, 64, 6)


def test_leaves_stand_for_their_tree(facing):
    assert facing("-7 68 0").tree()[::2] == (-9, 0)
    assert facing("3 90 1").tree()[::2] == (3, -4)


def test_a_mob_is_the_one_looked_at_or_the_nearest_of_a_named_kind(facing):
    assert facing("3 64 14").mob().kind == "cow"
    assert facing("3 90 1").mob() is None
    assert facing("3 90 1").mob({"pig", "cow"}).kind == "pig"
    assert facing("3 90 1").mob({"cow"}) is None
