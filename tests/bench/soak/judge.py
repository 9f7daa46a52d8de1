"""What counts as a wrong. An order may fail, as long as the owner is told why."""

import logging
import math
import statistics
from collections import Counter
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from loguru import logger
from twisted.logger import globalLogPublisher

from aiplayer.jobs.task import Outcome
from aiplayer.planning.goals import goods_for
from aiplayer.sandbox.items.drops import LIFETIME
from aiplayer.skills.failure import Failure, Reason

VALUED = ("_ingot", "diamond", "emerald", "raw_iron", "raw_gold", "_wool", "iron_pickaxe")
MOST_GROWTH = 1.25
_WITH_THE_OWNER = 8  # blocks
_LEAST_HOUSE = 30  # blocks placed
_MERGING = 1.5  # blocks


class Wrong(NamedTuple):
    tick: int
    kind: str
    detail: str


class Stock(NamedTuple):
    """What the sandbox says there is."""

    owner: Counter
    chest: Counter
    placed: int


class Judge:
    """Believes the sandbox, never the bot."""

    def __init__(self, bot, chest):
        self.wrongs = []
        self._bot, self._sandbox, self._chest = bot, bot.sandbox, chest
        self._violations = 0
        self._thrown = []
        self._watch_throws()

    def wrong(self, kind, detail):
        self.wrongs.append(Wrong(self._bot.ticks, kind, detail))
        print(f"  WRONG at tick {self._bot.ticks}, {kind}: {detail}", flush=True)

    @contextmanager
    def reading_logs(self):
        """The bot, Twisted and asyncio each log the faults that they survive."""

        def ours(line):
            if fault := line.record["exception"]:
                self.wrong("crash", repr(fault.value))

        def twisteds(event):
            if fault := event.get("log_failure"):
                self.wrong("crash", repr(fault.value))

        def asyncios(record):
            if record.levelno >= logging.ERROR:
                self.wrong("crash", record.getMessage())
            return True

        with ExitStack() as undo:
            undo.callback(logger.remove, logger.add(ours, level="ERROR"))
            globalLogPublisher.addObserver(twisteds)
            undo.callback(globalLogPublisher.removeObserver, twisteds)
            logging.getLogger("asyncio").addFilter(asyncios)
            undo.callback(logging.getLogger("asyncio").removeFilter, asyncios)
            yield

    def tick(self):
        violations = self._sandbox.player(self._bot.name).violations
        for violation in violations[self._violations :]:
            self.wrong("violation", f"{violation.rule}: {violation.detail}")
        self._violations = len(violations)
        if self._thrown:
            self._thrown = list(dict.fromkeys(filter(None, map(self._follow, self._thrown))))

    def stock(self):
        sandbox = self._sandbox
        placed = sum(change.after.endswith("_planks") for change in sandbox.changes(self._bot.name))
        return Stock(Counter(sandbox.owner.holds()), Counter(sandbox.contents(self._chest)), placed)

    def time_is_up(self):
        for task in list(self._bot.agent.tasks):
            self.wrong("hang", f"{task.text}: {task.step}")
            self._bot.agent.fail(task, Failure(Reason.TIME))

    def ended(self, errand, task, before):
        if task is None:
            self.wrong("hang", f"{errand.words}: never answered")
        elif task.outcome is Outcome.DONE and (lie := self._lie(errand, before)):
            self.wrong("false done", f"{errand.words}: {lie}")

    def told(self, task, heard):
        """Long messages are whispered in pieces."""
        if "".join(task.message.split()) not in "".join("".join(heard).split()):
            self.wrong("untold", f"{task.text}: {task.message}")

    def weighed(self, first_hour, last_hour):
        early, late = max(first_hour), statistics.median(last_hour)
        if late > MOST_GROWTH * early:
            self.wrong("growth", f"{early:.1f} MB in the first hour, {late:.1f} in the last")

    def _lie(self, errand, before):
        sandbox, now = self._sandbox, self.stock()
        if errand.goal:
            gained = getattr(now, errand.gainer) - getattr(before, errand.gainer)
            if goods_for(sandbox.level.data, [errand.goal], gained) is None:
                return f"the {errand.gainer} gained {dict(gained)}"
        if errand.words == "recall" and not sandbox.owner.walking:
            here = sandbox.player(self._bot.name).motion.position
            if (apart := math.dist(here, sandbox.owner.motion.position)) > _WITH_THE_OWNER:
                return f"{apart:.0f} blocks from the owner"
        if errand.words == "build a house" and now.placed - before.placed < _LEAST_HOUSE:
            return f"{now.placed - before.placed} planks placed"
        return None

    def _watch_throws(self):
        drops = self._sandbox.level.drops
        throw = drops.throw

        def watched(player, stack):
            throw(player, stack)
            if player.name == self._bot.name and stack.item.endswith(VALUED):
                self._thrown.append(next(reversed(drops.items.values())))

        drops.throw = watched

    def _follow(self, drop):
        """The drop that holds these items now, or None once they are picked up or lost."""
        drops, stack = self._sandbox.level.drops, drop.stack
        if drop.id in drops.items:
            return drop
        if drop.age >= LIFETIME or drop.health <= 0:
            self.wrong("lost", f"{stack.count} {stack.item} at {drop.position}")
        elif all(drop.id != taken for taken, _, _ in drops.pickups):
            for other in drops.items.values():
                near = math.dist(other.position, drop.position) < _MERGING
                if near and other.stack.item == stack.item:
                    return other
        return None
