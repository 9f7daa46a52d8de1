import math
import random
from itertools import product

import numpy as np
import pytest

from aiplayer_world.geometry import Face, angles, block_at, direction
from aiplayer_world.sight import REACH, aim, raycast
from tests.support.drawn import block_state, drawn

EYE = (0.5, 65.62, 0.5)
EAST = (1, 0, 0)
SHAPES = ("stone", "stone", "stone_slab", "oak_stairs[facing=south]", "chest", "short_grass")


def test_a_ray_stops_at_the_first_face():
    terrain = drawn("...##\n.....")
    assert raycast(terrain, EYE, EAST, 5) == ((3, 65, 0), Face.WEST, (3, 65.62, 0.5), 2.5)
    assert raycast(terrain, EYE, EAST, 2.4) is None
    assert raycast(terrain, EYE, (0, -2, 0), 5)[:2] == ((0, 63, 0), Face.UP)
    assert raycast(terrain, EYE, EAST, 5, through={(3, 65, 0)}).pos == (4, 65, 0)
    assert raycast(terrain, EYE, (0, 0, 0), 5) is None


def test_a_ray_passes_over_a_slab_and_through_water_and_plants_that_are_not_its_target():
    terrain = drawn(".s~g#\n.....", {"s": "stone_slab", "g": "short_grass"})
    assert raycast(terrain, EYE, EAST, 5).pos == (4, 65, 0)
    assert raycast(terrain, EYE, EAST, 5, target=(3, 65, 0)).pos == (3, 65, 0)


def test_a_block_behind_a_wall_is_seen_only_once_the_wall_counts_as_dug():
    terrain = drawn(["###\n..#\n###", "####\n..##\n####", "####\n####\n####"])
    eye = (0.5, 65.62, 1.5)
    assert aim(terrain, eye, (3, 65, 1)) is None
    assert aim(terrain, eye, (3, 65, 1), through={(2, 65, 1)}).face == Face.WEST


def test_a_block_whose_middle_is_hidden_is_seen_by_its_rim():
    terrain = drawn("..s#\n..##", {"s": "snow[layers=7]"})
    assert aim(terrain, EYE, (3, 65, 0)).point[1] > 65.75


def test_only_a_face_turned_to_the_eye_can_be_chosen():
    terrain = drawn("..#")
    seen = {face for face in Face if aim(terrain, EYE, (2, 64, 0), face=face)}
    assert seen == {Face.UP, Face.WEST}


def test_reach_is_measured_to_the_face():
    terrain = drawn(".....#\n......")
    assert aim(terrain, (0.6, 65.62, 0.5), (5, 65, 0))
    assert aim(terrain, (0.4, 65.62, 0.5), (5, 65, 0)) is None


def test_the_block_around_the_head_can_be_dug():
    terrain = drawn("#\n.")
    assert aim(terrain, EYE, (0, 65, 0)).distance == 0
    assert raycast(terrain, EYE, EAST, REACH).pos == (0, 65, 0)


def test_a_fence_is_aimed_at_within_its_own_cell():
    hit = aim(drawn(".F", {"F": "oak_fence"}), EYE, (1, 64, 0))
    assert 64 < hit.point[1] <= 65


def scattered(seed):
    """Blocks strewn around an eye, somewhere in the world."""
    rng = random.Random(seed)
    x, y, z = rng.choice([(0, 64, 0), (-700, -20, -90), (29_000_000, 100, -29_000_000)])
    terrain = drawn(origin=(x, y - 6, z))
    cells = [(x + a, y + b, z + c) for a, b, c in product(range(-4, 5), repeat=3) if a or b or c]
    targets = rng.sample(cells, 110)
    for cell in targets:
        terrain.set(*cell, block_state(terrain.blocks, rng.choice(SHAPES)))
    return rng, terrain, (x + 0.5, y + 0.62, z + 0.5), targets


def inside(terrain, point, slack=0.0):
    cell = block_at(point)
    return any(
        all(box[i] - slack <= point[i] - cell[i] <= box[i + 3] + slack for i in range(3))
        for box in terrain.blocks.boxes(terrain.get(*cell))
    )


@pytest.mark.parametrize("seed", range(6))
def test_raycast_agrees_with_marching_in_small_steps(seed):
    rng, terrain, eye, _ = scattered(seed)
    for _ in range(30):
        look = direction(rng.uniform(0, 360), rng.uniform(-90, 90))

        def at(distance, look=look):
            return tuple(eye[i] + look[i] * distance for i in range(3))

        hit = raycast(terrain, eye, look, REACH)
        clear = hit.distance if hit else REACH
        assert not any(inside(terrain, at(n / 100)) for n in range(int(clear * 100)))
        if hit:
            assert inside(terrain, at(hit.distance + 1e-5))
            assert block_at(at(hit.distance + 1e-5)) == hit.pos
            assert math.dist(hit.point, at(hit.distance)) < 1e-6
            assert np.dot(look, hit.face.offset) < 0


@pytest.mark.parametrize("seed", range(12))
def test_an_aim_still_hits_with_the_angles_rounded_as_on_the_wire(seed):
    _, terrain, eye, targets = scattered(seed)
    hits = [hit for target in targets if (hit := aim(terrain, eye, target))]
    assert len(hits) > 10
    for hit in hits:
        look = direction(*np.float32(angles(eye, hit.point)).tolist())
        assert raycast(terrain, eye, look, REACH, target=hit.pos)[:2] == (hit.pos, hit.face)
