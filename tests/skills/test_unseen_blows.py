"""Attackers that are not where the server shows them, and endermen that must not be stared at."""

import math

import pytest

from tests.skills.test_threats import Encounter
from tests.support.rehearsals import DrawnRehearsal
from tests.support.scripted import BOT_ID

BLOW = {"sourceTypeId": 0, "sourcePosition": None}


def blow(encounter, dealer, direct=None):
    ids = {"sourceCauseId": dealer + 1, "sourceDirectId": (direct or dealer) + 1}
    encounter.server.send("damage_event", entityId=BOT_ID, **ids, **BLOW)


def reflex(encounter):
    encounter.server.tick(5)
    return encounter.reflexes.most_pressing()


@pytest.mark.parametrize(
    ("kind", "gap", "dealer", "direct", "answer"),
    [
        ("enderman", 12, 20, None, "evade"),  # as on Pumpkin, which does not send its teleports
        ("enderman", 2, 20, None, "fight"),
        ("cow", 12, 99, None, "evade"),  # a dealer that was never shown
        ("skeleton", 20, 20, 21, "fight"),  # an arrow from beyond its usual range
        ("drowned", 11, 20, 21, "fight"),  # a trident
        ("cow", 12, BOT_ID, None, None),  # its own ender pearl
        ("cow", 12, -1, None, None),  # a fall
    ],
)
def test_the_server_is_believed_about_who_struck(kind, gap, dealer, direct, answer):
    encounter = Encounter(kind, gap)
    assert reflex(encounter) is None
    blow(encounter, dealer, direct)
    assert reflex(encounter) == answer


def haunt(rehearsal, ticks):
    """Blows each second while the bot is within 12 blocks of the start, and not walled in."""
    seat, blows = rehearsal.server_end.play.seat, 0
    for tick in range(ticks):
        x, y, z = map(math.floor, rehearsal.report.position)
        ring = [
            (x + dx, y + dy, z + dz)
            for dx, dz in [(1, 0), (-1, 0), (0, 1), (0, -1)]
            for dy in (0, 1)
        ]
        exposed = math.hypot(x, z) < 12 and "air" in map(rehearsal.block, ring)
        if exposed and tick % 20 == 0:
            ids = {"entityId": seat.player.id, "sourceCauseId": 9999, "sourceDirectId": 9999}
            seat.send("damage_event", ids | BLOW)
            blows += 1
        rehearsal.tick()
    return blows


@pytest.mark.parametrize("give", [{"dirt": 16}, {}])
def test_blows_from_nowhere_end_behind_walls_or_far_off(give):
    rehearsal = DrawnRehearsal(give={"bread": 4, **give}, difficulty="normal", monsters=False)
    rehearsal.owner.move_to((0.5, 64, 30.5))
    rehearsal.ask("stop")
    rehearsal.sandbox.set_vitals("Bot", health=9, food=10)
    assert haunt(rehearsal, 160) <= 3
    assert bool(rehearsal.sandbox.changes("Bot")) == bool(give)
    assert rehearsal.report.violations == []


def test_it_does_not_stare_at_an_enderman_behind_its_owner():
    """Their eyes are in line. The test is the game's, from `LivingEntity.isLookingAtMe`."""
    rehearsal = DrawnRehearsal(view_distance=4)
    world = rehearsal.client.world
    spawn = {"entityId": 900, "objectUUID": rehearsal.owner.uuid, "x": 38.5, "y": 63, "z": 0.5}
    spawn |= {
        "type": world.data.entities.by_name["enderman"].id,
        "velocity": dict.fromkeys("xyz", 0),
    }
    spawn |= dict.fromkeys(("pitch", "yaw", "headPitch", "objectData"), 0)
    rehearsal.server_end.play.seat.send("spawn_entity", spawn)
    rehearsal.run(12)
    rehearsal.owner.move_to((25.5, 64, 0.5))
    rehearsal.whisper("follow me")
    stares, seen = 0, rehearsal.sandbox.player("Bot")
    for _ in range(200):
        rehearsal.tick()
        motion = seen.motion
        line = 38.5 - motion.x, 63 + 2.55 - (motion.y + 1.62), 0.5 - motion.z
        yaw, pitch = math.radians(motion.yaw), math.radians(motion.pitch)
        look = -math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch)
        gap = math.hypot(*line)
        stares += sum(a * b for a, b in zip(look, line, strict=True)) / gap > 1 - 0.025 / gap
    assert (stares, rehearsal.report.violations) == (0, [])
    assert seen.motion.x > 20
