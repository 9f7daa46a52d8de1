"""A right click on a block: the block reacts, or a tool works it, or something is placed."""

from collections.abc import Callable, Iterable

from aiplayer.sandbox.blocks.bone_meal import fertilise
from aiplayer.sandbox.blocks.states import amended, facing, flag, heading, word
from aiplayer.sandbox.hands.placing import Placing
from aiplayer.sandbox.items.backpack import HOTBAR, OFF_HAND
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.view.chunks import ChunkView
from aiplayer.sandbox.view.fields import pos_of
from aiplayer_world.geometry import Face, Pos, Vec, beside, centre
from aiplayer_world.inventory import Stack
from aiplayer_world.switches import is_on

_HINGED = ("doors", "trapdoors", "fence_gates")
_TILLED = {
    **dict.fromkeys(("dirt", "grass_block", "dirt_path"), "farmland"),
    "coarse_dirt": "dirt",
}


class Using:
    def __init__(self, seat: PlayerConnection, view: ChunkView) -> None:
        self._seat = seat
        self._level = seat.level
        self._terrain = seat.level.terrain
        self._blocks = seat.level.data.blocks
        self._backpack = seat.player.backpack
        self._view = view
        self._placing = Placing(seat)
        self._reactions: dict[str, Callable[[Pos], None]] = {}
        hinged = (name for tag in _HINGED for name in seat.level.data.block_tags[tag])
        self.react((name for name in hinged if not name.startswith("iron_")), self._swing)
        self.react(["lever", *seat.level.data.block_tags["buttons"]], self._switch)

    def react(self, blocks: Iterable[str], reaction: Callable[[Pos], None]) -> None:
        """Has these blocks answer a click, unless the player sneaks with something in hand."""
        self._reactions.update(dict.fromkeys(blocks, reaction))

    def use_on_block(self, fields: Fields) -> None:
        seat, pos = self._seat, pos_of(fields["location"])
        x, y, z = cursor = [fields[f"cursor{axis}"] for axis in "XYZ"]
        on_block = all(abs(part - 0.5) < 1.0000001 for part in cursor)
        if not seat.reaches(pos):
            seat.flag("reach", f"clicked {pos}, out of reach")
        elif not on_block or not 0 <= fields["direction"] <= 5:
            seat.flag("place", f"the point clicked is not on the block at {pos}")
        else:
            face = Face(fields["direction"])
            if not seat.teleporting and not seat.level.protects(pos):
                self._use(pos, face, (pos[0] + x, pos[1] + y, pos[2] + z))
            seat.warn_of_protection(pos)
            self._view.resend(pos)
            self._view.resend(beside(pos, face))

    def _use(self, pos: Pos, face: Face, point: Vec) -> None:
        backpack, held = self._backpack, self._backpack.held
        in_hands = backpack.slots[HOTBAR[backpack.selected]] or backpack.slots[OFF_HAND]
        passes = self._seat.player.sneaking and in_hands
        if (not passes and self._reacts(pos)) or held is None:
            return
        item = self._level.data.items.by_name[held.item]
        if item.block:
            self._placing.place(item.block, pos, face, point)
        elif item.name == "bone_meal":
            seat = self._seat
            if seat.may_change(pos) and not seat.barred(pos) and fertilise(self._level.growth, pos):
                backpack.take_held(1)
        elif item.tool and self._seat.may_change(pos):
            state = self._worked(item.tool.kind, pos, face)
            if state is not None and not self._seat.barred(pos):
                self._seat.change(pos, state)
                self._backpack.wear_held()

    def _reacts(self, pos: Pos) -> bool:
        name = self._terrain.name(pos)
        if name in self._reactions and self._backpack.hand != OFF_HAND:
            self._reactions[name](pos)
            return True
        if name.endswith("campfire"):
            return self._lay_food(pos)
        return name == "sweet_berry_bush" and self._pick_berries(pos)

    def _swing(self, pos: Pos) -> None:
        name, state = self._terrain.name(pos), self._terrain.get(*pos)
        properties = self._blocks.properties(state)
        swung = {"open": "false" if properties["open"] == "true" else "true"}
        leaves = [pos]
        if name.endswith("_door"):
            leaves.append(beside(pos, Face.UP if properties["half"] == "lower" else Face.DOWN))
        elif name.endswith("_gate") and swung["open"] == "true":
            ahead = heading(self._seat.player.motion.yaw)
            if facing(self._blocks, state) == ahead.opposite:  # It opens away from the player.
                swung["facing"] = word(ahead)
        for leaf in leaves:
            if self._terrain.name(leaf) == name:
                self._amend(leaf, **swung)

    def _switch(self, pos: Pos) -> None:
        if self._terrain.name(pos) == "lever":
            self._amend(pos, powered=flag(not is_on(self._blocks, self._terrain.get(*pos))))
        else:
            self._level.nature.redstone.press(pos)

    def _amend(self, pos: Pos, **properties: str) -> None:
        self._seat.adjust(pos, amended(self._blocks, self._terrain.get(*pos), **properties))

    def _lay_food(self, pos: Pos) -> bool:
        campfire, held = self._level.containers.campfire(pos), self._backpack.held
        if held is None or held.item not in campfire.recipes:
            return False
        if not self._seat.barred(pos) and campfire.lay(held.item):
            self._backpack.take_held(1)
        return True

    def _pick_berries(self, pos: Pos) -> bool:
        age, held = int(self._terrain.properties(pos)["age"]), self._backpack.held
        if age < 3 and held and held.item == "bone_meal":
            return False
        if age > 1 and not self._seat.barred(pos):
            berries = self._level.rng.randint(1, 2) + (age == 3)
            self._level.drops.pop(centre(pos), Stack("sweet_berries", berries))
            self._amend(pos, age="1")
        return age > 1

    def _worked(self, tool: str, pos: Pos, face: Face) -> int | None:
        """What an axe or a hoe makes of a block."""
        blocks, name = self._blocks, self._terrain.name(pos)
        if tool == "axe" and f"stripped_{name}" in blocks.by_name:
            return blocks.state(f"stripped_{name}", **self._terrain.properties(pos))
        bare = face != Face.DOWN and self._terrain.name(beside(pos, Face.UP)) == "air"
        return blocks.state(_TILLED[name]) if tool == "hoe" and bare and name in _TILLED else None
