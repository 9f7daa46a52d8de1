"""Chests and barrels, by the server's count of both sides."""

import random
from collections import Counter

import pytest

from aiplayer.capabilities.storage import chests, moves, shelving
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.failure import Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.inventory.windows import closing_windows, open_window
from aiplayer_world.inventory import Stack
from tests.support.meddling import (
    HEIRLOOM,
    QUARTER_SECOND,
    VERSIONS,
    around_clicks,
    keep,
    tidy_inventory,
)
from tests.support.woods import box
from tests.support.works import alone, run

CHEST, OTHER = (3, 64, 0), (3, 64, 4)
HALVES = {CHEST: "chest[facing=north,type=left]", (4, 64, 0): "chest[facing=north,type=right]"}


def with_chest(stock=None, blocks=None, **options):
    r = alone(blocks or {CHEST: "chest"}, **options)
    r.sandbox.stock(CHEST, stock or {})
    r.agent.actor.landmarks.chests[CHEST] = None
    return r


def withdraw(r, item, count, **how):
    return run(r, moves.withdraw, Step("withdraw", item, count, chest=CHEST), **how)


def deposit(r, goods, chest=None, **how):
    stored = Counter()
    return run(r, shelving.deposit, Counter(goods), stored, chest, **how), stored


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize(
    "blocks", [{CHEST: "chest"}, {CHEST: "barrel"}, HALVES], ids=["chest", "barrel", "double"]
)
def test_exact_counts_go_both_ways_and_the_rest_is_remembered(blocks, version):
    r = with_chest({"iron_ingot": 100}, blocks, version=version, give={"coal": 70})
    assert withdraw(r, "iron_ingot", 41) is None
    assert deposit(r, {"coal": 67}) == (None, {"coal": 67})
    assert tidy_inventory(r) == {"iron_ingot": 41, "coal": 3}
    assert r.sandbox.contents(CHEST) == {"iron_ingot": 59, "coal": 67}
    assert chests.known(r.agent.actor) == {CHEST: {"iron_ingot": 59, "coal": 67}}


@pytest.mark.parametrize("seed", range(4))
def test_any_counts_are_moved_exactly_and_a_stop_loses_nothing(seed):
    rng = random.Random(seed)
    total = {"dirt": 150, "egg": 40, "bucket": 17, "shears": 3}
    r = with_chest(total, lag=QUARTER_SECOND)
    for _ in range(8):
        item, inside = rng.choice(list(total)), Counter(r.sandbox.contents(CHEST))
        end = r.ticks + rng.choice([rng.randint(5, 40), 1000])
        how = {"stop_when": lambda end=end: r.ticks >= end}
        if inside[item] > total[item] / 2:
            count = rng.randint(1, inside[item])
            assert withdraw(r, item, count, **how) is None
            moved = inside[item] - r.sandbox.contents(CHEST).get(item, 0)
        else:
            count = rng.randint(1, total[item] - inside[item])
            reason, stored = deposit(r, {item: count}, **how)
            moved = r.sandbox.contents(CHEST).get(item, 0) - inside[item]
            assert (reason, stored[item]) == (None, moved)
        assert moved == count or (r.ticks > end and 0 <= moved < count)
        assert Counter(tidy_inventory(r)) + Counter(r.sandbox.contents(CHEST)) == total


def test_both_halves_of_a_double_chest_count_once():
    r = with_chest({"dirt": 64 * 40}, HALVES)
    r.agent.actor.landmarks.chests[4, 64, 0] = None
    assert chests.unseen(r.agent.actor) == list(HALVES)
    run(r, chests.look_into, CHEST)
    assert r.agent.actor.landmarks.chests == {CHEST: {"dirt": 64 * 40}}


def test_a_chest_with_less_than_was_remembered_gives_what_it_has():
    r = with_chest({"coal": 2, "apple": 1})
    r.agent.actor.landmarks.chests[CHEST] = {"coal": 30}
    assert withdraw(r, "coal", 5) is Reason.NOT_IN_CHEST
    assert tidy_inventory(r) == {"coal": 2}
    assert chests.known(r.agent.actor) == {CHEST: {"apple": 1}}


def test_what_a_full_chest_cannot_take_goes_into_the_next_or_is_kept():
    blocks = {CHEST: "chest", OTHER: "barrel"}
    r = with_chest({"dirt": 64 * 26, "coal": 60}, blocks, give={"coal": 20})
    assert deposit(r, {"coal": 10}) == (Reason.CHEST_FULL, {"coal": 4})
    r.agent.actor.landmarks.chests[OTHER] = None
    assert deposit(r, {"coal": 6}, CHEST) == (Reason.CHEST_FULL, {})
    assert deposit(r, {"coal": 6}) == (None, {"coal": 6})
    assert (tidy_inventory(r), r.sandbox.contents(OTHER)) == ({"coal": 10}, {"coal": 6})


def test_a_full_backpack_gives_up_junk_and_nothing_else():
    r = with_chest({"coal": 100}, give={"diamond": 64 * 35, "gravel": 64})
    assert withdraw(r, "coal", 100) is Reason.FULL
    assert r.report.inventory == {"diamond": 64 * 35, "coal": 64}
    assert r.sandbox.contents(CHEST) == {"coal": 36}


def test_a_chest_that_was_not_allowed_is_not_opened():
    r = alone({CHEST: "chest"}, give={"dirt": 1})
    r.sandbox.stock(CHEST, {"coal": 1})
    assert withdraw(r, "coal", 1) is deposit(r, {"dirt": 1})[0] is Reason.NO_CHEST
    assert r.sandbox.contents(CHEST) == {"coal": 1}


@pytest.mark.parametrize("gone", [False, True])
def test_a_chest_out_of_view_is_walked_to(gone):
    r = with_chest({"coal": 9}, margin=90)
    r.teleport((75.5, 64, 0.5))
    r.run(20)
    assert not r.client.world.terrain.loaded(3, 0)
    if gone:
        r.put(CHEST, "stone")
    assert withdraw(r, "coal", 4) is (Reason.CHEST_GONE if gone else None)
    assert r.agent.actor.landmarks.chests == ({} if gone else {CHEST: {"coal": 5}})


@pytest.mark.parametrize(
    "lock",
    [lambda r: r.sandbox.claim(CHEST, CHEST), lambda r: r.put((3, 65, 0), "stone")],
    ids=["claimed", "blocked"],
)
def test_a_chest_that_does_not_open_is_left_out_of_plans_but_stays_allowed(lock):
    r = with_chest({"coal": 9})
    run(r, chests.look_into, CHEST)
    lock(r)
    assert withdraw(r, "coal", 4) is Reason.CHEST_LOCKED
    assert chests.known(r.agent.actor) == {}
    assert r.agent.actor.landmarks.chests == {CHEST: {"coal": 9}}
    assert r.sandbox.changes("Bot") == []


@pytest.mark.parametrize("version", ["1.21.4", "26.1"])
def test_a_named_pickaxe_goes_into_a_chest_whole_and_is_left_there(version, monkeypatch):
    around_clicks(monkeypatch, before=lambda windows, _: windows.send_all())
    r = with_chest(version=version, give={"oak_log": 1})
    r.sandbox.player("Bot").backpack.slots[20] = HEIRLOOM
    r.run(2)
    assert deposit(r, {"diamond_pickaxe": 1}) == (None, {"diamond_pickaxe": 1})
    r.sandbox.stock(CHEST, {"diamond_pickaxe": 1})
    assert withdraw(r, "diamond_pickaxe", 2) is Reason.NOT_IN_CHEST
    assert Stack("diamond_pickaxe", 1) in r.sandbox.player("Bot").backpack.slots
    assert chests.known(r.agent.actor) == {CHEST: {}}

    run(r, _take_first_stack)
    assert HEIRLOOM in r.sandbox.player("Bot").backpack.slots
    assert keep(r, "make 4 oak planks").outcome == "done"
    assert tidy_inventory(r) == {"diamond_pickaxe": 2, "oak_planks": 4}
    assert r.sandbox.contents(CHEST) == {}


async def _take_first_stack(actor):
    with closing_windows(actor):
        await open_window(actor, CHEST, ["generic_9x3"])
        await clicks.take(actor, 0)


def test_the_chest_meant_is_the_one_looked_at_or_else_the_nearest_in_sight():
    hidden = {(-3, 64, 0): "chest"} | box("stone", (-2, 64, -2), (-2, 66, 2))
    r = alone({**HALVES, OTHER: "barrel", **hidden})
    actor = r.agent.actor
    r.owner.rejoin()

    def meant(stand, target):
        r.owner.move_to(stand)
        r.owner.look_at(target)
        r.run(10)
        return chests.meant_by(actor, actor.world.player(r.owner.name))

    assert meant((1.5, 64, 0.5), OTHER) == OTHER
    assert meant((-0.5, 64, 0.5), (0, 80, 0)) == CHEST
    assert meant((20.5, 64, 0.5), CHEST) is None
    actor.landmarks.chests[CHEST] = None
    assert meant((6.5, 64, 0.5), (4, 64, 0)) == CHEST
