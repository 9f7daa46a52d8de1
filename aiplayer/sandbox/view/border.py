"""Tells one client of the world border: all of it on joining, and then each change."""

from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.ticks import TICK_S

_WARNING = {"warningBlocks": 5, "warningTime": 15}


class BorderView:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._border = seat.level.terrain.border
        self._told: int | None = None
        self._centre = self._border.centre

    def tick(self) -> None:
        seat, border = self._seat, self._border
        if self._told == border.orders:
            return
        unit = 1 if seat.features.border_in_ticks else round(1000 * TICK_S)
        move = {"oldDiameter": border.size, "newDiameter": border.target}
        move["speed"] = border.ticks_left * unit
        centre = dict(zip("xz", border.centre, strict=True))
        if self._told is None:
            limit = {"portalTeleportBoundary": border.furthest}
            seat.send("initialize_world_border", centre | move | limit | _WARNING)
        elif border.ticks_left:
            seat.send("world_border_lerp_size", move)
        else:
            seat.send("world_border_size", {"diameter": border.size})
        if self._told is not None and border.centre != self._centre:
            seat.send("world_border_center", centre)
        self._told, self._centre = border.orders, border.centre
