"""Expected speeds and heights are those measured in the game, as the Minecraft Wiki gives them."""

import math
import random
import struct
from itertools import product

import pytest

from aiplayer_world.collision import collides, move_with_step, sweep
from aiplayer_world.gamedata import load
from aiplayer_world.physics import (
    SPRINT_TICKS_PER_BLOCK,
    WALK_TICKS_PER_BLOCK,
    Controls,
    Motion,
    eyes_in_water,
    step,
)
from tests.support.drawn import block_state, drawn

DATA = load(775)
EAST = -90
IDLE, WALK, JUMP = Controls(), Controls(forward=1), Controls(jump=True)
SPRINT, SNEAK = Controls(forward=1, sprint=True), Controls(forward=1, sneak=True)
PLACES = [(0, 64, 0), (-3, 0, -3), (-1000, -59, -1000), (29_999_900, 250, -29_999_900)]


def standing(x=0.5, y=64, z=0.5, yaw=EAST):
    return Motion(x, y, z, vy=-0.0784, yaw=yaw, on_ground=True)


def run(terrain, motion, controls, ticks, effects=None, data=DATA):
    """The state after each tick."""
    trace = []
    for _ in range(ticks):
        step(data, terrain, motion, controls, effects or {})
        trace.append(motion.copy())
    return trace


def last_speed(trace):
    return math.dist(trace[-1].position, trace[-2].position) * 20


def fill(terrain, text, xs, ys, zs):
    for x, y, z in product(xs, ys, zs):
        terrain.set(x, y, z, block_state(DATA.blocks, text))


def pool(fluid, depth):
    terrain = drawn()
    fill(terrain, fluid, range(-3, 20), range(64, 64 + depth), range(-3, 4))
    return terrain


@pytest.mark.parametrize(
    ("floor", "controls", "effects", "blocks_per_second"),
    [
        ("stone", WALK, {}, 4.317),
        ("stone", SPRINT, {}, 5.612),
        ("stone", SNEAK, {}, 1.295),
        ("stone", Controls(forward=1, strafe=1), {}, 4.405),
        ("stone", WALK, {"speed": 2}, 4.317 * 1.4),
        ("stone", WALK, {"slowness": 1}, 4.317 * 0.85),
        ("stone", WALK, {"slowness": 9}, 0),
        ("stone", SPRINT, {"blindness": 1}, 4.317),
        ("stone", Controls(forward=-1, sprint=True), {}, 4.317),
        ("soul_sand", WALK, {}, 2.508),
        ("honey_block", WALK, {}, 2.508),
        ("ice", WALK, {}, 4.157),
        ("blue_ice", WALK, {}, 4.376),
    ],
)
def test_top_speed(floor, controls, effects, blocks_per_second):
    trace = run(drawn(floor=floor, margin=32), standing(), controls, 90, effects)
    assert last_speed(trace) == pytest.approx(blocks_per_second, abs=0.002)


def test_the_costs_of_walking_and_sprinting_are_their_speeds():
    speeds = 20 / WALK_TICKS_PER_BLOCK, 20 / SPRINT_TICKS_PER_BLOCK
    assert speeds == pytest.approx((4.317, 5.612), abs=0.001)


@pytest.mark.parametrize(("boost", "height"), [(0, 1.2522), (1, 1.8361), (2, 2.5168)])
def test_jump_height(boost, height):
    trace = run(drawn(), standing(), JUMP, 12, {"jump_boost": boost})
    assert max(motion.y for motion in trace) - 64 == pytest.approx(height, abs=0.001)


def test_a_jump_from_honey_does_not_clear_a_slab():
    trace = run(drawn(floor="honey_block"), standing(y=63.9375), JUMP, 10)
    assert max(motion.y for motion in trace) - 63.9375 == pytest.approx(0.384, abs=0.001)


def test_a_held_jump_repeats_after_ten_ticks_under_a_low_ceiling():
    trace = run(drawn("#\n.\n."), standing(), JUMP, 25)
    assert [tick for tick, motion in enumerate(trace) if motion.y > 64.15] == [0, 10, 20]


@pytest.mark.parametrize(
    ("block", "top"),
    [
        ("stone_slab", 64.5),
        ("oak_stairs[facing=east]", 65),
        ("snow[layers=5]", 64.5),
        ("snow[layers=6]", 64),
        ("stone", 64),
    ],
)
def test_walking_steps_up_no_more_than_six_tenths(block, top):
    trace = run(drawn("..B", {"B": block}), standing(), WALK, 20)
    assert max(motion.y for motion in trace) == top


def test_a_fence_cannot_be_jumped():
    motion = standing()
    run(drawn("..F", {"F": "oak_fence"}), motion, Controls(forward=1, jump=True), 60)
    assert motion.x == pytest.approx(2.375 - 0.3)


def test_a_low_step_is_taken_under_a_ceiling():
    terrain = drawn("..#\n...\n..c", {"c": "white_carpet"})
    assert run(terrain, standing(), WALK, 11)[-1].y == 64.0625


def test_at_a_corner_the_faster_axis_goes_first():
    terrain = drawn(["..\n.#"])
    box = (0.35, 64, 0.35, 0.95, 65.8, 0.95)
    assert sweep(terrain, box, (0.1, 0, 0.2)) == pytest.approx((0.05, 0, 0.2))
    assert sweep(terrain, box, (0.2, 0, 0.1)) == pytest.approx((0.2, 0, 0.05))


def test_only_one_on_the_ground_steps_up():
    terrain, box = drawn(".s", {"s": "stone_slab"}), (0.3, 64.1, 0.2, 0.9, 65.9, 0.8)
    assert move_with_step(terrain, box, (0.3, -0.05, 0), False) == pytest.approx((0.1, -0.05, 0))
    assert move_with_step(terrain, box, (0.3, -0.05, 0), True) == pytest.approx((0.3, 0.4, 0))


@pytest.mark.parametrize(("protocol", "height"), [(766, 65), (767, 64)])
def test_from_1_21_a_step_is_measured_from_where_a_fall_ends(protocol, height):
    data, motion = load(protocol), Motion(0.6, 64.45, 0.5, vx=0.2, vy=-0.5)
    run(drawn(".#", data=data), motion, IDLE, 1, data=data)
    assert motion.y == height


@pytest.mark.parametrize(("protocol", "friction"), [(762, 0.6), (763, 0.98)])
def test_from_1_20_the_very_edge_of_ice_is_slippery(protocol, friction):
    data, motion = load(protocol), standing(x=1.2, y=65)
    terrain = drawn("i", {"i": "ice"}, data=data)
    run(terrain, motion, IDLE, 1, data=data)
    motion.vz = 0.1
    run(terrain, motion, IDLE, 1, data=data)
    assert motion.vz == pytest.approx(0.1 * friction * 0.91)


@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_sneaking_stops_at_the_edge(yaw):
    motion = standing(y=65, yaw=yaw)
    run(drawn("#"), motion, SNEAK, 60)
    assert motion.y == 65
    assert 0.74 < max(abs(motion.x - 0.5), abs(motion.z - 0.5)) < 0.8


def test_sneaking_goes_down_half_a_block():
    motion = standing(y=64.5)
    run(drawn("s", {"s": "stone_slab"}), motion, SNEAK, 40)
    assert motion.y == 64


def test_a_player_stays_crouched_until_there_is_headroom():
    terrain, motion = drawn(".ss\n...", {"s": "stone_slab[type=top]"}), standing()
    run(terrain, motion, SNEAK, 15)
    run(terrain, motion, IDLE, 5)
    assert motion.eye[1] == pytest.approx(65.27)
    run(terrain, motion, WALK, 40)
    assert motion.eye[1] == pytest.approx(65.62)


@pytest.mark.parametrize(("yaw", "sprinting"), [(EAST + 5, True), (EAST + 30, False)])
def test_a_wall_ends_a_sprint_unless_it_is_only_grazed(yaw, sprinting):
    terrain = drawn(["\n".join(["." * 20, "#" * 20])] * 2)
    assert run(terrain, standing(yaw=yaw), SPRINT, 30)[-1].sprinting is sprinting


@pytest.mark.parametrize("block", ["ladder[facing=west]", "vine[east=true]"])
def test_climbing_holding_and_sliding_down(block):
    terrain, motion = drawn("L#\n" * 9, {"L": block}), standing()
    assert last_speed(run(terrain, motion, WALK, 50)) == pytest.approx(2.35, abs=0.005)
    assert last_speed(run(terrain, motion, Controls(sneak=True), 10)) == 0
    assert last_speed(run(terrain, motion, IDLE, 10)) == pytest.approx(3)


@pytest.mark.parametrize(("facing", "climbs"), [("west", True), ("north", False)])
def test_an_open_trapdoor_continues_the_ladder_that_it_matches(facing, climbs):
    legend = {"L": "ladder[facing=west]", "T": f"oak_trapdoor[open=true,facing={facing}]"}
    trace = run(drawn("T#\nL#", legend), standing(), WALK, 40)
    assert any(motion.y >= 66 for motion in trace) is climbs


@pytest.mark.parametrize(("fluid", "blocks_per_second"), [("water", 1.96), ("lava", 0.784)])
def test_walking_on_the_bottom(fluid, blocks_per_second):
    trace = run(pool(fluid, 4), standing(), WALK, 60)
    assert last_speed(trace) == pytest.approx(blocks_per_second, abs=0.002)


def test_sprinting_under_water_is_swimming_along_the_look():
    terrain, motion = pool("water", 9), Motion(0.5, 66, 0.5, yaw=EAST)
    assert last_speed(run(terrain, motion, SPRINT, 70)) == pytest.approx(3.918, abs=0.005)
    assert motion.box[4] - motion.y == pytest.approx(0.6)
    motion.pitch = -45
    assert run(terrain, motion, SPRINT, 20)[-1].y > 67


def test_there_is_no_sprinting_in_shallow_water():
    assert not any(motion.sprinting for motion in run(pool("water", 1), standing(), SPRINT, 20))


def test_holding_jump_keeps_the_eyes_above_water_and_letting_go_sinks():
    terrain, motion = pool("water", 5), standing()
    assert eyes_in_water(terrain, motion)
    assert not any(eyes_in_water(terrain, m) for m in run(terrain, motion, JUMP, 200)[60:])
    assert last_speed(run(terrain, motion, IDLE, 60)) == pytest.approx(0.5, abs=0.001)


@pytest.mark.parametrize("fluid", ["water", "lava"])
def test_a_current_pushes_downstream(fluid):
    legend = {str(level): f"{fluid}[level={level}]" for level in range(8)}
    motion = standing(x=1.5)
    run(drawn("01234567", legend), motion, IDLE, 40)
    assert motion.x > (3 if fluid == "water" else 1.6)
    assert motion.z == 0.5


@pytest.mark.parametrize(("drag", "rises"), [("false", True), ("true", False)])
def test_bubble_columns_lift_and_pull_down(drag, rises):
    motion = Motion(0.5, 70, 0.5)
    run(drawn("B\n" * 20, {"B": f"bubble_column[drag={drag}]"}), motion, IDLE, 20)
    assert motion.y > 75 if rises else motion.y < 68


SCAFFOLDS = {"S": "scaffolding[distance=0]", "J": "scaffolding[distance=1,bottom=true]"}


def test_scaffolding_is_walked_into_climbed_and_stood_on():
    terrain, motion = drawn(".S\n" * 12, SCAFFOLDS), standing()
    run(terrain, motion, WALK, 5)
    run(terrain, motion, IDLE, 10)
    assert 1.3 < motion.x < 1.7
    assert last_speed(run(terrain, motion, JUMP, 40)) == pytest.approx(2.35, abs=0.01)
    run(terrain, motion, IDLE, 20)
    assert (motion.y % 1, motion.on_ground) == (0, True)
    run(terrain, motion, JUMP, 80)
    run(terrain, motion, IDLE, 20)
    assert motion.y == 76


def test_a_sneaker_sinks_through_scaffolding_but_not_out_of_a_piece_that_juts_out():
    terrain = drawn("SJ\n" + "S.\n" * 11, SCAFFOLDS)
    inside, jutting = standing(y=76), standing(x=1.5, y=76)
    assert last_speed(run(terrain, inside, Controls(sneak=True), 30)) == pytest.approx(3)
    run(terrain, jutting, Controls(sneak=True), 30)
    assert jutting.y == 75.125


@pytest.mark.parametrize(
    ("block", "factor"), [("cobweb", 0.25), ("sweet_berry_bush", 0.8), ("powder_snow", 0.9)]
)
def test_snares_scale_each_step_and_leave_no_momentum(block, factor):
    trace = run(drawn("BBBBBB", {"B": block}), standing(), WALK, 10)
    assert last_speed(trace) == pytest.approx(0.098 * factor * 20)


def test_powder_snow_breaks_a_long_fall_and_then_gives_way():
    trace = run(drawn("P\nP", {"P": "powder_snow"}), Motion(0.5, 80, 0.5), IDLE, 80)
    assert next(motion.y for motion in trace if motion.on_ground) == pytest.approx(65.9)
    assert trace[-1].y == 64


@pytest.mark.parametrize(("sneak", "bounces"), [(False, True), (True, False)])
def test_slime_bounces_unless_sneaking(sneak, bounces):
    trace = run(drawn(floor="slime_block"), Motion(0.5, 70, 0.5), Controls(sneak=sneak), 40)
    landing = next(tick for tick, motion in enumerate(trace) if motion.on_ground)
    assert (max(motion.y for motion in trace[landing:]) > 67) is bounces


def test_the_side_of_a_honey_block_slows_a_fall():
    terrain, motion = drawn(".H\n" * 12, {"H": "honey_block"}), Motion(0.7, 74, 0.5, yaw=EAST)
    assert last_speed(run(terrain, motion, WALK, 40)) < 3


def test_slow_falling_and_levitation():
    falling = run(drawn(), Motion(0.5, 300, 0.5), IDLE, 400, {"slow_falling": 1})
    rising = run(drawn(), standing(), IDLE, 60, {"levitation": 1})
    assert (last_speed(falling), last_speed(rising)) == pytest.approx((9.8, 0.9), abs=0.01)


def test_a_long_fall_does_not_pass_through_a_thin_floor():
    motion = Motion(0.5, 300, 0.5)
    run(drawn("t\n.\n.", {"t": "oak_trapdoor"}), motion, IDLE, 150)
    assert (motion.y, motion.on_ground, motion.fall_distance) == (66.1875, True, 0)


def test_a_player_inside_fallen_gravel_is_pushed_out():
    terrain, motion = drawn("g\ng", {"g": "gravel"}), standing(x=0.8)
    run(terrain, motion, IDLE, 20)
    assert motion.x > 1.2


def test_missing_terrain_neither_swallows_nor_admits_a_player():
    terrain, outside, inside = drawn(margin=0), Motion(-5.5, 70, 0.5), standing(x=14.5)
    run(terrain, outside, WALK, 20)
    run(terrain, inside, WALK, 20)
    assert outside.position == (-5.5, 70, 0.5)
    assert inside.x == pytest.approx(15.7)


def test_a_copy_goes_its_own_way():
    motion = standing()
    copy = motion.copy()
    assert copy == motion
    run(drawn(), copy, WALK, 3)
    assert motion == standing()


def float32(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def overlaps_by_the_servers_reckoning(terrain, motion):
    """From the position alone, with vanilla's 32-bit sizes, and with no tolerance at all."""
    half, height = float32(0.6) / 2, float32(motion.pose.height)
    low = motion.x - half, motion.y, motion.z - half
    high = motion.x + half, motion.y + height, motion.z + half
    cells = product(
        *(range(math.floor(a) - 1, math.floor(b) + 1) for a, b in zip(low, high, strict=True))
    )
    return any(
        all(cell[i] + box[i] < high[i] and cell[i] + box[i + 3] > low[i] for i in range(3))
        for cell in cells
        for box in terrain.blocks.boxes(terrain.get(*cell))
    )


@pytest.mark.parametrize("origin", PLACES)
@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
@pytest.mark.parametrize("pit", ["air", "water"])
def test_climbing_out_flush_against_walls_never_overlaps(origin, yaw, pit):
    """A pit with a bank all round and a second step beyond; water fills it to the brim."""
    x, y, z = origin
    terrain = drawn(origin=origin)
    for reach, level, block in (
        (9, y + 1, "stone"),
        (3, y + 1, "air"),
        (9, y, "stone"),
        (1, y, pit),
    ):
        fill(
            terrain,
            block,
            range(x - reach, x + reach + 1),
            [level],
            range(z - reach, z + reach + 1),
        )
    motion = standing(x + 0.5, y, z + 0.5, yaw + 3)
    trace = run(terrain, motion, WALK, 5 if pit == "water" else 20)
    trace += run(terrain, motion, Controls(forward=1, jump=True), 60)
    assert not any(overlaps_by_the_servers_reckoning(terrain, each) for each in trace)
    assert any(each.on_ground and each.y == y + 2 for each in trace)


CLUTTER = (
    "stone",
    "stone_slab",
    "stone_slab[type=top]",
    "oak_stairs[facing=east]",
    "oak_stairs[facing=north,half=top]",
    "oak_fence[north=true]",
    "cobblestone_wall",
    "ladder",
    "chest",
    "snow[layers=3]",
    "soul_sand",
    "slime_block",
    "honey_block",
    "cobweb",
    "water",
    "water[level=3]",
    "lava",
)


@pytest.mark.parametrize("protocol", [758, 775])
@pytest.mark.parametrize("origin", PLACES)
@pytest.mark.parametrize("seed", range(3))
def test_random_play_among_clutter_never_overlaps(protocol, origin, seed):
    rng, data, (x, y, z) = random.Random(seed), load(protocol), origin
    terrain = drawn(data=data, origin=origin)
    for dx, dy, dz in product(range(-6, 7), range(4), range(-6, 7)):
        if 6 in (abs(dx), abs(dz)):
            terrain.set(x + dx, y + dy, z + dz, data.blocks.state("stone"))
        elif (dx or dz) and rng.random() < 0.3 / (1 + dy):
            terrain.set(x + dx, y + dy, z + dz, block_state(data.blocks, rng.choice(CLUTTER)))
    motion, contacts = standing(x + 0.5, y, z + 0.5), 0
    for _ in range(60):
        motion.yaw = rng.choice((rng.uniform(0, 360), 90 * rng.randrange(4)))
        jump, sneak, sprint = (rng.random() < chance for chance in (0.4, 0.15, 0.5))
        controls = Controls(1, rng.randint(-1, 1), jump, sneak, sprint)
        for each in run(terrain, motion, controls, 8, data=data):
            assert not overlaps_by_the_servers_reckoning(terrain, each)
            assert not collides(terrain, each.box)
            contacts += each.hit_wall
    assert contacts > 20


@pytest.mark.parametrize("block", ["stone", "oak_fence", "chest", "ladder[facing=west]"])
@pytest.mark.parametrize("side", [1, -1])
def test_being_thrown_at_a_block_near_the_origin_ends_flush_with_it(block, side):
    """Near zero a position has digits that its box has not, so position + gap can overshoot."""
    rng, terrain = random.Random(0), drawn("B..B", {"B": block}, origin=(-2, 64, 0))
    for _ in range(200):
        motion = Motion(rng.uniform(-1, 1) / 3, 64, 0.5, vx=3 * side)
        step(DATA, terrain, motion, IDLE)
        assert motion.hit_wall
        assert not overlaps_by_the_servers_reckoning(terrain, motion)
