"""When each move is on offer, in side views with no way round."""

import pytest

from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.costs import ANY_DIG
from aiplayer_pathfinding.goals import OPEN_AIR, exactly
from tests.support.walks import finish, grid_of

LEGEND = {
    "_": "stone_slab[type=bottom]",
    "1": "snow[layers=2]",
    "F": "oak_fence",
    "C": "cobblestone",
    "l": "oak_leaves[persistent=true]",
    "i": "ice",
}


def moves_between(picture, start, end, **kit):
    """The names of a route's moves, or None if there is no route."""
    grid = grid_of(picture.replace(" ", "\n"), LEGEND, walled=True, **kit)
    route = finish(find_route(grid, (*start, 0), exactly((*end, 0)), OPEN_AIR, ANY_DIG))
    return " ".join(type(leg.move).__name__ for leg in route.legs) if route.complete else None


@pytest.mark.parametrize(
    "picture, start, end, expected",
    [
        (".B", (0, 64), (1, 65), "Ascend"),
        (".B .B", (0, 64), (1, 66), None),
        ("B. .. .B", (0, 64), (1, 65), None),  # no room to jump
        (".B _B", (0, 65), (1, 66), None),  # a block and a half
        (".1 .B", (0, 64), (1, 65), "Ascend"),  # a block and an eighth
        (".F.", (0, 64), (2, 64), None),
        ("B. B. B.", (0, 67), (1, 64), "Descend"),
        ("B. B. B. B.", (0, 68), (1, 64), None),
        ("1. B. B. B.", (0, 67), (1, 64), None),
        ("B. B. B. B_", (0, 68), (1, 65), None),
        ("B. " * 20 + "B~ B~", (0, 86), (1, 65), "Descend"),
        ("B. " * 20 + "B~", (0, 85), (1, 64), None),
        ("B.B " * 6, (0, 70), (2, 70), "Leap"),
        ("B..B " * 6, (0, 70), (3, 70), "LongLeap"),
        ("B...B " * 6, (0, 70), (4, 70), "LongLeap"),
        ("B.... " + "B...B " * 6, (0, 71), (4, 70), "LongLeap"),
        ("B....B " * 6, (0, 70), (5, 70), None),
        ("B..B " * 12, (0, 76), (3, 76), None),  # too deep to risk
        ("B..B " * 5 + "B.!B", (0, 70), (3, 70), None),
        ("B..I " * 6, (0, 70), (3, 70), None),
        ("..B. .... .... " + "B..B " * 6, (0, 70), (3, 70), None),
        ("B.B " * 12 + "B!B", (0, 77), (2, 77), None),
        ("L L", (0, 66), (0, 64), "Lower Lower"),
        ("D D", (0, 66), (0, 64), None),  # never straight down through ground
    ],
)
def test_what_a_body_can_do(picture, start, end, expected):
    assert moves_between(picture, start, end) == expected


@pytest.mark.parametrize(
    "wall, passes", [("#", True), ("D", True), ("L", True), *((mark, False) for mark in "CPTli")]
)
def test_only_what_grew_there_is_dug(wall, passes):
    route = moves_between(f".{wall}. " * 3, (0, 64), (2, 64), tools=["iron_pickaxe"])
    assert route == ("Walk Walk" if passes else None)


@pytest.mark.parametrize("spare, expected", [(1, None), (2, "Bridge Bridge Leap")])
def test_a_route_spends_no_more_blocks_than_can_be_spared(spare, expected):
    route = moves_between("B...B " * 12, (0, 76), (4, 76), spare_blocks=spare)
    assert route == expected
