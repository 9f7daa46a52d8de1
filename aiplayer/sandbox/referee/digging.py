"""Judges digging, and breaks the block."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aiplayer.sandbox.blocks.loot import left_behind, roll, wear
from aiplayer.sandbox.body.effects import Effects
from aiplayer.sandbox.body.hunger import PER_DUG_BLOCK
from aiplayer.sandbox.boxes import grown
from aiplayer.sandbox.experience import rewards
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.chunks import ChunkView
from aiplayer_world.digging import dig_progress
from aiplayer_world.geometry import Pos, Vec, centre, direction
from aiplayer_world.physics import eyes_in_water
from aiplayer_world.sight import REACH, Hit, aim, raycast

ACCEPTED_PROGRESS = 0.7  # Vanilla's allowance for lag.
START, ABORT, FINISH = range(3)  # the statuses of a dig packet

_COMPLETE = 1 - 1e-5  # Sums of a float fall just short.
_NOT_DIGGABLE = frozenset(("air", "cave_air", "void_air", "water", "lava", "unloaded"))


@dataclass(slots=True)
class _Dig:
    pos: Pos
    block: str
    tool: str | None
    server_start: int
    real_start: float
    client_ticks: int = 0
    progress: float = 0.0


class Digging:
    def __init__(self, seat: PlayerConnection, view: ChunkView, effects: Effects) -> None:
        self._effects = effects
        self._seat = seat
        self._level = seat.level
        self._view = view
        self._dig: _Dig | None = None
        self._early: _Dig | None = None  # finished too soon: vanilla breaks it when it is due
        self._refused: Pos | None = None
        self._unbroken: list[Pos] = []  # by digs that the client takes to be done
        self._swing_due = False
        # A client turns before it digs, but says so only in the move that ends the tick.
        self._look_due: tuple[Pos, Vec] | None = None

    def start(self, pos: Pos) -> None:
        seat = self._seat
        self._dig, self._refused = None, pos
        if not self._in_reach(pos):
            return
        if not self._permitted(pos):
            # This is the only answer: the finish of a refused dig gets none.
            if not seat.warn_of_protection(pos):
                self._view.resend(pos)
            if self.is_instant(pos):
                self._leave_standing(pos)
            return
        self._refused = None
        self._view.reveal(pos)
        self._check_aim(pos)
        self._swing_due = True
        if self.is_instant(pos):
            self._break(pos)
        else:
            block = self._level.terrain.name(pos)
            self._dig = _Dig(pos, block, self._tool(), self._level.ticks, seat.clock.now())

    def is_instant(self, pos: Pos) -> bool:
        block = self._level.terrain.name(pos)
        creative = self._seat.player.game_mode == "creative"
        return block not in _NOT_DIGGABLE and (creative or self._rate(block) >= 1)

    def cancel(self, pos: Pos, sequence: int) -> None:
        """A plugin has swallowed the start of a dig, and shows the client the block again."""
        self._dig, self._refused = None, pos
        self._view.resend(pos)
        self._seat.send("acknowledge_player_digging", {"sequenceId": sequence})

    def acknowledged(self) -> None:
        """Only now does the client learn what still stands, so a later ping must show it has."""
        for pos in self._unbroken:
            self._note_believed_gone(pos)
        self._unbroken.clear()

    def abort(self) -> None:
        self._dig = None

    def finish(self, pos: Pos) -> None:
        seat, dig = self._seat, self._dig
        self._dig = None
        if not (self._in_reach(pos) and self._permitted(pos)):
            self._leave_standing(pos)
            return
        if dig is None or dig.pos != pos:
            self._leave_standing(pos)
            if pos != self._refused:
                seat.flag("dig_early", f"finished {pos} without starting it")
            return
        self._check_aim(pos)
        self._check_progress(dig)
        if self._server_progress(dig) >= ACCEPTED_PROGRESS:
            self._break(pos)
        else:
            self._early = self._early or dig
            self._leave_standing(pos)

    def client_tick(self) -> None:
        seat, dig = self._seat, self._dig
        if self._look_due:
            self._check_late_look(*self._look_due)
        if (dig or self._swing_due) and not seat.clock.swung:
            seat.flag("dig_swing", "dug for a tick without swinging")
        self._look_due, self._swing_due = None, False
        if dig:
            if dig.tool != self._tool():  # A real client starts over with another item.
                dig.tool, dig.progress = self._tool(), 0.0
            dig.client_ticks += 1
            dig.progress += self._believed_rate(dig.block)

    def tick(self) -> None:
        if dig := self._early:
            if self._level.terrain.name(dig.pos) != dig.block:
                self._early = None
            elif self._server_progress(dig) >= 1:
                self._early = None
                self._break(dig.pos)

    def _leave_standing(self, pos: Pos) -> None:
        """The client has removed the block by itself, and may move as if it were gone."""
        self._unbroken.append(pos)
        self._note_believed_gone(pos)

    def _note_believed_gone(self, pos: Pos) -> None:
        level = self._level
        self._seat.unseen.note(level.ticks, pos, left_behind(level.data, level.terrain, pos))

    def _in_reach(self, pos: Pos) -> bool:
        if not (reached := self._seat.reaches(pos)):
            self._seat.flag("reach", f"dug at {pos}, out of reach")
        return reached

    def _permitted(self, pos: Pos) -> bool:
        return self._seat.may_change(pos) and self._level.terrain.name(pos) not in _NOT_DIGGABLE

    def _tool(self) -> str | None:
        held = self._seat.player.backpack.held
        return held.item if held else None

    def _believed_rate(self, block: str) -> float:
        return max(self._rate(block, levels) for levels in self._effects.believed)

    def _rate(self, block: str, levels: Mapping[str, int] | None = None) -> float:
        player = self._seat.player
        return dig_progress(
            self._level.data,
            block,
            player.backpack.held,
            on_ground=player.motion.on_ground,
            underwater=eyes_in_water(self._level.terrain, player.motion),
            effects=player.levels if levels is None else levels,
            stats=player.dig_stats,
        )

    def _server_progress(self, dig: _Dig) -> float:
        block = self._level.terrain.name(dig.pos)
        return self._rate(block) * (self._level.ticks - dig.server_start + 1)

    def _check_progress(self, dig: _Dig) -> None:
        seat = self._seat
        real_ticks = seat.clock.most_ticks_since(dig.real_start)
        progress = dig.progress * min(1, real_ticks / max(1, dig.client_ticks))
        if progress >= _COMPLETE:
            return
        if not seat.clock.told and self._believed_rate(dig.block) * real_ticks >= _COMPLETE:
            # It took long enough, but only its swings show such a client's ticks.
            seat.flag("dig_swing", f"swung in only {dig.client_ticks} ticks of the dig")
        else:
            seat.flag("dig_early", f"finished {dig.block} at {dig.pos} at {progress:.1%}")

    def _sees(self, pos: Pos, eye: Vec, ray: Callable[[], Hit | None]) -> bool:
        """Whether the ray meets the block in any world that the client may be looking at."""
        unseen = self._seat.unseen
        hits = unseen.in_each_world(unseen.within(grown((*eye, *eye), REACH, REACH)), ray)
        return any(hit is not None and hit.pos == pos for hit in hits)

    def _looks_at(self, pos: Pos, eye: Vec) -> bool:
        motion = self._seat.player.motion
        look = direction(motion.yaw, motion.pitch)
        return self._sees(pos, eye, lambda: raycast(self._level.terrain, eye, look, REACH, pos))

    def _check_aim(self, pos: Pos) -> None:
        eye = self._seat.player.motion.eye
        if self._looks_at(pos, eye):
            return
        if not self._sees(pos, eye, lambda: aim(self._level.terrain, eye, pos)):
            self._seat.flag("dig_sight", f"no line of sight to {pos} within {REACH} blocks")
        else:
            self._look_due = pos, eye

    def _check_late_look(self, pos: Pos, eye: Vec) -> None:
        if not self._looks_at(pos, eye):
            self._seat.flag("dig_facing", f"dug at {pos} while looking elsewhere")

    def _break(self, pos: Pos) -> None:
        level, player = self._level, self._seat.player
        data, state, tool = level.data, level.terrain.get(*pos), player.backpack.held
        if self._seat.barred(pos):  # A plugin lets the dig run, and then puts the block back.
            self._view.resend(pos)
            self._leave_standing(pos)
            return
        orbs, furnace = level.drops.orbs, level.furnaces.get(pos)
        self._seat.change(pos, left_behind(data, level.terrain, pos, tool))
        if player.game_mode == "creative":
            return
        for stack in roll(data, state, tool, level.rng):
            level.drops.pop(centre(pos), stack)
        orbs.award(centre(pos), rewards.for_block(data, data.blocks.name(state), tool, orbs.rng))
        if furnace:
            orbs.award(centre(pos), rewards.for_smelting(furnace.unrewarded, orbs.rng))
        player.hunger.exhaust(PER_DUG_BLOCK)
        if points := wear(data, state, tool):
            player.backpack.wear_held(points)
