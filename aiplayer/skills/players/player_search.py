"""Finding a player who is out of sight, and noticing that someone has moved on."""

import math
from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer_pathfinding.goals import Goal, near, over
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, block_at
from aiplayer_world.search import blocks_around

_FURTHER_ON, _IN_VIEW = 160, 32  # blocks
_PORTALS = ("nether_portal", "end_portal", "end_gateway")
_SHOWN_WITHIN = 40  # ticks; a server shows entities a little after the land that they stand on


async def find(actor: Actor, player: str, last_seen: Vec | None = None) -> Entity | None:
    """Look where they were last seen, and further on if they were walking.

    A search that fails ends where they were last seen, which is where they would come back to.
    `last_seen` serves when the bot has not seen them since it joined.
    """
    world, track = actor.world, actor.tracks.of(player)
    if them := world.player(player):
        return them
    if left_by_portal(actor, player):
        return None
    spot = near(track.position if track else last_seen or world.motion.position, 4)
    if await _sighted_on_the_way(actor, player, spot):
        return world.player(player)
    if track and actor.tracks.online(player) and (column := track.ahead(_FURTHER_ON)):
        found = await _sighted_on_the_way(actor, player, over(*column, 16))
        if not found:
            track.run_cold()
            await _sighted_on_the_way(actor, player, spot)
    return world.player(player)


def left_by_portal(actor: Actor, player: str) -> bool:
    """Whether the player has gone from view in a portal, close by."""
    track = actor.tracks.of(player)
    if track is None or actor.world.player(player) or actor.distance(track.position) > _IN_VIEW:
        return False
    portals = actor.data.blocks.mask(_PORTALS)
    return bool(blocks_around(actor.terrain, portals, block_at(track.position), 2, 2))


def absence(actor: Actor, player: str) -> str:
    """The cause to give for a player who was not found."""
    return "unseen" if actor.tracks.online(player) else "offline"


def hindrance(actor: Actor, them: Entity) -> str:
    """The cause to give for a player who is in sight, and cannot be got to."""
    hazard = actor.dimension.hazards.against(block_at(them.position))
    return f"you_{hazard}" if hazard else "no_way"


def moving_on(actor: Actor, them: Entity, blocks: float, share: float) -> Callable[[], bool]:
    """Tells when a way to where they stand now is stale.

    That takes so many blocks, or that share of the distance: from afar, a few steps change little.
    """
    then = them.position
    return lambda: math.dist(them.position, then) > max(blocks, share * actor.distance(then))


async def _sighted_on_the_way(actor: Actor, player: str, goal: Goal) -> bool:
    def sighted() -> Entity | None:
        return actor.world.player(player)

    with tolerating(Reason.NO_ROUTE, Reason.LOCKED):
        await travel(actor, goal, sighted)
    return await actor.until(sighted, _SHOWN_WITHIN)
