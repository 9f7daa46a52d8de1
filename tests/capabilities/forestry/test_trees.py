"""Orders for trees, as the server sees them carried out."""

from collections import Counter

from tests.capabilities.farming.test_fields import STILL, farm, now
from tests.capabilities.forestry.trials import tree
from tests.support.pens import PEN, make_its_own


def cut(played):
    return Counter((x, z) for x, _, z, old, _ in played["changes"] if "_log" in old)


def test_the_tree_that_is_looked_at_comes_down_whole_at_home_and_is_not_replanted(minds):
    scene = tree(9, 0, "birch", 7) + tree(0, -5, "birch") + "setblock 9 64 1 oak_fence\n"
    order = "msg Bot this is home\n#wait 1\ntp Owner 0 64 0 facing 9 70 0\nmsg Bot chop that birch"
    played = farm(STILL + scene + "give Bot birch_sapling\n" + order, minds)
    assert "the tree at 9 64 0" in played.said
    played = played.tidied()
    assert (cut(played), played["delivered"]) == ({(9, 0): 7}, {"birch_log": 7})
    assert played.rehearsal.block((9, 64, 0)) == "air"


def test_all_the_trees_around_here_are_not_a_post_a_tree_house_or_one_further_off(minds):
    scene = tree(6, 6) + tree(-7, 2, "spruce") + tree(22, 0) + "fill 3 64 0 3 67 0 oak_log\n"
    scene += tree(0, -9, height=6) + "fill 1 66 -10 2 66 -8 oak_planks\ngive Bot iron_axe\n"
    played = farm(STILL + scene + "msg Bot chop down all the trees around here", minds)
    assert cut(played) == {(6, 6): 4, (-7, 2): 4}


def test_enough_ends_a_felling_once_the_tree_at_hand_is_down(minds):
    scene = STILL + tree(4, 0) + tree(-9, 0) + "msg Bot chop down all the trees around here\n"
    played = farm(f"{scene}#wait 5\nmsg Bot that's enough", minds)
    assert (cut(played), played["delivered"]) == ({(4, 0): 4}, {"oak_log": 4})


def test_a_log_wall_that_is_pointed_at_is_refused(minds):
    wall = "fill 4 64 -2 4 66 2 oak_log\ntp Owner 0 64 0 facing 4 65 0\n"
    played = farm(wall + tree(0, 7) + "msg Bot cut down this tree", minds)
    assert (played["changes"], "part of a build" in played.said) == ([], True)


def test_saplings_come_off_leaves_and_are_planted_where_they_grow(minds):
    played = farm(STILL + tree(9, 0) + tree(9, 7) + "msg Bot plant 2 trees", minds)
    assert now(played)["oak_sapling"] == 2
    played.then("gamerule randomTickSpeed 4096\n#wait 10")
    spots = [tuple(pos) for *pos, _, new in played["changes"] if "sapling" in new]
    assert {played.rehearsal.block(spot) for spot in spots} == {"oak_log"}


def test_no_sapling_goes_where_its_crown_would_reach_into_its_pen(minds):
    played = make_its_own(
        farm(f"{STILL}{PEN}give Bot oak_sapling 4\ntp Owner 8 64 0", minds), "cow"
    )
    played = played.then("msg Bot plant 4 trees")
    spots = [(x, z) for x, _, z, _, new in played["changes"] if "sapling" in new]
    assert len(spots) == 4 and not any(2 <= x <= 14 and abs(z) <= 6 for x, z in spots)


def test_logs_come_from_its_own_trees_before_a_nearer_wild_one(minds):
    kit = "give Bot oak_sapling 4\ngive Bot iron_axe\ngive Bot dirt 4\ntp Owner 20 64 0\n"
    played = farm(kit + "msg Bot make a tree farm\n#wait\ntp Owner 0 64 0\nmsg Bot come", minds)
    spots = [tuple(pos) for *pos, _, _ in played["changes"]]
    played.then("gamerule randomTickSpeed 4096\n#wait 10\n" + STILL + tree(-4, 0))
    played = played.then("give Bot oak_sapling 2\nmsg Bot get me 7 logs")
    assert played["delivered"]["oak_log"] == 7
    assert played.rehearsal.block((-4, 64, 0)) == "oak_log"
    assert Counter(map(played.rehearsal.block, spots)) == {"oak_sapling": 2, "oak_log": 2}
