"""The sandbox's world border, solid entities and deep dark, by the game's rules."""

import numpy as np
import pytest
import pytest_twisted

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.biomes import BIOMES, BiomeMap
from aiplayer.sandbox.scenario.steps import ScenarioError
from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import Face
from tests.support import saves
from tests.support.mineflayer import play
from tests.support.practice import Practice
from tests.support.scenarios import run, staged

BORDER = "worldborder center 0.0 0.0\nworldborder set 4"  # x and z from -2 to 2


def practice_with(commands, *drawing, **options):
    practice = Practice(*drawing, **options)
    run(practice.sandbox, commands)
    practice.run(3)
    return practice


def test_nothing_beyond_is_dug_or_built_on():
    practice = practice_with(BORDER, "x", {"x": "dirt"}, give={"dirt": 1})
    practice.dig((2, 64, 0))
    practice.use((2, 64, 0), Face.WEST)
    assert practice.sandbox.changes("Bot") == []
    run(practice.sandbox, "worldborder add 0.5")  # the block's corner is now inside
    practice.dig((2, 64, 0))
    assert practice.block((2, 64, 0)) == "air"


@pytest.mark.parametrize(
    "obstacle", [BORDER, "summon shulker 2 64 0", "summon happy_ghast 4.0 64 0"]
)
def test_an_honest_walker_is_stopped_and_one_who_walks_on_is_sent_back(obstacle):
    practice = practice_with(obstacle)
    practice.hold(20, forward=1)
    assert (practice.report.position[0], practice.rules_broken) == (pytest.approx(1.7), set())
    practice.claim(1.9, 64, 0.5)
    assert practice.report.corrections == 1


@pytest.mark.parametrize(("x", "damage"), [(6.9, 0), (7.5, 1), (22.5, 3)])
def test_five_blocks_out_it_hurts_by_a_fifth_for_each_block_more(x, damage):
    practice = practice_with(BORDER, difficulty="easy", monsters=False)
    practice.sandbox.teleport("Bot", (x, 64, 0.5))
    practice.run(5)
    assert practice.report.damage == damage


@pytest.mark.parametrize(("version", "ticks"), [("1.21.4", 200), ("26.1", 10)])
def test_a_bare_time_is_in_the_unit_of_that_version(version, ticks):
    border = staged("worldborder set 100\nworldborder add -50 10", version).terrain.border
    assert (border.target, border.ticks_left + 1) == (50, ticks)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("worldborder set 0", "a width from 1"),
        ("worldborder set wide", "a width from 1"),
        ("worldborder add 5", "cannot be 59,999,973 blocks wide"),
        ("worldborder center 1", "an x and a z"),
        ("worldborder center 0 99999999", "edge of the world"),
        ("worldborder damage amount 1", "form of worldborder"),
        ("summon boat 0 64 0", "this version of the game has no 'boat'"),
    ],
)
def test_a_bad_line_is_named(line, complaint):
    with pytest.raises(ScenarioError, match=f"line 1: .*{complaint}"):
        staged(line)


def dark_save(folder, data):
    """Stone up to y 0. Of the lowest section, cells 1 and 24 are deep dark; of the next, all."""
    sections = [saves.section(y, ["stone"]) for y in range(-4, 0)]
    palette = [f"minecraft:{name}" for name in ("forest", "river", "deep_dark")]
    two_bits_each = np.array([2 << 2 * 1 | 1 << 2 * 2 | 2 << 2 * 24, 0], np.int64)
    sections[0]["biomes"] = {"palette": palette, "data": two_bits_each}
    sections[1]["biomes"] = {"palette": palette[2:]}
    chunks = {(x, z): saves.chunk(sections) for x in range(6) for z in range(6)}
    (folder / "r.0.0.mca").write_bytes(saves.region(chunks))
    return AnvilLand(folder, data)


@pytest.mark.parametrize("version", SPOKEN)
def test_the_biomes_of_a_save_reach_the_bot(version, tmp_path):
    land = dark_save(tmp_path, load(by_name(version).number))
    biome = Practice(land=land, version=version, spawn=(8, 8)).world.terrain.biome
    places = [(0, -64, 0), (4, -64, 0), (8, -64, 0), (0, -60, 8), (0, -48, 0), (0, -32, 0)]
    names = ["forest", "deep_dark", "river", "deep_dark", "deep_dark", "plains"]
    assert [biome(pos) for pos in places] == names
    assert [BiomeMap(land).at(pos) for pos in places] == names


@pytest.mark.peer
@pytest_twisted.ensureDeferred
async def test_mineflayer_reads_them_and_is_kept_inside(node, tmp_path):
    version = by_name("1.21.4")
    sandbox = Sandbox(
        version,
        dark_save(tmp_path, load(version.number)),
        spawn=(40, 40),
        view_distance=4,
        animals=False,
    )
    run(sandbox, "worldborder center 40.0 40.0\nworldborder set 8\nsummon oak_boat 38 0 42")
    printed = await play(node, "mineflayer_borders.js", sandbox, lambda _: None)
    printed["biomes"] = [BIOMES[number] for number in printed["biomes"]]
    biomes = ["forest", *["deep_dark"] * 3, "plains"]
    assert printed == {"border": [40, 40, 8], "biomes": biomes, "boat": 42.5}
    report = sandbox.report("Flayer")
    assert report.corrections  # it knows of no border
    assert 43 < report.position[0] <= 43.7
