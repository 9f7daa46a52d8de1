"""What the bot does about an owner's words."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from aiplayer.agent.agent import Agent
from aiplayer.agent.confirmations import Confirmation
from aiplayer.agent.continuations import expect_answer
from aiplayer.agent.orders import amendments, answers, endings, leisure, place_commands, queueing
from aiplayer.agent.orders.chains import Chains
from aiplayer.agent.orders.early import EarlyOrders
from aiplayer.agent.orders.last_orders import LastOrders
from aiplayer.agent.orders.queueing import start
from aiplayer.agent.replies.formatter import Replies
from aiplayer.client.client import Client
from aiplayer.client.events import Whisper
from aiplayer.jobs.job import Job
from aiplayer.jobs.task import Outcome, Task
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.yes_no import yes_or_no
from aiplayer.skills.failure import Failure, Reason
from aiplayer_world.ticks import MINUTE

# Another bot that answers every whisper would keep this one refusing for ever.
_MOST_PUZZLES, _PUZZLE_TICKS = 8, MINUTE

# Returns the answer, or None once it has queued or finished the task itself. May raise Failure.
Handler = Callable[[Agent, Task, Intent], str | None]


class WhisperCommands:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._chains = Chains(agent, lambda text, sender: self.read(text, sender)[0])
        self.handlers: dict[str, Handler] = {
            **answers.HANDLERS,
            **place_commands.HANDLERS,
            **endings.HANDLERS,
            **leisure.HANDLERS,
            "finish": amendments.finish,
            "cancel": self._chains.cancel,
            "unknown": refuse,
        }
        # Each may amend an intent, given the words and who said them.
        self.readers: list[Callable[[Intent, str, str | None], Intent]] = []
        self.foreign: Foreign | None = None
        self._last = LastOrders(lambda: agent.ticks)
        self._puzzles: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_PUZZLES))
        self._early = EarlyOrders(agent, self.order)
        agent.owners.on_paired.append(self._greet)
        agent.on_finished.append(partial(expect_answer, agent))
        agent.standing.on_asked.append(partial(expect_answer, agent))

    def attach(self, client: Client) -> None:
        """Put the agent on a new connection, and listen for whispers there."""
        self._agent.attach(client)
        client.events.whisper.append(self._whispered)

    def order(self, text: str, sender: str | None = None) -> Task:
        """Act on an order. The task has its outcome already unless there is work in it."""
        return self.obey(*self.read(text, sender), sender)

    def read(self, text: str, sender: str | None = None) -> tuple[Intent, str]:
        """What an order means, and the words that it was read from."""
        agent, text = self._agent, text.encode("utf-8", "ignore").decode("utf-8")
        places = agent.actor.atlas.place_names if agent.actor else ()
        before, under_way = self._last.before(sender)
        context = ParseContext(before, places, self.foreign, under_way)
        intent = parse(text, agent.data, agent.registry, context)
        if intent.intent != "obtain":  # there, the passphrase may be the name of an item
            typed, text = text, agent.owners.without_passphrase(text)
            if (intent.intent == "unknown" or intent.unread) and text != typed:
                intent = parse(text, agent.data, agent.registry, context)
        first, *later = (self._amended(step, text, sender) for step in intent.steps)
        return replace(first, then=tuple(later)), text

    def _amended(self, intent: Intent, text: str, sender: str | None) -> Intent:
        for read in self.readers:
            intent = read(intent, text, sender)
        return grammar_of(self._agent.registry).with_jobs(intent)

    def obey(self, intent: Intent, text: str, sender: str | None = None) -> Task:
        agent = self._agent
        if intent.then and not intent.jobs:  # "stop and give me the iron"
            done = self.obey(intent.steps[0], text, sender)
            rest = replace(intent.then[0], then=intent.then[1:])
            went_wrong = done.outcome is Outcome.FAILED and intent.intent != "cancel"
            return done if went_wrong else self.obey(rest, text, sender)
        task = agent.new_task(agent.owners.without_passphrase(text), sender, intent.language)
        agent.announce("heard", None, text=task.text, player=sender)
        intent = grammar_of(agent.registry).with_jobs(intent)  # it may have been amended, or made
        otherwise = self.request if intent.jobs else self.handlers["unknown"]
        handler = self.handlers.get(intent.question or intent.intent, otherwise)
        if intent.small_talk:
            handler = _chat
        asked, agreed = agent.confirmations.open_for(sender), yes_or_no(task.text)
        if asked and asked.order and asked.order.question == f"may_take_{intent.words}":
            agreed = {"permit": True, "forbid": False}.get(intent.intent, agreed)
        if asked and agreed is None and intent.intent == "cancel" and not intent.goals:
            handler = _drop_question  # "never mind" is about the last thing said
        elif asked and agreed is not None:
            handler, intent = partial(_answer, asked, agreed), Intent("answer")
        elif intent.jobs or intent.intent in ("stop", "cancel", "finish") or intent.suggestions:
            agent.confirmations.drop(sender)  # a later "yes" would be about something else
        if unclear := self._last.asked_about(intent, sender):
            unclear.answered_by = task
        if intent.intent == "unknown" and sender and self._flooded_by(sender):
            agent.finish(task, Outcome.FAILED, agent.replies(task).say("unknown"), aloud=False)
            return task
        try:
            if (answer := handler(agent, task, intent)) is not None:
                agent.finish(task, Outcome.DONE, answer)
        except Failure as failure:
            task.last_failure, replies = failure, agent.replies(task)
            again = replies.say("then_ask_again") * (failure.reason is Reason.OTHER_DIMENSION)
            agent.finish(task, Outcome.FAILED, replies.why(failure) + again)
        self._last.note(intent, task)
        return task

    def perform(
        self, actions: Iterable[Job], sender: str | None = None, language: str = "en"
    ) -> Task:
        """Queue actions that have been checked."""
        task = self._agent.new_task("", sender, language)
        task.jobs = tuple(actions)
        task.text = self._agent.replies(task).job(task)
        start(self._agent, task)
        return task

    def _flooded_by(self, sender: str) -> bool:
        times, now = self._puzzles[sender], self._agent.ticks
        flooded = len(times) == _MOST_PUZZLES and now - times[0] < _PUZZLE_TICKS
        times.append(now)
        return flooded

    def request(self, agent: Agent, task: Task, intent: Intent) -> None:
        standing = self._chains.fill_in(task, intent)
        if any(job.calls_off_work for job in intent.jobs) and not intent.waits:
            queueing.call_off(agent, task)
        elif intent.replaces and (old := self._last.replaced_by(intent, task.sender)):
            amendments.replace_order(agent, old, task)
        urgent = all(job.urgent for job in intent.jobs) and not (task.later or intent.waits)
        start(agent, task, first=urgent)
        for order in standing:
            start(agent, order)

    def _whispered(self, whisper: Whisper) -> None:
        if (text := self._agent.owners.order_in(whisper)) is not None:
            self._early.take(text, whisper.sender)

    def _greet(self, owner: str) -> None:
        data = self._agent.data
        self._agent.say(owner, " ".join(Replies(data, each).say("paired") for each in ("en", "zh")))
        self._agent.announce("paired", None)


def refuse(agent: Agent, task: Task, intent: Intent) -> None:
    replies = agent.replies(task)
    text = (
        replies.say("problem", problem=intent.problem) if intent.problem else replies.say("unknown")
    )
    agent.finish(task, Outcome.FAILED, text + replies.offer(intent.suggestions))


def _chat(agent: Agent, task: Task, intent: Intent) -> str:
    return agent.replies(task).say(intent.small_talk or "greeting")


def _answer(asked: Confirmation, agreed: bool, agent: Agent, task: Task, _: Intent) -> str | None:
    agent.confirmations.drop(task.sender)
    if order := asked.order:
        order.answered_by, task.text, task.language = task, order.text, order.language
        task.dimension = order.dimension
    if on_answer := asked.on_yes if agreed else asked.on_no:
        return on_answer(task)
    agent.finish(task, Outcome.FAILED, agent.replies(task).say("left_undone"))
    return None


def _drop_question(agent: Agent, task: Task, _: Intent) -> str:
    agent.confirmations.drop(task.sender)
    return agent.replies(task).say("left_undone")
