"""What the client tells the layers above it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import ParamSpec
from uuid import UUID

from aiplayer.client.address import Address
from aiplayer_world.entities import Entity

_P = ParamSpec("_P")


@dataclass(frozen=True, slots=True)
class Whisper:
    sender: str
    uuid: UUID | None  # None where the packet carries only a name
    text: str
    plugin: bool  # read from a plugin's text, which is easier to forge


@dataclass(frozen=True, slots=True)
class Closed:
    reason: str
    kicked: bool
    stage: str
    permanent: bool  # joining again cannot help: a ban, the whitelist, the version, the account
    transfer: Address | None = None  # where the server sends us, when that is allowed
    cookies: Mapping[str, bytes] = field(default_factory=dict, repr=False)


@dataclass(slots=True)
class Events:
    """Lists of callbacks. `spawned` fires each time that the client becomes ready."""

    spawned: list[Callable[[], None]] = field(default_factory=list)
    whisper: list[Callable[[Whisper], None]] = field(default_factory=list)
    # A plugin's whisper that is not heeded, since no setting says to trust it.
    unproven_whisper: list[Callable[[Whisper], None]] = field(default_factory=list)
    # The names of those who have just entered or left the tab list.
    tab_list: list[Callable[[set[str]], None]] = field(default_factory=list)
    died: list[Callable[[str], None]] = field(default_factory=list)
    # The translation key of a line from the server itself, as when a bed is refused.
    notice: list[Callable[[str], None]] = field(default_factory=list)
    corrected: list[Callable[[], None]] = field(default_factory=list)
    kept_seated: list[Callable[[], None]] = field(default_factory=list)  # though it sneaks
    collected: list[Callable[[Entity, int], None]] = field(default_factory=list)
    entity_gone: list[Callable[[Entity], None]] = field(default_factory=list)
    closed: list[Callable[[Closed], None]] = field(default_factory=list)


def emit(listeners: Iterable[Callable[_P, None]], *args: _P.args, **kwargs: _P.kwargs) -> None:
    for listener in tuple(listeners):  # a listener may remove itself
        listener(*args, **kwargs)
