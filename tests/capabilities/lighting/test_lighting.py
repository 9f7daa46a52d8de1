"""Lighting, judged by the sandbox's rule for spawning."""

import random
from itertools import combinations
from math import dist

import pytest

from tests.support.scenarios import play
from tests.support.spawn_spots import spawn_spots

MIDDLE = 0, 64, 0
TORCHES = "give Bot torch 64\n"
HOUSE = """fill -4 64 -4 4 68 4 stone_bricks hollow
fill -3 64 -3 3 64 3 air
setblock 4 64 0 oak_door[facing=west,half=lower]
setblock 4 65 0 oak_door[facing=west,half=upper]
"""


def lit(text, **options):
    played = play(text, None, view_distance=3, **options)
    assert played["violations"] == []
    return played


def torches(played):
    """Nothing else may have changed."""
    changes = {
        (old, new.partition("[")[0].removeprefix("wall_")) for *_, old, new in played["changes"]
    }
    assert changes <= {("air", "torch")}
    return [tuple(change[:3]) for change in played["changes"]]


def dark(played, radius):
    return spawn_spots(played.rehearsal.sandbox, MIDDLE, radius)


def test_the_judge_finds_all_of_an_unlit_field_and_what_one_torch_leaves():
    played = lit("setblock 0 64 0 torch\ntp Bot 0 64 30\ntp Owner 0 64 30")
    assert len(dark(played, 13)) == 27 * 27 - (2 * 13 * 14 + 1)  # all but a diamond


def test_a_house_is_lit_inside_outside_and_on_its_roof():
    played = lit(f"{HOUSE}{TORCHES}msg Bot put torches around the house")
    assert (played["outcome"], dark(played, 16)) == ("done", [])
    assert len(torches(played)) <= 12 and "No monster can spawn" in played.said
    assert "light enough" in played.then("msg Bot light up the area").said


def test_a_room_is_lit_without_going_out():
    played = lit(f"{HOUSE}{TORCHES}msg Bot light up this room")
    [(x, _, z)] = torches(played)
    assert max(abs(x), abs(z)) < 4 and dark(played, 3) == []


@pytest.mark.parametrize("seed", range(3))
def test_no_spot_is_left_among_seeded_walls_and_pits(seed):
    rng, lines = random.Random(seed), []
    for _ in range(12):
        x, z = rng.choice((-1, 1)) * rng.randint(2, 9), rng.randint(-9, 9)
        far = f"{x} {{}} {z + rng.randint(0, 5)}"
        wall, pit = (
            f"64 {z} {far.format(rng.randint(64, 66))} stone",
            f"63 {z} {far.format(63)} air",
        )
        lines.append(f"fill {x} {rng.choice((wall, wall, pit))}")
    played = lit("\n".join([*lines, f"{TORCHES}msg Bot light up the area, radius 10"]))
    assert (played["outcome"], dark(played, 10)) == ("done", []) and len(torches(played)) <= 7


def test_it_names_what_it_cannot_reach():
    tower = "fill 4 64 -8 20 71 8 stone\n"
    played = lit(f"{tower}{TORCHES}msg Bot light up the area")
    left = dark(played, 16)
    assert left and {y for _, y, _ in left} == {72}
    assert f"cannot reach ({len(left)})" in played.said and torches(played)


def test_it_makes_the_torches_and_spaces_them_out():
    played = lit("give Bot coal 3\ngive Bot stick 3\nmsg Bot place 10 torches")
    placed = torches(played)
    assert len(placed) == 10 and min(dist(*pair) for pair in combinations(placed, 2)) >= 3


def test_a_zone_stays_dark_and_the_owner_is_told_why():
    played = lit(f"{TORCHES}msg Bot protect here 20\nmsg Bot 把附近插满火把")
    assert (played["outcome"], played["changes"]) == ("failed", []) and "保护" in played.heard[-1]
