"""Whose an entry is: a world's, one of its dimensions', a server's or an owner's."""

import re
from typing import NamedTuple

_WORLD = re.compile(r"world (\S+) (\S+)(?: (\S+))??(?: until (\d+))?")


class WorldScope(NamedTuple):
    host: str
    seed: str  # hashed
    dimension: str | None = None  # None: of the whole world, as orders are
    until: str | None = None  # the age at which it was set aside, when that ran backwards

    def __str__(self) -> str:
        parts = ("world", self.host, self.seed, self.dimension, self.until and "until", self.until)
        return " ".join(filter(None, parts))

    @classmethod
    def of(cls, host: str, hashed_seed: int | None) -> "WorldScope":
        """The port is left out: a world opened to LAN gets a new one each time."""
        return cls("localhost" if host in ("127.0.0.1", "::1") else host.lower(), str(hashed_seed))

    @classmethod
    def read(cls, scope: str) -> "WorldScope | None":
        """None for any other kind of scope, and for what was learned in a dimension."""
        return cls(*match.groups()) if (match := _WORLD.fullmatch(scope)) else None

    def within(self, dimension: str | None) -> "WorldScope":
        return self._replace(dimension=dimension)


def learned_scope(dimension: str) -> str:
    """Apart from the landmarks, which are read far more often."""
    return f"{dimension} learned"


def server_scope(server: object) -> str:
    return f"server {server}"


def owner_scope(name: str | None) -> str:
    return f"owner {name.lower() if name else '(terminal)'}"
