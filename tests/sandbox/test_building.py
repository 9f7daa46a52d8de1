"""Blocks go in the way round that vanilla gives. The bot stands west of them, looking east."""

import pytest

from aiplayer_world.geometry import Face
from aiplayer_world.physics import Controls
from tests.support.handling import loose, seen
from tests.support.practice import Practice

AHEAD, FLOOR, WALL = (2, 64, 0), (2, 63, 0), (3, 64, 0)
ON_FLOOR = FLOOR, Face.UP, (2.5, 64, 0.5)
LOW_ON_WALL, HIGH_ON_WALL = ((WALL, Face.WEST, (3, y, 0.5)) for y in (64.25, 64.75))


def place(practice, clicked, face, point):
    practice.body.look_at(point)
    practice.run()
    practice.body.use_on_block(clicked, face, point)
    practice.run(2)


@pytest.mark.parametrize(
    ("item", "aim", "expected"),
    [
        ("oak_stairs", ON_FLOOR, {"facing": "east", "half": "bottom", "shape": "straight"}),
        ("oak_stairs", HIGH_ON_WALL, {"facing": "east", "half": "top"}),
        ("oak_slab", LOW_ON_WALL, {"type": "bottom"}),
        ("oak_slab", HIGH_ON_WALL, {"type": "top"}),
        ("oak_trapdoor", HIGH_ON_WALL, {"facing": "west", "half": "top"}),
        ("oak_log", ON_FLOOR, {"axis": "y"}),
        ("oak_fence", ON_FLOOR, {"east": "true", "west": "false", "north": "false"}),
        ("oak_fence_gate", ON_FLOOR, {"facing": "east", "open": "false"}),
        ("glass_pane", ON_FLOOR, {"east": "true", "west": "false"}),
        ("chest", ON_FLOOR, {"facing": "west", "type": "single"}),
        ("barrel", ON_FLOOR, {"facing": "west"}),
        ("campfire", ON_FLOOR, {"facing": "east", "lit": "true"}),
        ("ladder", LOW_ON_WALL, {"facing": "west"}),
        ("vine", LOW_ON_WALL, {"east": "true"}),
    ],
)
def test_the_state_follows_the_click_and_the_look(item, aim, expected):
    practice = Practice(".#", give={item: 1})
    place(practice, *aim)
    assert seen(practice, AHEAD).items() >= {"name": item, **expected}.items()


@pytest.mark.parametrize(
    ("there", "aim"),
    [
        ("bottom", (AHEAD, Face.UP, (2.5, 64.5, 0.5))),
        ("bottom", HIGH_ON_WALL),
        ("top", ON_FLOOR),
    ],
)
def test_a_second_slab_makes_a_double_one(there, aim):
    practice = Practice("s#", {"s": f"oak_slab[type={there}]"}, give={"oak_slab": 1})
    place(practice, *aim)
    assert (seen(practice, AHEAD)["type"], practice.report.inventory) == ("double", {})


@pytest.mark.parametrize(
    ("facing", "shape"),
    [("north", "outer_left"), ("south", "outer_right"), ("east", "straight")],
)
def test_stairs_turn_a_corner(facing, shape):
    practice = Practice(".s", {"s": f"oak_stairs[facing={facing}]"}, give={"oak_stairs": 1})
    place(practice, *ON_FLOOR)
    assert seen(practice, AHEAD)["shape"] == shape


@pytest.mark.parametrize(
    ("neighbour", "joined"),
    [
        ("birch_fence", "true"),
        ("nether_brick_fence", "false"),
        ("oak_fence_gate[facing=north]", "true"),
        ("oak_fence_gate[facing=east]", "false"),
        ("oak_leaves[persistent=true]", "false"),
        ("pumpkin", "false"),
        ("oak_slab", "false"),
    ],
)
def test_a_fence_reaches_out_to_a_new_neighbour(neighbour, joined):
    practice = Practice("f", {"f": "oak_fence"})
    practice.put(WALL, neighbour)
    practice.run()
    assert seen(practice, AHEAD)["east"] == joined


def test_a_gate_opens_away_from_the_player():
    practice = Practice("g", {"g": "oak_fence_gate[facing=west]"})
    practice.use(AHEAD)
    assert seen(practice, AHEAD).items() >= {"facing": "east", "open": "true"}.items()


@pytest.mark.parametrize(
    ("z", "beside", "hinge"),
    [
        (0.25, {}, "left"),
        (0.75, {}, "right"),
        (0.25, {(2, 64, 1): "stone"}, "right"),
        (0.75, {(2, 65, -1): "stone"}, "left"),
        (0.25, {(2, 64, -1): "oak_door", (2, 65, -1): "oak_door[half=upper]"}, "right"),
    ],
)
def test_a_door_hinges_away_from_its_twin_or_at_the_wall_or_where_clicked(z, beside, hinge):
    practice = Practice(give={"oak_door": 1})
    for pos, block in beside.items():
        practice.put(pos, block)
    place(practice, FLOOR, Face.UP, (2.5, 64, z))
    for y, half in ((64, "lower"), (65, "upper")):
        expected = {"half": half, "hinge": hinge, "facing": "east"}
        assert seen(practice, (2, y, 0)).items() >= expected.items()


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_bed_lies_with_its_head_away_from_the_player(version):
    practice = Practice(version=version, give={"red_bed": 1})
    place(practice, *ON_FLOOR)
    lying = [(seen(practice, pos)["part"], seen(practice, pos)["facing"]) for pos in (AHEAD, WALL)]
    assert lying == [("foot", "east"), ("head", "east")]


@pytest.mark.parametrize("broken", [0, 1])
@pytest.mark.parametrize(
    ("item", "cells"), [("red_bed", (AHEAD, WALL)), ("oak_door", (AHEAD, (2, 65, 0)))]
)
def test_breaking_either_part_takes_both_and_drops_one(item, cells, broken):
    practice = Practice(give={item: 1})
    place(practice, *ON_FLOOR)
    practice.sandbox.teleport("Bot", (2.5, 64, 2.5))
    practice.run(3)
    practice.dig(cells[broken])
    assert [seen(practice, cell)["name"] for cell in cells] == ["air", "air"]
    assert loose(practice) == {item: 1}


@pytest.mark.parametrize(
    ("item", "picture", "floor"),
    [
        ("red_bed", ".#", "stone"),
        ("oak_door", "#\n.", "stone"),
        ("oak_door", "", "oak_slab"),
        ("torch", "", "oak_leaves[persistent=true]"),
        ("wheat_seeds", "", "dirt"),
        ("sugar_cane", "", "sand"),
        ("cactus", "", "dirt"),
        ("cactus", ".#", "sand"),
        ("bamboo", "", "stone"),
        ("oak_sapling", "", "sand"),
    ],
)
def test_without_room_or_the_right_ground_nothing_is_placed(item, picture, floor):
    practice = Practice(picture, give={item: 1})
    practice.put(FLOOR, floor)
    place(practice, *ON_FLOOR)
    assert (practice.block(AHEAD), practice.report.inventory) == ("air", {item: 1})
    assert practice.rules_broken == {"place"}


@pytest.mark.parametrize("holder", ["oak_fence", "oak_slab[type=top]", "oak_stairs[half=top]"])
def test_a_torch_stands_on_a_post_or_a_whole_top(holder):
    practice = Practice("x", {"x": holder}, give={"torch": 1})
    place(practice, AHEAD, Face.UP, (2.5, 65, 0.5))
    assert seen(practice, (2, 65, 0)) == {"name": "torch"}


@pytest.mark.parametrize(("sneak", "above"), [(False, "air"), (True, "dirt")])
@pytest.mark.parametrize("usable", ["chest", "smoker", "oak_trapdoor"])
def test_sneaking_places_against_a_block_that_would_react(usable, sneak, above):
    practice = Practice("x", {"x": usable}, give={"dirt": 1})
    practice.body.controls = Controls(sneak=sneak)
    practice.use(AHEAD, Face.UP)
    assert seen(practice, (2, 65, 0)) == {"name": above}


@pytest.mark.parametrize(
    ("tool", "block", "after"),
    [
        ("stone_axe", "oak_log[axis=z]", {"name": "stripped_oak_log", "axis": "z"}),
        ("stone_axe", "warped_hyphae", {"name": "stripped_warped_hyphae", "axis": "y"}),
        ("stone_hoe", "dirt", {"name": "farmland", "moisture": "0"}),
    ],
)
def test_a_tool_works_a_block_once_for_a_point_of_wear(tool, block, after):
    practice = Practice("x", {"x": block}, give={tool: 1})
    practice.use(AHEAD)
    practice.use(AHEAD)
    assert (seen(practice, AHEAD), practice.world.inventory.held.damage) == (after, 1)


@pytest.mark.parametrize(
    ("water", "after"),
    [(AHEAD, "red_concrete"), (WALL, "red_concrete"), ((4, 63, 0), "red_concrete_powder")],
)
def test_powder_placed_in_or_beside_water_is_concrete(water, after):
    practice = Practice(give={"red_concrete_powder": 1})
    practice.put(water, "water")
    place(practice, *ON_FLOOR)
    assert seen(practice, AHEAD) == {"name": after}


@pytest.mark.parametrize(
    ("water", "powder", "concrete"), [((4, 64, 0), AHEAD, AHEAD), (FLOOR, (2, 68, 0), FLOOR)]
)
def test_powder_hardens_when_water_reaches_it_or_it_falls_in(water, powder, concrete):
    practice = Practice()
    practice.put(water, "water")
    practice.put(powder, "red_concrete_powder")
    practice.run(25)
    assert seen(practice, concrete) == {"name": "red_concrete"}
