"""Telling how a task stands or has ended, and where that leaves its goods."""

import math
from collections import Counter
from collections.abc import Container, Iterable

from aiplayer.agent.replies.task_names import TaskNames, worth_naming
from aiplayer.agent.replies.wording import KINDS_TOLD, SEVERAL
from aiplayer.jobs.goods import Goods
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.inventory.stations import FURNACES
from aiplayer.skills.inventory.transfers import Loss, merged
from aiplayer_world.geometry import Location
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import clock

_IN_SIGHT = 12  # blocks


class Replies(TaskNames):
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
        return self.stacks([*stacks, *goods.unlike], KINDS_TOLD)

    def failed(self, task: Task, failure: Failure, actor: Actor | None) -> str:
        """Why the task ended, where that leaves the goods, and what the owner is asked."""
        if failure.reason is Reason.ASTRAY:  # they may have arrived, so the account says it all
            text = self.account(task, actor).lstrip()
        elif task.question:  # it comes last, next to what it is about
            text = (self.account(task, actor) + self.gap + self.why(failure)).lstrip()
        else:
            deeds = task.goods.keep or task.script or any(worth_naming(a, task) for a in task.jobs)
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
        return [self.loss(loss) for loss in merged(losses)[:KINDS_TOLD]]

    def holdings(self, task: Task, actor: Actor) -> str:
        moving = Counter[str]()
        for transfer in actor.ledger.open:
            moving[transfer.item] += transfer.count * (transfer.order is task)
        ready, held = task.goods.in_hand(actor) - moving, task.goods.holdings(actor)
        more = {item: n for item, n in held.most_common() if item not in ready | moving}
        parts = [self.say("moving", goods=moving)] if +moving else []
        if ready:
            items = self.listed(self.item(item, SEVERAL) for item in list(ready)[:KINDS_TOLD])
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
            for left, life, item in worn[:KINDS_TOLD]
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


def _side_by_side(places: Iterable[Location]) -> list[list[Location]]:
    """In groups that one position serves to find."""
    groups: dict[Location, list[Location]] = {}
    for at in places:
        here = (first for first in groups if first.dimension == at.dimension)
        near = (first for first in here if math.dist(first.pos, at.pos) <= _IN_SIGHT)
        groups.setdefault(next(near, at), []).append(at)
    return list(groups.values())
