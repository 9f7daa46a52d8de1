"""Turns, rests and trouble of standing orders, with jobs that only count their rounds."""

from typing import Literal

import pytest

from aiplayer.jobs.effects import Effects, Lot
from aiplayer.jobs.job import Job
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.stage import Stage
from tests.support.rehearsals import MINUTE, DrawnRehearsal


class Chime(Job):
    kind = "stock"
    standing = True

    action: Literal["chime"] = "chime"
    item: str = "dirt"
    script: object  # its `due`, `error`, `ticks` and `rounds`

    def effects(self):
        return Effects(deposits=(Lot(),))

    def lead_time(self, data):
        return MINUTE * (self.item == "wheat")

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
