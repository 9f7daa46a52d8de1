"""Judging a pen or a field by the sandbox's blocks, with no knowledge of the bot's plan."""

import math
from itertools import product

STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
SOILS = {
    "sugar_cane": ("dirt", "grass_block", "coarse_dirt", "podzol", "sand", "red_sand"),
    "bamboo": ("dirt", "grass_block", "coarse_dirt", "podzol"),
    "cactus": ("sand", "red_sand"),
    "nether_wart": ("soul_sand",),
}
MOST_CELLS = 400


class Fenced:
    """The land behind a gate, as an animal that can jump one block would find it."""

    def __init__(self, sandbox, gate):
        self.terrain, self.gate = sandbox.level.terrain, gate
        x, y, z = gate
        sides = [(x + dx, y, z + dz) for dx, dz in STEPS if self.is_open((x + dx, y, z + dz))]
        self.cells = min(map(self.walks_from, sides), key=len, default=set())

    def height(self, pos):
        boxes = self.terrain.blocks.boxes(self.terrain.get(*pos))
        return max((box[4] for box in boxes), default=0)

    def is_open(self, pos):
        return not self.height(pos) or self.terrain.name(pos).startswith(("cactus", "bamboo"))

    def walks_from(self, start):
        """From the top of a block beside a fence, the top of the fence is half a step up."""
        seen, todo = {start}, [start]
        while todo and len(seen) <= MOST_CELLS:
            x, y, z = todo.pop()
            for dx, dz in STEPS:
                cell = (x + dx, y, z + dz)
                if not self.is_open(cell):
                    cell = (x + dx, y + 1, z + dz) if self.height(cell) <= 1 else None
                while cell and self.is_a_drop(cell):
                    cell = (cell[0], cell[1] - 1, cell[2])
                if cell and self.is_open(cell) and cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return seen

    def is_a_drop(self, cell):
        below = (cell[0], cell[1] - 1, cell[2])
        return self.is_open(cell) and self.terrain.name(below) in ("air", "cave_air")

    def near(self, cell, name, reach, ups):
        x, y, z = cell
        span = range(-reach, reach + 1)
        around = ((x + dx, y + dy, z + dz) for dx, dy, dz in product(span, ups, span))
        return [pos for pos in around if self.terrain.name(pos).endswith(name)]

    def faults(self, area):
        if not self.terrain.name(self.gate).endswith("_fence_gate"):
            return ["there is no gate"]
        if len(self.cells) > MOST_CELLS:
            return ["it does not hold"]
        torches = self.near(self.gate, "torch", 20, (0, 1, 2))
        corners = list(zip(*self.cells, strict=True))[::2]
        spanned = math.prod(max(axis) - min(axis) + 1 for axis in corners)
        checks = {
            f"it spans {spanned} cells": spanned == area,
            "the floor is uneven": {y for _, y, _ in self.cells} == {self.gate[1]},
            "a corner is dark": all(
                any(
                    sum(abs(a - b) for a, b in zip(cell, torch, strict=True)) < 14
                    for torch in torches
                )
                for cell in self.cells
            ),
            "a trunk hangs over it": not any(self.near(c, "_log", 0, range(9)) for c in self.cells),
        }
        return [fault for fault, passed in checks.items() if not passed]

    def barren(self, crop, beds):
        """The beds in which, by the game's rules, the crop would not thrive."""
        return [bed for bed in beds if bed not in self.cells or not self.thrives(crop, bed)]

    def thrives(self, crop, bed):
        x, y, z = bed
        name, soil = self.terrain.name, (x, y - 1, z)
        beside = [(x + dx, y, z + dz) for dx, dz in STEPS]
        below = [name((a, y - 1, b)) for a, _, b in beside]
        if name(soil) not in SOILS.get(crop, ("farmland",)):
            return False
        if crop == "sugar_cane":
            return "water" in below
        if crop == "cactus":
            return not any(map(self.height, beside))
        if crop.endswith("_stem"):
            room = (pos for pos, under in zip(beside, below, strict=True) if under != "water")
            if not any(name(pos) == "air" for pos in room):
                return False
        return crop in SOILS or bool(self.near(soil, "water", 4, (0, 1)))
