"""Chains of orders whose goods come out of a chest, or go into one."""

import pytest

from tests.capabilities.storage.test_running_the_stores import A, B, chest, given, play

FIELD = "fill -6 63 2 -4 63 4 farmland[moisture=7]\nfill -6 64 2 -4 64 4 wheat[age=7]\n"
OTHER = f"the chest at {B}"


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


def test_a_step_with_an_amount_gets_its_makings_and_the_owner_the_rest():
    scene = chest(A, "iron_ingot 20") + given("crafting_table")
    played = play(f"{scene}msg Bot take 10 iron from the chest then make 3 buckets", minutes=1)
    assert played["delivered"] == {"bucket": 3, "iron_ingot": 1}
    assert played["containers"][A] == {"iron_ingot": 10}


@pytest.mark.parametrize(
    ("order", "left"),
    [
        (f"take the food out of the chests and put it in {OTHER}", {"coal": 2}),
        (f"empty the chest at {A} and put everything in {OTHER}", {}),
        (f"empty the chest at {A} and put it in the chests", {}),
    ],
)
def test_what_is_taken_out_goes_into_the_other_chest_and_nothing_else(order, left):
    scene = chest(A, "bread 5", "coal 2") + chest(B, "apple 1") + given("stick 3")
    played = play(f"{scene}msg Bot {order}", minutes=1)
    assert played["containers"][A] == left and played["containers"][B]["bread"] == 5
    assert (played["inventory"], played["delivered"]) == ({"stick": 3}, {})
    assert played["outcome"] == "done"


def test_what_is_smelted_goes_into_the_chest_that_is_named():
    scene = "setblock 0 64 -3 blast_furnace\n" + chest(A, "raw_iron 1", "iron_ingot 1", "coal 1")
    order = f"take the raw iron from the chest, smelt it and put it in {OTHER}"
    played = play(f"{scene}{chest(B)}msg Bot {order}", minutes=1)
    assert played["containers"][B] == {"iron_ingot": 1} and played["outcome"] == "done"


def test_what_a_herd_gives_goes_into_the_barrel():
    scene = chest(A) + chest("3 64 6", block="barrel") + "summon cow -3 64 0\n" + given("bucket")
    played = play(f"{scene}msg Bot milk the cows and put the milk in the barrel", minutes=1)
    assert played["containers"]["3 64 6"] == {"milk_bucket": 1} and played["outcome"] == "done"


def test_ore_from_any_chest_is_smelted_into_the_one_that_is_named():
    scene = "setblock 0 64 -3 blast_furnace\n" + chest(A, "raw_iron 1", "coal 1")
    order = "smelt the raw iron and put it in the barrel"
    played = play(f"{scene}{chest(B, block='barrel')}msg Bot {order}", minutes=1)
    assert played["containers"][B] == {"iron_ingot": 1}
