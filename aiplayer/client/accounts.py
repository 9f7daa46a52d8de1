"""Who the bot is to a server."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from uuid import UUID

from aiplayer_protocol.keys import ChatKeys, offline_uuid

if TYPE_CHECKING:  # the settings import this, and `plan` and `parse` need no Twisted
    from twisted.internet.defer import Deferred


@dataclass(frozen=True, slots=True)
class Account:
    """A name, and for an online account the means to prove it.

    `join` tells the session service the server's digest. The message of its failure is shown to
    the user, and the failure ends all retrying unless it has a false `permanent` attribute.
    `renew_keys` asks for the current chat keys. It gives None if there are none to be had.
    """

    name: str
    uuid: UUID
    join: Callable[[str], "Deferred[None]"] | None = field(default=None, repr=False)
    keys: ChatKeys | None = field(default=None, repr=False)
    renew_keys: Callable[[], "Deferred[ChatKeys | None]"] | None = field(default=None, repr=False)


def offline(name: str) -> Account:
    """The account that a server in offline mode gives to this name."""
    return Account(name, offline_uuid(name))
