"""The servers that a login password may go to: those that are set, or the first that it met."""

from collections.abc import Collection
from contextlib import AbstractContextManager, closing, nullcontext
from hashlib import sha256
from pathlib import Path

from aiplayer.client.address import Address
from aiplayer.memory import store
from aiplayer.memory.store import Memory, MemoryFault

_SCOPE = "passwords"
_MARK_DIGITS = 3  # enough to tell a user's few passwords apart, and far too few to find one by


class LoginServers:
    """Given a data folder in place of a memory, it opens that when a server asks."""

    def __init__(self, password: str, named: Collection[Address], memory: Memory | Path) -> None:
        self._named = [str(server.canonical) for server in named]
        self._memory = memory
        # By the password and not the bot: several bots may share one, and a new one starts anew.
        mark = sha256(f"aiplayer {password}".encode()).hexdigest()[:_MARK_DIGITS]
        self._at = store.EntryKey(_SCOPE, "login", mark)

    def is_set_for(self, server: Address) -> bool:
        return str(server) in self._named

    def claim(self, server: Address) -> str | None:
        if self._named:
            return f"It is set for {', '.join(self._named)}."
        try:
            with self._opened() as memory:
                if first := memory.get(self._at):
                    return None if first == str(server) else f"It was first used on {first}."
                memory.write({self._at: str(server)})
        except MemoryFault as fault:
            return f"Its server cannot be noted. {fault}"
        return None

    def _opened(self) -> AbstractContextManager[Memory]:
        memory = self._memory
        return nullcontext(memory) if isinstance(memory, Memory) else closing(Memory(memory))
