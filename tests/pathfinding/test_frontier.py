from aiplayer_pathfinding.astar.frontier import next_outlook
from tests.support.drawn import block_state
from tests.support.walks import grid_of


def test_a_search_keeps_to_the_land_while_there_is_fresh_land():
    grid = grid_of("")
    terrain, start = grid.terrain, (0, 64, 0)
    stone = list(terrain.columns[0, 0])
    for cx in range(-5, 6):
        for cz in range(-5, 6):
            terrain.set_column(cx, cz, [s if isinstance(s, int) else s.copy() for s in stone])
    came_from = [(-64, 64, 0), start]
    ahead = next_outlook(grid, start, came_from)
    assert ahead == (64, 64, 0)
    for y in range(58, 64):
        terrain.set(64, y, 0, block_state(terrain.blocks, "water"))
    aside = next_outlook(grid, start, came_from)
    assert aside != ahead and aside[0] > 0
