"""What the bot does about an owner's words."""

from collections import Counter
from itertools import count

from aiplayer.agent.agent import Agent
from aiplayer.agent.task import Outcome, Task
from aiplayer.agent.voice import Voice, place
from aiplayer.client.client import Client
from aiplayer.client.events import Whisper
from aiplayer.planning.goals import Goal
from aiplayer.planning.parser import Intent, parse
from world.geometry import block_at

_MOST_QUEUED = 10
_KINDS_LISTED = 12


class Commands:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._ids = count(1)
        agent.owners.on_paired.append(self._greet)

    def attach(self, client: Client) -> None:
        """Put the agent on a new connection, and listen for whispers there."""
        self._agent.attach(client)
        client.events.whisper.append(self._whispered)

    def order(self, text: str, sender: str | None = None) -> Task:
        """Act on an order. The task has its outcome already unless there is work in it."""
        agent = self._agent
        intent = parse(text, agent.data)
        if intent.intent == "unknown":  # a refusal quotes the words that were not understood
            intent = parse(agent.owners.without_passphrase(text), agent.data)
        task = Task(next(self._ids), sender, intent.language, intent.goals, receiver=sender)
        voice = agent.voice(task)
        if intent.intent == "obtain" and len(agent.tasks) < _MOST_QUEUED:
            saying, goals = "queued" if agent.tasks else "accepted", voice.goals(task.goals)
            agent.say(sender, voice.say(saying, goals=goals, ahead=len(agent.tasks)))
            agent.tasks.append(task)
        elif answer := self._obey(intent.intent, sender, voice):
            agent.finish(task, Outcome.DONE, answer)
        else:
            agent.finish(task, Outcome.FAILED, _refusal(intent, voice))
        return task

    def _whispered(self, whisper: Whisper) -> None:
        if (text := self._agent.owners.order_in(whisper)) is not None:
            self.order(text, whisper.sender)

    def _greet(self, owner: str) -> None:
        data = self._agent.data
        self._agent.say(owner, " ".join(Voice(data, each).say("paired") for each in ("en", "zh")))

    def _obey(self, command: str, sender: str | None, voice: Voice) -> str | None:
        """Carry out a command that takes no time, and answer it. None if it is not one."""
        agent = self._agent
        world = agent.client.world if agent.client else None
        here = place(block_at(world.motion.position) if world else None)
        match command:
            case "stop":
                for task in list(agent.tasks):
                    anothers = task.sender not in (sender, None)
                    message = agent.voice(task).say("stopped")
                    agent.finish(task, Outcome.STOPPED, message, aloud=anothers)
                return voice.say("stopped")
            case "status" if agent.task and agent.actor:
                behind = len(agent.tasks) - 1
                waiting = voice.say("waiting", count=behind) if behind else ""
                return voice.status(agent.task, agent.actor) + waiting
            case "status":
                return voice.say("idle", place=here)
            case "location":
                return voice.say("location", place=here)
            case "backpack":
                return _backpack(world.inventory.counts() if world else Counter(), voice)
            case "help":
                return voice.say("help")
        return None


def _backpack(held: Counter[str], voice: Voice) -> str:
    kinds = [voice.goals([Goal(*entry)]) for entry in held.most_common()]
    if len(kinds) > _KINDS_LISTED + 1:
        kinds[_KINDS_LISTED:] = [voice.say("more_kinds", count=len(kinds) - _KINDS_LISTED)]
    return voice.say("backpack", items=voice.listed(kinds) or voice.say("nothing"))


def _refusal(intent: Intent, voice: Voice) -> str:
    if intent.intent == "obtain":
        return voice.say("queue_full")
    if intent.intent != "unknown":
        return voice.say("cannot")
    text = voice.say("problem", problem=intent.problem) if intent.problem else voice.say("unknown")
    if intent.suggestions:
        names = voice.listed(map(voice.item, intent.suggestions), "or")
        text += voice.say("suggestions", names=names)
    return text
