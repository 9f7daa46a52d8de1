"""Orders that failed for want of the owner's word, and go on once it is given."""

from functools import partial

from aiplayer.agent.agent import Agent
from aiplayer.agent.confirmations import Confirmation
from aiplayer.agent.orders.place_commands import give_leave
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.storage import clearing_out, more_chests
from aiplayer.jobs.task import Outcome, Task
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Landmarks


def expect_answer(agent: Agent, task: Task) -> None:
    """Call when a task has ended. Its last words have put the question."""
    match task.question:
        case "may_take_field" | "may_take_herd" | "may_take_cull":
            assert task.last_failure and task.last_failure.place
            answer = partial(_leave_given, agent, task, _landmarks(agent), task.last_failure.place)
            asked = Confirmation(partial(answer, True), partial(answer, False), task)
        case "may_take_gear":
            lent = partial(_loan_answered, agent, task)
            asked = Confirmation(partial(lent, True), partial(lent, False), task)
        case more_chests.QUESTION:
            made = partial(_chests_answered, agent, task)
            asked = Confirmation(partial(made, True), partial(made, False), task)
        case "did_you_get":
            again = partial(_go_on, agent, task)
            asked = Confirmation(partial(_received, agent, task), again, task)
        case "make_up" | clearing_out.QUESTION:
            asked = Confirmation(partial(_go_on, agent, task), None, task)
        case _:
            return
    agent.confirmations.expect(task.sender, asked)


def _landmarks(agent: Agent) -> Landmarks | None:
    return agent.actor.landmarks if agent.actor else None


def _leave_given(
    agent: Agent, order: Task, asked_in: Landmarks | None, place: Pos, given: bool, answer: Task
) -> None:
    if _landmarks(agent) is not asked_in:  # the leave would be for whatever lies there now
        agent.finish(answer, Outcome.FAILED, agent.replies(answer).say("asked_elsewhere"))
        return
    give_leave(agent, answer, place, given)
    if given:
        _go_on(agent, order, answer)
    else:
        agent.finish(answer, Outcome.FAILED, agent.replies(answer).say("leave_refused"))


def _loan_answered(agent: Agent, order: Task, given: bool, answer: Task) -> None:
    """Without the chest's gear, it makes its own."""
    if agent.actor:
        borrowing.note_leave(agent.actor, agent.owners_behind(answer), given)
    _go_on(agent, order, answer)


def _chests_answered(agent: Agent, order: Task, given: bool, answer: Task) -> None:
    if agent.actor:
        more_chests.note_leave(agent.actor, agent.owners_behind(answer), given)
    if given:
        _go_on(agent, order, answer)
    else:
        agent.finish(answer, Outcome.FAILED, agent.replies(answer).say("no_more_chests"))


def _received(agent: Agent, order: Task, answer: Task) -> None:
    answer.carry_on_from(order)
    for loss in order.goods.astray:
        answer.goods.delivered[loss.item] += loss.count
    if agent.ledger.pickups_announced is None and any(loss.watched for loss in order.goods.astray):
        agent.ledger.pickups_announced = False
    start(agent, answer, first=True, aloud=bool(answer.goods.owed(agent.data)))


def _go_on(agent: Agent, order: Task, answer: Task) -> None:
    if order in agent.standing.tasks:  # the question has not ended it
        agent.standing.wake(order)
        replies = agent.replies(answer)
        agent.finish(answer, Outcome.DONE, replies.say("resumed", job=replies.job(order)))
        return
    answer.carry_on_from(order)
    start(agent, answer, first=True)
