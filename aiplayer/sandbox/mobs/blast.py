"""Explosions: how hard they hit a body, and which blocks they take."""

import itertools
import math
from random import Random

from aiplayer.sandbox.mobs.habitat import in_sight, towards
from aiplayer_world.gamedata import Blocks
from aiplayer_world.geometry import Box, Pos, Vec, block_at
from aiplayer_world.terrain import Terrain

_RAY_STEP = 0.3


def impact(terrain: Terrain, middle: Vec, power: float, feet: Vec, box: Box) -> float:
    """From 1 for a body at the middle, to 0 for one behind cover or twice the power away."""
    nearness = 1 - math.dist(middle, feet) / (2 * power)
    if nearness <= 0:
        return 0.0
    points = list(itertools.product(*(_samples(box[axis], box[axis + 3]) for axis in range(3))))
    # A blast on the ground would otherwise be hidden from feet by the ground itself.
    origin = middle[0], middle[1] + 1e-4, middle[2]
    seen = sum(in_sight(terrain, (x, y + 1e-4, z), origin) for x, y, z in points)
    return nearness * seen / len(points)


def damage(force: float, power: float) -> float:
    return (force * force + force) * 7 * power + 1


def shove(middle: Vec, eye: Vec, force: float) -> Vec:
    dx, dy, dz = towards(middle, eye)
    scale = force / (math.hypot(dx, dy, dz) or 1)
    return dx * scale, dy * scale, dz * scale


def crater(terrain: Terrain, middle: Vec, power: float, rng: Random) -> list[Pos]:
    """The blocks reached by rays in 1,352 directions, each weakened by what it passes."""
    broken: dict[Pos, None] = {}
    for ray in itertools.product(range(16), repeat=3):
        if 0 not in ray and 15 not in ray:
            continue
        x, y, z = middle
        dx, dy, dz = shove((7.5, 7.5, 7.5), (ray[0], ray[1], ray[2]), _RAY_STEP)
        strength = power * rng.uniform(0.7, 1.3)
        while strength > 0:
            state = terrain.get(*(pos := block_at((x, y, z))))
            if state != terrain.blocks.air:
                strength -= (_resistance(terrain.blocks, state) + 0.3) * _RAY_STEP
                if strength > 0:
                    broken[pos] = None
            x, y, z, strength = x + dx, y + dy, z + dz, strength - 0.75 * _RAY_STEP
    return list(broken)


def _samples(low: float, high: float) -> list[float]:
    gaps = 2 * (high - low) + 1
    return [low + (high - low) * index / gaps for index in range(int(gaps) + 1)]


def _resistance(blocks: Blocks, state: int) -> float:
    """The game data has no blast resistance. It is the hardness, except for masonry and planks."""
    block = blocks.type(state)
    if blocks.fluid[state] or block.hardness < 0:
        return 100.0
    if block.requires_tool and block.hardness >= 1.5 and not block.name.endswith("_ore"):
        return max(block.hardness, 6.0)
    return 3.0 if block.name.endswith("_planks") else block.hardness
