"""Monsters that can get at the bot are dealt with, and nothing else is touched."""

import math

import pytest

from aiplayer.runners.lockstep_session import BOT
from tests.support.scenarios import play
from tests.support.wilds import Wilds
from tests.support.woods import box, hut, pen, tree

SWORD = {"stone_sword": 1}


def slay(wilds, *mobs, ticks=600):
    wilds.until(lambda: all(mob.health <= 0 for mob in mobs), ticks)


@pytest.mark.parametrize(("version", "lag"), [("1.20.1", (0, 0)), ("26.1", (2, 1))])
def test_a_zombie_falls_to_five_charged_blows_of_the_best_weapon(version, lag):
    wilds = Wilds(give={"stone_pickaxe": 1, "dirt": 3, **SWORD}, version=version, lag=lag)
    slay(wilds, wilds.summon("zombie", 9, 0))
    assert wilds.report.attacks == ["zombie"] * 5  # 20 health; 5 damage, less 2 points of armour
    assert not wilds.harm


def test_three_zombies_are_kept_at_bay():
    wilds = Wilds(give=SWORD)
    slay(wilds, *(wilds.summon("zombie", x, z) for x, z in ((8, 0), (-7, 3), (2, -9))))
    assert not wilds.harm


def test_a_sword_that_was_ordered_stays_new():
    wilds = Wilds(give={"iron_sword": 1, "wooden_axe": 1}, owner=True)
    wilds.teleport((20.5, 64, 0.5))
    zombie = wilds.summon("zombie", 17, 0)
    assert wilds.order("give me an iron sword").outcome == "done"
    assert not zombie.alive
    assert wilds.report.attacks == ["zombie"] * 3  # an axe's 7, not the sword's 6


def test_a_skeleton_is_closed_on():
    wilds = Wilds(give=SWORD)
    slay(wilds, wilds.summon("skeleton", 12, 0), ticks=200)
    assert wilds.report.damage <= 5
    assert not wilds.report.violations


def test_a_skeleton_across_a_moat_is_screened_off():
    moat = box("air", (5, 55, -6), (17, 63, 6))
    wilds = Wilds(moat | box("stone", (11, 55, 0), (11, 63, 0)), give={"dirt": 8, **SWORD})
    wilds.summon("skeleton", 11, 0)
    wilds.run(400)
    assert wilds.block((1, 65, 0)) == "dirt"
    assert wilds.report.damage <= 5


def test_an_unarmed_bot_runs_from_two_skeletons():
    wilds = Wilds()
    archers = [wilds.summon("skeleton", 11, z) for z in (-2, 2)]
    wilds.run(300)
    assert min(map(wilds.gap, archers)) > 12
    assert (wilds.report.attacks, wilds.report.deaths) == ([], 0)


def test_the_owner_is_told_once_when_flights_have_carried_it_far_off(monkeypatch):
    monkeypatch.setattr("aiplayer.skills.combat.chase._FAR_OFF", 12)
    pack = "".join(f"summon spider 6 64 {z}\n" for z in range(-2, 3))
    gaps = []
    played = play(
        f"effect give Bot resistance 99 4\n{pack}#wait 25",
        None,
        each_tick=lambda bot: gaps.append(math.hypot(*bot.report.position[::2])),
        **{"difficulty": "normal", "time": "night", "monsters": False, "view_distance": 3},
    )
    assert played.said.count("chased me") == 1 and max(gaps) > 12


def test_a_tree_that_a_skeleton_guards_is_given_up_for_another():
    perch = box("stone", (16, 64, 0), (16, 67, 0))
    wilds = Wilds(perch | tree(5, 64, 0, bare=4) | tree(-22, 64, 0), owner=True)
    wilds.whisper("3 oak logs")
    wilds.run(25)
    wilds.summon("skeleton", 16, 0, y=68)
    wilds.set_vitals(health=14, food=16)
    wilds.until(lambda: wilds.finished, 2400)
    assert (wilds.finished[0].outcome, wilds.report.deaths) == ("done", 0)


def test_a_creeper_is_killed_by_hit_and_run_and_leaves_no_crater():
    wilds = Wilds(give=SWORD)
    slay(wilds, wilds.summon("creeper", 9, 0))
    assert wilds.report.attacks == ["creeper"] * 4
    assert not wilds.harm


@pytest.mark.parametrize("precious", ["owner", "hut"])
def test_a_creeper_is_led_away_before_it_is_struck(precious):
    build = hut("oak_planks", (-6, 64, -2), 5) if precious == "hut" else {}
    wilds = Wilds(build, give=SWORD, owner=precious == "owner")
    wilds.teleport((2.5, 64, 0.5))
    creeper = wilds.summon("creeper", 3, 6)
    wilds.until(lambda: wilds.report.attacks, 600)
    assert math.dist(creeper.position, (0.5 if precious == "owner" else -1.5, 64, 0.5)) > 6
    slay(wilds, creeper)
    assert not wilds.harm


def test_a_creeper_in_a_dead_end_is_walled_off():
    tunnel = box("stone", (-2, 64, -1), (14, 66, 1)) | box("air", (-1, 64, 0), (14, 65, 0))
    wilds = Wilds(tunnel, give={"cobblestone": 4, **SWORD})
    wilds.teleport((-0.5, 64, 0.5))
    creeper = wilds.summon("creeper", 10, 0)
    wilds.run(300)
    assert creeper.alive
    assert "cobblestone" in {change[2] for change in wilds.sandbox.changes(BOT)}
    assert not wilds.harm


@pytest.mark.parametrize(
    "wall", [hut("glass", (-3, 64, 4), 5), pen((-3, 64, 4), (1, 64, 8))], ids=["glass", "fence"]
)
def test_monsters_that_are_shut_in_do_not_stop_the_work(wall):
    wilds = Wilds(wall | tree(6, 64, -5), give=SWORD, owner=True)
    wilds.summon("zombie", -1, 6)
    assert wilds.order("2 oak logs").outcome == "done"
    assert (wilds.reflexes, wilds.report.attacks) == ([], [])


def test_a_pet_beside_the_foe_is_not_swept():
    wilds = Wilds(give={"stone_axe": 1, **SWORD})
    zombie = wilds.summon("zombie", 5, 0)
    cats = [wilds.summon("cat", x, z, tame=True) for x in (2, 3, 4) for z in (-1, 1)]
    slay(wilds, zombie)
    assert set(wilds.report.attacks) == {"zombie"}
    assert {cat.health for cat in cats} == {10}


def test_a_named_monster_is_run_from_and_a_spider_by_day_is_let_be():
    wilds = Wilds(give=SWORD)
    wilds.summon("zombie", 6, 0, name="Bob")
    wilds.run(150)
    assert (wilds.report.attacks, wilds.harm) == ([], {})

    wilds = Wilds(give=SWORD, time="day")
    wilds.summon("spider", 3, 0)
    wilds.run(100)
    assert wilds.reflexes == []


def test_a_badly_hurt_bot_walls_itself_in_and_mends():
    wilds = Wilds(give={"cobblestone": 16, "cooked_beef": 4, **SWORD})
    wilds.summon("skeleton", 13, 0)
    wilds.set_vitals(health=6, food=12)
    wilds.until(lambda: wilds.player.health >= 16, 900)
    x, y, z = map(math.floor, wilds.report.position)
    around = [
        (x + dx, y + dy, z + dz) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)) for dy in (0, 1)
    ]
    assert {wilds.block(pos) for pos in around} == {"cobblestone"}
    assert not (wilds.report.deaths or wilds.report.violations)


def test_a_shelter_is_not_opened_on_a_besieger_until_health_is_back():
    walls = {(x, y, z): "dirt" for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)) for y in (64, 65)}
    wilds = Wilds(walls | tree(9, 64, 0), give={"cooked_beef": 4, **SWORD}, owner=True)
    wilds.summon("zombie", 1, 1)
    wilds.set_vitals(health=13, food=17)
    wilds.run(10)
    wilds.whisper("1 oak log")
    wilds.until(lambda: wilds.sandbox.changes(BOT))
    assert wilds.player.health >= 19


def test_with_no_blocks_it_digs_in_to_mend():
    wilds = Wilds(
        box("dirt", (-3, 59, -3), (3, 63, 3)) | pen((14, 64, -2), (18, 64, 2)), give={"bread": 6}
    )
    wilds.summon("zombie", 16, 0)
    wilds.set_vitals(health=5, food=17)
    wilds.until(lambda: wilds.player.health >= 16, 1200)
    assert (wilds.report.position[1], wilds.block((0, 63, 0))) == (61, "dirt")
    assert not wilds.harm
