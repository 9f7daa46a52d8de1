"""What a small job at a base does about the things that it lacks, and chains with no amount."""

import math

import pytest

from tests.capabilities.storage.test_running_the_stores import A, B, chest, given, play

FIELD = "fill -6 63 2 -4 63 4 farmland[moisture=7]\nfill -6 64 2 -4 64 4 wheat[age=7]\n"


def test_it_comes_back_and_asks_for_a_hoe_or_a_log():
    scene = chest(A, allowed=False) + given("wheat_seeds 4")
    played = play(f"{scene}msg Bot plant wheat here", minutes=2)
    assert "I need 1 wooden hoe, and found no logs nearby" in played.said
    assert math.dist(played.rehearsal.sandbox.player("Bot").motion.position, (0, 64, 0)) < 5


def test_an_order_for_logs_searches_on_from_a_base():
    played = play(f"{chest(A)}msg Bot get 1 log\n#wait 30\nmsg Bot stop")
    assert played.heard[-1].startswith("Stopped")


def test_a_hoe_of_any_material_in_a_chest_saves_making_one():
    scene = chest(A, "oak_log 4") + chest(B, "iron_hoe[damage=20]") + given("wheat_seeds 2")
    played = play(f"{scene}msg Bot plant wheat here", minutes=1)
    assert played["outcome"] == "done" and played["containers"] == {A: {"oak_log": 4}, B: {}}


def test_shears_in_the_second_chest_save_the_iron_in_the_first():
    scene = chest(A, "iron_ingot 2") + chest("3 64 9", "shears") + "summon sheep -3 64 0\n"
    played = play(f"{scene}msg Bot shear the sheep", minutes=1)
    assert played["outcome"] == "done" and played["containers"][A] == {"iron_ingot": 2}


@pytest.mark.parametrize(("amount", "loaves"), [("", 3), ("a ", 1)])
def test_a_step_with_no_amount_uses_the_harvest_and_no_more(amount, loaves):
    scene = FIELD + chest(A) + given("crafting_table", "wheat 16")
    order = f"harvest the wheat, make {amount}bread and put it in the chest"
    played = play(f"{scene}msg Bot {order}", minutes=1)
    assert played["containers"][A] == {"bread": loaves}
    assert played["inventory"]["wheat"] == 16 + 9 - 3 * loaves


def test_the_makings_of_such_a_step_are_not_handed_over():
    scene = chest(A, "wheat 10") + given("crafting_table")
    played = play(f"{scene}msg Bot take the wheat from the chest and make bread", minutes=1)
    assert played["delivered"] == {"bread": 3}
