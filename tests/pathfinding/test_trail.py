from aiplayer_pathfinding.astar.trail import Trail, under_sky
from tests.support.walks import grid_of

STAIRS = [(x, 64 - x, 0) for x in range(1, 30)]


def trail_along(cells):
    trail = Trail(grid_of(""))
    for feet in cells:
        trail.visit(feet)
    return trail


def test_leaves_and_roofs_are_not_ground_overhead():
    grid = grid_of("LP#\n...\n...")
    assert [under_sky(grid, (x, 64, 0)) for x in range(3)] == [True, True, False]


def test_a_trail_begins_at_the_last_place_under_the_sky():
    assert trail_along([(-1, 64, 0), (0, 64, 0), *STAIRS[:5]]).cells == STAIRS[1:5]


def test_a_trail_goes_on_over_the_floor_of_a_ravine():
    grid = grid_of("")
    for y in range(54, 64):
        grid.terrain.set(10, y, 0, grid.terrain.blocks.air)
    trail = Trail(grid)
    for feet in STAIRS[:12]:
        trail.visit(feet)
    assert under_sky(grid, STAIRS[9]) and trail.cells == STAIRS[1:12]


def test_a_side_trip_is_cut_out():
    side_trip = [(9, 55, 1), (9, 55, 2), (9, 55, 1), (9, 55, 0)]
    assert trail_along([*STAIRS[:9], *side_trip, *STAIRS[9:]]).cells == STAIRS[1:]


def test_the_waypoints_lead_back_to_the_mouth():
    assert trail_along(STAIRS).waypoints_out(12) == [(26, 38, 0), (14, 50, 0), (2, 62, 0)]
