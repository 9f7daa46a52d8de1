"""No rule raises a false alarm: a client that only presses keys is never flagged.

Our client and the referee share their physics, so only the test with prismarine-physics can find
the referee's physics wrong.
"""

import json
import math
import random
import subprocess
from itertools import product

import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.geometry import Face, block_at
from aiplayer_world.physics import Controls
from tests.conftest import PEERS
from tests.support.practice import Practice

OBSTACLES = {
    "#": "stone",
    "s": "oak_slab",
    "t": "oak_stairs",
    "f": "oak_fence",
    "i": "ice",
    "o": "soul_sand",
    "l": "ladder",
    "w": "cobweb",
    "m": "slime_block",
    "~": "water",
}


def press_keys_at_random(practice, rng, ticks, meddle):
    for _ in range(ticks):
        if rng.random() < 0.15:
            practice.body.controls = Controls(
                forward=rng.choice((1, 1, 1, 0, 0, -1)),
                strafe=rng.choice((0, 0, 0, 1, -1)),
                jump=rng.random() < 0.35,
                sneak=rng.random() < 0.15,
                sprint=rng.random() < 0.5,
            )
        if rng.random() < 0.1:
            practice.body.look(rng.uniform(-180, 180), rng.uniform(-60, 60))
        if meddle and rng.random() < 0.1:
            x, y, z = block_at(practice.report.position)
            near = (x + rng.randint(-2, 2), y + rng.randint(-1, 1), z + rng.randint(-2, 2))
            practice.put(near, rng.choice(("air", "air", "stone", "water", "gravel")))
        practice.run()


def wander(seed, version, lag, ticks, meddle):
    rng = random.Random(seed)
    marks = "." * 30 + "".join(OBSTACLES) + "###~~"
    layers = [
        "\n".join("".join(rng.choices(marks + "." * 25 * y, k=17)) for _ in range(17))
        for y in range(3)
    ]
    practice = Practice(layers, OBSTACLES, version=version, lag=lag)
    practice.sandbox.teleport("Bot", (10.5, 68.0, 8.5))
    press_keys_at_random(practice, rng, ticks, meddle)
    return practice


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize("seed", range(2))
def test_random_keys_among_obstacles_are_never_flagged_or_corrected(version, seed):
    report = wander(seed, version, (0, 0), 400, meddle=False).report
    assert (report.violations, report.corrections) == ([], 0)


@pytest.mark.peer
@pytest.mark.parametrize("seed", range(3))
def test_the_moves_of_another_physics_engine_are_never_flagged(node, seed):
    """Walks, jumps and falls over terraces and ice, where that library is true to the game."""
    rng, practice = random.Random(seed), Practice(version="1.20.1")
    for x, z in product(range(-24, 25), range(3, 25)):
        practice.put((x, 63, -z), "ice")
        for y in range(64, 64 + min(z // 3, 3)):
            practice.put((x, y, z), "stone")
    practice.run(3)
    ticks = []
    for _ in range(8):
        keys = {"yaw": rng.uniform(-180, 180), "forward": 1, "jump": rng.random() < 0.5}
        ticks += [dict(keys, sprint=False, sneak=False) for _ in range(20)]
    motion = practice.world.motion
    ticks[0] |= {"position": motion.position, "velocity": (0, motion.vy, 0)}
    ticks[0] |= {"onGround": True, "jumpCooldown": 0}
    low, high = (-32, 60, -32), (32, 72, 32)
    states = practice.sandbox.terrain.region(low, high).ravel().tolist()
    course = {"low": low, "size": (64, 12, 64), "states": states, "ticks": ticks}
    request = json.dumps({"version": "1.20.1", "courses": [course]}).encode()
    (moves,) = json.loads(subprocess.check_output([node, PEERS / "physics.js"], input=request))
    for keys, (x, y, z, *_, on_ground) in zip(ticks, moves, strict=True):
        practice.claim(x, y, z, on_ground, yaw=keys["yaw"], pitch=0)
        assert (practice.report.violations, practice.report.corrections) == ([], 0)
    assert practice.report.position == (x, y, z) and max(move[1] for move in moves) > 65


@pytest.mark.parametrize(("version", "seed"), [("1.20.1", 1), ("26.1", 12), ("26.1", 16)])
def test_blocks_that_change_unseen_under_lag_are_not_held_against_the_client(version, seed):
    assert wander(seed, version, (3, 4), 300, meddle=True).report.violations == []


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_turn_that_just_stops_a_slide_along_a_wall_is_fair(version):
    """The game's client reports such a tick with a look and no position."""
    practice = Practice(version=version)
    for x, y in product(range(-4, 5), (64, 65)):
        practice.put((x, y, 1), "stone")
    practice.body.look(-20, 0)
    practice.body.controls = Controls(forward=1)
    practice.run(12)
    motion = practice.world.motion
    spot = motion.position
    practice.body.look(math.degrees(math.asin(motion.vx / 0.098)), 0)  # a key's push on grass
    practice.run()
    assert math.dist(spot, motion.position) < 2e-4
    practice.run(3)
    assert practice.report.violations == []


@pytest.mark.parametrize("wait", range(4))
def test_walking_off_in_any_tick_after_a_teleport_is_fair(wait):
    practice = Practice()
    practice.sandbox.teleport("Bot", (5.5, 64, 0.5))
    practice.run(1 + wait)
    practice.hold(6, forward=1)
    assert practice.report.position[0] > 6
    assert practice.report.violations == []


def test_a_block_that_the_digger_has_yet_to_see_is_not_in_its_line_of_sight():
    practice = Practice(".L", {"L": "oak_log"}, lag=(3, 0))
    for y, z in product((64, 65), (-1, 0, 1)):
        practice.put((2, y, z), "stone")
    practice.run()
    assert practice.world.terrain.name((2, 64, 0)) == "air"
    practice.body.look_at((3, 64.5, 0.5))  # the game's client turns and first swings in one tick
    practice.body.start_dig((3, 64, 0), Face.WEST)
    practice.body.swing()
    practice.run()
    practice.body.abort_dig((3, 64, 0))
    practice.run(10)
    assert practice.report.violations == []
