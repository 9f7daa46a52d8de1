"""The words on signs, and item frames."""

from collections.abc import Callable
from dataclasses import dataclass

from aiplayer_world.geometry import Column, Face, Pos, Vec, beside, centre
from aiplayer_world.inventory import Stack
from aiplayer_world.terrain import Terrain

FRAMES = ("item_frame", "glow_item_frame")
LINES = 4

Lines = tuple[str, ...]
Writing = tuple[Lines, Lines]  # on the front and the back


def is_sign(block: str) -> bool:
    return block.endswith("_sign")


@dataclass(frozen=True, slots=True)
class Frame:
    kind: str
    pos: Pos
    facing: Face  # away from the block that it hangs on
    item: Stack | None = None
    fixed: bool = False  # it needs no such block


class Displays:
    """`drop` is given a frame that has lost its block, and the item in it."""

    def __init__(
        self, terrain: Terrain, drop: Callable[[Vec, Stack], None], new_id: Callable[[], int]
    ) -> None:
        self.signs: dict[Pos, Writing] = {}
        self.frames: dict[int, Frame] = {}  # by entity id
        self.sign_listeners: list[Callable[[Pos], None]] = []
        self._terrain, self._drop, self._new_id = terrain, drop, new_id
        terrain.block_listeners.append(self._block_changed)

    def write(self, pos: Pos, writing: Writing) -> None:
        if not is_sign(name := self._terrain.name(pos)):
            raise ValueError("the block at {} {} {} is {}, and no sign".format(*pos, name))
        self.signs[pos] = writing
        for listener in self.sign_listeners:
            listener(pos)

    def signs_in(self, column: Column) -> list[Pos]:
        inside = (pos for pos in self.signs if (pos[0] >> 4, pos[2] >> 4) == column)
        return [pos for pos in inside if is_sign(self._terrain.name(pos))]

    def hang(self, frame: Frame) -> None:
        self.frames[self._new_id()] = frame

    def _block_changed(self, pos: Pos, old: int, new: int) -> None:
        blocks = self._terrain.blocks
        if blocks.type(old) is not blocks.type(new):
            self.signs.pop(pos, None)
        for number, frame in list(self.frames.items()) if not blocks.boxes(new) else ():
            if beside(frame.pos, frame.facing.opposite) == pos and not frame.fixed:
                del self.frames[number]
                for stack in filter(None, (Stack(frame.kind, 1), frame.item)):
                    self._drop(centre(frame.pos), stack)
