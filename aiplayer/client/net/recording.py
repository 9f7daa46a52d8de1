"""What a server sent, kept in a file so that it can be replayed.

A recording is a gzip stream: a line with the format number, then entries of one byte of kind, a
32-bit big-endian length and that many bytes. A connection's entry is JSON; a packet's is its id
and body, decrypted and inflated.
"""

import gzip
import struct
from contextlib import suppress
from pathlib import Path
from typing import Self

from loguru import logger
from pydantic import BaseModel

from aiplayer.client.client import Client
from aiplayer_protocol.connection import Frame

_HEADER = b"aiplayer recording 1\n"
_ENTRY = struct.Struct(">cI")
_CONNECTION, _PACKET = b"C", b"P"

# Without these two, a replay needs neither cipher nor compression.
_TRANSPORT = {"encryption_begin", "compress"}
# Text and plugin data may hold passwords, the passphrase, tokens and other people's talk.
_PRIVATE = {
    *("chat", "player_chat", "profileless_chat", "system_chat", "chat_preview", "action_bar"),
    *("set_title_text", "set_title_subtitle", "show_dialog", "disconnect", "kick_disconnect"),
    *("store_cookie", "cookie_request", "transfer", "custom_payload", "login_plugin_request"),
    *("resource_pack_send", "add_resource_pack", "server_links", "custom_report_details"),
}
_LEFT_OUT = {None, *_TRANSPORT, *_PRIVATE}
# These come about once a second, which bounds what a crash can lose.
_FLUSH_AFTER = {"update_time", "keep_alive"}


class RecordingError(Exception):
    """One line for the user."""


class ConnectionStart(BaseModel):
    """The start of one connection."""

    protocol: int
    name: str


class PacketRecorder:
    """Call `begin` with each new Client, and give `tap` to its Options."""

    def __init__(self, path: Path) -> None:
        try:
            # If the join fails, the next try must not find the name taken.
            self._litter = None if path.exists() else path
            if path.is_file() and path.stat().st_size:
                raise RecordingError(f"{path} already exists. Record to a new file.")
            self._file = gzip.GzipFile(path, "wb", compresslevel=3, mtime=0)
        except OSError as error:
            raise RecordingError(f"Cannot record to {path}: {error.strerror}.") from None
        self._write(_HEADER, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._write(b"", flush=True)
        self._close()
        if self._litter:
            with suppress(OSError):
                self._litter.unlink()

    def begin(self, client: Client) -> None:
        start = ConnectionStart(protocol=client.version.number, name=client.name)
        self._write(_entry(_CONNECTION, start.model_dump_json().encode()), flush=True)

    def tap(self, frame: Frame) -> None:
        if frame.name not in _LEFT_OUT:
            self._litter = None
            self._write(_entry(_PACKET, frame.payload), flush=frame.name in _FLUSH_AFTER)

    def _write(self, data: bytes, flush: bool) -> None:
        if self._file.closed:
            return
        try:
            self._file.write(data)
            if flush:
                self._file.flush()
        except OSError as error:
            # A full disk ends the recording, not the bot's work.
            logger.warning("The recording has stopped: {}", error.strerror)
            self._close()

    def _close(self) -> None:
        with suppress(OSError):
            self._file.close()


def _entry(kind: bytes, data: bytes) -> bytes:
    return _ENTRY.pack(kind, len(data)) + data
