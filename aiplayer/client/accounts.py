"""Who the bot is to a server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import UUID

from twisted.internet.defer import Deferred

from protocol.keys import ChatKeys, offline_uuid


@dataclass(frozen=True, slots=True)
class Account:
    """A name, and for an online account the means to prove it.

    `join` tells the session service the server's digest. The message of its failure is shown to
    the user, and the failure ends all retrying unless it has a false `permanent` attribute.
    """

    name: str
    uuid: UUID
    join: Callable[[str], Deferred[None]] | None = field(default=None, repr=False)
    keys: ChatKeys | None = field(default=None, repr=False)


def offline(name: str) -> Account:
    """The account that a server in offline mode gives to this name."""
    return Account(name, offline_uuid(name))
