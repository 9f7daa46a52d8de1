"""An order of several steps: "get iron, then coal, then come home".

It is one task, which takes up its steps in turn. A step that fails ends it.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import endings, requests
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities.storage.jobs import DepositChest, EmptyChest
from aiplayer.jobs import step_amounts
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.goals import members
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.failure import Failure, Reason

# No step before it can mend these.
_HOPELESS = (Reason.NO_OWNER, Reason.UNKNOWN_PLACE, Reason.NO_CHEST, Reason.WHICH_CHEST)


class Chains:
    """`read` reads the words of a step that had to wait for its turn."""

    def __init__(self, agent: Agent, read: Callable[[str, str | None], Intent]) -> None:
        self._agent, self._read = agent, read
        agent.go_on_with_chain = self._take_up_next
        agent.on_finished.append(self._finished)

    def fill_in(self, task: Task, intent: Intent) -> list[Task]:
        """As `requests.fill_in`, now that "this" and "here" are still what the owner means.

        Returns the tasks of the steps that are standing orders, which wait for no turn.
        """
        first, *others = sorted(intent.steps, key=lambda step: step.jobs[0].standing)
        requests.fill_in(self._agent, task, first)
        steps: list[Task] = []
        for other in others:
            is_open = step_amounts.is_open(self._agent.data, other, (task, *steps))
            steps.append(self._step(task, replace(other, made_of=None) if is_open else other))
            steps[-1].goods.all_there_is |= is_open
        task.later = [step for step in steps if not step.standing]
        for step, following in pairwise((task, *task.later)):
            _send_to_the_chest(step, following)
        return [step for step in steps if step.standing]

    def cancel(self, agent: Agent, task: Task, intent: Intent) -> str | None:
        """Skipping drops one step of a chain, and cancelling all of it."""
        order = agent.task
        skips = intent.words == "current" and order and order.sender == task.sender
        if not (order and order.later and skips):
            return endings.HANDLERS["cancel"](agent, task, intent)
        rest = agent.new_task(order.text, order.sender, order.language)
        rest.later, order.later = order.later, []
        agent.finish(task, Outcome.DONE, endings.cancel_these(agent, task, [order]))
        if self._take_up_next(rest):
            start(agent, rest, first=True)
        return None

    def _step(self, order: Task, intent: Intent) -> Task:
        """What is to be handed over, or is not there yet, is settled when its turn comes."""
        agent = self._agent
        step = agent.new_task(intent.text, order.sender, order.language)
        try:
            if intent.intent != "give":
                requests.fill_in(agent, step, intent)
                return step
        except Failure as failure:
            if failure.reason in _HOPELESS or intent.jobs[0].standing:
                raise
        step = agent.new_task(intent.text, order.sender, order.language)
        step.planned = False
        return step

    def _take_up_next(self, task: Task, said: str = "") -> bool:
        """`said` tells of the step that is done. False if the next cannot be begun."""
        agent, replies = self._agent, self._agent.replies(task)
        if agent.actor:
            step_amounts.settle(agent.data, task, agent.actor.inventory.counts())
        if step_amounts.awaits_its_amount(step := task.later[0]):  # nothing was brought for it
            step.goods.all_there_is = False
            step.planned = not self._read(step.text, task.sender).made_of
        unsettled = not step.planned or _kind_of(step) == "deposit"
        intent = self._read(step.text, task.sender) if unsettled else None
        if said and intent and self._is_done_already(intent, task):
            del task.later[0]
            agent.finish(task, Outcome.DONE, said)
            return False
        try:
            if intent and not step.planned:
                requests.fill_in(agent, step, intent)
        except Failure as failure:
            task.last_failure = failure
            agent.finish(
                task, Outcome.FAILED, replies.gap.join((said, replies.why(failure))).strip()
            )
            return False
        task.take_up_next_step()
        agent.count_what_is_ordered()
        if said:
            agent.say(task.sender, said, task)
        return True

    def _is_done_already(self, step: Intent, before: Task) -> bool:
        """As "give it to me" is, after work that ends with that anyway."""
        agent, goods = self._agent, before.goods
        items = {item for goal in step.goals for item in members(agent.data, goal.item)}
        if goods.into_chest and any(isinstance(job, EmptyChest) for job in before.jobs):
            return True  # "it" was what it took out, and nothing of its own
        same_way = step.intent == ("deposit" if goods.into_chest else "give")
        held = agent.actor and agent.actor.inventory.count(items)
        return (
            same_way
            and not held
            and bool(+goods.delivered and items & goods.with_makings(agent.data))
        )

    def _finished(self, task: Task) -> None:
        """After a question, the answer goes on with them."""
        if task.later and not task.question and task.outcome is not Outcome.INTERRUPTED:
            replies = self._agent.replies(task)
            self._agent.say(task.sender, replies.say("rest_undone", jobs=replies.later(task)), task)


def _send_to_the_chest(step: Task, following: Task) -> None:
    """Have a step that delivers load by load do so where the next would put its goods."""
    job, deposit = next(iter(step.jobs), None), next(iter(following.jobs), None)
    if not isinstance(deposit, DepositChest) or deposit.container:
        return
    emptied = (
        isinstance(job, EmptyChest) and not deposit.item and deposit.group in (None, job.group)
    )
    if emptied or _kind_of(step) == "smelt":
        step.goods.into_chest, step.goods.chest = True, next(iter(deposit.chests), None)


def _kind_of(step: Task) -> str | None:
    return step.jobs[0].kind if step.jobs else None
