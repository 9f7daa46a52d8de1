"""Every size of every field, against the game's distances for water and light."""

from itertools import product

import pytest

from aiplayer_pathfinding.blueprints.wants import Block, Farmland
from aiplayer_pathfinding.blueprints.yard import FIELDS, Yard
from aiplayer_world.geometry import SIDES

SIZES = list(product(range(3, 19), repeat=2))


def steps(a, b):
    return sum(abs(p - q) for p, q in zip(a, b, strict=True))


@pytest.mark.parametrize("crop", ["wheat", "melon_stem", "sugar_cane", "bamboo", "cactus"])
def test_each_bed_has_the_water_that_it_needs(crop):
    for size in SIZES:
        layout = FIELDS[crop](*size)
        assert layout.beds, size
        for spot in layout.trenches:
            feeding = (spring for spring in layout.springs if spring[0] == spot[0])
            assert min(steps(spot, spring) for spring in feeding) <= 7, size
        for a, b in layout.beds:
            if isinstance(layout.soil, Farmland):
                assert any(max(abs(a - x), abs(b - z)) <= 4 for x, z in layout.springs), size
            elif crop == "sugar_cane":
                assert any(steps((a, b), spot) == 1 for spot in layout.trenches), size


def test_no_cell_inside_is_dark_and_no_torch_stands_on_the_gate():
    for number, size in enumerate(SIZES[::5]):
        yard = Yard(FIELDS["bamboo"](*size), (5, 64, -3), SIDES[number % 4])
        plan = yard.blueprint()
        up, south, east = (plan.courses == plan.wants.index(Block("torch"))).nonzero()
        torches = [
            (plan.low[0] + x, plan.low[1] + y, plan.low[2] + z)
            for x, y, z in zip(east, up, south, strict=True)
        ]
        assert all(torch[::2] != yard.gate[::2] for torch in torches), size
        for cell in map(yard.cell, yard.layout.spots):
            assert min(steps(cell, torch) for torch in torches) < 14, size
