"""Looking at the terrain as it might be, without anybody hearing of a change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiplayer_world.geometry import Pos
from aiplayer_world.terrain import Terrain


@contextmanager
def supposing(terrain: Terrain) -> Iterator[Callable[[Pos, int], None]]:
    """Gives a function that sets a block until the end of the `with`."""
    present: dict[Pos, int] = {}

    def suppose(pos: Pos, state: int) -> None:
        present.setdefault(pos, terrain.get(*pos))
        terrain.set(*pos, state)

    # Nothing really changes, so water must not start to flow, nor a route be planned again.
    listeners, terrain.block_listeners = terrain.block_listeners, []
    try:
        yield suppose
    finally:
        for pos, state in present.items():
            terrain.set(*pos, state)
        terrain.block_listeners = listeners
