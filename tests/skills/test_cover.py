"""Unarmed among a dozen monsters at midnight, the bot has tools to make."""

import math
import random

import pytest

from tests.support.scenarios import play

KINDS = ("zombie", "zombie", "zombie", "skeleton", "spider")


@pytest.mark.parametrize("seed", [0, 3, 4, 9])
def test_it_takes_shelter_before_it_crafts(seed):
    rng = random.Random(seed)
    lines = ["time set 18000", "tp Owner 100 64 100", "give Bot oak_log 4"]
    lines += [rng.choice(["", "give Bot dirt 12", "give Bot cobblestone 12"]), "msg Bot stop"]
    for _ in range(12):
        angle, away = rng.uniform(0, math.tau), rng.uniform(10, 34)
        x, z = round(away * math.cos(angle)), round(away * math.sin(angle))
        lines.append(f"summon {rng.choice(KINDS)} {x} 64 {z}")
    lines.append("msg Bot make a stone pickaxe and keep it")
    options = {"difficulty": "normal", "monsters": False, "view_distance": 3, "seed": seed}
    played = play("\n".join(lines), None, minutes=4, **options)
    assert (played["outcome"], played["deaths"], played["violations"]) == ("done", 0, [])


def test_one_zombie_is_no_reason_to_dig_in():
    text = "time set 18000\ngive Bot oak_log 4\nsummon zombie 14 64 0\n"
    text += "msg Bot make 4 sticks and keep them"
    played = play(text, None, difficulty="normal", monsters=False, view_distance=2)
    assert (played["outcome"], played["changes"]) == ("done", [])
