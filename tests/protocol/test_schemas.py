"""The bundled schemas: where they come from, and where they mend minecraft-data.

The bytes in the tests of mended types are laid out by hand after the game's own codecs.
"""

import json
import random
import struct

import pytest

from aiplayer.datagen.schemas import mended_schema, upstream_schema
from aiplayer.datagen.sources import RELEASE
from aiplayer_protocol.codec import Codec, Direction, State, codec
from aiplayer_protocol.versions import VERSIONS, by_name
from tests.conftest import PEERS
from tests.support.packets import Sampler, comparable, differences, packets_of, run_peer, varint

MINECRAFT_DATA = PEERS / "node_modules" / "minecraft-data"
LISTED = [version for version in VERSIONS if RELEASE[version.name].listed]
ONE = struct.pack(">f", 1)
EFFECT = bytes([3, 0, 100, 0, 1, 1, 0])  # id, amplifier, ticks, three flags, no hidden effect
EMPTY_NBT = b"\x0a\0"
ANY_BLOCK = bytes([1, 0, 0, 0, 0])  # one predicate: no blocks, properties, NBT or exact components
TEXT = b"\x08\x00\x02hi"


@pytest.mark.peer
def test_the_bundle_is_what_datagen_writes(node):
    for version in LISTED:
        written = json.dumps(mended_schema(MINECRAFT_DATA, RELEASE[version.name]))
        assert json.loads(written) == version.schema()


@pytest.mark.peer
def test_minecraft_protocol_reads_every_packet_of_every_version_as_we_wrote_it(node):
    """With the schemas unmended, since that library has only those."""
    requests, sent = [], []
    for version in LISTED:
        schema = upstream_schema(MINECRAFT_DATA, version.name)
        packets, sampler = Codec(schema), Sampler(schema, random.Random(version.number))
        for state, direction, name, type_ in packets_of(schema):
            fields = sampler.sample(type_) or {}
            payload = packets.encode(state, direction, name, fields).hex()
            sent.append((name, comparable(fields)))
            requests.append(
                {"version": version.name, "state": state, "direction": direction, "hex": payload}
            )
    answers = run_peer(node, "read_packets.js", requests)
    for (name, fields), request, answer in zip(sent, requests, answers, strict=True):
        assert (answer.get("name"), answer.get("left")) == (name, 0), (request, answer)
        assert list(differences(fields, comparable(answer["fields"]))) == [], request


def decode(release, name, body):
    version = by_name(release)
    packets = version.schema()["packets"]["play"]["toClient"]
    number = next(number for number, known, _ in packets if known == name)
    return codec(version).decode(State.PLAY, Direction.TO_CLIENT, varint(number) + body)[1]


@pytest.fixture(scope="module")
def game_id(shared):
    def look_up(release, registry, name):
        entries = json.loads((shared / "vanilla" / release / "registries.json").read_bytes())
        return varint(entries[registry].index(name))

    return look_up


@pytest.mark.parametrize(
    ("release", "component", "body"),
    [
        ("1.20.6", "potion_contents", bytes([1, 5, 0, 0])),
        ("1.21.1", "potion_contents", bytes([1, 5, 0, 1]) + EFFECT),
        ("1.21.3", "potion_contents", bytes([1, 5, 0, 0, 0])),
        ("1.20.6", "food", b"\4" + ONE + b"\0" + ONE + b"\1" + EFFECT + ONE),
        ("1.21.1", "food", b"\4" + ONE + b"\0" + ONE + bytes([1, 1, 9, 0, 0]) + b"\0"),
        ("1.21.3", "custom_model_data", b"\7"),
        ("1.21.4", "written_book_content", b"\1T\0\1A\0" + b"\1" + TEXT + b"\1" + TEXT + b"\1"),
        ("1.20.6", "can_break", b"\1\0" + b"\1\1\3age\0" + b"\1\x013\0" + b"\0\1"),
        ("26.1", "can_break", b"\1\0" + b"\1\1\3age\0" + b"\0\1\x017" + b"\0\0\0"),
        ("1.21.5", "can_place_on", ANY_BLOCK + b"\1\2" + EMPTY_NBT),
        ("1.21.10", "can_place_on", ANY_BLOCK + b"\1\2" + EMPTY_NBT),
        ("1.21.11", "can_place_on", ANY_BLOCK + b"\1\1\2" + EMPTY_NBT),
        ("1.21.5", "painting/variant", b"\0\2\1\3art\0\0"),
        ("1.21.8", "bees", b"\1" + EMPTY_NBT + b"\0" + varint(600)),
        ("1.21.10", "bees", b"\1\x0b" + EMPTY_NBT + b"\0" + varint(600)),
        ("26.1", "bees", b"\1\x0b" + EMPTY_NBT + b"\0" + varint(600)),
        ("26.1", "instrument", b"\3"),
        ("26.1", "jukebox_playable", b"\3"),
        ("26.1", "provides_trim_material", b"\3"),
        ("26.1", "damage_type", b"\3"),
        ("26.1", "chicken/variant", b"\0"),
        ("26.1", "damage_resistant", b"\0\4fire"),
        ("26.1", "provides_banner_patterns", bytes([3, 7, 8])),
        ("26.1", "blocks_attacks", 2 * ONE + b"\0" + 3 * ONE + b"\1\0\4fire" + b"\0\0"),
    ],
)
def test_the_component_after_a_mended_one_is_still_read(game_id, release, component, body):
    first, damage = (game_id(release, "data_component_type", n) for n in (component, "damage"))
    stack = bytes([1, 50, 2, 0]) + first + body + damage + b"\x2a"
    components = decode(release, "set_slot", bytes([0, 1, 0, 36]) + stack)["item"]["components"]
    assert [entry["type"] for entry in components] == [component, "damage"]
    assert components[1]["data"] == 42


@pytest.mark.parametrize("release", ["1.20.6", "1.21.1"])
def test_cooking_recipes_have_the_games_ids(game_id, release):
    stack = bytes([1, 50, 0, 0])
    recipe = b"\0\2" + b"\1" + stack + stack + ONE + varint(200)
    body = b"\1\4iron" + game_id(release, "recipe_serializer", "smelting") + recipe
    assert decode(release, "declare_recipes", body)["recipes"][0]["type"] == "minecraft:smelting"


def test_knockback_in_1_21_3(game_id):
    particle = game_id("1.21.3", "particle_type", "explosion")
    body = bytes(24) + b"\1" + struct.pack(">3d", 1, 2, 3) + particle + b"\5"
    assert decode("1.21.3", "explosion", body)["playerKnockback"] == {"x": 1, "y": 2, "z": 3}


def test_knockback_in_1_20_4(game_id):
    small, large = (game_id("1.20.4", "particle_type", n) for n in ("explosion", "falling_dust"))
    body = bytes(28) + b"\0" + 3 * ONE + b"\1" + small + large + b"\x09" + b"\4boom\0"
    fields = decode("1.20.4", "explosion", body)
    assert (fields["playerMotionY"], fields["sound"]["soundName"]) == (1, "boom")


@pytest.mark.parametrize("release", ["1.21.4", "26.1"])
def test_a_player_added_with_a_place_in_the_list(release):
    add_player, list_order = 1 << 0, 1 << 6
    body = bytes([add_player | list_order, 1]) + bytes(16) + b"\5Alice\0" + varint(1000)
    [entry] = decode(release, "player_info", body)["data"]
    assert (entry["player"]["name"], entry["listPriority"]) == ("Alice", 1000)
