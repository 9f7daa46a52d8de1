"""Searching by sight, in rock that is drawn with a few veins. The server's land is the judge."""

import pytest

from aiplayer.skills.tuning import Sight
from aiplayer_world.geometry import Face, beside
from aiplayer_world.motion import PRONE
from tests.support.scenarios import play

LEVEL = -58
# The owner waits in a room at the diamonds' level, so that no test digs the stairs.
DEEP = f"""
fill -30 -62 -30 30 -52 30 deepslate
fill 0 {LEVEL} 0 0 {LEVEL + 1} 0 air
fill -2 {LEVEL} 0 0 {LEVEL + 1} 0 air
tp Bot 0 {LEVEL} 0
tp Owner -2 {LEVEL} 0
give Bot diamond_pickaxe
"""


def by_sight(text, **options):
    options = {"difficulty": "normal", "monsters": False, "view_distance": 3, **options}
    return play(text, None, sight=Sight.VISIBLE, **options)


def dug(played):
    return [(x, y, z) for x, y, z, _, now in played["changes"] if now == "air"]


def wall_of_ore(x, y=LEVEL + 1):
    """A ring, so that it is met whichever way the search sets out."""
    sides = ((-x, -x, x, -x), (-x, x, x, x), (-x, -x, -x, x), (x, -x, x, x))
    return "".join(f"fill {a} {y} {b} {c} {y} {d} deepslate_diamond_ore\n" for a, b, c, d in sides)


def test_peek_holes_uncover_more_than_a_tunnel_for_each_block_dug():
    played = by_sight(DEEP + "msg Bot get 1 diamond", minutes=1.2)
    holes = set(dug(played))
    uncovered = holes | {beside(cell, face) for cell in holes for face in Face}
    # A tunnel uncovers 8 for every 2, and a block in deepslate takes 18 ticks.
    assert len(holes) > 0.9 * 1.2 * 1200 / 18
    assert len(uncovered) / len(holes) > 4.1
    assert played["violations"] == []


@pytest.mark.parametrize("lag", [(0, 0), (3, 4)])
def test_it_crawls_to_a_rare_ore_and_keeps_its_trapdoor(lag):
    poses, scene = set(), DEEP + wall_of_ore(15) + "give Bot oak_trapdoor\nmsg Bot get 1 diamond"
    watch = lambda run: poses.add(run.sandbox.player("Bot").motion.pose)  # noqa: E731
    played = by_sight(scene, minutes=4, lag=lag, each_tick=watch)
    assert (played["outcome"], played["violations"], PRONE in poses) == ("done", [], True)
    assert played.rehearsal.report.inventory["oak_trapdoor"] == 1


def test_stopped_in_a_crawlway_it_gets_up():
    played = by_sight(DEEP + "give Bot oak_trapdoor")
    run, motion = played.rehearsal, lambda: played.rehearsal.sandbox.player("Bot").motion
    run.whisper("get 5 diamonds")
    run.until(lambda: motion().pose is PRONE)
    run.run(220)
    assert motion().pose is PRONE
    run.ask("stop")
    run.until(lambda: motion().pose is not PRONE, 100)
    assert run.report.violations == []


def test_a_vein_is_followed_round_a_corner():
    """The second block touches the first by an edge only, and the room shows neither side of it."""
    vein = [(1, LEVEL + 1, 0), (2, LEVEL + 1, 1)]
    ore = "".join("setblock {} {} {} deepslate_diamond_ore\n".format(*pos) for pos in vein)
    played = by_sight(DEEP + ore + "msg Bot get 2 diamonds", minutes=0.5)
    assert played["outcome"] == "done"


CAVE = "fill -12 30 -12 12 40 12 air\n"


def in_cave(x, y, z):
    return max(abs(x), abs(z)) <= 12 and 30 <= y <= 40


def test_among_monsters_the_stairs_go_round_a_cave():
    scene = (
        f"{CAVE}fill -40 15 -40 40 15 40 iron_ore\ngive Bot diamond_pickaxe\nmsg Bot get 1 raw iron"
    )
    played = by_sight(scene, minutes=4)
    assert played["outcome"] == "done"
    assert not any(in_cave(*beside(cell, face)) for cell in dug(played) for face in Face)


def test_where_ore_leaves_a_hole_into_a_cave_that_is_closed():
    scene = """
        fill 2 14 -4 8 18 4 air
        fill -2 14 0 0 15 0 air
        fill 1 14 0 1 15 0 iron_ore
        tp Bot 0 14 0
        tp Owner -2 14 0
        give Bot diamond_pickaxe
        give Bot cobblestone 8
        msg Bot get 3 raw iron
    """
    run = by_sight(scene, minutes=0.4).rehearsal
    assert run.report.inventory["raw_iron"] == 2
    assert all({run.block((x, y, 0)) for x in (1, 2)} != {"air"} for y in (14, 15))


def test_stairs_are_lit_with_coal_from_their_walls():
    """Light loses a level with each block, and monsters spawn only where none is left."""
    scene = """
        fill -40 57 -40 40 57 40 coal_ore
        fill -40 15 -40 40 15 40 iron_ore
        give Bot diamond_pickaxe
        give Bot stick 12
        msg Bot get 1 raw iron
    """
    played = by_sight(scene, minutes=4)
    light, terrain = played.rehearsal.sandbox.level.mobs.habitat.light, played.rehearsal.block
    floors = [p for p in dug(played) if 26 < p[1] < 52 and terrain(beside(p, Face.DOWN)) == "stone"]
    assert len(floors) > 20
    assert [pos for pos in floors if not light.levels(pos)[1]] == []


def test_after_a_death_below_it_walks_down_its_own_stairs_for_its_things():
    run = by_sight(f"{CAVE}give Bot diamond_pickaxe\ngive Bot diamond 9").rehearsal
    run.whisper("get 1 raw iron")
    run.until(lambda: run.report.position[1] < 26, 3000)
    run.sandbox.kill("Bot")
    run.run(60)
    assert run.until(lambda: run.report.inventory.get("diamond") == 9) < 40 * 20
