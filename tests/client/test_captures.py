"""Packets recorded from vanilla servers, through the client's handlers."""

import json
from uuid import UUID

import pytest

from tests.support.scripted import Scripted, logged

VERSIONS = ["1.18.2", "1.19", "1.19.2", "1.19.3", "1.19.4", "1.20.1"]


class Replay(Scripted):
    def __init__(self, shared, version):
        super().__init__(version)
        self.folder = shared / "captures" / "minecraft-packets" / version
        self.accept()
        self.login = next(self.each("login"))

    def each(self, name):
        """Sends each recording of a packet, and yields the value that was recorded with it."""
        for raw in sorted((self.folder / name).glob("*.raw")):
            self.send_bytes(self.connection.send_payload(raw.read_bytes()))
            # A bundle's delimiter has no fields, and an empty file.
            yield json.loads(raw.with_suffix(".json").read_text(encoding="utf-8") or "{}")

    def all(self, name):
        return list(self.each(name))


@pytest.fixture(params=VERSIONS)
def replay(request, shared):
    return Replay(shared, request.param)


def test_every_packet_is_taken_without_complaint(replay):
    with logged() as lines:
        for folder in sorted(replay.folder.iterdir()):
            replay.all(folder.name)
            replay.tick()
    assert (lines, replay.closings, replay.whispers) == ([], [], [])
    assert "nmptestbot" in replay.world.players.values()


def test_the_world_has_its_height_and_bedrock(replay):
    terrain = replay.world.terrain
    assert (replay.world.dimension, terrain.min_y, terrain.height) == ("overworld", -64, 384)
    for chunk in replay.all("map_chunk"):
        assert terrain.name((chunk["x"] * 16, -64, chunk["z"] * 16)) == "bedrock"
    assert terrain.columns


def test_recipes_and_tags_agree_with_the_bundle(replay):
    replay.all("declare_recipes")
    replay.all("tags")
    sent, bundled = replay.world.data, replay.data
    assert sent is not bundled
    for item in ("iron_pickaxe", "wooden_axe", "oak_door", "furnace", "gold_ingot", "bread"):
        assert set(sent.recipes_for(item)) == set(bundled.recipes_for(item))
    assert sent.block_tags["mineable/pickaxe"] == bundled.block_tags["mineable/pickaxe"]


def test_positions_slots_and_entities_are_as_recorded(replay):
    world = replay.world
    teleport = next(sent for sent in replay.each("position") if sent["flags"] == 0)
    assert world.motion.position == (teleport["x"], teleport["y"], teleport["z"])

    for sent in replay.each("window_items"):
        if sent["windowId"] == 0:
            counts = [stack.count if stack else 0 for stack in world.inventory.player.slots]
            assert counts == [slot.get("itemCount", 0) for slot in sent["items"]]
    assert world.inventory.player.syncs

    for sent in replay.each("spawn_entity"):
        entity = world.entities[sent["entityId"]]
        assert (entity.uuid, entity.y) == (UUID(sent["objectUUID"]), sent["y"])
        assert entity.kind != "unknown"
    assert world.entities
