"""Getting what the owner is owed, and bringing it to them."""

from aiplayer.agent.pursuit import errand_for, obtain
from aiplayer.agent.recovery import Recovery
from aiplayer.agent.task import Task, goods_for
from aiplayer.planning.goals import Goal
from aiplayer.skills import stations
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.handover import hand_over


async def deliver(actor: Actor, task: Task, recovery: Recovery) -> None:
    """Return once the goods are delivered (with no receiver: held), or raise Failure."""
    errand: list[Goal] = []
    while goals := task.owed(actor.data):
        await obtain(actor, task, goals + errand, recovery)
        errand = []
        try:
            await stations.pack_up(actor)
            if task.receiver is None:
                return
            if goods := goods_for(actor.data, goals, actor.inventory.counts()):
                await hand_over(actor, task.receiver, task.receiver_seen, goods, task.delivered)
        except Failure as failure:
            task.last_failure = failure
            errand = errand_for(actor, recovery.remedy(failure, None), failure)
