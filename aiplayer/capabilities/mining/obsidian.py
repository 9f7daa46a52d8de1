"""Making obsidian: pour a bucket of water over the edge of a lava pool, and take the water back."""

from aiplayer.capabilities.buckets import fill
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import ownership
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos

_SPREAD_TICKS = 40  # water runs a block in 5 ticks, and 7 blocks at most; it drains as fast


async def cast_obsidian(actor: Actor) -> bool:
    """One try, at the handiest pool. False if there is no lava to try."""
    if not ownership.stock(actor)["water_bucket"]:
        if not ownership.stock(actor)["bucket"]:
            raise Failure(Reason.NEEDS, item="bucket")
        water = await fill.go_to_shore(actor, "water")
        if water is None:
            raise Failure(Reason.NO_WATER, actor.feet)
        await fill.scoop(actor, "water_bucket", water)
    # Obsidian over more lava would drop into it.
    lava = await fill.go_to_shore(actor, "lava", shallow=True)
    if lava is None:
        return False
    # Whatever comes of it, this stretch of the shore is used up.
    actor.blacklist.add(Ban(Act.USE, lava, "cast", radius=2))
    bank = actor.feet
    await fill.pour(actor, "water_bucket", bank)
    await _hold_ground(actor, bank)
    await fill.scoop(actor, "water_bucket", bank)
    await _hold_ground(actor, bank)
    return True


async def _hold_ground(actor: Actor, bank: Pos) -> None:
    """Stand against the current while the water spreads or drains."""
    end = actor.world.tick + _SPREAD_TICKS
    while actor.world.tick < end:
        await settle_on(actor, bank)
        await actor.pause()
