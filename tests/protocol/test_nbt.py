import random
from contextlib import suppress

import numpy as np
import pytest

from aiplayer_protocol import nbt
from aiplayer_protocol.errors import LocalError, ProtocolError
from tests.support.packets import comparable, damage

EVERY_TAG = {
    "b": nbt.Byte(-1),
    "s": nbt.Short(2),
    "i": 3,
    "l": nbt.Long(4),
    "f": nbt.Float(0.5),
    "d": 0.25,
    "B": np.array([1, -1], np.int8),
    "t": "hi",
    "L": [{}, {"y": True}],
    "e": [],
    "I": np.array([-2], np.int32),
    "J": np.array([5], np.int64),
}
EVERY_TAG_WIRE = bytes.fromhex(
    "0a 0000"
    "01 0001 62 ff"
    "02 0001 73 0002"
    "03 0001 69 00000003"
    "04 0001 6c 0000000000000004"
    "05 0001 66 3f000000"
    "06 0001 64 3fd0000000000000"
    "07 0001 42 00000002 01ff"
    "08 0001 74 0002 6869"
    "09 0001 4c 0a 00000002 00 01 0001 79 01 00"
    "09 0001 65 00 00000000"
    "0b 0001 49 00000001 fffffffe"
    "0c 0001 4a 00000001 0000000000000005"
    "00"
)


def test_every_tag_in_both_directions():
    assert nbt.dumps(EVERY_TAG) == EVERY_TAG_WIRE
    assert comparable(nbt.loads(EVERY_TAG_WIRE)) == comparable(EVERY_TAG)
    assert [nbt.loads(EVERY_TAG_WIRE)[key].dtype for key in "BIJ"] == [np.int8, np.int32, np.int64]


def test_the_roots_name_is_dropped():
    data = b"\x0a\x00\x0bhello world\x08\x00\x04name\x00\x09Bananrama\x00"
    assert nbt.loads(data) == {"name": "Bananrama"}


@pytest.mark.parametrize(
    ("value", "wire"),
    [
        (None, "00"),
        ("金", "08 0003 e98791"),
        ("\0", "08 0002 c080"),
        ("😀", "08 0006 eda0bd edb880"),
    ],
)
def test_nameless_roots_and_javas_utf8(value, wire):
    assert nbt.dumps(value, named=False) == bytes.fromhex(wire)
    assert nbt.loads(bytes.fromhex(wire), named=False) == value


def test_half_an_emoji_becomes_a_replacement_character():
    assert nbt.loads(bytes.fromhex("08 0003 eda0bd"), named=False) == "\ufffd"


def test_a_mixed_list_is_wrapped_as_the_game_does():
    assert nbt.loads(nbt.dumps(["a", {"text": "b"}])) == [{"": "a"}, {"text": "b"}]


@pytest.mark.parametrize(
    "value", [2**31, nbt.Byte(200), "x" * 65536, {"a": None}, np.zeros(1)], ids=type
)
def test_what_no_tag_can_hold_is_our_mistake(value):
    with pytest.raises(LocalError):
        nbt.dumps(value)


def test_every_truncation_is_refused():
    for size in range(len(EVERY_TAG_WIRE)):
        with pytest.raises(ProtocolError):
            nbt.loads(EVERY_TAG_WIRE[:size])


def test_damaged_nbt_raises_only_protocol_errors():
    rng, read = random.Random(1), 0
    for _ in range(5000):
        with suppress(ProtocolError):
            nbt.loads(damage(EVERY_TAG_WIRE, rng), named=rng.random() < 0.9)
            read += 1
    assert 0 < read < 5000
