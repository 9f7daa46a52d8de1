"""Opening a way under sand or gravel: from the side, again and again, until no more falls."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer_pathfinding.grid import Grid
from aiplayer_pathfinding.materials import FALLS, SOLID, WET
from aiplayer_world.geometry import SIDES, Face, Pos, beside

_FALL_TICKS = 40


def pile_on(grid: Grid, pos: Pos) -> list[Pos]:
    """The blocks that would come down if this one went."""
    pile = []
    while grid.flags(pos := beside(pos, Face.UP)) & FALLS:
        pile.append(pos)
    return pile


async def drain(actor: Actor, cells: list[Pos]) -> None:
    """Clear these cells of one column, in their order, and all that falls into them."""
    grid = actor.grid

    def filled() -> list[Pos]:
        return [cell for cell in cells if grid.flags(cell) & SOLID]

    blocks = {each for cell in filled() for each in (cell, *pile_on(grid, cell))}
    if any(grid.flags(beside(pos, face)) & WET for pos in blocks for face in (Face.UP, *SIDES)):
        raise Failure(Reason.UNSAFE, cells[0])
    # What is in mid-air is no block, so only counting tells when the last has come down.
    for _ in blocks:
        if not await actor.until(filled, _FALL_TICKS):
            break
        await block_actions.break_block(actor, filled()[0])
