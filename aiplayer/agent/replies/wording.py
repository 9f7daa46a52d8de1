"""Putting sayings, items, places and failures into the owner's language."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from aiplayer.agent.replies import english
from aiplayer.agent.replies.catalogue import catalogue
from aiplayer.agent.replies.stack_names import particulars
from aiplayer.capabilities import REGISTRY
from aiplayer.jobs.registry import Registry
from aiplayer.planning.class_names import as_class, class_name
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.planning.names import item_name, mob_name
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.stage import BaseStage
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Location, Pos
from aiplayer_world.inventory import Stack

KINDS_TOLD, _KINDS_LISTED = 4, 16  # in passing, and when asked
SEVERAL = 2  # a count that makes a name plural
_FORMS_OF_A_WOOD = 4  # log and wood, each also stripped
_CODED = ("cause", "mode", "dimension")  # the facts that have words of their own


def place(pos: tuple[int, int | None, int] | None) -> str:
    return " ".join("~" if part is None else str(part) for part in pos) if pos else "?"


class Wording:
    def __init__(
        self,
        data: GameData,
        language: str,
        registry: Registry = REGISTRY,
        dimension: str = OVERWORLD,
    ) -> None:
        self._data, self._registry = data, registry
        self._dimension = dimension  # that the bot is in
        self.language = language
        self._chinese = language == "zh"
        self.gap = "" if self._chinese else " "  # between sentences

    def say(self, saying: str, **facts: object) -> str:
        return self._text("replies", saying).format(**self._words(facts))

    def item(self, item: str, count: int = 1) -> str:
        if group := as_class(item):
            return class_name(group, self.language)
        name = item_name(self._data, item, self.language)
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

    def sequence(self, parts: Iterable[str]) -> str:
        return ("；" if self._chinese else "; ").join(parts)

    def goals(self, goals: Iterable[ItemGoal]) -> str:
        amount = "{item}×{count}" if self._chinese else "{count} {item}"
        return self.listed(
            amount.format(item=self.item(goal.item, goal.count), count=goal.count) for goal in goals
        )

    def goods(self, goods: Mapping[str, int], most: int = KINDS_TOLD) -> str:
        """The first kinds, and how many more there are."""
        return self._first([self.goals([goal]) for goal in goals_in(goods)], most)

    def stacks(self, stacks: Iterable[Stack], most: int) -> str:
        """The same, the most numerous first, with potions, books and named things told apart."""
        counts: Counter[tuple[str, str]] = Counter()
        for stack in stacks:
            counts[stack.item, particulars(stack, self.language)] += stack.count
        kinds = [self.goals([ItemGoal(item, n)]) + told for (item, told), n in counts.most_common()]
        return self._first(kinds, most)

    def _first(self, kinds: list[str], most: int) -> str:
        if len(kinds) > most + 1:
            kinds[most:] = [self.say("more_kinds", count=len(kinds) - most)]
        return self.listed(kinds)

    def backpack(self, held: Counter[str], most: int) -> str:
        items = self.goods(dict(held.most_common()), most)
        return self.say("backpack", items=items or self.say("nothing"))

    def offer(self, items: Sequence[str]) -> str:
        names = self.listed(map(self.item, items), "or")
        return self.say("suggestions", names=names) if items else ""

    def stage(self, stage: BaseStage) -> str:
        return self._text("stages", stage.name.lower())

    def step(self, step: Step) -> str:
        if self._any_log(step):
            return self.say("any_log", count=step.count)
        saying = step.source.saying if step.source else step.action
        return self.say(saying, goals=[ItemGoal(step.item, step.count)])

    def why(self, failure: Failure, step: Step | None = None) -> str:
        facts: dict[str, Any] = dict(failure.facts)
        if step and step.item == failure.item and self._any_log(step):
            trees = failure.reason in (Reason.NOT_FOUND, Reason.UNREACHABLE)
            facts["items"] = self.say("trees") if trees else self.item("#logs", SEVERAL)
        elif failure.item:
            facts["items"] = self.item(failure.item, SEVERAL)
        facts |= {"place": failure.place, "item": failure.item}
        if failure.reason in (Reason.NOT_FOUND, Reason.NO_POOL) and facts.get("furthest") == 0:
            text = self.say(f"{failure.kind}_here", **facts)
        else:
            text = self._text("reasons", failure.kind).format(**self._words(facts))
        return self.say(**facts["left"]) + self.gap + text if "left" in facts else text

    def _words(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """Facts that have one of these names are put into words. The rest stand as they are."""
        known = catalogue(self._registry)["facts"]
        words = {
            name: known[fact][self.language] if name in _CODED and fact in known else fact
            for name, fact in facts.items()
        }
        if "place" in facts:
            words["place"] = self._place(facts["place"])
        if "at" in facts:
            words["at"] = place(facts["at"])
        if not isinstance(facts.get("goals", ""), str):
            words["goals"] = self.goals(facts["goals"])
        if "goods" in facts:
            words["goods"] = self.goods(facts["goods"])
        if "kinds" in facts and isinstance(facts["kinds"], tuple):
            words["kinds"] = self.listed(self.item(item, SEVERAL) for item in facts["kinds"])
        if "stacks" in facts:
            words["stacks"] = self.stacks(facts["stacks"], KINDS_TOLD)
        if "contents" in facts:
            words["contents"] = self.stacks(facts["contents"], _KINDS_LISTED)
        if facts.get("item"):
            words["item"] = self.item(facts["item"])
        if "aside" in facts:
            words["aside"] = self.say("aside", words=facts["aside"]) if facts["aside"] else ""
        if "mob" in facts:
            name = mob_name(facts["mob"], self.language)
            single = self._chinese or facts.get("count", 1) == 1
            words["mob"] = name if single else english.plural_of_mob(name)
        return words

    def _place(self, where: Location | Pos | None) -> str:
        """The dimension goes without saying if both the place and the bot are in the Overworld."""
        if not isinstance(where, Location):
            return place(where)
        if where.dimension == self._dimension == OVERWORLD:
            return place(where.pos)
        return place(where.pos) + self.say("realm", dimension=where.dimension)

    def _any_log(self, step: Step) -> bool:
        return len(step.accepts & self._data.item_tags["logs"]) > _FORMS_OF_A_WOOD

    def _text(self, table: str, name: str) -> str:
        return catalogue(self._registry)[table][name][self.language]
