"""Orders that the parser cannot read: the model drafts, and the guard decides."""

from collections import Counter, defaultdict, deque

from aiplayer.agent.agent import Agent
from aiplayer.agent.model import snapshots
from aiplayer.agent.model.advice import Adviser
from aiplayer.agent.model.counsel import Counsel, why
from aiplayer.agent.orders import guarding
from aiplayer.agent.orders.commands import MOST_QUEUED, refuse
from aiplayer.agent.task import Outcome, Task, goals_in
from aiplayer.planning.guard import Verdict, guard_reply
from aiplayer.planning.intent import Intent
from aiplayer.planning.mentions import Mentions, Stance, mentions
from aiplayer.planning.model import prompt
from aiplayer.planning.model.briefing import briefing
from aiplayer.planning.model.trouble import ModelError
from aiplayer.planning.plans import Draft
from aiplayer.planning.words.text import MAX_LENGTH
from world.ticks import MINUTE

# Another bot may answer every whisper: so many orders in a row may come to no work, in this time.
_MOST_TALK, _TALK_TICKS = 12, 10 * MINUTE
_RECORDED = 2000  # characters of a reply


class Interpreter:
    def __init__(self, agent: Agent, counsel: Counsel, adviser: Adviser) -> None:
        self._agent, self._counsel, self._adviser = agent, counsel, adviser
        self._talk: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_TALK))

    def handle(self, agent: Agent, task: Task, intent: Intent) -> None:
        readable = len(task.text) <= MAX_LENGTH and any(char.isalnum() for char in task.text)
        order = mentions(task.text, agent.data)
        if not readable or (intent.problem and order.miscounted) or self._talks_on(task.sender):
            refuse(agent, task, intent)
        elif len(agent.tasks) >= MOST_QUEUED:
            agent.finish(task, Outcome.FAILED, agent.voice(task).say("queue_full"))
        else:
            task.planned = False
            agent.queue(task)
            self._counsel.think(task, self._interpret(task, intent, order))

    def _talks_on(self, sender: str | None) -> bool:
        if sender is None:
            return False
        times, now = self._talk[sender], self._agent.ticks
        if len(times) == _MOST_TALK and now - times[0] < _TALK_TICKS:
            return True
        times.append(now)
        return False

    async def _interpret(self, task: Task, intent: Intent, order: Mentions) -> None:
        voice = self._agent.voice(task)
        try:
            verdict = await self._draft(task, order, [])
            if verdict.plan is None and self._counsel.may_consult(task):
                verdict = await self._draft(task, order, [e.message for e in verdict.report.errors])
        except ModelError as error:
            self._fall_back(task, intent, order, "model_cannot", why(voice, error))
            return
        if verdict.plan is None:
            check = "rules" if order.cheat else verdict.report.errors[0].check
            self._fall_back(task, intent, order, "model_refused", voice.say(f"guard_{check}"))
        else:
            self._follow(task, verdict.plan)

    async def _draft(self, task: Task, order: Mentions, errors: list[str]) -> Verdict:
        agent, counsel = self._agent, self._counsel
        snapshot = snapshots.take(agent)
        agent.announce("snapshot", task, **snapshot.model_dump(mode="json"))
        facts = briefing(snapshot, agent.data, (each.name for each in order.items))
        asked = prompt.for_order(task.text, facts, counsel.hints_for(task), errors)
        reply = await counsel.consult(task, "repair" if errors else "order", asked)
        agent.announce("draft", task, source="model", reply=reply[:_RECORDED])
        verdict = guard_reply(reply, order, guarding.scene_of(agent, task.sender))
        agent.announce("guard", task, **verdict.report.model_dump(mode="json"))
        return verdict

    def _follow(self, task: Task, plan: Draft) -> None:
        agent, plan = self._agent, plan.model_copy(update={"say": self._counsel.mask(plan.say)})
        agent.announce("final", task, source="model", **plan.model_dump(mode="json"))
        if plan.kind == "plan":
            guarding.adopt(task, plan)
            self._adviser.policies[task] = plan.on_failure
            self._begin(task)
        else:  # words are not work, so this is never "done"
            agent.finish(task, Outcome.FAILED, agent.voice(task).say("model_says", words=plan.say))

    def _fall_back(
        self, task: Task, intent: Intent, order: Mentions, saying: str, cause: str
    ) -> None:
        """Get what was plainly asked for, if anything was, or else say why nothing is done."""
        agent, voice = self._agent, self._agent.voice(task)
        asked: Counter[str] = Counter()
        for mention in order.with_stance(Stance.ASKED):
            asked[mention.name] += mention.count
        negated = {mention.name for mention in order.with_stance(Stance.NEGATED)}
        # With a family, what is ruled out may well be one of its members.
        clash = negated and any(item in negated or item.startswith("#") for item in asked)
        if asked and not (order.cheat or order.miscounted or clash):
            task.goals = goals_in(asked)
            agent.announce("final", task, source="local", **guarding.plan_of(task))
            agent.say(task.sender, voice.say("model_in_part", why=cause), task)
            self._begin(task)
            return
        text = voice.say(saying, why=cause)
        named = [each for each in order.with_stance(Stance.NAMED) if each.counted]
        if named and not order.cheat:
            text += voice.say(
                "suggestions", names=voice.goals(goals_in({m.name: m.count for m in named}))
            )
        else:
            text += voice.offer(intent.suggestions)
        agent.announce("final", task, source="local", kind="refusal")
        agent.finish(task, Outcome.FAILED, text)

    def _begin(self, task: Task) -> None:
        """It has kept its place in the queue."""
        agent, voice = self._agent, self._agent.voice(task)
        self._talk.pop(task.sender or "", None)
        task.planned = True
        text = voice.accepted(task, agent.tasks.index(task))
        agent.say(task.sender, text + voice.say("is_paused") * agent.paused, task)
