"""The attributes that effects and Efficiency change. The game's client acts on these alone."""

from typing import Any
from uuid import NAMESPACE_URL, uuid3

from aiplayer.sandbox.player_connection import PlayerConnection

_ADD, _MULTIPLY_TOTAL = 0, 2
_SPEED, _MINING = "generic.movement_speed", "mining_efficiency"
_BASES = {_SPEED: 0.10000000149011612, _MINING: 0.0}
_PACES = {"speed": 0.2, "slowness": -0.15}  # for each level


class Attributes:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._shown: dict[str, list[tuple[str, float, int]]] = {}

    def tick(self) -> None:
        seat, player = self._seat, self._seat.player
        levels, held = player.levels, player.backpack.held
        paces = [
            (f"effect.{name}", share * levels[name], _MULTIPLY_TOTAL)
            for name, share in _PACES.items()
            if name in levels
        ]
        self._show(_SPEED, paces)
        if seat.features.enchantment_attributes:
            level = held.enchantment("efficiency") if held else 0
            bonus = "enchantment.efficiency/mainhand", level**2 + 1.0, _ADD
            self._show(_MINING, [bonus] if level else [])

    def _show(self, key: str, modifiers: list[tuple[str, float, int]]) -> None:
        if modifiers == self._shown.get(key, []):
            return
        self._shown[key] = modifiers
        listed = [
            {"uuid": self._id(name), "amount": amount, "operation": operation}
            for name, amount, operation in modifiers
        ]
        entry = {"key": key, "name": f"minecraft:{key}", "value": _BASES[key], "modifiers": listed}
        fields = {"entityId": self._seat.player.id, "properties": [entry]}
        self._seat.send("entity_update_attributes", fields)

    def _id(self, name: str) -> Any:
        name = f"minecraft:{name}"
        return name if self._seat.features.enchantment_attributes else uuid3(NAMESPACE_URL, name)
