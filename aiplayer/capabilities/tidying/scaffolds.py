"""Taking down the pillars, bridges and shelters that the bot has left standing."""

import math

from aiplayer.capabilities.tidying import errands
from aiplayer.capabilities.tidying.errands import untidy
from aiplayer.capabilities.tidying.overhead import bring_down
from aiplayer.capabilities.tidying.record import ChoreKind, chores_of, forget, stands
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import junk
from aiplayer.skills.movement.tidy import begun_at, tidy_up
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import over
from aiplayer_pathfinding.materials import FLOOR, PERCH
from aiplayer_pathfinding.sites.stands import danger_of_breaking
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.landmarks import Chore

_AT_THE_PLACE, _ONE_PLACE = 6, 8  # blocks


def together_with(actor: Actor, first: Pos) -> dict[Pos, Chore]:
    placed = chores_of(actor, ChoreKind.PLACED).items()
    return {pos: each for pos, each in placed if math.dist(pos[::2], first[::2]) <= _ONE_PLACE}


def _hangs(actor: Actor, pos: Pos) -> bool:
    """Whether the bot stood on leaves or on nothing, when it began to build its way there."""
    floor = actor.grid.flags(beside(begun_at(actor.grid.scaffolding, pos), Face.DOWN))
    return floor & (FLOOR | PERCH) != FLOOR


async def take_down(actor: Actor, first: Pos, _: Chore) -> None:
    """All those near this block too. What holds back water or lava stays."""
    grid, blocks = actor.grid, together_with(actor, first)
    for pos, chore in list(blocks.items()):
        if not (chore.cells and stands(actor, pos, chore)):
            forget(actor, ChoreKind.PLACED, pos)
            del blocks[pos]
    if not blocks:
        return
    actor.doing(Stage.APPROACHING, first)
    await errands.go(actor, over(first[0], first[2], _AT_THE_PLACE))
    for pos, chore in blocks.items():
        if pos not in grid.own and stands(actor, pos, chore):
            grid.claim(pos)
        if pos in grid.own and not danger_of_breaking(grid, pos):
            grid.scaffolding.setdefault(pos, chore.cells[0])
    await tidy_up(actor, actor.feet)
    # One that was laid on leaves hangs in the air once they have gone.
    hanging = [pos for pos in blocks if pos in grid.scaffolding and _hangs(actor, pos)]
    await bring_down(actor, sorted(hanging, key=lambda pos: pos[1]), Stage.DIGGING)
    await errands.pick_up(actor, junk.SCAFFOLDING)
    if left := [pos for pos, chore in blocks.items() if stands(actor, pos, chore)]:
        raise untidy("dam" if all(danger_of_breaking(grid, pos) for pos in left) else "no_stand")
