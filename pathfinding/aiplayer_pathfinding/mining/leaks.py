"""Ore with water or lava behind it, which can be had if the leak is plugged at once."""

from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, LAVA, SOLID, WET
from aiplayer_pathfinding.mining.mineable import is_only_wet
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside
from aiplayer_world.sight import REACH

_MOST_LEAKS = 2  # of water. Of lava only one, which is plugged well before it begins to run


def leaks_to_plug(grid: Grid, eye: Vec, ore: Pos) -> list[Pos]:
    """The cells to fill through the hole that the ore leaves; none if it cannot safely be had."""
    leaks = [cell for face in (Face.UP, *SIDES) if grid.flags(cell := beside(ore, face)) & WET]
    hot = any(grid.flags(cell) & LAVA for cell in leaks)
    if not leaks or len(leaks) > (1 if hot else _MOST_LEAKS) or not is_only_wet(grid, ore):
        return []
    if grid.flags(beside(ore, Face.UP)) & FALLS or not grid.flags(beside(ore, Face.DOWN)) & SOLID:
        return []
    fluids = (grid.terrain.name(cell) in ("water", "lava") for cell in leaks)
    if not all(fluids) or any(grid.off_limits(cell) for cell in leaks):
        return []
    return leaks if all(support_for(grid, eye, cell, REACH, ore) for cell in leaks) else []
