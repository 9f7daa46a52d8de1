"""Mobs and players push each other apart.

The figures are from Entity.push, InterpolationHandler and EntitySelector in the source of 26.1.
"""

import math
import random

import pytest

from aiplayer.sandbox.boxes import grown
from aiplayer.sandbox.referee.jostling import Bodies, Jostle
from aiplayer.sandbox.referee.replay import Move, Replay
from aiplayer.sandbox.referee.unseen import Unseen
from aiplayer.sandbox.server import SPOKEN
from aiplayer_protocol.versions import by_name
from aiplayer_world.physics import Controls, Motion, step
from aiplayer_world.pushing import push_from
from tests.support.fights import arena, meet, wait
from tests.support.scenarios import run, staged


def statue(practice, x=0.86, kind="cow"):
    mob = practice.sandbox.summon(kind, (x, 64, 0.5))
    mob.no_ai = True
    return mob


@pytest.mark.parametrize("version", [*SPOKEN, "26.2"])
def test_a_mob_pushes_the_bot_out_of_it_by_the_root_of_how_far_off_it_is(version):
    practice = arena(version=version)
    statue(practice)
    practice.until(lambda: practice.report.position[0] != 0.5)
    assert practice.report.position == pytest.approx((0.5 - 0.05 * math.sqrt(0.36), 64, 0.5))
    practice.run(30)
    assert 0.86 - 0.75 - 0.2 < practice.report.position[0] < 0.86 - 0.75
    assert practice.report.violations == []


@pytest.mark.parametrize("version", [*SPOKEN, "26.2"])
def test_another_player_pushes_but_the_scripted_owners_team_does_not(version):
    practice = arena(version=version)
    practice.sandbox.teleport("Bot", (0.7, 64, 0.5))
    practice.run(10)
    assert practice.report.position == (0.7, 64, 0.5)
    practice.join("Other")
    practice.run(20)
    assert practice.report.position[0] - practice.sandbox.report("Other").position[0] > 0.6
    assert practice.report.violations == practice.sandbox.report("Other").violations == []


def test_nobody_is_pushed_off_a_ladder():
    practice = arena()
    run(practice.sandbox, "setblock 0 64 1 stone\nsetblock 0 64 0 ladder[facing=north]")
    practice.run(2)
    statue(practice)
    practice.run(15)
    assert practice.report.position == (0.5, 64, 0.5)


@pytest.mark.parametrize(
    ("x", "push", "lawful"),
    [
        (0.86, (-0.025, 0), True),
        (0.86, (-0.128, 0), True),  # with a key
        (0.86, (-0.138, 0), False),
        (0.86, (0.045, 0), False),
        (0.86, (0, 0.045), False),
        (1.4, (-0.025, 0), False),
    ],
)
def test_the_referee_allows_no_push_but_that_of_a_mob_that_touches(x, push, lawful):
    practice = arena()
    practice.run(25)
    statue(practice, x)
    wait(practice, 2)
    practice.claim(0.5 + push[0], 64, 0.5 + push[1])
    assert practice.rules_broken == (set() if lawful else {"speed"})


def test_mobs_make_way_for_each_other_and_for_a_player():
    practice = arena()
    one, other = (meet(practice, "cow", (x, 64, 0.5)) for x in (5.4, 5.6))
    third = meet(practice, "cow", (0.5, 64, 0.8))
    wait(practice, 12)
    assert math.dist(one.position, other.position) > 0.9 and third.position[2] > 1.25


@pytest.mark.parametrize("seed", range(6))
def test_a_bot_that_is_jostled_in_a_pen_under_lag_breaks_no_rule(seed):
    rng = random.Random(seed)
    version, lag = by_name(SPOKEN[seed % 3]), rng.choice([(0, 0), (2, 0), (3, 3)])
    practice = arena(version=version, lag=lag, seed=seed)
    run(practice.sandbox, "fill -3 63 -3 3 68 3 stone outline\nsetblock 1 64 1 stone_slab")
    run(
        practice.sandbox, "setblock -1 63 -1 water\nsetblock 2 64 -2 stone\nsetblock -1 62 -1 stone"
    )
    for kind in ("cow", "pig", "sheep", "chicken", "villager", "cow"):
        practice.sandbox.summon(kind, (rng.uniform(-1, 0), 64, rng.uniform(0, 2)))
    for _ in range(25):
        keys = {key: rng.random() < 0.3 for key in ("jump", "sneak", "sprint")}
        ways = {"forward": rng.choice((0, 1, 1)), "strafe": rng.choice((-1, 0, 0, 1))}
        practice.hold(rng.randint(3, 12), rng.uniform(-180, 180), **keys, **ways)
    assert practice.report.violations == []


@pytest.mark.parametrize(("after", "lawful"), [(-0.042, True), (-0.15, False)])
def test_a_push_may_stop_a_body_for_a_tick_that_goes_unreported(after, lawful):
    """The game drops a speed under 0.003, and LocalPlayer.sendPosition then sends none."""
    practice = arena()
    practice.run(25)
    statue(practice, 1.28)
    wait(practice, 2)
    practice.claim(0.578, 64, 0.5)  # a key's 0.098, less a push; 0.043 of it is left as speed
    wait(practice, 1)
    practice.claim(0.578 + after, 64, 0.5)
    assert practice.rules_broken == (set() if lawful else {"speed"})


def test_a_push_may_decide_whether_a_body_clips_a_corner():
    """The game moves a body along its faster axis first. The least push that ends here misses the
    corner; the real one strikes it, and so takes all the speed along x."""
    level = staged("setblock 1 64 -1 stone").level
    body = Motion(0.35, 64, 0.2, 0.25, -0.0784, 0.27, -45, on_ground=True, sprinting=True)
    pig = -0.3, 64, 0.2
    replay, bodies = Replay(level.data, level.terrain, Unseen(level.terrain)), Bodies()
    replay.restart(body)
    bodies.show(1, (0.9, 0.9), pig)
    jostle = Jostle(bodies, body.position, 0)
    body.vx += push_from(pig, body.position)[0]
    for at_the_corner in (True, False):
        step(level.data, level.terrain, body, Controls(forward=1, sprint=True))
        assert body.hit_wall == at_the_corner
        move = Move(body.position, -45, 0, False, True, jostle=jostle)
        assert replay.follow(move, grown(body.box, 2, 2))
        jostle = None
