"""Keeping a chest stocked."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import parse
from aiplayer_world.gamedata import load
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play, run

CHEST = (5, 64, 0)
STOCKED = """
    setblock 5 64 0 chest
    give Bot torch 40
    msg Bot use the chest at 5 64 0
"""
EMPTIED = "item replace block 5 64 0 container.0 with air"


def played(text, mind=None, **options):
    return play(text, mind, view_distance=2, **options)


def openings(bot, ticks):
    sent = bot.overhear_bot()
    bot.run(ticks)
    return sum(name == "block_place" for name, _ in sent)


@pytest.fixture
def stocked():
    """The bot, with its order still standing."""

    def stocked(scene=STOCKED, order="keep 8 torches in the chest", mind=None, **options):
        bot = played(scene, mind, **options).rehearsal
        bot.ask(order)
        bot.run(200)
        return bot

    return stocked


def test_it_is_not_at_hand_and_counts_as_done():
    result = played(f"{STOCKED}    msg Bot keep 8 torches in the chest\n    #wait 10")
    assert (result["outcome"], result["containers"]) == ("done", {"5 64 0": {"torch": 8}})
    assert "stocked with 8 torches" in result.said


def test_it_looks_seldom_and_says_nothing_while_nothing_changes(stocked):
    bot = stocked()
    heard = len(bot.owner.heard)
    assert openings(bot, 5 * MINUTE // 2) == 1
    assert bot.owner.heard[heard:] == []


def test_it_finds_a_chest_that_was_emptied_unseen(stocked):
    bot = stocked()
    run(bot.sandbox, EMPTIED)
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"torch": 8}, MINUTE + 100)


@pytest.mark.parametrize(
    ("kind", "options"),
    [("chest", {"version": "1.20.1"}), ("chest", {"lag": (3, 4)}), ("barrel", {})],
)
def test_it_looks_as_soon_as_somebody_has_shut_the_lid(stocked, kind, options):
    bot = stocked(STOCKED.replace("0 chest", f"0 {kind}"), **options)
    halves = bot.sandbox.level.containers.open(CHEST)
    run(bot.sandbox, EMPTIED)
    assert openings(bot, 60) == 0
    bot.sandbox.level.containers.close(halves)
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"torch": 8}, 200)


def test_with_no_chest_it_makes_one_for_all_its_stocks(stocked):
    scene = "give Bot oak_planks 12\ngive Bot torch 9\ngive Bot coal 5"
    bot = stocked(scene, "keep 8 torches and 3 coal in the chest")
    bot.until(lambda: [*bot.tally()["containers"].values()] == [{"torch": 8, "coal": 3}])
    assert "#2 keep 3 coal" in bot.ask("standing orders")


def test_a_chest_that_is_only_pointed_at_is_filled_and_not_drawn_on(stocked):
    scene = """
        setblock 5 64 0 chest
        item replace block 5 64 0 container.0 with coal 9
        give Bot stick 2
        give Bot charcoal 2
        tp Owner 3 64 0 facing 5 64 0
    """
    bot = stocked(scene, "keep 8 torches in this chest")
    assert bot.sandbox.contents(CHEST) == {"coal": 9, "torch": 8}
    assert bot.agent.actor.landmarks.chests == {}


def test_one_stock_is_not_made_out_of_another(stocked):
    scene = f"{STOCKED}item replace block 5 64 0 container.5 with coal 4\ngive Bot stick 4"
    bot = stocked(scene.replace("torch 40", "charcoal 2"), "keep 4 coal and 8 torches in the chest")
    assert bot.sandbox.contents(CHEST) == {"coal": 4, "torch": 8}


def test_what_cannot_be_had_is_told_once_and_holds_up_no_other_stock(stocked):
    bot = stocked(order="keep 2 nether stars and 8 torches in the chest")
    bot.run(MINUTE + 100)
    assert sum("I cannot keep 2 nether stars" in line for line in bot.owner.heard) == 1
    assert bot.sandbox.contents(CHEST) == {"torch": 8}
    bot.sandbox.give("Bot", {"nether_star": 2})
    bot.ask("resume")
    bot.until(lambda: any("again." in line and "I can keep" in line for line in bot.owner.heard))
    assert bot.sandbox.contents(CHEST) == {"torch": 8, "nether_star": 2}


def test_a_full_chest_is_asked_about_once_and_the_answer_sets_it_going(stocked):
    stone = "\n".join(f"item replace block 5 64 0 container.{n} with stone 64" for n in range(27))
    bot = stocked(f"{STOCKED}{stone}\ngive Bot chest")
    assert sum("?" in line for line in bot.owner.heard) == 1
    bot.ask("yes")
    bot.until(lambda: {"torch": 8} in bot.tally()["containers"].values(), 400)
    assert len(bot.agent.tasks) == 1


def test_a_chest_that_is_broken_is_replaced(stocked):
    bot = stocked(f"{STOCKED}give Bot chest")
    run(bot.sandbox, "setblock 5 64 0 air")
    bot.until(lambda: {"torch": 8} in bot.tally()["containers"].values(), 3 * MINUTE)


def test_to_keep_the_diamonds_where_they_are_is_no_order_for_more():
    assert parse("keep the diamonds in the chest", load(775), REGISTRY).jobs == ()


def test_a_new_amount_replaces_the_old(stocked):
    bot = stocked()
    bot.ask("keep 12 torches in the chest")
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"torch": 12})
    bot.run(20)
    assert bot.ask("list standing orders") == "Standing orders: #2 keep 12 torches in the chest."


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("stop keeping torches in the chest", ["coal"]),
        ("cancel the torches", ["coal"]),
        ("cancel #2", ["torch"]),
        ("stop stocking", []),
        ("取消长期任务", []),
        ("cancel everything", []),
        ("come here", ["torch", "coal"]),
    ],
)
def test_cancelling(stocked, words, left):
    bot = stocked(f"{STOCKED}give Bot coal 3", "keep 8 torches and 3 coal in the chest")
    bot.ask(words)
    assert [task.job.item for task in bot.agent.standing.tasks] == left


def test_a_hold_outlasts_a_restart_until_resume(stocked, minds):
    bot = stocked(mind=minds())
    assert "On hold: keep 8 torches" in bot.ask("stop")
    bot.link.cut()
    run(bot.sandbox, EMPTIED)
    bot.sandbox.tick()
    bot.restart(minds())
    assert openings(bot, 200) == 0
    assert "Still on hold" in bot.owner.heard[-1]
    bot.ask("resume")
    bot.until(lambda: bot.sandbox.contents(CHEST) == {"torch": 8}, 200)


def test_a_stock_for_a_time_ends_by_itself(stocked):
    bot = stocked(order="keep 8 torches in the chest for 20 seconds")
    bot.until(lambda: not bot.agent.tasks, 210)
    assert bot.sandbox.contents(CHEST) == {"torch": 8}


def test_it_first_bakes_what_the_chest_gives_and_does_not_roam_for_water(stocked):
    scene = """
        setblock 5 64 0 chest
        item replace block 5 64 0 container.0 with wheat 40
        setblock 5 64 2 crafting_table
        fill -8 63 6 -7 63 7 farmland[moisture=7]
        setblock -8 63 8 water
        give Bot wheat_seeds 32
        give Bot iron_hoe
        give Bot bucket
        msg Bot use the chest at 5 64 0
    """
    bot = stocked(scene, "keep 16 bread in the chest")
    assert bot.sandbox.contents(CHEST).get("bread") == 13
    bot.run(MINUTE // 2)
    assert bot.agent.actor.distance(CHEST) < 40


def test_it_sows_dry_ground_beyond_its_home_and_lists_the_wait():
    scene = f"{STOCKED}    give Bot wheat_seeds 32\n    give Bot iron_hoe\n    msg Bot this is home"
    bot = play(scene, None, view_distance=4).rehearsal
    bot.ask("keep 2 wheat in the chest")
    bot.until(lambda: "I wait for what grows" in " ".join(bot.owner.heard), 2 * MINUTE)
    bot.ask("standing orders")
    bot.run(40)
    assert "waiting for it to grow" in " ".join(bot.owner.heard)
