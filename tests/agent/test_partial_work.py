"""An order that fails or is cut short brings what it has, and says what it holds and lost."""

import re

import pytest

from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play

FIELD = "fill 4 63 -1 6 63 1 farmland\nfill 4 64 -1 6 64 1 wheat[age=7]\n"
VEIN = "fill 20 58 0 23 59 3 diamond_ore\ngive Bot iron_pickaxe 1\n"


def played(text, **options):
    return play(text, None, **{"minutes": 5, "view_distance": 3, **options})


def mining_diamonds():
    bot = played(f"{VEIN}#wait 1").rehearsal
    task = bot.commands.order("mine 30 diamonds", "Owner")
    bot.until(lambda: bot.report.inventory.get("diamond", 0) >= 4)
    bot.run(2)
    return bot, task


def test_a_short_harvest_is_handed_over_and_counted():
    result = played(f"{FIELD}msg Bot get a stack of wheat")
    assert (result["outcome"], result["delivered"]) == ("failed", {"wheat": 9})
    assert "You have had 9 wheat" in result["message"]


def test_what_can_be_made_of_a_short_harvest_is_made():
    result = played(f"{FIELD}give Bot crafting_table 1\nmsg Bot make 20 bread")
    assert (result["outcome"], result["delivered"]) == ("failed", {"bread": 3})


def test_a_chest_with_too_few_gives_what_it_has():
    result = played("""
        setblock 2 64 0 chest
        item replace block 2 64 0 container.0 with diamond 3
        give Bot diamond 20
        msg Bot use this chest
        msg Bot take 9 diamonds from the chest
    """)
    assert (result["outcome"], result["delivered"]) == ("failed", {"diamond": 3})


@pytest.mark.parametrize("words", ["stop", "cancel that"])
def test_a_stop_says_what_it_holds(words):
    bot, _ = mining_diamonds()
    held = bot.report.inventory["diamond"]
    assert f"I am keeping {held} diamonds for you at" in bot.ask(words)
    assert bot.deliver("give me the diamonds")["diamond"] >= held


def test_a_recall_brings_what_it_has():
    bot, _ = mining_diamonds()
    held = bot.report.inventory["diamond"]
    task = bot.commands.order("recall", "Owner")
    bot.until(lambda: task.outcome)
    assert (task.outcome, bot.report.delivered) == ("done", {"diamond": held})


def test_the_time_limit_says_what_it_holds():
    result = played(f"{VEIN}msg Bot mine 30 diamonds", minutes=0.5)
    assert f"I am keeping {result['inventory']['diamond']} diamonds" in result["message"]


def test_what_a_death_has_cost_is_told_with_the_place():
    bot, _ = mining_diamonds()
    held, (x, y, z) = bot.report.inventory["diamond"], bot.agent.actor.feet
    bot.sandbox.kill(bot.name)
    bot.run(2)
    bot.sandbox.level.drops.items.clear()
    bot.until(lambda: any(line.startswith("I lost") for line in bot.owner.heard), 2 * MINUTE)
    told = next(line for line in bot.owner.heard if line.startswith("I lost"))
    assert told.startswith(f"I lost {held} diamonds") and "1 iron pickaxe" in told
    assert [*map(int, re.findall(r"-?\d+", told)[-3:])] == pytest.approx([x, y, z], abs=1)
    assert f"I lost {held} diamonds when I died" in bot.ask("stop")


def test_what_is_fetched_after_a_death_is_not_called_lost():
    bot, task = mining_diamonds()
    bot.sandbox.kill(bot.name)
    bot.until(lambda: task.outcome, 4 * MINUTE)
    assert (bot.report.delivered, "lost" in " ".join(bot.owner.heard)) == ({"diamond": 30}, False)
