"""Sorting, judged by the server's slots."""

import random
from collections import Counter
from contextlib import closing
from dataclasses import replace

import pytest

from aiplayer.capabilities.sorting.layout import Store, lay_out
from aiplayer.capabilities.storage.labels import Label
from aiplayer.planning.resolver.pacing import finish
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.capabilities.storage.test_running_the_stores import chest, given, play
from tests.support.storerooms import KINDS, Storeroom, by_key

A, B, C = "3 64 0", "3 64 2", "3 64 -2"


def found(at, *stacks, **how):
    return chest(at, *stacks, allowed=False, **how)


def sign(at, words):
    x, y, z = map(int, at.split())
    tags = f'{{front_text:{{messages:["{words}"]}}}}'
    return f"setblock {x - 1} {y} {z} oak_wall_sign[facing=west]{tags}\n"


@pytest.mark.parametrize(("seed", "version", "lag"), [(11, "26.1", 0), (12, "1.20.1", 1)])
def test_twelve_chests_with_the_connection_cut_at_seeded_ticks(tmp_path, seed, version, lag):
    chance = random.Random(seed)
    upsets = [(chance.randint(20, 70), upset) for upset in ("cut", "cut", "restart", "cut")]
    with closing(Storeroom(seed, "wall", tmp_path, version=version, lag=(lag, 0))) as room:
        room.sort(upsets)
        assert room.bot.finished[-1].outcome == "done"
        assert (room.losses(), room.disorder(), room.mixed()) == ([], [], 0)


def test_when_stopped_it_puts_back_what_it_carries(tmp_path):
    with closing(Storeroom(13, "wall", tmp_path)) as room:
        room.sort([(70, "stop")])
        room.bot.let_it_speak()
        assert room.losses() == [] and "is back in the chests" in " ".join(room.bot.owner.heard)


def test_labels_outrank_what_a_chest_holds():
    frame = 'summon item_frame 2 64 -2 {Facing:4b,Item:{id:"bread"}}\n'
    scene = found(A, "iron_ingot 64", "apple 3") + found(B, "oak_log 64", "raw_iron 2")
    scene += found(C, "birch_planks 9", "bread 1") + sign(A, "木头") + sign(B, "Iron") + frame
    assert play(f"{scene}msg Bot sort the chests")["containers"] == {
        A: {"oak_log": 64, "birch_planks": 9},
        B: {"iron_ingot": 64, "raw_iron": 2},
        C: {"bread": 1, "apple": 3},
    }


TWO = found(A, "stone 64", "coal 1") + found(B, "coal 64", "stone 1")
SORTED = {A: {"stone": 65}, B: {"coal": 65}}


@pytest.mark.parametrize(
    "why",
    [
        sign(C, "[Private]"),
        sign(C, "别动"),
        "setblock 3 63 -2 hopper\n",
        "setblock 3 65 -2 stone\n",
        f"msg Bot dont use the chest at {C}\n",
        f"msg Bot use the chest at {A}\nmsg Bot use the chest at {B}\n",
        "fill 1 64 -1 4 67 -1 stone\nfill 1 64 -4 1 67 -1 stone\n",
    ],
    ids=["private", "别动", "hopper", "blocked", "forbidden", "not allowed", "behind a wall"],
)
def test_a_chest_that_is_set_apart_is_left_as_it_is(why):
    played = play(f"{TWO}{found(C, 'coal 7', 'stone 7')}{why}msg Bot 整理箱子")
    assert played["outcome"] == "done"
    assert {at: played["containers"][at] for at in (A, B, C)} == SORTED | {
        C: {"coal": 7, "stone": 7}
    }


def test_a_protected_zone_outranks_the_order():
    played = play(f"{TWO}msg Bot protect here\nmsg Bot sort the chests")
    assert played["outcome"] == "failed" and "protected zone" in played.said
    assert played["containers"][A] == {"stone": 64, "coal": 1}


def test_full_chests_are_sorted_through_two_free_slots():
    scene = found(A, *["stone 64", "coal 64"] * 13, "stone 64")
    scene += found(B, *["coal 64", "stone 64"] * 13, "coal 64") + given("saddle 34")
    played = play(f"{scene}msg Bot sort the chests")
    assert played["containers"] == {A: {"stone": 1728}, B: {"coal": 1728}}
    assert played["inventory"] == {"saddle": 34}


def test_it_plans_again_if_the_owner_uses_a_chest_meanwhile():
    far = "3 64 12"
    scene = TWO + found(far, "bread 5", "coal 2")
    late = f"#wait 2\nitem replace block {A} container.20 with bread 9\n"
    played = play(f"{scene}msg Bot sort the chests\n{late}")
    assert sum(map(Counter, played["containers"].values()), Counter())["bread"] == 14
    assert played["containers"] == {A: {"stone": 65}, B: {"coal": 67}, far: {"bread": 14}}


def test_it_neither_wears_nor_eats_what_it_carries():
    scene = found(A, "stone 64", "stone 64", "stone 64", "diamond_chestplate", "bread 5")
    scene += found("3 64 14", "iron_helmet", "iron_boots") + found("-9 64 9", "bread 64")
    played = play(
        f"{scene}effect give Bot hunger 5 200\n#wait 3\nmsg Bot sort the chests",
        difficulty="normal",
    )
    assert played["containers"]["-9 64 9"] == {"bread": 69}
    assert played["containers"]["3 64 14"]["diamond_chestplate"] == 1 and not played["worn"]


@pytest.mark.parametrize("seed", range(100))
def test_a_layout_has_room_for_everything_and_is_stable(seed):
    chance, data = random.Random(seed), load(775)
    items = " ".join(KINDS.values()).split()

    def stack():
        item = chance.choice(items)
        return Stack(item, chance.randint(1, data.items.by_name[item].stack_size))

    def in_slots(held):
        sizes = {item: data.items.by_name[item].stack_size for item in held}
        return [
            Stack(item, min(size, held[item] - n))
            for item, size in sizes.items()
            for n in range(0, held[item], size)
        ]

    sizes = [chance.choice((27, 27, 54)) for _ in range(chance.randint(1, 14))]
    signs = [
        chance.choice((None, None, Label(groups={"wood"}), Label(groups={"ores"}))) for _ in sizes
    ]
    stores = [
        Store(n, [stack() for _ in range(chance.randint(0, n))], sign)
        for n, sign in zip(sizes, signs, strict=True)
    ]
    layout = finish(lay_out(data, stores))
    assert sum(layout, Counter()) == by_key(it for store in stores for it in store.stacks)
    after = [replace(it, stacks=in_slots(held)) for it, held in zip(stores, layout, strict=True)]
    assert all(len(store.stacks) <= store.slots for store in after)
    assert finish(lay_out(data, after)) == layout


FAR = "3 64 14"
SPREAD = found(A, "stone 64", "stone 64", "diamond 9", "coal 1") + found(FAR, "coal 64", "stone 1")


def until_it_carries_the_diamonds(mind=None):
    played = play(f"{SPREAD}#wait 1", mind)
    bot = played.rehearsal
    bot.commands.order("sort the chests", "Owner")
    bot.until(lambda: "diamond" in bot.report.inventory and not bot.agent.ledger.open)
    return played


def test_an_order_that_goes_first_gets_nothing_of_what_is_being_sorted():
    played = until_it_carries_the_diamonds().then("msg Bot how many diamonds do we have")
    assert "holds 9 diamonds" in played.said and "I carry" not in played.said
    assert played["containers"] == {A: {"stone": 129}, FAR: {"coal": 65, "diamond": 9}}


def test_it_hands_none_of_it_over():
    played = until_it_carries_the_diamonds().then("msg Bot give me everything you have")
    assert not played["delivered"] and played["containers"][FAR]["diamond"] == 9


def test_what_a_death_drops_is_fetched_and_sorted():
    played = until_it_carries_the_diamonds().then("kill Bot\n#wait 1")
    assert played["containers"] == {A: {"stone": 129}, FAR: {"coal": 65, "diamond": 9}}


def test_what_is_gone_for_good_is_reported():
    played = until_it_carries_the_diamonds().then("clear Bot diamond\n#wait 1")
    assert "I no longer have 9 diamonds" in played.said
    assert played["containers"] == {A: {"stone": 129}, FAR: {"coal": 65}}
