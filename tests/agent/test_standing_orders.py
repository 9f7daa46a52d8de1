"""Turns, rests and trouble of standing orders, with jobs that only count their rounds."""

from itertools import groupby
from typing import Literal

import pytest
from pytest_twisted import ensureDeferred

from aiplayer.capabilities.farming.rounds import FarmStage
from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Job
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.stage import Stage
from tests.support.model_service import counselled, talk
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.scenarios import play, run


class Chime(Job):
    kind = "stock"
    standing = True

    action: Literal["chime"] = "chime"
    item: str = "dirt"
    script: object  # its `due`, `error`, `ticks` and `rounds`

    def effects(self):
        return Effects(deposits=(Lot(),))

    def lead_time(self, data):
        return MINUTE * (self.item in ("wheat", "carrot"))

    def is_due(self, actor):
        return self.script.due()

    async def run(self, bot):
        self.script.rounds.append(bot.actor.world.tick)
        await bot.actor.pause(self.script.ticks)
        if self.script.error:
            raise self.script.error()

    def is_done(self, bot):
        return True

    def named(self):
        return "to_deposit_chest", {"item": self.item}


class Alarm(Chime):
    urgent = True


class Script:
    def __init__(self, due=lambda: True, error=None, ticks=1):
        self.due, self.error, self.ticks, self.rounds = due, error, ticks, []

    def gaps(self):
        """Between rounds, in seconds."""
        return [round((b - a) / 20) for a, b in zip(self.rounds, self.rounds[1:], strict=False)]


@pytest.fixture
def bot():
    return DrawnRehearsal()


def order(bot, script, kind=Chime, item="dirt"):
    task = bot.commands.perform([kind(script=script, item=item)], "Owner")
    bot.run(20)
    bot.owner.heard.clear()
    return task


def skip(bot, minutes):
    """Only the agent's clock matters here, so the server sits out most ticks."""
    for _ in range(minutes * MINUTE // 10):
        bot.tick()
        for _ in range(9):
            bot.agent.ticks += 1
            bot.agent.actor.world.tick += 1
            bot.agent.standing.tick(bot.agent.actor)


def test_a_job_that_is_always_due_and_changes_nothing_is_asked_ever_less(bot):
    order(bot, script := Script())
    skip(bot, 4)
    assert script.gaps() == sorted(script.gaps())
    assert len(script.rounds) < 12 and 60 <= script.gaps()[-1] <= 62


def test_a_failure_is_told_once_and_tried_again_after_1_2_and_4_minutes(bot):
    script = Script(error=lambda: Failure(Reason.NO_CHEST), ticks=30)
    task = order(bot, script)
    skip(bot, 8)
    assert [round(gap / 60) for gap in script.gaps()] == [1, 2, 4]
    assert (len(bot.owner.heard), task.outcome) == (1, None)
    assert "no chest" in bot.ask("standing orders").lower()


def test_growth_is_no_trouble(bot):
    script = Script(error=lambda: Failure(Reason.UNRIPE, (1, 2, 3), ticks=2 * MINUTE), ticks=30)
    task = order(bot, script)
    skip(bot, 5)
    assert [round(gap / 60) for gap in script.gaps()] == [2, 2]
    assert ["what grows at 1 2 3" in line for line in bot.owner.heard] == [True]
    assert bot.agent.standing.trouble_of(task) is None


def test_an_urgent_one_breaks_off_a_round_which_then_goes_on(bot):
    slow, alarms = Script(ticks=MINUTE), []
    order(bot, slow)
    order(bot, alarm := Script(due=lambda: bool(alarms and alarms.pop())), Alarm, "sand")
    alarms.append(True)
    assert bot.until(lambda: alarm.rounds) <= 2
    assert bot.until(lambda: len(slow.rounds) == 2) <= 25


def test_a_long_round_makes_way_for_crops_at_a_break_in_its_work(bot):
    crop = Script(error=lambda: Failure(Reason.UNRIPE, (1, 2, 3), ticks=MINUTE))
    order(bot, crop, item="wheat")
    order(bot, search := Script(ticks=60 * MINUTE), item="sand")
    bot.agent.actor.doing(Stage.WAITING)
    skip(bot, 6)
    assert len(crop.rounds) == 1
    bot.agent.actor.doing(Stage.EXPLORING)
    bot.until(lambda: (len(crop.rounds), len(search.rounds)) == (2, 2), 60)


def test_crops_that_always_have_work_keep_no_other_order_waiting_for_long(bot):
    def unripe():
        return Failure(Reason.UNRIPE, (1, 2, 3), ticks=MINUTE)

    for item in ("wheat", "carrot"):
        crops = Script(error=unripe, ticks=2 * MINUTE // 10)  # two minutes, as `skip` goes
        bot.commands.perform([Chime(script=crops, item=item)], "Owner")
    order(bot, torches := Script(), item="torch")
    skip(bot, 9)
    assert not torches.rounds
    skip(bot, 4)
    assert torches.rounds


def test_a_fault_in_one_holds_up_no_other(bot):
    order(bot, Script(due=lambda: 1 / 0), Alarm, "sand")
    order(bot, sound := Script())
    bot.until(lambda: sound.rounds, 40)


def test_deaths_do_not_end_it(bot):
    task = order(bot, script := Script(ticks=MINUTE))
    for _ in range(3):
        bot.sandbox.kill("Bot")
        bot.run(60)
    rounds = len(script.rounds)
    bot.ask("resume")
    bot.until(lambda: len(script.rounds) > rounds, 200)
    assert task.outcome is None


def test_it_waits_while_the_bot_follows_or_has_just_been_called(bot):
    order(bot, script := Script(ticks=MINUTE))
    bot.ask("come here")
    bot.run(500)
    assert len(script.rounds) == 1
    bot.until(lambda: len(script.rounds) == 2, 200)
    bot.ask("follow me")
    skip(bot, 1)
    assert len(script.rounds) == 2


BREAD_GROWS = """\
gamerule randomTickSpeed 0
fill 10 63 -4 12 63 4 water
setblock 0 64 2 chest
give Bot wheat_seeds 16
give Bot stone_hoe
give Bot crafting_table
give Bot coal 9
worldborder set 40
msg Bot use this chest
msg Bot get me 2 bread
#wait 30
"""


def test_a_stock_is_kept_while_an_order_waits_for_its_crop_unless_it_needs_that_crop(minds):
    stocks = "msg Bot keep 8 wheat in the chest\nmsg Bot keep 4 coal in the chest\n#wait 15"
    played = play(BREAD_GROWS + stocks, minds(), view_distance=3, minutes=0.8)
    assert "growing wheat" in played.said and played["delivered"] == {}
    assert played["containers"]["0 64 2"] == {"coal": 4}


class Wait(Chime):
    standing = False

    async def run(self, bot):
        self.script.rounds.append(bot.actor.world.tick)
        bot.actor.doing(FarmStage.AWAITING_GROWTH)
        await bot.actor.pause(60 * MINUTE)


def test_a_round_that_fills_a_wait_lets_the_order_look_again_and_gives_way_to_a_new_one(bot):
    order(bot, waiting := Script(), Wait, "sand")
    order(bot, search := Script(ticks=60 * MINUTE))
    bot.until(lambda: search.rounds, 40)
    bot.agent.actor.doing(Stage.EXPLORING)
    skip(bot, 5)
    assert [round(gap / 60) for gap in waiting.gaps()] == [4]
    bot.until(lambda: len(search.rounds) == 2, 40)
    assert bot.carry_out("go to 3 64 3", 200).outcome == "done"


FULL_BASE = """\
gamerule randomTickSpeed 0
setblock 0 64 2 chest
item replace block 0 64 2 container.0 with coal 8
fill 3 63 -1 4 63 1 farmland[moisture=7]
fill 3 64 -1 4 64 1 wheat[age=2]
"""


@ensureDeferred
async def test_with_nothing_due_they_ask_no_model_and_do_not_spin(tmp_path):
    async with counselled(tmp_path, talk("Hello."), view_distance=3) as bot:
        run(bot.sandbox, FULL_BASE)
        for text in ("use this chest", "keep 8 coal in the chest", "tend the farm", "guard here"):
            bot.whisper(text)
            bot.run(100)
        assert len(bot.agent.standing.tasks) == 3
        heard, busy, ends = len(bot.owner.heard), [], bot.ticks + 2 * MINUTE
        await bot.wait(lambda: busy.append(bot.agent.task) or bot.ticks >= ends, 3 * MINUTE)
        rounds = [(task.items, len(list(ticks))) for task, ticks in groupby(busy) if task]
        [(items, ticks)] = rounds  # A hopper may have emptied the chest, so it has one look.
        assert items == ["coal"] and ticks < 40
        assert (bot.service.bodies, len(bot.owner.heard)) == ([], heard)

        await bot.puzzle("zzz")  # A call would have been seen.
        assert len(bot.service.bodies) == 1
