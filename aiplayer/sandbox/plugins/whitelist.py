"""The game's whitelist in offline mode, which a fresh server has on from 26.3."""

import json
from typing import Any
from uuid import UUID

from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.plugins.plugin import Plugin
from aiplayer_protocol.keys import offline_uuid


class Whitelist(Plugin):
    def __init__(self) -> None:
        self.on = True
        self._listed: set[UUID] = set()
        self._user_cache: dict[str, UUID] = {}

    def add(self, name: str) -> None:
        """As /whitelist add, when Mojang knows no such name (CachedUserNameToIdResolver)."""
        self._listed.add(self._user_cache.get(name.lower()) or offline_uuid(name.lower()))

    def reload(self, whitelist_json: str) -> None:
        self._listed = {UUID(entry["uuid"]) for entry in json.loads(whitelist_json)}

    def refusal(self, name: str) -> dict[str, Any] | None:
        if self.on and offline_uuid(name) not in self._listed:
            return {"translate": "multiplayer.disconnect.not_whitelisted"}
        return None

    def joined(self, seat: PlayerConnection) -> None:
        self._user_cache[seat.player.name.lower()] = seat.player.uuid
