"""Goods in furnaces and banks, when the bot is cut off, killed or restarted at a seeded tick."""

import random

import pytest

from aiplayer.skills.stage import Stage
from aiplayer_world.ticks import MINUTE
from tests.capabilities.storage.test_banking import GALLERY, WOOD
from tests.support.scenarios import play

SEEDS = range(2)
SMITHY = """
    give Bot stone_pickaxe
    give Bot furnace 5
    give Bot raw_iron 10
    give Bot oak_planks 30
    #wait 1
"""


def break_off(r, minds, chance):
    r.link.cut()
    for _ in range(chance.choice((2, 25, 70))):
        r.sandbox.tick()
    r.restart(minds())
    r.until(lambda: r.agent.tasks)
    r.until(lambda: not r.agent.tasks, 4 * MINUTE)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_ingot_and_no_furnace_is_left_behind(minds, seed):
    chance = random.Random(seed)
    played = play(SMITHY, minds(), view_distance=2, lag=chance.choice(((0, 0), (2, 2))))
    r = played.rehearsal
    r.whisper("smelt 10 raw iron")
    r.run(chance.choice((chance.randint(12, 90), chance.randint(250, 560))))
    break_off(r, minds, chance)
    played = played.then("#wait 1")
    assert (played["delivered"], played["containers"]) == ({"iron_ingot": 10}, {}), r.owner.heard
    assert played["violations"] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_no_banked_diamond_is_lost_or_counted_twice(minds, perilous, seed):
    chance = random.Random(seed)
    played = play(f"{GALLERY}{WOOD}#wait 1", minds(), view_distance=6, lag=(seed % 3, seed % 3))
    r = played.rehearsal
    r.whisper("get 6 diamonds")
    if seed % 2:  # on the way out of the bank
        r.until(lambda: r.agent.actor.stage.value == "fetching what I banked", 2 * MINUTE)
    r.until_stage(Stage.AT_CHEST, 2 * MINUTE)
    r.run(chance.randint(1, 6 + 8 * (seed % 3)))
    break_off(r, minds, chance)
    played = played.then("#wait 1")
    assert (played["delivered"], played["containers"]) == ({"diamond": 6}, {}), r.owner.heard
    assert r.sandbox.level.drops.mined["diamond"] == 6
