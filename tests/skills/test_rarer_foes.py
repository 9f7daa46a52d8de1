"""Endermen, witches, the drowned, phantoms, slimes and spawners each get their own answer."""

import pytest

from tests.bench.rarer_monsters import KIT, play, stage
from tests.support.scenarios import run
from tests.support.wilds import Wilds


@pytest.mark.parametrize("seed", [1, 3])
def test_it_walks_among_endermen_and_angers_none(seed):
    played = play("endermen", seed)
    assert (played["done"], played["damage"]) == (1, 0)


@pytest.mark.parametrize(
    ("scene", "lag"), [("... among stumps", 0), ("... among stumps", 2), ("... and no blocks", 2)]
)
def test_an_angry_enderman_is_slain(scene, lag):
    played = play(scene, 8, lag=(lag, 0))
    assert (played["slain"], played["deaths"], played["violations"]) == (1, 0, 0)
    assert played["damage"] <= 7


def test_a_low_ceiling_is_roof_enough():
    wilds, _ = stage("angry enderman", 1)
    run(wilds.sandbox, "fill -1 66 -1 1 66 1 stone")
    [enderman] = wilds.sandbox.mobs()
    wilds.until(lambda: not enderman.alive)
    assert (wilds.harm, wilds.sandbox.changes("Bot")) == ({}, [])


def test_an_enderman_that_cannot_come_does_not_hold_up_the_work():
    wilds, _ = stage("angry enderman", 1)
    [enderman] = wilds.sandbox.mobs()
    wilds.until(lambda: "enderman" in wilds.reflexes)
    enderman.no_ai, enderman.position = True, (8.5, 64.0, 0.5)
    run(wilds.sandbox, "clear Bot dirt")
    assert wilds.order("go to -20 64 0", 600).outcome == "done"


def test_a_witch_is_rushed():
    played = play("witch", 1)
    assert (played["slain"], played["deaths"]) == (1, 0)


def test_the_drowned_are_outswum():
    played = play("drowned", 1)
    assert (played["done"], played["slain"], played["damage"]) == (1, 0, 0)


def test_it_does_not_wade_in_after_a_trident():
    wilds, _ = stage("trident", 1)
    wilds.run(300)
    assert wilds.sandbox.mobs()[0].health == 20 and not wilds.harm


def test_it_lies_down_for_a_moment_when_phantoms_come():
    wilds = Wilds(give={**KIT, "red_bed": 1}, owner=True)
    wilds.owner.move_to((40.5, 64, 0.5))
    wilds.ask("stop")
    wilds.player.awake_ticks = 100_000
    wilds.summon("phantom", 3, 3, y=95).no_ai = True
    wilds.until(lambda: wilds.player.awake_ticks < 100)
    wilds.run(300)
    assert wilds.sandbox.time_of_day > 13000 and wilds.player.asleep_since is None
    assert wilds.report.inventory["red_bed"] == 1
    assert "phantoms" in wilds.owner.heard[-1]


def test_a_spawner_in_the_way_is_lit_and_left_whole():
    wilds, _ = stage("zombie spawner", 1)
    wilds.until(lambda: wilds.finished)
    beside = [wilds.block(pos) for pos in ((14, 64, 1), (16, 64, 1), (15, 64, 0), (15, 64, 2))]
    assert (wilds.block((15, 64, 1)), beside.count("torch")) == ("spawner", 1)
    assert any("lit a monster spawner at 15 64 1" in line for line in wilds.owner.heard)


def test_with_no_torch_it_keeps_away_and_says_so():
    wilds, _ = stage("zombie spawner", 1, kit={**KIT, "torch": 1})
    run(wilds.sandbox, "clear Bot torch")
    wilds.until(lambda: any("cannot light" in line for line in wilds.owner.heard))
    wilds.run(200)
    assert wilds.block((17, 64, 5)) == "iron_ore" and not wilds.report.deaths


def test_a_spawner_in_somebodys_build_is_left_dark():
    wilds = Wilds(give=KIT)
    run(wilds.sandbox, "fill 3 63 -3 9 63 3 oak_planks\nfill 9 64 -3 9 66 3 glass")
    run(wilds.sandbox, "setblock 8 64 2 chest\nsetblock 6 64 0 spawner")
    wilds.teleport((1.5, 64, 0.5))
    wilds.run(100)
    assert "spawner" not in wilds.reflexes and wilds.report.inventory["torch"] == 8
