"""What lies in the off hand counts, and is used like anything else that the bot carries."""

import pytest

from aiplayer_world.inventory import OFF_HAND
from tests.support.scenarios import play

OFF = "item replace entity Bot weapon.offhand with"
CHEST = "setblock 2 64 0 chest\nmsg Bot use this chest\n#wait\n"


def off_hand_of(played):
    stack = played.rehearsal.sandbox.player("Bot").backpack.slots[OFF_HAND]
    return stack and stack.item


@pytest.mark.parametrize(
    ("held", "order", "delivered"),
    [
        ("iron_pickaxe", "get 3 cobblestone", {"cobblestone": 3}),
        ("oak_log 2", "get 8 oak planks", {"oak_planks": 8}),
        ("iron_ingot 3\ngive Bot crafting_table", "get a bucket", {"bucket": 1}),
    ],
)
def test_it_digs_and_crafts_with_what_is_there(held, order, delivered):
    text = f"fill 3 64 -1 5 65 1 stone\n{OFF} {held}\nmsg Bot {order}"
    played = play(text, None, view_distance=2, minutes=1)
    assert (played["outcome"], played["delivered"]) == ("done", delivered)
    assert not played["violations"]


@pytest.mark.parametrize(
    ("held", "besides"),
    [("diamond", ""), ("shield", ""), ("diamond", "give Bot iron_axe\ngive Bot emerald 2240")],
    ids=["goods", "shield", "full backpack"],
)
def test_it_deposits_what_is_there(held, besides):
    text = f"{CHEST}{OFF} {held}\n{besides}\nmsg Bot put the {held} in the chest"
    played = play(text, None, view_distance=2, minutes=1)
    assert (played["outcome"], played["containers"]) == ("done", {"2 64 0": {held: 1}})


def test_a_shield_goes_there_in_place_of_goods_and_comes_back_when_asked_for():
    played = play(f"{OFF} torch 5\ngive Bot shield\n#wait 2", None, view_distance=2)
    assert (off_hand_of(played), played["inventory"]) == ("shield", {"shield": 1, "torch": 5})
    assert played.then("msg Bot give me my shield back")["delivered"] == {"shield": 1}


@pytest.mark.parametrize(
    ("scene", "there"),
    [
        (f"{OFF} totem_of_undying\ngive Bot shield", "totem_of_undying"),
        (f"{OFF} shield[damage=330]", None),
    ],
    ids=["a totem stays", "a lent shield is put away before it breaks"],
)
def test_what_the_off_hand_is_left_with(scene, there):
    assert off_hand_of(play(f"{scene}\n#wait 2", None, view_distance=2)) == there
