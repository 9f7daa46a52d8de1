"""Where a sapling has room to grow, and setting it there."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from aiplayer.capabilities.farming import sowing
from aiplayer.capabilities.farming.plants import Substrate
from aiplayer.capabilities.farming.rounds import go_round
from aiplayer.capabilities.forestry.woods import WOODS, sapling_of, wood_of
from aiplayer.capabilities.tidying.errands import TidyStage
from aiplayer.capabilities.tidying.tree_shape import GROW_IN_FOURS, SQUARE, is_soil
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.fenced import look_for_fences
from aiplayer.skills.inventory import ownership
from aiplayer.skills.players.people import occupied
from aiplayer_pathfinding.sites.beds import find_spots, weeds
from aiplayer_world.geometry import Face, Pos, beside

NEARBY = 32  # blocks
_APART = 5  # blocks, at which no two crowns share a leaf
_CROWN, _TALL = 2, 9  # blocks


def held(actor: Actor, wood: str | None = None) -> Counter[str]:
    """As many as make whole trees."""
    stock, found = ownership.stock(actor), Counter[str]()
    for sapling in map(sapling_of, [wood] if wood else WOODS):
        found[sapling] = stock[sapling] - stock[sapling] % per_tree(sapling)
    return +found


def per_tree(sapling: str) -> int:
    return len(SQUARE) if sapling in GROW_IN_FOURS else 1


def is_bare(actor: Actor, spot: Pos) -> bool:
    free = weeds(actor.data)[actor.terrain.get(*spot)]
    return bool(free) and is_soil(actor.grid, beside(spot, Face.DOWN))


async def choose_spots(
    actor: Actor,
    sapling: str,
    near: Pos,
    trees: int,
    taken: Sequence[Pos] = (),
    *,
    at_home: bool = True,
) -> list[Pos]:
    """Clear of builds, pens, other trunks and saplings, and whatever would stop the crown."""
    await look_for_fences(actor)
    grid, blocks = actor.grid, actor.data.blocks
    gives_way = weeds(actor.data) | grid.materials.wild_leaves | (blocks.fluid != 0)
    gives_way |= blocks.mask(["tall_grass", "large_fern", "vine"])
    square = SQUARE[: per_tree(sapling)]
    plots = [*taken, *(cell for plot in actor.landmarks.plots.values() for cell in plot.cells)]

    plots += (
        (x, low[1], z)
        for low, high in ((pen.low, pen.high) for pen in actor.landmarks.pens.values())
        for x, z in product(range(low[0], high[0] + 1), range(low[2], high[2] + 1))
    )

    def cells_at(spot: Pos) -> list[Pos]:
        return [(spot[0] + dx, spot[1], spot[2] + dz) for dx, dz in square]

    def suits(spot: Pos) -> bool:
        x, y, z = spot
        room = actor.terrain.region((x - _CROWN, y, z - _CROWN), (x + 3, y + _TALL, z + 3))
        ground = grid.protection.builds.signs.earth.take(room[0])  # a slope is no hindrance
        if not (gives_way.take(room[1:]).all() and (gives_way.take(room[0]) | ground).all()):
            return False
        if any(max(abs(x - a), abs(z - b)) < _APART for a, _, b in plots):
            return False
        free = (is_bare(actor, it) and not occupied(actor, it) for it in cells_at(spot))
        spared = not at_home and grid.protection.home_at(spot)
        return all(free) and not (spared or grid.off_limits(spot))

    search = find_spots(grid, Substrate.EARTH.value, near, trees, NEARBY, suits, _APART)
    return [cell for spot in await actor.think(search) for cell in cells_at(spot)]


async def plant(actor: Actor, sapling: str, spots: Sequence[Pos]) -> Counter[str]:
    """In those that are bare, as far as the saplings go. Returns what was left out."""

    async def set_in(spot: Pos) -> None:
        await sowing.clear(actor, spot)
        actor.doing(TidyStage.REPLANTING, spot)
        await sowing.set_in(actor, spot, sapling, lambda eye: sowing.bed_in_sight(actor, eye, spot))
        actor.grid.claim(spot)  # or the trees round it would pass for somebody's garden
        actor.grid.keep(beside(spot, Face.DOWN))

    bare = [spot for spot in spots if is_bare(actor, spot)]
    return await go_round(actor, bare, set_in, lambda: not ownership.stock(actor)[sapling])


def is_planted(actor: Actor, spot: Pos, sapling: str) -> bool:
    return wood_of(actor.terrain.name(spot)) == wood_of(sapling)
