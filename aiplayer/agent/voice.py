"""Putting tasks and failures into the owner's language."""

from collections.abc import Iterable

from aiplayer.agent.phrases import FACTS, REASONS, SAYINGS, STAGES, Phrase
from aiplayer.agent.task import Task
from aiplayer.planning.goals import Goal
from aiplayer.planning.names import item_name
from aiplayer.planning.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from world.gamedata import GameData
from world.geometry import Pos


def clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // 20, 60)
    return f"{minutes}:{seconds:02}"


def place(pos: Pos | None) -> str:
    return " ".join(map(str, pos)) if pos else "?"


class Voice:
    def __init__(self, data: GameData, language: str) -> None:
        self._data = data
        self._language = language
        self._chinese = language == "zh"

    def say(self, saying: str, **words: object) -> str:
        return self._pick(SAYINGS[saying]).format(**words)

    def item(self, item: str | None) -> str:
        known = item and (item.startswith("#") or item in self._data.items.by_name)
        return item_name(self._data, item, self._language) if item and known else item or ""

    def listed(self, words: Iterable[str]) -> str:
        return ("、" if self._chinese else ", ").join(words)

    def goals(self, goals: Iterable[Goal]) -> str:
        amount = "{item}×{count}" if self._chinese else "{count} {item}"
        return self.listed(amount.format(item=self.item(g.item), count=g.count) for g in goals)

    def wanted(self, step: Step) -> str:
        """What a step is after, which may be any of several things."""
        any_log = len(step.accepts & self._data.item_tags["logs"]) > 4
        return self.say("any_log") if any_log else self.item(step.item)

    def why(self, failure: Failure, step: Step | None = None) -> str:
        facts = {
            name: self._pick(FACTS[fact]) if isinstance(fact, str) and fact in FACTS else fact
            for name, fact in failure.facts.items()
        }
        item = self.wanted(step) if step and step.item == failure.item else self.item(failure.item)
        if item == self.say("any_log"):
            item = self.say("trees")
        return self._pick(REASONS[failure.reason]).format(
            item=item, place=place(failure.place), **facts
        )

    def status(self, task: Task, actor: Actor) -> str:
        step, held = "", actor.inventory.held
        if task.plan:
            now = task.plan[0]
            have = actor.inventory.count(now.accepts or now.item)
            step = self.say("step", verb=self.say(now.action), item=self.wanted(now), have=have)
        status = self.say(
            "status",
            id=task.id,
            goals=self.goals(task.goals),
            stage=STAGES[actor.stage] if self._chinese else actor.stage,
            step=step,
            target=self.say("target", place=place(actor.target)) if actor.target else "",
            place=place(actor.feet),
            held=self.item(held.item) if held else self.say("nothing"),
            time=clock(task.ticks),
        )
        if task.last_failure:
            status += self.say("last_failure", why=self.why(task.last_failure))
        return status

    def _pick(self, phrase: Phrase) -> str:
        return phrase[self._chinese]
