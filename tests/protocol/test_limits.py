"""Input past a limit is refused, and costs little memory on the way."""

import subprocess
import sys
import tracemalloc
import zlib
from contextlib import contextmanager

import pytest

from aiplayer_protocol import nbt, text
from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import LocalError, ProtocolError
from aiplayer_protocol.framing import Framing
from aiplayer_protocol.sections import read_sections
from aiplayer_protocol.versions import NEWEST, VERSIONS
from tests.support.packets import varint

MIB = 1 << 20
DOWN = (State.PLAY, Direction.TO_CLIENT)
HUGE = 2**31 - 1


@contextmanager
def memory_cap(mebibytes):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < mebibytes * MIB
    finally:
        tracemalloc.stop()


@contextmanager
def refused(message, mebibytes=1):
    with memory_cap(mebibytes), pytest.raises(ProtocolError, match=message):
        yield


def fed(frame, threshold=-1):
    framing = Framing()
    framing.threshold = threshold
    framing.feed(varint(len(frame)) + frame)
    return framing


def start_of(name, fields, cut):
    """A packet without its last `cut` bytes."""
    return codec(NEWEST).encode(*DOWN, name, fields)[:-cut]


def test_a_frame_of_2_mib_is_refused_from_its_header():
    assert len(fed(bytes(2 * MIB - 1)).next_payload()) == 2 * MIB - 1
    framing = Framing()
    framing.feed(varint(2 * MIB)[:3])
    with refused("2 MiB"):
        framing.next_payload()
    with pytest.raises(LocalError, match="too long"):
        Framing().frame(bytes(2 * MIB))


def test_a_frame_inflates_to_8_mib_and_no_more():
    body = zlib.compress(bytes(8 * MIB))
    assert len(fed(varint(8 * MIB) + body, 256).next_payload()) == 8 * MIB
    for size in 8 * MIB + 1, -1:
        with refused("8 MiB"):
            fed(varint(size) + body, 256).next_payload()


def test_a_bomb_is_inflated_no_further_than_it_declares():
    framing = fed(varint(300) + zlib.compress(bytes(32 * MIB), 1), 256)
    with refused("300 bytes"):
        framing.next_payload()


def nested_compounds(depth):
    return b"\x0a" + b"\x0a\x00\x00" * (depth - 1) + bytes(depth)


def nested_lists(depth):
    return b"\x09" + b"\x09\x00\x00\x00\x01" * (depth - 1) + bytes(5)


@pytest.mark.parametrize("nested", [nested_compounds, nested_lists])
def test_nbt_is_512_deep_and_no_more(nested):
    deepest = nbt.loads(nested(512), named=False)
    assert nbt.dumps(deepest, named=False) == nested(512)
    assert text.plain(deepest) == ""
    with pytest.raises(LocalError, match="512"):
        nbt.dumps([deepest])
    for data in nested(513), nested(400_000):
        with refused("deeper than 512"):
            nbt.loads(data, named=False)


@pytest.mark.parametrize("header", [b"\x07", b"\x0b", b"\x0c", b"\x09\x0a", b"\x09\x00"])
@pytest.mark.parametrize("length", [HUGE, 2**32 - 1, 101])
def test_nbt_arrays_beyond_the_bytes_present(header, length):
    with refused("longer than the bytes present"):
        nbt.loads(header + length.to_bytes(4) + bytes(100), named=False)


def test_a_flood_of_empty_compounds():
    data = b"\x09\x0a" + (8 * MIB).to_bytes(4) + bytes(8 * MIB)
    with refused("more than 500000 tags", mebibytes=48):
        nbt.loads(data, named=False)


@pytest.mark.parametrize("length", [HUGE, -1, 101])
@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("entity_destroy", {"entityIds": []}),
        ("tags", {"tags": []}),
        ("cookie_request", {"cookie": ""}),
        ("store_cookie", {"key": "", "value": b""}),
        ("debug_sample", {"sample": [], "type": 0}),
    ],
)
def test_arrays_beyond_the_bytes_present(name, fields, length):
    payload = start_of(name, fields, 1 + (name == "debug_sample")) + varint(length) + bytes(100)
    with refused("beyond the 100 bytes present"):
        codec(NEWEST).decode(*DOWN, payload)


def test_a_flood_of_one_byte_values():
    payload = start_of("tags", {"tags": []}, 1) + varint(4 * MIB) + bytes(8 * MIB)
    with refused("more than 500000 values"):
        codec(NEWEST).decode(*DOWN, payload)


def test_a_palette_or_longs_beyond_the_bytes_present():
    for header in b"\4" + varint(HUGE), b"\4\2\0\1" + varint(HUGE), b"\xff":
        with refused("palette|beyond|255 bits"):
            read_sections(bytes(2) + header + bytes(100), 1, VERSIONS[0].features)


def bundles(depth, name):
    """A packet with an item named by the NBT `name`, in `depth` bundles."""

    def holding(kind, data):
        components = [{"type": kind, "data": data}]
        counts = {"itemCount": 1, "addedComponentCount": 1, "removedComponentCount": 0}
        return counts | {"itemId": 1, "components": components, "removeComponents": []}

    def encoded(stack):
        return codec(NEWEST).encode(*DOWN, "set_cursor_item", {"contents": stack})

    named = encoded(holding("custom_name", ""))[:-3]
    bundle = encoded(holding("bundle_contents", {"contents": []}))[:-1]
    return named[:1] + (bundle[1:] + b"\1") * depth + named[1:] + name


def test_items_within_items_are_read_as_deep_as_the_game_allows():
    _, fields = codec(NEWEST).decode(*DOWN, bundles(16, nested_compounds(512)))
    stack = fields["contents"]
    for _ in range(16):
        (stack,) = stack["components"][0]["data"]["contents"]
    assert stack["components"][0]["type"] == "custom_name"


@pytest.mark.parametrize("depth", [64, 512, 100_000])
def test_items_nested_without_end(depth):
    payload = bundles(depth, b"\x08\0\0")
    with refused("nested deeper"):
        codec(NEWEST).decode(*DOWN, payload)


def test_json_text_is_512_deep_and_no_more():
    assert text.plain(text.from_json("[" * 512 + '"deep"' + "]" * 512)) == "deep"
    assert text.plain(text.from_json('{"extra":[' * 256 + '"deep"' + "]}" * 256)) == "deep"
    for depth in 513, 100_000:
        with refused("deeper than 512", mebibytes=4):
            text.from_json("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    "source", ['"' + "x" * 262_144 + '"', "9" * 5000, '"' + '\\"' * 100_000], ids=len
)
def test_long_json_text(source):
    with refused("longer than|not JSON"):
        text.from_json(source)


@pytest.mark.parametrize("seed", ["", "x" * 1000], ids=len)
def test_translations_that_double_with_each_level_are_cut_off(seed):
    component = seed
    for _ in range(200):
        component = {"translate": "%1$s%1$s", "with": [component]}
    with memory_cap(4):
        assert len(text.plain(component)) == (text.MAX_LENGTH if seed else 0)


def test_an_offline_join_loads_no_cryptography_and_no_reactor():
    script = (
        "import sys\nfrom aiplayer_protocol import keys, sections, signing, text, wire\n"
        "keys.offline_uuid('Bot')\n"
        "print({'quarry', 'cryptography', 'twisted.internet.reactor'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
