"""A level floor in the sky, on which a scenario finds things in known places."""

import math
import re

from tests.support.woods import box

_HEIGHT = 250  # clear of the land, so that nothing there is changed
_FLOOR = box("dirt", (-12, -1, -12), (12, -1, 12))
_LOADING_S = 90
_RELATIVE = re.compile(r"~(-?\d+) ~(-?\d+) ~(-?\d+)")


class Yard:
    """Laid block by block, as Pumpkin takes no `fill` from its console."""

    def __init__(self, console, sleep):
        self._console, self._sleep = console, sleep
        self._middle = None
        self._laid = {}

    async def lay(self, blocks, over):
        """The floor with these blocks, and nothing of the scenario before."""
        self._middle = self._middle or (math.floor(over[0]), _HEIGHT, math.floor(over[2]))
        await self._clear_floor()
        await self._set({pos: block for pos, block in _FLOOR.items() if pos not in blocks})
        await self._set(blocks)

    async def remove(self):
        await self._clear_floor()
        await self._set(dict.fromkeys(self._laid, "air"))

    def bears(self, position):
        return position[1] > _HEIGHT - 1

    def place(self, offsets):
        return tuple(at + int(by) for at, by in zip(self._middle, offsets, strict=True))

    async def run(self, *commands):
        """In these, `~x ~y ~z` counts from the middle of the yard."""

        def absolute(offsets):
            return "{} {} {}".format(*self.place(offsets.groups()))

        for command in commands:
            await self._console(_RELATIVE.sub(absolute, command))

    async def _clear_floor(self):
        """The last laid goes first, so that a pool is filled in before it loses its bottom."""
        await self._set({pos: _FLOOR.get(pos, "air") for pos in reversed(self._laid)})

    async def _set_one(self, offsets, block):
        """Just after a join, the land round the yard may have yet to load."""
        command = "setblock {} {} {} {}".format(*self.place(offsets), block)
        for _ in range(_LOADING_S):
            if "not loaded" not in await self._console(command):
                return
            await self._sleep(1)
        raise ValueError(f"The server does not load the land at {self.place(offsets)}.")

    async def _set(self, blocks):
        for (x, y, z), block in blocks.items():
            if block != self._laid.get((x, y, z), "air"):
                await self._set_one((x, y, z), block)
                self._laid.pop((x, y, z), None)
                self._laid[x, y, z] = block
