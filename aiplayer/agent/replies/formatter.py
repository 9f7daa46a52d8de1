"""Putting tasks and failures into the owner's language."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from aiplayer.agent.replies import english
from aiplayer.agent.replies.catalogue import catalogue
from aiplayer.agent.replies.stack_names import particulars
from aiplayer.capabilities import REGISTRY
from aiplayer.jobs.goods import Goods
from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Registry
from aiplayer.jobs.step_amounts import awaits_its_amount
from aiplayer.jobs.task import Task
from aiplayer.planning.class_names import as_class, class_name
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.planning.names import item_name, mob_name
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.inventory.stations import FURNACES
from aiplayer.skills.inventory.transfers import Loss, merged
from aiplayer.skills.stage import BaseStage
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import OVERWORLD, Location, Pos
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import clock

_KINDS_TOLD, _KINDS_LISTED = 4, 16  # in passing, and when asked
_IN_SIGHT = 12  # blocks
_SEVERAL = 2  # a count that makes a name plural
_FORMS_OF_A_WOOD = 4  # log and wood, each also stripped
_CODED = ("cause", "mode", "dimension")  # the facts that have words of their own


def place(pos: tuple[int, int | None, int] | None) -> str:
    return " ".join("~" if part is None else str(part) for part in pos) if pos else "?"


class Replies:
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

    def goods(self, goods: Mapping[str, int], most: int = _KINDS_TOLD) -> str:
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

    def name_of(self, job: Job) -> str:
        saying, facts = job.named()
        what = self.say("things")
        if item := facts.get("item"):
            count = facts.get("count")
            what = self.goals([ItemGoal(item, count)]) if count else self.item(item, _SEVERAL)
        if spared := facts.get("but"):
            what += self.say("except", items=self.listed(self.item(it, _SEVERAL) for it in spared))
        where = facts.pop("place", None) or place(facts.get("at"))
        return self.say(saying, **facts, what=what, where=where)

    def job(self, task: Task, first: int = 0) -> str:
        """What the task is from its `first` job on, in a few words."""
        if not task.planned:
            return self.say("thinking")
        if task.script:
            return task.script.name
        named = (self.name_of(each) for each in task.jobs[first:] if _worth_naming(each, task))
        runs = ((deed, len(list(same))) for deed, same in groupby(named))
        deeds = [f"{deed}{self.gap}×{times}" if times > 1 else deed for deed, times in runs]
        if task.goods.keep:
            deeds.insert(0, self.say("to_keep", goals=self._ordered(task, task.goods.keep)))
        if task.goods.goals and not (task.standing or task.open_ended):
            saying = "to_chest" if task.goods.into_chest else "to_bring" if deeds else "goods"
            deeds.append(self.say(saying, goals=self._ordered(task)))
        return self.sequence(deeds)

    def later(self, task: Task) -> str:
        """The steps that are to follow."""
        return self.sequence(
            self._deed(step)
            if step.planned and not awaits_its_amount(step)
            else self.say("in_their_words", words=step.text)
            for step in task.later
        )

    def _deed(self, task: Task) -> str:
        """With a verb, even if it is only for goods."""
        bare = not (task.jobs or task.goods.keep or task.goods.into_chest)
        return self.say("to_bring", goals=self._ordered(task)) if bare else self.job(task)

    def _whole(self, task: Task, job: str) -> str:
        return self.say("and_then", job=job, jobs=self.later(task)) if task.later else job

    def in_queue(self, task: Task) -> str:
        waits = self.say("waits_for", dimension=task.tie.dimension) if task.tie else ""
        return (
            self._whole(task, self.job(task) + self._term(task))
            + waits
            + self.say("is_held") * task.held
        )

    def _term(self, task: Task) -> str:
        return self.say("time_left", time=clock(task.ticks_left)) if task.ticks_left else ""

    def put_off(self, task: Task) -> str:
        assert task.tie is not None
        return self.say("put_off", job=self.job(task), why=self.why(task.tie.failure))

    def accepted(self, task: Task, ahead: int) -> str:
        job = self.job(task) + self._term(task)
        text = self.say("queued" if ahead else "accepted", job=self._whole(task, job), ahead=ahead)
        if task.ticks_left or not (task.standing or task.open_ended):
            return text
        return text + self.gap + self.say("standing_noted" if task.standing else "say_when")

    def aftermath(self, task: Task) -> list[str]:
        """What a round of a standing order has cost."""
        return self._losses([*task.goods.astray, *task.goods.losses])

    def succeeded(self, task: Task, actor: Actor) -> str:
        time = clock(task.ticks)
        parts = [self.say(saying, **facts, time=time) for saying, facts in task.reports]
        parts += self._kills(task)
        if task.goods.withdrawn:
            parts.append(self.say("withdrawn", goods=task.goods.withdrawn))
        if task.kept:
            parts.append(self.say("held", goals=task.kept, time=time))
        elif not (parts or task.goods.goals):  # it was resumed after its last deed
            parts.append(self.say("done", job=self.job(task)))
        if task.goods.handed:
            goals = goals_in(task.goods.delivered - task.goods.handed)
            parts.append(self.say("had", goods=task.goods.handed))
            parts.append(self.say("put_away", goals=goals, time=time))
        elif task.goods.goals:
            arrived = "put_away" if task.goods.into_chest else "delivered"
            saying = "held" if task.goods.owed(self._data) else arrived
            goods = self._told_apart(task.goods) if saying != "held" else None
            parts.append(self.say(saying, goals=goods or task.goods.goals, time=time))
        parts += self._wear_of(task.goods.unlike) + self._losses(task.goods.losses)
        if task.finished_steps and (wear := self._wear(actor)):
            parts.append(wear)
        return self.gap.join(parts) + "".join(self.account(o, actor) for o in task.called_off)

    def _told_apart(self, goods: Goods) -> str | None:
        """What was delivered, if any of it is not plain."""
        if not goods.unlike:
            return None
        plain = goods.delivered.copy()
        for stack in goods.unlike:
            plain[stack.item] -= stack.count
        stacks = (Stack(item, count) for item, count in (+plain).items())
        return self.stacks([*stacks, *goods.unlike], _KINDS_TOLD)

    def why(self, failure: Failure, step: Step | None = None) -> str:
        facts: dict[str, Any] = dict(failure.facts)
        if step and step.item == failure.item and self._any_log(step):
            trees = failure.reason in (Reason.NOT_FOUND, Reason.UNREACHABLE)
            facts["items"] = self.say("trees") if trees else self.item("#logs", _SEVERAL)
        elif failure.item:
            facts["items"] = self.item(failure.item, _SEVERAL)
        facts |= {"place": failure.place, "item": failure.item}
        if failure.reason in (Reason.NOT_FOUND, Reason.NO_POOL) and facts.get("furthest") == 0:
            text = self.say(f"{failure.kind}_here", **facts)
        else:
            text = self._text("reasons", failure.kind).format(**self._words(facts))
        return self.say(**facts["left"]) + self.gap + text if "left" in facts else text

    def failed(self, task: Task, failure: Failure, actor: Actor | None) -> str:
        """Why the task ended, where that leaves the goods, and what the owner is asked."""
        if failure.reason is Reason.ASTRAY:  # they may have arrived, so the account says it all
            text = self.account(task, actor).lstrip()
        elif task.question:  # it comes last, next to what it is about
            text = (self.account(task, actor) + self.gap + self.why(failure)).lstrip()
        else:
            deeds = task.goods.keep or task.script or any(_worth_naming(a, task) for a in task.jobs)
            undone = self.job(task, task.jobs_done if task.job else 0) or self.job(task)
            saying, job = ("failed_to", undone) if deeds else ("failed", self._ordered(task))
            text = self.say(saying, job=job, why=self.why(failure, task.step))
            text += self.account(
                task, actor, with_site=failure.reason is not Reason.OTHER_DIMENSION
            )
        return text + self.gap + self.say(task.question) if task.question else text

    def account(self, task: Task, actor: Actor | None, *, with_site: bool = True) -> str:
        """Where the goods of an unfinished task are, as sentences to follow another."""
        handed = task.goods.handed if task.goods.into_chest else task.goods.delivered
        stored = task.goods.delivered - handed
        for progress in task.progress:
            stored += progress.put_away
        tallies = {"withdrawn": task.goods.withdrawn, "had": handed, "stored": stored}
        parts = [self.say(saying, goods=goods) for saying, goods in tallies.items() if +goods]
        if (tie := task.tie) and tie.kind == "site" and with_site:
            parts.append(self.say("left_unfinished", at=tie.at, dimension=tie.dimension))
        text = self._after(
            [*self._kills(task), *parts, *self._losses([*task.goods.astray, *task.goods.losses])]
        )
        if actor and task.goods.begun:
            text += self.holdings(task, actor)
        return text + "".join(self.account(order, None) for order in task.called_off)

    def loss(self, loss: Loss) -> str:
        kinds, by = self._data.entities.by_name, loss.by or self.say("someone")
        name = self.say("a_mob", mob=by) if by in kinds else by
        goals = [ItemGoal(loss.item, loss.count)]
        return self.say(f"loss_{loss.fate}", goals=goals, place=loss.place, name=name)

    def _losses(self, losses: Iterable[Loss]) -> list[str]:
        return [self.loss(loss) for loss in merged(losses)[:_KINDS_TOLD]]

    def holdings(self, task: Task, actor: Actor) -> str:
        moving = Counter[str]()
        for transfer in actor.ledger.open:
            moving[transfer.item] += transfer.count * (transfer.order is task)
        ready, held = task.goods.in_hand(actor) - moving, task.goods.holdings(actor)
        more = {item: n for item, n in held.most_common() if item not in ready | moving}
        parts = [self.say("moving", goods=moving)] if +moving else []
        if ready:
            items = self.listed(self.item(item, _SEVERAL) for item in list(ready)[:_KINDS_TOLD])
            parts.append(self.say("kept", goods=ready, items=items, place=actor.location))
        if more and not task.goods.bringing:
            parts.append(self.say("on_the_way", goods=more))
        wanted = task.goods.with_makings(self._data)
        cooking = self.cooking(actor, wanted, stopping=not task.outcome)
        return self._after(parts) + self.banked(actor, wanted) + cooking

    def banked(self, actor: Actor, items: Container[str]) -> str:
        parts = []
        for dimension, marks in actor.atlas:
            for pos, held in marks.banks.items():
                if goods := {item: count for item, count in held.items() if item in items}:
                    parts.append(self.say("banked", goods=goods, place=Location(dimension, pos)))
        return self._after(parts)

    def cooking(self, actor: Actor, items: Container[str], *, stopping: bool = False) -> str:
        """What the bot has in furnaces. A sole one that it has open is emptied on a stop."""
        window = actor.inventory.open
        here = list(actor.landmarks.loads)
        at_one = stopping and window and window.kind in FURNACES
        emptied = actor.located(here[0]) if len(here) == 1 and at_one else None
        loads = {at: it for at, it in actor.atlas.loads.items() if it.item in items and it.count}
        parts = [self.say("emptying", place=emptied)] if emptied in loads else []
        for group in _side_by_side(at for at in loads if at != emptied):
            goods = sum(
                (Counter({loads[at].item: loads[at].count}) for at in group), Counter[str]()
            )
            saying = "cooking_in_many" if group[1:] else "cooking"
            parts.append(self.say(saying, goods=goods, count=len(group), place=group[0]))
        return self._after(parts)

    def _after(self, sentences: Iterable[str]) -> str:
        return "".join(self.gap + sentence for sentence in sentences)

    def _kills(self, task: Task) -> list[str]:
        """Animals are always told of, and monsters if that was the order."""
        kinds, ordered = self._data.entities.by_name, task.job and task.job.effects().attacks
        told = ((mob, n) for mob, n in task.slain.items() if ordered or not kinds[mob].hostile)
        return [self.say("slain", mob=mob, count=count) for mob, count in told]

    def _ordered(self, task: Task, goals: Iterable[ItemGoal] = ()) -> str:
        goals = goals or task.goods.goals
        if not task.goods.all_there_is:
            return self.goals(goals)
        names = (self.item(goal.item, _SEVERAL) for goal in goals)
        return self.say("all_of", items=self.listed(names))

    def status(self, task: Task, actor: Actor, realm: str = "") -> str:
        step, held = "", actor.inventory.held
        if now := task.step:
            have = actor.inventory.count(now.accepts or now.item)
            step = self.say("step", step=self.step(now), have=have)
        status = self.say(
            "status",
            id=task.id,
            job=self.job(task),
            stage=self.stage(actor.stage),
            step=step,
            target=self.say("target", place=actor.target) if actor.target else "",
            place=actor.feet,
            realm=realm,
            held=self.goals([ItemGoal(held.item, held.count)]) if held else self.say("nothing"),
            time=clock(task.ticks),
        )
        if task.last_failure:
            status += self.say("last_failure", why=self.why(task.last_failure, now))
        return status

    def _wear_of(self, returned: Iterable[Stack]) -> list[str]:
        """Those nearest to breaking first."""
        lives = ((self._data.items.of(it.item).durability, it) for it in returned if it.damage)
        worn = sorted((life - it.damage, life, it.item) for life, it in lives if life)
        return [
            self.say("returned_worn", item=item, left=left, uses=life)
            for left, life, item in worn[:_KINDS_TOLD]
        ]

    def _wear(self, actor: Actor) -> str | None:
        """What is left of the best tool that has been used."""
        kinds = self._data.items.by_name
        used = [(stack, kinds[stack.item]) for stack in tool_choice.tools(actor) if stack.damage]
        if not used:
            return None
        stack, kind = max(used, key=lambda tool: (tool[1].durability, tool[0].damage))
        left = kind.durability - stack.damage
        return self.say("wear", item=stack.item, left=left, uses=kind.durability)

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
            words["kinds"] = self.listed(self.item(item, _SEVERAL) for item in facts["kinds"])
        if "stacks" in facts:
            words["stacks"] = self.stacks(facts["stacks"], _KINDS_TOLD)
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


def _side_by_side(places: Iterable[Location]) -> list[list[Location]]:
    """In groups that one position serves to find."""
    groups: dict[Location, list[Location]] = {}
    for at in places:
        here = (first for first in groups if first.dimension == at.dimension)
        near = (first for first in here if math.dist(first.pos, at.pos) <= _IN_SIGHT)
        groups.setdefault(next(near, at), []).append(at)
    return list(groups.values())


def _worth_naming(job: Job, task: Task) -> bool:
    return not (job.incidental and task.goods.wanted)
