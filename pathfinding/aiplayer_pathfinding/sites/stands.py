"""The work-stand solver: where to stand to break, use, place or pick up something."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import product

from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import BLOCKED
from aiplayer_pathfinding.goals import Goal, over
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import CLIMB, EMPTY, FALLS, FLOOR, HAZARD, LAVA, SOLID, WATER
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, block_at, foot_of
from aiplayer_world.physics import EYE_HEIGHT, Motion
from aiplayer_world.sight import REACH, Hit, aim
from aiplayer_world.switches import switchgear

_STAND_REACH = REACH - 0.3  # the body comes to rest a little off the middle of its stand
_ROOM = 2  # blocks to each side
_BANK = 3  # blocks sideways, from which a bed can be reached
_AROUND = (Face.UP, *SIDES)

# Vanilla picks up what touches the body's box grown by 1 sideways and 0.5 up and down.
PICKUP_SIDEWAYS, PICKUP_BELOW, PICKUP_ABOVE = 1.425, 0.75, 2.3


def eye_at(feet: Pos) -> Vec:
    return feet[0] + 0.5, feet[1] + EYE_HEIGHT, feet[2] + 0.5


def danger_of_breaking(grid: Grid, pos: Pos) -> str | None:
    """What would come through the hole: "water", "lava" or "gravel"."""
    fluid = grid.data.blocks.fluid
    if leak := max(fluid[grid.terrain.get(*beside(pos, face))] for face in _AROUND):
        return "water" if leak == 1 else "lava"
    if grid.flags(beside(pos, Face.DOWN)) & LAVA:
        return "lava"  # the drop would burn
    return "gravel" if grid.flags(beside(pos, Face.UP)) & FALLS else None


def submerged(grid: Grid, pos: Pos) -> bool:
    return bool(grid.flags(beside(pos, Face.UP)) & WATER)


def lies_deep(grid: Grid, pos: Pos) -> bool:
    """Under more water than one can stand in."""
    return submerged(grid, pos) and submerged(grid, beside(pos, Face.UP))


def work_goal(grid: Grid, target: Pos, act: Act) -> Goal:
    """Stands with room and support, from which the target is in reach and in sight.

    A swimmer digs at a fifth of the pace, so that is only for what no bank or shallow reaches.
    """

    @cache
    def takes_a_swimmer() -> bool:
        if act is not Act.DIG or not submerged(grid, target):
            return False
        (x, y, z), around = target, range(-_BANK, _BANK + 1)
        cells = ((x + dx, y + dy, z + dz) for dx, dy, dz in product(around, (1, 2, 3), around))
        firm = (cell for cell in cells if grid.flags(beside(cell, Face.DOWN)) & FLOOR)
        return not any(grid.can_stand(cell) and serves(cell) for cell in firm)

    def accepts(feet: Pos) -> bool:
        x, y, z = feet
        afloat = grid.flags(feet) & WATER and not grid.flags((x, y - 1, z)) & FLOOR
        return (not afloat or takes_a_swimmer()) and serves(feet)

    def serves(feet: Pos) -> bool:
        x, y, z = feet
        head = (x, y + 1, z)
        if target in (feet, head) or (act is not Act.USE and target == (x, y - 1, z)):
            return False
        if grid.flags(head) & WATER or grid.blacklist.against(act, target, feet):
            return False
        if grid.flags(feet) & CLIMB and not grid.flags((x, y - 1, z)) & (FLOOR | SOLID):
            return False  # a climber who lets go to work slides off
        if act is Act.PLACE:
            return support_for(grid, eye_at(feet), target, _STAND_REACH) is not None
        # The stand's own cells may still have to be dug out; they will not be in the way then.
        if aim(grid.terrain, eye_at(feet), target, _STAND_REACH, None, (feet, head)):
            return True
        return act is Act.USE and lid_over(grid, feet, target) is not None

    return Goal(target, accepts, radius=4, below=5, above=3)


def lid_over(grid: Grid, feet: Pos, target: Pos) -> Pos | None:
    """A trapdoor that lies against a block, and that a hand can swing away to show it."""
    terrain, eye = grid.terrain, eye_at(feet)
    for face in Face:
        lid = beside(target, face)
        if not terrain.name(lid).endswith("_trapdoor") or (lid[0], lid[2]) == (feet[0], feet[2]):
            continue
        state = terrain.properties(lid)
        if state["open"] == "true":
            hinge = Face[state["facing"].upper()].opposite
            covers = hinge is face.opposite
        else:
            covers = face in (Face.UP, Face.DOWN)
            # It will stand up on its hinge, and would hide the block from that side.
            away = Face[state["facing"].upper()].offset
            covers &= (feet[0] - lid[0]) * away[0] + (feet[2] - lid[2]) * away[2] > 0
        if (
            covers
            and switchgear(grid.data).by_hand[terrain.get(*lid)]
            and aim(terrain, eye, lid, _STAND_REACH)
            and aim(terrain, eye, target, _STAND_REACH, face, (lid,))
        ):
            return lid
    return None


def picks_up(feet: Vec, item: Vec, margin: float = 0.0) -> bool:
    sideways = max(abs(item[0] - feet[0]), abs(item[2] - feet[2]))
    rise = item[1] - feet[1]
    return sideways < PICKUP_SIDEWAYS - margin and -PICKUP_BELOW < rise < PICKUP_ABOVE


def pickup_goal(item: Vec, margin: float) -> Goal:
    def accepts(feet: Pos) -> bool:
        return picks_up(foot_of(feet), item, margin)

    return Goal(block_at(item), accepts, radius=1, below=2, above=1)


def support_for(
    grid: Grid, eye: Vec, pos: Pos, reach: float = REACH, gone: Pos | None = None
) -> Hit | None:
    """A face in sight against which a block would be placed into `pos`, once `gone` is dug."""
    through = (gone,) if gone else ()
    for face in Face:
        support = beside(pos, face)
        state = grid.terrain.get(*support)
        # Anything else might open or switch when clicked, instead of taking the block.
        plain = grid.materials.natural[state] or grid.data.blocks.name(state).endswith(_PLAIN)
        kind = grid.data.blocks.type(state)
        broad = grid.flags(support) & FLOOR or kind.name.endswith(("farmland", "_fence"))
        firm = broad and not kind.replaceable
        if not (plain and firm) or support == gone:
            continue
        if hit := aim(grid.terrain, eye, support, reach, face.opposite, through):
            return hit
    return None


_PLAIN = (
    *(
        "cobblestone",
        "cobbled_deepslate",
        "_planks",
        "_log",
        "_wood",
        "_stem",
        "bricks",
        "dirt_path",
    ),
    *("farmland", "_fence", "_slab", "_stairs", "_wool", "_concrete", "terracotta", "glass"),
)


def station_spots(grid: Grid, motion: Motion) -> list[Pos]:
    """Free cells to put a station in, the handiest first."""
    fx, fy, fz = grid.footing(motion)
    x0, _, z0, x1, _, z1 = motion.box
    spots = []
    for pos in ((fx + dx, fy + dy, fz + dz) for dx, dy, dz in _NEARBY):
        x, y, z = pos
        if x < x1 and x + 1 > x0 and z < z1 and z + 1 > z0:
            continue
        below = grid.flags((x, y - 1, z))
        if grid.flags(pos) & (EMPTY | WATER) != EMPTY or below & (FLOOR | HAZARD) != FLOOR:
            continue
        if _free_to_use(grid, pos) and support_for(grid, motion.eye, pos):
            spots.append(pos)
    return spots


def _free_to_use(grid: Grid, pos: Pos) -> bool:
    return not (grid.off_limits(pos) or grid.blacklist.against(Act.PLACE, pos))


# Level or a step up comes first: what drops there is picked up without moving.
_NEARBY = sorted(
    ((dx, dy, dz) for dx in range(-2, 3) for dy in (0, 1, -1) for dz in range(-2, 3)),
    key=lambda d: math.hypot(d[0], d[2]) + (1.2 if d[1] < 0 else 0.2 * d[1]),
)


def niche(grid: Grid, feet: Pos) -> Pos | None:
    """A block of the wall to dig out, where a tunnel leaves no room for a station."""
    x, y, z = feet
    for pos in (beside((x, level, z), face) for level in (y + 1, y) for face in SIDES):
        cells, i = grid.at(pos)
        if 0 < cells.top[i] < BLOCKED and cells.toll[i] != BLOCKED and pos not in grid.own:
            return pos
    # In a shelter the station takes the place of a wall's top, for outside is what it hides from.
    tops = [beside((x, y + 1, z), face) for face in SIDES]
    if all(grid.flags(pos) & grid.flags(beside(pos, Face.DOWN)) & SOLID for pos in tops):
        stations = grid.protection.landmarks.stations
        return next((pos for pos in tops if pos in grid.own and pos not in stations), None)
    return None


def roomy_goal(grid: Grid, feet: Pos, crowded: Callable[[Pos], bool]) -> Goal:
    """Dry ground other than here, with more of it beside, where a station is in nobody's way."""

    def dry(place: Pos) -> bool:
        afoot = grid.can_stand(place) and not grid.flags(place) & (WATER | CLIMB)
        return afoot and _free_to_use(grid, place) and not crowded(place)

    def accepts(place: Pos) -> bool:
        around = (beside(place, face) for face in SIDES)
        return math.dist(place, feet) > 2 and dry(place) and any(map(dry, around))

    return Goal(feet, accepts, radius=64, below=64, above=64)


def open_ground(grid: Grid, feet: Pos) -> Goal:
    """Dry land with room to dig, clear of builds, homes, zones and claims."""

    def accepts(place: Pos) -> bool:
        x, y, z = place
        around = ((x + dx, y - 1, z + dz) for dx, dz in product((0, -_ROOM, _ROOM), repeat=2))
        return not grid.flags(place) & (WATER | CLIMB) and not any(map(grid.is_spared, around))

    return Goal(feet, accepts, radius=128, below=64, above=64)


def edge_of_home(grid: Grid, home: Pos, towards: Pos) -> Goal:
    """Just outside the land of a home, on the side that is nearest to a place."""
    reach = grid.protection.home_radius + 2 * _ROOM + 1
    dx, dz = (max(-reach, min(reach, towards[axis] - home[axis])) for axis in (0, 2))
    if abs(dx) >= abs(dz):
        dx = reach if dx >= 0 else -reach
    else:
        dz = reach if dz >= 0 else -reach
    goal = over(home[0] + dx, home[2] + dz, 4 * _ROOM)
    return replace(goal, accepts=open_ground(grid, home).accepts)
