from collections import Counter
from random import Random

import pytest

from aiplayer.sandbox.blocks.nature import Nature
from aiplayer_world.gamedata import load
from tests.support.drawn import block_state, drawn

DATA = load(775)
BLOCKS = DATA.blocks
LEGEND = {
    "g": "gravel",
    "s": "sand",
    "L": "lava",
    "t": "torch",
    "w": "wall_torch[facing=east]",
    "v": "vine[west=true]",
    "T": "oak_log",
    "1": "oak_leaves[distance=1]",
    "2": "oak_leaves[distance=2]",
    "P": "oak_leaves[distance=1,persistent=true]",
}


class Scene:
    """A drawn world with nature at work in it. Heights are counted from the floor."""

    def __init__(self, layers="", legend=None, nether=False):
        self.terrain = drawn(layers, LEGEND | (legend or {}))
        self.dropped = Counter()
        self.nature = Nature(DATA, self.terrain, Random(0), self._drop, nether)

    def _drop(self, place, stack):
        self.dropped[stack.item] += stack.count

    def put(self, text, x, y=0, z=0):
        self.terrain.set(x, 64 + y, z, block_state(BLOCKS, text))
        return self

    def run(self, ticks):
        for _ in range(ticks):
            self.nature.tick()
        return self

    def name(self, x, y=0, z=0):
        return self.terrain.name((x, 64 + y, z))

    def level(self, x, y=0, z=0):
        level = BLOCKS.properties(self.terrain.get(x, 64 + y, z)).get("level")
        return level and int(level)

    def count(self, name):
        return BLOCKS.mask([name])[self.terrain.region((-16, 48, -16), (32, 96, 16))].sum()


@pytest.mark.parametrize(
    ("fluid", "nether", "delay", "levels"),
    [
        ("water", False, 5, [1, 2, 3, 4, 5, 6, 7]),
        ("lava", False, 30, [2, 4, 6]),
        ("lava", True, 10, [1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_a_source_spreads_a_block_at_a_time_into_a_diamond(fluid, nether, delay, levels):
    scene = Scene(nether=nether).put(fluid, 0)
    for x, level in enumerate(levels, 1):
        assert scene.run(delay - 1).level(x) is None
        assert scene.run(1).level(x) == level
    assert scene.run(200).count(fluid) == 2 * len(levels) * (len(levels) + 1) + 1
    assert scene.put("air", 0).run(600).count(fluid) == 0


@pytest.mark.parametrize(("hole", "seen"), [(1, True), (5, True), (6, False)])
def test_water_makes_for_a_drop_within_five_blocks(hole, seen):
    scene = Scene().put("air", hole, -1).put("water", 0).run(100)
    assert scene.level(hole, -1) == 8
    assert (scene.name(-1) == "air") == seen


def test_falling_water_spreads_anew_where_it_lands():
    scene = Scene().put("water", 0, 4).run(200)
    assert [scene.level(0, y) for y in range(5)] == [8, 8, 8, 8, 0]
    assert (scene.level(8), scene.level(9)) == (7, None)  # the source also feeds a fall each side


@pytest.mark.parametrize(("fluid", "level"), [("water", 0), ("lava", 2)])
def test_only_water_makes_a_source_between_two(fluid, level):
    assert Scene().put(fluid, 0).put(fluid, 2).run(100).level(1) == level


def test_still_water_waits_until_its_wall_is_dug():
    scene = Scene("~#").run(50)
    assert scene.count("water") == 1
    assert scene.put("air", 1).run(5).level(1) == 1


def test_water_washes_a_torch_away_but_not_a_ladder():
    scene = Scene("t.H#", {"H": "ladder[facing=west]"}).put("water", 1).run(20)
    assert (scene.name(0), scene.name(2), scene.dropped) == ("water", "ladder", {"torch": 1})


def test_water_turns_a_lava_source_to_obsidian():
    assert Scene("L").put("water", 2).run(5).name(0) == "obsidian"


def test_water_turns_running_lava_to_cobblestone():
    scene = Scene().put("lava", 0).run(100).put("water", 4).run(1)
    assert (scene.name(3), scene.name(0)) == ("cobblestone", "lava")


def test_lava_falling_on_water_makes_stone():
    assert Scene("~").put("lava", 0, 1).run(30).name(0) == "stone"


def test_nothing_flows_into_or_hangs_on_a_missing_chunk():
    scene = Scene().put("water", -16).run(100)
    assert (scene.name(-17), scene.level(-15)) == ("unloaded", 1)


@pytest.mark.parametrize(("drop", "ticks"), [(1, 7), (3, 13), (10, 24)])
def test_gravel_waits_two_ticks_and_falls_with_gravity(drop, ticks):
    # After n ticks it has fallen 2n - 98(1 - 0.98^n) blocks; the first is the tick it comes loose.
    scene = Scene().put("gravel", 0, drop)
    assert scene.run(1).name(0, drop) == "gravel"
    assert scene.run(1).name(0, drop) == "air"
    assert scene.run(ticks - 2).name(0) == "air"
    assert scene.run(1).name(0) == "gravel"


def test_a_pillar_comes_down_in_order():
    scene = Scene("g\ns\ng\n#\n.").put("air", 0, 1).run(40)
    assert [scene.name(0, y) for y in range(4)] == ["gravel", "sand", "gravel", "air"]


def test_floating_gravel_stays_until_a_neighbour_changes_and_then_all_falls():
    scene = Scene("#ggg\n....").run(100)
    assert scene.name(3, 1) == "gravel"
    scene.put("air", 0, 1).run(40)
    assert [scene.name(x) for x in (1, 2, 3)] == ["gravel"] * 3


@pytest.mark.parametrize(
    ("below", "then", "dropped"),
    [
        ("torch", "torch", 1),
        ("stone_slab", "stone_slab", 1),
        ("fern", "sand", 0),
        ("lava", "sand", 0),
    ],
)
def test_what_sand_lands_in(below, then, dropped):
    scene = Scene("b", {"b": below}).put("sand", 0, 3).run(30)
    assert (scene.name(0), scene.dropped["sand"]) == (then, dropped)


@pytest.mark.parametrize(
    ("block", "dropped"),
    [("poppy", {"poppy": 1}), ("snow", {}), ("torch", {"torch": 1}), ("cactus", {"cactus": 1})],
)
def test_things_break_when_their_ground_goes(block, dropped):
    scene = Scene("b", {"b": block}).put("dirt", 0, -1).run(5)
    assert scene.name(0) == block
    assert scene.put("air", 0, -1).run(1).name(0) == "air"
    assert scene.dropped == dropped


def test_a_stalk_breaks_from_the_cut_upwards():
    scene = Scene("c\nc\nc\nc", {"c": "sugar_cane"}).put("air", 0, 1).run(3)
    assert (scene.count("sugar_cane"), scene.dropped) == (1, {"sugar_cane": 2})


@pytest.mark.parametrize("cut", [-1, 1])
def test_a_tall_flower_goes_whole_and_drops_once(cut):
    scene = Scene("u\nl", {"u": "lilac[half=upper]", "l": "lilac[half=lower]"})
    assert scene.put("air", 0, cut).run(1).count("lilac") == 0
    assert scene.dropped == {"lilac": 1}


def test_a_wall_torch_needs_its_wall_and_not_the_floor():
    scene = Scene("#w").put("air", 1, -1).run(1)
    assert scene.name(1) == "wall_torch"
    assert scene.put("air", 0).run(1).dropped == {"torch": 1}


def test_vines_hang_from_each_other():
    scene = Scene("#v\n#v\n.v").put("air", 0, 1).run(1)
    assert scene.count("vine") == 3
    assert scene.put("air", 0, 2).run(1).count("vine") == 0


def test_kelp_leaves_its_water_behind():
    scene = Scene("k\np\n#", {"k": "kelp", "p": "kelp_plant"}).put("air", 0).run(1)
    assert (scene.name(0, 1), scene.name(0, 2), scene.dropped) == ("water", "water", {"kelp": 2})


def test_leaves_last_while_a_log_feeds_them_or_if_a_player_placed_them():
    scene = Scene("PT121T").put("air", 1).run(20_000)
    assert scene.count("oak_leaves") == 4
    assert BLOCKS.properties(scene.terrain.get(2, 64, 0))["distance"] == "3"
    assert scene.put("air", 5).run(20_000).count("oak_leaves") == 1


def test_half_of_the_loose_leaves_go_in_47_seconds():
    scene = Scene(["T" * 30, "1" * 30] * 10)
    for x in range(30):
        for y in range(0, 20, 2):
            scene.put("air", x, y)
    assert scene.run(946).count("oak_leaves") == pytest.approx(150, abs=25)
    assert scene.dropped["oak_sapling"] > 0


@pytest.mark.parametrize("seed", range(5))
def test_random_digging_loses_no_gravel_and_comes_to_rest(seed):
    rng = Random(seed)
    layers = ["\n".join("".join(rng.choices("###gg..~", k=5)) for _ in range(5)) for _ in range(5)]
    scene = Scene(layers)
    gravel = scene.count("gravel")
    for _ in range(30):
        place = [rng.randrange(5) for _ in range(3)]
        if scene.name(*place) == "stone":
            scene.put("air", *place).run(rng.randrange(4))
    assert scene.run(400).count("gravel") + scene.dropped["gravel"] == gravel
    changes = []
    scene.terrain.block_listeners.append(lambda *change: changes.append(change))
    scene.run(100)
    assert changes == []
