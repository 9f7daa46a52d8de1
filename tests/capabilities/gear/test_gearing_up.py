"""Orders about the bot's own gear, and the owner's leave to borrow from a chest."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from tests.support.rehearsals import mind_in
from tests.support.scenarios import carried_by_bot, play

SUIT = ["iron_boots", "iron_chestplate", "iron_helmet", "iron_leggings"]
TABLE = "setblock 2 64 -2 crafting_table\n"


def chest(*items):
    lines = (f"item replace block 3 64 0 container.{n} with {it} 1" for n, it in enumerate(items))
    return "\n".join(["setblock 3 64 0 chest", *lines, "msg Bot chest allow 3 64 0", ""])


def orders(*texts):
    return "".join(f"msg Bot {text}\n#wait\n" for text in texts)


def run(text, core=None):
    played = play(text, core, view_distance=2)
    assert played["violations"] == []
    return played, played.rehearsal.owner.heard


@pytest.mark.parametrize(
    ("action", "texts"),
    [
        ("equip", "gear up | gear up pls | go gear up | Gear up! | can you gear up? | suit up"),
        ("equip", "get geared up | gear yourself up | kit yourself out | hey bot, gear up first"),
        ("equip", "make yourself iron armour | get yourself a shield | make urself some armor"),
        ("equip", "craft a full set of iron armor for yourself | make iron boots and wear them"),
        ("equip", "装备一下 | 你先装备一下吧 | 给自己做一套铁甲 | 给你自己做个盾牌 | 全副武装"),
        ("equip", "给自己做套装备 | 做一套铁甲自己穿 | 去给自己整一身铁装备 | 武装一下自己"),
        ("wear", "put on the armour | put the armor on | wear your armor | equip the shield"),
        ("wear", "put on the diamond chestplate | wear this | put on the helmet | 戴上头盔"),
        ("wear", "穿上盔甲 | 把盔甲穿上 | 把铁甲穿上吧 | 穿上我给你的装备 | 穿装备"),
        ("equip", "time to gear up | gear up from the chest | make your own armor | 你自己做个盾"),
        ("wear", "装备盾牌 | 装备铁甲 | 拿上盾牌"),
        ("obtain", "make me iron armour | get a shield | 给我做一套铁甲 | make an armor stand"),
        ("obtain", "make yourself a pickaxe | get yourself 2 coal"),
        (None, "i need to gear up | nice gear | should i wear armor? | 我装备一下 | 我穿上盔甲了"),
        (None, "don't gear up | don't put on the armour | 别穿盔甲 | i put on the armour"),
    ],
)
def test_the_words(action, texts):
    for text in texts.split(" | "):
        jobs = parse(text, load(775), REGISTRY).jobs
        assert [job.action for job in jobs] == [action] * bool(action), text


def test_it_makes_armour_wears_it_and_makes_no_second_suit():
    text = TABLE + "give Bot iron_ingot 50\n"
    played, heard = run(text + orders("make yourself iron armour", "给自己做一套铁甲"))
    assert (played["outcome"], sorted(played["worn"]), played["delivered"]) == ("done", SUIT, {})
    assert played["inventory"]["iron_ingot"] == 50 - 24
    assert "iron chestplate" in heard[1] and "wearing" in heard[1] and "铁胸甲" in heard[-1]


def test_a_piece_that_is_nearly_worn_out_is_made_anew():
    text = TABLE + "give Bot iron_ingot 9\ngive Bot iron_helmet[damage=152]\n#wait 2\n"
    played, _ = run(text + orders("make yourself an iron helmet"))
    assert (played["outcome"], played["inventory"]["iron_ingot"]) == ("done", 4)


def test_gearing_up_makes_what_it_can_and_says_what_it_cannot():
    text = TABLE + "give Bot iron_ingot 14\ngive Bot oak_planks 12\n"
    played, heard = run(text + orders("gear up"))
    assert (played["outcome"], played["worn"]) == ("done", ["iron_chestplate"])
    assert {"iron_pickaxe", "iron_sword", "shield", "stone_axe"} <= played["inventory"].keys()
    assert "iron leggings" in heard[-1].partition("nothing nearby")[2]


def test_with_nothing_to_make_gear_of_it_says_so_and_does_not_wander():
    played, heard = run(orders("gear up", "put on the armour"))
    assert [order["outcome"] for order in played["orders"]] == ["failed"] * 2
    assert played["orders"][0]["ticks"] < 200
    assert "no trees" in heard[1] and "no armour" in heard[-1]


def test_the_chests_gear_is_asked_for_once_and_goes_back_when_the_leave_ends():
    text = chest("iron_helmet", "diamond_chestplate", "leather_chestplate") + orders("gear up")
    played, heard = run(text)
    assert "May I borrow" in heard[-1] and not played["worn"]
    assert len(played["containers"]["3 64 0"]) == 3

    text += orders("yes") + "item replace block 3 64 0 container.9 with shield 1\n"
    played, heard = run(text := text + orders("get yourself a shield"))
    assert (played["outcome"], sum("May I" in line for line in heard)) == ("done", 1)
    assert sorted(played["worn"]) == ["diamond_chestplate", "iron_helmet"]
    assert played["containers"]["3 64 0"] == {"leather_chestplate": 1}

    played, _ = run(text + orders("don't use my gear", "put on the armour"))
    assert (played["worn"], played["inventory"]) == ([], {})
    assert len(played["containers"]["3 64 0"]) == 4


def test_refused_it_makes_its_own():
    text = TABLE + chest("shield") + "give Bot iron_ingot 1\ngive Bot oak_planks 6\n"
    played, _ = run(text + orders("get yourself a shield", "no"))
    assert (played["inventory"], played["containers"]["3 64 0"]) == ({"shield": 1}, {"shield": 1})


def test_the_leave_is_remembered_over_a_restart(minds):
    played, _ = run(chest("iron_boots") + orders("you may borrow my gear"), minds())
    bot = played.rehearsal
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(minds())
    bot.run(60)
    task = bot.commands.order("put on the armour", "Owner")
    bot.until(lambda: task.outcome)
    assert bot.tally()["worn"] == ["iron_boots"]


@pytest.mark.parametrize("leave", [False, True])
def test_on_an_order_a_chests_tool_is_used_only_with_leave(leave):
    text = chest("diamond_shovel") + orders("you can use my tools") * leave
    played, heard = run(text + orders("dig 20 dirt"))
    assert played["delivered"] == {"dirt": 20}
    assert ("diamond_shovel" in played["inventory"]) == leave
    assert sum("diamond shovel" in line and "3 64 0" in line for line in heard) == 1


def test_told_not_to_it_leaves_even_the_pickaxe_that_it_needs():
    text = chest("stone_pickaxe") + "give Bot oak_log 3\n"
    played, _ = run(text + orders("don't use my tools", "get 1 cobblestone"))
    assert played["delivered"] == {"cobblestone": 1}
    assert played["containers"]["3 64 0"] == {"stone_pickaxe": 1}


def test_its_kit_stays_when_it_stores_everything():
    text = chest() + "".join(
        f"give Bot {it}\n" for it in ("shield", "iron_axe", "iron_boots", "coal")
    )
    played, _ = run(text + "#wait 2\n" + orders("store everything"))
    assert (played["containers"]["3 64 0"], played["worn"]) == ({"coal": 1}, ["iron_boots"])


def test_enchanted_gear_is_borrowed_but_not_what_is_named_or_cursed():
    stock = (
        "diamond_boots[enchantments={protection:4}]",
        "diamond_helmet[enchantments={binding_curse:1}]",
        "diamond_leggings[custom_name='\"Heirloom\"']",
    )
    played, _ = run(chest(*stock) + orders("you may borrow my gear", "put on the armour"))
    assert played["worn"] == ["diamond_boots"]
    assert played["containers"]["3 64 0"] == {"diamond_helmet": 1, "diamond_leggings": 1}


def test_after_a_restart_it_puts_back_what_it_borrowed_and_no_more(tmp_path):
    text = chest("iron_helmet", "diamond_boots[enchantments={protection:4}]")
    text += orders("you may borrow my gear", "put on the armour") + "give Bot iron_leggings 1\n"
    text += orders("put on the armour")
    played, _ = run(text, mind_in(tmp_path))
    assert len(played["worn"]) == 3
    played.rehearsal.restart(mind_in(tmp_path))
    played = played.then(orders("put the gear back"))
    assert played["containers"]["3 64 0"] == {"iron_helmet": 1, "diamond_boots": 1}
    assert played["worn"] == ["iron_leggings"]


def test_leave_for_one_piece_is_none_for_the_rest(tmp_path):
    text = chest("iron_helmet", "iron_boots") + orders("borrow my helmet")
    played, heard = run(text, mind_in(tmp_path))
    assert "that kind of gear" in heard[-1]
    played.rehearsal.restart(mind_in(tmp_path))
    played = played.then(orders("wear the iron helmet", "wear the iron boots"))
    assert played["containers"] == {"3 64 0": {"iron_boots": 1}}
    assert "May I borrow" in played.heard[-1]


def test_one_piece_is_withdrawn_from_a_general_leave():
    lend = orders("you may borrow my gear", "put on the armour", "don't borrow my iron boots")
    played, _ = run(chest("iron_helmet", "iron_boots") + lend + orders("put on the armour"))
    assert played["containers"] == {"3 64 0": {"iron_boots": 1}}
    again = played.then(orders("you may borrow my gear", "wear the iron boots"))
    assert not again["containers"].get("3 64 0")


@pytest.mark.parametrize(("ore", "invests"), [("12 54 9", True), ("7 54 1", False)])
def test_no_diamonds_go_into_a_pickaxe_where_there_are_too_few_for_the_order(ore, invests):
    kit = "give Bot iron_pickaxe\ngive Bot oak_planks 16\n"
    played, _ = run(f"{kit}fill 3 54 0 {ore} diamond_ore\n#wait 1")
    played.rehearsal.whisper("get 60 diamonds")
    played.rehearsal.until(lambda: played.rehearsal.report.inventory.get("diamond", 0) > 5)
    assert ("diamond_pickaxe" in played.rehearsal.report.inventory) == invests


@pytest.mark.parametrize("own", ["iron_pickaxe", "wooden_pickaxe[damage=9]"])
def test_a_pickaxe_that_is_ordered_is_not_its_own(own):
    text = f"{TABLE}give Bot {own}\ngive Bot oak_planks 5\n" + orders("get me a pickaxe")
    played, _ = run(text)
    assert played["delivered"] == {"wooden_pickaxe": 1}
    assert [stack.key for stack in carried_by_bot(played) if "pick" in stack.item] == [own]


def test_a_spare_pickaxe_is_handed_over():
    played, _ = run("give Bot iron_pickaxe\ngive Bot stone_pickaxe\n" + orders("get me a pickaxe"))
    assert (played["delivered"], played["inventory"]) == ({"stone_pickaxe": 1}, {"iron_pickaxe": 1})
