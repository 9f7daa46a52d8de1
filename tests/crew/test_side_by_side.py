"""Bots at work in one small world."""

import random
from collections import Counter

import pytest

from aiplayer.skills.crew import CLAIM_TICKS, THINKERS_PER_TICK, Crew
from aiplayer.skills.inventory.collect import drops_of
from aiplayer.skills.stage import Stage
from tests.support.crews import CrewRehearsal
from tests.support.woods import box, land_with, tree

NEAR_TREE, FAR_TREE = tree(5, 64, 0, height=4), tree(-12, 64, 0, height=4)
FOOT = (5, 64, 0)


def pair(blocks, **options):
    return CrewRehearsal(land_with(blocks), "Ann", "Ben", **options)


def sides(play, name, block):
    """Whether each such block that the bot broke lay east of the spawn."""
    return {change.pos[0] > 0 for change in play.sandbox.changes(name) if change.before == block}


def test_two_bots_fell_two_trees_though_one_is_nearer_to_both():
    play = pair(NEAR_TREE | FAR_TREE)
    tasks = [play.give(name, "get 3 oak logs") for name in ("Ann", "Ben")]
    play.until(lambda: play.sandbox.changes("Ann"))
    assert play.sandbox.report("Ben").position[0] < -5
    play.until(lambda: all(task.outcome == "done" for task in tasks))
    assert (sides(play, "Ann", "oak_log"), sides(play, "Ben", "oak_log")) == ({True}, {False})
    assert (play.owner.holds()["oak_log"], play.violations()) == (6, [])


def test_two_bots_mine_two_veins():
    veins = box("coal_ore", (6, 63, 0), (11, 63, 0)) | box("coal_ore", (-20, 63, 0), (-18, 63, 0))
    play = pair(veins, give={"iron_pickaxe": 1})
    assert play.carry_out(Ann="get 2 coal", Ben="get 2 coal") == ["done", "done"]
    assert (sides(play, "Ann", "coal_ore"), sides(play, "Ben", "coal_ore")) == ({True}, {False})


def test_the_only_tree_is_waited_for():
    play = pair(tree(5, 64, 0, height=6))
    first, second = play.give("Ann", "get 1 oak log"), play.give("Ben", "get 1 oak log")
    play.until(lambda: play.sandbox.changes("Ann"))
    assert (play.actor("Ben").stage, play.sandbox.changes("Ben")) == (Stage.WAITING, [])
    play.until(lambda: first.outcome and second.outcome)
    assert (first.outcome, second.outcome, play.owner.holds()["oak_log"]) == ("done", "done", 2)


@pytest.mark.parametrize(
    "upset",
    [
        lambda play: play.give("Ann", "stop"),
        lambda play: (play.sandbox.kill("Ann"), play.give("Ann", "pause")),
        lambda play: play.sandbox.kick("Ann"),
        lambda play: play.agents.pop("Ann"),
    ],
    ids=["stop", "death", "kick", "crash"],
)
def test_a_claim_ends_with_the_work(upset):
    play = pair(NEAR_TREE)
    play.give("Ann", "get 3 oak logs")
    play.until(lambda: play.crew.taken(play.actor("Ben"), FOOT))
    upset(play)
    play.run(4)
    assert not play.crew.taken(play.actor("Ben"), FOOT)


def test_a_claim_lapses_and_holds_in_one_world_only():
    play = pair({})
    ann, ben = play.actor("Ann"), play.actor("Ben")
    play.crew.claim(ann, [FOOT])
    for _ in range(CLAIM_TICKS - 1):
        play.crew.muster([ann, ben])
    assert (play.crew.taken(ben, FOOT), play.crew.taken(ann, FOOT)) == (True, False)
    ben.world.dimension = "the_nether"
    assert not play.crew.taken(ben, FOOT)
    ben.world.dimension = ann.world.dimension
    play.crew.muster([ann, ben])
    assert not play.crew.taken(ben, FOOT)


def test_a_mates_drop_is_left_for_it():
    play = pair(NEAR_TREE)
    ben = play.actor("Ben")
    play.give("Ann", "get 3 oak logs")
    play.until(lambda: any(drop.item for drop in ben.world.drops()))
    assert drops_of(ben, ["oak_log"]) == []
    play.give("Ann", "stop")
    play.run(2)
    assert len(drops_of(ben, ["oak_log"])) == 1


def test_each_cooks_in_its_own_furnace_and_takes_it_along():
    play = pair({}, give={"furnace": 1, "raw_iron": 1, "coal": 1, "diamond_pickaxe": 1})
    assert play.carry_out(Ann="get 1 iron ingot", Ben="get 1 iron ingot") == ["done", "done"]
    for name in ("Ann", "Ben"):
        assert play.sandbox.report(name).inventory == {"furnace": 1, "diamond_pickaxe": 1}
    assert (play.owner.holds(), play.violations()) == ({"iron_ingot": 2}, [])


def test_a_mates_table_is_not_counted_on():
    play = pair({}, give={"crafting_table": 1, "cobblestone": 8})
    play.sandbox.teleport("Ben", (0.5, 64, 6.5))
    play.give("Ann", "make a furnace")
    play.until(lambda: play.sandbox.changes("Ann"))
    play.give("Ann", "pause")
    play.sandbox.teleport("Ann", (-20.5, 64, 0.5))
    play.owner.move_to((0.5, 64, 12.5))
    play.run(4)
    assert play.carry_out(Ben="make a furnace") == ["done"]
    (table,) = play.sandbox.changes("Ann")
    assert play.sandbox.terrain.name(table.pos) == "crafting_table"
    assert [change.after for change in play.sandbox.changes("Ben")] == ["crafting_table", "air"]


def owner_last(play):
    """Of those in reach of a drop, the sandbox serves whoever joined first."""
    play.sandbox.level.online["owner"] = play.sandbox.level.online.pop("owner")


def test_an_idle_bot_steps_aside_and_two_givers_take_turns():
    play = CrewRehearsal(land_with({}), "Idle", "Ann", "Ben", give={"diamond": 2})
    owner_last(play)
    assert play.carry_out(Ann="get 2 diamonds", Ben="get 2 diamonds") == ["done", "done"]
    assert play.owner.holds() == {"diamond": 4}
    assert play.sandbox.report("Idle").inventory == {"diamond": 2}


def test_what_a_mate_picks_up_is_not_counted_as_delivered():
    play = CrewRehearsal(land_with({}), "Ben", "Ann", give={"diamond": 1})
    owner_last(play)
    play.give("Ben", "pause")  # at the owner's feet
    task = play.give("Ann", "get 1 diamond")
    play.until(lambda: play.sandbox.report("Ben").inventory == {"diamond": 2})
    play.run(40)
    assert (task.outcome, task.goods.delivered.total(), play.owner.holds()) == ("failed", 0, {})
    assert "Ben picked up 1 diamond" in task.message


def test_a_gift_is_fetched_by_the_bot_that_it_was_thrown_to():
    play = pair({})
    play.sandbox.teleport("Ann", (5.5, 64, 0.5))
    play.sandbox.teleport("Ben", (7.5, 64, 0.5))
    play.run(6)
    play.owner.throw("bread", 3, "Ann")
    play.run(120)
    assert play.sandbox.report("Ann").inventory == {"bread": 3}
    assert play.sandbox.report("Ben").position[0] > 7


@pytest.mark.parametrize("seed", range(5))
def test_the_search_budget_holds_and_no_bot_starves(seed):
    rng, crew, bots = random.Random(seed), Crew(), [object() for _ in range(10)]
    waited = Counter()
    for _ in range(300):
        crew.muster(bots)
        asking = [bot for bot in bots if waited[bot] or bot in bots[:3] or rng.random() < 0.4]
        thinking = [bot for bot in asking if crew.may_think(bot)]
        assert len(thinking) == THINKERS_PER_TICK
        waited = Counter({bot: waited[bot] + 1 for bot in asking if bot not in thinking})
        assert max(waited.values()) <= len(bots) // THINKERS_PER_TICK


def test_four_searches_share_the_budget_and_a_lone_one_has_it_all():
    def search(log, play):
        for _ in range(4):
            log.append(play.sandbox.ticks)
            yield

    for names, ticks in (("A", 4), ("ABCD", 8)):
        play, shares = CrewRehearsal(land_with({}), *names), []
        for name in names:
            actor = play.actor(name)
            actor.routine.start(actor.think(search(shares, play)))
        for _ in range(20):
            play.tick()
            for name in names:
                play.actor(name).routine.tick()
        assert (len(shares), len(set(shares))) == (4 * len(names), ticks)
        assert max(shares) - min(shares) == ticks - 1


@pytest.mark.parametrize("block", ["cobblestone", "furnace"])
def test_what_a_mate_has_set_down_is_no_build_that_shuts_a_bot_in(block):
    """Ben is in a pit, and Ann's block on its rim would make all the rock about it a plot."""
    pit = box("air", (8, 61, 0), (8, 63, 0)) | {(9, 64, 0): block}
    crew = CrewRehearsal(land_with(pit), "Ann", "Ben", give={"stone_pickaxe": 1})
    crew.actor("Ann").grid.claim((9, 64, 0))
    crew.sandbox.teleport("Ben", (8.5, 61, 0.5))
    crew.run(3)
    assert crew.carry_out(Ben="recall") == ["done"]
    assert crew.sandbox.terrain.name((9, 64, 0)) == block


@pytest.mark.parametrize("cooks_too", [False, True])
def test_a_bot_that_is_pushed_up_to_a_mates_furnace_stands_back_while_it_is_packed(cooks_too):
    play = pair({}, give={"furnace": 1, "raw_iron": 1, "coal": 1, "diamond_pickaxe": 1})
    owner_last(play)
    online = play.sandbox.level.online
    online["ann"] = online.pop("ann")  # so Ben is served first
    tasks = [play.give("Ann", "get 1 iron ingot")]
    play.run(60)
    tasks.append(play.give("Ben", "get 1 iron ingot" if cooks_too else "stop"))
    play.run(120)
    ((x, y, z),) = play.actor("Ann").landmarks.stations
    play.sandbox.teleport("Ben", (x + 0.5, y + 1, z + 0.5))
    play.until(lambda: all(task.outcome for task in tasks))
    assert [play.sandbox.report(name).inventory["furnace"] for name in ("Ann", "Ben")] == [1, 1]
    assert (play.owner.holds(), play.violations()) == ({"iron_ingot": 1 + cooks_too}, [])
