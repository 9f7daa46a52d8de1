"""Harvesting: only what is ripe, each plant replaced, and no farmland trampled."""

import pytest

from aiplayer.capabilities.farming.crops import harvest
from aiplayer.capabilities.farming.ripeness import ripe
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.failure import Reason
from aiplayer_world.gamedata import load
from tests.support.drawn import block_state
from tests.support.meddling import QUARTER_SECOND, VERSIONS
from tests.support.woods import box
from tests.support.works import alone, run

LOW, HIGH = (3, 64, -4), (11, 64, 4)


def field(crop, plants, soil="farmland[moisture=7]"):
    """Nine by nine of seedlings, and these plants among them."""
    return box(soil, (3, 63, -4), (11, 63, 4)) | box(f"{crop}[age=1]", LOW, HIGH) | plants


def step(crop, item, count):
    accepts, blocks = frozenset({item}), frozenset({crop})
    return Step("gather", item, count, accepts=accepts, blocks=blocks)


def assert_replanted(r, crop, plants):
    assert {r.block(pos) for pos in box("", LOW, HIGH)} == {crop}
    assert {pos for pos, _, _ in r.sandbox.changes("Bot")} <= plants.keys()
    assert r.report.violations == []


@pytest.mark.parametrize("number", [758, 775])
def test_only_the_last_age_is_ripe(number):
    data = load(number)
    states = ["wheat[age=7]", "beetroots[age=3]", "wheat[age=3]", "cocoa[age=1]", "kelp[age=25]"]
    found = [ripe(data)[block_state(data.blocks, state)] for state in states]
    assert found == [True, True, False, False, False]


@pytest.mark.parametrize("version", VERSIONS)
def test_wheat_in_the_middle_of_a_field_is_reaped_and_sown_again(version):
    plants = box("wheat[age=7]", (7, 64, -1), (8, 64, 1))
    r = alone(field("wheat", plants), version=version, lag=QUARTER_SECOND)
    assert run(r, harvest, step("wheat", "wheat", 4)) is None
    assert r.report.inventory["wheat"] == 4
    assert_replanted(r, "wheat", plants)
    assert sum(ripe(r.data)[r.sandbox.terrain.get(*pos)] for pos in plants) == 2


@pytest.mark.parametrize(
    ("crop", "age", "item", "soil"),
    [
        ("carrots", 7, "carrot", "farmland"),
        ("beetroots", 3, "beetroot", "farmland[moisture=7]"),
        ("nether_wart", 3, "nether_wart", "soul_sand"),
    ],
)
def test_the_count_is_what_is_left_after_planting(crop, age, item, soil):
    plants = box(f"{crop}[age={age}]", (3, 64, -4), (4, 64, 4))
    r = alone(field(crop, plants, soil))
    assert run(r, harvest, step(crop, item, 5)) is None
    assert r.report.inventory[item] >= 5
    assert_replanted(r, crop, plants)


def test_cocoa_is_set_on_its_log_again():
    pod = (4, 65, 0)
    r = alone(box("jungle_log", (5, 64, 0), (5, 67, 0)) | {pod: "cocoa[age=2,facing=east]"})
    assert run(r, harvest, step("cocoa", "cocoa_beans", 2)) is None
    assert r.report.inventory == {"cocoa_beans": 2}
    assert r.sandbox.terrain.get(*pod) == block_state(r.data.blocks, "cocoa[age=0,facing=east]")


def test_berries_are_picked_and_the_bush_stays():
    bush = (4, 64, 0)
    r = alone({(4, 63, 0): "grass_block", bush: "sweet_berry_bush[age=3]"})
    assert run(r, harvest, step("sweet_berry_bush", "sweet_berries", 2)) is None
    assert r.report.inventory["sweet_berries"] >= 2
    assert (r.block(bush), r.report.damage) == ("sweet_berry_bush", 0)


@pytest.mark.parametrize("seeds", [{}, {"wheat_seeds": 1}], ids=["no seed", "a seed"])
def test_a_stop_leaves_no_plot_bare(seeds):
    plants = {(3, 64, 0): "wheat[age=7]"}
    r = alone(field("wheat", plants), give=seeds, lag=(2, 0))
    run(r, harvest, step("wheat", "wheat", 1), stop_when=lambda: r.block((3, 64, 0)) == "air")
    assert_replanted(r, "wheat", plants)


def test_a_field_that_is_not_ripe_is_left_to_grow():
    r = alone(field("wheat", {}))
    assert run(r, harvest, step("wheat", "wheat", 1)) is Reason.UNRIPE
    assert r.sandbox.changes("Bot") == []


@pytest.mark.parametrize("by", ["owner", "server"])
def test_a_protected_field_is_not_reaped(by):
    r = alone(field("wheat", box("wheat[age=7]", LOW, HIGH)))
    if by == "owner":
        r.agent.actor.landmarks.zones[7, 64, 0] = 4
    else:
        r.sandbox.claim((3, 60, -4), (11, 70, 4))
    assert run(r, harvest, step("wheat", "wheat", 1)) is Reason.UNREACHABLE
    assert (r.sandbox.changes("Bot"), r.report.inventory) == ([], {})
