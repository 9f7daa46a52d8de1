"""Digging, placing, doors and buckets, as the client sees them come out."""

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.geometry import Face
from aiplayer_world.inventory import Stack
from tests.support.handling import seen
from tests.support.practice import Practice

AHEAD, FLOOR = (2, 64, 0), (2, 63, 0)


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize(
    ("tool", "ticks", "drops"), [("iron_pickaxe", 15, ["raw_iron"]), ("wooden_pickaxe", 150, [])]
)
def test_iron_ore_needs_the_right_tier_and_wears_the_tool(version, tool, ticks, drops):
    practice = Practice("I", {"I": "iron_ore"}, version=version, give={tool: 1})
    practice.dig(AHEAD, ticks)
    assert seen(practice, AHEAD) == {"name": "air"}
    assert [drop.item.item for drop in practice.world.drops()] == drops
    assert practice.world.inventory.held == Stack(tool, 1, damage=1)


@pytest.mark.parametrize(
    ("version", "options", "answers"),
    [
        ("1.21.4", {"spawn_protection": 2}, (1, 0)),
        ("26.1", {"spawn_protection": 2}, (0, 1)),
        ("26.1", {"game_mode": "adventure"}, (1, 0)),
    ],
)
def test_a_forbidden_dig_is_answered_once_and_is_no_violation(version, options, answers):
    practice = Practice("#", {"#": "dirt"}, version=version, **options)
    updates, notices = practice.overhear("block_change"), practice.overhear("system_chat")
    practice.dig(AHEAD)
    assert seen(practice, AHEAD) == {"name": "dirt"}
    assert (len(updates), len(notices)) == answers


def test_spawn_protection_ends_at_its_radius():
    practice = Practice("#", {"#": "dirt"}, spawn_protection=1)
    practice.dig(AHEAD)
    assert seen(practice, AHEAD) == {"name": "air"}


def test_creative_breaks_at_once_and_drops_nothing():
    practice = Practice("#", game_mode="creative")
    practice.dig(AHEAD, ticks=0)
    assert practice.world.vitals.game_mode == "creative"
    assert (seen(practice, AHEAD), practice.world.drops()) == ({"name": "air"}, [])


@pytest.mark.parametrize(
    ("item", "clicked", "face", "expected"),
    [
        ("cobblestone", FLOOR, Face.UP, {"name": "cobblestone"}),
        ("furnace", FLOOR, Face.UP, {"name": "furnace", "facing": "west", "lit": "false"}),
        ("oak_log", (3, 64, 0), Face.WEST, {"name": "oak_log", "axis": "x"}),
        ("torch", FLOOR, Face.UP, {"name": "torch"}),
        ("torch", (3, 64, 0), Face.WEST, {"name": "wall_torch", "facing": "west"}),
    ],
)
def test_placing(item, clicked, face, expected):
    practice = Practice(".#", give={item: 2})
    practice.use(clicked, face)
    assert (seen(practice, AHEAD), practice.world.inventory.count(item)) == (expected, 1)


@pytest.mark.parametrize("there", ["short_grass", "snow", "water"])
def test_a_block_replaces_grass_thin_snow_and_water(there):
    practice = Practice("x", {"x": there}, give={"dirt": 1})
    practice.body.use_on_block(FLOOR, Face.UP, (2.5, 64, 0.5))
    practice.run()
    assert seen(practice, AHEAD) == {"name": "dirt"}


def test_pillaring_up_under_lag():
    practice = Practice(give={"dirt": 1}, owner=None, lag=(1, 0))
    practice.hold(3, jump=True)
    practice.body.use_on_block((0, 63, 0), Face.UP, (0.5, 64, 0.5))
    practice.run(20)
    assert (practice.report.position, practice.report.violations) == ((0.5, 65, 0.5), [])


@pytest.mark.parametrize(
    ("block", "opens"),
    [("oak_fence_gate", "true"), ("oak_trapdoor", "true"), ("iron_trapdoor", "false")],
)
def test_a_click_opens_what_is_not_iron(block, opens):
    practice = Practice("x", {"x": block})
    practice.use(AHEAD)
    assert seen(practice, AHEAD)["open"] == opens


def test_a_door_is_placed_whole_bars_the_way_and_opens_whole():
    practice = Practice(give={"oak_door": 1})
    practice.use(FLOOR, Face.UP)
    practice.hold(20, forward=1)
    assert practice.report.position[0] < 2
    practice.use((2, 65, 0))
    assert [seen(practice, (2, y, 0))["open"] for y in (64, 65)] == ["true", "true"]
    practice.hold(20, forward=1)
    assert practice.report.position[0] > 4


@pytest.mark.parametrize("version", SPOKEN)
def test_a_bucket_takes_a_source_and_pours_it_out_again(version):
    practice = Practice(version=version, give={"bucket": 1})
    practice.put(FLOOR, "water")
    for target, held in (((2.5, 63.8, 0.5), "water_bucket"), ((0.5, 64, 2.5), "bucket")):
        practice.body.look_at(target)
        practice.run()
        practice.body.use_item()
        practice.run()
        assert practice.world.inventory.held == Stack(held, 1)
    assert seen(practice, FLOOR) == {"name": "air"}
    assert seen(practice, (0, 64, 2)) == {"name": "water", "level": "0"}
