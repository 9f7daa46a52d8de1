"""The course of a soak: one errand after another, most of them with an upset."""

import random
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from loguru import logger
from twisted.internet.task import deferLater

from aiplayer.bridge import install_reactor
from aiplayer.jobs.task import Outcome
from aiplayer.sandbox.land.source import LandError, standing_y
from aiplayer.skills.stage import Stage
from aiplayer_world.geometry import block_at
from tests.bench.soak import upsets
from tests.bench.soak.errands import ERRANDS, Model, deck
from tests.bench.soak.judge import Judge
from tests.bench.soak.network import Network, Reconnecting
from tests.support.drawn import block_state
from tests.support.model_service import KEY, model_service
from tests.support.rehearsals import MINUTE, mind_in
from tests.support.scales import weights

HOUR = 60 * MINUTE
_UPSET_SHARE = 0.7
_REPLY_TICKS = 40  # that the model takes, whatever the machine does, so that a seed is one run
# Short stages, which an upset at a random tick would seldom hit.
_DELICATE = (Stage.HANDING_OVER, Stage.AT_CHEST, Stage.CRAFTING, Stage.SMELTING, Stage.COLLECTING)


class Ending(NamedTuple):
    began: int
    ticks: int
    upset: str
    words: str
    outcome: str  # or the reason of a failure
    message: str

    def __str__(self):
        said = self.message * (self.outcome != "done")
        times = f"{self.began:7}{self.ticks / MINUTE:6.1f}"
        return f"{times} {self.upset:15}{self.outcome:13}{self.words}  {said}".rstrip()


class Night:
    order_ticks = 30 * MINUTE
    rejoin_ticks = 3 * MINUTE

    def __init__(self, sandbox, data_dir, seed, model, model_url):
        self.sandbox, self.data_dir, self.model = sandbox, data_dir, model
        self._model_url = model_url
        self.chance = random.Random(seed)
        self.endings, self.upsets, self.weighings = [], [], []
        self._deeds = {}  # upsets under way, with the tick at which each goes on
        self._asked_for = 0  # ticks
        self.asked = 0  # whether a throw had arrived
        self.bot = Reconnecting(Network(sandbox), self.new_mind())
        x, y, z = block_at(sandbox.level.spawn)
        self.chest = x + 2, y, z
        for pos, block in ((self.chest, "chest"), ((x + 2, y + 1, z), "air")):
            sandbox.terrain.set(*pos, block_state(sandbox.level.data.blocks, block))
        sandbox.stock(self.chest, {"emerald": 128})
        self.judge = Judge(self.bot, self.chest)

    def new_mind(self):
        model = {"deepseek_base_url": self._model_url, "deepseek_api_key": KEY}
        mind = mind_in(self.data_dir, model_deadline_s=3, **model)
        mind.model_calls.service.backoff_s = 0
        return mind

    async def play(self, hours):
        errands, troubles = deck(self.chance, ERRANDS), deck(self.chance, upsets.UPSETS)
        while self.bot.ticks < hours * HOUR:
            errand = next(errands)
            upset = next(troubles) if self.chance.random() < _UPSET_SHARE else None
            # Later on a relaunch would hide a leak, and an order with no plan yet is not kept.
            if upset is upsets.relaunch and (self.bot.ticks > HOUR or errand.reply):
                upset = upsets.server_restart
            await self.order(errand, upset)
            if not self.bot.present:
                break
            if self.endings[-1].outcome == "FULL":
                upsets.unburden(self)
            await self.run(self.chance.randint(100, MINUTE))
            if self.bot.ticks >= len(self.weighings) * HOUR / 6:
                self.weigh()
                self.restock()
        self.judge_growth()

    async def order(self, errand, upset=None):
        bot, owner = self.bot, self.sandbox.owner
        await self.settle()
        owner.backpack.slots[:] = [None] * len(owner.backpack.slots)
        owner.heard.clear()
        bot.finished.clear()
        before, began, failed = self.judge.stock(), bot.ticks, self.model.failed
        self.model.expect(errand)
        bot.whisper(errand.words)
        await self.run(20)
        if errand.words == "follow":
            self._go_on(upsets.stroll(self))
        if upset:
            await self._bide(
                lambda: self._ended() or not (bot.agent.tasks or bot.model_calls.pending)
            )
        early = self._ended()
        if upset and not early:
            await self.inject(upset)
        await self.run(self.order_ticks, self._ended)
        self.judge.time_is_up()
        task = self._ended()
        if task and task.question == "did_you_get":
            task = await self._say_whether_it_came(task, before)
        self.judge.ended(errand, task, before)
        hit = upset.__name__ if upset and not early else ""
        self._note(errand, task, began, hit)
        if self.model.failed > failed:
            self.upsets.append((began, "model_outage"))
        await self.settle()
        if task and (early or upset not in upsets.DEAFENING):
            self.judge.told(task, owner.heard)
        if upset and early:
            await self.inject(upset)
            await self.settle()

    async def _say_whether_it_came(self, task, before):
        await self.settle()
        gained = self.judge.stock().owner - before.owner - task.goods.delivered
        came = all(gained[loss.item] >= loss.count for loss in task.goods.astray)
        self.asked += 1
        self.bot.finished.clear()
        self.bot.whisper("yes" if came else "no")
        await self.run(self.order_ticks, self._ended)
        self.judge.time_is_up()
        return self._ended()

    async def inject(self, upset):
        await self.run(self.rejoin_ticks, lambda: self.bot.present)
        logger.info("Upset: {}", upset.__name__)
        self.upsets.append((self.bot.ticks, upset.__name__))
        self._go_on(upset(self))

    async def settle(self):
        """Until all upsets are over, and the bot is back and has had its say."""
        bot = self.bot
        await self.run(self.order_ticks, lambda: not self._deeds)
        await self.run(self.rejoin_ticks, lambda: bot.present and bot.client.body.quiet)
        if bot.present:
            await self.run(10)
        else:
            self.judge.wrong("hang", f"not back on the server: {bot.agent.closed}")

    async def run(self, ticks, until=bool):
        for _ in range(ticks):
            if until():
                return
            self.bot.tick()
            self.judge.tick()
            for deeds in [deeds for deeds, due in self._deeds.items() if due <= self.bot.ticks]:
                self._go_on(deeds)
            self._asked_for = self._asked_for + 1 if self.bot.model_calls.pending else 0
            while self._asked_for >= _REPLY_TICKS and self.bot.model_calls.pending:
                await deferLater(install_reactor(), 0.002)

    def restock(self):
        """A saved world is small, and its animals would be hunted out within three hours."""
        level = self.sandbox.level
        x, _, z = (part + self.chance.randint(-32, 32) for part in block_at(level.spawn))
        with suppress(LandError):  # beyond the save
            y = standing_y(level._land, level.data.blocks, x, z)
            for kind in ("sheep", "pig"):
                self.sandbox.summon(kind, (x + 0.5, y, z + 0.5))

    def weigh(self):
        weighing = weights(self.bot.mind, self.sandbox, self.data_dir)
        self.weighings.append((self.bot.ticks, weighing))
        print(f"  {weighing}", flush=True)

    def judge_growth(self):
        first = [each.bot for tick, each in self.weighings if tick <= HOUR]
        since = max(HOUR, self.bot.ticks - HOUR)
        if last := [each.bot for tick, each in self.weighings if tick > since]:
            self.judge.weighed(first, last)

    async def _bide(self, over):
        """Until a random tick, or until a little way into a delicate stage."""
        if self.chance.random() < 0.5:
            await self.run(self.chance.randint(1, MINUTE), over)
            return
        stages = (*self.chance.sample(_DELICATE, 1), Stage.HANDING_OVER, Stage.BUILDING)
        await self.run(self.order_ticks, lambda: over() or self.bot.agent.actor.stage in stages)
        await self.run(self.chance.randint(0, 40), over)

    def _go_on(self, deeds):
        self._deeds.pop(deeds, None)
        if ticks := next(deeds, None):
            self._deeds[deeds] = self.bot.ticks + ticks

    def _ended(self):
        return next((t for t in self.bot.finished if t.outcome is not Outcome.INTERRUPTED), None)

    def _note(self, errand, task, began, upset):
        outcome, message = (task.outcome.value, task.message) if task else ("unanswered", "")
        if task and task.outcome is not Outcome.DONE:
            if task.last_failure:
                outcome = task.last_failure.reason.name
            elif errand.outage:
                outcome = "no model"
            elif errand.reply and not errand.goal:
                outcome = "talk"
        ending = Ending(began, self.bot.ticks - began, upset, errand.words, outcome, message)
        self.endings.append(ending)
        print(ending, flush=True)


@asynccontextmanager
async def night_in(sandbox, data_dir, seed):
    model = Model()
    async with model_service(model) as service:
        night = Night(sandbox, data_dir, seed, model, service.url)
        try:
            with night.judge.reading_logs():
                await night.run(20)
                night.bot.whisper("chest allow {} {} {}".format(*night.chest))
                await night.run(20)
                yield night
        finally:
            night.bot.mind.close()
