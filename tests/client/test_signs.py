"""The words on signs and the items in frames, as each version's servers send them."""

from uuid import UUID

import pytest

from aiplayer_protocol.versions import VERSIONS
from aiplayer_world.geometry import Face
from tests.support.scripted import Scripted

AT = {"x": 3, "y": 64, "z": 5}


def as_sent(number):
    if number >= 770:
        return {"front_text": {"messages": [{"": "Iron"}, {"text": "铁", "color": "red"}]}}
    lines = ['"Iron"', '{"text":"","extra":[{"text":"铁","color":"red"}]}', '{"text":""}', '""']
    if number >= 763:
        return {"front_text": {"messages": lines}}
    return {f"Text{line}": words for line, words in enumerate(lines, 1)}


@pytest.mark.parametrize("version", VERSIONS, ids=str)
def test_a_sign_and_a_frame_are_read(version):
    server = Scripted(version).join()
    server.send("tile_entity_data", location=AT, action=7, nbtData=as_sent(version.number))
    assert server.world.signs == {(3, 64, 5): ("Iron", "铁")}
    server.send("unload_chunk", chunkX=0, chunkZ=0)
    assert server.world.signs == {}

    types, still = server.data.entities, server.velocity(0, 0, 0)
    frame = {"type": types.by_name["glow_item_frame"].id, "objectUUID": UUID(int=9), **AT}
    look = dict.fromkeys(("yaw", "pitch", "headPitch"), 0)
    server.send("spawn_entity", entityId=9, objectData=4, velocity=still, **frame, **look)
    kind = "item_stack" if version.number >= 762 else 6 + (version.number == 761)
    entry = {"key": 8 + (version.number >= 771), "type": kind, "value": server.slot("coal")}
    server.send("entity_metadata", entityId=9, metadata=[entry])
    hung = server.world.entities[9]
    assert (hung.facing, hung.item.item, server.world.drops()) == (Face.WEST, "coal", [])


@pytest.mark.parametrize(
    ("tags", "lines"),
    [
        ({"front_text": "x", "back_text": {"messages": 4}, "Text1": 5}, None),
        ({"back_text": {"messages": ["{broken", "a\nb", "x" * 999]}}, ("{broken", "a b", "x" * 64)),
        ({"front_text": {"messages": ["a"] * 99}}, ("a",) * 4),
        (None, None),
    ],
)
def test_odd_tags_cost_nothing(tags, lines):
    server = Scripted().join()
    server.send("tile_entity_data", location=AT, action=7, nbtData=tags)
    assert (server.world.signs.get((3, 64, 5)), server.closings) == (lines, [])
