import base64
import json
import random
from contextlib import suppress

import numpy as np
import pytest

from aiplayer_protocol.codec import Direction, State, codec
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.sections import (
    NO_STATE,
    biome_in,
    read_sections,
    unpack_longs,
    write_section,
)
from aiplayer_protocol.versions import NEWEST, VERSIONS, by_name
from tests.support.packets import damage, run_peer, varint

OVERWORLD_SECTIONS = 24
# Either side of each change in the width of an entry, and of the change to global ids.
PALETTE_SIZES = [1, 2, 16, 17, 32, 33, 64, 65, 128, 129, 256, 257, 3000]


def states(sections):
    return np.concatenate(
        [np.full(4096, s) if isinstance(s, int) else s.unpack().ravel() for s in sections]
    )


def section_of(kinds, rng):
    palette = rng.choice(20000, kinds, replace=False)
    return rng.permutation(np.resize(palette, 4096)).astype(np.uint16).reshape(16, 16, 16)


def prismarine_states(node, chunks):
    requests = [
        {"version": release, "hex": data.hex(), "sections": count}
        for release, data, count in chunks
    ]
    answers = run_peer(node, "read_chunks.js", requests)
    return [np.frombuffer(base64.b64decode(answer), "<u2") for answer in answers]


def captured_chunks(captures):
    for file in sorted(captures.glob("prismarine-chunk/*/*.dump")):
        yield file.parent.name.replace("1.18", "1.18.2"), file.read_bytes()
    packets = [
        (file.parts[-3], file.read_bytes())
        for file in sorted(captures.glob("minecraft-packets/*/map_chunk/*.raw"))
    ]
    packets.append(("1.21.8", (captures / "rosegold/1.21.8/chunk_data.raw").read_bytes()))
    proxied = json.loads((captures / "go-mclib/1.21.11.json").read_bytes())
    chunk = proxied["s2c_level_chunk_with_light"]
    packets.append(("1.21.11", varint(chunk["id"]) + bytes.fromhex(chunk["body_hex"])))
    for release, payload in packets:
        _, fields = codec(by_name(release)).decode(State.PLAY, Direction.TO_CLIENT, payload)
        yield release, fields["chunkData"]


@pytest.mark.peer
def test_captured_biomes_agree_with_prismarine_chunk(shared, node):
    mixed = []
    for release, data in captured_chunks(shared / "captures"):
        biomes = []
        read_sections(data, OVERWORLD_SECTIONS, by_name(release).features, biomes)
        if any(bits for _, bits, _ in biomes):
            mixed.append(({"version": release, "hex": data.hex(), "sections": 24}, biomes))
    requests, columns = zip(*mixed[::4], strict=True)
    cells = [(4 * x, 4 * y, 4 * z) for y, z, x in np.ndindex(4, 4, 4)]
    answers = run_peer(node, "read_biomes.js", requests)
    assert any(len(set(theirs)) > 1 for theirs in answers)
    for column, theirs in zip(columns, answers, strict=True):
        assert [biome_in(section, *cell) for section in column for cell in cells] == theirs


@pytest.mark.peer
def test_captured_chunks_agree_with_prismarine_chunk(shared, node):
    chunks = [(*chunk, OVERWORLD_SECTIONS) for chunk in captured_chunks(shared / "captures")]
    assert len(chunks) > 60
    for (release, data, count), theirs in zip(chunks, prismarine_states(node, chunks), strict=True):
        assert theirs.any()
        assert np.array_equal(states(read_sections(data, count, by_name(release).features)), theirs)


@pytest.mark.peer
def test_prismarine_chunk_reads_what_we_write(node):
    rng = np.random.default_rng(1)
    sections = [section_of(kinds, rng) for kinds in PALETTE_SIZES]
    chunks = [
        (
            v.name,
            b"".join(write_section(s, 4096, 0, 1, v.features) for s in sections),
            len(sections),
        )
        for v in map(by_name, ["1.18.2", "1.20.1", "1.21.4", "1.21.5", "26.1"])
    ]
    for theirs in prismarine_states(node, chunks):
        assert np.array_equal(theirs, np.ravel(sections))


@pytest.mark.parametrize("version", [VERSIONS[0], NEWEST], ids=lambda version: version.name)
@pytest.mark.parametrize("kinds", PALETTE_SIZES)
def test_sections_are_read_as_written_whatever_follows(version, kinds):
    blocks = section_of(kinds, np.random.default_rng(kinds))
    data = write_section(blocks, 4096, 0, 1, version.features) * 2 + bytes(40)
    assert np.array_equal(states(read_sections(data, 2, version.features)), np.ravel([blocks] * 2))


@pytest.mark.parametrize(
    ("release", "wire"),
    [
        ("1.21.4", "1000 000900 000300"),
        ("1.21.5", "1000 0009 0003"),
        ("26.1", "1000 0007 0009 0003"),
    ],
)
def test_a_uniform_section_is_one_state(release, wire):
    features = by_name(release).features
    assert write_section(9, 4096, 7, 3, features) == bytes.fromhex(wire)
    assert read_sections(bytes.fromhex(wire), 1, features) == [9]


def test_entries_start_at_the_low_bit_and_span_no_two_longs():
    longs = np.array([0x0020863148418841, 0x01018A7260F68C87], np.int64)
    expected = [1, 2, 2, 3, 4, 4, 5, 6, 6, 4, 8, 0, 7, 4, 3, 13, 15, 16, 9, 14, 10, 12, 0, 2]
    assert unpack_longs(longs, 5, 24).tolist() == expected
    assert unpack_longs(np.array([-1], np.int64), 16, 4).tolist() == [0xFFFF] * 4
    with pytest.raises(ProtocolError, match="do not hold"):
        unpack_longs(longs, 5, 25)


def test_narrow_entries_take_four_bits_and_an_index_past_the_palette_is_no_block():
    longs = (0x210).to_bytes(8) + bytes(8 * 255)
    data = bytes(4) + bytes([1, 2, 5, 6]) + longs + bytes(2)
    (section,) = read_sections(data, 1, NEWEST.features)
    assert section.unpack()[0, 0, :4].tolist() == [5, 6, NO_STATE, 5]


@pytest.mark.parametrize("version", [VERSIONS[0], NEWEST], ids=lambda version: version.name)
def test_damaged_sections_raise_only_protocol_errors(version):
    rng, read = random.Random(1), 0
    for kinds in PALETTE_SIZES:
        blocks = section_of(kinds, np.random.default_rng(kinds))
        data = write_section(blocks, 1, 0, 1, version.features) + bytes(8)
        for _ in range(150):
            cut = rng.choice([12, len(data)])  # most of what can go wrong is in the header
            with suppress(ProtocolError):
                sections = read_sections(damage(data[:cut], rng) + data[cut:], 1, version.features)
                assert states(sections).shape == (4096,)
                read += 1
    assert 0 < read < 150 * len(PALETTE_SIZES)
