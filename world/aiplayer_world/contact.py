"""What blocks do to a player who stands on them, climbs them or is inside them."""

from math import floor

from aiplayer_world.collision import collides
from aiplayer_world.gamedata import BlockType, GameData
from aiplayer_world.geometry import CUBE, Box, Pos, Vec, block_at
from aiplayer_world.motion import HALF_WIDTH, WIDTH, Motion
from aiplayer_world.scaffolding import scaffold_floors
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

_LANDING_DEPTH = 0.2  # the block that is landed on, or stood on, is this far under the feet

_SNARES: dict[str, Vec] = {
    "cobweb": (0.25, 0.05, 0.25),
    "sweet_berry_bush": (0.8, 0.75, 0.8),
    "powder_snow": (0.9, 1.5, 0.9),
}
_SNOW_CRUST = 0.8999999761581421  # 0.9 as a 32-bit float
_HONEY_SLIDE_SPEED = 0.05
_SQUEEZE_SPEED = 0.1


def block_at_feet(terrain: Terrain, motion: Motion) -> BlockType:
    return terrain.blocks.type(terrain.get(floor(motion.x), floor(motion.y), floor(motion.z)))


def cell_underfoot(motion: Motion, depth: float = _LANDING_DEPTH) -> Pos:
    x, z = motion.support or (floor(motion.x), floor(motion.z))
    return x, floor(motion.y - depth), z


def block_underfoot(terrain: Terrain, motion: Motion, depth: float = 0.500001) -> BlockType:
    """The block that sets the grip: ice is slippery through a carpet, but not through a chest."""
    x, y, z = cell_underfoot(motion, depth)
    return terrain.blocks.type(terrain.get(x, y, z))


def speed_factor(terrain: Terrain, motion: Motion) -> float:
    feet = block_at_feet(terrain, motion)
    if feet.speed_factor != 1 or feet.name in ("water", "bubble_column"):
        return feet.speed_factor
    return block_underfoot(terrain, motion).speed_factor


def jump_factor(terrain: Terrain, motion: Motion) -> float:
    factor = block_at_feet(terrain, motion).jump_factor
    return factor if factor != 1 else block_underfoot(terrain, motion).jump_factor


def on_climbable(data: GameData, terrain: Terrain, motion: Motion) -> bool:
    x, y, z = floor(motion.x), floor(motion.y), floor(motion.z)
    state = terrain.get(x, y, z)
    return state != data.blocks.air and climbable(data, state, terrain.get(x, y - 1, z))


def climbable(data: GameData, state: int, below: int) -> bool:
    blocks = data.blocks
    name = blocks.name(state)
    if not name.endswith("_trapdoor"):
        return name in data.block_tags.get("climbable", ())
    # An open trapdoor continues the ladder below it.
    hatch = blocks.properties(state)
    return (
        hatch["open"] == "true"
        and blocks.name(below) == "ladder"
        and blocks.properties(below)["facing"] == hatch["facing"]
    )


def bears(terrain: Terrain, sole: Box) -> bool:
    """Whether there is something to stand on in a thin box about the feet."""
    return collides(terrain, sole) or bool(scaffold_floors(terrain, sole, sole[4]))


def breathes_bubbles(terrain: Terrain, motion: Motion) -> bool:
    return terrain.name(block_at(motion.eye)) == "bubble_column"


def on_magma(terrain: Terrain, motion: Motion) -> bool:
    """It burns all who do not sneak."""
    floor = block_at((motion.x, motion.y - 0.2, motion.z))
    return motion.on_ground and terrain.name(floor) == "magma_block"


def land(terrain: Terrain, motion: Motion) -> None:
    """End a fall, or bounce."""
    name = "" if motion.sneaking else terrain.name(cell_underfoot(motion))
    if name == "slime_block":
        motion.vy = abs(motion.vy)
        if motion.vy < 0.1:
            stickiness = 0.4 + motion.vy * 0.2
            motion.vx *= stickiness
            motion.vz *= stickiness
    else:
        motion.vy *= -0.66 if name.endswith("_bed") else 0.0


def snow_crusts(terrain: Terrain, box: Box) -> list[Box]:
    """The shapes that powder snow has for a player who comes down from a height."""
    return [
        (x, y, z, x + 1, y + _SNOW_CRUST, z + 1)
        for x, y, z in _acting_cells(terrain, box)
        if terrain.name((x, y, z)) == "powder_snow"
    ]


def touch_blocks(terrain: Terrain, motion: Motion) -> None:
    for pos in _acting_cells(terrain, motion.box):
        name = terrain.name(pos)
        if name == "bubble_column":
            _ride_bubbles(terrain, motion, pos)
        elif name == "honey_block":
            _slide_down_honey(motion, pos)
        elif name != "powder_snow" or block_at_feet(terrain, motion).name == name:
            motion.snare = _SNARES[name]
            motion.fall_distance = 0.0


def squeeze_out(terrain: Terrain, motion: Motion) -> None:
    """Push a player who is inside full blocks towards the nearest open side."""
    boxes = tables(terrain.blocks).boxes
    heights = range(floor(motion.y + 1e-7), floor(motion.y + motion.pose.height - 1e-7) + 1)

    def filled(x: int, z: int) -> bool:
        return any(boxes[terrain.get(x, y, z)] == CUBE for y in heights)

    for corner_x, corner_z in ((-1, 1), (-1, -1), (1, -1), (1, 1)):
        x, east = divmod(motion.x + corner_x * WIDTH * 0.35, 1)
        z, south = divmod(motion.z + corner_z * WIDTH * 0.35, 1)
        sides = ((east, -1, 0), (1 - east, 1, 0), (south, 0, -1), (1 - south, 0, 1))
        exits = [side for side in sides if not filled(int(x) + side[1], int(z) + side[2])]
        if exits and filled(int(x), int(z)):
            _, dx, dz = min(exits, key=lambda side: side[0])
            if dx:
                motion.vx = dx * _SQUEEZE_SPEED
            else:
                motion.vz = dz * _SQUEEZE_SPEED


def _acting_cells(terrain: Terrain, box: Box) -> list[Pos]:
    x0, y0, z0, x1, y1, z1 = box
    get, acts = terrain.get, tables(terrain.blocks).acts_on_touch
    heights = range(floor(y0 + 1e-7), floor(y1 - 1e-7) + 1)
    depths = range(floor(z0 + 1e-7), floor(z1 - 1e-7) + 1)
    return [
        (x, y, z)
        for x in range(floor(x0 + 1e-7), floor(x1 - 1e-7) + 1)
        for y in heights
        for z in depths
        if acts[get(x, y, z)]
    ]


def _ride_bubbles(terrain: Terrain, motion: Motion, pos: Pos) -> None:
    x, y, z = pos
    at_surface = terrain.name((x, y + 1, z)) in ("air", "cave_air")
    if terrain.blocks.properties(terrain.get(x, y, z))["drag"] == "true":
        motion.vy = max(-0.9 if at_surface else -0.3, motion.vy - 0.03)
    else:
        motion.vy = min(1.8, motion.vy + 0.1) if at_surface else min(0.7, motion.vy + 0.06)


def _slide_down_honey(motion: Motion, pos: Pos) -> None:
    x, y, z = pos
    off_centre = max(abs(x + 0.5 - motion.x), abs(z + 0.5 - motion.z))
    on_its_side = off_centre + 1e-7 > 7 / 16 + HALF_WIDTH and motion.y <= y + 15 / 16 - 1e-7
    if on_its_side and not motion.on_ground and motion.vy < -0.08:
        if motion.vy < -0.13:
            motion.vx *= _HONEY_SLIDE_SPEED / -motion.vy
            motion.vz *= _HONEY_SLIDE_SPEED / -motion.vy
        motion.vy = -_HONEY_SLIDE_SPEED
        motion.fall_distance = 0.0
