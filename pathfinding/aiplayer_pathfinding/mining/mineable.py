"""Whether a block that the bot is after may be taken."""

from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import SOLID, WATER
from aiplayer_pathfinding.protection.builds import DOUBT, PLOT, YARD
from aiplayer_pathfinding.protection.hazards import SCULK
from aiplayer_pathfinding.sites.stands import danger_of_breaking, submerged
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_UNDERMINING = (4, 8)  # blocks overhead that are looked at for a build, before common rock is taken
_ROW = 4
STALKS = ("sugar_cane", "bamboo", "kelp_plant")
_OF_THE_RIVERBED = ("clay", "sand", "seagrass", "tall_seagrass", "kelp", "kelp_plant", "sea_pickle")
_DEEPEST = 3  # blocks of water that a swimmer reaches through
HOME = "near_home"
DOUBTED = "doubtful"


def objection_to(grid: Grid, pos: Pos) -> str | None:
    """The reason to leave a block alone. Whether a log is a tree's is for `trees` to say."""
    state = grid.terrain.get(*pos)
    signs = grid.protection.builds.signs
    if ban := grid.blacklist.against(Act.DIG, pos):
        return ban.reason
    if hazard := grid.protection.hazards.against(pos):
        return hazard
    # A hut's walls may be earth or rock, well away from its door. A tree is no such wall.
    if limit := grid.off_limits(pos, PLOT if signs.trunk[state] else YARD):
        return limit
    if signs.marks[state] or (is_root(grid, pos) and _stands_in_a_row(grid, pos)):
        return "built"
    # Cane that is cut above its root is a crop.
    if grid.protection.home_at(pos) and (
        is_root(grid, pos) or grid.terrain.name(pos) not in STALKS
    ):
        return HOME
    if grid.protection.dangerous(pos):
        return "deadly"
    return _harm_of_taking(grid, pos) or (DOUBTED if _is_doubted(grid, pos) else None)


def _harm_of_taking(grid: Grid, pos: Pos) -> str | None:
    state, kinds = grid.terrain.get(*pos), grid.materials
    if _in_the_shallows(grid, pos):
        return None
    if danger := danger_of_breaking(grid, pos):
        return danger
    if kinds.natural[state] and not kinds.disguises[state]:
        x, y, z = pos
        if {grid.off_limits((x, y + rise, z)) for rise in _UNDERMINING} - {None, SCULK}:
            return "built"
        return None if grid.may_clear(pos) else "gravel"
    return None


def is_only_wet(grid: Grid, ore: Pos) -> bool:
    """Whether nothing speaks against taking it but the water or lava beside it."""
    spared = grid.blacklist.against(Act.DIG, ore) or _is_doubted(grid, ore)
    return not spared and objection_to(grid, ore) in ("water", "lava")


def lies_in_doubt(grid: Grid, pos: Pos) -> bool:
    return any(_is_doubted(grid, beside(pos, face)) for face in Face)


def _is_doubted(grid: Grid, pos: Pos) -> bool:
    return grid.nearness(pos) == DOUBT and not grid.protection.is_nobodys_heap(pos)


def is_root(grid: Grid, pos: Pos) -> bool:
    """The foot of a cane or a stalk: left standing, it grows again."""
    name = grid.terrain.name(pos)
    return name in STALKS and grid.terrain.name(beside(pos, Face.DOWN)) != name


def _stands_in_a_row(grid: Grid, root: Pos) -> bool:
    """Cane that somebody has planted does. The wild is strewn at random."""
    (x, y, z), span = root, range(1 - _ROW, _ROW)
    lines = ([(x + n, y, z) for n in span], [(x, y, z + n) for n in span])
    drawn = ("".join(".|"[grid.terrain.name(at) == "sugar_cane"] for at in it) for it in lines)
    return any("|" * _ROW in line for line in drawn)


def _in_the_shallows(grid: Grid, pos: Pos) -> bool:
    """What lies mostly under water is taken from there, if the hole floods nothing else."""
    if grid.terrain.name(pos) not in _OF_THE_RIVERBED or not submerged(grid, pos):
        return False
    x, y, z = pos
    tight = all(grid.flags(beside(pos, face)) & (SOLID | WATER) for face in (Face.DOWN, *SIDES))
    over = (grid.flags((x, y + rise, z)) for rise in range(2, _DEEPEST + 2))
    return tight and not next((flags for flags in over if not flags & WATER), SOLID) & SOLID
