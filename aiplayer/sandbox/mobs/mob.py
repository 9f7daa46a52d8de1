"""A mob's state, and its body: vanilla's walk and fall, without the finer points of a player's."""

from collections import deque
from dataclasses import dataclass, field
from itertools import product
from math import ceil, floor

from aiplayer.sandbox.body.damage import HurtCooldown
from aiplayer.sandbox.mobs.species import Species
from aiplayer.sandbox.player import Player
from aiplayer_world.collision import move_with_step, sweep
from aiplayer_world.gamedata import LAVA, WATER
from aiplayer_world.geometry import CUBE, Box, Vec
from aiplayer_world.inventory import Stack
from aiplayer_world.physics import GRAVITY, JUMP_SPEED
from aiplayer_world.tables import tables
from aiplayer_world.terrain import Terrain

TRAIL_TICKS = 20
GEAR_SLOTS = ("mainhand", "offhand", "feet", "legs", "chest", "head")  # as packets number them
RESTING: Vec = (0.0, -GRAVITY * 0.98, 0.0)

# The share of its level speed that a body keeps from one tick to the next.
_AIR_DRAG, _GROUND_DRAG, _FLUID_DRAG = 0.91, 0.546, {WATER: 0.8, LAVA: 0.5}


@dataclass(slots=True, eq=False)
class Mob:
    id: int
    kind: str
    species: Species
    position: Vec
    width: float
    height: float
    health: float
    max_health: float = 0.0
    eye_height: float = 0.0
    size: int = 1  # of a slime
    steadiness: float = 0.0  # the share of knockback that it resists
    calls_help: float = 0.0  # a zombie's chance to, when it is hurt on hard
    name: str | None = None
    tame: bool = False
    baby: bool = False
    colour: str = "white"
    sheared: bool = False
    no_ai: bool = False  # It neither thinks nor moves.
    persistent: bool = False
    mate: "Mob | None" = None
    lure: Player | None = None  # who holds its food
    age: int = 0  # below 0, the ticks until a calf is grown; above, those of a parent's rest
    foe: tuple[Player, int] | None = None  # who hit it last, and when
    velocity: Vec = RESTING
    yaw: float = 0.0
    on_ground: bool = False
    resting: bool = False  # It stands still, and its body costs nothing.
    idle_until: int = 0  # Before this tick its mind has nothing to do.
    level_ground: tuple[int, int, int, int, float] | None = None  # cells that it can cross freely
    fluid: int = 0
    fallen: float = 0.0
    burning: int = 0  # ticks left
    soaked: int = 0  # ticks that a zombie has spent under water
    aggressive: bool = False
    swelling: bool = False
    drinking: bool = False
    died_at: int | None = None
    gear: dict[str, Stack] = field(default_factory=dict)  # by the names in GEAR_SLOTS
    cooldown: HurtCooldown = field(default_factory=HurtCooldown)
    trail: deque[tuple[int, Vec]] = field(default_factory=lambda: deque(maxlen=TRAIL_TICKS))

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def weapon(self) -> str:
        held = self.gear.get("mainhand")
        return held.item if held else "air"

    @property
    def column(self) -> tuple[int, int]:
        return floor(self.position[0]) >> 4, floor(self.position[2]) >> 4

    @property
    def eye(self) -> Vec:
        x, y, z = self.position
        return x, y + self.eye_height, z

    @property
    def box(self) -> Box:
        return self.box_at(self.position)

    def box_at(self, position: Vec) -> Box:
        (x, y, z), half = position, self.width / 2
        return x - half, y, z - half, x + half, y + self.height, z + half

    def recent_boxes(self, now: int) -> list[Box]:
        """Where a client may believe it to be, newest first."""
        left = [spot for tick, spot in reversed(self.trail) if now - tick <= TRAIL_TICKS]
        return [self.box_at(spot) for spot in (self.position, *left)]

    def launch(self, velocity: Vec) -> None:
        self.velocity = velocity
        self.disturb()

    def disturb(self) -> None:
        self.resting, self.idle_until, self.level_ground = False, 0, None


@dataclass(slots=True)
class Stride:
    """What a mind asks of the body for one tick."""

    east: float  # with `south`, a direction of length 1 or less
    south: float
    speed: float
    jump: bool = False


def move(terrain: Terrain, mob: Mob, stride: Stride | None) -> float:
    """One tick of the body. Returns the height of a fall that has just ended."""
    x, y, z = mob.position
    cell = terrain.get(floor(x), floor(y + 0.4), floor(z))
    mob.fluid = tables(terrain.blocks).fluid[cell]
    drag = _FLUID_DRAG[mob.fluid] if mob.fluid else _GROUND_DRAG if mob.on_ground else _AIR_DRAG
    wish = vx, vy, vz = _driven(mob, stride)
    if mob.on_ground and vy < 0 and _on_level_ground(terrain, mob, x + vx, z + vz):
        dx, dy, dz = vx, 0.0, vz
    else:
        dx, dy, dz = move_with_step(terrain, mob.box, wish, mob.on_ground)
    mob.position = x + dx, y + dy, z + dz
    mob.on_ground = vy < 0 and dy != vy
    blocked = dx != vx or dz != vz
    mob.velocity = (
        vx * drag if dx == vx else 0.0,
        _rise(terrain, mob, vy if dy == vy else 0.0, blocked),
        vz * drag if dz == vz else 0.0,
    )
    mob.resting = mob.on_ground and not mob.fluid and abs(vx) + abs(vz) < 0.003
    mob.fallen = 0.0 if mob.fluid or (blocked and mob.species.climbs) else mob.fallen - min(dy, 0)
    if not mob.on_ground:
        return 0.0
    fallen, mob.fallen = mob.fallen, 0.0
    return fallen


def glide(terrain: Terrain, mob: Mob, drag: float) -> bool:
    """One tick of a flyer or a swimmer, which does not fall. Whether a wall stopped it."""
    (x, y, z), (vx, vy, vz) = mob.position, mob.velocity
    dx, dy, dz = sweep(terrain, mob.box, mob.velocity)
    mob.position = x + dx, y + dy, z + dz
    mob.velocity = vx * drag * (dx == vx), vy * drag * (dy == vy), vz * drag * (dz == vz)
    mob.fluid = tables(terrain.blocks).fluid[terrain.get(floor(x), floor(y + 0.4), floor(z))]
    mob.on_ground, mob.resting, mob.fallen = vy < 0 and dy != vy, False, 0.0
    return dx != vx or dz != vz


def _on_level_ground(terrain: Terrain, mob: Mob, x: float, z: float) -> bool:
    """Whether the body at x, z has whole blocks under it and none in it, as in most ticks."""
    half, y = mob.width / 2, mob.position[1]
    cells = floor(x - half), floor(x + half), floor(z - half), floor(z + half), y
    if cells == mob.level_ground:
        return True
    if y % 1:
        return False
    get, boxes, feet = terrain.get, tables(terrain.blocks).boxes, floor(y)
    for cx, cz in product(range(cells[0], cells[1] + 1), range(cells[2], cells[3] + 1)):
        if boxes[get(cx, feet - 1, cz)] != CUBE:
            return False
        for cy in range(feet, ceil(y + mob.height)):
            if boxes[get(cx, cy, cz)]:
                return False
    mob.level_ground = cells
    return True


def _driven(mob: Mob, stride: Stride | None) -> Vec:
    vx, vy, vz = mob.velocity
    if mob.fluid and not mob.species.sinks:
        vy += 0.032  # It paddles in four ticks of five.
    if stride is None:
        return vx, vy, vz
    # A mob presses its keys only as hard as its speed, so on the ground that counts twice.
    force = 0.98 * stride.speed * (stride.speed if mob.on_ground and not mob.fluid else 0.02)
    if stride.jump and mob.on_ground:
        vy = JUMP_SPEED
    return vx + stride.east * force, vy, vz + stride.south * force


def _rise(terrain: Terrain, mob: Mob, vy: float, blocked: bool) -> float:
    """The upward speed for the next tick."""
    if mob.fluid:
        return 0.3 if blocked and _near_surface(terrain, mob) else vy * 0.8 - GRAVITY / 16
    if blocked and mob.species.climbs:
        vy = 0.2
    elif vy < 0 and mob.kind == "chicken":
        vy *= 0.6
    return (vy - GRAVITY) * 0.98


def _near_surface(terrain: Terrain, mob: Mob) -> bool:
    x, y, z = mob.position
    return not terrain.blocks.fluid[terrain.get(floor(x), floor(y + 1), floor(z))]
