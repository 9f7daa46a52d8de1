"""World border packets become the terrain's border."""

import math

from aiplayer.client.context import Fields, WorldHandlers
from aiplayer_protocol.features import Features
from aiplayer_world.border import WIDEST
from aiplayer_world.state import World
from aiplayer_world.ticks import TICK_S


class WorldBorder:
    def __init__(self, features: Features) -> None:
        self._ticks_per_unit = 1 if features.border_in_ticks else 1 / (1000 * TICK_S)

    @property
    def handlers(self) -> WorldHandlers:
        return {
            "initialize_world_border": self._begin,
            "world_border_center": _centre,
            "world_border_lerp_size": self._move,
            "world_border_size": _size,
        }

    def _begin(self, world: World, fields: Fields) -> None:
        world.terrain.border.furthest = max(1, fields["portalTeleportBoundary"])
        _centre(world, fields)
        self._move(world, fields)

    def _move(self, world: World, fields: Fields) -> None:
        size, target = _width(fields["oldDiameter"]), _width(fields["newDiameter"])
        world.terrain.border.resize(size, target, round(fields["speed"] * self._ticks_per_unit))


def _centre(world: World, fields: Fields) -> None:
    if math.isfinite(fields["x"]) and math.isfinite(fields["z"]):
        world.terrain.border.place(fields["x"], fields["z"])


def _size(world: World, fields: Fields) -> None:
    size = _width(fields["diameter"])
    world.terrain.border.resize(size, size, 0)


def _width(sent: float) -> float:
    """One that is no width at all counts as no border."""
    return sent if 0 < sent < WIDEST else WIDEST
