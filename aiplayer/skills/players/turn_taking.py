"""Taking turns at a player or a station: a drop goes to whoever is near, whoever's it is."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.sites.meeting import POLITE
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of

_ASIDE = POLITE + 1  # blocks
_LOOKED_OVER = 8  # blocks, for a place to stand aside
_STEPPING_ASIDE_TICKS = 60
_GLANCE_TICKS = 10
_CLEAR_OF_A_DROP = 3  # blocks: it rolls one, and is picked up from one and a half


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
        await _step_aside(actor, player.position, _ASIDE)
    elif station := packed_nearby(actor):
        await _step_aside(actor, foot_of(station), _CLEAR_OF_A_DROP + 1)
    await actor.pause(_GLANCE_TICKS)


async def _step_aside(actor: Actor, there: Vec, blocks: float) -> None:
    def far_enough(feet: Pos) -> bool:
        return math.dist(foot_of(feet), there) >= blocks

    await walk(actor, Goal(block_at(there), far_enough, _LOOKED_OVER, _LOOKED_OVER, _LOOKED_OVER))


async def clear_of_mates(actor: Actor, station: Pos) -> None:
    """Before the bot's own station is dug up, have the mates step back from where it will drop."""
    actor.crew.claim(actor, [station])
    await actor.until(
        lambda: not any(_is_by(mate, station) for mate in actor.crew.mates(actor)),
        _STEPPING_ASIDE_TICKS,
    )


def packed_nearby(actor: Actor, margin: float = 0) -> Pos | None:
    """A station that a mate is packing up, so close that the bot might pick it up."""
    packing = (m for m in actor.crew.mates(actor) if m.stage in (Stage.PACKING, Stage.COLLECTING))
    near = (
        pos for mate in packing for pos in mate.landmarks.stations if _is_by(actor, pos, margin)
    )
    return next((pos for pos in near if actor.crew.taken(actor, pos)), None)


def _is_by(actor: Actor, station: Pos, margin: float = 0) -> bool:
    return actor.distance(foot_of(station)) < _CLEAR_OF_A_DROP + margin
