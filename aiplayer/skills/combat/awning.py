"""A roof of three by three blocks, two above the ground. No enderman reaches its middle."""

from contextlib import suppress
from itertools import product
from typing import NamedTuple

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.failure import Failure
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.sites.stands import support_for
from aiplayer_world.geometry import Pos

_TALL = 3  # blocks that an enderman needs


class Awning(NamedTuple):
    """It is built from under one corner: from there, each block's support faces the builder."""

    corner: Pos
    middle: Pos
    cells: tuple[Pos, ...]  # in the order of building

    @classmethod
    def here(cls, actor: Actor) -> "Awning | None":
        """The one that takes the fewest blocks, if the bot has as many."""
        plans = (cls._plan(actor, actor.feet, *way) for way in product((1, -1), repeat=2))
        best = min(filter(None, plans), key=lambda plan: len(plan.cells), default=None)
        return best if best and shelter.can_fill(actor, best.cells) else None

    @classmethod
    def _plan(cls, actor: Actor, corner: Pos, east: int, south: int) -> "Awning | None":
        grid, (x, y, z) = actor.grid, corner
        steps = sorted(product(range(3), repeat=2), key=sum, reverse=True)
        columns = [(x + east * dx, z + south * dz) for dx, dz in steps]
        hollows = [(cx, y - 1, cz) for cx, cz in columns if not grid.flags((cx, y, cz)) & SOLID]
        post = [(columns[0][0], y + up, columns[0][1]) for up in (0, 1)]
        roof = [(cx, y + 2, cz) for cx, cz in columns]
        cells = tuple(cell for cell in (*hollows, *post, *roof) if not grid.flags(cell) & SOLID)
        founded = all(grid.flags((cx, y - 2, cz)) & SOLID for cx, cy, cz in cells if cy < y)
        room = all(not grid.flags((x + east, y + up, z + south)) & SOLID for up in (0, 1))
        return cls(corner, (x + east, y, z + south), cells) if founded and room else None

    async def build_on(self, actor: Actor) -> bool:
        """Lay one block, or step under the finished roof. False if that comes to nothing."""
        cell = next((each for each in self.cells if not actor.grid.flags(each) & SOLID), None)
        await settle_on(actor, self.corner if cell else self.middle)
        if cell is None:
            return not is_exposed(actor)
        if support_for(actor.grid, actor.world.motion.eye, cell):
            await shelter.fill(actor, cell)
        else:
            with suppress(Failure):
                await shelter.fill_in_a_jump(actor, cell)
        return bool(actor.grid.flags(cell) & SOLID)


def is_exposed(actor: Actor) -> bool:
    """Whether there is a place beside the bot for an enderman to stand in and strike from."""
    flags, (x, y, z) = actor.grid.flags, actor.feet
    return any(
        flags((x + dx, floor, z + dz)) & SOLID
        and not any(flags((x + dx, floor + 1 + up, z + dz)) & SOLID for up in range(_TALL))
        for dx, dz in product((-1, 0, 1), repeat=2)
        for floor in range(y - _TALL, y + 1)
    )
