"""Judges move packets, by vanilla's checks and by physics, and sends teleports."""

import math

from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.body.hunger import SPRINT_FOOD
from aiplayer.sandbox.body.item_use import ItemUse
from aiplayer.sandbox.body.trampling import trample
from aiplayer.sandbox.boxes import cells, grown, sole
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.referee.jostling import Jostle
from aiplayer.sandbox.referee.replay import RESTING_VY, Move, Replay
from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS, Change
from aiplayer.sandbox.view.fields import xyz
from aiplayer_world.collision import collides, move_with_step, shifted, solids_in
from aiplayer_world.contact import bears
from aiplayer_world.geometry import Vec, block_at
from aiplayer_world.motion import CROUCHING, STANDING
from aiplayer_world.physics import Controls, Motion

TELEPORT_REPEAT_TICKS = 20
FLOATING_TICKS = 80
WORLD_EDGE = 3e7

_SKIN = 1e-5
_AIR = ("air", "cave_air")


class Movement:
    def __init__(self, seat: PlayerConnection, health: Health, using: ItemUse) -> None:
        self._using = using
        self._fed_at = seat.level.ticks  # when there was last food enough to sprint
        self._seat = seat
        self._player = seat.player
        self._terrain = seat.level.terrain
        self._health = health
        self._replay = Replay(seat.level.data, self._terrain, seat.unseen)
        self.pushes = self._replay.pushes
        self._stride: tuple[Vec, int] = (0.0, 0.0, 0.0), 0  # the last move, and its tick
        self._teleport_id = 0
        self._teleported_at = 0
        self._echo_due = False
        self._tick_start = seat.player.motion.position
        self._moves_this_tick = 0
        self._floating = False
        self._floating_ticks = 0
        self._silent_ticks: int | None = None  # None until the first move after a teleport
        self._placed_this_tick = False
        self._move_spent = False  # a position has come since the last tick_end

    @property
    def stride(self) -> Vec:
        """How far the player moved in their last tick."""
        stride, tick = self._stride
        return stride if self._seat.level.ticks - tick <= 1 else (0.0, 0.0, 0.0)

    def tick(self) -> None:
        seat = self._seat
        self._tick_start, self._moves_this_tick = self._player.motion.position, 0
        self.pushes.expire(seat.level.ticks)
        if self._player.hunger.food > SPRINT_FOOD or not self._player.mortal:
            self._fed_at = seat.level.ticks
        elif self._player.sprinting and seat.level.ticks - self._fed_at > PATIENCE_TICKS:
            seat.flag("sprint", f"sprinted with {self._player.hunger.food} food")
        self._floating_ticks = self._floating_ticks + 1 if self._floating else 0
        if self._floating_ticks > FLOATING_TICKS and self._player.alive:
            seat.expel("floating", "hung in the air for 4 seconds", "multiplayer.disconnect.flying")

    def client_tick(self) -> None:
        """Gravity leaves no two ticks in open air without a move to report."""
        seat, player = self._seat, self._player
        placed, self._placed_this_tick = self._placed_this_tick, False
        self._move_spent = False
        if (
            placed
            or self._silent_ticks is None
            or not seat.clock.told
            or not (player.alive and player.mortal)
        ):
            return
        self._silent_ticks += 1
        if not self._in_open_air() or seat.unseen.within(grown(player.motion.box, 1, 1)):
            self._silent_ticks = 0
        elif self._silent_ticks >= 2:
            seat.flag("flight", f"stopped in the air at {_place(player.motion.position)}")

    def change_level(self) -> None:
        """A teleport must follow."""
        self._terrain = self._seat.level.terrain
        self._replay.change_level(self._terrain)

    def teleport(self, position: Vec) -> None:
        seat, old = self._seat, self._player.motion
        seat.level.load_around(position)
        motion = self._player.motion = Motion(*position)
        motion.yaw, motion.pitch = old.yaw, old.pitch
        motion.pose, motion.snare = old.pose, old.snare
        self._replay.restart(motion)
        self.pushes.clear()
        self._silent_ticks = None
        self._teleport_id += 1
        self._teleported_at = self._player.moved_at = seat.level.ticks
        self._tick_start, self._floating, seat.teleporting = position, False, True
        still = {"dx": 0.0, "dy": 0.0, "dz": 0.0, "flags": 0}
        look = {"yaw": motion.yaw, "pitch": motion.pitch}
        seat.send("position", {"teleportId": self._teleport_id, **xyz(position), **look, **still})

    def pushed(self, velocity: Vec, adds: bool) -> None:
        """Follows the packet that knocks the client back."""
        self._seat.send("ping", {"id": self.pushes.note(self._seat.level.ticks, velocity, adds)})

    def confirm(self, fields: Fields) -> None:
        if fields["teleportId"] != self._teleport_id:
            return
        if self._seat.teleporting:
            is_move = self._seat.features.confirm_is_a_move
            self._seat.teleporting, self._echo_due = False, not is_move
            self._move_spent |= is_move
        else:
            self._invalid("confirmed one teleport twice")

    def keys(self, fields: Fields) -> None:
        forward, back, left, right, jump, sneak, sprint = (
            fields["inputs"] >> bit & 1 for bit in range(7)
        )
        self._replay.keys = Controls(
            forward - back, left - right, bool(jump), bool(sneak), bool(sprint)
        )
        self._sneak(bool(sneak))

    def action(self, fields: Fields) -> None:
        if fields["actionId"] in ("start_sneaking", "stop_sneaking"):
            self._sneak(fields["actionId"] == "start_sneaking")
        elif fields["actionId"] in ("start_sprinting", "stop_sprinting"):
            self._player.sprinting = fields["actionId"] == "start_sprinting"

    def _sneak(self, down: bool) -> None:
        """The eyes rise and sink even if no move follows."""
        motion = self._player.motion
        self._player.sneaking = down
        if motion.pose == (STANDING if down else CROUCHING):
            pose = CROUCHING if down else STANDING
            if not collides(self._terrain, motion.box_in(pose)):
                motion.pose = pose

    def move(self, fields: Fields, loaded: bool) -> None:
        seat, motion = self._seat, self._player.motion
        position = (fields["x"], fields["y"], fields["z"]) if "x" in fields else motion.position
        look = fields.get("yaw", motion.yaw), fields.get("pitch", motion.pitch)
        player = self._player
        states = self._using.paces, self._health.effects.believed
        jostle = Jostle(seat.bodies, motion.position, seat.level.ticks)
        move = Move(position, *look, player.sneaking, player.sprinting, *states, jostle)
        if not all(abs(part) < WORLD_EDGE for part in (*position, *look)):
            self._invalid("a position or angle is not a number within the world")
            return
        if "x" in fields and seat.features.one_move_a_tick:
            if self._move_spent:
                self._invalid("sent two positions with no tick_end between")
                return
            self._move_spent = True
        if seat.teleporting and seat.level.ticks - self._teleported_at > TELEPORT_REPEAT_TICKS:
            self.teleport(motion.position)  # Vanilla repeats one only in answer to a move.
        if seat.teleporting or not player.alive or player.asleep_since is not None:
            return
        still = position == motion.position
        echo, self._echo_due = self._echo_due and still and "x" in fields, False
        if echo:
            return
        if loaded:
            on_ground = bool(fields["flags"] & 1) if "flags" in fields else fields["onGround"]
            self._judge(move, on_ground, "x" in fields)
            seat.clock.saw_move()
        elif not still:
            seat.flag("not_loaded", "moved before player_loaded")

    def _invalid(self, detail: str) -> None:
        self._seat.expel("invalid_move", detail, "multiplayer.disconnect.invalid_player_movement")

    def _judge(self, move: Move, on_ground: bool, has_position: bool) -> None:
        seat, old = self._seat, self._player.motion
        # A current depends on the cells around, and a step up on those overhead.
        margin = 1.1 + max(
            math.dist(old.position, move.position), math.hypot(old.vx, old.vy, old.vz)
        )
        around = grown(old.box, margin, margin)
        changes = seat.unseen.within(around)
        new, replayed = old.copy(), None
        if has_position:
            self._silent_ticks, self._placed_this_tick = 0, True
            self._moves_this_tick += 1
            replayed = self._replay.follow(move, around)
            refusal = self._refusal(move.position, sure=replayed is not None and not changes)
            if refusal:
                # Vanilla also sends back a client that could not know better.
                if replayed is None:
                    seat.flag(refusal, f"{_place(old.position)} to {_place(move.position)}")
                self._player.corrections += 1
                self.teleport(old.position)
                return
            new = replayed or self._unexplained(move, on_ground)
            if move.position != old.position:
                self._player.moved_at = seat.level.ticks
            self._stride = (new.x - old.x, new.y - old.y, new.z - old.z), seat.level.ticks
        else:
            self._replay.turned(move)
        if on_ground and not (replayed and replayed.on_ground) and self._player.mortal:
            self._check_footing(old, new, changes)
        new.yaw, new.pitch, new.on_ground = move.yaw, max(-90, min(move.pitch, 90)), on_ground
        self._player.motion = new
        falls = self._player.mortal and "levitation" not in self._player.effects
        self._floating = falls and new.y - old.y >= -0.03125 and self._in_open_air()
        fallen = self._health.fallen + max(0.0, old.y - new.y)
        self._health.moved(old)
        if on_ground and (top := trample(seat, fallen)) is not None:
            self.teleport((new.x, top, new.z))  # Dirt is higher than farmland.

    def _refusal(self, target: Vec, sure: bool) -> str | None:
        """The vanilla check that this move fails. `sure` is a move that physics has just made."""
        old = self._player.motion
        moves = self._moves_this_tick if self._moves_this_tick <= 5 else 1
        speed = old.vx**2 + old.vy**2 + old.vz**2
        if math.dist(self._tick_start, target) ** 2 - speed > 100 * moves:
            return "moved_too_quickly"
        if sure or self._player.game_mode == "spectator":
            return None
        delta = (target[0] - old.x, target[1] - old.y, target[2] - old.z)
        lowest = self._seat.level.data.rules.lowest_step
        dx, _, dz = move_with_step(self._terrain, old.box, delta, old.on_ground, lowest)
        before = grown(old.box, -_SKIN, -_SKIN)
        inside = set(solids_in(self._terrain, before))
        missed = (dx - delta[0]) ** 2 + (dz - delta[2]) ** 2 > 0.0625
        if missed and not inside and self._player.mortal:
            return "moved_wrongly"
        if not inside.issuperset(solids_in(self._terrain, shifted(before, *delta))):
            return "moved_into_block"
        return None

    def _unexplained(self, move: Move, on_ground: bool) -> Motion:
        """Records a move that vanilla accepts and physics does not, and carries on from it."""
        old = self._player.motion
        new = old.copy()
        new.x, new.y, new.z = move.position
        dx, dy, dz = new.x - old.x, new.y - old.y, new.z - old.z
        if self._player.mortal:
            rule = "speed" if on_ground and old.on_ground else "flight"
            self._seat.flag(
                rule, f"no keys move {_place((dx, dy, dz))} from {_place(old.position)}"
            )
        slip = 0.91 * (0.6 if old.on_ground else 1)
        new.vx, new.vz = dx * slip, dz * slip
        new.vy = RESTING_VY if on_ground else dy * 0.98 + RESTING_VY
        self._replay.restart(new)
        return new

    def _check_footing(self, old: Motion, new: Motion, changes: list[Change]) -> None:
        """A false claim to stand would cancel fall damage and speed up digging."""
        # The fall is stopped before the step sideways, so the old spot may be what held.
        soles = [sole(new.box), shifted(sole(new.box), old.x - new.x, 0, old.z - new.z)]
        stands = self._seat.unseen.in_each_world(
            changes, lambda: any(bears(self._terrain, each) for each in soles)
        )
        if not any(stands):
            self._seat.flag("false_ground", f"nothing to stand on at {_place(new.position)}")

    def _in_open_air(self) -> bool:
        terrain, motion = self._terrain, self._player.motion
        if terrain.name(block_at((motion.x, motion.y - 0.5, motion.z))) not in _AIR:
            return False  # as in most ticks
        if terrain.bulks and collides(terrain, sole(motion.box)):  # on a boat or a happy ghast
            return False
        x0, y0, z0, x1, y1, z1 = grown(motion.box, 0.0625, 0.0625)
        return all(terrain.name(pos) in _AIR for pos in cells((x0, y0 - 0.55, z0, x1, y1, z1)))


def _place(point: Vec) -> str:
    return "({:.3f}, {:.3f}, {:.3f})".format(*point)
