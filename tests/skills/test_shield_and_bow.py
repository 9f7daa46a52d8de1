"""Fighting with a shield and a bow. The sandbox counts the damage and whom the arrows strike."""

import math
import random

import pytest

from aiplayer.sandbox.mobs.projectiles import AIR_DRAG, GRAVITY
from aiplayer_world.arrows import shot_at
from tests.support.wilds import Wilds
from tests.support.woods import box

SWORD, SHIELD, BOW = {"stone_sword": 1}, {"shield": 1}, {"bow": 1, "arrow": 16}
CELL = box("obsidian", (-3, 64, -3), (3, 67, 3)) | box("air", (-2, 64, -2), (2, 66, 2))
MOAT = box("air", (-7, 54, -7), (7, 63, 7)) | box("stone", (-3, 54, -3), (3, 63, 3))


def armed(kit, land=None, **options):
    wilds = Wilds(land, give=SWORD | kit, **options)
    wilds.run(30)
    return wilds


def arrows_left(wilds):
    return wilds.report.inventory.get("arrow", 0)


@pytest.mark.parametrize("seed", range(20))
def test_the_aim_meets_a_moving_target(seed):
    """Flown tick by tick, with the sandbox's figures."""
    rng = random.Random(seed)
    target = rng.uniform(5, 30), rng.uniform(-10, 12), rng.uniform(-20, 20)
    pace = rng.uniform(-0.25, 0.25), 0.0, rng.uniform(-0.25, 0.25)
    shot = shot_at((0.0, 0.1, 0.0), target, pace)
    place, speed = [0.0, 0.0, 0.0], [3 * part for part in shot.heading]
    for tick in range(math.ceil(shot.ticks)):
        share = min(shot.ticks - tick, 1)
        place = [at + share * part for at, part in zip(place, speed, strict=True)]
        speed = [speed[0] * AIR_DRAG, speed[1] * AIR_DRAG - GRAVITY, speed[2] * AIR_DRAG]
    there = [at + shot.ticks * part for at, part in zip(target, pace, strict=True)]
    assert math.dist(place, there) < 0.05


@pytest.mark.parametrize(("version", "lag"), [("1.20.1", (0, 0)), ("26.1", (2, 0))])
def test_behind_its_shield_it_closes_on_a_skeleton_unhurt(version, lag):
    wilds = armed(SHIELD, version=version, lag=lag)
    skeleton = wilds.summon("skeleton", 13, 0)
    wilds.until(lambda: not skeleton.alive, 400)
    assert not wilds.harm
    wilds.run(40)
    assert not wilds.agent.actor.world.motion.eating


def test_a_blast_that_it_cannot_run_from_is_taken_on_the_shield():
    wilds = Wilds(CELL, give=SHIELD)
    wilds.run(30)
    wilds.summon("creeper", 2, 1)
    wilds.until(lambda: not wilds.sandbox.mobs(), 300)
    assert not wilds.harm
    assert wilds.player.backpack.slots[45].damage > 3


def test_a_creeper_is_shot_before_it_lights_its_fuse():
    wilds = armed(BOW)
    creeper = wilds.summon("creeper", 12, 0)
    wilds.until(lambda: creeper.swelling or not creeper.alive, 600)
    assert creeper.health <= 0 and not wilds.harm
    assert 2 <= 16 - arrows_left(wilds) <= 5


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_skeleton_across_a_moat_is_shot(version):
    wilds = armed(BOW | SHIELD, MOAT, version=version)
    skeleton = wilds.summon("skeleton", 12, 0)
    wilds.until(lambda: not skeleton.alive, 600)
    assert not wilds.report.violations and wilds.report.damage <= 5


def penned(x, z):
    return box("oak_fence", (x - 1, 64, z - 1), (x + 1, 64, z + 1)) | {(x, 64, z): "air"}


@pytest.mark.parametrize(
    ("kind", "x", "z"), [("villager", 17, 0), ("cow", 12, 2), ("wolf", 9, -2), ("owner", 16, 2)]
)
def test_it_does_not_shoot_past_anybody(kind, x, z):
    """The skeleton stands on a pillar, and the other before it, beside it or behind it."""
    pit = box("air", (10, 54, -2), (14, 63, 1)) | box("stone", (12, 54, 0), (12, 63, 0))
    wilds = armed(BOW | SHIELD, MOAT | pit | penned(x, z), owner=kind == "owner")
    if kind == "owner":
        wilds.sandbox.teleport("Owner", (x + 0.5, 64, z + 0.5))
    else:
        wilds.summon(kind, x, z)
    wilds.summon("skeleton", 12, 0)
    wilds.run(150)
    assert "fight" in wilds.reflexes and arrows_left(wilds) == 16


def test_a_draw_that_is_broken_off_looses_no_arrow():
    wilds = armed(BOW)
    wilds.summon("creeper", 12, 0)
    wilds.until(lambda: wilds.agent.actor.world.motion.eating)
    wilds.run(12)
    wilds.summon("cow", *(round(wilds.sandbox.mobs()[0].position[axis]) for axis in (0, 2)))
    wilds.run(45)
    assert arrows_left(wilds) == 16 and not wilds.report.violations


def test_arrows_that_are_ordered_are_not_shot():
    wilds = armed(BOW, owner=True)
    wilds.teleport((40.5, 64, 0.5))
    wilds.summon("creeper", 34, 0)
    assert wilds.deliver("give me 16 arrows") == {"arrow": 16}


def test_told_to_kill_what_it_cannot_reach_it_shoots():
    perch = {(20, 63, 0): "stone"} | box("stone", (21, 63, -1), (21, 66, 1))
    gulf = box("lava", (12, 63, -8), (28, 63, 8))
    wilds = armed(BOW, gulf | perch, owner=True)
    wilds.sandbox.teleport("Owner", (-12.5, 64, 0.5))
    zombie = wilds.summon("zombie", 20, 0)
    task = wilds.order("kill the zombie")
    assert (task.outcome, zombie.alive) == ("done", False), task.message
    assert arrows_left(wilds) < 16 and not wilds.harm


@pytest.mark.parametrize(("kind", "x"), [("skeleton", 15), ("zombie", 26)])
def test_it_shoots_a_mob_on_a_high_pillar(kind, x):
    wilds = armed(BOW | SHIELD, box("cobblestone", (x, 64, 0), (x, 69, 0)), owner=True)
    wilds.sandbox.teleport("Owner", (-12.5, 64, 0.5))
    mob, began = wilds.summon(kind, x, 0, y=70), wilds.agent.ticks
    task = wilds.order(f"shoot that {kind}")
    assert (task.outcome, mob.alive) == ("done", False), task.message
    assert arrows_left(wilds) < 16 and wilds.agent.ticks - began < 900


def test_with_no_bow_it_soon_gives_up_an_archer_on_a_pillar():
    wilds = armed(SHIELD, box("cobblestone", (15, 64, 0), (15, 69, 0)), owner=True)
    wilds.sandbox.teleport("Owner", (-12.5, 64, 0.5))
    wilds.summon("skeleton", 15, 0, y=70)
    task = wilds.order("kill the skeleton")
    assert "I cannot get at the skeleton" in task.message and wilds.reflexes.count("fight") < 8


@pytest.mark.parametrize("order", ["kill that zombie", "杀了那只僵尸"])
def test_no_other_mob_stands_in_for_the_one_pointed_at(order):
    wilds = armed({}, box("cobblestone", (10, 64, 0), (10, 69, 0)), owner=True)
    wilds.sandbox.teleport("Owner", (6.5, 64, 0.5))
    wilds.summon("zombie", 10, 0, y=70)
    other = wilds.summon("zombie", -42, 0)
    task = wilds.order(order)
    assert (task.outcome, other.alive) == ("failed", True) and "10 70 0" in task.message


def test_an_arrow_that_missed_is_picked_up_after_the_fight():
    wilds = armed(BOW)
    creeper, mobs = wilds.summon("creeper", 12, 0), wilds.sandbox.level.mobs
    wilds.until(lambda: mobs.projectiles)
    mobs.kill(creeper)  # so the arrow flies on
    assert arrows_left(wilds) == 15
    wilds.until(lambda: arrows_left(wilds) == 16, 300)


@pytest.mark.parametrize(("kit", "most"), [(SHIELD, 0), ({}, 5)])
def test_idle_with_no_way_to_an_archer_or_from_it_it_digs_in(kit, most):
    wilds = armed(kit, MOAT | box("dirt", (-3, 59, -3), (3, 63, 3)))
    wilds.summon("skeleton", 12, 0)
    wilds.run(400)
    assert (wilds.report.position[1], wilds.report.violations) == (61, [])
    assert wilds.report.damage <= most


def test_on_bare_rock_it_stays_behind_its_shield_and_still_takes_orders():
    wilds = armed(SHIELD | {"diamond": 1}, MOAT, owner=True)
    wilds.summon("skeleton", 12, 0)
    wilds.run(600)
    assert (wilds.report.damage, wilds.report.position[1]) == (0, 64)
    wilds.whisper("give me the diamond")
    wilds.until(lambda: wilds.report.delivered == {"diamond": 1}, 600)
