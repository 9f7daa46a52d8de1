"""Strict mode: checks of the Grim anti-cheat, which sees each packet first and may cancel it.

The rules are those of its FastBreak, AimDuplicateLook, AimModulo360, PositionBreakB, ChatC and
MultiActionsC.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial

from aiplayer.sandbox.boxes import grown, sole
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.referee.digging import ABORT, FINISH, START, Digging
from aiplayer.sandbox.view.fields import pos_of
from aiplayer_world.collision import solids_in
from aiplayer_world.geometry import Face, Pos, block_at

CHECKS = (
    *("dig_pause", "fast_break", "abort_face", "dug_floor"),
    *("duplicate_look", "yaw_jump", "chat_moving", "click_moving"),
)

_TICK_MS = 50
_PAUSE_TICKS = 6  # from a finish to the next start, in the game's client
_SHORT_MS, _DUE_MS, _MOST_OWED_MS, _FORGIVEN = 275, 300, 1000, 0.1
_JUMP, _CALM, _CIRCLE = 320, 30, 360  # degrees
_MOVING_KEYS = 0b11111  # forward, back, left, right and jump

Check = Callable[[Fields], bool]  # False cancels the packet


class AntiCheat:
    def __init__(self, seat: PlayerConnection, digging: Digging) -> None:
        self._seat = seat
        self._aim, self._digs = _Aim(seat), _Digs(seat, digging)

    @property
    def checks(self) -> Mapping[str, Check]:
        return {
            **dict.fromkeys(("position", "position_look", "look", "flying"), self._move),
            **dict.fromkeys(
                ("chat_command", "chat_command_signed", "chat_message"),
                partial(self._stands, "chat_moving"),
            ),
            "window_click": partial(self._stands, "click_moving"),
            "teleport_confirm": self._aim.confirm,
            "block_dig": self._digs.dig,
            "tick_end": self._digs.tick_end,
            "pong": self._digs.between_ticks,
            "player_input": self._input,
        }

    def _move(self, fields: Fields) -> bool:
        if "yaw" in fields:
            self._aim.look(fields["yaw"], fields["pitch"])
        self._digs.moved(fields.get("y"))
        return True

    def _input(self, fields: Fields) -> bool:
        self._seat.keys = fields["inputs"]
        return True

    def _stands(self, rule: str, _: Fields) -> bool:
        """The game's client lets go of all keys when it opens the chat or a window."""
        moving = self._seat.player.sprinting or self._seat.keys & _MOVING_KEYS
        if moving:
            self._seat.player.flag(self._seat.level.ticks, rule, "a key was held")
        return not moving


class _Aim:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._look = 0.0, 0.0
        self._turn = 0.0
        self._echo_due = self._just_placed = False

    def confirm(self, _: Fields) -> bool:
        motion, features = self._seat.player.motion, self._seat.features
        self._look, self._just_placed = (motion.yaw, motion.pitch), True
        self._echo_due = not (features.confirm_is_a_move or features.move_before_teleport_confirm)
        return True

    def look(self, yaw: float, pitch: float) -> None:
        seat, before, self._look = self._seat, self._look, (yaw, pitch)
        echo, self._echo_due = self._echo_due, False
        if echo or seat.teleporting:
            return
        spared, self._just_placed = self._just_placed, False
        if before == self._look and not spared:
            seat.flag("duplicate_look", f"sent the look ({yaw:.3f}, {pitch:.3f}) again")
        turn = yaw - before[0]
        if abs(yaw) < _CIRCLE and abs(turn) > _JUMP and abs(self._turn) < _CALM:
            seat.flag("yaw_jump", f"turned from {before[0]:.1f} to {yaw:.1f}")
        self._turn = turn


class _Digs:
    def __init__(self, seat: PlayerConnection, digging: Digging) -> None:
        self._seat = seat
        self._digging = digging
        self._finished_at = -math.inf  # in real time
        self._ticks_since = _PAUSE_TICKS  # by the client's own count
        self._owed_ms = 0.0
        self._aborted_face: int | None = None
        self._floor: Pos | None = None  # just broken, with nothing else underfoot

    def dig(self, fields: Fields) -> bool:
        status, pos = fields["status"], pos_of(fields["location"])
        if status not in (START, ABORT, FINISH):
            return True
        self._check_face(status, fields["face"])
        if status == START and not self._has_paused():
            self._digging.cancel(pos, fields["sequence"])
            return False
        if status == FINISH:
            self._finished_at, self._ticks_since = self._seat.clock.now(), 0
        if status != ABORT and self._stands_only_on(pos):
            self._floor = pos if status == FINISH or self._digging.is_instant(pos) else None
        return True

    def tick_end(self, fields: Fields) -> bool:
        self._ticks_since += 1
        return self.between_ticks(fields)

    def between_ticks(self, _: Fields) -> bool:
        self.moved(None)
        return True

    def moved(self, y: float | None) -> None:
        """The game's client falls in the very tick in which it breaks its floor."""
        floor, self._floor = self._floor, None
        if floor and y in (None, self._seat.player.motion.y):
            self._seat.flag("dug_floor", f"went on standing on {floor} after breaking it")

    def _has_paused(self) -> bool:
        """Short pauses run up a debt, and a long one takes a share off it."""
        seat, clock = self._seat, self._seat.clock
        most = clock.most_ticks_since(self._finished_at)
        ticks = min(most, self._ticks_since) if clock.told else most
        if ticks < _PAUSE_TICKS:
            seat.flag("dig_pause", f"began a dig {ticks:.0f} ticks after the last")
        pause_ms = (clock.now() - self._finished_at) * _TICK_MS
        owed = self._owed_ms
        owed = owed + _DUE_MS - pause_ms if pause_ms < _SHORT_MS else owed * (1 - _FORGIVEN)
        self._owed_ms = min(owed, _MOST_OWED_MS)
        if owed > _MOST_OWED_MS:
            seat.flag("fast_break", f"gained {owed:.0f} ms between digs")
        return owed <= _MOST_OWED_MS

    def _check_face(self, status: int, face: int) -> None:
        """An abort names a side only where the crosshair slips on to that side of another block."""
        aborted, self._aborted_face = self._aborted_face, None
        if aborted is not None and (status, face) != (START, aborted):
            self._seat.flag("abort_face", f"aborted a dig with face {aborted}, not down")
        if status == ABORT and face != Face.DOWN:
            self._aborted_face = face

    def _stands_only_on(self, pos: Pos) -> bool:
        seat, motion = self._seat, self._seat.player.motion
        # A sneaking player may hang on a ladder, and one under lag stand on what is gone.
        if not motion.on_ground or seat.player.sneaking or pos[1] >= motion.y:
            return False
        floors = {block_at(box[:3]) for box in solids_in(seat.level.terrain, sole(motion.box))}
        unseen = seat.unseen.within(grown(motion.box, 0, 1))
        return floors == {pos} and not unseen
