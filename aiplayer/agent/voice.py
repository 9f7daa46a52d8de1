"""Putting tasks and failures into the owner's language."""

from collections.abc import Iterable

from aiplayer.agent import english
from aiplayer.agent.phrases import SAYINGS, STAGES, Phrase
from aiplayer.agent.reasons import FACTS, REASONS
from aiplayer.agent.task import Task, goods_for
from aiplayer.planning.goals import Goal
from aiplayer.planning.names import item_name
from aiplayer.planning.steps import Step
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import Failure, Reason
from world.gamedata import GameData
from world.geometry import Pos, block_at
from world.state import World

_SEVERAL = 2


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

    def item(self, item: str, count: int = 1) -> str:
        name = item_name(self._data, item, self._language)
        if self._chinese:
            return name
        if item.startswith("#") and item != "#planks":  # a family's own name is a plural
            name = name.removesuffix("s")
        return english.singular(name) if count == 1 else english.plural(name)

    def listed(self, words: Iterable[str], joint: str = "and") -> str:
        *most, last = [*words] or [""]
        if self._chinese:
            return "、".join([*most, last])
        return f"{', '.join(most)} {joint} {last}" if most else last

    def goals(self, goals: Iterable[Goal]) -> str:
        amount = "{item}×{count}" if self._chinese else "{count} {item}"
        return self.listed(
            amount.format(item=self.item(goal.item, goal.count), count=goal.count) for goal in goals
        )

    def stage(self, stage: Stage) -> str:
        return STAGES[stage] if self._chinese else stage.value

    def step(self, step: Step) -> str:
        if self._any_log(step):
            return self.say("any_log", count=step.count)
        return self.say(step.action, goals=self.goals([Goal(step.item, step.count)]))

    def why(self, failure: Failure, step: Step | None = None) -> str:
        facts = {
            name: self._pick(FACTS[fact]) if isinstance(fact, str) and fact in FACTS else fact
            for name, fact in failure.facts.items()
        }
        if step and step.item == failure.item and self._any_log(step):
            trees = failure.reason in (Reason.NOT_FOUND, Reason.UNREACHABLE)
            facts["items"] = self.say("trees") if trees else self.item("#logs", _SEVERAL)
        elif failure.item:
            facts["items"] = self.item(failure.item, _SEVERAL)
        if failure.item:
            facts["item"] = self.item(failure.item)
        return self._pick(REASONS[failure.reason]).format(place=place(failure.place), **facts)

    def failed(self, task: Task, failure: Failure, world: World | None) -> str:
        """Why the task ended, and where that leaves the goods."""
        text = self.say("failed", goals=self.goals(task.goals), why=self.why(failure, task.step))
        if given := [Goal(*entry) for entry in (+task.delivered).items()]:
            text += self.say("partly", goals=self.goals(given))
        owed = task.owed(self._data)
        if world and task.receiver and goods_for(self._data, owed, world.inventory.counts()):
            here = place(block_at(world.motion.position))
            text += self.say("kept", goals=self.goals(owed), place=here)
        return text

    def status(self, task: Task, actor: Actor) -> str:
        step, held = "", actor.inventory.held
        if now := task.step:
            have = actor.inventory.count(now.accepts or now.item)
            step = self.say("step", step=self.step(now), have=have)
        status = self.say(
            "status",
            goals=self.goals(task.goals),
            stage=self.stage(actor.stage),
            step=step,
            target=self.say("target", place=place(actor.target)) if actor.target else "",
            place=place(actor.feet),
            held=self.goals([Goal(held.item, held.count)]) if held else self.say("nothing"),
            time=clock(task.ticks),
        )
        if task.last_failure:
            status += self.say("last_failure", why=self.why(task.last_failure, now))
        return status

    def _any_log(self, step: Step) -> bool:
        return len(step.accepts & self._data.item_tags["logs"]) > 4  # one wood has four forms

    def _pick(self, phrase: Phrase) -> str:
        return phrase[self._chinese]
