"""Anvil region files: a table of 32 by 32 chunks, then each chunk's compressed NBT."""

import struct
import zlib
from pathlib import Path

import numpy as np

from aiplayer.sandbox.land.source import LandError

SECTOR = 4096
HEADER = 2 * SECTOR
MAX_CHUNK_BYTES = 8 * 2**20  # inflated; a real chunk has about 50 kB
GZIP, ZLIB, PLAIN = 1, 2, 3

_PREFIX = struct.Struct(">IB")  # the length, which counts the next byte, and the compression


class Region:
    """One file, whose table is checked at once. Chunks are read when asked for."""

    def __init__(self, path: Path, rx: int, rz: int) -> None:
        self.path = path
        self.chunks: dict[tuple[int, int], tuple[int, int]] = {}  # the offset and room of each
        header = self._read(0, HEADER)
        if not header:
            return  # the game leaves empty files for regions that it only looked at
        if len(header) < HEADER:
            raise self.damaged("it ends inside its header")
        table = np.frombuffer(header, ">u4", 1024)
        for index in np.flatnonzero(table).tolist():
            first, count = divmod(int(table[index]), 256)
            chunk = rx * 32 + index % 32, rz * 32 + index // 32
            if first * SECTOR < HEADER or count == 0:
                raise self.damaged(f"its header gives chunk {chunk} an impossible place")
            self.chunks[chunk] = first * SECTOR, count * SECTOR
        if self.chunks:
            # A file that holds all of its last chunk reaches past all the others.
            self._stored(max(self.chunks, key=self.chunks.__getitem__))

    def damaged(self, how: str) -> LandError:
        return LandError(f"{self.path} is damaged: {how}")

    def read(self, chunk: tuple[int, int]) -> bytes:
        """A chunk's NBT, inflated."""
        compression, stored = self._stored(chunk)
        if compression == PLAIN:
            return stored
        if compression not in (GZIP, ZLIB):
            raise LandError(
                f"{self.path} stores chunk {chunk} in a way that is not supported"
                f" (compression type {compression}; gzip, deflate and none are)"
            )
        inflater = zlib.decompressobj(zlib.MAX_WBITS + (16 if compression == GZIP else 0))
        try:
            inflated = inflater.decompress(stored, MAX_CHUNK_BYTES + 1)
        except zlib.error as error:
            raise self.damaged(f"chunk {chunk} does not inflate") from error
        if len(inflated) > MAX_CHUNK_BYTES:
            raise self.damaged(f"chunk {chunk} inflates to more than {MAX_CHUNK_BYTES >> 20} MiB")
        if not inflater.eof:
            raise self.damaged(f"chunk {chunk} is cut short")
        return inflated

    def _stored(self, chunk: tuple[int, int]) -> tuple[int, bytes]:
        raw = self._read(*self.chunks[chunk])
        if len(raw) < _PREFIX.size:
            raise self.damaged(f"it ends before chunk {chunk}")
        length, compression = _PREFIX.unpack_from(raw)
        if not 0 < length <= len(raw) - 4:
            raise self.damaged(f"chunk {chunk} is cut short")
        return compression, raw[_PREFIX.size : 4 + length]

    def _read(self, offset: int, size: int) -> bytes:
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                return file.read(size)
        except OSError as error:
            raise LandError(f"{self.path} cannot be read: {error.strerror}") from error
