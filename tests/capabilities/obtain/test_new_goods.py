"""An order is done only as it was asked: mining is not fetching from a chest."""

import pytest

from aiplayer.agent.replies.formatter import Replies
from aiplayer.capabilities.obtain.loop import plan_for
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from tests.support.scenarios import play

CHEST = "2 64 0"
DIAMOND_ORE = "fill 20 58 0 21 59 1 diamond_ore\ngive Bot iron_pickaxe 1\n"
IRON_ORE = "fill 20 58 0 21 59 1 iron_ore\ngive Bot stone_pickaxe 1\n"
FURNACE = "give Bot furnace 1\ngive Bot coal 2\n"


def chest_with(**items):
    stock = (f"item replace block {CHEST} container.{slot} with {item} {count}\n"
             for slot, (item, count) in enumerate(items.items()))  # fmt: skip
    return f"setblock {CHEST} chest\n{''.join(stock)}msg Bot use this chest\n"


def played(text, mind=None):
    return play(text, mind, minutes=5, view_distance=3)


def mined(result, ore):
    return sum(before == ore for *_, before, _ in result["changes"])


@pytest.mark.parametrize("order", ["go mine 3 diamonds", "挖三个钻石", "get me 3 more diamonds"])
def test_mined_goods_are_neither_the_owners_nor_old_stock(order):
    stock = {"diamond": 8, "diamond_block": 1} if "more" not in order else {"diamond": 8}
    result = played(f"{DIAMOND_ORE}give Bot diamond 5\n{chest_with(**stock)}msg Bot {order}")
    assert (result["outcome"], result["delivered"]) == ("done", {"diamond": 3})
    assert (result["containers"][CHEST], mined(result, "diamond_ore") >= 3) == (stock, True)
    assert result["inventory"]["diamond"] >= 5


def test_mined_ingots_are_not_smelted_from_the_owners_ore():
    stock = {"raw_iron": 9, "iron_nugget": 64}
    gifts = f"{IRON_ORE}{FURNACE}give Bot iron_block 1\n"
    result = played(f"{gifts}{chest_with(**stock)}msg Bot mine 2 iron ingots")
    assert (result["delivered"], mined(result, "iron_ore")) == ({"iron_ingot": 2}, 2)
    assert (result["containers"][CHEST], result["inventory"]["iron_block"]) == (stock, 1)


def test_smelting_smelts():
    chest = chest_with(iron_ingot=9, iron_block=1, raw_iron=3)
    result = played(f"{FURNACE}{chest}msg Bot smelt 3 raw iron")
    assert (result["outcome"], result["delivered"]) == ("done", {"iron_ingot": 3})
    assert result["containers"][CHEST] == {"iron_ingot": 9, "iron_block": 1}
    assert "I took 3 raw iron from the chest" in result["message"]


@pytest.mark.parametrize(("order", "told"), [("bring me 3 diamonds", "3 diamonds from the chest"),
                                             ("给我三个钻石", "从箱子里取出了钻石×3")])  # fmt: skip
def test_bringing_may_use_the_chest_and_says_so(order, told):
    result = played(f"{chest_with(diamond=8)}msg Bot {order}")
    assert (result["delivered"], told in result["message"]) == ({"diamond": 3}, True)


def test_with_no_amount_all_is_taken_from_the_chest():
    result = played(f"{chest_with(diamond=64, coal=3)}msg Bot take the diamonds out of the chest")
    assert (result["outcome"], result["delivered"]) == ("done", {"diamond": 64})
    assert "OK: all the diamonds." in result.heard and "Delivered 64 diamonds" in result["message"]


def test_a_made_compass_is_not_the_renamed_one():
    result = played("""
        give Bot compass[custom_name="Home"] 1
        give Bot iron_ingot 4
        give Bot redstone 1
        give Bot crafting_table 1
        msg Bot make a compass
    """)
    assert (result["delivered"], result["delivered_stacks"]) == ({"compass": 1}, [])
    assert result["inventory"] == {"compass": 1, "crafting_table": 1}


def test_a_made_tool_is_the_new_one_in_a_chest_too():
    gifts = "give Bot iron_axe[damage=99]\ngive Bot iron_ingot 3\ngive Bot oak_log 2\n"
    result = played(f"{gifts}{chest_with()}msg Bot make an iron axe and put it in the chest")
    held = [stack for stack in result.rehearsal.sandbox.player("Bot").backpack.slots if stack]
    assert result["containers"][CHEST] == {"iron_axe": 1}
    assert [stack.damage >= 99 for stack in held if stack.item == "iron_axe"] == [True]


def test_old_stock_stays_old_over_a_restart(minds):
    result = play(f"{DIAMOND_ORE}give Bot diamond 5\n#wait 1", minds(), view_distance=3)
    bot = result.rehearsal
    bot.whisper("mine 3 diamonds")
    bot.until(lambda: bot.report.inventory["diamond"] > 5)
    bot.restart(minds())
    bot.until(lambda: bot.finished)
    assert (bot.report.delivered, bot.report.inventory["diamond"] >= 5) == ({"diamond": 3}, True)


def test_what_is_for_itself_is_kept():
    result = played("give Bot oak_log 3\nmsg Bot make a wooden pickaxe for yourself")
    assert (result["outcome"], result["delivered"]) == ("done", {})
    assert result["inventory"]["wooden_pickaxe"] == 1


@pytest.mark.parametrize(
    ("words", "made"), [("a hoe", "stone_hoe"), ("a diamond hoe", "diamond_hoe")]
)
def test_diamonds_are_spent_only_on_what_is_named_for_them(words, made):
    chest = chest_with(diamond=9, gold_ingot=9, cobblestone=9, stick=9, crafting_table=1)
    assert played(f"give Bot diamond 2\n{chest}msg Bot make me {words}")["delivered"] == {made: 1}


def test_shearing_kills_no_sheep():
    gifts = "summon sheep 4 64 0\nsummon sheep 4 64 3\ngive Bot iron_ingot 2\n"
    result = played(f"{gifts}msg Bot shear 2 wool")
    assert (result["delivered"], result["killed"]) == ({"white_wool": 2}, {})


PEN = """fill -12 64 6 -4 64 14 oak_fence
fill -11 64 7 -5 64 13 air
setblock -4 64 10 oak_fence_gate[facing=east]
give Bot shears
give Bot iron_sword
"""


@pytest.mark.parametrize(
    ("mob", "stock", "order", "question"),
    [
        ("sheep", "give Bot string 8\n", "shear 2 wool", "May I shear"),
        ("sheep", chest_with(string=8), "shear 2 wool", "May I shear"),
        ("cow", "give Bot rabbit_hide 4\n", "hunt 1 leather", "May I kill"),
    ],
    ids=["string", "string in a chest", "hides"],
)
def test_stock_that_may_not_be_used_is_no_reason_not_to_ask(mob, stock, order, question):
    herd = "".join(f"summon {mob} -9 64 {z}\n" for z in range(8, 12))
    text = f"{PEN}{herd}{stock}msg Bot {order}"
    result = play(text, None, minutes=1, view_distance=3, difficulty="normal")
    assert question in result.heard[-1]
    assert result["inventory"].keys() <= {"shears", "iron_sword", "string", "rabbit_hide"}


def test_wool_that_is_to_be_shorn_is_not_made_of_new_string():
    result = play("give Bot shears\ngive Bot iron_sword\n#wait 1", None, difficulty="normal")
    actor, task = result.rehearsal.agent.actor, Task(0, "Owner", "en")
    task.goods.goals, task.goods.new = (ItemGoal("#wool", 1),), {"#wool": "shear"}
    no_sheep = Recovery()
    no_sheep.barred |= {"sheep"}
    assert not plan_for(actor, task, list(task.goods.goals), no_sheep).feasible
    task.goods.new = {"#wool": "more"}
    assert plan_for(actor, task, list(task.goods.goals), no_sheep).steps[-1].action == "craft"


def test_a_shearing_step_is_not_called_a_hunt():
    result = played("summon sheep 4 64 0\ngive Bot shears\n#wait 1")
    actor = result.rehearsal.agent.actor
    (step,) = plan_for(actor, Task(0, "Owner", "en"), [ItemGoal("white_wool", 9)], Recovery()).steps
    assert Replies(actor.data, "en").step(step).startswith("shear ")
