"""Each owner's UUID on each server: the one first seen there."""

from contextlib import suppress
from uuid import UUID

from aiplayer.client.client import Client
from aiplayer.memory.scopes import server_scope
from aiplayer.memory.store import EntryKey, Memory, MemoryFault


class Identities:
    """They are read anew each time, since `aiplayer memory` may have corrected one."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._known: dict[EntryKey, str | None] = {}  # for when the memory fails
        self._unsaved: set[EntryKey] = set()

    def of(self, client: Client, owner: str) -> UUID | None:
        at = _address(client, owner)
        with suppress(MemoryFault):  # the keeper reports it
            if at in self._unsaved:
                self._memory.write({at: self._known[at]})
                self._unsaved.remove(at)
            self._known[at] = self._memory.get(at)
        try:
            return UUID(self._known.get(at) or "")
        except ValueError:
            return None

    def bind(self, client: Client, owner: str, uuid: UUID) -> None:
        at = _address(client, owner)
        self._known[at] = str(uuid)
        self._unsaved.add(at)
        self.of(client, owner)

    def number(self, client: Client, owner: str) -> int | None:
        """Of its entry in the memory."""
        at = _address(client, owner)
        with suppress(MemoryFault):
            entries = self._memory.entries(at.scope, at.kind)
            return next((entry.id for entry in entries if entry.key == at.key), None)
        return None


def _address(client: Client, owner: str) -> EntryKey:
    """A server that changes its mode gives every player another UUID."""
    mode = "online" if client.online_mode else "offline"
    return EntryKey(f"{server_scope(client.server)} {mode}", "identity", owner)
