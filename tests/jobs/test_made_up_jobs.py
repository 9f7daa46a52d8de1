"""The core knows no job by name: made-up ones are guarded, scheduled, nested and stored alike."""

from typing import Literal

import pytest

from aiplayer.agent.assembly import BotCore
from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.building.jobs import PlaceBlock
from aiplayer.capabilities.hunting.jobs import Attack
from aiplayer.capabilities.storage.jobs import DepositChest
from aiplayer.jobs.effects import Area, Destination, Effects, Lot, Placing
from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Capability, Registry
from aiplayer.planning.guard import Scene, guard_actions, guard_reply
from aiplayer.planning.parser.mentions import mentions
from aiplayer.settings import load_settings
from aiplayer.skills.failure import Reason
from aiplayer_world.gamedata import load
from aiplayer_world.landmarks import Landmarks
from tests.support.scenarios import play


class MadeUp(Job):
    kind = "dig"

    async def run(self, bot):
        raise AssertionError("it was run")

    def is_done(self, bot):
        return True

    def named(self):
        return "things", {}


class Silent(MadeUp):
    action: Literal["silent"] = "silent"


class DigArea(MadeUp):
    action: Literal["dig_area"] = "dig_area"
    one: tuple[int, int, int]
    other: tuple[int, int, int]

    def effects(self):
        return Effects(breaks=(Area((self.one, self.other)),))


class Stroll(MadeUp):
    action: Literal["stroll"] = "stroll"

    def effects(self):
        return Effects(goes_to=Destination(owner=True))

    async def run(self, bot):
        await bot.do(Attack(mob="cow"))


class Boast(Stroll):
    action: Literal["boast"] = "boast"

    async def run(self, bot):
        await bot.actor.pause()

    def is_done(self, bot):
        return False


class ThreeBlocks(MadeUp):
    """Three equal sub-jobs, of which only the stored progress tells how many are done."""

    action: Literal["three_blocks"] = "three_blocks"

    def effects(self):
        return Effects(places=(Placing(Area()),))

    async def run(self, bot):
        for _ in range(3):
            await bot.do(PlaceBlock(item="cobblestone"))


class Bank(MadeUp):
    action: Literal["bank"] = "bank"
    standing = True

    def effects(self):
        return Effects(deposits=(Lot("diamond"),))

    def is_due(self, actor):
        return actor.inventory.count("diamond") > 0

    async def run(self, bot):
        if self.is_due(bot.actor):
            await bot.do(DepositChest(item="diamond"))


MADE_UP = (Silent, DigArea, Stroll, Boast, ThreeBlocks, Bank)
WITH_THEM = Registry(*REGISTRY, Capability("aiplayer.jobs", jobs=MADE_UP))


@pytest.fixture
def cores(tmp_path):
    made = []

    def make():
        made.append(BotCore(load_settings(tmp_path, owners=["Owner"]), registry=WITH_THEM))
        return made[-1]

    yield make
    for core in made:
        core.close()


def faults(data, step, order=None):
    scene = Scene(data, WITH_THEM, landmarks=Landmarks(zones={(10, 64, 0): 2}))
    if order:
        verdict = guard_reply(
            f'{{"steps": [{step.model_dump_json()}]}}', mentions(order, data), scene
        )
    else:
        verdict = guard_actions([step], [], scene)
    return " ".join(error.message for error in verdict.report.errors)


@pytest.fixture
def data():
    return load(775)


def test_a_job_that_declares_no_effect_is_refused(data):
    assert "does not declare" in faults(data, Silent())


@pytest.mark.parametrize(
    ("one", "other", "fault"),
    [
        ((0, 60, -5), (7, 64, 5), ""),
        ((0, 60, -5), (8, 64, 5), "protected zone"),
        ((20, 60, 9), (0, 64, -9), "protected zone"),  # with no corner inside it
        ((0, 60, 5), (-6000, 64, 9), "further than"),
    ],
)
def test_a_box_is_refused_if_any_of_it_is_protected_or_far_off(data, one, other, fault):
    found = faults(data, DigArea(one=one, other=other))
    assert fault in found and bool(found) == bool(fault)


def test_a_model_may_not_change_blocks_by_a_job_that_no_words_ask_for(data):
    job = DigArea(one=(0, 62, 0), other=(2, 63, 2))
    assert "did not order dig_area" in faults(data, job, "get ready for a caving trip")


def test_a_sub_job_may_not_do_what_its_parent_has_not_declared(cores):
    bot = play("summon cow 3 64 0\n#wait 1", cores(), view_distance=2).rehearsal
    task = bot.perform(Stroll())
    assert (task.last_failure.reason, [mob.health for mob in bot.sandbox.mobs()]) == (
        Reason.FAULT,
        [10],
    )


def test_a_job_that_returns_is_not_believed_until_it_is_done(cores):
    assert play("#wait 1", cores(), view_distance=2).rehearsal.perform(Boast()).outcome == "failed"


@pytest.mark.parametrize("ticks", range(2, 40, 3))
@pytest.mark.parametrize("upset", ["pause", "kill"])
def test_finished_sub_jobs_are_not_done_again(cores, upset, ticks):
    bot = play("give Bot cobblestone 9\n#wait 1", cores(), view_distance=2).rehearsal
    bot.commands.perform([ThreeBlocks()], "Owner")
    bot.run(ticks)
    if upset == "pause":
        bot.commands.order("pause", "Owner")
        bot.run(20)
        bot.commands.order("resume", "Owner")
    else:
        bot.link.cut()
        bot.sandbox.tick()
        bot.restart(cores())
        bot.run(40)
    bot.until(lambda: not bot.agent.tasks)
    assert [change[-1] for change in bot.sandbox.changes(bot.name)] == ["cobblestone"] * 3


CHEST = (9, 64, 0)


def banking(core):
    scene = "setblock 9 64 0 chest\nmsg Bot use the chest at 9 64 0"
    bot = play(scene, core, view_distance=2).rehearsal
    return bot, bot.commands.perform([Bank()], "Owner")


def banked_after_a_gift(bot, diamonds):
    bot.sandbox.give(bot.name, {"diamond": diamonds})
    bot.run(200)
    return bot.sandbox.contents(CHEST)["diamond"]


def test_a_standing_job_runs_whenever_it_is_due_and_is_not_at_hand_between(cores):
    bot, task = banking(cores())
    assert [banked_after_a_gift(bot, count) for count in (2, 3)] == [2, 5]
    assert (task.outcome, bot.agent.task, list(bot.agent.tasks)) == (None, None, [task])


def test_an_order_takes_the_body_from_a_standing_job_at_once(cores):
    bot, task = banking(cores())
    bot.sandbox.give(bot.name, {"diamond": 2})
    bot.until(lambda: bot.agent.runner.running is task and bot.agent.actor.route)
    walk = bot.commands.order("go to -9 64 0", "Owner")
    assert bot.until(lambda: bot.agent.runner.running is walk) <= 2
    bot.until(lambda: walk.outcome)
    assert bot.sandbox.contents(CHEST) == {}
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"diamond": 2})


def test_a_standing_job_outlasts_a_restart_and_rests_from_stop_to_resume(cores):
    bot, _ = banking(cores())
    bot.run(40)
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(cores())
    assert banked_after_a_gift(bot, 2) == 2
    assert "On hold" in bot.ask("stop")
    assert banked_after_a_gift(bot, 1) == 2
    bot.ask("resume")
    assert banked_after_a_gift(bot, 1) == 4
