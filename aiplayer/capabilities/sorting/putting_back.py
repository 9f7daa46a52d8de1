"""When a sort is broken off, what the bot carries goes back into the chests before all else."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from aiplayer.capabilities.sorting.jobs import SortChests
from aiplayer.capabilities.storage import chests, hauls
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer_world.geometry import Pos


class PuttingBack(Process):
    priority = Priority.GOODS_IN_TRANSIT
    yields_to = Priority.DEATH_RECOVERY

    def __init__(self, actor: Actor) -> None:
        pass

    def due(self, actor: Actor, task: Task | None) -> bool:
        if not actor.landmarks.hauls or actor.ledger.open or not actor.inventory.player.syncs:
            return False
        return not (task and isinstance(task.job, SortChests))

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return False

    def unfinished(self, actor: Actor) -> bool:
        return bool(actor.landmarks.hauls)

    async def run(self, actor: Actor, task: Task | None) -> None:
        """Each stack goes where it came from or, if that has filled up, into any of the others."""
        marks = actor.landmarks
        hauls.write_off_what_is_gone(actor)
        sources = {pos: dict(taken) for pos, taken in marks.hauls.items()}
        try:
            with chests.among(actor, sources):
                for pos in chests.nearest_first(actor, sources):
                    await _offer(actor, pos, sources[pos])
                for pos in chests.nearest_first(actor, sources):
                    await _offer(actor, pos, marks.hauled())
        except Exception:  # or a fault would bring it up again in every tick
            marks.hauls.clear()
            raise
        if kept := chests.as_stacks(marks.hauled()):
            actor.note("say", saying="haul_kept", contents=kept)
        elif sources:
            actor.note("say", saying="haul_put_back")
        marks.hauls.clear()


async def _offer(actor: Actor, pos: Pos, goods: Mapping[str, int]) -> None:
    if Counter(goods) & actor.landmarks.hauled():
        with suppress(Failure):
            async with chests.opened(actor, pos):
                await hauls.shelve(actor, pos, goods)
