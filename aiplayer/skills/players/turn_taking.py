"""Taking turns at a player: a thrown item goes to whoever stands near, not to whom it was meant."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.sites.meeting import POLITE
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at, foot_of

_ASIDE = POLITE + 1  # blocks
_LOOKED_OVER = 8  # blocks, for a place to stand aside
_STEPPING_ASIDE_TICKS = 60
_GLANCE_TICKS = 10


async def take_turn(actor: Actor, receiver: Entity) -> bool:
    """Wait until no mate is giving to the player, or stands by them. True if that took time.

    The caller releases the claim. The wait ends at the latest when the mates' claims lapse.
    """
    crew, began = actor.crew, actor.world.tick

    def clear() -> bool:
        feet = (mate.world.motion.position for mate in crew.mates(actor))
        return all(math.dist(place, receiver.position) >= POLITE for place in feet)

    while crew.taken(actor, receiver.id):
        await make_way(actor)
    crew.claim(actor, [receiver.id])
    await actor.until(clear, _STEPPING_ASIDE_TICKS)  # a busy one does not move
    return actor.world.tick > began


def served_nearby(actor: Actor) -> Entity | None:
    """A player so close that the bot might pick up what a mate is about to throw to them."""
    if not actor.crew.mates(actor):
        return None
    near = (player for player in players(actor) if actor.distance(player.position) < POLITE)
    return next((player for player in near if actor.crew.taken(actor, player.id)), None)


async def make_way(actor: Actor) -> None:
    actor.doing(Stage.WAITING)
    if player := served_nearby(actor):
        there = player.position

        def far_enough(feet: Pos) -> bool:
            return math.dist(foot_of(feet), there) >= _ASIDE

        aside = Goal(block_at(there), far_enough, _LOOKED_OVER, _LOOKED_OVER, _LOOKED_OVER)
        await walk(actor, aside)
    await actor.pause(_GLANCE_TICKS)
