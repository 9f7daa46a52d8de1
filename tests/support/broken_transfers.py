"""An order that moves goods, broken in on at a chosen tick, and judged by the sandbox's counts."""

import random
from collections import Counter
from contextlib import ExitStack, closing
from typing import NamedTuple

from aiplayer.jobs.task import Outcome
from aiplayer.memory.store import Memory
from aiplayer.skills.inventory.transfers import Fate
from tests.support.rehearsals import MINUTE, DrawnRehearsal, mind_in

CHEST, FURNACE = (-2, 64, 2), (3, 64, 0)
KINDS = ("hand-over", "deposit", "withdrawal", "smelt")
UPSETS = ("cut", "restart", "stop")


class Order(NamedTuple):
    words: str
    goods: str
    count: int
    backpack: dict
    chest: dict
    to_chest: bool = False
    made_of: str | None = None  # one for one


def draw(kind, seed):
    """Amounts that take a whole stack, a split one, or both."""
    chance = random.Random(f"{kind} {seed}")
    count = chance.choice((5, 7, 64, 67))
    stock = {"diamond": count + chance.choice((0, 3, count, 15))}
    return {
        "hand-over": Order(f"give me {count} diamonds", "diamond", count, stock, {}),
        "deposit": Order(f"put {count} diamonds in the chest", "diamond", count, stock, {}, True),
        "withdrawal": Order(f"take {count} diamonds from the chest", "diamond", count, {}, stock),
        "smelt": Order(
            "smelt 1 raw iron", "iron_ingot", 1, {"raw_iron": 3, "coal": 2}, {}, made_of="raw_iron"
        ),
    }[kind]


class Trial:
    def __init__(self, kind, seed, folder):
        self.order, self._folder, self._minds = draw(kind, seed), folder, ExitStack()
        self._chance = random.Random(seed)
        lag = self._chance.choice(((0, 0), (1, 0), (1, 2))) if seed else (0, 0)
        options = {"give": self.order.backpack, "margin": 8, "lag": lag, "seed": seed}
        bot = self.bot = DrawnRehearsal(mind=self._mind(), animals=False, **options)
        bot.put_chest(CHEST, self.order.chest)
        bot.put(FURNACE, "blast_furnace")
        bot.teleport((0.5, 64, 3.5))
        if self.order.chest or self.order.to_chest:
            bot.commands.order("chest allow {} {} {}".format(*CHEST), "Owner")
        self._total = self._in_the_world()
        bot.finished.clear()
        self.task = bot.commands.order(self.order.words, "Owner")

    def close(self):
        self._minds.close()

    def length(self):
        return self.bot.until(lambda: self.task.outcome)

    def break_in(self, tick, upset):
        """False if the order has ended by then."""
        bot = self.bot
        bot.run(tick)
        if self.task.outcome:
            return False
        if upset == "stop":
            bot.commands.order("stop", "Owner")
            return True
        go_offline(bot, upset, random.Random(tick).choice((2, 25, 70)), self._mind)
        return True

    def faults(self, upset):
        """Plays on to the end, answering any question truly, and returns what is wrong."""
        bot, order, faults = self.bot, self.order, []
        self._run_until_quiet()
        task = self.task if upset != "restart" else bot.finished[0]
        arrived, reported = (
            self._arrived(),
            sum(task.progress.tallies().values(), task.goods.delivered)[order.goods],
        )
        if order.chest:  # the job's own count is then of what came out of it
            reported = task.goods.delivered[order.goods]
            taken = order.chest[order.goods] - bot.sandbox.contents(CHEST).get(order.goods, 0)
            spilled = sum(loss.count for loss in task.goods.losses)
            if task.goods.withdrawn[order.goods] + spilled != taken:
                faults.append(
                    f"it reports {task.goods.withdrawn} withdrawn, the chest lacks {taken}"
                )
        if order.to_chest and task.outcome is Outcome.DONE:
            reported = task.reports[0][1]["goods"][order.goods] if task.reports else order.count
        unknown = sum(loss.count for loss in task.goods.astray if loss.fate is Fate.UNKNOWN)
        if reported + unknown != arrived or (unknown and upset == "stop"):
            faults.append(f"it reports {reported} and {unknown} unknown; {arrived} arrived")
        if unknown:
            task = bot.commands.order("yes", "Owner")
            self._run_until_quiet()
        if upset != "stop" and (task.outcome, self._arrived()) != (Outcome.DONE, order.count):
            faults.append(f"{task.outcome} with {self._arrived()} arrived: {task.message}")
        if lying := [drop.stack for drop in bot.sandbox.level.drops.items.values()]:
            faults.append(f"left lying: {lying}")
        if self._in_the_world() != self._total:
            faults.append(f"{self._in_the_world()} items of {self._total}")
        if (left := bot.sandbox.contents(FURNACE)) and "cooking" not in " ".join(bot.owner.heard):
            faults.append(f"left in the furnace unmentioned: {left}")
        with closing(Memory(self._folder)) as memory:
            faults += [
                f"still stored: {e}" for e in memory.entries() if e.kind in ("order", "transfer")
            ]
        faults += map(str, bot.report.violations)
        return [*faults, f"the owner heard {bot.owner.heard}"] if faults else []

    def _mind(self):
        return self._minds.enter_context(closing(mind_in(self._folder, model_advice=False)))

    def _run_until_quiet(self):
        bot = self.bot
        bot.until(lambda: not (bot.agent.tasks or bot.agent.ledger.open), 2 * MINUTE)
        bot.run(10)
        bot.let_it_speak()

    def _arrived(self):
        there = (
            self.bot.sandbox.contents(CHEST) if self.order.to_chest else self.bot.report.delivered
        )
        return there.get(self.order.goods, 0)

    def _in_the_world(self):
        sandbox, report = self.bot.sandbox, self.bot.report
        places = (report.inventory, report.delivered, *map(sandbox.contents, (CHEST, FURNACE)))
        items = sum(map(Counter, places), Counter())
        return items[self.order.goods] + items[self.order.made_of]


def sweep(kind, upset, seed, folder):
    """Breaks in at every tick of the order. Returns how many there were, and the faults by tick."""
    faults, tick = {}, 0
    while True:
        with closing(Trial(kind, seed, folder / f"{kind} {upset} {seed} {tick}")) as trial:
            if not trial.break_in(tick, upset):
                return tick, faults
            if found := trial.faults(upset):
                faults[tick] = found
        tick += 1


def go_offline(bot, upset, ticks, new_mind):
    """For so many ticks. After a "cut" the same process comes back, and otherwise a new one."""
    bot.link.cut()
    for _ in range(ticks):
        bot.sandbox.tick()
        if upset == "cut":
            bot.agent.tick()
    if upset == "cut":
        bot.connect()
    else:  # the old process is dropped as a kill would drop it
        bot.restart(new_mind())
