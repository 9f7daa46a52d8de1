"""The acts of a player, as packets. Nothing here waits or checks that an act worked."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from weakref import WeakSet

from aiplayer.client.breaks import Breaks
from aiplayer.client.chat_out import ChatOut
from aiplayer.client.context import ConnectionContext, Fields
from aiplayer.client.vectors import as_float32
from aiplayer.client.windows import Windows
from aiplayer_world.geometry import Face, Pos, Vec, angles
from aiplayer_world.physics import Controls
from aiplayer_world.state import FULL_FOOD, World

OUTSIDE = -999  # the slot of a click beside the window
MILK = "milk_bucket"
_STALE_STATE = -1  # never the server's, so it answers with the whole window
_MAIN_HAND, _OFF_HAND = 0, 1
_HELD_UP = (MILK, "shield", "bow")  # besides food: while in use, they slow the body
_INTERACT, _ATTACK, _INTERACT_AT = range(3)
_NO_ITEM = {"present": False, "itemCount": 0}
_UNATTACKABLE = frozenset({"item", "experience_orb", "arrow", "spectral_arrow", "trident"})


class Click(IntEnum):
    PICKUP = 0
    SHIFT = 1
    SWAP = 2
    THROW = 4


class _PlayerAction(IntEnum):
    START_DIG = 0
    ABORT_DIG = 1
    FINISH_DIG = 2
    DROP_STACK = 3
    DROP_ONE = 4
    RELEASE_ITEM = 5


class Body:
    """While there is no world, as when a proxy switches servers, its acts do nothing."""

    def __init__(
        self,
        context: ConnectionContext,
        windows: Windows,
        chat_out: ChatOut,
        breaks: Breaks,
        halt: Callable[[], bool],
        halting: Callable[[], bool],
    ) -> None:
        self.controls = Controls()
        self._context = context
        self._windows = windows
        self._chat_out = chat_out
        self._breaks = breaks
        self.halt = halt  # asks for a tick without keys; True once the server knows of it
        self.halting = halting  # whether one has been asked for, and is yet to come
        self._sequence = 0
        self._using_off_hand = False  # that was used last
        self._first_yaw: tuple[int, float] = -1, 0.0  # a tick, and the yaw that it began with
        self._dug_in: WeakSet[World] = WeakSet()  # a world that was left is not to be kept alive

    def look(self, yaw: float, pitch: float) -> None:
        """Turns the short way round, as a mouse does, so the yaw may pass a full circle."""
        if world := self._context.world:
            motion = world.motion
            if self._first_yaw[0] != world.tick:
                self._first_yaw = world.tick, motion.yaw
            before = self._first_yaw[1]
            motion.yaw = as_float32(before + math.remainder(yaw - before, 360))
            motion.pitch = as_float32(max(-90.0, min(90.0, pitch)))

    def look_at(self, point: Vec) -> None:
        if world := self._context.world:
            self.look(*angles(world.motion.eye, point))

    def select(self, hotbar: int) -> None:
        if not 0 <= hotbar <= 8:
            raise ValueError(f"the hotbar has slots 0 to 8, not {hotbar}")
        if (world := self._context.world) and world.inventory.selected != hotbar:
            world.inventory.selected = hotbar
            world.motion.eating &= self._using_off_hand
            self._send("held_item_slot", {"slotId": hotbar})

    def swing(self) -> None:
        self._send("arm_animation", {"hand": _MAIN_HAND})

    def start_dig(self, pos: Pos, face: Face, *, instant: bool = False) -> None:
        """An `instant` dig breaks the block by its start alone."""
        if world := self._context.world:
            self._dug_in.add(world)
        self._act(_PlayerAction.START_DIG, pos, face, self._next_sequence())
        if instant:
            self._expect_break(pos)

    def progress_needed(self, ticks: float) -> float:
        return self._breaks.progress_needed(ticks)

    def finish_dig(self, pos: Pos, face: Face) -> None:
        self._act(_PlayerAction.FINISH_DIG, pos, face, self._next_sequence())
        self._expect_break(pos)

    def abort_dig(self, pos: Pos) -> None:
        if self._context.world in self._dug_in:  # a change of world has ended the dig already
            self._act(
                _PlayerAction.ABORT_DIG, pos, Face.DOWN
            )  # as the game does, whatever face it dug

    def use_on_block(self, pos: Pos, face: Face, point: Vec) -> None:
        fields = {
            "hand": _MAIN_HAND,
            "location": _location(pos),
            "direction": int(face),
            "cursorX": point[0] - pos[0],
            "cursorY": point[1] - pos[1],
            "cursorZ": point[2] - pos[2],
            "insideBlock": False,
            "worldBorderHit": False,
            "sequence": self._next_sequence(),
        }
        self._send("block_place", fields)

    def use_item(self, *, off_hand: bool = False) -> None:
        """Before 1.21 the server uses the look of the last tick, so turn a tick ahead."""
        if world := self._context.world:
            rotation = {"x": world.motion.yaw, "y": world.motion.pitch}
            hand, self._using_off_hand = _OFF_HAND if off_hand else _MAIN_HAND, off_hand
            fields = {"hand": hand, "sequence": self._next_sequence(), "rotation": rotation}
            self._send("use_item", fields)
            held = world.inventory.off_hand if off_hand else world.inventory.held
            item = world.data.items.by_name.get(held.item) if held else None
            hungry = world.vitals.food < FULL_FOOD
            world.motion.eating = bool(item and ((item.food and hungry) or item.name in _HELD_UP))

    def release_item(self) -> None:
        if world := self._context.world:
            world.motion.eating = False
        self._act(_PlayerAction.RELEASE_ITEM)

    def attack(self, entity_id: int) -> None:
        """Ignores a target that is gone or cannot be hit: servers kick for those."""
        world = self._context.world
        target = world.entities.get(entity_id) if world else None
        if world is None or target is None or target.kind in _UNATTACKABLE:
            return
        if self._context.features.has_attack_packet:
            self._send("attack", {"entityId": entity_id})
        else:
            fields = {"target": entity_id, "mouse": _ATTACK, "sneaking": world.motion.sneaking}
            self._send("use_entity", fields)

    def use_on_entity(self, entity_id: int) -> None:
        """Use the held item on the middle of a mob, as shears on a sheep."""
        world = self._context.world
        if world is None or (target := world.entities.get(entity_id)) is None:
            return
        kind = world.data.entities.by_name.get(target.kind)
        point = {"x": 0.0, "y": kind.height / 2 if kind else 0.0, "z": 0.0}
        fields = {"target": entity_id, "hand": _MAIN_HAND, "sneaking": world.motion.sneaking}
        if self._context.features.has_attack_packet:
            self._send("use_entity", {**fields, "location": point})
        else:
            self._send("use_entity", {**fields, "mouse": _INTERACT_AT, **point})
            self._send("use_entity", {**fields, "mouse": _INTERACT})

    def wake(self) -> None:
        if world := self._context.world:
            fields = {"entityId": world.entity_id, "actionId": "stop_sleeping", "jumpBoost": 0}
            self._send("entity_action", fields)

    def drop_held(self, whole: bool) -> None:
        world = self._context.world
        if world is None or (held := world.inventory.held) is None:
            return
        self._act(_PlayerAction.DROP_STACK if whole else _PlayerAction.DROP_ONE)
        # Vanilla expects the client to know, and sends no slot update.
        left = None if whole or held.count == 1 else replace(held, count=held.count - 1)
        inventory, window = world.inventory, world.inventory.player
        inventory.set_slot(window.id, window.state_id, window.hotbar[inventory.selected], left)

    @property
    def can_click(self) -> bool:
        """False while the inventory holds something unreadable, and clicks are withheld."""
        return self._windows.readable

    def click(self, slot: int, button: int, mode: Click) -> None:
        """Click in the open window. The server answers each click with the whole window."""
        world = self._context.world
        if world is None or not self.can_click:
            return
        if slot < 0 and (slot, mode) != (OUTSIDE, Click.PICKUP):
            raise ValueError(f"a window has no slot {slot} for a {mode.name.lower()} click")
        fields = {
            "windowId": world.inventory.window.id,
            "stateId": _STALE_STATE,
            "slot": slot,
            "mouseButton": button,
            "mode": int(mode),
            "changedSlots": [],
            "cursorItem": None if self._context.features.hashed_slots else _NO_ITEM,
        }
        self._send("window_click", fields)

    def press_button(self, button: int) -> None:
        """Choose in the open window, as a stonecutter's recipe by its place in the list."""
        if world := self._context.world:
            fields = {"windowId": world.inventory.window.id, "enchantment": button}
            self._send("enchant_item", fields)

    def close_window(self) -> None:
        if world := self._context.world:
            self._send("close_window", {"windowId": world.inventory.window.id})
            world.inventory.close_window()

    def whisper(self, player: str, text: str, *, confidential: bool = True) -> None:
        """Queue a private message. ValueError if `player` cannot be a player's name."""
        self._chat_out.whisper(player, text, confidential=confidential)

    @property
    def quiet(self) -> bool:
        return self._chat_out.quiet

    def _act(
        self, action: _PlayerAction, pos: Pos = (0, 0, 0), face: Face = Face.DOWN, sequence: int = 0
    ) -> None:
        fields = {"status": int(action), "location": _location(pos), "face": int(face)}
        self._send("block_dig", {**fields, "sequence": sequence})

    def _expect_break(self, pos: Pos) -> None:
        if world := self._context.world:
            self._breaks.predict(world, pos, self._sequence)

    def _next_sequence(self) -> int:
        self._sequence += 1
        return self._sequence

    def _send(self, packet: str, fields: Fields) -> None:
        if self._context.world:
            self._context.send(packet, fields)


def _location(pos: Pos) -> dict[str, int]:
    return {"x": int(pos[0]), "y": int(pos[1]), "z": int(pos[2])}
