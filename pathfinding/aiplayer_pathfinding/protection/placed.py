"""Blocks of earth and rock that were seen to be placed, by section."""

import zlib
from base64 import b64decode, b64encode

import numpy as np

from aiplayer_pathfinding.bitboard import Bits
from aiplayer_pathfinding.protection.signs import ANNEX, BARRIER, BUILT, DOUBTFUL, Marks
from aiplayer_world.geometry import Pos

MOST_SECTIONS = 256  # of each table; the one that was built in longest ago goes
_BYTES = 4096 // 8


class Placed:
    """What a player placed by hand is built, and is kept in `stored` as a packed map of bits.

    What appeared with nobody there, or all at once, came by a command. It may be a build or a
    gift, and is known only for this session.
    """

    def __init__(self, stored: dict[Pos, str]) -> None:
        self._stored = stored
        self._known = dict(stored)
        self._conjured: dict[Pos, Bits] = {}

    def add(self, pos: Pos, by_hand: bool) -> None:
        key, bit = _place_of(pos)
        if by_hand:
            self._store(key, _unpacked(self._stored.get(key)) | bit)
        else:
            self._conjured[key] = self._conjured.pop(key, 0) | bit
            if len(self._conjured) > MOST_SECTIONS:
                del self._conjured[next(iter(self._conjured))]

    def remove(self, pos: Pos) -> None:
        key, bit = _place_of(pos)
        if key in self._conjured:
            self._conjured[key] &= ~bit
        if key in self._stored and (cells := _unpacked(self._stored[key])) & bit:
            self._store(key, cells & ~bit)

    def by_hand(self, pos: Pos) -> bool:
        key, bit = _place_of(pos)
        return key in self._stored and bool(_unpacked(self._stored[key]) & bit)

    def marks(self, key: Pos) -> Marks | None:
        by_hand, conjured = _unpacked(self._stored.get(key)), self._conjured.get(key, 0)
        if not by_hand | conjured:
            return None
        return _cells(by_hand) * np.uint8(BUILT | BARRIER) | _cells(conjured) * np.uint8(
            DOUBTFUL | ANNEX
        )

    def changed_elsewhere(self) -> list[Pos]:
        """The sections that another bot or the owner has changed in the memory since last asked."""
        if self._known == self._stored:
            return []
        before, self._known = self._known, dict(self._stored)
        return [key for key in before | self._known if before.get(key) != self._known.get(key)]

    def _store(self, key: Pos, cells: Bits) -> None:
        for table in (self._stored, self._known):
            table.pop(key, None)
            if cells:
                table[key] = b64encode(zlib.compress(cells.to_bytes(_BYTES, "little"))).decode()
        if len(self._stored) > MOST_SECTIONS:
            del self._stored[next(iter(self._stored))]


def _place_of(pos: Pos) -> tuple[Pos, Bits]:
    x, y, z = pos
    return (x >> 4, y >> 4, z >> 4), 1 << ((y & 15) << 8 | (z & 15) << 4 | x & 15)


def _unpacked(text: str | None) -> Bits:
    try:
        raw = zlib.decompressobj().decompress(b64decode(text or ""), _BYTES)
    except (ValueError, zlib.error):  # an entry that was edited by hand
        return 0
    return int.from_bytes(raw, "little")


def _cells(cells: Bits) -> Marks:
    raw = np.frombuffer(cells.to_bytes(_BYTES, "little"), np.uint8)
    return np.unpackbits(raw, bitorder="little").reshape(16, 16, 16)
