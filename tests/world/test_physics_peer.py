"""Our physics against prismarine-physics at 1.20.4, one tick at a time from the same state.

Run with `-s` to see how many ticks were set aside, and why.
"""

import json
import math
import random
import subprocess
from collections import Counter
from itertools import product
from typing import NamedTuple

import pytest

from aiplayer_world import movement
from aiplayer_world.collision import STEP_HEIGHT, collides, shifted, solids_in, step_up, stretched
from aiplayer_world.gamedata import load
from aiplayer_world.geometry import block_at
from aiplayer_world.motion import CROUCHING, STANDING
from aiplayer_world.physics import Controls, Motion, step
from tests.conftest import PEERS
from tests.support.drawn import block_state, drawn

pytestmark = pytest.mark.peer

SEQUENCES, TICKS, TOLERANCE = 200, 100, 0.001
KINDS = ("stairs", "slabs", "ice", "soul sand", "ladders", "water")
FACINGS = ("north", "south", "east", "west")
LOW, HIGH = (-8, 60, -8), (9, 88, 9)
WALL, RIM = 6, 84


class Tick(NamedTuple):
    terrain: object
    before: Motion
    controls: Controls
    wanted: tuple  # the move before collisions
    after: Motion


def furnish(kind, rng, water_depth):
    """One column of a course, by height."""
    chance, facing = rng.random(), rng.choice(FACINGS)
    if kind == "stairs" and chance < 0.6:
        shape = rng.choice(("straight", "inner_left", "outer_right"))
        return {64: f"oak_stairs[facing={facing},shape={shape}]" if chance < 0.5 else "stone"}
    if kind == "slabs" and chance < 0.5:
        return {
            66 if chance < 0.05 else 64: f"stone_slab[type={'top' if chance > 0.35 else 'bottom'}]"
        }
    if kind == "ice" and chance < 0.8:
        return {63: rng.choice(("ice", "packed_ice", "blue_ice"))}
    if kind == "soul sand" and chance < 0.7:
        return {63: "soul_sand"}
    if kind == "ladders" and chance < 0.4:
        return dict.fromkeys(range(64, 68), f"ladder[facing={facing}]")
    if kind == "water":
        rock = dict.fromkeys((64, 65), "stone") if chance < 0.15 else {}
        return dict.fromkeys(range(64, 64 + water_depth), "water") | rock
    return {}


def course(data, kind, rng, water_depth):
    """A walled yard, furnished at random, with space to start in at its middle."""
    terrain = drawn(data=data, margin=8)
    for x, z in product(range(-WALL, WALL + 1), repeat=2):
        column = furnish(kind, rng, water_depth)
        if WALL in (abs(x), abs(z)):
            column = dict.fromkeys(range(64, RIM), "stone")
        elif x == z == 0:
            column |= dict.fromkeys((64, 65), "water" if kind == "water" else "air")
        for y, text in column.items():
            terrain.set(x, y, z, block_state(data.blocks, text))
    return terrain


def play(data, terrain, rng, sneak_chance, moves):
    motion = Motion(0.5, 64, 0.5)
    for tick in range(TICKS):
        if tick == 0 or rng.random() < 0.1:
            motion.yaw = rng.uniform(-180, 180)
            controls = Controls(
                forward=rng.choice((1, 1, 1, 0, -1)),
                strafe=rng.choice((0, 0, 1, -1)),
                jump=rng.random() < 0.3,
                sneak=rng.random() < sneak_chance,
                sprint=rng.random() < 0.4,
            )
        before = motion.copy()
        step(data, terrain, motion, controls)
        yield Tick(terrain, before, controls, moves.pop(), motion.copy())


def describe(ticks):
    """A sequence for the script. The library has no sprint rules, so it is told the outcome."""
    return {
        "low": LOW,
        "size": [high - low for low, high in zip(LOW, HIGH, strict=True)],
        "states": ticks[0].terrain.region(LOW, HIGH).ravel().tolist(),
        "ticks": [
            {
                "position": before.position,
                "velocity": (before.vx, before.vy, before.vz),
                "yaw": before.yaw,
                "onGround": before.on_ground,
                "jumpCooldown": before.jump_cooldown,
                "forward": controls.forward,
                "strafe": controls.strafe,
                "jump": controls.jump,
                "sneak": controls.sneak,
                "sprint": after.sprinting,
            }
            for _, before, controls, _, after in ticks
        ],
    }


@pytest.fixture
def side_by_side(node, monkeypatch):
    """Play the seeded sequences; gives each tick with the library's position and velocity."""
    moves = []

    def noting(terrain, box, wanted, *rest):
        moves.append(wanted)
        return step_up(terrain, box, wanted, *rest)

    monkeypatch.setattr(movement, "step_up", noting)

    def run(sneak_chance, water_depth):
        data, sequences = load(765), []
        for seed in range(SEQUENCES):
            rng = random.Random(seed)
            terrain = course(data, KINDS[seed % len(KINDS)], rng, water_depth)
            sequences.append(list(play(data, terrain, rng, sneak_chance, moves)))
        request = json.dumps({"version": "1.20.4", "courses": list(map(describe, sequences))})
        reply = subprocess.check_output([node, PEERS / "physics.js"], input=request.encode())
        return [
            (tick, theirs[:3], theirs[3:6])
            for ticks, results in zip(sequences, json.loads(reply), strict=True)
            for tick, theirs in zip(ticks, results, strict=True)
        ]

    return run


# Where the library departs from vanilla. Each names the method of the game that it departs from.


def sprinting_in_water(tick):
    """LivingEntity.travel: less drag and no sinking; Player.travel: a swimmer follows the look."""
    return tick.after.swimming or (tick.after.sprinting and tick.after.in_water)


def corner_with_z_faster(tick):
    """Entity.collideWithShapes takes z before x when z is faster. It shows only at a corner."""
    box, (dx, dy, dz) = tick.before.box, tick.wanted
    moved = shifted(box, dx, 0, dz)

    def passes_edge(solid, axis):
        ends = [solid[axis] < b[axis + 3] and solid[axis + 3] > b[axis] for b in (box, moved)]
        return ends[0] != ends[1]

    room = stretched(box, dx, max(dy, STEP_HEIGHT), dz)
    room = stretched(room, 0, min(0, tick.after.y - tick.before.y), 0)
    return abs(dz) > abs(dx) and any(
        passes_edge(solid, 0) and passes_edge(solid, 2) for solid in solids_in(tick.terrain, room)
    )


def sneak_key_just_changed(tick):
    """LocalPlayer.aiStep settles `crouching` before it reads the keys, so it lags a tick."""
    return tick.controls.sneak != (tick.before.pose is CROUCHING)


def sneaking_in_water(tick):
    """LocalPlayer.aiStep calls goDownInWater."""
    return tick.controls.sneak and tick.after.in_water


def sneaking_at_an_edge(tick):
    """Player.maybeBackOffFromEdge looks for a shape 0.6 down; the library for any a block down."""
    lowered = shifted(tick.before.box, 0, -STEP_HEIGHT, 0)
    around = [shifted(lowered, dx, 0, dz) for dx, dz in product((-0.2, 0.2), repeat=2)]
    return (
        tick.controls.sneak
        and collides(tick.terrain, lowered)
        and not all(collides(tick.terrain, box) for box in around)
    )


def low_under_a_ceiling(tick):
    """Player.updatePlayerPose: a crouching player is 1.5 high. The library has one height."""
    dx, _, dz = tick.wanted
    upright = stretched(tick.before.box_in(STANDING), dx, STEP_HEIGHT, dz)
    headroom = (upright[0], tick.before.y + 1.5, *upright[2:])
    return tick.before.pose is not STANDING and collides(tick.terrain, headroom)


def feet_just_under_water(tick):
    """Entity.updateFluidHeightAndDoFluidPushing tests the whole box; the library, from 0.4 up."""
    shins = block_at((tick.before.x, tick.before.y + 0.401, tick.before.z))
    return (tick.before.in_water or tick.after.in_water) and shins[1] >= 66


def over_soul_sand(tick):
    """Entity.getBlockSpeedFactor reads the feet's cell, then 0.5 down; the library, a cell down."""
    x, _, z = block_at(tick.after.position)
    x, z = tick.after.support or (x, z)
    return tick.after.y < 65 and "soul_sand" in (
        tick.terrain.name((x, 63, z)),
        tick.terrain.name(block_at((tick.after.x, 63, tick.after.z))),
    )


KNOWN = (sprinting_in_water, corner_with_z_faster)
FURTHER = (
    sneak_key_just_changed,
    sneaking_in_water,
    feet_just_under_water,
    low_under_a_ceiling,
    sneaking_at_an_edge,
)


def first_that_applies(departures, tick):
    return next((departure.__name__ for departure in departures if departure(tick)), None)


def test_positions_agree_but_for_sprinting_in_water_and_corners(side_by_side):
    """Nobody sneaks here, and the water is deeper than a swimmer can rise in the time."""
    tally = Counter()
    for tick, position, _ in side_by_side(sneak_chance=0, water_depth=RIM - 64):
        agrees = math.dist(tick.after.position, position) <= TOLERANCE
        excluded = first_that_applies(KNOWN, tick)
        assert agrees or excluded, (tick, position)
        tally[excluded or "compared", "agrees" if agrees else "differs"] += 1
    print(sorted(tally.items()))
    assert tally["compared", "agrees"] > 0.9 * SEQUENCES * TICKS


def test_lifts_and_hatches_over_ladders_agree(node):
    """Scaffolding is left out: the library gives it one shape for all who meet it."""
    data, sequences = load(765), []
    legend = {"H": "ladder[facing=west]", "t": "oak_trapdoor[facing=west,open=true]"}
    shafts = {
        "U" * 12: {"U": "bubble_column[drag=false]"},
        "D" * 12: {"D": "bubble_column[drag=true]"},
        "ttHHH": legend,
    }
    for (shaft, marks), jump in product(shafts.items(), (False, True)):
        terrain = drawn("\n".join(shaft), marks, data=data, margin=8)
        motion, ticks = Motion(0.5, 74 if "D" in shaft else 64, 0.5), []
        for _ in range(16 if "U" in shaft else 40):
            before, keys = motion.copy(), Controls(jump=jump)
            step(data, terrain, motion, keys)
            ticks.append(Tick(terrain, before, keys, (), motion.copy()))
        sequences.append(ticks)
    request = json.dumps({"version": "1.20.4", "courses": list(map(describe, sequences))})
    reply = subprocess.check_output([node, PEERS / "physics.js"], input=request.encode())
    for ticks, results in zip(sequences, json.loads(reply), strict=True):
        ours = [(tick.after.y, tick.after.vy) for tick in ticks]
        assert ours == [pytest.approx((each[1], each[4]), abs=TOLERANCE) for each in results]
    assert sequences[-1][-1].after.y > 67.5  # in the hatch that the ladder leads to


def test_with_sneaking_and_open_water_each_difference_is_a_named_departure(side_by_side):
    """Velocities are compared too: an error there would show in the position a tick later."""
    tally = Counter()
    for tick, position, velocity in side_by_side(sneak_chance=0.15, water_depth=2):
        after = tick.after
        if math.dist(after.position, position) > TOLERANCE:
            part, reason = "position", first_that_applies(KNOWN + FURTHER, tick)
        elif math.dist((after.vx, after.vy, after.vz), velocity) > TOLERANCE:
            part, reason = "velocity", first_that_applies((over_soul_sand, *KNOWN, *FURTHER), tick)
        else:
            part, reason = "both", "agree"
        assert reason, (tick, position, velocity)
        tally[part, reason] += 1
    print(sorted(tally.items()))
    assert tally["both", "agree"] > 0.8 * SEQUENCES * TICKS
