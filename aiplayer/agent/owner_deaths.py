"""Telling an owner where they died, if the bot saw it: their things lie there."""

from typing import TYPE_CHECKING

from aiplayer.planning.names import mob_name
from aiplayer.skills.actor import Actor
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import SECOND

if TYPE_CHECKING:
    from aiplayer.agent.agent import Agent

_LOOK_TICKS = 4  # a body lies for 20


class OwnerDeaths:
    def __init__(self, agent: "Agent") -> None:
        self._agent = agent
        self._dead: set[str] = set()

    def tick(self, actor: Actor) -> None:
        if actor.world.tick % _LOOK_TICKS:
            return
        seen = {name: actor.world.player(name) for name in self._agent.owners.names}
        dead = {name: them for name, them in seen.items() if them and them.health == 0}
        for name in dead.keys() - self._dead:
            self._tell(actor, name, dead[name])
        self._dead = set(dead)

    def _tell(self, actor: Actor, name: str, them: Entity) -> None:
        agent = self._agent
        theirs = (task.language for task in reversed(agent.tasks) if task.sender == name)
        replies = agent.replies_in(next(theirs, agent.addressee[1]))
        killer = _killer(actor, them)
        aside = mob_name(killer.kind, replies.language) if killer else ""
        place = actor.located(block_at(them.position))
        agent.say(name, replies.say("you_died", place=place, aside=aside))


def _killer(actor: Actor, them: Entity) -> Entity | None:
    for mob in actor.world.entities.values():
        victim, tick = mob.last_blow or (None, 0)
        if victim == them.id and mob.kind != "player" and actor.world.tick - tick < SECOND:
            return mob
    return None
