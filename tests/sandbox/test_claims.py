"""Land claims, and the record of what a player has changed."""

import pytest

from aiplayer_world.geometry import Face
from tests.support.handling import loose, seen
from tests.support.practice import Practice

AHEAD, FLOOR = (2, 64, 0), (2, 63, 0)


def claimed(block="air", **options):
    practice = Practice("x", {"x": block}, **options)
    practice.sandbox.claim((2, 60, -3), (8, 70, 3))
    return practice


def test_a_dig_runs_to_its_end_and_is_undone_with_a_word():
    practice = claimed("dirt", give={"iron_shovel": 1})
    answers = practice.overhear("system_chat", "block_change")
    practice.dig(AHEAD)
    assert [name for name, _ in answers] == ["system_chat", "block_change"]
    assert (seen(practice, AHEAD), loose(practice)) == ({"name": "dirt"}, {"iron_shovel": 1})


@pytest.mark.parametrize(
    ("block", "item"),
    [
        ("stone", "dirt"),
        ("oak_log", "iron_axe"),
        ("campfire", "beef"),
        ("chest", "stick"),
        ("furnace", "stick"),
        ("sweet_berry_bush[age=3]", "stick"),
    ],
)
def test_a_click_changes_and_opens_nothing(block, item):
    practice = claimed(block, give={item: 1})
    before = seen(practice, AHEAD)
    practice.use(AHEAD, Face.UP)
    assert (seen(practice, AHEAD), practice.world.inventory.open) == (before, None)
    assert (loose(practice), practice.sandbox.changes("Bot")) == ({item: 1}, [])
    assert practice.report.inventory == {item: 1}


@pytest.mark.parametrize(("floor", "item"), [("water", "bucket"), ("stone", "lava_bucket")])
def test_buckets_are_refused(floor, item):
    practice = claimed(give={item: 1})
    practice.put(FLOOR, floor)
    practice.body.look_at((2.5, 63.9, 0.5))
    practice.run()
    practice.body.use_item()
    practice.run()
    assert (practice.report.inventory, practice.sandbox.changes("Bot")) == ({item: 1}, [])


def test_farmland_is_not_trampled():
    practice = claimed()
    practice.put(FLOOR, "farmland")
    practice.sandbox.teleport("Bot", (2.5, 66, 0.5))
    practice.run(20)
    assert seen(practice, FLOOR)["name"] == "farmland"


def test_a_crafting_table_is_for_everyone():
    practice = claimed("crafting_table")
    practice.use(AHEAD)
    assert practice.world.inventory.window.kind == "crafting"


def test_just_outside_all_is_allowed_and_recorded_in_order():
    practice = claimed("stone", give={"dirt": 1})
    practice.use(AHEAD, Face.WEST)
    practice.dig((1, 64, 0))
    assert practice.sandbox.changes("Bot") == [
        ((1, 64, 0), "air", "dirt"),
        ((1, 64, 0), "dirt", "air"),
    ]
