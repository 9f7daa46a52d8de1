"""A learned release's blocks. The generator tells neither shape nor hardness, so kin must."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from aiplayer.releases.foreseen_blocks import BREAK_AT_ONCE, foreseen_shape
from aiplayer.releases.report import ReleaseReport
from aiplayer_world.gamedata import Blocks, BlockType, Drop, GameData, NewBlocks

# So many properties in common are no accident, whatever the names.
_TELLING_PROPERTIES = 3
# By its tool, what new ground is dug like. They are hard ones: a dig that ends early is refused.
_GROUND_KIN = {"mineable/pickaxe": "cobbled_deepslate", "mineable/shovel": "clay"}
_CUBES = "blocks_motion"  # a tag from 26.3 on, of all that fills much of its cell


class SimilarBlocks:
    """Each block of a report takes after itself, if it is known, or else after its nearest kin."""

    def __init__(self, base: GameData, report: ReleaseReport) -> None:
        self._base, self._report = base, report
        self._known = base.blocks.by_name
        self._tags: dict[str, set[str]] = defaultdict(set)
        for tag, members in report.block_tags.items():
            for name in members:
                self._tags[name].add(tag)
        self._of = {
            name: self._known.get(name) or self._nearest(name) or self._like_ground(name)
            for name in report.blocks
        }
        self._boxes = list(base.blocks.shapes)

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
        return Blocks(types, self._boxes, shape_of)

    def drops(self) -> dict[str, tuple[Drop, ...]]:
        return {name: tuple(self._drops(name)) for name in self._of} | {"unloaded": ()}

    def new_blocks(self) -> NewBlocks:
        """The known ones are left out: a village's hay is generated too, and is not wild."""
        generated, cubes = self._report.generated, self._report.block_tags.get(_CUBES, self._of)
        wild = frozenset(generated.keys() - self._known.keys())
        return NewBlocks(
            ground=frozenset(filter(self._is_new_ground, wild)),
            wild=wild,
            shapeless=frozenset(n for n, kin in self._of.items() if not kin and n not in cubes),
        )

    def _is_new_ground(self, name: str) -> bool:
        return name not in self._known and self._report.generated.get(name, False)

    def _like_ground(self, name: str) -> BlockType | None:
        tools = self._tags[name] if self._is_new_ground(name) else ()
        return next((self._known[kin] for tool, kin in _GROUND_KIN.items() if tool in tools), None)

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
            return replace(
                self._known["unloaded"],
                hardness=0 if name in BREAK_AT_ONCE else -1,
                replaceable="replaceable" in self._tags[name],
            )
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
        if kin and kin.properties == properties:
            return list(old.shape_of[kin.min_state : kin.max_state + 1].tolist())
        states = itertools.product(*([(key, v) for v in values] for key, values in properties))
        if kin is None:
            return [self._kinless_shape(name, dict(state)) for state in states]
        had = {(key, value) for key, values in kin.properties for value in values}
        return [old.shape_of.item(old.state(kin.name, **dict(had & {*state}))) for state in states]

    def _kinless_shape(self, name: str, state: dict[str, str]) -> int:
        if boxes := foreseen_shape(name, state):
            self._boxes.append(boxes)
            return len(self._boxes) - 1
        # What another block can be placed into is a plant or the like, and never solid.
        old = self._base.blocks
        return old.shape_of.item(old.air if "replaceable" in self._tags[name] else old.unloaded)

    def _drops(self, name: str) -> Iterator[Drop]:
        """A new block drops as its kin does, but the items that its own loot table names."""
        kin = self._of[name]
        loot = self._report.loot
        named = loot.get(name) or loot.get(name.replace("wall_", ""), [])
        if named == [name] and (name in BREAK_AT_ONCE or self._is_new_ground(name)):
            yield Drop(name)
            return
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
