"""Ways that players build, walked there and back in the sandbox. All must stay as it was found."""

from contextlib import suppress

import pytest

from aiplayer.skills.failure import Failure, Reason
from tests.support.buildings import KIT, not_as_found, site_of, tour
from tests.support.interiors import interior
from tests.support.scenarios import play
from tests.support.schematics import read, turned
from tests.support.walks import LAGGY, walker


def door(kind, lower, upper, state):
    return {lower: f"{kind}[{state},half=lower]", upper: f"{kind}[{state},half=upper]"}


PARTS = {
    "H": "ladder[facing=west]",
    "t": "oak_trapdoor[facing=west,half=top]",
    "%": "oak_trapdoor[facing=west,half=top,waterlogged=true]",
    "m": "oak_trapdoor[facing=west,half=bottom]",
    "e": "oak_trapdoor[facing=east,half=top]",
    "|": "oak_trapdoor[facing=west,open=true]",
    "!": "oak_trapdoor[facing=west,half=top,open=true]",
    "_": "stone_slab[type=bottom]",
    "-": "stone_slab[type=top]",
    "/": "stone_stairs[facing=east]",
    "F": "oak_fence[north=true,south=true]",
    "V": "vine[north=true]",
    "c": "red_carpet",
    "h": "chest",
    "l": "lantern[hanging=true]",
    "o": "composter",
    "4": "snow[layers=4]",
    "S": "scaffolding[distance=0]",
    "J": "scaffolding[distance=1,bottom=true]",
    "^": "bubble_column[drag=false]",
    "v": "bubble_column[drag=true]",
    "s": "soul_sand",
    "M": "magma_block",
    "n": "oak_wall_sign[facing=south]",
    "w": "tripwire[attached=true,north=true,south=true]",
    "x": "cobweb",
    "f": "campfire[lit=false]",
    "g": "oak_fence_gate[facing=east]",
    **door("waxed_copper_door", "k", "K", "facing=east"),
    **door("oak_door", "d", "u", "facing=west"),
}

# Side views, walled in: the picture, where to start, where to end, and the most ticks each way.
THERE_AND_BACK = {
    "hatch": ("BtB BHB .HB .HB", (0, 64), (2, 68), 110),
    "hatch set low": ("BmB BHB .HB .HB", (0, 64), (0, 68), 110),
    "hatch that faces away from its ladder": ("BeB BHB .HB .HB", (0, 64), (2, 68), 130),
    "hatch in mid-shaft": (".HB BHB BtB BHB .HB .HB", (0, 64), (2, 70), 150),
    "ladder that stops short": ("B.B BHB .HB .HB", (0, 64), (2, 68), 110),
    "ladder that begins high": (".HB .HB .HB ..B", (0, 64), (2, 68), 90),
    "row of vines": ("BBBBB ..... .VV.. B..BB B..BB B..BB B..BB", (0, 68), (4, 68), 90),
    "low way off a ladder": ("BHB .HB .HB .BB", (0, 64), (2, 68), 110),
    "trapdoors for a door": (".B. " * 5 + ".!. .|.", (0, 64), (2, 64), 90),
    "copper door": (".B. " * 5 + ".K. .k.", (0, 64), (2, 64), 50),
    "two doors in a row": (".BB. " * 5 + ".uK. .dk.", (0, 64), (3, 64), 90),
    "door at the top of stairs": ("..B. " * 5 + "..u. ..d. ./BB", (0, 64), (3, 65), 70),
    "two gates in a row": (".BB. " * 5 + ".... .gg.", (0, 64), (3, 64), 90),
    "slab overhead": (".BBB. " * 5 + ".---. .....", (0, 64), (4, 64), 90),
    "slab underfoot": (".BBB. " * 5 + "..... .___.", (0, 64), (4, 64), 90),
    "lantern overhead": (".BBB. " * 4 + "..l.. ..... .___.", (0, 64), (4, 64), 90),
    "snow under a beam": (".P. " * 5 + "... .4.", (0, 64), (2, 64), 60),
    "carpet under a trapdoor": (".BB. " * 5 + ".tt. .cc.", (0, 64), (3, 64), 70),
    "carpet on a fence": (".c. .F.", (0, 64), (2, 64), 50),
    "chest, then a fence": ("hhF.", (0, 65), (2, 66), 50),
    "stairs under a low ceiling": ("BB... B.... ..... ..../ .../B ../BB", (0, 64), (4, 67), 60),
    "into a composter": (".o", (0, 64), (1, 64), 50),
    "bridge of cold campfires": ("BfffB " + "B...B " * 5, (0, 70), (4, 70), 50),
    "bridge of trapdoors": ("BmmmB " + "B...B " * 5, (0, 70), (4, 70), 50),
    "scaffolding": (".SB " * 9, (0, 64), (2, 73), 130),
    "scaffolding that juts out": (".SJB " + ".S.. " * 7, (0, 64), (3, 72), 130),
    "cobweb": (".B. " * 5 + "... .x.", (0, 64), (2, 64), 150),
    "tripwire in a corridor": (".BBB. " * 5 + "..... ..w..", (0, 64), (4, 64), 60),
}
ONE_WAY = {
    "lift up": (".B^B " * 14 + ".n^B .n^B BBsB", (0, 65), (3, 81), 90),
    "lift up to a side door": (
        ".B^BB " * 8 + ".B^n. .B^n. " + ".B^BB " * 6 + ".n^BB .n^BB BBsBB",
        (0, 65),
        (4, 73),
        90,
    ),
    "lift behind a door": (".B^B " * 14 + ".K^B .k^B BBsB", (0, 65), (3, 81), 110),
    "lift that ends under the deck": (
        "BB.B " + ".B^B " * 8 + ".n^B .n^B BBsB",
        (0, 65),
        (3, 76),
        90,
    ),
    "lift under a hatch": ("BB%B " + ".B^B " * 8 + ".n^B .n^B BBsB", (0, 65), (3, 76), 130),
    "shaft of still water": (".B~B " * 12 + ".n~B .n~B", (0, 64), (3, 78), 220),
    "lift down": (".BvB " * 24 + ".nvB .nvB BBMB", (3, 91), (0, 65), 200),
    "lift down to a side door": (
        "BBvB " * 6 + ".nvB .nvB " + "BBvB " * 6 + "BBMB",
        (3, 79),
        (0, 71),
        120,
    ),
    "long lift on one breath": (".B^B " * 200 + ".n^B .n^B BBsB", (0, 65), (3, 267), 600),
    "hatch over a drop": ("BtB ... ...", (0, 67), (2, 64), 70),
}


def each_and_with_lag(names, *lagging):
    cases = [pytest.param(name, {}, id=name) for name in names]
    cases += [pytest.param(name, LAGGY, id=f"{name}, laggy") for name in lagging]
    return pytest.mark.parametrize(("name", "link"), cases)


def built(picture, start, parts=PARTS, **options):
    picture = picture.replace(" ", "\n")
    return walker(picture, (*start, 0), parts, walled=True, give=KIT, **options)


def arrives(bot, end, ticks):
    bot.go(end, within=ticks)
    x, y, z = bot.report.position
    assert (x // 1, (y + 0.8) // 1, z // 1) == end
    assert not bot.harm


@each_and_with_lag(THERE_AND_BACK, "hatch", "two doors in a row", "scaffolding", "slab overhead")
def test_a_way_is_walked_there_and_back_and_left_as_found(name, link):
    picture, start, end, ticks = THERE_AND_BACK[name]
    bot = built(picture, start, **link)
    for place in (end, start):
        arrives(bot, (*place, 0), ticks + 60 * bool(link))
        assert not not_as_found(bot)


@each_and_with_lag(ONE_WAY, "lift up", "lift down")
def test_a_way_that_leads_in_one_direction_is_taken(name, link):
    picture, start, end, ticks = ONE_WAY[name]
    bot = built(picture, start, **link)
    arrives(bot, (*end, 0), ticks + 20 * bool(link))
    assert not not_as_found(bot)


def test_a_hatch_over_a_drop_into_water_is_taken_though_it_cannot_be_shut_behind():
    bot = built("BtB " + "B.B " * 11 + "B.. B.. B~B", (0, 79))
    arrives(bot, (2, 65, 0), 110)
    assert not_as_found(bot) == [(1, 78, 0)]


def test_a_tripwire_is_jumped_where_there_is_room():
    bot = built("...w...", (0, 64))
    arrives(bot, (6, 64, 0), 70)
    assert not bot.changed


WIRING = {
    **door("iron_door", "i", "I", "facing=east"),
    "b": "stone_button[face=wall,facing=west]",
    "q": "oak_button[face=wall,facing=east]",
    "p": "stone_pressure_plate",
    "y": "lever[face=wall,facing=west]",
    "Y": "lever[face=floor]",
    "=": "redstone_wire[east=side,west=side]",
    "r": "repeater[facing=west,delay=2]",
    "T": "iron_trapdoor[facing=west,half=top]",
    "O": "oak_button[face=floor]",
    "W": "oak_button[face=ceiling]",
    "H": "ladder[facing=west]",
    **door("oak_door", "d", "u", "facing=east"),
}
WALL = "...B... " * 4
SWITCHED = {
    "buttons": (WALL + "..bBq.. ...I... ...i...", (0, 64), (6, 64)),
    "plates": (WALL + "...B... ...I... ..pip..", (0, 64), (6, 64)),
    "button out, plate in": (WALL + "..bB... ...I... ...ip..", (0, 64), (6, 64)),
    "plates at a wooden door": (WALL + "...B... ...u... ..pdp..", (0, 64), (6, 64)),
    "plate inside a wooden door": (WALL + "...B... ...u... ...dp..", (0, 64), (6, 64)),
    "iron hatch": ("..O BTB WHB .HB .HB", (0, 64), (2, 68)),
    "lever": (WALL + "..yB... ...I... ...i...", (0, 64), (6, 64)),
    "distant lever": ("..........B. " * 5 + "..........I. .Y=======ri.", (0, 64), (11, 64)),
}


@each_and_with_lag(SWITCHED, "buttons", "plates", "plates at a wooden door", "lever")
def test_a_door_is_opened_by_its_switch_and_all_is_as_found_after_the_way_back(name, link):
    picture, start, end = SWITCHED[name]
    bot = built(picture, start, WIRING, **link)
    for place in (end, start):
        arrives(bot, (*place, 0), 200)
    bot.wait(40)
    assert not not_as_found(bot)
    terrain = bot.sandbox.terrain
    assert all(terrain.properties(pos).get("open") != "true" for pos, _, _ in bot.changed)


def test_a_switch_that_is_not_wired_to_the_door_is_left_alone():
    bot = built(WALL + "...B... ...I... .Y.i...", (0, 64), WIRING)
    with pytest.raises(Failure) as raised:
        bot.go((6, 64, 0))
    assert (raised.value.reason, bot.changed) == (Reason.LOCKED, [])


def test_a_lever_whose_signal_dies_on_the_way_is_put_back():
    bot = built(
        "..................B. " * 5 + "..................I. .Y================i.", (0, 64), WIRING
    )
    with pytest.raises(Failure) as raised:
        bot.go((19, 64, 0))
    assert (raised.value.reason, not_as_found(bot)) == (Reason.LOCKED, [])


@pytest.mark.parametrize("ticks", range(6, 54, 6))
def test_a_hatch_is_shut_again_whenever_the_walk_is_stopped(ticks):
    picture, start, end, _ = THERE_AND_BACK["hatch"]
    bot = built(picture, end)
    with suppress(TimeoutError):
        bot.go((*start, 0), within=ticks)
    bot.actor.routine.stop()
    bot.wait(60)
    assert (not_as_found(bot), bot.harm) == ([], {})


def test_a_double_door_is_passed_by_the_leaf_whose_plate_is_trodden():
    parts = {
        **door("iron_door", "i", "I", "facing=east,hinge=left"),
        **door("iron_door", "j", "J", "facing=east,hinge=right"),
        "p": "oak_pressure_plate",
    }
    layers = ["BBBBB\n.pipB\n.pjpB\nBBBBB"]
    layers += ["BBBBB\n..I.B\n..J.B\nBBBBB", "BBBBB\n" * 4]
    bot = walker(layers, (-2, 64, 1), parts)
    arrives(bot, (3, 64, 2), 100)
    arrives(bot, (-2, 64, 2), 100)
    bot.wait(30)
    assert all(bot.sandbox.terrain.properties((2, 64, z))["open"] == "false" for z in (1, 2))


def test_a_goal_in_a_doorway_is_reached_and_the_door_shut():
    bot = built(".B. " * 5 + ".K. .k.", (0, 64))
    arrives(bot, (1, 64, 0), 60)
    assert not not_as_found(bot)
    arrives(bot, (0, 64, 0), 60)
    assert not not_as_found(bot)


@pytest.mark.parametrize("way", ["lift", "scaffolding"])
def test_it_comes_to_an_owner_on_a_deck_by_the_way_that_was_built(way):
    ways = {
        "lift": "fill 2 63 -1 4 79 1 glass\nsetblock 2 64 0 oak_wall_sign[facing=south]\n"
        "setblock 2 65 0 oak_wall_sign[facing=south]\nsetblock 3 63 0 soul_sand\n"
        "fill 3 64 0 3 79 0 water",
        "scaffolding": "fill 3 64 0 3 79 0 scaffolding[distance=0]",
    }
    scene = f"fill 4 79 -3 10 79 3 oak_planks\n{ways[way]}\ngive Bot dirt 64\ntp Owner 9 80 0\n"
    played = play(scene + "#wait 2\nmsg Bot come here", None, view_distance=2, minutes=1)
    assert (played["outcome"], played["changes"], played["violations"]) == ("done", [], [])


def test_every_room_of_a_cottage_is_reached(shared):
    site = site_of(turned(read(shared / "schematics/cottage-v3.schem"), 1, mirrored=True))
    walks = list(tour(site, site.rooms(), view_distance=2))
    assert len(walks) >= 3
    assert [walk for walk in walks if walk.faults or walk.faults_back] == []


def test_every_room_of_a_cluttered_house_is_reached():
    site = site_of(interior(6))
    walks = list(tour(site, site.rooms(), view_distance=2))
    assert {walk.room[1] >= 68 for walk in walks} == {False, True}
    assert [walk for walk in walks if walk.faults] == []


CELLAR = (
    "fill 7 59 -3 13 63 3 stone_bricks hollow\nfill 12 60 0 12 62 0 ladder[facing=west]\n"
    "setblock 12 63 0 oak_trapdoor[facing=west,half=top]\ngive Bot iron_pickaxe 1\ntp Bot 9 60 0\n"
)


@pytest.mark.parametrize("order", ["go to 120 64 0", "get 1 raw iron", "come here"])
def test_a_cellar_is_left_by_its_hatch_wherever_the_work_lies(order):
    scene = f"{CELLAR}setblock 30 56 0 iron_ore\n#wait 1\nmsg Bot {order}"
    played = play(scene, None, view_distance=3, minutes=2)
    assert (played["outcome"], played["violations"]) == ("done", [])
    assert [change for change in played["changes"] if 5 <= change[0] <= 15] == []
