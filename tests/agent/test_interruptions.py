"""Commands and upsets at awkward ticks. The sandbox's own count says whether "done" is true."""

import random
from collections import Counter

import pytest

from aiplayer.capabilities.building.jobs import PlaceBlock
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.task import Outcome
from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.failure import Reason
from tests.support.portals import change_dimension
from tests.support.rehearsals import MINUTE, DrawnRehearsal

CHEST = (-3, 64, 2)
STOCK = {"torch": 40, "bread": 40, "oak_planks": 20}
ORDERS = (
    *("get 3 torches", "give me 2 bread", "make 4 sticks", "get 2 bread and put it in the chest"),
    *("put 2 torches in the chest", "take 1 diamond from the chest", "backpack take torch 1"),
    *("backpack put", "go to 6 64 6", "place a torch", "再来两个", "no, 1 bread"),
)
COMMANDS = (
    *("stop", "pause", "resume", "recall", "follow", "status", "queue", "backpack", "snapshot"),
    *("plan chest", "memory", "this is home", "go to home", "why did it fail?", "blah"),
    *("chest allow -3 64 2", "memory forget orders"),
)


def yard(**options):
    bot = DrawnRehearsal(**{"margin": 20, "give": STOCK, "animals": False, **options})
    bot.put_chest(CHEST, {"diamond": 20})
    bot.run(6)
    bot.commands.order("chest allow -3 64 2")
    return bot


def reconnect(bot):
    bot.sandbox.kick(BOT)
    bot.run(8)
    bot.commands.order("status")
    bot.connect()


def upset(bot, chance):
    def owner_comes_and_goes():
        bot.owner.leave()
        bot.run(chance.randrange(30))
        bot.owner.rejoin()

    def die():
        bot.sandbox.kill(BOT)
        bot.commands.order(chance.choice(ORDERS + COMMANDS), "Owner")
        bot.until(lambda: bot.sandbox.player(BOT).alive)
        bot.sandbox.give(BOT, STOCK)  # this bare yard has nothing to gather

    spot = (chance.randint(-6, 6) + 0.5, 64, chance.randint(4, 8) + 0.5)
    chance.choice(
        [
            die,
            lambda: reconnect(bot),
            lambda: bot.owner.walk_to(spot),
            lambda: bot.owner.throw("bread", 2, BOT),
            lambda: bot.teleport(spot),
            owner_comes_and_goes,
        ]
    )()


def walk(bot, seed, turns):
    """Checks each task as it ends. All that are done must be covered by what has arrived."""
    chance, claimed, ended, wrongs = random.Random(seed), Counter(), [], []

    def check(task):
        if task in ended or (task.last_failure and task.last_failure.reason is Reason.FAULT):
            wrongs.append(task)
        ended.append(task)
        if task.outcome is Outcome.DONE and task.receiver and not task.goods.into_chest:
            claimed.update({goal.item: goal.count for goal in task.goods.goals})
            if claimed - Counter(bot.report.delivered):
                wrongs.append(task)

    bot.agent.on_finished.append(check)
    for _ in range(turns):
        if (roll := chance.random()) < 0.2:
            upset(bot, chance)
        else:
            words = chance.choice(ORDERS if roll < 0.65 else COMMANDS)
            bot.commands.order(words, chance.choice(["Owner", "Owner", None]))
        bot.run(chance.choice([0, 1, 3, 10, 30, 80]))
    bot.commands.order("resume")
    bot.until(lambda: not bot.agent.tasks, 3 * MINUTE)
    assert [(task.text, task.message) for task in wrongs] == []
    assert bot.report.violations == []
    return ended


@pytest.mark.parametrize("seed", [1, 2])
def test_no_run_of_commands_and_upsets_ends_in_a_fault_a_hang_or_a_false_done(minds, seed):
    bot = yard(mind=minds(), lag=(seed - 1, 0))
    ended = walk(bot, seed, turns=30)
    assert {Outcome.DONE, Outcome.STOPPED} <= {task.outcome for task in ended}
    assert bot.commands.order("memory orders").outcome is Outcome.FAILED


def pause_after(bot, ticks):
    bot.run(ticks)
    bot.commands.order("pause")
    bot.run(1)
    bot.commands.order("resume")


def test_a_pause_between_the_click_and_the_answer_places_one_block():
    bot = yard(lag=(2, 0))
    task = bot.commands.order("place a torch", "Owner")
    bot.until(lambda: bot.sandbox.changes(BOT))
    pause_after(bot, 0)
    bot.until(lambda: task.outcome)
    assert (task.outcome, len(bot.sandbox.changes(BOT))) == (Outcome.DONE, 1)


def test_a_gift_that_was_picked_up_before_a_pause_counts():
    bot = yard(give={})
    bot.owner.move_to((3.5, 64, 0.5))
    task = bot.commands.order("backpack put", "Owner")
    bot.run(10)
    bot.owner.throw("apple", 2, BOT)
    bot.until(lambda: bot.report.inventory)
    pause_after(bot, 2)
    bot.until(lambda: task.outcome, 100)
    assert task.message == "I have picked up 2 apples."


def test_what_a_death_took_is_not_reported_as_got():
    bot = yard(give={"oak_planks": 12})
    task = bot.commands.perform([MakeItem(item="chest")])
    bot.until(lambda: task.jobs_done)
    bot.sandbox.kill(BOT)
    bot.until(lambda: task.outcome)
    assert (task.outcome, bot.report.inventory.get("chest")) == (Outcome.DONE, 1)


def test_stop_ends_the_walk_to_what_a_death_dropped():
    bot = yard()
    bot.teleport((15.5, 64, 15.5))
    bot.sandbox.kill(BOT)
    bot.until(lambda: 2 < bot.report.position[0] < 6)
    bot.commands.order("stop", "Owner")
    bot.run(100)
    assert (bot.report.position[0] < 8, bot.report.inventory) == (True, {})


def test_it_follows_who_asked_whoever_speaks_next():
    bot = yard()
    bot.agent.owners.names.append("Other")
    bot.order("follow")
    bot.commands.order("status", "Other")
    bot.owner.walk_to((12.5, 64, 0.5))
    bot.until(lambda: bot.report.position[0] > 7, 200)
    assert bot.agent.idle.following == "Owner"


def test_coordinates_are_not_taken_into_another_dimension():
    bot = yard()
    task = bot.commands.order("go to 15 64 15", "Owner")
    bot.run(5)
    change_dimension(bot)
    arrived_at = bot.report.position
    bot.run(200)
    assert (task.outcome, task.tie.dimension) == (None, "overworld")
    assert bot.report.position == pytest.approx(arrived_at, abs=1)


def test_what_it_carries_is_handed_over_before_other_work_uses_it_up():
    bot = yard(give={"oak_planks": 2})
    bot.commands.order("make 4 sticks", "Owner")
    bot.order("backpack take", 200)
    assert bot.report.delivered == {"oak_planks": 2}


def test_nothing_stays_reserved_for_an_order_that_is_over():
    bot = yard()
    bot.order("give me 2 bread")
    assert not bot.agent.actor.job.reserved


def test_too_few_in_the_chest_is_told_in_a_whole_sentence():
    said = yard().order("take 30 diamonds from the chest").message
    assert said.startswith("I could not bring 30 diamonds.")


def test_like_deeds_are_repeated_back_once():
    task = yard().commands.perform(PlaceBlock(item="torch", at=(x, 64, 3)) for x in range(3))
    assert task.text == "place the torch ×3"
