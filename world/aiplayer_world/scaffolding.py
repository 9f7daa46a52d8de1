"""Scaffolding, whose shape depends on who meets it: it bears from above, and stops nothing else."""

from math import floor

from aiplayer_world.geometry import Box
from aiplayer_world.tables import HANGING_SCAFFOLD, tables
from aiplayer_world.terrain import Terrain

PLATE = 2 / 16  # how thick its top is, and the bottom of one that juts out
_ABOVE = 1e-5  # feet so far under a face still count as over it


def scaffold_floors(terrain: Terrain, room: Box, feet: float, sneaking: bool = False) -> list[Box]:
    """The plates in `room` that bear a body whose feet are at that height.

    Whoever sneaks sinks through a top, but not out of the bottom of a piece that juts out.
    """
    x0, y0, z0, x1, _, z1 = room
    get, scaffold = terrain.get, tables(terrain.blocks).scaffold
    floors: list[Box] = []
    for y in range(floor(y0), floor(feet + _ABOVE) + 1):
        for x in range(floor(x0), floor(x1) + 1):
            for z in range(floor(z0), floor(z1) + 1):
                if not (kind := scaffold[get(x, y, z)]) or x >= x1 or z >= z1:
                    continue
                if feet > y + 1 - _ABOVE and not sneaking:
                    floors.append((x, y + 1 - PLATE, z, x + 1, y + 1, z + 1))
                elif kind == HANGING_SCAFFOLD and y + PLATE > y0:
                    floors.append((x, y, z, x + 1, y + PLATE, z + 1))
    return floors
