"""Setting up several furnaces round one stand, and lighting them one after another."""

from collections.abc import Sequence

from aiplayer.capabilities.cooking import smelt
from aiplayer.planning.resolver.steps import FURNACE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.inventory import stations, tool_choice
from aiplayer.skills.players.people import crowds_someone
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.sites.furnace_spots import lines_of_sight, niches, way_out
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import Pos

_NO_LUCK = (Reason.OUT_OF_SIGHT, Reason.REFUSED, Reason.CHANGED, Reason.UNSAFE)


async def light_each(actor: Actor, loads: Sequence[Step]) -> None:
    """In the furnaces that stand idle, and then in those that are carried."""
    for number, load in enumerate(loads):
        actor.doing(Stage.SMELTING)
        if not stations.idle(actor, FURNACE) and actor.inventory.count(FURNACE):
            await _set_one_up(actor, to_come=len(loads) - number)
        await smelt.light(actor, load)


async def _set_one_up(actor: Actor, to_come: int) -> None:
    motion = actor.world.motion
    if motion.on_ground and not motion.in_water:
        await block_actions.stand_still(actor)
        with tolerating(*_NO_LUCK):
            if spot := await _make_a_spot(actor, to_come):
                await stations.place(actor, FURNACE, spot)
                return
    await stations.set_up(actor, FURNACE)


async def _make_a_spot(actor: Actor, to_come: int) -> Pos | None:
    """Of the spots that will be filled the furthest goes first, while its floor can be seen."""
    grid, eye = actor.grid, actor.world.motion.eye
    taken = way_out(actor.dimension.trail.cells) | lines_of_sight(
        grid, eye, actor.landmarks.stations
    )
    if spots := [spot for spot in stations.free_spots(actor) if spot not in taken]:
        return spots[:to_come][-1]
    if under_sky(grid, actor.feet):  # where a niche would be a scar, and there is room further on
        return None
    tool_choice.brief_grid(actor)
    walls = niches(grid, actor.feet, eye, taken)
    if niche := next((pos for pos in walls if not crowds_someone(actor, pos)), None):
        await interaction.dig(actor, niche)
    return niche if niche and support_for(grid, actor.world.motion.eye, niche) else None
