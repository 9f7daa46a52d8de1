"""Keeping away from a furnace or a table that a mate is packing up."""

from aiplayer.capabilities.survival.reflexes import is_quiet
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.players.turn_taking import make_way, packed_nearby
from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import SECOND

_LONGEST = 10 * SECOND
_WAITING_WITHIN = 3  # blocks further off; or its work would lead it straight back


class StandingBack(Process):
    priority = Priority.COURTESY

    def __init__(self, actor: Actor) -> None:
        pass

    def due(self, actor: Actor, task: Task | None) -> bool:
        """It leaves an open furnace, but not a drop of its own, which the mate might then get."""
        if packed_nearby(actor) is None or actor.stage is Stage.COLLECTING:
            return False
        return is_quiet(actor) or (actor.stage is Stage.SMELTING and not actor.inventory.cursor)

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return False

    async def run(self, actor: Actor, task: Task | None) -> None:
        deadline = actor.world.tick + _LONGEST
        while packed_nearby(actor, _WAITING_WITHIN) and actor.world.tick < deadline:
            await make_way(actor)
