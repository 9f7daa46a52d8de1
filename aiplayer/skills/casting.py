"""Making obsidian: pour a bucket of water over the edge of a lava pool, and take the water back."""

from aiplayer.skills import acts, clicks, kit
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.legs import settle_on
from aiplayer.skills.travel import travel
from pathfinding.blacklist import Act, Ban
from pathfinding.goals import exactly
from pathfinding.pools import bank_goal, find_shore
from world.geometry import Pos

_SPREAD_TICKS = 40  # water runs a block in 5 ticks, and 7 blocks at most; it drains as fast


async def cast_obsidian(actor: Actor) -> bool:
    """One try, at the handiest pool. False if there is no lava to try."""
    if not actor.inventory.count("water_bucket"):
        if not actor.inventory.count("bucket"):
            raise Failure(Reason.NEEDS, item="bucket")
        water = await _go_to_shore(actor, "water")
        if water is None:
            raise Failure(Reason.NO_WATER, actor.feet)
        await _use_bucket(actor, "bucket", "water_bucket", water)
    lava = await _go_to_shore(actor, "lava")
    if lava is None:
        return False
    # Whatever comes of it, this stretch of the shore is used up.
    actor.blacklist.add(Ban(Act.USE, lava, "cast", radius=2))
    bank = actor.feet
    await _use_bucket(actor, "water_bucket", "bucket", bank)
    await _hold_ground(actor, bank)
    await _use_bucket(actor, "bucket", "water_bucket", bank)
    await _hold_ground(actor, bank)
    return True


async def _go_to_shore(actor: Actor, fluid: str) -> Pos | None:
    for _ in range(4):
        actor.doing(Stage.PROSPECTING)
        kit.brief_grid(actor)
        shore = await actor.think(
            find_shore(actor.grid, actor.feet, fluid, actor.habits.scan_radius)
        )
        if shore is None:
            break
        source, entry = shore
        actor.doing(Stage.APPROACHING, source)
        try:
            await travel(actor, exactly(entry), effort=1)
            await travel(actor, bank_goal(actor.grid, source), lambda: kit.check_pickaxe(actor))
            return source
        except Failure as failure:
            if failure.reason not in (Reason.NO_ROUTE, Reason.STUCK):
                raise
            actor.blacklist.add(Ban(Act.USE, source, "unreachable", radius=4))
    return None


async def _use_bucket(actor: Actor, before: str, after: str, cell: Pos) -> None:
    """Scoop from a cell, or pour onto its floor. The server casts the ray along our look."""
    await clicks.hold_item(actor, before)
    await acts.stand_still(actor)
    height = 0.9 if before == "bucket" else 0.0
    actor.body.look_at((cell[0] + 0.5, cell[1] + height, cell[2] + 0.5))
    await actor.pause()
    held = actor.inventory.count(after)
    actor.body.use_item()
    actor.body.swing()
    if not await actor.until(lambda: actor.inventory.count(after) > held, clicks.ANSWER_TICKS):
        actor.blacklist.add(Ban(Act.USE, cell, "refused", radius=4))
        raise Failure(Reason.REFUSED, cell)


async def _hold_ground(actor: Actor, bank: Pos) -> None:
    """Stand against the current while the water spreads or drains."""
    end = actor.world.tick + _SPREAD_TICKS
    while actor.world.tick < end:
        await settle_on(actor, bank)
        await actor.pause()
