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


SMELTING = """
    setblock 3 64 0 furnace
    give Bot raw_iron 6
    give Bot coal 1
    msg Bot smelt 6 iron
    #wait 45
"""


def test_a_stop_at_the_furnace_tells_what_came_out_of_it():
    result = played(f"{SMELTING}msg Bot stop\n#wait 3")
    assert (result["inventory"], result["containers"]) == (
        {"iron_ingot": 4, "raw_iron": 2},
        {"3 64 0": {}},
    )
    assert "keeping 4 iron ingots" in result.heard[-1] and "cooking" not in result.said


def test_a_recall_at_the_furnace_brings_what_came_out_of_it():
    assert played(f"{SMELTING}msg Bot recall")["delivered"] == {"iron_ingot": 4}


def test_a_recall_says_what_came_from_the_chest():
    result = played(f"""
        {VEIN}
        setblock 2 64 0 chest
        item replace block 2 64 0 container.0 with diamond 20
        msg Bot use this chest
        msg Bot get 40 diamonds
        #wait 4
        msg Bot recall
    """)
    assert result["delivered"] == {"diamond": 20}
    assert "I took 20 diamonds from the chest" in result["message"]


def test_a_chest_that_does_not_open_is_not_called_empty():
    result = played("""
        setblock 2 64 0 chest
        setblock 2 65 0 bricks
        item replace block 2 64 0 container.0 with diamond 9
        msg Bot use this chest
        msg Bot take 3 diamonds from the chest
    """)
    assert "I cannot open the chest at 2 64 0" in result["message"]


def test_animals_that_it_killed_are_told_of():
    result = played("summon cow 4 64 0\nmsg Bot get 1 raw beef")
    assert (result["killed"], "I have killed 1 cow" in result["message"]) == ({"cow": 1}, True)


def test_ordered_food_that_it_had_to_eat_is_told_of():
    bot = played("give Bot bread 2\n#wait 1", difficulty="normal").rehearsal
    bot.commands.order("get 9 bread", "Owner")
    bot.sandbox.set_vitals(bot.name, food=4)
    bot.until(lambda: bot.report.inventory == {"bread": 1})
    bot.run(15)
    assert "ate 1 bread" in bot.ask("stop")


@pytest.mark.parametrize("words", ["stop digging here", "don't dig there", "别挖这里"])
def test_told_to_keep_off_it_stops_and_says_how_to_make_that_last(words):
    bot, task = mining_diamonds()
    answer = bot.ask(words)
    assert (task.outcome, "protect here" in answer or "保护这里" in answer) == ("stopped", True)
