"""Getting out of what kills within seconds: deep water, lava, and being buried."""

from aiplayer.skills import acts, kit
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure
from aiplayer.skills.legs import make_leg
from pathfinding.frontier import way_to_safety
from pathfinding.materials import FALLS, HAZARD, SOLID
from world.geometry import Pos, block_at
from world.physics import Controls, eyes_in_water

_SHORT_OF_BREATH = 150  # ticks of air left


def in_danger(actor: Actor) -> bool:
    motion = actor.world.motion
    if actor.world.vitals.air < _SHORT_OF_BREATH and eyes_in_water(actor.terrain, motion):
        return True
    harmed = actor.grid.flags(block_at(motion.position)) & (HAZARD | SOLID) == HAZARD
    return motion.in_lava or harmed or _smothering(actor) is not None


async def escape(actor: Actor) -> None:
    actor.doing(Stage.ESCAPING)
    kit.brief_grid(actor)
    try:
        if cell := _smothering(actor):
            await acts.break_block(actor, cell, urgent=True)
            await actor.pause(6)  # the rest of the column is on its way down
            return
        for leg in await actor.think(way_to_safety(actor.grid, actor.feet)):
            await make_leg(actor, leg, onward=False)
    except Failure:
        actor.body.controls = Controls(jump=True)
        await actor.pause(5)
    finally:
        actor.rest()
    await actor.pause()


def _smothering(actor: Actor) -> Pos | None:
    """The block of gravel, sand or powder snow that the body is inside, the head's first."""
    motion = actor.world.motion
    for cell in (block_at(motion.eye), block_at((motion.x, motion.y + 0.2, motion.z))):
        if actor.grid.flags(cell) & FALLS or actor.terrain.name(cell) == "powder_snow":
            return cell
    return None
