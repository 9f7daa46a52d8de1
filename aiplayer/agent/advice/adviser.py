"""Asking the model when mining goes badly or local recovery has run out, and judging its advice."""

import math
from collections import Counter
from dataclasses import dataclass, field

from pydantic import ValidationError

from aiplayer.agent.advice import detours, snapshots
from aiplayer.agent.advice.model_calls import ModelCalls
from aiplayer.agent.agent import Agent
from aiplayer.agent.orders.queueing import start
from aiplayer.capabilities.follow.jobs import ReturnToOwner
from aiplayer.jobs.task import Outcome, Task
from aiplayer.llm import model_text, prompt
from aiplayer.llm.context import briefing
from aiplayer.llm.errors import ModelError
from aiplayer.planning.goals import goals_in
from aiplayer.planning.plans import Advice, Choice, Policy, object_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.explore import SEARCHES
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE, SECOND

POOR_AFTER, BETWEEN_CALLS = MINUTE, 600  # ticks
_EVERY = 20  # ticks between looks
_MOST_ROUNDS = 2  # of advice on one step, with nothing gained
_LOW_HEALTH = 6
_DETOURS = (Choice.STAIRCASE_DOWN, Choice.GET_TOOL)
_MINING = (Stage.PROSPECTING, Stage.EXPLORING, Stage.APPROACHING, Stage.DIGGING, Stage.COLLECTING)
# Failures that another try might get round. The rest are for the owner to mend.
_WORTH_ADVICE = (
    *(Reason.NOT_FOUND, Reason.UNREACHABLE, Reason.NO_ROUTE, Reason.STUCK, Reason.TRAPPED),
    *(Reason.UNSAFE, Reason.OUT_OF_SIGHT, Reason.NO_TOOL, Reason.WORN_TOOL),
)

_Standing = tuple[str | None, int, int]  # the step's item, how many are held, and the deaths


@dataclass(slots=True)
class _Case:
    """How one task is getting on. Ticks are the task's own."""

    standing: _Standing = (None, 0, 0)
    gained_at: int = 0
    lowest: float = math.inf  # y
    nearest: dict[Pos, float] = field(default_factory=dict)  # that it has come, by target
    rounds: Counter[_Standing] = field(default_factory=Counter)
    asked_at: int = -BETWEEN_CALLS
    asking: bool = False
    detour_ends: int | None = None


class Adviser:
    def __init__(self, agent: Agent, model_calls: ModelCalls, enabled: bool) -> None:
        self.policies: dict[Task, Policy] = {}
        self._agent, self._model_calls = agent, model_calls
        self._enabled = enabled
        self._cases: dict[Task, _Case] = {}
        agent.on_tick.append(self._tick)
        agent.on_finished.append(self._finished)
        agent.reprieve = self._reprieve

    def _tick(self) -> None:
        task, actor = self._agent.task, self._agent.actor
        if not (task and actor) or self._agent.paused or self._agent.closed or task.ticks % _EVERY:
            return
        if task.standing:  # nobody waits for it, and it would ask again in every round
            return
        case = self._cases.setdefault(task, _Case())
        if case.detour_ends is not None:
            case.gained_at = task.ticks
            if task.ticks >= case.detour_ends:
                case.detour_ends = task.detour = None
                self._agent.replan()
            return
        if _gets_on(case, task, actor):
            case.gained_at = task.ticks
        idle, due = task.ticks - case.gained_at, task.ticks - case.asked_at >= BETWEEN_CALLS
        if idle >= POOR_AFTER and due and not case.asking and self._may_ask(task, case, actor):
            self._ask(
                task,
                case,
                actor,
                f"mining has gained nothing for {idle // SECOND} s",
                None,
            )

    def _reprieve(self, task: Task, failure: Failure) -> bool:
        """Set the task aside, so that others go on, while the model is asked."""
        case, actor = self._cases.setdefault(task, _Case()), self._agent.actor
        worth = failure.reason in _WORTH_ADVICE and self.policies.get(task, "advise") == "advise"
        if not (worth and actor and self._may_ask(task, case, actor)):
            return False
        task.planned, task.last_failure = False, failure
        trouble = f"the work has failed: {failure.kind} {failure.item or ''}"
        self._ask(task, case, actor, trouble, failure)
        return True

    def _may_ask(self, task: Task, case: _Case, actor: Actor) -> bool:
        fresh = case.rounds[_standing(task, actor)] < _MOST_ROUNDS
        return self._enabled and fresh and self._model_calls.may_consult(task)

    def _ask(
        self, task: Task, case: _Case, actor: Actor, trouble: str, failure: Failure | None
    ) -> None:
        case.rounds[_standing(task, actor)] += 1
        case.asked_at, case.asking = task.ticks, True
        self._model_calls.think(task, self._round(task, case, actor, trouble, failure))

    async def _round(
        self, task: Task, case: _Case, actor: Actor, trouble: str, failure: Failure | None
    ) -> None:
        agent, standing, asked_at = self._agent, _standing(task, actor), task.ticks
        snapshot = snapshots.take(agent, task)
        agent.announce("snapshot", task, **snapshot.model_dump(mode="json"))
        facts = briefing(snapshot, agent.data)
        asked = prompt.for_advice(trouble, facts, self._model_calls.hints_for(task))
        try:
            reply = await self._model_calls.consult(task, "failure" if failure else "mining", asked)
            advice = Advice.model_validate(object_in(reply))
        except (ModelError, ValidationError):
            advice = None
        finally:
            case.asking = False
        if failure:
            taken = bool(advice and agent.actor and self._retry(task, case, agent.actor, advice))
            self._record(task, advice, "taken" if taken or _ends_it(advice) else "overruled")
            if not taken:
                self._give_up(task, failure, advice)
        elif advice:
            moved_on = agent.actor is not actor or _standing(task, actor) != standing
            aside = task is not agent.task or agent.paused or case.gained_at > asked_at
            if moved_on or aside or task.ticks - asked_at > BETWEEN_CALLS:
                self._record(task, advice, "stale")
            else:
                self._steer(task, case, actor, advice)

    def _retry(self, task: Task, case: _Case, actor: Actor, advice: Advice) -> bool:
        """After a failure: whether the task gets one more try."""
        if _ends_it(advice):
            return False
        if advice.advice in _DETOURS and not self._send_on_detour(task, case, actor, advice):
            return False
        if advice.advice is Choice.PROSPECT_AGAIN:
            SEARCHES.of(actor).clear()
        task.planned, case.gained_at = True, task.ticks
        return True

    def _give_up(self, task: Task, failure: Failure, advice: Advice | None) -> None:
        if advice and advice.advice is Choice.RETURN:
            self.policies[task] = "return"
        task.planned = True
        self._agent.runner.give_up(task, failure)
        if advice and advice.advice is Choice.ASK_OWNER:
            self._pass_on(task, advice)

    def _steer(self, task: Task, case: _Case, actor: Actor, advice: Advice) -> None:
        """While the work goes on. Only real trouble lets advice end it or bother the owner."""
        agent, choice = self._agent, advice.advice
        if choice in _DETOURS:
            taken = self._send_on_detour(task, case, actor, advice)
        elif _ends_it(advice):
            taken = _in_trouble(actor)
        else:
            taken = choice is Choice.CONTINUE or actor.stage is not Stage.DIGGING
        self._record(task, advice, "taken" if taken else "overruled")
        if not taken or choice is Choice.CONTINUE:
            return
        if choice is Choice.ASK_OWNER:
            self._pass_on(task, advice)
        elif choice is Choice.RETURN:
            self.policies[task], replies = "return", agent.replies(task)
            agent.finish(task, Outcome.FAILED, replies.say("model_recalled", job=replies.job(task)))
        else:
            agent.replan()

    def _send_on_detour(self, task: Task, case: _Case, actor: Actor, advice: Advice) -> bool:
        if advice.advice is Choice.GET_TOOL:
            detour = detours.for_tool(actor, task, advice.tool or "")
        else:
            detour = detours.staircase(actor, task)
        if detour is None:
            return False

        async def take(actor: Actor) -> None:
            try:
                await detour(actor)
            except Failure:
                pass  # it was only advice: the task goes on as if there had been none
            finally:
                case.detour_ends = None

        task.detour, case.detour_ends = take, task.ticks + detours.MOST_TICKS
        return True

    def _pass_on(self, task: Task, advice: Advice) -> None:
        line = self._model_calls.mask(model_text.tidied(advice.say))
        if not model_text.fault_in(line):
            self._agent.say(
                task.sender, self._agent.replies(task).say("model_says", words=line), task
            )

    def _record(self, task: Task, advice: Advice | None, verdict: str) -> None:
        if advice:
            self._agent.announce("advice", task, advice=advice.advice.value, verdict=verdict)

    def _finished(self, task: Task) -> None:
        self._cases.pop(task, None)
        failed = task.outcome is Outcome.FAILED and not task.interrupted
        back = self.policies.pop(task, None) == "return" and task.receiver
        if failed and back and not self._agent.task:
            self._walk_back(task)

    def _walk_back(self, failed: Task) -> None:
        """With what it has of the goods, unless bringing those has been tried."""
        agent = self._agent
        task = agent.new_task("", failed.sender, failed.language)
        task.jobs = (ReturnToOwner(),)
        goods = failed.goods
        if agent.present and not (failed.shortfall or goods.bringing or goods.into_chest):
            task.goods.hand_over(goals_in(goods.in_hand(agent.present)))
        task.text = agent.replies(task).job(task)
        start(agent, task)


def _ends_it(advice: Advice | None) -> bool:
    return advice is not None and advice.advice in (Choice.RETURN, Choice.ASK_OWNER)


def _standing(task: Task, actor: Actor) -> _Standing:
    step = task.step
    held = actor.inventory.count(step.accepts or step.item) if step else 0
    return step.item if step else None, held, task.deaths


def _gets_on(case: _Case, task: Task, actor: Actor) -> bool:
    """Whether it is not mining, has gained, is deeper than before, or is nearer to its target."""
    standing, step = _standing(task, actor), task.step
    if standing != case.standing:
        case.standing, case.lowest, case.nearest = standing, math.inf, {}
        return True
    if not (step and deposit_of(step.blocks) and actor.stage in _MINING):
        return True
    deeper, case.lowest = actor.feet[1] < case.lowest, min(case.lowest, actor.feet[1])
    if actor.stage is not Stage.APPROACHING or actor.target is None:
        return deeper
    gap = math.dist(actor.feet, actor.target)
    before = case.nearest.get(actor.target, gap)
    case.nearest[actor.target] = min(before, gap)
    return deeper or gap < before


def _in_trouble(actor: Actor) -> bool:
    """Too hurt or hungry to go on, with nothing to eat."""
    vitals, kinds = actor.world.vitals, actor.data.items.by_name
    fed = any(item in kinds and kinds[item].food for item in actor.inventory.counts())
    weak = vitals.health <= _LOW_HEALTH or not vitals.food
    return weak and not fed and not actor.world.peaceful
