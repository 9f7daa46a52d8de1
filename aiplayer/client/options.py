"""What the user chooses about one connection."""

import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from aiplayer.client.address import Address
from aiplayer.client.formats import compile_format
from aiplayer_protocol.connection import Frame
from aiplayer_protocol.versions import VERSIONS, Version

_PASSWORD = re.compile(r"[^\s\x00-\x1f\x7f§]{1,60}")


class PasswordServers(Protocol):
    """Where a login password belongs."""

    def is_set_for(self, server: Address) -> bool: ...

    def claim(self, server: Address) -> str | None:
        """For any other server: the reason why not, unless it is the first to ask."""


@dataclass(frozen=True, slots=True)
class Options:
    view_distance: int = 8
    plugin_formats: tuple[str, ...] = ()  # "essentials", "cmi" or a pattern; see `compile_format`
    # The owners'. It proves a whisper in a plugin's format, and is kept out of the log.
    passphrase: str | None = field(default=None, repr=False)
    password: str | None = field(default=None, repr=False)  # for a login plugin
    password_servers: PasswordServers | None = None  # None: whichever server asks
    accept_conduct: bool = False
    allow_transfer: bool = False
    versions: tuple[Version, ...] = field(default=VERSIONS, repr=False)  # to choose among
    cookies: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    transferred: bool = False  # another server sent us here, which the handshake must say
    tap: Callable[[Frame], None] | None = None  # sees each frame from the server
    now: Callable[[], float] = time.time  # seconds since the epoch, to date commands

    def __post_init__(self) -> None:
        if not 2 <= self.view_distance <= 32:
            raise ValueError(f"the view distance must be 2 to 32 chunks, not {self.view_distance}")
        if self.password is not None and not _PASSWORD.fullmatch(self.password):
            raise ValueError("the login password must be 1 to 60 characters, with no space or §")
        for name in self.plugin_formats:
            compile_format(name)
