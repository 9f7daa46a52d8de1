"""A place for a station that stays a while: out of the way, and dug into the wall if need be."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.inventory import stations, tool_choice
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.sites.side_spots import (
    is_corridor,
    is_wall,
    lines_of_sight,
    niches,
    way_out,
)
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import Face, Pos, beside


async def make_a_spot(actor: Actor, *, to_come: int = 1, lid: bool = False) -> Pos | None:
    """Of the spots that will be filled the furthest goes first, while its floor can be seen.

    With `lid`, the cell above it is open too.
    """
    grid, motion = actor.grid, actor.world.motion
    if motion.in_water or not motion.on_ground:
        return None
    await block_actions.stand_still(actor)
    seen = lines_of_sight(grid, motion.eye, actor.landmarks.stations)
    taken = way_out(actor.dimension.trail.cells) | seen

    def covered(pos: Pos) -> bool:
        return lid and bool(grid.flags(beside(pos, Face.UP)) & SOLID)

    spots = [pos for pos in stations.free_spots(actor) if pos not in taken and not covered(pos)]
    if spots := [pos for pos in spots if not is_corridor(grid, pos)]:
        return spots[:to_come][-1]
    if under_sky(grid, actor.feet):  # where a niche would be a scar, and there is room further on
        return None
    tool_choice.brief_grid(actor)
    for niche in niches(grid, actor.feet, motion.eye, taken):
        cells = [beside(niche, Face.UP), niche] if covered(niche) else [niche]
        if not stations.is_in_the_way(actor, niche) and all(is_wall(grid, pos) for pos in cells):
            for pos in cells:
                await interaction.dig(actor, pos)
            return niche if support_for(grid, motion.eye, niche) else None
    return None
