"""Nothing is mined, felled or hunted within 32 blocks of a home."""

import pytest

from tests.support.scenarios import play

HOME = "\nmsg Bot this is home\n"
TOOLS = "\ngive Bot iron_pickaxe 1\ngive Bot stone_sword 1\n"


def oak(x, z):
    return f"""
        fill {x - 2} 67 {z - 2} {x + 2} 69 {z + 2} oak_leaves[distance=1,persistent=false]
        fill {x} 64 {z} {x} 68 {z} oak_log
    """


def nearest_change(played):
    return min(max(abs(x), abs(z)) for x, _, z, *_ in played["changes"])


@pytest.mark.parametrize(
    ("scene", "item", "count"),
    [
        ("", "dirt", 8),
        ("", "cobblestone", 8),
        (oak(6, 0) + oak(-30, 30) + oak(0, -45), "oak_log", 3),
        ("fill 0 30 0 2 31 2 coal_ore\nfill -35 25 4 -34 26 5 coal_ore", "coal", 4),
    ],
    ids=["dirt", "stone", "trees", "deep ore at the edge"],
)
def test_goods_come_from_beyond_home(scene, item, count):
    played = play(scene + TOOLS + HOME + f"msg Bot get {count} {item}", None, view_distance=4)
    assert played["delivered"] == {item: count}
    assert nearest_change(played) > 32


def test_no_tunnel_passes_beneath_home_from_one_vein_to_the_next():
    veins = "fill 36 40 20 36 41 21 iron_ore\nfill 20 40 36 21 41 36 iron_ore"
    played = play(veins + TOOLS + HOME + "msg Bot get 8 raw iron", None, view_distance=5)
    assert (played["delivered"], nearest_change(played) > 32) == ({"raw_iron": 8}, True)


@pytest.mark.parametrize("naming", ["this is home", "这里是家", "this is my base", "这里是基地"])
def test_the_owner_hears_of_the_distance_which_is_a_setting(minds, naming):
    played = play(f"msg Bot {naming}\nmsg Bot get 2 dirt", minds(home_radius=9), view_distance=2)
    assert " 9 " in played.heard[0]
    assert 9 < nearest_change(played) < 20


def test_an_animal_at_home_is_killed_only_when_that_is_the_order():
    scene = "summon cow 5 64 0\nsummon cow 55 64 0" + TOOLS + HOME
    played = play(scene + "#wait 1", None, view_distance=5)
    near, far = sorted(played.rehearsal.sandbox.mobs(), key=lambda mob: mob.position)
    played = played.then("msg Bot get 1 beef")
    assert (played["outcome"], near.alive, far.alive) == ("done", True, False)
    assert (played.then("msg Bot kill a cow")["outcome"], near.alive) == ("done", False)


def test_an_open_field_and_cane_at_home_are_harvested():
    scene = """
        fill 4 63 -1 6 63 1 farmland
        fill 4 64 -1 6 64 1 wheat[age=7]
        setblock -9 63 0 water
        fill -8 64 0 -8 66 0 sugar_cane
    """
    orders = "msg Bot get 3 wheat\nmsg Bot get 2 sugar cane"
    played = play(scene + HOME + orders, None, view_distance=2)
    assert played["delivered"] == {"wheat": 3, "sugar_cane": 2}


@pytest.mark.parametrize("order", ["come", "get 2 dirt"])
def test_a_bot_shut_in_under_home_digs_its_way_out(order):
    scene = "fill 12 52 0 12 53 0 air" + TOOLS + HOME + "#wait 1\ntp Bot 12 52 0\n#wait 1\n"
    played = play(scene + f"msg Bot {order}", None, view_distance=4)
    assert (played["outcome"], played.rehearsal.report.position[1] >= 63) == ("done", True)


def test_with_trees_only_at_home_the_owner_is_told_why():
    played = play(
        oak(6, 0) + HOME + "msg Bot get 2 logs", None, view_distance=2, margin=48, land=None
    )
    assert (played["changes"], "too near home" in played.said) == ([], True)
