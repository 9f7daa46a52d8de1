"""Telling whether what is remembered was learned in this very world.

The hashed seed is all that a server tells of its world, and a copy or a fresh start has the same
one. So what protects follows the seed to any host. What permits needs the same host and a clock
that has not run backwards, or else the owner's word.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count

from aiplayer.memory.scopes import WorldScope, owner_scope
from aiplayer.memory.store import Entry, EntryKey, Memory

_CLOCK = "clock of "


def protects(entry: Entry) -> bool:
    if entry.kind == "grant":
        return not entry.key.startswith("chest")
    if entry.kind == "holding":
        return bool(entry.value.whose != "ours")
    refusal = entry.kind in ("permit", "leave", "loan") and not entry.value
    return refusal or entry.kind in ("zone", "place", "build")


def permits(entry: Entry) -> bool:
    kinds = ("chest", "permit", "loan", "grant", "order", "station", "load", "bank", "chore")
    return entry.kind in (
        *kinds,
        "haul",
        "holding",
        "leave",
        "borrowing",
        "grave",
        "plot",
        "pen",
    ) and not protects(entry)


def dimension_of(scope: str) -> str | None:
    return _read(scope).dimension


class SameWorld:
    """A world with all its dimensions, as the memory knows it. Raises MemoryFault."""

    def __init__(self, memory: Memory, host: str, hashed_seed: int) -> None:
        self._memory = memory
        self._world = WorldScope.of(host, hashed_seed)
        self.scope = str(self._world)
        self._has_seed = bool(hashed_seed)  # servers that hide it send 0, which says nothing
        self._own: list[str] = []
        self._others: list[str] = []

    def scope_of(self, dimension: str | None) -> str:
        return str(self._world.within(dimension))

    def clock_of(self, dimension: str | None) -> EntryKey:
        return EntryKey(_CLOCK + self.scope_of(dimension), "age", "")

    def entries(self) -> list[Entry]:
        """Its own, and those from other hosts that protect."""
        self._survey()
        found = (*filter(protects, self._in(self._others)), *self._in(self._own))
        return sorted({self._here(entry): entry for entry in found}.values())

    def copies_of(self, changed: Iterable[EntryKey]) -> list[EntryKey]:
        """What other hosts' entries would bring back, or hide, once these have changed here."""
        keys = {at for at in changed if at.kind not in ("order", "transfer", "chest")}
        copies = filter(protects, self._in(self._others) if keys else ())
        return [entry.address for entry in copies if self._here(entry) in keys]

    def shelve_permits(
        self, last_age: int, dimension: str | None, kept: Collection[EntryKey]
    ) -> None:
        """Those of one dimension or, with None, of the whole world."""
        self._survey()
        scopes = [self.scope_of(dimension)] if dimension else self._own
        entries = [e for e in self._in(scopes) if permits(e) and e.address not in kept]
        moved = {
            e.address._replace(scope=str(_read(e.scope)._replace(until=str(last_age)))): e.value
            for e in entries
        }
        clocks = (
            [self.clock_of(dimension)] if dimension else [e.address for e in self._of_clocks("age")]
        )
        self._memory.write(moved, [*clocks, *(entry.address for entry in entries)])

    def doubted(self, bot: str, owner: str | None) -> list[Entry]:
        """The owner's chests, permits and orders that their word would bring into force here."""
        self._survey()
        here = {entry.address for entry in self._in(self._own)}
        noes = (e.value for e in self._of_clocks("declined") if e.key == owner_scope(owner))
        declined, entries = max(noes, default=0), self._in(self._others)
        grants = {(e.scope, e.key): e.value for e in entries if e.kind == "grant"}

        def is_theirs(entry: Entry) -> bool:
            if entry.kind == "order":
                sender = owner_scope(entry.value.sender)
                return entry.key.rpartition(" ")[0] == bot and sender == owner_scope(owner)
            given_by = grants.get((entry.scope, f"{entry.kind} {entry.key}"))
            fresh = entry.kind in ("chest", "permit") and self._here(entry) not in here
            return (
                fresh and owner is not None and owner.casefold() in (given_by or [owner.casefold()])
            )

        return [e for e in filter(permits, entries) if e.id > declined and is_theirs(e)]

    def adopt(self, doubted: list[Entry], bot: str) -> None:
        """With them come their grants, and the stations and loads that the bot left there."""
        worlds = {_read(entry.scope).within(None) for entry in doubted}
        grants = {(entry.scope, f"{entry.kind} {entry.key}") for entry in doubted}
        along = [
            e
            for e in self._in(self._others)
            if (e.kind in ("station", "load") and _read(e.scope).within(None) in worlds)
            or (e.kind == "grant" and (e.scope, e.key) in grants)
        ]
        taken = {entry.key for entry in self._memory.entries(self.scope, "order")}
        free = (key for number in count(1) if (key := f"{bot} {number}") not in taken)
        moved = {
            self._here(e)._replace(key=next(free) if e.kind == "order" else e.key): e.value
            for e in (*doubted, *along)
        }
        self._memory.write(moved, [entry.address for entry in (*doubted, *along)])

    def decline(self, doubted: list[Entry], owner: str | None) -> None:
        """They stay where they are, for the world that they belong to."""
        at = EntryKey(_CLOCK + self.scope, "declined", owner_scope(owner))
        self._memory.write({at: max(entry.id for entry in doubted)})

    def _survey(self) -> None:
        self._own, self._others = [], []
        for scope in self._memory.scopes():
            if (read := WorldScope.read(scope)) is None or read.seed != self._world.seed:
                continue
            if read.within(None) == self._world:
                self._own.append(scope)
            elif self._has_seed or read.host == self._world.host:
                self._others.append(scope)

    def _in(self, scopes: Iterable[str]) -> list[Entry]:
        return sorted(entry for scope in scopes for entry in self._memory.entries(scope))

    def _here(self, entry: Entry) -> EntryKey:
        """Its address, were it this world's own."""
        return EntryKey(self.scope_of(dimension_of(entry.scope)), entry.kind, entry.key)

    def _of_clocks(self, kind: str) -> list[Entry]:
        ours = f"{_CLOCK}{self.scope} "
        return [e for e in self._memory.entries(kind=kind) if f"{e.scope} ".startswith(ours)]


@lru_cache(maxsize=64)
def _read(scope: str) -> WorldScope:
    read = WorldScope.read(scope)
    assert read is not None
    return read
