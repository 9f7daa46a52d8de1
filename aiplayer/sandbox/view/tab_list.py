"""Tells one client who is online, in whatever dimension."""

from typing import Any

from aiplayer.sandbox.player import GAME_MODES, Player
from aiplayer.sandbox.player_connection import PlayerConnection

_ADD_PLAYER, _GAME_MODE, _LISTED, _LATENCY = 1, 4, 8, 16


class TabList:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._listed: list[Player] = []

    def tick(self) -> None:
        online = list(self._seat.level.online.values())
        if online == self._listed:
            return
        if left := [player.uuid for player in self._listed if player not in online]:
            self._seat.send("player_remove", {"players": left})
        if joined := [_tab_entry(player) for player in online if player not in self._listed]:
            actions = _ADD_PLAYER | _GAME_MODE | _LISTED | _LATENCY
            self._seat.send("player_info", {"action": actions, "data": joined})
        for player in online:
            if not (player.collides or player in self._listed):
                self._seat.send("teams", self._team_of_one(player))
        self._listed = online

    def _team_of_one(self, player: Player) -> dict[str, Any]:
        """That is how a server tells clients that somebody does not push."""
        blank = self._seat.text({"text": ""})
        return {
            **{"team": player.name, "mode": 0, "players": [player.name], "collisionRule": "never"},
            **{"name": blank, "prefix": blank, "suffix": blank, "nameTagVisibility": "always"},
            **{"friendlyFire": 0, "flags": 0, "formatting": 0},
        }


def _tab_entry(player: Player) -> dict[str, Any]:
    return {
        "uuid": player.uuid,
        "player": {"name": player.name, "properties": []},
        "gamemode": GAME_MODES.index(player.game_mode),
        "listed": 1,
        "latency": 0,
    }
