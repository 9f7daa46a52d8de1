"""Whole chunks of a land as one array."""

import numpy as np


def block_array(land, cx, cz):
    """[y, z, x], from the bottom of the world."""
    return np.concatenate([np.broadcast_to(part, (16, 16, 16)) for part in land.column(cx, cz)])


def area_array(land, xs, zs):
    return np.block([[block_array(land, cx, cz) for cx in xs] for cz in zs])
