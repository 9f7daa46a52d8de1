"""The land of 26.2 and 26.3, and that of a later release as its worldgen data tells it."""

import json

import pytest

from aiplayer.releases import LearnedVersion, game_data
from aiplayer.releases.worldgen import is_land, names_placed
from aiplayer_pathfinding.materials import ASKEW, FLOOR, HAZARD, materials
from aiplayer_pathfinding.protection.signs import signs
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.drawn import block_state
from tests.support.learned import learned
from tests.support.practice import DrawnLand
from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box, tree

POPLAR = {
    pos: block.replace("poplar_leaves", "red_poplar_leaves")
    for pos, block in tree(5, 64, 0, "poplar").items()
}
KNOWN = set(load(776).blocks.by_name) | {"red_shrub", "shelf_mushroom", "poplar_log"}


def rehearsal_on(version, blocks, **options):
    data = game_data(version)
    land = DrawnLand(data)
    for pos, text in blocks.items():
        land.terrain.set(*pos, block_state(data.blocks, text))
    return DrawnRehearsal(version=version, land=land, **options)


def later_release(shared, generated):
    """26.3, but with a rock and two plants whose names nobody has heard."""
    text = learned(shared, "26.3").report.decode()
    for old, new in (("cinnabar", "rime"), ("red_shrub", "thistle"), ("shelf_mushroom", "conk")):
        text = text.replace(old, new)
    report = json.loads(text) | {"generated": generated}
    return LearnedVersion.of("26.4", 778, json.dumps(report).encode(), False)


def mined_from(version, rock):
    blocks = box(rock, (-16, 48, -16), (16, 63, 16)) | box("iron_ore", (2, 54, 0), (3, 54, 0))
    rehearsal = rehearsal_on(version, blocks, give={"stone_pickaxe": 1})
    rehearsal.order("get 2 raw iron")
    assert not rehearsal.report.violations
    return rehearsal.owner.holds()


def felled(version, beside):
    rehearsal = rehearsal_on(version, POPLAR | beside)
    rehearsal.order("get 3 logs")
    assert not rehearsal.report.violations
    return rehearsal.owner.holds()


@pytest.mark.parametrize("rock", ["sulfur", "cinnabar"])
def test_ore_is_mined_in_the_rock_of_the_sulfur_caves(rock):
    assert mined_from(by_name("26.2"), rock) == {"raw_iron": 2}


@pytest.mark.parametrize(
    "beside",
    [
        {
            (4, 65, 0): "shelf_mushroom[facing=west,age=1]",
            (5, 64, 1): "shelf_mushroom[facing=south]",
        },
        {(7, 64, 0): "red_shrub"},
        {(7, 64, 0): "sulfur_spike", (7, 63, 1): "potent_sulfur"},
    ],
)
def test_a_poplar_among_the_new_growth_is_felled(shared, beside):
    assert felled(learned(shared, "26.3"), beside) == {"poplar_log": 3}


def test_a_sulfur_spike_is_shunned_as_dripstone_is():
    data = load(776)
    assert materials(data).flags[data.blocks.state("sulfur_spike")] & (ASKEW | HAZARD) == (
        ASKEW | HAZARD
    )


def test_a_shelf_mushroom_is_a_ledge_on_its_trunk_and_no_floor(shared):
    data = game_data(learned(shared, "26.3"))
    state = data.blocks.state("shelf_mushroom", facing="east", age="1")
    # ShelfMushroomBlock: a column 14 by 10, from 8 to 11 high, set against the block behind it.
    assert data.blocks.boxes(state)[0] == (0, 8 / 16, 1 / 16, 10 / 16, 11 / 16, 15 / 16)
    assert data.blocks.type(state).hardness == 0
    assert not materials(data).flags[state] & FLOOR


def test_a_later_releases_land_is_wild_only_if_it_is_generated(shared):
    told = later_release(
        shared, {"rime": True, "thistle": False, "conk": False, "hay_block": False}
    )
    assert mined_from(told, "rime") == {"raw_iron": 2}
    assert felled(told, {(7, 64, 0): "thistle", (6, 65, 0): "conk"}) == {"poplar_log": 3}
    data, untold = game_data(told), game_data(later_release(shared, {}))
    assert not materials(data).flags[data.blocks.state("conk")] & FLOOR
    assert all(signs(data).made[data.blocks.state(name)] for name in ("hay_block", "rime_bricks"))
    assert all(signs(untold).made[untold.blocks.state(name)] for name in ("rime", "thistle"))


def test_what_was_learned_without_worldgen_still_opens(shared):
    report = json.loads(learned(shared, "26.3").report)
    del report["generated"]
    version = LearnedVersion.of("26.3", 777, json.dumps(report).encode(), False)
    assert game_data(version).new_blocks.wild == set()


@pytest.mark.parametrize(
    ("file", "content", "placed"),
    [
        (
            "noise_settings/overworld",
            {"if_true": {"noise": "nether_wart"}, "then_run": {"result_state": {"Name": "sulfur"}}},
            {("sulfur", True)},
        ),
        ("material_rule/overworld/bands", {"result_state": "cinnabar"}, {("cinnabar", True)}),
        (
            "configured_feature/ore",
            {
                "type": "ore",
                "config": {"targets": [{"state": "tuff", "target": {"block": "glass"}}]},
            },
            {("tuff", True)},
        ),
        (
            "feature/poplar",
            {
                "decorators": [{"type": "shelf_mushroom", "probability": 0.4}],
                "trunk_provider": {"id": "poplar_log", "properties": {"axis": "y"}},
                "replaceable_blocks": {"blocks": ["wheat"]},
            },
            {("shelf_mushroom", False), ("poplar_log", False)},
        ),
        ("placed_feature/oak", {"placement": [{"predicate": {"state": "oak_sapling"}}]}, set()),
        ("carver/cave", {"debug_settings": {"air_state": {"Name": "oak_button"}}}, set()),
        ("processor_list/mossify", {"output_state": {"Name": "mossy_stone_bricks"}}, set()),
    ],
)
def test_only_what_is_placed_outside_structures_counts(file, content, placed):
    found = names_placed(file, content) if is_land(file) else []
    assert {(name, ground) for name, ground in found if name in KNOWN} == placed
