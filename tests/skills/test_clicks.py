"""Moving items about, judged by the server's slots."""

import random
from functools import partial

import pytest

from aiplayer.sandbox.items.windows import Windows
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer_world.inventory import Stack
from tests.support.meddling import (
    HEIRLOOM,
    QUARTER_SECOND,
    VERSIONS,
    around_clicks,
    keep,
    tidy_inventory,
)
from tests.support.rehearsals import DrawnRehearsal
from tests.support.works import perform

FULL_HOTBAR = {"diamond": 64 * 9}


@pytest.mark.parametrize("version", VERSIONS)
def test_a_worn_named_enchanted_pickaxe_survives_being_moved_and_a_craft(version, monkeypatch):
    sent = around_clicks(monkeypatch, before=lambda windows, _: windows.send_all())
    r = DrawnRehearsal(version=version, give={**FULL_HOTBAR, "oak_log": 2})
    backpack = r.sandbox.player("Bot").backpack
    backpack.slots[20] = HEIRLOOM
    r.run(2)
    perform(r, partial(clicks.hold_item, ordered=True), "diamond_pickaxe")
    r.run(2)
    held = r.client.world.inventory.held
    assert backpack.held == held == HEIRLOOM

    assert keep(r, "make 4 sticks").outcome == "done"
    crafted = {"oak_log": 1, "oak_planks": 2, "stick": 4}
    assert tidy_inventory(r) == {**FULL_HOTBAR, **crafted, "diamond_pickaxe": 1}
    assert HEIRLOOM in backpack.slots
    assert not any(click["changedSlots"] for click in sent)


def test_an_unasked_resync_is_not_taken_for_the_last_answer(monkeypatch):
    around_clicks(monkeypatch, before=lambda windows, n: n % 3 == 1 and windows.send_all())
    tools = ["stone_axe", "stone_hoe", "stone_shovel", "stone_pickaxe", "iron_axe", "iron_hoe"]
    r = DrawnRehearsal(give={**FULL_HOTBAR, **dict.fromkeys(tools, 1)}, lag=(2, 8))
    for tool in tools:
        perform(r, clicks.hold_item, tool)
        r.run(12)
        assert r.sandbox.player("Bot").backpack.held.item == tool


@pytest.mark.parametrize("seed", range(8))
def test_scattered_stacks_are_shared_out_evenly(seed):
    rng, r = random.Random(seed), DrawnRehearsal(lag=QUARTER_SECOND)
    backpack = r.sandbox.player("Bot").backpack
    for slot in rng.sample(range(9, 45), rng.randint(4, 9)):
        backpack.slots[slot] = Stack("dirt", rng.choice([1, 2, 7, 33, 64]))
    r.run(10)
    total, cells = backpack.counts()["dirt"], rng.sample(range(1, 5), rng.randint(1, 4))
    each = rng.randint(1, min(64, total // len(cells)))
    perform(r, clicks.distribute, "dirt", cells, each)
    assert [backpack.slots[cell] for cell in cells] == [Stack("dirt", each)] * len(cells)
    assert sum(stack.count for stack in backpack.slots[9:] if stack) == total - each * len(cells)
    assert (backpack.cursor, r.report.violations) == (None, [])


def test_a_plain_block_is_taken_in_hand_before_a_named_one():
    r, plain = DrawnRehearsal(), Stack("dirt", 1)
    inventory = r.client.world.inventory
    inventory.player.slots[36:38] = Stack("dirt", 1, name="Mine"), plain
    perform(r, clicks.hold_item, "dirt")
    assert inventory.held == plain


def test_too_few_items_are_not_touched(monkeypatch):
    sent = around_clicks(monkeypatch)
    r = DrawnRehearsal(give={"dirt": 3})
    with pytest.raises(Failure) as failed:
        perform(r, clicks.distribute, "dirt", [1, 2], 2)
    assert (failed.value.reason, sent) == (Reason.MISSING, [])


def test_a_server_that_ignores_clicks_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(Windows, "click", lambda *_: None)
    r = DrawnRehearsal(give={"oak_log": 1})
    task = keep(r, "make 4 oak planks", most_ticks=700)
    assert (task.outcome, task.last_failure.reason) == ("failed", Reason.NO_ANSWER)
