"""Telling whether what is remembered was learned in this very world.

The hashed seed is all that a server tells of its world, and a copy or a fresh start has the same
one. So what protects follows the seed to any host. What permits needs the same host and a clock
that has not run backwards, or else the owner's word.
"""

from collections.abc import Collection, Iterable
from itertools import count

from aiplayer.memory.store import Entry, EntryKey, Memory, owner_scope, world_scope
from aiplayer_world.state import World

_SHELF = " until "  # in the scope of what was set aside when the world's age ran backwards


def protects(entry: Entry) -> bool:
    if entry.kind == "grant":
        return not entry.key.startswith("chest")
    return entry.kind in ("zone", "place", "build") or (entry.kind == "permit" and not entry.value)


def permits(entry: Entry) -> bool:
    kinds = ("chest", "permit", "grant", "order", "station", "load")
    return entry.kind in kinds and not protects(entry)


class SameWorld:
    """One dimension of a world, as the memory knows it. Raises MemoryFault."""

    def __init__(self, memory: Memory, host: str, world: World) -> None:
        self._memory = memory
        self.scope = world_scope(host, world.hashed_seed, world.dimension)
        self.age_at = EntryKey(f"clock of {self.scope}", "age", "")
        # Servers that hide their seed send 0, which says nothing.
        self._land = [str(world.hashed_seed), world.dimension] if world.hashed_seed else None
        self._others: list[str] = []

    def entries(self) -> list[Entry]:
        """Its own, and those from other hosts that protect."""
        self._others = [scope for scope in self._memory.scopes() if self._is_alike(scope)]
        own = self._memory.entries(self.scope)
        found = {(e.kind, e.key): e for e in (*filter(protects, self._elsewhere()), *own)}
        return sorted(found.values())

    def copies_of(self, changed: Iterable[EntryKey]) -> list[EntryKey]:
        """What other hosts' entries would bring back, or hide, once these have changed here."""
        keys = {
            (at.kind, at.key) for at in changed if at.kind not in ("order", "transfer", "chest")
        }
        copies = filter(protects, self._elsewhere() if keys else ())
        return [entry.address for entry in copies if (entry.kind, entry.key) in keys]

    def last_age(self) -> int | None:
        age: int | None = self._memory.get(self.age_at)
        return age

    def shelve_permits(self, last_age: int, kept: Collection[EntryKey]) -> None:
        shelf = f"{self.scope}{_SHELF}{last_age}"
        entries = [
            e for e in self._memory.entries(self.scope) if permits(e) and e.address not in kept
        ]
        moved = {EntryKey(shelf, entry.kind, entry.key): entry.value for entry in entries}
        self._memory.write(moved, [self.age_at, *(entry.address for entry in entries)])

    def doubted(self, bot: str, owner: str | None) -> list[Entry]:
        """The owner's chests, permits and orders that their word would bring into force here."""
        here = {(entry.kind, entry.key) for entry in self._memory.entries(self.scope)}
        declined = self._memory.get(self._declined_at(owner)) or 0
        entries = self._elsewhere()
        grants = {(e.scope, e.key): e.value for e in entries if e.kind == "grant"}

        def is_theirs(entry: Entry) -> bool:
            if entry.kind == "order":
                sender = owner_scope(entry.value.sender)
                return entry.key.rpartition(" ")[0] == bot and sender == owner_scope(owner)
            given_by = grants.get((entry.scope, f"{entry.kind} {entry.key}"))
            fresh = entry.kind in ("chest", "permit") and (entry.kind, entry.key) not in here
            return (
                fresh and owner is not None and owner.casefold() in (given_by or [owner.casefold()])
            )

        return [e for e in filter(permits, entries) if e.id > declined and is_theirs(e)]

    def adopt(self, doubted: list[Entry], bot: str) -> None:
        """With them come their grants, and the stations and loads that the bot left there."""
        scopes, grants = {e.scope for e in doubted}, {f"{e.kind} {e.key}" for e in doubted}
        along = [
            entry
            for entry in self._elsewhere()
            if entry.scope in scopes
            and (
                entry.kind in ("station", "load") or (entry.kind == "grant" and entry.key in grants)
            )
        ]
        taken = {entry.key for entry in self._memory.entries(self.scope, "order")}
        free = (key for number in count(1) if (key := f"{bot} {number}") not in taken)
        moved = {
            EntryKey(self.scope, e.kind, next(free) if e.kind == "order" else e.key): e.value
            for e in (*doubted, *along)
        }
        self._memory.write(moved, [entry.address for entry in (*doubted, *along)])

    def decline(self, doubted: list[Entry], owner: str | None) -> None:
        """They stay where they are, for the world that they belong to."""
        self._memory.write({self._declined_at(owner): max(entry.id for entry in doubted)})

    def _declined_at(self, owner: str | None) -> EntryKey:
        return EntryKey(self.age_at.scope, "declined", owner_scope(owner))

    def _elsewhere(self) -> list[Entry]:
        return sorted(entry for scope in self._others for entry in self._memory.entries(scope))

    def _is_alike(self, scope: str) -> bool:
        world, shelved, _ = scope.partition(_SHELF)
        if world == self.scope:
            return bool(shelved)
        return world.startswith("world ") and world.split(" ")[2:] == self._land
