"""Whether a field with no fence may be taken from unasked: in doubt, it is a neighbour's."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.players.people import whereabouts
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_pathfinding.sites.fields import BEDS, UP_AND_DOWN, WIDEST, cell_of
from aiplayer_world.geometry import Pos, block_at, foot_of
from aiplayer_world.search import blocks_around, find_blocks

_VILLAGE = 96  # blocks from its bell

_FREE = PerJob[list[Enclosure]](list)


async def is_free(actor: Actor, field: Enclosure, plant: Pos) -> bool:
    """The owner's is, and so is one that is no player's."""
    if any(plant in each for each in _FREE.of(actor)):
        return True
    free = holdings.is_ours(actor, plant) or _is_nearest_to_the_base(actor, field)
    if free := free or await _is_no_players(actor, plant):
        _FREE.of(actor).append(field)
    return free


def note_as_the_owners(actor: Actor, cell: Pos) -> None:
    """They have ordered it worked, so it needs no asking about."""
    field = None if fenced.field_of(actor, cell) else fenced.open_field_of(actor, cell)
    if field and fenced.leave_for(actor, field, "field") is None:
        actor.landmarks.permits[cell] = True
        actor.landmarks.grants["permit", cell] = tuple(map(str.casefold, actor.job.serving))


def _is_nearest_to_the_base(actor: Actor, field: Enclosure) -> bool:
    """With no home, the owner's place stands for one, and may be by anybody's fence."""
    marks, terrain = actor.landmarks, actor.terrain
    own = {cell for plot in marks.plots.values() for cell in (*plot.cells, *plot.margins)}
    fence_round = actor.grid.protection.enclosures.around
    for base in _bases(actor):
        beds = blocks_around(terrain, actor.data.blocks.mask(BEDS), base, WIDEST, UP_AND_DOWN)
        others = (bed for bed in beds if cell_of(terrain, bed) not in own)
        nearest = next((bed for bed in others if marks.homes or not fence_round(bed)), None)
        if nearest and nearest in field:
            return True
    return False


def _bases(actor: Actor) -> list[Pos]:
    return actor.landmarks.homes or [*map(block_at, whereabouts(actor))] or [actor.feet]


async def _is_no_players(actor: Actor, plant: Pos) -> bool:
    """It is a village's, or nobody lives by it. At a home, either may as well be a player's."""
    if actor.grid.protection.home_at(plant):
        return False
    mask, tags = actor.data.blocks.mask, actor.data.block_tags
    if all(math.dist(base[::2], plant[::2]) > WIDEST for base in _bases(actor)):
        homely = mask([*tags["beds"], *tags["doors"], "chest", "barrel"])
        if not blocks_around(actor.terrain, homely, plant, WIDEST, UP_AND_DOWN):
            return True
    bells = find_blocks(actor.terrain, mask(["bell"]), foot_of(plant), _VILLAGE, 1)
    return bool(len(await actor.think(bells)))
