"""An order that is given at sea."""

import pytest

from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box, land_with

FAR = 80


def at_sea(shore, **options):
    """Earth lies under the sea's bed, much nearer than the earth of the shore in the east."""
    layers = ("water", 59, 63), ("sand", 58, 58), ("dirt", 55, 57)
    blocks = box("dirt", (shore, 63, -FAR), (FAR, 63, FAR))
    for block, low, high in layers:
        blocks |= box(block, (-FAR, low, -FAR), (shore - 1, high, FAR))
    return DrawnRehearsal(land=land_with(blocks, margin=FAR - 16), view_distance=4, **options)


@pytest.mark.parametrize("shore", [24, 60])
def test_earth_is_dug_on_the_shore_and_not_sought_under_the_sea(shore):
    run = at_sea(shore)
    assert run.deliver("get 3 dirt", minutes=2) == {"dirt": 3}
    assert run.report.damage == 0


def test_ore_under_the_sea_is_dug_to_from_the_shore():
    run = at_sea(20, give={"iron_pickaxe": 1})
    run.put((8, 48, 0), "iron_ore")
    assert run.deliver("get 1 raw iron", minutes=3) == {"raw_iron": 1}
