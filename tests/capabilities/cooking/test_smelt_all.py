"""Smelting what is there already."""

import pytest

from tests.capabilities.storage.test_running_the_stores import A, chest, given, play

OVEN = "setblock 0 64 -3 blast_furnace\nsetblock 2 64 -3 smoker\n" + given("coal 2")


def test_what_it_carries_is_smelted_for_the_owner():
    scene = OVEN + given("raw_iron 2", "iron_ingot 5", "iron_block", "iron_sword")
    played = play(f"{scene}msg Bot smelt all the iron")
    assert played["delivered"] == {"iron_ingot": 2}
    assert played["inventory"] == {"coal": 1, "iron_ingot": 5, "iron_block": 1, "iron_sword": 1}


def test_what_the_chest_holds_is_cooked_and_put_back():
    scene = OVEN + chest(A, "beef 1", "chicken 1", "rotten_flesh 1") + given("beef 4")
    played = play(f"{scene}msg Bot cook the meat in the chest")
    assert played["containers"][A] == {"cooked_beef": 1, "cooked_chicken": 1, "rotten_flesh": 1}
    assert played["inventory"]["beef"] == 4


def test_with_nothing_to_smelt_it_mines_none():
    played = play("msg Bot smelt my iron")
    assert played["outcome"] == "failed" and "anything of that kind to smelt" in played.said


def test_what_it_carries_is_smelted_into_the_chest():
    scene = OVEN + chest(A) + given("raw_gold 1")
    played = play(f"{scene}msg Bot smelt the gold and put it in the chest")
    assert played["containers"][A] == {"gold_ingot": 1} and not played["delivered"]


def test_at_a_base_two_potatoes_get_one_furnace():
    scene = chest(A) + given(
        "crafting_table", "cobblestone 30", "iron_pickaxe", "potato 2", "coal 8"
    )
    played = play(f"{scene}msg Bot smelt everything")
    assert played["delivered"] == {"baked_potato": 2} and played["inventory"]["cobblestone"] == 22


@pytest.mark.parametrize("theirs", ["gold_ingot 9", "iron_ingot 1"])
def test_it_takes_its_ore_out_of_a_furnace_whose_output_is_blocked(theirs):
    scene = "setblock 2 64 0 furnace\n" + given("raw_iron 2", "coal 2")
    meddling = (
        f"setblock 0 64 -3 blast_furnace\nitem replace block 2 64 0 container.2 with {theirs}"
    )
    played = play(f"{scene}msg Bot smelt the iron\n#wait 3\n{meddling}", minutes=1)
    item, count = theirs.split()
    assert played["containers"]["2 64 0"] == {item: int(count)}
    assert played["delivered"] == {"iron_ingot": 2} and "in the way in the furnace" in played.said
