"""What a small job at a base does about the things that it lacks."""

import math

from tests.capabilities.storage.test_running_the_stores import A, B, chest, given, play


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
