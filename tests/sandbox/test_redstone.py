"""Switches, circuits and bubbles. Delays and strengths are those in the source of 26.1."""

import pytest
import pytest_twisted

from tests.support.mineflayer import play
from tests.support.practice import Practice
from tests.support.scenarios import staged

PARTS = {
    "i": "iron_door[facing=east,half=lower]",
    "I": "iron_door[facing=east,half=upper]",
    "b": "stone_button[face=wall,facing=west]",
    "w": "oak_button[face=wall,facing=west]",
    "y": "lever[face=floor]",
    "p": "stone_pressure_plate",
    "=": "redstone_wire[east=side,west=side]",
    "r": "repeater[facing=west,delay=4]",
    "t": "redstone_wall_torch[facing=east]",
    "g": "glass",
}


def circuit(picture):
    return Practice(picture.replace(" ", "\n"), PARTS)


def is_open(practice, x):
    halves = {practice.sandbox.terrain.properties((x, y, 0))["open"] for y in (64, 65)}
    return {"true": True, "false": False}["".join(halves)]


@pytest.mark.parametrize(("button", "ticks"), [("b", 20), ("w", 30)])
def test_a_button_holds_a_door_open_through_its_block(button, ticks):
    practice = circuit(f"..I {button}#i")
    practice.use((2, 64, 0))
    assert is_open(practice, 4)
    assert practice.until(lambda: not is_open(practice, 4)) == pytest.approx(ticks, abs=1)


def test_glass_passes_no_signal():
    practice = circuit("..I bgi")
    practice.use((2, 64, 0))
    assert not is_open(practice, 4)


@pytest.mark.parametrize(("length", "opens"), [(15, True), (16, False)])
def test_dust_carries_a_signal_fifteen_blocks(length, opens):
    practice = circuit(f".{'.' * length}I y{'=' * length}i")
    practice.use((2, 64, 0))
    assert is_open(practice, 3 + length) is opens
    practice.use((2, 64, 0))
    assert not is_open(practice, 3 + length)


def test_a_repeater_takes_two_ticks_a_notch():
    practice = circuit("..I yri")
    practice.use((2, 64, 0))
    assert practice.until(lambda: is_open(practice, 4)) == pytest.approx(8, abs=1)


def test_a_torch_inverts():
    practice = circuit("....I y=#ti")
    states = []
    for _ in range(2):
        practice.use((2, 64, 0))
        practice.run(4)
        states.append(is_open(practice, 6))
    assert states == [False, True]


def test_a_plate_stays_down_under_a_player_and_comes_up_within_a_second():
    practice = circuit("..I .pi")
    practice.hold(13, forward=1)
    practice.run(60)
    assert is_open(practice, 4)
    practice.hold(8, yaw=90, forward=1)
    assert practice.until(lambda: not is_open(practice, 4)) <= 20


def test_a_tripwire_pulls_both_of_its_hooks():
    practice = Practice()
    for z, facing in ((-1, "south"), (1, "north")):
        practice.put((2, 64, z), f"tripwire_hook[facing={facing},attached=true]")
    practice.put((2, 64, 0), "tripwire[attached=true,north=true,south=true]")
    practice.hold(9, forward=1)

    def pulled():
        return [practice.sandbox.terrain.properties((2, 64, z))["powered"] for z in (-1, 1)]

    assert pulled() == ["true", "true"]
    practice.hold(20, forward=1)
    assert pulled() == ["false", "false"]


@pytest.mark.parametrize(("bed", "drag"), [("soul_sand", "false"), ("magma_block", "true")])
def test_still_water_bubbles_over_its_bed_and_stops_when_that_goes(bed, drag):
    practice = Practice(["###\n#~#\n###"] * 4)
    practice.put((3, 63, 1), bed)
    practice.run(22)
    terrain = practice.sandbox.terrain
    assert [terrain.properties((3, y, 1)) for y in range(64, 68)] == [{"drag": drag}] * 4
    practice.put((3, 63, 1), "stone")
    practice.run(7)
    assert {practice.block((3, y, 1)) for y in range(64, 68)} == {"water"}


WAYS = """
    fill 3 64 -1 3 66 1 stone
    setblock 3 64 0 iron_door[facing=east,half=lower]
    setblock 3 65 0 iron_door[facing=east,half=upper]
    setblock 2 65 1 oak_button[face=wall,facing=west]
    fill 6 63 -1 8 73 1 glass
    fill 6 64 0 6 65 0 oak_wall_sign[facing=south]
    setblock 7 63 0 soul_sand
    fill 7 64 0 7 73 0 water
    tp Owner -5 64 -5
"""


@pytest.mark.peer
@pytest_twisted.ensureDeferred
async def test_mineflayer_opens_an_iron_door_by_its_button_and_rides_a_lift(node):
    sandbox = staged(WAYS, "1.21.4", view_distance=2, strict=False)
    seen = await play(node, "mineflayer_rides.js", sandbox, lambda _: None, "Bot")
    assert seen == {"opened": True, "rose": True, "air": 20, "shut": True}
