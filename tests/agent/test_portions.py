"""Orders for a part of what the bot carries, from the whisper to what the server says is left."""

import pytest

from tests.support.scenarios import carried_by_bot, play

SCENE = """setblock 3 64 0 chest
msg Bot use the chest at 3 64 0
give Bot coal 40
give Bot dirt 10
give Bot stone_pickaxe 1
#wait 1
"""


@pytest.mark.parametrize(
    ("order", "left"),
    [
        ("store all but 16 of your coal", (16, 10, 1)),
        ("give me half your coal", (20, 10, 1)),
        ("泥土留三个，多的丢掉", (40, 3, 1)),
        ("give me all your stuff but keep the tools", (0, 0, 1)),
        ("store all but 50 of your coal", (40, 10, 1)),
    ],
)
def test_it_keeps_what_it_is_told_to(order, left):
    held = carried_by_bot(play(f"{SCENE}msg Bot {order}", None, view_distance=2))
    items = ("coal", "dirt", "stone_pickaxe")
    assert tuple(sum(it.count for it in held if it.item == item) for item in items) == left
