"""What the land looks like once the chores are done, by the sandbox's record of changes."""

import math
import random

import pytest

from aiplayer.skills.tuning import Sight
from aiplayer_world.landmarks import Plot
from tests.support.scenarios import play
from tests.support.untidiness import untidiness

TOOLS = "give Bot diamond_axe\ngive Bot diamond_pickaxe\ngive Bot diamond_shovel\n"
STAIR = TOOLS + "msg Bot get me 3 cobblestone\n"


def tree(x, wood="oak", height=5, girth=1):
    far, top = girth - 1, 63 + height
    return (
        f"fill {x - 2} {top - 2} -2 {x + far + 2} {top + 1} {far + 2} {wood}_leaves[distance=1]\n"
        f"fill {x} 64 0 {x + far} {top} {far} {wood}_log\n"
    )


def work(text, mind=None, **options):
    played = play(text, mind, view_distance=2, **options)
    assert played["outcome"] == "done", played.said
    return played


def faults(played):
    assert played["violations"] == []
    return {fault for fault, places in untidiness(played.rehearsal.sandbox).items() if places}


def saplings(played):
    return {
        (x, y, z): new[: new.index("[")] for x, y, z, _, new in played["changes"] if "sap" in new
    }


@pytest.mark.parametrize(("version", "lag"), [("26.1", (0, 0)), ("1.20.1", (3, 2))])
def test_it_replants_with_a_sapling_from_the_leaves(version, lag):
    done = work(TOOLS + tree(10, "birch") + "msg Bot get me 2 logs", version=version, lag=lag)
    assert "not replanted" in faults(done)
    tidied = done.tidied()
    assert saplings(tidied) == {(10, 64, 0): "birch_sapling"} and not faults(tidied)
    assert (tidied["ticks"], tidied["delivered"]) == (0, done["delivered"])
    assert tidied["tidy_ticks"] > 0
    assert math.dist(tidied.rehearsal.report.position, done.rehearsal.owner.motion.position) < 8


def test_a_dent_that_it_has_no_dirt_for_is_named_and_filled_later():
    dug = work(TOOLS + "msg Bot get me 1 dirt").tidied()
    [(x, y, z, *_)] = dug["changes"]
    assert dug.said.count(f"hole at {x} {y} {z}") == 1 and "no dirt" in dug.said
    assert "no dirt" in dug.then("msg Bot tidy up\n#wait 1").said
    filled = dug.tidied("give Bot dirt\n#wait 2")
    assert all(new != "air" for *_, new in filled["changes"])


def test_a_tree_top_that_waits_for_the_day_is_named():
    done = work(TOOLS + tree(10, height=12) + "msg Bot get me a log", difficulty="easy")
    said = done.then("time set 14000\n#wait 8").said
    assert "part of a tree standing at 10 64 0: it waits for daylight" in said


def test_a_dark_oak_gets_four_saplings_and_no_other_kind():
    kit = "give Bot oak_sapling 8\ngive Bot dark_oak_sapling 5\n"
    tidied = work(TOOLS + kit + tree(10, "dark_oak", girth=2) + "msg Bot get me a log").tidied()
    square = [(10, 64, 0), (10, 64, 1), (11, 64, 0), (11, 64, 1)]
    assert saplings(tidied) == dict.fromkeys(square, "dark_oak_sapling") and not faults(tidied)


def test_a_tall_branched_tree_comes_down_whole_and_so_does_the_pillar():
    branch = "setblock 11 73 1 oak_log[axis=x]\nfill 12 74 2 14 74 2 oak_log[axis=x]\n"
    scene = TOOLS + "give Bot oak_sapling\n" + tree(10, height=14) + branch
    tidied = work(scene + "msg Bot get me 2 logs").tidied()
    assert not faults(tidied) and tidied.rehearsal.report.damage == 0
    assert sum("oak_log" in old for *_, old, _ in tidied["changes"]) == 18


def test_a_tree_that_touches_the_felled_one_is_left_standing():
    bough = "fill 11 68 0 13 68 0 oak_log[axis=x]\n"
    scene = "give Bot oak_sapling\n" + tree(10) + tree(14) + bough
    bot = work(scene + "msg Bot get me a log").tidied().rehearsal
    assert (bot.block((10, 64, 0)), bot.block((11, 68, 0))) == ("oak_sapling", "air")
    assert [bot.block((14, y, 0)) for y in range(64, 68)] == ["oak_log"] * 4


def test_with_no_sapling_to_be_had_it_says_so():
    """A dark oak needs four, and its leaves are gone."""
    done = work(TOOLS + tree(10, "dark_oak", girth=2) + "msg Bot get me a log")
    bare = done.tidied("fill 6 64 -4 15 72 5 air")
    assert not saplings(bare)
    assert "did not replant the tree at 10 64 0: I found too few saplings" in bare.said


def test_nothing_is_planted_in_a_zone_that_was_made_since():
    done = work(TOOLS + "give Bot oak_sapling\n" + tree(10) + "msg Bot get me 5 logs")
    tidied = done.tidied("msg Bot protect 10 64 0 radius 3")
    assert not saplings(tidied) and "that land is protected" in tidied.said


def test_its_stair_is_covered_and_the_mine_is_used_again():
    ore = "setblock 24 50 0 iron_ore\n"
    ready = work(ore + TOOLS, sight=Sight.VISIBLE)
    ready.rehearsal.agent.actor.dimension.sightings.ores.add((24, 50, 0))  # so that it digs there
    done = ready.then("msg Bot get me a raw iron")
    assert faults(done) == {"open drops"}
    tidied = done.tidied()
    assert not faults(tidied) and tidied.rehearsal.report.position[1] == 64
    dug = len(tidied.rehearsal.sandbox.changes("Bot"))
    again = tidied.then(ore + "msg Bot mine 1 more raw iron")
    assert again["delivered"] == {"raw_iron": 2}
    assert len(again.rehearsal.sandbox.changes("Bot")) - dug <= 6  # a new stair takes some 40
    assert not faults(again.tidied())


@pytest.mark.parametrize(("its_own", "left"), [(True, set()), (False, {"open drops"})])
def test_a_stair_is_covered_beside_a_new_field_only_if_that_is_its_own(its_own, left):
    done = work(STAIR)
    x, _, z = max(done["changes"], key=lambda change: change[1])[:3]
    beds = [(x + dx, 64, z + dz) for dx in (-2, 2) for dz in (-2, 2)]
    if its_own:
        done.rehearsal.agent.actor.landmarks.plots[beds[0]] = Plot("wheat", tuple(beds))
    field = "".join(
        f"setblock {a} 63 {c} farmland\nsetblock {a} 64 {c} wheat\n" for a, _, c in beds
    )
    assert faults(done.tidied(field)) == left


def test_a_stump_that_it_dug_away_gets_its_soil_back_first():
    done = work(TOOLS + "give Bot oak_sapling\n" + tree(10) + "msg Bot get me 5 logs")
    (expect,) = done.rehearsal.agent.actor.dimension.before_change
    expect((10, 63, 0))  # as when it digs there itself
    tidied = done.tidied("tp Bot 8 64 0\nsetblock 10 63 0 air\ngive Bot dirt\n#wait 1")
    assert saplings(tidied) == {(10, 64, 0): "oak_sapling"}


@pytest.mark.parametrize("kit", ["give Bot cobblestone 32", "give Bot iron_shovel"])
def test_a_shelter_is_gone_in_the_morning(kit):
    """With blocks it builds walls, and with none it digs in."""
    night = work(f"{kit}\ntime set 14000\ntp Owner 0 64 -12", difficulty="normal", monsters=False)
    bot = night.rehearsal
    bot.sandbox.set_vitals("Bot", health=4, food=18, saturation=0)
    for z in (-3, 3):
        bot.sandbox.summon("zombie", (15.5, 64, z))
    bot.until(lambda: len(bot.sandbox.changes("Bot")) >= 4)
    bot.run(40)
    for mob in bot.sandbox.mobs():
        mob.health = 0
    bot.sandbox.set_vitals("Bot", health=20, food=20)
    morning = night.then("time set 1000\n#wait 2\nmsg Bot come here")
    assert faults(morning)
    assert not faults(morning.tidied("msg Bot tidy up"))


def test_with_empty_hands_it_takes_the_cover_from_the_walls_of_the_hole():
    done = work(STAIR).then("msg Bot give me all your dirt")
    assert "dirt" not in done["inventory"] and faults(done) == {"open drops"}
    assert not faults(done.tidied())


def test_it_shuts_nobody_in():
    done = work(STAIR)
    x, _, z, *_ = min(done["changes"], key=lambda change: change[1])
    below = done.tidied(f"fill {x + 9} 55 {z} {x + 9} 56 {z} air\ntp Owner {x + 9} 55 {z}\n#wait 1")
    assert faults(below) == {"open drops"} and "someone may be down there" in below.said
    assert not faults(below.tidied("tp Owner 0 64 -8\n#wait 2"))


def test_an_order_takes_over_at_once_and_the_chore_is_done_afterwards():
    bot = work("give Bot stick\n" + TOOLS + tree(25) + "msg Bot get me 5 logs").rehearsal
    bot.until(lambda: bot.report.position[0] > 10)
    assert "replanting" in bot.ask("status")
    bot.whisper("give me a stick")
    assert bot.until(lambda: bot.agent.runner.running) <= 5
    bot.until(lambda: bot.block((25, 64, 0)) == "oak_sapling", 4000)
    assert bot.report.delivered["stick"] == 1


@pytest.mark.parametrize("words", ["stop", "stay here", "follow me", "come here"])
def test_told_to_stay_it_does_no_chore_until_told_to_tidy_up(words):
    held = work(STAIR).tidied(f"msg Bot {words}\n#wait\n#wait 10")
    assert faults(held) == {"open drops"}
    tidied = held.tidied("msg Bot tidy up")
    assert not faults(tidied)
    assert "nothing of mine" in tidied.then("#wait 2\nmsg Bot tidy up").said


def test_the_setting_turns_them_off(minds):
    done = work(STAIR, minds(tidy=False)).tidied("#wait 8")
    assert faults(done) == {"open drops"} and done["tidy_ticks"] == 0


def test_among_monsters_they_wait_for_the_day():
    night = work(STAIR, difficulty="easy").tidied("time set 13000\n#wait 8")
    assert faults(night) == {"open drops"} and night.said.count("Mind the hole at") == 1
    assert not faults(night.tidied("time set 1000\n#wait 2"))


@pytest.mark.parametrize("seed", range(2))
def test_killed_at_any_tick_of_its_chores_it_finishes_them_after_a_restart(seed, minds):
    scene = "give Bot oak_sapling\n" + tree(-10, height=12) + STAIR
    done = work(scene + "msg Bot get me 2 logs", minds())
    bot = done.rehearsal
    bot.run(random.Random(seed).randrange(100, 800))
    bot.link.cut()
    bot.sandbox.tick()
    bot.restart(minds())
    assert not faults(done.tidied("#wait 2"))
