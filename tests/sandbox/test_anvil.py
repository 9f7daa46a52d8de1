import csv
import gzip
from random import Random

import numpy as np
import pytest

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.source import LandError, standing_y
from aiplayer_protocol import nbt
from aiplayer_world.gamedata import load
from tests.support.lands import block_array
from tests.support.saves import chunk, region, section

DATA = load(775)
BLOCKS = DATA.blocks
FLAT = chunk([section(3, ["stone"])])


def opened(folder, content, name="r.0.0.mca", data=DATA):
    (folder / name).write_bytes(content)
    return AnvilLand(folder, data)


@pytest.mark.parametrize("kinds", [2, 16, 17, 40, 300])
def test_blocks_come_back_where_they_were_saved(tmp_path, kinds):
    names = [kind.name for kind in BLOCKS.types[:kinds]]
    indexes = Random(kinds).choices(range(kinds), k=4096)
    land = opened(tmp_path, region({(31, 2): chunk([section(-1, names, indexes)])}), "r.-1.1.mca")
    layers = block_array(land, -1, 34)
    assert [BLOCKS.name(state) for state in layers[48:64].ravel()] == [names[i] for i in indexes]
    assert (layers[64:] == BLOCKS.air).all()


@pytest.mark.parametrize(("compression", "pack"), [(1, gzip.compress), (3, bytes)])
def test_other_compressions(tmp_path, compression, pack):
    land = opened(tmp_path, region({(0, 0): FLAT}, compression, pack))
    assert standing_y(land, BLOCKS, 5, 5) == 64


@pytest.mark.parametrize("inner", ["region", "dimensions/minecraft/overworld/region"])
def test_a_world_folder_serves_as_well_as_its_region_folder(tmp_path, inner):
    (tmp_path / inner).mkdir(parents=True)
    direct = opened(tmp_path / inner, region({(0, 0): FLAT}))
    assert AnvilLand(tmp_path, DATA).column(0, 0) == direct.column(0, 0)


def test_empty_region_files_and_an_unpadded_last_chunk_are_no_damage(tmp_path):
    (tmp_path / "r.5.5.mca").touch()
    assert opened(tmp_path, region({(0, 0): FLAT})[:-3000]).spawn() == (8, 8)


def test_only_finished_chunks_exist(tmp_path):
    unfinished = chunk([section(3, ["stone"])], status="minecraft:carvers")
    land = opened(tmp_path, region({(0, 0): FLAT, (1, 0): unfinished}))
    assert land.column(1, 0) is None
    assert land.column(2, 0) is None
    with pytest.raises(LandError, match="16,0 is outside"):
        standing_y(land, BLOCKS, 16, 0)


@pytest.mark.parametrize(
    ("protocol", "saved", "served"),
    [
        (775, "grass", "short_grass"),
        (763, "short_grass", "grass"),
        (775, "chain", "iron_chain"),
        (769, "iron_chain", "chain"),
        (763, "pale_oak_log", "oak_log"),
        (769, "leaf_litter", "air"),
        (763, "tuff_bricks", "stone"),
    ],
)
def test_names_are_those_of_the_version_served(tmp_path, protocol, saved, served):
    data = load(protocol)
    land = opened(tmp_path, region({(0, 0): chunk([section(-4, [saved])])}), data=data)
    assert data.blocks.name(land.column(0, 0)[0]) == served


def test_properties_are_kept_but_for_those_that_the_version_lacks(tmp_path):
    saved = {"distance": "3", "persistent": "true", "waterlogged": "false"}
    content = region({(0, 0): chunk([section(-4, [("oak_leaves", saved)])])})
    old = load(758)
    state = opened(tmp_path, content, data=old).column(0, 0)[0]
    assert old.blocks.properties(state) == {"distance": "3", "persistent": "true"}


@pytest.mark.parametrize(
    ("above_the_ground", "feet"),
    [
        (["short_grass"], 64),
        (["air", "air", "oak_leaves"], 64),
        (["oak_log", "oak_log", "oak_leaves"], 67),
        (["water", "water"], 66),
        (["air", "air", "air", "stone"], 68),
    ],
)
def test_standing_height(tmp_path, above_the_ground, feet):
    names = [*above_the_ground, "air"]
    layers = [min(y, len(above_the_ground)) for y in range(16) for _ in range(256)]
    content = region({(0, 0): chunk([section(3, ["stone"]), section(4, names, layers)])})
    assert standing_y(opened(tmp_path, content), BLOCKS, 3, 3) == feet


def test_the_default_spawn_is_not_in_the_sea(tmp_path):
    sea = chunk([section(3, ["water"])])
    land = opened(tmp_path, region({(0, 0): sea, (1, 0): sea, (2, 0): FLAT}))
    assert land.spawn()[0] >> 4 == 2


GOOD = region({(0, 0): FLAT, (1, 0): FLAT})
FAULTS = {
    "ends inside its header": GOOD[:5000],
    "ends before chunk": GOOD[:12288],
    "is cut short": GOOD[:12300],
    "impossible place": b"\0\0\1\1" + GOOD[4:],
    "does not inflate": region({(0, 0): FLAT}, pack=bytes),
    "inflates to more than 8 MiB": region({(0, 0): bytes(20_000_000)}),
    "compression type 4": region({(0, 0): FLAT}, compression=4),
    "not laid out": region({(0, 0): FLAT[:40]}),
    "before Minecraft 1.18": region({(0, 0): nbt.dumps({"Level": {"Status": "full"}})}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_named_in_one_line_on_opening(tmp_path, fault):
    with pytest.raises(LandError, match=rf"\A.*r\.0\.0\.mca.*{fault}.*\Z"):
        opened(tmp_path, FAULTS[fault])


def test_the_header_of_a_far_region_is_checked_too(tmp_path):
    (tmp_path / "r.9.9.mca").write_bytes(GOOD[:100])
    with pytest.raises(LandError, match=r"r\.9\.9\.mca is damaged"):
        opened(tmp_path, GOOD)


def test_folders_that_are_no_worlds(tmp_path):
    with pytest.raises(LandError, match="nowhere is not a folder"):
        AnvilLand(tmp_path / "nowhere", DATA)
    with pytest.raises(LandError, match="no region files"):
        AnvilLand(tmp_path, DATA)
    with pytest.raises(LandError, match=r"r\.0\.0\.mcr was saved before"):
        opened(tmp_path, GOOD, "r.0.0.mcr")
    with pytest.raises(LandError, match="no fully generated chunk"):
        opened(tmp_path, b"")


def test_random_damage_inside_a_chunk_raises_nothing_but_land_errors(tmp_path):
    rng = Random(1)
    log = ("oak_log", {"axis": "x"})
    sound = chunk([section(0, ["stone", "air", log], [0] * 4096), section(1, [log])])
    named = [i for i, byte in enumerate(sound) if any(sound[max(0, i - 2) : i + 3])]
    refused = 0
    for _ in range(300):
        damaged = bytearray(sound)
        damaged[rng.choice(named)] = rng.choice([rng.randrange(13), rng.randrange(256)])
        try:
            opened(tmp_path, region({(0, 0): bytes(damaged)})).column(0, 0)
        except LandError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("protocol", [775, 769, 763])
def test_every_listed_spawn_is_dry_ground_over_bedrock(shared, protocol):
    data = load(protocol)
    with (shared / "worlds" / "spawns.tsv").open(encoding="utf-8") as file:
        spawns = list(csv.DictReader(file, delimiter="\t"))
    lands = {
        name: AnvilLand(shared / "worlds" / name, data) for name in {s["world"] for s in spawns}
    }
    for spawn in spawns:
        land, x, z = lands[spawn["world"]], int(spawn["x"]), int(spawn["z"])
        shaft = block_array(land, x >> 4, z >> 4)[:, z & 15, x & 15]
        feet = standing_y(land, data.blocks, x, z) + 64
        assert data.blocks.name(shaft[0]) == "bedrock"
        assert not data.blocks.name(shaft[feet - 1]).endswith(("leaves", "water")), spawn
        assert data.blocks.boxes(shaft[feet - 1])


def test_the_nether_has_its_own_height_and_a_spawn_under_its_roof(shared):
    land = AnvilLand(shared / "worlds" / "nether-1.20.4", DATA)
    assert (land.dimension, land.min_y, land.height) == ("the_nether", 0, 256)
    assert np.unique(block_array(land, 0, 0)[[0, 127]]).tolist() == [BLOCKS.state("bedrock")]
    assert 31 < standing_y(land, BLOCKS, *land.spawn()) < 123
