"""The attributes of walking and digging. The game's client acts on these alone."""

from typing import Any
from uuid import NAMESPACE_URL, uuid3

from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world import digging
from aiplayer_world.attributes import MULTIPLY_TOTAL, Attribute, Modifier
from aiplayer_world.inventory import HEAD

_SPEED = "movement_speed"
_USUAL = {
    name: Attribute(base) for name, base in {_SPEED: 0.10000000149011612, **digging.BASES}.items()
}
_IN_SCHEMAS = {_SPEED: "generic.movement_speed", digging.BREAK_SPEED: "player.block_break_speed"}
_PACES = {"speed": 0.2, "slowness": -0.15}  # for each level


class Attributes:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._shown = dict(_USUAL)

    def tick(self) -> None:
        seat, player = self._seat, self._seat.player
        levels, backpack = player.levels, player.backpack
        paces = [
            Modifier(f"effect.{name}", share * levels[name], MULTIPLY_TOTAL)
            for name, share in _PACES.items()
            if name in levels
        ]
        self._show(_SPEED, *paces)
        if seat.features.enchantment_attributes:
            self._show(digging.BREAK_SPEED)
            self._show(digging.MINING_EFFICIENCY, *digging.tool_modifiers(backpack.held))
            self._show(digging.SUBMERGED_SPEED, *digging.helmet_modifiers(backpack.slots[HEAD]))

    def show_again(self) -> None:
        """A client forgets them at a death."""
        self._shown = dict(_USUAL)

    def _show(self, name: str, *modifiers: Modifier) -> None:
        attribute = self._seat.player.attributes.get(name, _USUAL[name])
        if modifiers:
            attribute = attribute.modified(*modifiers)
        if attribute == self._shown[name]:
            return
        self._shown[name], key = attribute, _IN_SCHEMAS.get(name, name)
        listed = [
            {"uuid": self._id(id), "amount": amount, "operation": operation}
            for id, amount, operation in modifiers
        ]
        entry = {
            "key": key,
            "name": f"minecraft:{key}",
            "value": attribute.base,
            "modifiers": listed,
        }
        fields = {"entityId": self._seat.player.id, "properties": [entry]}
        self._seat.send("entity_update_attributes", fields)

    def _id(self, name: str) -> Any:
        name = f"minecraft:{name}"
        return name if self._seat.features.enchantment_attributes else uuid3(NAMESPACE_URL, name)
