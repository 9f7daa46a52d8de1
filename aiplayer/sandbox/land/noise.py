"""Smooth noise that depends only on the seed and the place, so chunks come out in any order."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]

LATTICE_SIDE = 64


@lru_cache(maxsize=512)
def _easing(start: int, count: int, scale: int) -> tuple[NDArray[np.int64], Field]:
    """For a run of blocks: the lattice point before each, and the share of the next point."""
    cell, within = np.divmod(start + np.arange(count), scale)
    share = (within / scale).astype(np.float32)
    return cell, share * share * (3 - 2 * share)


@lru_cache(maxsize=2048)
def _axis(start: int, count: int, scale: int) -> tuple[NDArray[np.int64], Field]:
    """The lattice points that a run of blocks lies among, and the weights [block, point]."""
    first, phase = divmod(start, scale)
    cell, share = _easing(phase, count, scale)
    weights = np.zeros((count, cell[-1] + 2), np.float32)
    weights[np.arange(count), cell] = 1 - share
    weights[np.arange(count), cell + 1] = share
    return np.arange(first, first + weights.shape[1]) % LATTICE_SIDE, weights


class Noise:
    """Values from -1 to 1, with features about `scale` blocks wide and `rise` blocks high."""

    def __init__(self, rng: np.random.Generator, scale: int, rise: int = 0) -> None:
        self._scale = scale
        self._rise = rise
        shape = (LATTICE_SIDE, LATTICE_SIDE, LATTICE_SIDE if rise else 1)
        self._lattice = rng.random(shape, np.float32) * 2 - 1  # [z, x, y]
        # Lattices that shared an origin would line their features up.
        self._x, self._y, self._z = rng.integers(scale, size=3).tolist()

    def plane(self, x: int, z: int, side: int) -> Field:
        """[z, x] for a square with its low corner at x, z."""
        xs, along_x = _axis(x + self._x, side, self._scale)
        zs, along_z = _axis(z + self._z, side, self._scale)
        field: Field = along_z @ self._lattice[:, :, 0].take(zs, 0).take(xs, 1) @ along_x.T
        return field

    def volume(self, x: int, z: int, side: int, height: int) -> Field:
        """[y, z, x] for such a square, from the bottom of the world up."""
        xs, along_x = _axis(x + self._x, side, self._scale)
        zs, along_z = _axis(z + self._z, side, self._scale)
        cell, share = _easing(self._y, height, self._rise)
        ys = np.arange(cell[-1] + 2) % LATTICE_SIDE
        points = self._lattice[zs[:, None], xs].take(ys, axis=2).transpose(2, 0, 1).copy()
        layers = along_z @ points @ along_x.T
        # A matrix product of this size would wake BLAS threads, which cost ten times the work.
        field: Field = (layers[1:] - layers[:-1]).take(cell, axis=0)
        field *= share[:, None, None]
        field += layers.take(cell, axis=0)
        return field
