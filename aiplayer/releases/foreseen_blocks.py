"""Blocks of 26.3 that have no kin. Their shapes and hardness were read from the game's source."""

from collections.abc import Mapping

from aiplayer_world.geometry import Box

BREAK_AT_ONCE = ("red_shrub", "shelf_mushroom")

# A cap and a stalk for each age, in sixteenths, as they grow northwards from a trunk.
_SHELF_MUSHROOM: Mapping[str, tuple[Box, ...]] = {
    "0": ((3, 9, 9, 13, 11, 16), (5, 8, 12, 11, 9, 16)),
    "1": ((1, 8, 6, 15, 11, 16), (4, 6, 10, 12, 8, 16)),
}
_CLOCKWISE = ("north", "east", "south", "west")


def foreseen_shape(name: str, state: Mapping[str, str]) -> tuple[Box, ...] | None:
    boxes = _SHELF_MUSHROOM.get(state.get("age", ""))
    if name != "shelf_mushroom" or boxes is None or state.get("facing") not in _CLOCKWISE:
        return None
    for _ in range(_CLOCKWISE.index(state["facing"])):
        boxes = tuple((16 - z1, y0, x0, 16 - z0, y1, x1) for x0, y0, z0, x1, y1, z1 in boxes)
    return tuple(
        (x0 / 16, y0 / 16, z0 / 16, x1 / 16, y1 / 16, z1 / 16) for x0, y0, z0, x1, y1, z1 in boxes
    )
