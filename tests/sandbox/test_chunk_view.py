from itertools import product

import numpy as np
import pytest

from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.server import SPOKEN
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.practice import DrawnLand, Practice

BURIED, EXPOSED, DEEP = (0, 60, 1), (3, 63, 0), (0, -20, 0)


@pytest.mark.parametrize("version", SPOKEN)
def test_the_client_gets_the_terrain_block_for_block(version):
    practice = Practice(version=version, land=GeneratedLand(3, load(by_name(version).number)))
    x, _, z = map(int, practice.report.position)
    box = (x - 16, -64, z - 16), (x + 16, 320, z + 16)
    states = practice.world.terrain.region(*box)
    assert np.array_equal(states, practice.sandbox.terrain.region(*box))
    assert len(np.unique(states)) > 10


def test_the_view_follows_the_player_and_changes_outlast_it(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.level.SPARE_COLUMNS", 4)
    practice = Practice(land=DrawnLand(load(775), margin=200))
    assert set(practice.world.terrain.columns) == set(product(range(-2, 3), repeat=2))
    practice.put((5, 64, 5), "gold_block")
    practice.sandbox.teleport("Bot", (160.5, 64, 0.5))
    practice.run(10)
    assert set(practice.world.terrain.columns) == set(product(range(8, 13), range(-2, 3)))
    assert len(practice.sandbox.terrain.columns) == 25 + 4 + 1  # in view, spare, changed
    practice.sandbox.teleport("Bot", (0.5, 64, 0.5))
    practice.run(10)
    assert practice.world.terrain.name((5, 64, 5)) == "gold_block"
    assert practice.report.violations == []


def test_no_second_batch_comes_before_the_first_is_answered():
    practice = Practice()
    client = practice.connect("Slow")
    receive = client.frame_received
    client.frame_received = lambda frame: frame.name == "chunk_batch_finished" or receive(frame)
    practice.run(10)
    assert len(client.world.terrain.columns) == 9


def with_ore(mode):
    land = DrawnLand(load(775))
    for pos in (BURIED, EXPOSED, DEEP):
        land.terrain.set(*pos, land.terrain.blocks.state("diamond_ore"))
    return Practice(land=land, anti_xray=mode, give={"iron_pickaxe": 1})


def test_anti_xray_1_shows_buried_ore_as_rock_until_a_block_within_two_is_opened():
    practice = with_ore(1)
    seen = practice.world.terrain.name
    assert [seen(pos) for pos in (BURIED, EXPOSED, DEEP)] == ["stone", "diamond_ore", "deepslate"]
    for y, expected in ((63, "stone"), (62, "stone"), (61, "diamond_ore")):
        practice.put((0, y, 0), "air")
        practice.run()
        assert seen(BURIED) == expected


def test_anti_xray_2_shows_false_ore_until_a_block_within_two_is_hit():
    practice = with_ore(2)
    terrain, stone = practice.world.terrain, practice.data.blocks.state("stone")
    assert not (terrain.region((0, -60, 0), (16, 62, 16)) == stone).any()
    assert (terrain.name(EXPOSED), terrain.name((5, 63, 5))) == ("diamond_ore", "stone")
    practice.body.start_dig((1, 63, 0), practice.face((1, 63, 0)).face)
    practice.run()
    assert [terrain.get(1, y, 0) == stone for y in (62, 61, 60)] == [True, True, False]
