"""The releases that we speak, by protocol number."""

import json
import lzma
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.features import Features

SCHEMAS = Path(__file__).parent / "data"

# "types" by name, and "packets" by state and direction.
Schema = dict[str, Any]

_RELEASES = {
    758: ("1.18.2",),
    759: ("1.19",),
    760: ("1.19.1", "1.19.2"),
    761: ("1.19.3",),
    762: ("1.19.4",),
    763: ("1.20", "1.20.1"),
    764: ("1.20.2",),
    765: ("1.20.3", "1.20.4"),
    766: ("1.20.5", "1.20.6"),
    767: ("1.21", "1.21.1"),
    768: ("1.21.2", "1.21.3"),
    769: ("1.21.4",),
    770: ("1.21.5",),
    771: ("1.21.6",),
    772: ("1.21.7", "1.21.8"),
    773: ("1.21.9", "1.21.10"),
    774: ("1.21.11",),
    # Hotfixes of a year-numbered release go by its name.
    775: ("26.1.1", "26.1.2", "26.1"),
    776: ("26.2",),
}
# Releases whose behaviour we know, but whose ids must be learned from the game's own data.
FORESEEN = {"26.3": 777}


@dataclass(frozen=True, slots=True)
class Version:
    """One protocol, named after the last of its releases."""

    name: str
    number: int
    releases: tuple[str, ...]
    features: Features = field(repr=False, compare=False)

    def schema(self) -> Schema:
        schema: Schema = json.loads(
            lzma.decompress((SCHEMAS / f"{self.number}.json.xz").read_bytes())
        )
        return schema


VERSIONS = tuple(
    Version(releases[-1], number, releases, Features.of(number))
    for number, releases in _RELEASES.items()
)
NEWEST = VERSIONS[-1]


def by_name(text: str, known: Sequence[Version] = VERSIONS) -> Version:
    """The version of a release such as "1.20" or "26.1.2"."""
    for version in known:
        if text.strip().removesuffix(".0") in version.releases:
            return version
    raise _unsupported(f"Minecraft {text!r}", known)


def by_number(number: int, known: Sequence[Version] = VERSIONS) -> Version:
    """The version with this protocol number."""
    for version in known:
        if version.number == number:
            return version
    raise _unsupported(f"Protocol {number}", known)


def _unsupported(what: str, known: Sequence[Version]) -> UnsupportedVersion:
    oldest, newest = known[0], known[-1]
    return UnsupportedVersion(
        f"{what} is not supported: use Java Edition {oldest.name} to {newest.name}"
        f" (protocols {oldest.number} to {newest.number})"
    )


# For commands that have no server to ask. Programs rely on it, so it does not follow NEWEST.
DEFAULT = by_name("26.1")
