"""Judging a house from the sandbox's blocks, with no knowledge of how the bot meant to build it."""

from itertools import product

_STEPS = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))
_LARGEST_ROOM = 200  # cells; a flood that gets further has found a leak
_TORCH_LIGHT = 14


class Survey:
    """Records the blocks that change in a sandbox from now on."""

    def __init__(self, sandbox):
        self._terrain = sandbox.terrain
        self._before = {}
        sandbox.terrain.block_listeners.append(
            lambda pos, old, _: self._before.setdefault(pos, self._terrain.blocks.name(old))
        )

    def placed(self):
        """The blocks that stand where there was none, or another."""
        now = {pos: self._terrain.name(pos) for pos in self._before}
        return {pos: name for pos, name in now.items() if name not in ("air", self._before[pos])}

    def doors(self):
        doors = [pos for pos, name in self.placed().items() if name.endswith("_door")]
        return [pos for pos in doors if self._terrain.properties(pos)["half"] == "lower"]

    def faults(self, size, bot):
        """What keeps the new blocks from being one finished house, with the bot outside it."""
        if len(doors := self.doors()) != 1:
            return [f"{len(doors)} doors"]
        x, y, z = door = doors[0]
        along_x = self._terrain.properties(door)["facing"] in ("east", "west")
        sides = [(x + d, y, z) if along_x else (x, y, z + d) for d in (-1, 1)]
        floods = [self._flood(side) for side in sides]
        rooms = [flood for flood in floods if 0 < len(flood) < _LARGEST_ROOM]
        if len(rooms) != 1:
            return [f"the door joins spaces of {[len(flood) for flood in floods]} cells"]
        room, porch = rooms[0], next(side for side in sides if side not in rooms[0])
        low, high = (
            [pick(cell[axis] for cell in room) for axis in range(3)] for pick in (min, max)
        )
        width, height, depth = (b - a + 1 for a, b in zip(low, high, strict=True))
        torches = [cell for cell in room if self._terrain.name(cell).endswith("torch")]
        roof = product(range(low[0], high[0] + 1), [high[1] + 1], range(low[2], high[2] + 1))
        placed = self.placed()
        checks = {
            "the room has another size": (width, depth) == (size - 2, size - 2) and height >= 2,
            "the room is not clear and level": len(room) == width * height * depth and low[1] == y,
            "the roof is not its work": all(placed.get(c, "").endswith("_planks") for c in roof),
            "a corner is dark": all(self._lit(cell, torches) for cell in room),
            "the door stands open": self._terrain.properties(door)["open"] == "false",
            "the door is blocked": not any(
                self._solid((porch[0], y + up, porch[2])) for up in (0, 1)
            ),
            "the bot is inside": tuple(int(part // 1) for part in bot) not in room,
        }
        litter = [
            f"{name} left at {pos}"
            for pos, name in placed.items()
            if self._solid(pos) and _near(pos, low, high, 6) and not _part_of(pos, name, low, high)
        ]
        return [fault for fault, passed in checks.items() if not passed] + litter

    def _solid(self, pos):
        return bool(self._terrain.blocks.boxes(self._terrain.get(*pos)))

    def _flood(self, start):
        reached, edge = set(), [start]
        while edge and len(reached) < _LARGEST_ROOM:
            if (cell := edge.pop()) not in reached and not self._solid(cell):
                reached.add(cell)
                edge += [tuple(a + b for a, b in zip(cell, step, strict=True)) for step in _STEPS]
        return reached

    @staticmethod
    def _lit(cell, torches):
        steps = (sum(abs(a - b) for a, b in zip(cell, torch, strict=True)) for torch in torches)
        return min(steps, default=_TORCH_LIGHT) < _TORCH_LIGHT


def _near(pos, low, high, margin):
    return all(a - margin <= at <= b + margin for at, a, b in zip(pos, low, high, strict=True))


def _part_of(pos, name, low, high):
    """Planks may also fill dips under the house and its doorstep."""
    margin = 3 if pos[1] < low[1] else 1
    return name.endswith(("_planks", "_door")) and _near(pos, low, high, margin)
