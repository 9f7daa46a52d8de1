"""Nether and end portals. The numbers are those of the game's source, 1.20.1 and 26.1."""

import itertools
import random

import pytest

from aiplayer.releases import game_data
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import DEFAULT, NEWEST
from tests.support.portals import arrive, portal
from tests.support.practice import Practice
from tests.support.scenarios import run, staged

DATA = game_data(DEFAULT)
NETHER = "execute in the_nether run "


def ticks_to_leave(sandbox, most=200):
    start = sandbox.owner.dimension
    for ticks in range(1, most + 1):
        sandbox.tick()
        if sandbox.owner.dimension != start:
            return ticks
    return None


def sent_through(text, x, y, z, sandbox=None):
    """Where the owner comes out of a portal at that place, after these commands."""
    sandbox = sandbox or staged()
    run(sandbox, f"{text}\n{portal(x, y, z)}\ntp Owner {x + 1}.0 {y} {z}")
    assert ticks_to_leave(sandbox)
    return sandbox.owner.motion.position


def portal_blocks(level, around):
    x, y, z = map(int, around)
    near = itertools.product(range(x - 4, x + 5), range(y - 4, y + 5), range(z - 4, z + 5))
    return [pos for pos in near if level.terrain.name(pos) == "nether_portal"]


def test_the_wait_is_80_ticks_and_fades_four_times_as_fast():
    sandbox = staged(portal(8, 64, 0))
    sandbox.teleport("Owner", (9, 64, 0.5))
    assert ticks_to_leave(sandbox, 60) is None
    sandbox.teleport("Owner", (9, 64, 1.31))  # just clear of it
    assert ticks_to_leave(sandbox, 10) is None
    sandbox.teleport("Owner", (9, 64, 1.29))
    assert ticks_to_leave(sandbox) == 81 - (60 - 4 * 10)


def test_in_creative_there_is_no_wait_and_a_spectator_stays():
    sandbox = staged(portal(8, 64, 0))
    sandbox.teleport("Owner", (9, 64, 0.5))
    sandbox.owner.game_mode = "spectator"
    assert ticks_to_leave(sandbox) is None
    sandbox.owner.game_mode = "creative"
    assert ticks_to_leave(sandbox) == 1


@pytest.mark.parametrize(("ticks_outside", "returns"), [(0, False), (8, False), (10, True)])
def test_a_traveller_must_step_out_for_half_a_second_before_going_back(ticks_outside, returns):
    sandbox = staged()
    x, y, z = sent_through("", 8, 64, 0, sandbox)
    assert ticks_to_leave(sandbox) is None
    sandbox.teleport("Owner", (x, y, z + 2))
    ticks_to_leave(sandbox, ticks_outside)
    sandbox.teleport("Owner", (x, y, z))
    assert bool(ticks_to_leave(sandbox)) == returns


def test_a_new_portal_stands_at_an_eighth_of_the_distance_in_a_whole_frame():
    sandbox = staged()
    assert sent_through("", 800, 64, -1600, sandbox) == pytest.approx((101, 64, -199.5))
    terrain = sandbox.levels["the_nether"].terrain
    ticks_to_leave(sandbox, 5)
    rows = ["".join(terrain.name((x, y, -200))[0] for x in range(98, 104)) for y in range(63, 69)]
    assert rows == ["noooon", "aonnoa", "aonnoa", "aonnoa", "aooooa", "aaaaaa"]


@pytest.mark.parametrize(("x", "linked"), [(116, True), (117, False)])
def test_a_portal_within_16_blocks_is_used_in_the_nether(x, linked):
    there = sent_through(portal(x, 80, 0, NETHER), 800, 64, 0)
    assert there == pytest.approx((x + 1, 80, 0.5) if linked else (101, 64, 0.5))


@pytest.mark.parametrize(("z", "linked"), [(132, True), (133, False)])
def test_a_portal_within_128_blocks_is_used_in_the_overworld(z, linked):
    sandbox = staged(f"{portal(0, 64, z)}\n{portal(10, 64, 0, NETHER)}\n{NETHER}tp Owner 11.0 64 0")
    ticks_to_leave(sandbox)
    assert sandbox.owner.motion.position == pytest.approx(
        (1, 64, z + 0.5) if linked else (89, 64, 4.5)
    )


def test_the_nearest_portal_counts_its_height_and_the_lower_wins_a_tie():
    high, low, level = (portal(*at, NETHER) for at in ((0, 110, 0), (0, 88, 0), (0, 100, 9)))
    assert sent_through(f"{high}\n{low}", 0, 100, 0)[1] == 88
    assert sent_through(f"{high}\n{low}\n{level}", 0, 100, 0)[1:] == (100, 9.5)


def test_the_place_in_the_sheet_is_kept_and_a_crosswise_portal_turns_the_player():
    wide = "fill 3 69 -1 3 73 6 obsidian", "fill 3 70 0 3 72 5 nether_portal[axis=z]"
    sandbox = staged("\n".join((*(NETHER + line for line in wide), portal(0, 64, 0))))
    run(sandbox, "tp Owner 1.7 64 0.75 10 0")  # against the east side, and south of the middle
    ticks_to_leave(sandbox)
    motion = sandbox.owner.motion
    assert (*motion.position, motion.yaw) == pytest.approx((3.75, 70, 5.7, 100))


def test_in_solid_rock_a_ledge_is_cut_at_y_70():
    sandbox = staged(NETHER + "fill -20 64 -20 20 126 20 netherrack")
    assert sent_through("", 0, 64, 0, sandbox) == pytest.approx((0, 70, 0.5))
    name = sandbox.levels["the_nether"].terrain.name
    assert [name((0, y, 1)) for y in (69, 70, 72, 73)] == ["obsidian", "air", "air", "netherrack"]


def test_no_portal_is_made_on_the_nethers_roof_or_beyond_its_border():
    assert sent_through("", 0, 200, 0)[1] == 64
    assert 6 < sent_through(NETHER + "worldborder set 20", 800, 64, 0)[0] < 10


def test_a_broken_frame_puts_the_portal_out():
    sandbox = staged(portal(8, 64, 0))
    assert len(portal_blocks(sandbox.level, (8, 64, 0))) == 6
    run(sandbox, "setblock 7 63 0 air")  # A corner is not needed.
    sandbox.tick()
    assert len(portal_blocks(sandbox.level, (8, 64, 0))) == 6
    run(sandbox, "setblock 10 65 0 air")
    sandbox.tick()
    assert portal_blocks(sandbox.level, (8, 64, 0)) == []


@pytest.mark.parametrize("seed", range(4))
def test_in_generated_land_a_traveller_has_room_and_comes_back_to_the_same_portal(seed):
    rng, sandbox = random.Random(seed), Sandbox(DEFAULT, GeneratedLand(seed, DATA), seed=seed)
    x, z = rng.randint(-3000, 3000), rng.randint(-3000, 3000)
    there = sent_through("", x, 150, z, sandbox)
    assert abs(there[0] - x / 8) < 18 and abs(there[2] - z / 8) < 18
    assert len(portal_blocks(sandbox.levels["the_nether"], there)) == 6
    sandbox.teleport("Owner", (there[0], there[1], there[2] + 1))
    ticks_to_leave(sandbox, 30)
    sandbox.teleport("Owner", there)
    assert ticks_to_leave(sandbox) == 81
    assert sandbox.owner.motion.position == pytest.approx((x + 1, 150, z + 0.5))


def test_a_portal_that_the_game_made_is_found_in_a_save(shared):
    nether = AnvilLand(shared / "worlds/nether-bastion-1.19.3", DATA, "the_nether")
    sandbox = Sandbox(DEFAULT, FlatLand(DATA), other_lands=[nether])
    assert sent_through("", 0, 64, 256, sandbox) == pytest.approx((6, 94, 39.5))


def test_a_portal_to_where_nothing_is_saved_takes_nobody(shared):
    nether = AnvilLand(shared / "worlds/nether-bastion-1.19.3", DATA, "the_nether")
    sandbox = Sandbox(DEFAULT, FlatLand(DATA), other_lands=[nether])
    run(sandbox, f"{portal(9000, 64, 0)}\ntp Owner 9000 64 0")
    assert ticks_to_leave(sandbox) is None


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
def test_the_bot_walks_in_and_out_and_back_with_no_rule_broken(version):
    practice = Practice(version=version, lag=(2, 1), strict=True, give={"coal": 2})
    run(practice.sandbox, portal(0, 64, 2))
    heard = practice.overhear("respawn", "world_event")
    for dimension in ("the_nether", "overworld"):
        practice.hold(8, yaw=0, forward=1)
        arrive(practice, dimension)
        practice.run(10)
        practice.hold(8, yaw=180, forward=1)
        practice.run(30)
    spawn_info = heard[0][1].get("worldState", heard[0][1])
    assert (spawn_info["portalCooldown"], heard[1][1]["effectId"]) == (10, 1032)
    assert (practice.report.violations, practice.report.inventory) == ([], {"coal": 2})
    assert practice.report.position == pytest.approx((0.5, 64, 0.5), abs=0.5)


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
def test_end_portals_lead_to_the_platform_and_home_with_credits(version):
    practice = Practice(version=version, lag=(2, 0), strict=True, give={"coal": 2})
    sandbox, heard = practice.sandbox, practice.overhear("game_state_change")
    pit = "setblock 5 63 0 end_portal"
    run(sandbox, f"{pit}\nexecute in the_end run {pit}\neffect give Bot haste 600")

    def drop_in(dimension):
        sandbox.teleport("Bot", (5.5, 64, 0.5))
        arrive(practice, dimension)
        practice.run(20)
        return practice.world

    for _ in range(2):
        world = drop_in("the_end")
        assert (world.motion.position, world.motion.yaw) == ((100.5, 49, 0.5), 90)
        assert [world.terrain.name((102, y, -2)) for y in (48, 51)] == ["obsidian", "air"]
        world = drop_in("overworld")
        assert (world.motion.position, world.vitals.effects) == ((0.5, 64, 0.5), {"haste": 1})
    credits = [fields["gameMode"] for _, fields in heard if fields["reason"] == "win_game"]
    assert credits == ([1, 0] if version == "1.20.1" else [0])
    report = practice.report
    assert (report.violations, report.deaths, report.inventory) == ([], 0, {"coal": 2})


def test_the_saved_stronghold_leads_to_the_saved_end(shared):
    worlds = shared / "worlds"
    end = AnvilLand(worlds / "end-1.21.11", DATA, "the_end")
    land = AnvilLand(worlds / "stronghold-ocean-1.21.5", DATA)
    sandbox = Sandbox(DEFAULT, land, other_lands=[end], spawn=(-609, -1496))
    sandbox.teleport("Owner", (-608.5, 36.76, -1495.5))
    assert ticks_to_leave(sandbox, 5) is None  # Its top is at 12/16.
    sandbox.teleport("Owner", (-608.5, 36.74, -1495.5))
    assert ticks_to_leave(sandbox) == 1
    sandbox.levels["the_end"].load((0, 0))
    assert sandbox.levels["the_end"].terrain.name((0, 66, 0)) == "bedrock"
