"""A learned release's blocks. The generator tells neither shape nor hardness, so kin must."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from aiplayer.releases.report import Report
from world.gamedata import Blocks, BlockType, Drop, GameData

# So many properties in common are no accident, whatever the names.
_TELLING_PROPERTIES = 3


class Kin:
    """Each block of a report takes after itself, if it is known, or else after its nearest kin."""

    def __init__(self, base: GameData, report: Report) -> None:
        self._base, self._report = base, report
        self._known = base.blocks.by_name
        self._tags: dict[str, set[str]] = defaultdict(set)
        for tag, members in report.block_tags.items():
            for name in members:
                self._tags[name].add(tag)
        self._of = {name: self._known.get(name) or self._nearest(name) for name in report.blocks}

    def blocks(self) -> Blocks:
        types: list[BlockType] = []
        shape_of: list[int] = []
        for number, (name, states) in enumerate(self._report.blocks.items()):
            first = len(shape_of)
            shape_of += self._shapes(name)
            types.append(
                replace(
                    self._traits(name),
                    id=number,
                    name=name,
                    min_state=first,
                    max_state=len(shape_of) - 1,
                    default_state=first + states.default,
                    properties=states.properties,
                )
            )
        return Blocks(types, self._base.blocks.shapes, shape_of)

    def drops(self) -> dict[str, tuple[Drop, ...]]:
        return {name: tuple(self._drops(name)) for name in self._of} | {"unloaded": ()}

    def _nearest(self, name: str) -> BlockType | None:
        """The known block of the same sort and properties that shares most tags and words."""
        properties, words = self._report.blocks[name].properties, name.split("_")

        def akin(block: BlockType) -> bool:
            same_sort = _sort(block.name) == words[-1] != "block"
            telling = len(properties) >= _TELLING_PROPERTIES
            return block.properties == properties and (same_sort or telling)

        def likeness(block: BlockType) -> tuple[bool, int, int]:
            unshared = self._tags[name] ^ self._tags[block.name]
            shared_words = len(set(words).intersection(block.name.split("_")))
            return _sort(block.name) == words[-1], -len(unshared), shared_words

        return max(filter(akin, self._base.blocks.types), key=likeness, default=None)

    def _traits(self, name: str) -> BlockType:
        kin = self._of[name]
        if kin is None:
            return replace(self._known["unloaded"], replaceable="replaceable" in self._tags[name])
        # A slab of wool is as hard as wool.
        stuff = self._known.get(name.rpartition("_")[0])
        if stuff and name not in self._known and _sort(name) in ("slab", "stairs", "wall"):
            return replace(kin, hardness=stuff.hardness, requires_tool=stuff.requires_tool)
        return kin

    def _shapes(self, name: str) -> list[int]:
        old, kin, properties = (
            self._base.blocks,
            self._of[name],
            self._report.blocks[name].properties,
        )
        if kin is None:
            # What another block can be placed into is a plant or the like, and never solid.
            like = old.air if "replaceable" in self._tags[name] else old.unloaded
            return [old.shape_of.item(like)] * math.prod(len(values) for _, values in properties)
        if kin.properties == properties:
            return list(old.shape_of[kin.min_state : kin.max_state + 1].tolist())
        had = {(key, value) for key, values in kin.properties for value in values}
        states = itertools.product(*([(key, v) for v in values] for key, values in properties))
        return [old.shape_of.item(old.state(name, **dict(had & {*state}))) for state in states]

    def _drops(self, name: str) -> Iterator[Drop]:
        """A new block drops as its kin does, but the items that its own loot table names."""
        kin = self._of[name]
        loot = self._report.loot
        named = loot.get(name) or loot.get(name.replace("wall_", ""), [])
        for drop in self._base.drops[kin.name] if kin else ():
            if name in self._known or drop.item in named:
                items = [drop.item]
            elif kin and drop.item == kin.name and name in named:
                items = [name]
            else:
                items = [item for item in named if _sort(item) == _sort(drop.item)]
            if items and items[0] in self._report.components:
                yield replace(drop, item=items[0])


def _sort(name: str) -> str:
    """Log, door, slab and so on."""
    return name.rpartition("_")[2]
