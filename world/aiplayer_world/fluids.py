"""Water and lava: how deep a player is in them, and where they push."""

from math import ceil, floor, hypot

from aiplayer_world.gamedata import LAVA, WATER
from aiplayer_world.geometry import CUBE, Box, Pos, Vec, block_at
from aiplayer_world.motion import Motion
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

WADING_DEPTH = 0.4  # up to here a player can still jump, and a current has less than its full force
_CURRENT = {WATER: 0.014, LAVA: 0.007 / 3}
_LEAST_PUSH = 0.0045  # enough to get a resting player past the cut-off for small speeds
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

Wet = list[tuple[int, Pos]]  # cells, each with its fluid


def wet_cells(terrain: Terrain, box: Box, margin: float = 0.001) -> Wet:
    """The cells with any fluid that the box reaches into by more than the margin."""
    x0, y0, z0, x1, y1, z1 = box
    get, fluid_of = terrain.get, tables(terrain.blocks).fluid
    heights = range(floor(y0 + margin), ceil(y1 - margin))
    depths = range(floor(z0 + margin), ceil(z1 - margin))
    wet: Wet = []
    for x in range(floor(x0 + margin), ceil(x1 - margin)):
        for y in heights:
            for z in depths:
                if fluid := fluid_of[get(x, y, z)]:
                    wet.append((fluid, (x, y, z)))
    return wet


def immerse(terrain: Terrain, motion: Motion, wet: Wet, fluid: int) -> float:
    """Let the current of one fluid push the player. Returns its depth above the feet."""
    depth = push_x = push_y = push_z = 0.0
    touched = 0
    for kind, pos in wet:
        if kind == fluid and (here := surface(terrain, pos) - motion.y - 0.001) > 0:
            depth = max(depth, here)
            force = depth if depth < WADING_DEPTH else 1.0
            flow_x, flow_y, flow_z = flow(terrain, pos)
            push_x += flow_x * force
            push_y += flow_y * force
            push_z += flow_z * force
            touched += 1
    if length := hypot(push_x, push_y, push_z):
        scale = _CURRENT[fluid] / touched
        if abs(motion.vx) < 0.003 and abs(motion.vz) < 0.003:
            scale = max(scale, _LEAST_PUSH / length)
        motion.vx += push_x * scale
        motion.vy += push_y * scale
        motion.vz += push_z * scale
    return depth


def fluid_at(terrain: Terrain, point: Vec) -> int:
    """The fluid in the cell of a point, or 0."""
    return tables(terrain.blocks).fluid[terrain.get(*block_at(point))]


def eyes_in_water(terrain: Terrain, motion: Motion) -> bool:
    eye = motion.eye
    return fluid_at(terrain, eye) == WATER and eye[1] < surface(terrain, block_at(eye))


def surface(terrain: Terrain, pos: Pos) -> float:
    """The height at which the fluid in a cell ends."""
    x, y, z = pos
    table, state = tables(terrain.blocks), terrain.get(x, y, z)
    covered = table.fluid[terrain.get(x, y + 1, z)] == table.fluid[state]
    return y + (1 if covered else table.fluid_ninths[state] / 9)


def flow(terrain: Terrain, pos: Pos) -> Vec:
    """The direction of the current in a cell of fluid: a unit vector, or zero."""
    x, y, z = pos
    get, table = terrain.get, tables(terrain.blocks)
    state = get(x, y, z)
    fluid, own = table.fluid[state], table.fluid_ninths[state]
    east = south = 0
    for dx, dz in _SIDES:
        side = get(x + dx, y, z + dz)
        if table.fluid[side] == fluid:
            slope = own - table.fluid_ninths[side]
        elif table.fluid[side] or table.boxes[side]:
            continue
        elif table.fluid[below := get(x + dx, y - 1, z + dz)] == fluid:
            slope = own + 8 - table.fluid_ninths[below]
        else:
            continue
        east += dx * slope
        south += dz * slope
    level = _unit(east, 0.0, south)
    falls_along_wall = table.fluid_falls[state] and any(
        table.boxes[get(x + dx, y + dy, z + dz)] == CUBE for dx, dz in _SIDES for dy in (0, 1)
    )
    return _unit(level[0], -6.0, level[2]) if falls_along_wall else level


def _unit(x: float, y: float, z: float) -> Vec:
    length = hypot(x, y, z) or 1.0
    return x / length, y / length, z / length
