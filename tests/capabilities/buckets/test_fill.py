"""Filling buckets, and which water is not for the taking."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.buckets.fill import fill
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.skills.failure import Reason
from aiplayer_world.gamedata import load
from tests.support.meddling import VERSIONS, tidy_inventory
from tests.support.woods import box
from tests.support.works import alone, run

WELL = box("water", (4, 63, 0), (5, 63, 1))
HOLE = (4, 63, 0)
FIELD = box("farmland", (7, 63, -1), (8, 63, 1)) | {HOLE: "water"}
PUDDLE = {(-14, 63, 0): "water"}


def step(item, count=1):
    """The resolver's own."""
    (only,) = resolve(
        REGISTRY.sources(load(775)), [ItemGoal(item, count)], Situation({"bucket": count})
    ).steps
    return only


def changed(r):
    return [pos for pos, _, _ in r.sandbox.changes("Bot")]


@pytest.mark.parametrize("version", VERSIONS)
def test_an_infinite_well_beside_a_house_fills_every_bucket(version):
    blocks = WELL | {(6, 64, 0): "oak_planks"}
    r = alone(blocks, version=version, give={"bucket": 4}, lag=(2, 1))
    assert run(r, fill, step("water_bucket", 3)) is None
    assert tidy_inventory(r) == {"water_bucket": 3, "bucket": 1}
    assert {r.block(pos) for pos in WELL} == {"water"}


def test_lava_is_taken_from_the_bank_of_a_deep_pool_without_a_burn():
    r = alone(box("lava", (6, 61, -1), (8, 63, 1)), give={"bucket": 2})
    assert run(r, fill, step("lava_bucket", 2)) is None
    assert (tidy_inventory(r), r.report.damage) == ({"lava_bucket": 2}, 0)


@pytest.mark.parametrize(
    "spared",
    [
        FIELD,
        {HOLE: "water", (5, 64, 0): "stone_bricks"},
        {(4, 64, 0): "water_cauldron[level=3]"},
    ],
    ids=["farm", "fountain", "cauldron"],
)
def test_water_that_would_be_missed_is_passed_over(spared):
    r = alone(spared | PUDDLE, give={"bucket": 1})
    assert run(r, fill, step("water_bucket")) is None
    assert (tidy_inventory(r), changed(r)) == ({"water_bucket": 1}, list(PUDDLE))


def test_with_water_only_in_a_zone_the_search_fails():
    r = alone(WELL, give={"bucket": 1}, margin=20)
    r.agent.actor.landmarks.zones[HOLE] = 3
    assert run(r, fill, step("water_bucket")) is Reason.NO_POOL
    assert changed(r) == []


def test_water_out_of_view_is_found_by_exploring():
    far = [(-80, 63, 0), (80, 63, 0), (0, 63, 80), (0, 63, -80), (70, 63, 70), (-70, 63, -70)]
    r = alone(give={"bucket": 1}, margin=90)
    for pos in far:
        r.sandbox.level.load_around(pos)
        r.put(pos, "water")
    assert not any(r.client.world.terrain.loaded(x, z) for x, _, z in far)
    assert run(r, fill, step("water_bucket")) is None
    assert tidy_inventory(r) == {"water_bucket": 1}


def test_no_bucket_is_filled_that_would_fall_on_the_ground():
    give = {"bucket": 2, "diamond": 64 * 35}
    r = alone(WELL, give=give)
    assert run(r, fill, step("water_bucket")) is Reason.FULL
    assert tidy_inventory(r) == give
