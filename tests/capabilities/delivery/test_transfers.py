"""No transfer is repeated, lost or misreported, whatever breaks in on it or stands in its way."""

from itertools import product

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.parser.intent import Intent
from aiplayer.sandbox.owner import Owner
from tests.support.broken_transfers import KINDS, UPSETS, sweep
from tests.support.rehearsals import MINUTE, TREE, DrawnRehearsal

DIAMONDS = {"diamond": 5}


def holding(count=20, **options):
    return DrawnRehearsal(**{"give": {"diamond": count}, "margin": 16, **options})


def lying(bot):
    return sum(drop.stack.count for drop in bot.sandbox.level.drops.items.values())


def throwing(bot):
    task = bot.commands.order("give me 5 diamonds", "Owner")
    bot.until(lambda: lying(bot) == 5)
    return task


def cut_off(bot, ticks):
    bot.link.cut()
    for _ in range(ticks):
        bot.sandbox.tick()
        bot.agent.tick()
    bot.connect()


def ended(bot, task):
    bot.until(lambda: task.outcome, 3 * MINUTE)
    bot.let_it_speak()
    return task


def hear_of_no_pickup(bot):
    """As on Pumpkin, which tells only the collector."""
    receive = bot.client.frame_received
    bot.client.frame_received = lambda frame: frame.name == "collect" or receive(frame)


@pytest.mark.parametrize("upset", UPSETS)
@pytest.mark.parametrize(("kind", "seed"), [*product(KINDS, [0]), *product(KINDS[:3], [5])])
def test_broken_in_on_at_every_tick(kind, seed, upset, tmp_path):
    ticks, faults = sweep(kind, upset, seed, tmp_path)
    assert (ticks > 3, faults) == (True, {})


@pytest.mark.parametrize("ticks", [1, 5, 12, 20, 29, 35])
def test_a_drop_that_is_cleared_away_is_not_delivered_and_not_replaced(ticks):
    task = throwing(bot := holding())
    bot.run(ticks)
    bot.sandbox.level.drops.items.clear()
    assert (ended(bot, task).outcome, +task.goods.delivered) == (Outcome.FAILED, {})
    assert task.message.count("5 diamonds") >= 1 and "Delivered" not in task.message
    assert (bot.report.delivered, bot.report.inventory) == ({}, {"diamond": 15})


@pytest.mark.parametrize("ticks", [60, 100])
def test_nor_is_one_that_a_full_owner_left_lying(ticks):
    bot = holding()
    bot.owner.fill_inventory(0)
    task = throwing(bot)
    bot.run(ticks)
    bot.sandbox.level.drops.items.clear()
    assert (ended(bot, task).outcome, +task.goods.delivered) == (Outcome.FAILED, {})


def test_nothing_is_thrown_onto_a_hopper():
    bot = holding()
    for x, z in product(range(-3, 4), repeat=2):
        bot.put((x, 63, z), "hopper")
    task = bot.order("give me 5 diamonds", 4 * MINUTE)
    assert (task.outcome, bot.report.inventory) == (Outcome.FAILED, {"diamond": 20})


@pytest.mark.parametrize(("answer", "delivered"), [("yes", 5), ("拿到了", 5), ("no", 10)])
def test_a_pickup_that_it_missed_is_asked_about(answer, delivered):
    task = throwing(bot := holding())
    cut_off(bot, 60)
    assert "Did you get them?" in ended(bot, task).message
    assert bot.report.delivered == DIAMONDS
    assert bot.order(answer).message.startswith("Delivered 5 diamonds")
    assert bot.report.delivered == {"diamond": delivered}


def test_the_question_waits_for_an_owner_who_was_cut_off_too():
    task = throwing(bot := holding())
    bot.link.cut()
    for _ in range(60):
        bot.sandbox.tick()
    bot.owner.leave()
    cut_off(bot, 1)
    bot.run(400)
    assert task.outcome is None
    bot.owner.rejoin()
    assert ended(bot, task).message in " ".join(bot.owner.heard)


def test_a_server_that_tells_of_no_pickup_is_trusted_once_the_owner_has_vouched_for_it():
    hear_of_no_pickup(bot := holding())
    outcomes = []
    for _ in range(2):
        bot.owner.fill_inventory(0)
        task = throwing(bot)
        bot.run(80)
        bot.owner.fill_inventory(1)
        outcomes.append(ended(bot, task).outcome)
        if task.question:
            assert bot.order("yes").outcome is Outcome.DONE
        bot.owner.backpack.slots[:] = [None] * 46
    assert (outcomes, bot.report.inventory) == (["failed", "done"], {"diamond": 10})


def test_a_bystander_gets_one_load_at_most_and_is_named():
    bot = holding(40)
    bot.owner.fill_inventory(0)
    (eve := Owner(bot.sandbox.level, "Eve")).rejoin()
    task = bot.order("give me 5 diamonds")
    assert "Eve stands so near" in " ".join(bot.owner.heard)
    assert "Eve picked up 5 diamonds" in task.message and eve.holds() == DIAMONDS
    assert "not do it" in bot.ask("no")
    assert (bot.report.inventory, list(bot.agent.tasks)) == ({"diamond": 35}, [])


def test_an_owner_who_steps_away_from_a_bystander_gets_the_goods():
    bot = holding()
    (eve := Owner(bot.sandbox.level, "Eve")).rejoin()
    task = bot.commands.order("give me 5 diamonds", "Owner")
    bot.until(lambda: "step away" in " ".join(bot.owner.heard))
    bot.owner.walk_to((8.5, 64, 0.5))
    assert (ended(bot, task).outcome, bot.report.delivered, eve.holds()) == ("done", DIAMONDS, {})


@pytest.mark.parametrize("words", ["stop", "pause", "cancel that"])
def test_goods_on_the_ground_are_fetched_back_whatever_it_is_told(words):
    bot = holding(5)
    bot.owner.fill_inventory(0)
    throwing(bot)
    bot.ask(words)
    bot.run(300)
    assert (bot.report.inventory, lying(bot)) == (DIAMONDS, 0)


def test_a_stop_under_a_throw_does_not_claim_to_keep_what_is_in_the_air():
    throwing(bot := holding())
    assert bot.ask("stop") == "Stopped. I was just passing on 5 diamonds."
    bot.run(100)
    assert bot.owner.heard[-1] == "You picked up 5 diamonds that I had thrown."


@pytest.mark.parametrize("stays", [True, False])
def test_on_a_deep_sea_the_goods_float_up_and_none_is_lost(stays):
    bot = holding(5, margin=30)
    for pos in product(range(3, 28), range(44, 64), range(-10, 11)):
        bot.put(pos, "water")
    bot.owner.move_to((15.5, 63.1, 0.5))
    task = throwing(bot)
    if not stays:
        bot.owner.move_to((0.5, 64, 0.5))
    assert (ended(bot, task).outcome, bot.report.delivered) == ("done", DIAMONDS)
    assert "float up" in " ".join(bot.owner.heard)


def give(bot, item, count):
    """As the panel's button does."""
    return bot.commands.obey(Intent("give", (ItemGoal(item, count),)), "backpack take")


def test_a_second_click_on_give_gathers_nothing():
    bot = DrawnRehearsal(*TREE, give={"oak_log": 2}, margin=16)
    first, second = give(bot, "oak_log", 2), give(bot, "oak_log", 2)
    assert (ended(bot, first).outcome, second.outcome) == ("done", "failed")
    assert (bot.report.delivered, bot.sandbox.changes(bot.name)) == ({"oak_log": 2}, [])


def test_a_hand_over_whose_goods_are_gone_gathers_nothing():
    bot = DrawnRehearsal(*TREE, give={"oak_log": 2}, margin=16)
    bot.owner.move_to((-12.5, 64, 0.5))
    task = bot.commands.order("backpack take oak_log", "Owner")
    bot.run(5)
    bot.sandbox.player(bot.name).backpack.slots[36] = None
    assert (ended(bot, task).outcome, bot.sandbox.changes(bot.name)) == ("failed", [])


def test_give_with_nobody_in_sight_is_not_done():
    bot = holding(5)
    bot.owner.leave()
    bot.run(5)
    task = ended(bot, give(bot, "diamond", 5))
    assert (task.outcome, bot.report.inventory) == ("failed", DIAMONDS)
    assert "I do not see you" in task.message


def test_a_load_that_a_stopped_order_left_cooking_outlasts_a_restart(minds):
    gifts = {"raw_iron": 2, "coal": 1, "furnace": 1, "stone_pickaxe": 1}
    bot = DrawnRehearsal(give=gifts, mind=minds(), margin=16)
    bot.whisper("get 2 iron ingots")
    bot.until(lambda: "coal" not in bot.report.inventory)
    bot.ask("pause")
    assert "2 iron ingots cooking at" in bot.ask("stop")
    bot.restart(minds())
    assert bot.deliver("get 2 iron ingots") == {"iron_ingot": 2}
