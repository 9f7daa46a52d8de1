"""Trees and earthworks for scenarios, as {position: block} to lay over a drawn world."""

from itertools import product

from tests.support.drawn import block_state
from tests.support.practice import DrawnLand
from world.gamedata import load


def box(block, low, high):
    """Both corners are included."""
    return dict.fromkeys(product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))), block)


def tree(x, y, z, wood="oak", height=5, girth=1, bare=3):
    """A trunk from y up, with leaves on all but its lowest `bare` logs."""
    far = girth - 1
    leaves = f"{wood}_leaves[distance=1,persistent=false]"
    crown = box(leaves, (x - 2, y + bare, z - 2), (x + far + 2, y + height, z + far + 2))
    return crown | box(f"{wood}_log", (x, y, z), (x + far, y + height - 1, z + far))


def land_with(blocks, margin=40):
    """Flat stone up to 64, with these blocks."""
    data = load(775)
    land = DrawnLand(data, margin=margin)
    for pos, text in blocks.items():
        land.terrain.set(*pos, block_state(data.blocks, text))
    return land
