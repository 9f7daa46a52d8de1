"""Orders that the parser cannot read: the model drafts, and the guard decides."""

from collections import defaultdict, deque

from aiplayer.agent.advice import snapshots
from aiplayer.agent.advice.adviser import Adviser
from aiplayer.agent.advice.fallback import ask_about
from aiplayer.agent.advice.model_calls import ModelCalls, why
from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import guard_adapter, requests
from aiplayer.agent.orders.commands import WhisperCommands, refuse
from aiplayer.agent.orders.queueing import is_full, orders
from aiplayer.jobs.task import Outcome, Task
from aiplayer.llm import prompt
from aiplayer.llm.context import briefing
from aiplayer.llm.errors import ModelError
from aiplayer.planning.guard import Verdict, guard_reply
from aiplayer.planning.parser.fallback import plain_part
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.mentions import Mentions, mentions
from aiplayer.planning.parser.words.text import MAX_LENGTH
from aiplayer.planning.plans import Draft
from aiplayer_world.ticks import MINUTE

# Another bot may answer every whisper: so many orders in a row may come to no work, in this time.
_MOST_TALK, _TALK_TICKS = 12, 10 * MINUTE
_RECORDED = 2000  # characters of a reply


class Interpreter:
    def __init__(
        self, agent: Agent, commands: WhisperCommands, model_calls: ModelCalls, adviser: Adviser
    ) -> None:
        self._agent, self._commands = agent, commands
        self._model_calls, self._adviser = model_calls, adviser
        self._talk: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_TALK))

    def handle(self, agent: Agent, task: Task, intent: Intent) -> None:
        readable = len(task.text) <= MAX_LENGTH and any(char.isalnum() for char in task.text)
        order = mentions(task.text, agent.data)
        hopeless = intent.jobless or (intent.problem and order.miscounted)
        if not readable or hopeless or self._talks_on(task.sender):
            refuse(agent, task, intent)
        elif is_full(agent, task):
            agent.finish(task, Outcome.FAILED, agent.replies(task).say("queue_full"))
        else:
            task.planned = False
            agent.queue(task)
            self._model_calls.think(task, self._interpret(task, intent, order))

    def _talks_on(self, sender: str | None) -> bool:
        if sender is None:
            return False
        times, now = self._talk[sender], self._agent.ticks
        if len(times) == _MOST_TALK and now - times[0] < _TALK_TICKS:
            return True
        times.append(now)
        return False

    async def _interpret(self, task: Task, intent: Intent, order: Mentions) -> None:
        replies = self._agent.replies(task)
        try:
            verdict = await self._draft(task, order, [])
            if verdict.plan is None and self._model_calls.may_consult(task):
                verdict = await self._draft(task, order, [e.message for e in verdict.report.errors])
        except ModelError as error:
            self._fall_back(task, intent, order, "model_cannot", why(replies, error))
            return
        if verdict.plan is None:
            check = "rules" if order.cheat else verdict.report.errors[0].check
            self._fall_back(task, intent, order, "model_refused", replies.say(f"guard_{check}"))
        else:
            self._follow(task, verdict.plan, order)

    async def _draft(self, task: Task, order: Mentions, errors: list[str]) -> Verdict:
        agent, model_calls = self._agent, self._model_calls
        snapshot = snapshots.take(agent)
        agent.announce("snapshot", task, **snapshot.model_dump(mode="json"))
        facts = briefing(snapshot, agent.data, (each.name for each in order.items))
        asked = prompt.for_order(
            self._agent.registry, task.text, facts, model_calls.hints_for(task), errors
        )
        reply = await model_calls.consult(task, "repair" if errors else "order", asked)
        agent.announce("draft", task, source="model", reply=reply[:_RECORDED])
        verdict = guard_reply(reply, order, guard_adapter.scene_of(agent, task.sender))
        agent.announce("guard", task, **verdict.report.model_dump(mode="json"))
        return verdict

    def _follow(self, task: Task, plan: Draft, order: Mentions) -> None:
        agent, plan = self._agent, plan.model_copy(update={"say": self._model_calls.mask(plan.say)})
        agent.announce("final", task, source="model", **plan.model_dump(mode="json"))
        if plan.kind == "plan":
            guard_adapter.adopt(task, plan)
            task.goods.new = order.ways(agent.data, task.goods.wanted)
            self._adviser.policies[task] = plan.on_failure
            self._begin(task)
        else:  # words are not work, so this is never "done"
            agent.finish(
                task, Outcome.FAILED, agent.replies(task).say("model_says", words=plan.say)
            )

    def _fall_back(
        self, task: Task, intent: Intent, order: Mentions, saying: str, cause: str
    ) -> None:
        """Get what was plainly asked for, ask whether to, or say why nothing is done."""
        agent, replies = self._agent, self._agent.replies(task)
        part = (
            None
            if intent.suggestions
            else plain_part(task.text, order, agent.data, agent.registry, guess=True)
        )
        if part and part.sure:
            requests.fill_in(agent, task, part.order)
            agent.announce("final", task, source="local", **guard_adapter.plan_of(task))
            agent.say(task.sender, replies.say("model_in_part", why=cause), task)
            self._begin(task)
            return
        agent.announce("final", task, source="local", kind="question" if part else "refusal")
        text = replies.say(saying, why=cause)
        if part:
            ask_about(self._commands, agent, task, part.order, text)
            return
        if order.jobless:
            intent = Reader(agent.data, intent.language).refusal(order.jobless)
        if intent.problem and not order.cheat:
            text += replies.gap + replies.say("problem", problem=intent.problem)
        agent.finish(task, Outcome.FAILED, text + replies.offer(intent.suggestions))

    def _begin(self, task: Task) -> None:
        """It has kept its place in the queue."""
        agent, replies = self._agent, self._agent.replies(task)
        self._talk.pop(task.sender or "", None)
        task.planned = True
        text = replies.accepted(task, 0 if task.standing else orders(agent).index(task))
        agent.say(task.sender, text + replies.say("is_paused") * agent.paused, task)
        agent.standing.adopt(task)
