"""The tools that the bot makes to save time, and what it may make them of."""

from tests.support.scenarios import play

WOOD = "".join(
    f"fill {x - 1} 67 {z - 1} {x + 1} 68 {z + 1} oak_leaves[distance=1]\n"
    f"fill {x} 64 {z} {x} 67 {z} oak_log\n"
    for x in range(8, 28, 4)
    for z in (-6, -2, 2, 6)
)
BY_HAND = 60  # ticks for a log


def test_it_makes_one_axe_and_keeps_it_for_the_next_order():
    orders = "msg Bot chop 40 logs\n#wait\nmsg Bot chop 16 logs"
    played = play(WOOD + orders, None, view_distance=3)
    assert (played["delivered"], played["violations"]) == ({"oak_log": 56}, [])
    assert sum(n for item, n in played["inventory"].items() if item.endswith("_axe")) == 1
    assert played["orders"][1]["ticks"] < 16 * BY_HAND


def test_the_owners_iron_and_chest_do_not_go_into_its_axe():
    text = "give Bot iron_ingot 6\ngive Bot diamond 3\nsetblock 2 64 2 chest\n"
    text += "item replace block 2 64 2 container.0 with cobblestone 9\n"
    text += "item replace block 2 64 2 container.1 with stick 9\n"
    text += "msg Bot chest allow 2 64 2\nmsg Bot chop 48 logs"
    played = play(WOOD + text, None, view_distance=3)
    assert played["delivered"] == {"oak_log": 48}
    assert any(item.endswith("_axe") for item in played["inventory"])
    assert (played["inventory"]["iron_ingot"], played["inventory"]["diamond"]) == (6, 3)
    assert played["containers"]["2 64 2"] == {"cobblestone": 9, "stick": 9}


def test_the_order_is_met_though_the_stone_for_an_axe_is_not_to_be_had():
    rock = "".join(f"fill -48 {y} -48 48 {y + 1} 48 bedrock\n" for y in (60, 62))
    played = play(rock + WOOD + "msg Bot chop 48 logs", None, view_distance=2)
    assert (played["outcome"], played["delivered"]) == ("done", {"oak_log": 48})


def test_the_wooden_pickaxe_and_the_stone_one_are_made_at_one_table_stop():
    stood = set()

    def note_the_table(bot):
        stood.update(bot.agent.actor.landmarks.stations if bot.agent.actor else ())

    text = "give Bot oak_log 3\nmsg Bot make a stone pickaxe"
    played = play(text, None, view_distance=2, each_tick=note_the_table)
    assert (played["delivered"], played["violations"]) == ({"stone_pickaxe": 1}, [])
    assert (len(stood), played["inventory"]["crafting_table"]) == (1, 1)
