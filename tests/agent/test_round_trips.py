"""Work that is under way when the bot is taken to another dimension, judged by the sandbox."""

import json
from textwrap import dedent

import pytest

from tests.support import commands
from tests.support.houses import Survey
from tests.support.portals import portal
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play, run

NETHER = "execute in minecraft:the_nether run "
HOME = "execute in minecraft:overworld run "
# The Nether has level ground at the same coordinates, where a second house could well stand.
# The bot steps out of a portal if it can, so those that it leaves by are glazed.
LAND = f"""
{NETHER}fill -20 63 -20 20 63 20 netherrack
{NETHER}fill -20 64 -20 20 70 20 air
fill -17 63 -17 -14 67 -15 glass
{portal(-16, 64, -16)}
{portal(-2, 64, -8, NETHER)}
{NETHER}fill -3 63 -15 0 67 -13 glass
{portal(-2, 64, -14, NETHER)}
{portal(-16, 64, -24)}
setblock 16 63 -16 end_portal
execute in the_end run setblock 100 48 8 end_portal
"""
HOUSE = """
give Bot oak_planks 192
give Bot oak_door 2
give Bot torch 2
msg Bot build a house
"""
# There is ore enough for twice the order.
IRON = """
give Bot stone_pickaxe 1
give Bot furnace 1
give Bot coal 4
give Bot bread 16
fill 4 64 3 9 64 3 iron_ore
msg Bot get 3 iron ingots
"""
THERE, BACK = f"{NETHER}tp Bot 0 64 0", f"{HOME}tp Bot 0 64 0"
TRIPS = {
    "command": ("the_nether", THERE, BACK),
    "with the owner": (
        "the_nether",
        f"{THERE}\n{NETHER}tp Owner 0 64 0",
        f"{BACK}\n{HOME}tp Owner 0 64 0",
    ),
    "nether portal": (
        "the_nether",
        f"{HOME}tp Bot -15.5 64 -15.5",
        f"{NETHER}tp Bot -1.5 64 -13.5",
    ),
    "end portal": (
        "the_end",
        f"{HOME}tp Bot 16.5 63.5 -15.5",
        "execute in the_end run tp Bot 100.5 48.5 8.5",
    ),
}
trips = pytest.mark.parametrize("trip", TRIPS)
restarts = pytest.mark.parametrize("restarted", [False, True], ids=["running", "restarted"])


def begun(text, mind):
    """The bot, just after it has heard the last line."""
    scene, _, order = text.strip().rpartition("\nmsg Bot ")
    bot = play(f"{LAND}{scene}\n#wait 1", mind, view_distance=2).rehearsal
    bot.survey = Survey(bot.sandbox)
    bot.whisper(order)
    bot.until(lambda: bot.agent.tasks)
    return bot


def go(bot, dimension, text):
    run(bot.sandbox, text)
    bot.until(lambda: bot.report.dimension == dimension, 200)
    bot.run(60)


def restart(bot, mind):
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(mind)
    bot.run(40)


def finish(bot):
    (task,) = bot.agent.tasks
    bot.until(lambda: task.outcome, 3 * MINUTE)
    bot.let_it_speak()
    assert (task.outcome, bot.report.violations) == ("done", []), task.message


def there_and_back(bot, trip, minds=None):
    dimension, there, back = TRIPS[trip]
    go(bot, dimension, there)
    changed = []
    bot.sandbox.levels[dimension].terrain.block_listeners.append(lambda *new: changed.append(new))
    carried = bot.report.inventory
    if minds:
        restart(bot, minds())
    bot.run(MINUTE // 4)
    assert any(said.startswith("On hold: ") for said in bot.owner.heard)
    status = bot.ask("status")
    assert "On hold: " in status and "in the Overworld" in status
    assert (changed, bot.report.inventory) == ([], carried)
    run(bot.sandbox, back)
    bot.until(lambda: bot.report.dimension == "overworld", 200)
    finish(bot)


def half_built(mind):
    bot = begun(HOUSE, mind)
    bot.until(lambda: len(bot.survey.placed()) >= 30)
    return bot


def loaded(mind):
    def in_furnaces():
        furnaces = (pos for pos, name in bot.survey.placed().items() if name == "furnace")
        return sum(bot.sandbox.contents(pos).get("raw_iron", 0) for pos in furnaces)

    bot = begun(IRON, mind)
    bot.until(lambda: in_furnaces() == 3)
    return bot


def ore_left(bot):
    return [bot.block((x, 64, 3)) for x in range(4, 10)].count("iron_ore")


@trips
@restarts
def test_a_half_built_house_is_finished(minds, trip, restarted):
    bot = half_built(minds())
    there_and_back(bot, trip, restarted and minds)
    assert bot.survey.faults(5, bot.report.position) == []


@trips
@restarts
def test_a_loaded_furnace_is_emptied_and_no_ore_is_mined_twice(minds, trip, restarted):
    bot = loaded(minds())
    bot.run(30)
    there_and_back(bot, trip, restarted and minds)
    assert (bot.report.delivered, ore_left(bot)) == ({"iron_ingot": 3}, 3)


@pytest.mark.parametrize("ticks", range(4))
def test_the_trip_may_begin_while_the_furnace_is_being_loaded(minds, ticks):
    bot = loaded(minds())
    bot.run(ticks)
    there_and_back(bot, "command")
    assert (bot.report.delivered, ore_left(bot)) == ({"iron_ingot": 3}, 3)


@restarts
def test_a_house_that_has_no_site_yet_is_built_where_it_was_ordered(minds, restarted):
    bot = begun(HOUSE, minds())
    assert not any("door at" in said for said in bot.owner.heard)
    there_and_back(bot, "with the owner", restarted and minds)
    assert bot.survey.faults(5, bot.report.position) == []


@restarts
def test_mining_goes_on_after_the_trip(minds, restarted):
    bot = begun(IRON, minds())
    bot.until(lambda: ore_left(bot) == 5)
    there_and_back(bot, "command", restarted and minds)
    assert bot.report.delivered == {"iron_ingot": 3}


def test_a_correction_of_an_order_on_hold_waits_in_its_place(minds):
    bot = begun(IRON, minds())
    go(bot, "the_nether", THERE)
    bot.ask("make that 2")
    bot.run(100)
    go(bot, "overworld", BACK)
    finish(bot)
    assert bot.report.delivered == {"iron_ingot": 2}


def test_an_order_waits_whichever_dimension_has_what_this_one_lacks(minds):
    bot = begun("give Bot stone_pickaxe\ngive Bot oak_planks 4\nmsg Bot make a furnace", minds())
    there_and_back(bot, "end portal")
    assert bot.report.delivered == {"furnace": 1}


@pytest.mark.parametrize("upset", ["trip", "restart"])
def test_a_pause_lasts_until_the_owner_ends_it(minds, upset):
    bot = half_built(minds())
    bot.ask("pause")
    bot.run(20)
    placed = bot.survey.placed()
    if upset == "trip":
        go(bot, "the_nether", THERE)
        go(bot, "overworld", BACK)
    else:
        restart(bot, minds())
    bot.run(200)
    assert bot.survey.placed() == placed and "still paused" in bot.owner.heard[-1]
    bot.ask("resume")
    finish(bot)


def test_no_cow_is_sought_in_the_nether(minds):
    bot = play(LAND + "give Bot cobblestone 64\n#wait 1", minds(), view_distance=2).rehearsal
    go(bot, "the_nether", TRIPS["with the owner"][1])
    task = bot.order("kill 2 cows")
    assert (task.outcome, bot.report.inventory) == ("failed", {"cobblestone": 64})
    assert task.ticks < 100 and "in the Nether" in task.message


def test_other_orders_go_ahead_of_one_that_waits(minds):
    bot = half_built(minds())
    dimension, there, back = TRIPS["with the owner"]
    go(bot, dimension, there)
    bot.sandbox.give(bot.name, {"apple": 2})
    bot.run(5)
    assert bot.deliver("give me 2 apples") == {"apple": 2}
    assert "on hold until I am in the Overworld" in bot.ask("queue")
    assert "暂时搁置" in bot.ask("状态")
    go(bot, "overworld", back)
    finish(bot)
    assert bot.survey.faults(5, bot.report.position) == []


def test_an_order_that_waits_can_be_cancelled_and_says_what_it_leaves(minds):
    bot = half_built(minds())
    go(bot, "the_nether", THERE)
    placed = bot.survey.placed()
    assert "in the Overworld is unfinished" in bot.ask("cancel")
    go(bot, "overworld", BACK)
    bot.run(200)
    assert (list(bot.agent.tasks), bot.survey.placed()) == ([], placed)


@restarts
def test_places_and_chests_of_another_dimension_are_known_but_not_used(minds, restarted):
    scene = f"""
        setblock 3 64 0 chest
        {NETHER}setblock 3 64 0 chest
        give Bot apple 2
        msg Bot use the chest at 3 64 0
        tp Owner 9 64 9
        msg Bot this is home
    """
    bot = play(LAND + dedent(scene), minds(), view_distance=2).rehearsal
    dimension, there, back = TRIPS["with the owner"]
    go(bot, dimension, there)
    if restarted:
        restart(bot, minds())
    refusal = bot.ask("go home")
    assert "9 64 9 in the Overworld" in refusal and refusal.endswith("Then ask again.")
    assert "3 64 0 in the Overworld" in bot.ask("put 2 apples in the chest")
    bot.run(100)
    assert bot.sandbox.contents((3, 64, 0), "the_nether") == {}
    go(bot, "overworld", back)
    bot.deliver("put 2 apples in the chest")
    assert bot.sandbox.contents((3, 64, 0), "overworld") == {"apple": 2}


def test_a_zone_protects_its_own_dimension_only(minds):
    scene = "give Bot cobblestone 2\nmsg Bot protect 3 64 0"
    bot = play(LAND + scene, minds(), view_distance=2).rehearsal
    dimension, there, back = TRIPS["with the owner"]
    go(bot, dimension, there)
    bot.deliver("place cobblestone at 3 64 0")
    go(bot, "overworld", back)
    assert bot.order("place cobblestone at 3 64 0").outcome == "failed"
    blocks = [bot.sandbox.levels[at].terrain.name((3, 64, 0)) for at in ("overworld", dimension)]
    assert blocks == ["air", "cobblestone"]


@pytest.mark.parametrize("ticks", [0, 60])
def test_what_a_death_dropped_in_another_dimension_is_not_sought_in_this_one(minds, ticks):
    bot = play(LAND + "give Bot diamond 3\n#wait 1", minds(), view_distance=2).rehearsal
    run(bot.sandbox, f"{NETHER}tp Bot 15 64 15")
    bot.run(ticks)
    bot.sandbox.kill(bot.name)
    bot.until(lambda: bot.report.dimension == "overworld")
    for _ in range(300):
        bot.tick()
        assert max(map(abs, bot.report.position[::2])) < 6
    assert "I left 3 diamonds at 15 64 15 in the Nether" in " ".join(bot.owner.heard)


def demo(tmp_path, text):
    (tmp_path / "trip.mcfunction").write_text(LAND + text)
    result = commands.run(tmp_path, "demo", "--flat", "--scenario=trip.mcfunction", "--json")
    return result.returncode, json.loads(result.stdout)


def test_both_survive_in_one_scenario(tmp_path):
    trip = f"{THERE}\n#wait 10\n{BACK}\n#wait"
    status, report = demo(tmp_path, f"{HOUSE}#wait 8\n{trip}{IRON}#wait 20\n{trip}")
    assert (status, [order["outcome"] for order in report["orders"]]) == (0, ["done", "done"])
    assert (report["delivered"], report["violations"]) == ({"iron_ingot": 3}, [])
    assert sum(old == "iron_ore" for *_, old, _ in report["changes"]) == 3
    assert sum(new.startswith("oak_door") for *_, new in report["changes"]) == 2  # its halves


def test_a_scenario_ends_when_its_last_order_waits_for_another_dimension(tmp_path):
    status, report = demo(tmp_path, f"{HOUSE}#wait 8\n{THERE}")
    assert (status, report["outcome"], report["ticks"] < MINUTE // 2) == (1, "failed", True)
    assert report["message"].startswith("On hold: build a 5 by 5 house.")
