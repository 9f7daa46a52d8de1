"""Which save serves as the Nether and the End."""

import json

import pytest

from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.source import LandError
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import DEFAULT
from tests.support import saves
from tests.support.commands import assert_refused, run

DATA = game_data(DEFAULT)


def save(folder, block, biome="plains", status="minecraft:full", y=3):
    """Four chunks at the origin, of that block from y 48 to 63."""
    section = saves.section(y, [block]) | {"biomes": {"palette": [f"minecraft:{biome}"]}}
    chunks = {(x, z): saves.chunk([section], status) for x in (0, 1) for z in (0, 1)}
    folder.mkdir(parents=True)
    (folder / "r.0.0.mca").write_bytes(saves.region(chunks))
    return folder


def floors(world):
    sandbox = Sandbox(DEFAULT, AnvilLand(world, DATA))
    levels = [sandbox.levels[name] for name in ("the_nether", "the_end")]
    return [level.load((0, 0)) and level.terrain.name((1, 0, 1)) for level in levels]


@pytest.mark.parametrize(
    "layout",
    [
        (".", "DIM-1", "DIM1"),
        [f"dimensions/minecraft/{name}" for name in ("overworld", "the_nether", "the_end")],
    ],
)
def test_a_world_brings_its_own_in_either_layout(tmp_path, layout):
    for folder, block in zip(layout, ("stone", "basalt", "obsidian"), strict=True):
        save(tmp_path / folder / "region", block, y=0)
    assert floors(tmp_path) == ["basalt", "obsidian"]
    assert AnvilLand(tmp_path, DATA, "the_end").column(0, 0)[0] == DATA.blocks.state("obsidian")


def test_those_that_nobody_has_visited_are_generated(tmp_path):
    save(tmp_path / "region", "stone")
    save(tmp_path / "DIM-1/region", "basalt", status="minecraft:biomes", y=0)
    (tmp_path / "DIM1/region").mkdir(parents=True)
    assert floors(tmp_path) == ["bedrock", "air"]


def test_a_damaged_nether_is_a_fault_only_when_someone_goes_there(tmp_path):
    save(tmp_path / "region", "stone")
    (save(tmp_path / "DIM-1/region", "basalt") / "r.0.0.mca").write_bytes(b"cut short")
    sandbox = Sandbox(DEFAULT, AnvilLand(tmp_path, DATA))
    with pytest.raises(LandError, match=r"DIM-1.*r\.0\.0\.mca is damaged"):
        sandbox.teleport("Owner", (0, 64, 0), "the_nether")


def test_the_games_saves_show_their_dimension(shared):
    names = "desert-1.20.1", "flat-village-1.19.3", "nether-1.20.4", "end-1.21.11"
    lands = [AnvilLand(shared / "worlds" / name, DATA) for name in names]
    assert [land.dimension for land in lands] == ["overworld", "overworld", "the_nether", "the_end"]
    with pytest.raises(LandError, match=r"desert-1\.20\.1 holds the Overworld, not the Nether"):
        AnvilLand(shared / "worlds/desert-1.20.1", DATA, "the_nether")


@pytest.mark.parametrize("command", ["demo", "sandbox"])
def test_a_bad_folder_is_refused_in_one_line(tmp_path, command):
    nether = save(tmp_path / "hot", "basalt", "nether_wastes")
    for options, words in (
        (["--nether", tmp_path / "nowhere"], "nowhere is not a folder"),
        (["--end", tmp_path], "holds no region files"),
        (["--end", nether], "hot holds the Nether, not the End"),
        (["--world", nether, "--nether", nether], "two of the worlds given are the Nether"),
    ):
        assert_refused(run(tmp_path, command, *options), words)


def test_demo_works_in_the_nether_given_and_counts_no_changes_there(tmp_path):
    save(tmp_path / "world/region", "dirt")
    save(tmp_path / "world/DIM-1/region", "bedrock")
    nether = save(tmp_path / "hot", "netherrack", "nether_wastes")
    scenario = tmp_path / "trip.mcfunction"
    scenario.write_text(
        "give Bot iron_pickaxe\nmsg Bot get 1 dirt\n#wait\n"
        "execute in minecraft:the_nether run tp @a 16 64 16\nmsg Bot get 2 netherrack\n"
    )
    options = "--world", tmp_path / "world", "--nether", nether, "--scenario", scenario
    report = json.loads(run(tmp_path, "demo", *options, "--json").stdout)
    assert (report["delivered"], report["violations"]) == ({"dirt": 1, "netherrack": 2}, [])
    assert {change[3] for change in report["changes"]} == {"dirt"}
