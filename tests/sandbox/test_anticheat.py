"""Strict mode, judged by packets written out byte by byte, and by stock mineflayer.

Ids and layouts are those of 1.21.4. The expected counts are worked out from Grim's source.
"""

import struct
from itertools import product

import pytest
import pytest_twisted

from aiplayer.sandbox.referee.anticheat import CHECKS
from aiplayer.sandbox.server import Sandbox
from aiplayer.sandbox.tally import tally
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.mineflayer import play
from tests.support.practice import DrawnLand, Practice

START, ABORT, FINISH = range(3)
DOWN, UP, WEST = 0, 1, 4
SWING, TICK_END = b"\x3a\x00", b"\x0b"
WHISPER = b"\x05\x0cmsg Owner hi"
SWAP_FIRST_TWO = b"\x10\x00\x00\x00\x24\x01\x02\x00\x00"  # slot 36 with the second of the hotbar
WALL, FLOOR = (2, 65, 0), (0, 63, 0)
LEAF_TICKS = 6  # by hand: a hardness of 0.2 at 30 ticks a point


def look(yaw, pitch=0):
    return b"\x1e" + struct.pack(">ffB", yaw, pitch, 1)


def fall_to(y):
    return b"\x1c" + struct.pack(">dddB", 0.5, y, 0.5, 0)


def dig(status, pos, face=WEST):
    x, y, z = pos
    return b"\x27" + struct.pack(">BQBB", status, x << 38 | z << 12 | y, face, 1)


def keys(bits):
    return b"\x29" + bytes([bits])


class Script(Practice):
    def __init__(self, strict=True):
        super().__init__(version="1.21.4", strict=strict)

    def tick(self, *packets):
        for packet in (*packets, TICK_END):
            self.client.transport.write(bytes([len(packet)]) + packet)
        self.run(silent=True)

    def idle(self, ticks):
        for _ in range(ticks):
            self.tick()

    def dig_leaves(self, pos, *with_the_finish):
        self.tick(dig(START, pos), SWING)
        for _ in range(LEAF_TICKS - 1):
            self.tick(SWING)
        self.tick(dig(FINISH, pos), SWING, *with_the_finish)

    def digs_until_one_is_cancelled(self, pauses):
        """Each pause is in ticks from a finish to the next start."""
        self.tick(look(-90))
        for number, pause in enumerate(pauses, 1):
            self.put(WALL, "oak_leaves[persistent=true]")
            self.idle(pause - 1)
            self.dig_leaves(WALL)
            if self.block(WALL) != "air":
                return number
        return None


@pytest.mark.parametrize(
    ("pauses", "cancelled", "rules"),
    [
        ([6] * 30, None, set()),
        ([5] * 21, None, {"dig_pause"}),  # twenty pauses that lack 50 ms: just 1,000
        ([5] * 30, 22, {"dig_pause", "fast_break"}),
        ([1] * 9, 6, {"dig_pause", "fast_break"}),  # each lacks 250 ms
        ([1] * 5 + [6] + [5] * 9, 9, {"dig_pause", "fast_break"}),  # 1,000, 900, 950, 1,000
    ],
)
def test_short_pauses_add_up_until_a_dig_is_cancelled(pauses, cancelled, rules):
    script = Script()
    assert script.digs_until_one_is_cancelled(pauses) == cancelled
    assert script.rules_broken == rules


def test_without_strict_mode_no_dig_is_cancelled_and_nothing_flagged():
    script = Script(strict=False)
    assert script.digs_until_one_is_cancelled([1] * 9) is None
    script.tick(look(-90), keys(1), WHISPER)
    assert (script.rules_broken, script.sandbox.owner.heard) == (set(), ["hi"])


@pytest.mark.parametrize(
    ("yaws", "rules"),
    [
        ([10, 20, 20], {"duplicate_look"}),
        ([10, 20, 20 + 1e-7], {"duplicate_look"}),  # the same in 32 bits
        ([10, 20, 20.00001], set()),
        ([160, 175, -175], {"yaw_jump"}),
        ([160, 175, 185], set()),
        ([150, 160, -160], set()),  # 320 degrees exactly
        ([100, 175, -175], set()),  # after a sharp turn
        ([20, 40, 400], set()),  # beyond a full circle, where no yaw is wrapped
    ],
)
def test_looks(yaws, rules):
    script = Script()
    for yaw in yaws:
        script.tick(look(yaw))
    assert script.rules_broken == rules


def test_the_look_that_answers_a_teleport_may_repeat_the_last():
    script = Script()
    for _ in range(3):
        script.sandbox.teleport("Bot", (0.5, 64, 0.5))
        script.run(5)
    assert script.rules_broken == set()


@pytest.mark.parametrize(
    ("aborted", "started", "rules"),
    [(DOWN, WEST, set()), (WEST, WEST, set()), (UP, WEST, {"abort_face"})],
)
def test_an_abort_has_the_face_down_or_that_of_the_next_start(aborted, started, rules):
    script = Script()
    script.put(WALL, "stone")
    script.tick(look(-90))
    script.tick(dig(START, WALL), SWING)
    script.tick(dig(ABORT, WALL, aborted))
    script.tick(dig(START, WALL, started), SWING)
    assert script.rules_broken == rules


@pytest.mark.parametrize(("moves", "rules"), [([fall_to(63.9216)], set()), ([], {"dug_floor"})])
def test_whoever_breaks_their_floor_falls_in_that_tick(moves, rules):
    script = Script()
    script.put(FLOOR, "oak_leaves[persistent=true]")
    script.tick(look(0, 90))
    script.idle(2)
    script.dig_leaves(FLOOR, *moves)
    assert script.rules_broken == rules


@pytest.mark.parametrize(("held", "heard"), [(1, []), (8, []), (16, []), (32, ["hi"]), (0, ["hi"])])
def test_a_whisper_with_a_key_held_is_dropped_unless_that_is_sneak(held, heard):
    script = Script()
    script.tick(keys(held), WHISPER)
    assert script.sandbox.owner.heard == heard
    assert tally(script.sandbox, "Bot")["flags"] == ({} if heard else {"chat_moving": 1})


@pytest.mark.parametrize(("held", "slot", "rules"), [(16, 0, {"click_moving"}), (0, 1, set())])
def test_a_click_with_a_key_held_is_dropped(held, slot, rules):
    script = Script()
    script.sandbox.give("Bot", {"stick": 1})
    script.tick(keys(held), SWAP_FIRST_TWO)
    script.tick(keys(0))
    assert script.world.inventory.player.slots[36 + slot].item == "stick"
    assert script.rules_broken == rules


@pytest.mark.peer
@pytest_twisted.ensureDeferred
async def test_mineflayer_passes_at_a_players_pace_and_is_caught_in_a_hurry(node):
    version = by_name("1.21.4")
    land = DrawnLand(load(version.number))
    patient, hasty = (
        list(product([x], ys, (-1, 0, 1))) for x, ys in ((-2, [64]), (2, (64, 65, 66)))
    )
    for pos in patient + hasty:
        land.terrain.set(*pos, land.terrain.blocks.state("moss_block"))
    sandbox, flags = Sandbox(version, land, view_distance=2), {}

    def note_flags(sandbox):
        while sandbox.owner.heard:
            rules = {violation.rule for violation in sandbox.report("Flayer").violations}
            flags[sandbox.owner.heard.pop()] = rules.intersection(CHECKS)

    await play(node, "mineflayer_hurries.js", sandbox, note_flags)
    # Its forced look wraps the yaw. It marks no ticks, so only the real time of its pauses counts.
    assert flags == {"patient": set(), "hasty": {"fast_break", "chat_moving", "yaw_jump"}}
    assert set(map(sandbox.terrain.name, patient)) == {"air"}
    assert set(map(sandbox.terrain.name, hasty)) == {"air", "moss_block"}
