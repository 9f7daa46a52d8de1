"""The points at which a plugin steps in."""

from collections.abc import Mapping
from typing import Any

from protocol.versions import Version


class Plugin:
    """Changes nothing. One instance serves every connection of a sandbox."""

    def advertised(self, spoken: Version, asked: int) -> dict[str, Any] | None:
        """The version in the status, for a client that pings with that protocol number."""
        return None

    def outgoing(self, name: str, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        """A packet of the play state, as it is to reach the client."""
        return fields
