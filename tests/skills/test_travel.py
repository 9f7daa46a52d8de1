"""Walks through the sandbox, with real physics. Each must end in time and without harm."""

import random
from itertools import product

import pytest

from aiplayer.skills.failure import Failure, Reason
from aiplayer_pathfinding.astar.routes import plan_walk, spoilt_floors
from aiplayer_pathfinding.goals import exactly, near
from tests.support.practice import DrawnLand
from tests.support.walks import DATA, Walker, both_ways, finish, walker

SHAPES = {
    "_": "stone_slab[type=bottom]",
    "/": "stone_stairs[facing=east]",
    "H": "ladder[facing=west]",
    "V": "vine[east=true]",
    "1": "snow[layers=2]",
    "3": "snow[layers=4]",
    "6": "snow[layers=7]",
    "S": "soul_sand",
}

# Side views, walled in: the picture, the start, the end, and the most ticks.
COURSES = {
    "sprint": ("." * 31, (0, 64), (30, 64), 115),  # 5.6 blocks a second
    "steps up": ("....BB ...BBB ..BBBB .BBBBB", (0, 64), (5, 68), 50),
    "steps down": ("B..... BB.... BBB... BBBB..", (0, 68), (5, 64), 45),
    "drop of three": ("B.. B.. B..", (0, 67), (2, 64), 30),
    "dips": ("BBB.BB.BBBB.B", (0, 65), (12, 65), 85),
    "gap": ("BB.BB BB.BB BB.BB BB.BB BB.BB", (0, 69), (4, 69), 35),
    "gaps in a row": ("B.B.B.B " * 5, (0, 69), (6, 69), 60),
    "ladder up": (".HB " * 6, (0, 64), (2, 70), 80),
    "ladder down": (".HB " * 6, (2, 70), (0, 64), 80),
    "vine up": (".VB " * 6, (0, 64), (2, 70), 80),
    "vine down": (".VB " * 6, (2, 70), (0, 64), 80),
    "slabs": ("....._B ..._BBB ._BBBBB", (0, 64), (6, 67), 45),
    "stairs": (".../B ../BB ./BBB", (0, 64), (4, 67), 45),
    "snow": (".....11 .1363BB", (0, 64), (6, 65), 50),
    "soul sand": ("...BB BSSBB", (0, 65), (4, 66), 50),
    "icy ledge": ("IIIIIIIII.. " * 6, (0, 70), (8, 70), 60),
    "icy steps": ("IIII..... IIIII.... IIIIIII..", (0, 67), (6, 65), 70),
    "pond": ("B~~~~~~B " * 3, (0, 67), (7, 67), 100),
    "low roof": ("....BB.... " * 7 + ".......... " + "B~~~~~~~~B " * 3, (0, 67), (9, 67), 95),
    "plunge": ("B.... " * 12 + "B~~~B " * 3, (0, 79), (4, 67), 100),
    "short dive": ("..BB.. " * 7 + "B~BB~B B~~~~B B~~~~B", (0, 67), (5, 67), 200),
    "hedge": (".LL. " * 7, (0, 64), (3, 64), 90),
}


def course(picture, start, **options):
    picture = picture.replace(" ", "\n")
    return walker(picture, (*start, 0), SHAPES, walled=True, **options)


@both_ways
@pytest.mark.parametrize("name", COURSES)
def test_a_course_is_walked_in_time_without_harm(name, link):
    picture, start, end, ticks = COURSES[name]
    bot = course(picture, start, **link)
    bot.go((*end, 0), within=ticks * (2 if link and name == "hedge" else 1))
    assert bot.actor.feet == (*end, 0)
    assert not bot.harm


def test_open_ground_is_crossed_on_the_diagonal():
    bot = walker("", (2, 64, 2))
    assert bot.go((22, 64, 22)) < 110  # 28 blocks; along the axes it is 40


@pytest.mark.parametrize("x, z", [(0, 0), (-300, -300), (29_000_000, -29_000_000)])
def test_steps_and_banks_flush_against_walls_draw_no_correction(x, z):
    pool = """
        BBBBBBBBB
        BBBBBBBBB
        BBBB~BBBB
        BBBB~BBBB
        BB~~~~~BB
        BBBB~BBBB
        BBBB~BBBB
        BBBBBBBBB
        BBBBBBBBB
    """
    banks = pool.replace("BB~~~~~BB", "B.......B").replace("~", ".").splitlines()
    banks[2] = banks[8] = banks[3]
    bot = walker([pool, "\n".join(banks)], (x + 4, 65, z + 1), origin=(x, 64, z))
    for dx, dz in ((8, 4), (4, 8), (0, 4), (4, 0)):
        bot.go((x + 4, 64, z + 4), within=80)
        bot.go((x + dx, 66, z + dz), within=80)
    assert not bot.harm


@pytest.mark.parametrize(
    "picture",
    [
        "B... B... B... B...",
        "1... B... B... B...",
        "B... B... B... B... BSSS",
        "B... " * 9 + "B~~B",
    ],
    ids=["four blocks", "three and snow", "onto soul sand", "into a puddle"],
)
def test_a_drop_that_would_hurt_is_walked_round(picture):
    rows = picture.split()
    top = 64 + len(rows) - (rows[0][0] == "1")
    bot = walker("\n".join(rows), (0, top, 0), SHAPES)
    for step in range(1, top - 64):
        bot.put((-step, top - step - 1, 0), "bedrock")
    bot.wait(2)
    bot.go(near((3.5, 64.5, 0.5), 0.6))
    assert not bot.harm


@both_ways
def test_a_chasm_is_bridged_with_spare_blocks(link):
    bot = course("B...B " * 20, (0, 84), give={"dirt": 5}, **link)
    bot.go((4, 84, 0), within=200)
    assert bot.report.inventory["dirt"] >= 2
    assert not bot.harm


@both_ways
def test_a_wall_is_scaled_on_a_pillar(link):
    bot = course(".B " * 4, (0, 64), give={"dirt": 3}, **link)
    bot.go((1, 68, 0), within=120)
    assert not bot.harm


@both_ways
def test_earth_is_dug_up_for_a_pillar_when_nothing_else_leads_up(link):
    bot = walker(["DDDDD\n" * 5] + ["....B"] * 4, (0, 64, 0), origin=(0, 63, 0), **link)
    bot.go((4, 68, 0), within=700)
    assert {block for _, block in bot.broken} == {"dirt"}
    assert not bot.harm


def test_no_pillar_is_begun_with_too_few_blocks():
    bot = course(".B " * 4, (0, 64), give={"dirt": 2})
    with pytest.raises(Failure) as raised:
        bot.go((1, 68, 0))
    assert raised.value.reason is Reason.TRAPPED
    assert bot.report.inventory == {"dirt": 2}


@both_ways
def test_a_field_of_hazards_is_threaded_without_a_scratch(link):
    floor = """
        #############
        ##s###M###s##
        ######M######
        ##s#*#M#!#s##
        ##s#####!####
        #############
    """
    growth = """
        BBBBBBBBBBBBB
        ..C.b.....C..
        ....b........
        ..C.......C..
        ..C.......w..
        BBBBBBBBBBBBB
    """
    legend = {"s": "sand", "C": "cactus", "M": "magma_block", "b": "sweet_berry_bush[age=3]"}
    walls = "\n".join(row.replace(" ", "") if "B" in row else "." for row in growth.split())
    layers = [floor.replace("#", "D"), growth, walls]
    bot = walker(layers, (0, 64, 2), legend | {"w": "cobweb"}, origin=(0, 63, 0), **link)
    for x in (-1, 13):
        for z in range(6):
            for y in (64, 65):
                bot.put((x, y, z), "bedrock")
    bot.wait(10)
    bot.go((12, 64, 3), within=200)
    assert not bot.harm
    assert not bot.broken


def test_bamboo_is_never_brushed():
    grove = "..Y....Y..\n....Y.....\n.Y....Y.Y.\n...Y......"
    soil = "DDDDDDDDDD\n" * 4
    bot = walker([soil] + [grove] * 3, (0, 64, 1), {"Y": "bamboo"}, origin=(0, 63, 0))
    motion, touched = bot.actor.world.motion, set()

    def feel():
        x0, y, z0, x1, _, z1 = motion.box
        corners = ((int(x // 1), int(y), int(z // 1)) for x in (x0, x1) for z in (z0, z1))
        touched.update(bot.actor.terrain.name(cell) for cell in corners)

    bot.on_tick.append(feel)
    bot.go((5, 64, 2), within=100)
    bot.go((9, 64, 1), within=100)
    assert touched == {"air"}


def house(door, **options):
    """A hut on bare earth, with a ladder to its loft, inside a gated fence."""
    ground = """
        FFFFFFFFF
        F..PPPPPF
        g..d..HPF
        F..P...PF
        F..PPPPPF
        FFFFFFFFF
    """
    upper = ground.replace("F", ".").replace("g", ".").replace("d", "u")
    loft = upper.replace("u..H", "PPPH").replace("P...P", "PPPPP")
    legend = {
        "F": "oak_fence[north=true,south=true,east=true,west=true]",
        "g": "oak_fence_gate[facing=east]",
        "d": f"{door},half=lower]",
        "u": f"{door},half=upper]",
        "H": "ladder[facing=west]",
    }
    return walker([ground, upper, loft], (0, 64, 2), legend, origin=(3, 64, 0), **options)


@both_ways
@pytest.mark.parametrize("facing", ["east", "west"])
def test_gate_and_door_are_used_and_closed_again(facing, link):
    bot = house(f"oak_door[facing={facing}", give={"iron_pickaxe": 1}, **link)
    bot.go((8, 67, 3), within=260)
    terrain = bot.sandbox.terrain
    for pos in ((3, 64, 2), (6, 64, 2)):
        assert [changed for changed, _, _ in bot.changed].count(pos) == 2
        assert terrain.properties(pos)["open"] == "false"
    assert not bot.broken
    assert not bot.harm


def test_an_open_door_is_left_open():
    bot = house("oak_door[facing=east,open=true")
    bot.go((8, 64, 3), within=150)
    assert {pos for pos, block, _ in bot.changed if block != "oak_fence"} == {(3, 64, 2)}


def test_a_house_with_an_iron_door_is_not_tunnelled_into():
    bot = house("iron_door[facing=east", give={"iron_pickaxe": 1})
    bot.put((9, 66, 2), "oak_planks")
    with pytest.raises(Failure) as raised:
        bot.go((8, 64, 3), within=300)
    assert (raised.value.reason, raised.value.place) == (Reason.LOCKED, (6, 64, 2))
    assert bot.actor.feet == (5, 64, 2)
    assert not bot.broken


@both_ways
def test_a_long_flooded_passage_is_not_swum(link):
    rock = "B" * 30
    bot = course(f"..{rock}.. " * 7 + f"B~{rock}~B " + f"B{'~' * 32}B " * 2, (0, 67), **link)
    with pytest.raises(Failure):
        bot.go((33, 67, 0))
    bot.wait(100)
    assert bot.sandbox.player("Bot").air == 300
    assert not bot.harm


@both_ways
def test_a_tree_top_is_left_through_its_leaves_and_trunk(link):
    crown = ["LLL\nLTL\nLLL", "LLL\nLLL\nLLL"]
    bot = walker(["...\n.T."] * 9 + crown, (0, 75, 0), **link)
    bot.go((6, 64, 6), within=1500)
    assert not bot.harm


def test_with_no_other_way_down_a_fall_is_taken_that_does_not_kill():
    bot = walker("B\n" * 9, (0, 73, 0))
    bot.go((5, 64, 0), within=100)
    assert bot.harm == {"damage": 6}


def test_a_fall_that_would_kill_is_refused():
    bot = walker("B\n" * 24, (0, 88, 0))
    with pytest.raises(Failure) as raised:
        bot.go((5, 64, 0))
    assert raised.value.reason is Reason.TRAPPED
    assert not bot.harm


def once_past(bot, x, happening):
    def watch():
        if bot.actor.world.motion.x > x:
            bot.on_tick.remove(watch)
            happening()

    bot.on_tick.append(watch)


@both_ways
def test_a_walk_goes_on_after_the_server_moves_the_bot(link):
    bot = walker("", (2, 64, 0), **link)
    once_past(bot, 10, lambda: bot.teleport((4, 64, 9)))
    bot.go((20, 64, 0), within=160)
    assert not bot.harm


def test_a_walk_goes_on_after_a_knock():
    bot = walker("", (2, 64, 0))
    motion = bot.actor.world.motion

    def knock():
        motion.vy, motion.vz = 0.4, 1.2

    once_past(bot, 10, knock)
    bot.go((20, 64, 0), within=130)
    assert bot.actor.feet == (20, 64, 0)


@both_ways
def test_lava_that_appears_ahead_is_walked_round(link):
    bot = walker("", (2, 64, 0), **link)
    once_past(bot, 8, lambda: bot.put((13, 63, 0), "lava"))
    bot.go((20, 64, 0), within=120)
    assert not bot.harm


def test_a_place_where_the_server_keeps_sending_the_bot_back_is_walked_round():
    bot = walker("", (2, 64, 0))

    def refuse():
        x, _, z = bot.report.position
        if (x // 1, z // 1) == (10, 0):
            bot.teleport((9, 64, 0))

    bot.on_tick.append(refuse)
    bot.go((20, 64, 0), within=160)
    assert bot.actor.feet == (20, 64, 0)


def test_a_trip_of_a_thousand_blocks_goes_in_segments():
    land = DrawnLand(DATA, "." * 1000, origin=(0, 64, 0), margin=16)
    bot = Walker(land, (0, 64, 0), view_distance=4)
    assert bot.go((1000, 64, 0), within=4500) < 1000 * 20 / 5.612 * 1.1
    assert not bot.harm


def test_a_sealed_cell_is_given_up_within_seconds_and_nothing_is_dug():
    shell = ["BBB\nBBB\nBBB", "BBB\nB.B\nBBB", "BBB\nB.B\nBBB", "BBB\nBBB\nBBB"]
    bot = walker(shell, (0, 64, 0), origin=(6, 63, 0), give={"iron_pickaxe": 1})
    with pytest.raises(Failure) as raised:
        bot.go((7, 64, 1), within=100)
    assert raised.value.reason is Reason.NO_ROUTE
    assert not bot.broken


def crags(rng, size=12):
    """Top views of uneven pillars over lava, with every kind of top that makes a step awkward."""
    tops = "BBBBBBBBIIII_/136SM"
    columns = {}
    for x, z in product(range(size), repeat=2):
        height = 6 + (x + z) // 5 + rng.choice((0, 0, 0, 0, 1, 1, -1, 3))
        columns[x, z] = "!" if rng.random() < 0.12 else "B" * height + rng.choice(tops)
    columns[0, 0], columns[size - 1, size - 1] = "B" * 7, "B" * 11
    return [
        "\n".join(
            "".join(columns[x, z][y : y + 1] or "." for x in range(size)) for z in range(size)
        )
        for y in range(16)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_route_over_random_crags_is_walked_without_harm(seed):
    rng, ends = random.Random(seed), [(0, 70, 0), (11, 74, 11)]
    start, end = rng.sample(ends, 2)
    legend = SHAPES | {"M": "magma_block"}
    while True:
        bot = walker(crags(rng), start, legend, origin=(0, 63, 0))
        route = finish(plan_walk(bot.actor.grid, start, exactly(end)))
        if route.complete and not spoilt_floors(bot.actor.grid, route.legs):
            break
    bot.go(end, within=500)
    assert not bot.harm
