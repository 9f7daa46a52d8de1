"""Trees and earthworks for scenarios, as {position: block} to lay over a drawn world."""

from itertools import product

from aiplayer_world.gamedata import load
from tests.support.drawn import block_state
from tests.support.practice import DrawnLand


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


def pen(low, high):
    """A fence from one corner to the other."""
    inside = box("", (low[0] + 1, low[1], low[2] + 1), (high[0] - 1, high[1], high[2] - 1))
    return {pos: "oak_fence" for pos in box("", low, high) if pos not in inside}


def hut(block, corner, side, door="oak_door"):
    """Four walls three high and a roof, on the bare ground, with a door in the west wall."""
    x, y, z = corner
    shell = box(block, corner, (x + side - 1, y + 3, z + side - 1))
    room = box("air", (x + 1, y, z + 1), (x + side - 2, y + 2, z + side - 2))
    halves = enumerate(("lower", "upper"))
    doorway = {
        (x, y + up, z + side // 2): f"{door}[facing=east,half={half}]" for up, half in halves
    }
    return shell | room | doorway
