"""Sculk and the warden in the sandbox, by the numbers of the game's source (26.1).

SculkSensorBlockEntity and SculkShriekerBlockEntity listen within 8 blocks, a shriek lasts 90
ticks and darkness 260; WardenSpawnTracker allows a warning in 200 ticks, forgets one in 12,000,
and calls the warden at the fourth; SonicBoom does 10 damage within 15 blocks.
"""

from types import SimpleNamespace

import pytest

from aiplayer.sandbox.player import Player
from tests.support.scenarios import run, staged

TRAP = "setblock 0 60 0 sculk_sensor\nsetblock {x} 60 0 sculk_shrieker[can_summon={armed}]"


class Intruder:
    """A player whom the test moves by hand."""

    def __init__(self, x=8, armed="true", difficulty="normal", scene=TRAP):
        self.sandbox = staged(scene.format(x=x, armed=armed), difficulty=difficulty, monsters=False)
        level = self.sandbox.level
        self.player, self.blows = Player(level.data, "Steve", 999, (0.5, 64.0, 0.5)), []
        self.player.motion.on_ground = True

        def struck(amount, cause, by, along):
            self.blows.append((level.ticks, cause, amount))

        level.mobs.habitat.visitors.append(SimpleNamespace(player=self.player, struck=struck))

    def wait(self, ticks):
        for _ in range(ticks):
            self.sandbox.tick()
        return self

    def dig(self, pos=(0, 63, 0)):
        self.player.noises.append(pos)
        return self

    def pace(self, ticks):
        for tick in range(ticks):
            self.player.motion.x += 0.2 if tick // 10 % 2 else -0.2
            self.wait(1)
        return self


@pytest.mark.parametrize(
    ("dug", "warnings"),
    [((0, 68, 0), 1), ((0, 69, 0), 0), ((-5, 66, 1), 1), ((-5, 66, 2), 0), ((0, 52, 0), 1)],
)
def test_a_sensor_hears_a_dig_within_eight_blocks_through_rock(dug, warnings):
    assert Intruder().dig(dug).wait(30).player.warnings == warnings


@pytest.mark.parametrize(
    ("setting", "warnings"),
    [({"x": 8}, 1), ({"x": 9}, 0), ({"armed": "false"}, 0), ({"difficulty": "peaceful"}, 0)],
)
def test_only_an_armed_shrieker_within_eight_blocks_of_the_sensor_warns(setting, warnings):
    assert Intruder(**setting).dig().wait(30).player.warnings == warnings


def test_a_calibrated_sensor_hears_twice_as_far():
    intruder = Intruder(scene=TRAP.replace("sculk_sensor", "calibrated_sculk_sensor"))
    assert intruder.dig((0, 77, 0)).wait(40).player.warnings == 0
    assert intruder.dig((0, 76, 0)).wait(40).player.warnings == 1


def test_sneaking_hushes_steps_but_not_digs():
    intruder = Intruder()
    intruder.player.sneaking = True
    assert intruder.pace(100).player.warnings == 0
    assert intruder.dig().wait(30).player.warnings == 1
    assert Intruder().pace(40).player.warnings == 1


def test_a_shrieker_underfoot_needs_no_sensor():
    intruder = Intruder(scene="setblock 0 64 0 sculk_shrieker[can_summon=true]")
    intruder.player.sneaking, intruder.player.motion.y = True, 64.5
    assert intruder.wait(10).player.warnings == 1


def test_darkness_falls_when_the_shriek_ends():
    intruder = Intruder().dig().wait(3 + 8 + 85)
    assert intruder.sandbox.terrain.properties((8, 60, 0))["shrieking"] == "true"
    assert not intruder.player.effects
    assert intruder.wait(10).player.effects["darkness"].ticks == 260


def test_warnings_come_200_ticks_apart_and_the_fourth_calls_the_warden():
    intruder = Intruder().pace(600)
    assert (intruder.player.warnings, intruder.player.wardens) == (3, 0)
    intruder.pace(300)
    assert (intruder.player.warnings, intruder.player.wardens) == (4, 1)
    (warden,) = intruder.sandbox.mobs()
    assert (warden.kind, warden.health) == ("warden", 500)
    assert intruder.pace(400).player.warnings == 4  # none while it is near


def test_a_warning_is_forgotten_after_ten_minutes():
    intruder = Intruder().pace(600).wait(12_000).dig().wait(150)
    assert (intruder.player.warnings, intruder.player.wardens) == (4, 0)
    assert intruder.wait(100).dig().wait(150).player.wardens == 1


def test_a_warden_hunts_what_it_hears_and_booms_through_walls():
    cell = "fill -4 63 -2 4 68 2 bedrock hollow\nsummon warden 12 64 0"
    intruder = Intruder(scene=cell).pace(900)
    (first, *blow), (second, *_) = intruder.blows[:2]
    assert blow == ["sonic_boom", 10]
    assert second - first == 60 + 40
    assert "darkness" in intruder.player.effects


def test_a_warden_strikes_for_30():
    assert Intruder(scene="summon warden 6 64 0").pace(500).blows[0][1:] == ("mob", 30)


def test_a_warden_that_nothing_disturbs_burrows_after_a_minute():
    intruder = Intruder(scene="")
    run(intruder.sandbox, "summon warden 12 64 0")
    assert intruder.wait(134 + 1190).sandbox.mobs()
    assert not intruder.wait(40).sandbox.mobs()
    assert not intruder.blows
