"""The bot keeps out of earshot of sculk, and leaves at darkness or a warden."""

import math
import random
from itertools import product

import pytest

from aiplayer_pathfinding.mining.branches import fresh_ground, next_heading
from tests.support.drawn import block_state
from tests.support.scenarios import play
from tests.support.walks import finish, grid_of

NORMAL = {"difficulty": "normal", "monsters": False, "view_distance": 4}
TRAP = """
setblock 16 {y} 0 sculk_sensor
setblock 20 {y} 0 sculk_shrieker[can_summon={armed}]
give Bot iron_pickaxe
"""
SURFACE = TRAP.format(y=64, armed="true")


def dug(played, block):
    return [tuple(change[:3]) for change in played["changes"] if change[3] == block]


def test_it_takes_the_further_ore_that_no_sensor_hears():
    ores = "setblock 14 64 3 diamond_ore\nsetblock -28 64 0 diamond_ore\n"
    played = play(SURFACE + ores + "msg Bot get a diamond", None, **NORMAL)
    assert (played["outcome"], played["warnings"]) == ("done", 0)
    assert dug(played, "diamond_ore") == [(-28, 64, 0)]


@pytest.mark.parametrize(("armed", "difficulty"), [("false", "normal"), ("true", "peaceful")])
def test_sculk_that_can_call_nothing_is_no_reason_for_a_detour(armed, difficulty):
    ores = "setblock 14 64 3 diamond_ore\nsetblock -28 64 0 diamond_ore\n"
    scene = TRAP.format(y=64, armed=armed) + ores + "msg Bot get a diamond"
    played = play(scene, None, **NORMAL | {"difficulty": difficulty})
    assert dug(played, "diamond_ore") == [(14, 64, 3)]


def test_a_tunnel_bends_round_the_earshot():
    scene = TRAP.format(y=54, armed="true") + "setblock 30 50 0 diamond_ore\n"
    played = play(scene + "msg Bot get a diamond", None, **NORMAL)
    assert (played["outcome"], played["warnings"]) == ("done", 0)
    assert min(math.dist(change[:3], (16, 54, 0)) for change in played["changes"]) > 9


@pytest.mark.parametrize(
    ("order", "words"),
    [("get a diamond", "14 64 3 is within earshot of sculk"), ("给我1个钻石", "会招来监守者")],
)
def test_it_says_so_if_the_only_ore_is_within_earshot(order, words):
    scene = f"{SURFACE}setblock 14 64 3 diamond_ore\nmsg Bot {order}"
    played = play(scene, None, minutes=0.3, **NORMAL)
    assert words in played.said
    assert (dug(played, "diamond_ore"), played["warnings"]) == ([], 0)


def test_it_walks_round_and_will_not_be_sent_in():
    played = play(SURFACE + "msg Bot go to 34 64 0", None, **NORMAL)
    assert (played["outcome"], played["warnings"]) == ("done", 0)
    assert "I do not go to 17 64 2: a warden" in played.then("msg Bot go to 17 64 2").said


def test_an_archer_within_earshot_is_not_charged():
    played = play(
        SURFACE + "give Bot iron_sword\n#wait 1\nsummon skeleton 13 64 0\n#wait 8", None, **NORMAL
    )
    assert played["warnings"] == 0


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
def test_set_down_within_earshot_it_creeps_out_unheard(lag):
    scene = SURFACE + "msg Bot stay here\n#wait 2\ntp Bot 17 64 2\n#wait 15"
    played = play(scene, None, lag=lag, **NORMAL)
    assert math.dist(played.rehearsal.report.position, (16.5, 64, 0.5)) > 9
    assert (played["warnings"], played["violations"]) == (0, [])
    assert "creeping away" in played.said


def test_shut_in_within_earshot_it_digs_out_before_a_warden_comes():
    hole = "fill 15 50 2 15 51 2 air\nmsg Bot stay here\n#wait 2\ntp Bot 15 50 2\n#wait 90"
    played = play(TRAP.format(y=50, armed="true") + hole, None, **NORMAL)
    assert math.dist(played.rehearsal.report.position, (16.5, 50, 0.5)) > 9
    assert played["wardens"] == 0


def test_at_the_first_darkness_it_leaves_tells_the_owner_and_works_elsewhere():
    scene = """
        setblock 40 50 9 sculk_shrieker[can_summon=true]
        setblock 36 50 0 diamond_ore
        setblock -40 64 0 diamond_ore
        give Bot iron_pickaxe
        tp Bot 28 64 0
        msg Bot get a diamond
        #wait 12
        effect give Bot darkness 13
    """
    played = play(scene, None, **NORMAL | {"view_distance": 6})
    assert played["outcome"] == "done"
    assert played.said.count("Darkness has fallen") == 1
    assert dug(played, "diamond_ore") == [(-40, 64, 0)]


@pytest.mark.parametrize("place", ["6 64 3", "-3 64 0", "0 52 0"])
def test_it_gets_away_from_a_warden_and_never_fights_it(place):
    scene = f"fill -1 52 -1 1 55 1 air\n#wait 1\nsummon warden {place}\n#wait 40"
    played = play("give Bot iron_sword\nmsg Bot stay here\n" + scene, None, **NORMAL)
    report, (warden,) = played.rehearsal.report, played.rehearsal.sandbox.mobs()
    assert (report.damage, report.attacks) == (0, [])
    assert math.dist(report.position, warden.position) > 20
    assert played.said.count("There is a warden at") == 1


def test_it_leaves_its_mine_when_a_warden_comes_up_beside_it():
    scene = """
        setblock 4 30 0 diamond_ore
        fill 8 40 8 10 43 10 air
        give Bot iron_pickaxe
        msg Bot get a diamond
        #wait 35
        summon warden 9 40 9
    """
    played = play(scene, None, minutes=1.6, **NORMAL)
    assert "There is a warden at" in played.said
    assert (played.rehearsal.report.damage, played["violations"]) == (0, [])


@pytest.mark.parametrize("seed", range(4))
def test_no_open_cell_of_the_grid_is_within_nine_blocks_of_a_live_sensor(seed):
    rng, grid = random.Random(seed), grid_of("")
    terrain = grid.terrain

    def scatter(block, count):
        places = {
            (rng.randint(-14, 29), rng.randint(52, 66), rng.randint(-14, 29)) for _ in range(count)
        }
        for pos in places:
            terrain.set(*pos, block_state(terrain.blocks, block))
        return places

    shriekers = scatter("sculk_shrieker[can_summon=true]", 8)
    sensors = scatter("sculk_sensor", 20)
    live = [pos for pos in sensors if any(math.dist(pos, each) <= 8 for each in shriekers)]
    grid.prepare((), 0)
    assert live
    for cell in product(range(-14, 30), [65], range(-14, 30)):
        gap = min(math.dist(cell, sensor) for sensor in live)
        if terrain.name(cell) == "air" and not 9 < gap < 10:
            assert grid.may_clear(cell) == (gap >= 10), cell


def dark_where(is_dark):
    grid = grid_of("")
    for cx, cz in product(range(-4, 4), repeat=2):

        def biome(x, height, z, cx=cx, cz=cz):
            return "deep_dark" if is_dark(cx * 16 + x, height - 64, cz * 16 + z) else "plains"

        grid.terrain.set_column(cx, cz, [grid.data.blocks.state("deepslate")] * 24, biome)
    return grid


@pytest.mark.parametrize("edge", [5, -30])
def test_a_tunnel_turns_from_the_deep_dark_or_makes_for_its_edge(edge):
    grid = dark_where(lambda x, y, z: x > edge)
    heading = next_heading(grid, (0, -53, 0), (1, 0))
    assert heading == (-1, 0) if edge < 0 else heading[0] <= 0


def test_it_tunnels_above_the_deep_dark_where_there_is_ore_too():
    grid = dark_where(lambda x, y, z: y < -44)
    assert finish(fresh_ground(grid, (0, 0, 0), (-53, -46, -39)))[1] == -39
