"""The two sides of tests/bench/versus see the same small world."""

import pytest

from tests.bench.versus import chunks, ore, routes
from tests.bench.versus.sides import Thinker, mineflayer, world_of
from tests.bench.versus.sites import Site
from tests.support.practice import DrawnLand
from tests.support.walks import DATA

pytestmark = pytest.mark.peer

NEAR_GOLD = {(3, 60, 4), (-2, 52, 9), (0, 47, 0)}
FAR_GOLD = {(0, 46, 0), (20, 60, 20)}


@pytest.fixture(scope="module")
def site():
    land = DrawnLand(DATA)
    for pos in NEAR_GOLD | FAR_GOLD:
        land.terrain.set(*pos, DATA.blocks.state("gold_ore"))
    return Site(land, view_distance=1)


@pytest.fixture(scope="module")
def peer(node, site):
    with mineflayer(node) as peer:
        peer.load(site.packets)
        yield peer


def test_both_find_the_same_ore(site, peer):
    around, radius = (0, 64, 0), 17
    theirs = peer.ask("find", names=ore.GOLD, around=around, radius=radius)["found"]
    ours = ore.scan(world_of(site.packets).terrain, around, radius).tolist()
    assert ore.places(ours) == ore.places(theirs) == NEAR_GOLD
    assert ore.in_the_save(site, around, radius) == NEAR_GOLD


def test_both_read_the_same_blocks(site, peer):
    probes = [(3, 60, 4), (3, 61, 4), (3, 64, 4)]
    states = [DATA.blocks.state(name) for name in ("gold_ore", "stone", "air")]
    assert chunks.load_and_read(site.packets, probes) == states
    assert peer.load(site.packets, probes)["states"] == states


def test_both_find_a_way_across(site, peer):
    start, end = (0, 64, 0), (10, 64, 0)
    assert peer.ask("route", start=start, end=end)["status"] == "success"
    ticks = routes.plan_trip(Thinker(site.packets), start, routes.goal_at(end))
    assert ticks == pytest.approx(10 * 20 / 5.612, rel=0.01)  # a sprint
