"""Stock orders beside the owner's own field and pen."""

from tests.capabilities.farming.test_fields import STILL
from tests.support.pens import PEN, herd, penned
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play, run

CHEST = (0, 64, -3)
BASE = f"""{STILL}
    setblock 0 64 -3 chest
    setblock -1 64 -3 crafting_table
    item replace block 0 64 -3 container.0 with wheat 12
    item replace block 0 64 -3 container.1 with oak_log 32
    item replace block 0 64 -3 container.2 with wheat_seeds 32
"""
FIELD = "fill 6 63 -1 8 63 1 farmland[moisture=7]\nfill 6 64 -1 8 64 1 wheat[age=7]\n"


def asked(scene, order, mind):
    played = play(f"{BASE}{PEN}{scene}msg Bot use the chest at 0 64 -3", mind, view_distance=2)
    bot = played.rehearsal
    bot.ask(order)
    bot.until(lambda: "Say yes or no" in bot.owner.heard[-1])
    return played, bot


def test_it_bakes_what_there_is_asks_for_the_field_and_then_waits_for_it(minds):
    _, bot = asked(FIELD, "keep 10 bread in the chest", minds())
    assert bot.sandbox.contents(CHEST)["bread"] == 4
    bot.ask("yes")
    bot.until(lambda: "I wait for what grows" in bot.owner.heard[-1])
    assert bot.sandbox.contents(CHEST)["bread"] == 7
    run(bot.sandbox, FIELD)
    bot.ask("stop")
    bot.ask("resume")
    bot.until(lambda: bot.sandbox.contents(CHEST)["bread"] == 10)
    assert all(4 <= x <= 12 for x, *_ in bot.tally()["changes"])


def test_the_owners_cows_are_bred_and_culled_only_with_leave(minds):
    played, bot = asked(herd("cow", 4) + "give Bot iron_axe\n", "keep 1 raw beef in stock", minds())
    assert (bot.tally()["killed"], bot.tally()["born"]) == ({}, {})
    bot.ask("yes")
    bot.until(lambda: "beef" in bot.sandbox.contents(CHEST), 2 * MINUTE)
    assert (bot.tally()["killed"], len(penned(played, "cow"))) == ({"cow": 1}, 5)


def test_eggs_come_from_the_owners_hens_which_are_neither_bred_nor_moved(minds):
    eggs = 'summon item 7 64 1 {Item:{id:"egg",count:16}}\n'
    _, bot = asked(herd("chicken", 2) + eggs, "keep 16 eggs in the chest", minds())
    bot.ask("yes")
    bot.until(lambda: bot.sandbox.contents(CHEST).get("egg") == 16)
    assert (bot.tally()["changes"], bot.tally()["born"]) == ([], {})
