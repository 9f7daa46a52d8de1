"""Where the bot is: teleports and knockback in, keys and one move a tick out."""

import math
from dataclasses import replace

from aiplayer.client.breaks import Breaks
from aiplayer.client.context import ConnectionContext, Fields, WorldHandlers
from aiplayer.client.events import emit
from aiplayer.client.vectors import as_float32, capped, read_velocity, sane, teleported
from aiplayer_world import physics
from aiplayer_world.geometry import Vec
from aiplayer_world.physics import Controls, Motion
from aiplayer_world.state import World
from aiplayer_world.supposing import supposing

_LEAST_MOVE = 2e-4
_REMINDER_TICKS = 20
_SNEAK, _RELEASED = Controls(sneak=True), Controls()
_PRESS_TICKS = 10  # some versions heed only a fresh press, so the key goes down and up
_STUCK_TICKS = 100
_HALT_TICKS = 20  # that a halt waits for a good moment to let go of the keys
_REPEATS_AFTER = range(20, 45)  # ticks, from a teleport to its repeat
_DISMOUNT = 2  # in the flags of steer_vehicle
_RELATIVE_YAW, _RELATIVE_PITCH, _RELATIVE_VELOCITY_SHIFT, _TURN_VELOCITY = 8, 16, 5, 256


class Movement:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self.breaks = Breaks()
        self.reset()

    def reset(self, same_player: bool = False) -> None:
        """After a login or respawn. Only the same player still holds the keys that we told of."""
        self.placed = False
        self._position: Vec = (0.0, 0.0, 0.0)
        self._look = (0.0, 0.0)
        self._footing = (False, False)
        if not same_player:
            self._keys = Controls()
            self._sneaking = self._sprinting = False
        self._ticks_still = 0
        self._move_spent = False
        self._vehicle: int | None = None  # the id of what it rides
        self._seat: Vec | None = None  # where that last was
        self._ticks_seated = 0
        self._at_rest: object = None  # all that went into the last step, if it changed nothing
        self._halt_wanted = False
        self._halt_waits = 0  # ticks
        self._teleported: tuple[Vec, int] | None = None  # where to, and the tick
        self._repeats = 0  # of that teleport, in a row
        self._silent_until = 0  # the tick
        self.breaks.forget()

    @property
    def handlers(self) -> WorldHandlers:
        return {
            "position": self._teleport,
            "player_rotation": _rotate,
            "entity_velocity": self._knockback,
            "explosion": _blast,
            "set_passengers": self._passengers,
            "entity_destroy": self._vehicle_gone,
            "acknowledge_player_digging": self._dig_answered,
            "update_time": lambda world, fields: self.breaks.server.heard(
                world.tick, fields["age"]
            ),
        }

    def halt(self) -> bool:
        """Whether the server knows that no key is held. If not, a coming step lets go of them.

        A player cannot type or click in a window on the move, and anti-cheat drops both.
        """
        keys = self._keys
        moving = bool(self._sprinting or keys.forward or keys.strafe or keys.jump)
        # The dead take no step, and must not be silent for that.
        self._halt_wanted = moving and self._halt_waits < 2 * _HALT_TICKS
        self._halt_waits = self._halt_waits + 1 if self._halt_wanted else 0
        return not self._halt_wanted

    def halting(self) -> bool:
        """Whether a halt is waiting for a moment without a jump."""
        return self._halt_waits > 0

    def step(self, world: World, controls: Controls) -> None:
        """One tick of physics, and its packets in vanilla's order."""
        halt, self._halt_wanted = self._halt_wanted, False
        if self._move_spent:
            # A second position before the tick's end gets us kicked, so this tick stands still.
            self._move_spent = False
            return
        if world.tick < self._silent_until:
            return
        if self._vehicle is not None:
            self._dismount(world, self._vehicle)
            return
        if halt and (self._halt_waits >= _HALT_TICKS or _may_let_go(world.motion, controls)):
            controls = Controls(sneak=controls.sneak)
        if controls.sprint and not world.vitals.can_sprint:
            controls = replace(controls, sprint=False)
        self._simulate(world, controls)
        self._send_keys(controls)
        self._send_stance(world)
        self._send_move(world.motion)

    def _dismount(self, world: World, vehicle: int) -> None:
        """A rider's own moves count for nothing, so it stays with the vehicle and sneaks."""
        motion, features = world.motion, self._context.features
        if (entity := world.entities.get(vehicle)) and entity.position != self._seat:
            motion.x, motion.y, motion.z = self._seat = entity.position
        motion.vx = motion.vy = motion.vz = motion.fall_distance = 0.0
        motion.sneaking, motion.sprinting = self._ticks_seated // _PRESS_TICKS % 2 == 0, False
        self._ticks_seated += 1
        if self._ticks_seated == _STUCK_TICKS:
            emit(self._context.events.kept_seated)
        if features.has_player_input:
            self._send_stance(world)
            self._send_keys(_SNEAK if motion.sneaking else _RELEASED)
        self._report("look", motion, False, False)
        self._look = _as_sent(motion)
        if not features.has_player_input:
            keys = {"sideways": 0.0, "forward": 0.0, "jump": _DISMOUNT * motion.sneaking}
            self._context.send("steer_vehicle", keys)
            self._sneaking |= motion.sneaking  # so that the server is told when it stands up

    def _passengers(self, world: World, fields: Fields) -> None:
        vehicle = fields["entityId"]
        if world.entity_id not in fields["passengers"]:
            self._vehicle = None if vehicle == self._vehicle else self._vehicle
        elif vehicle != self._vehicle:
            self._vehicle, self._seat, self._ticks_seated = vehicle, None, 0

    def _vehicle_gone(self, _: World, fields: Fields) -> None:
        if self._vehicle in fields["entityIds"]:
            self._vehicle = None

    def _dig_answered(self, world: World, fields: Fields) -> None:
        if self._context.features.has_action_sequence:
            self.breaks.acknowledge(world, fields["sequenceId"])
        elif fields["status"] and not fields["successful"]:  # 0 is the answer to its start
            at = fields["location"]
            self.breaks.settle(world, (at["x"], at["y"], at["z"]))

    def _simulate(self, world: World, controls: Controls) -> None:
        """The bot stands still in most ticks, to dig or to wait, and that needs no physics."""
        motion, terrain, effects = world.motion, world.terrain, world.vitals.effects
        if broken := self.breaks.states(world):
            with supposing(terrain) as suppose:
                for pos, state in broken.items():
                    suppose(pos, state)
                physics.step(world.data, terrain, motion, controls, effects)
            return
        before = motion.values()
        given = before, controls, terrain, terrain.revision, dict(effects), world.data
        if given != self._at_rest:
            physics.step(world.data, terrain, motion, controls, effects)
            self._at_rest = given if motion.values() == before else None

    def _send_keys(self, controls: Controls) -> None:
        if controls is self._keys:
            return
        keys = _key_bits(controls)
        if keys != _key_bits(self._keys) and self._context.features.has_player_input:
            self._context.send("player_input", {"inputs": keys})
        self._keys = controls

    def _send_stance(self, world: World) -> None:
        motion = world.motion
        if motion.sprinting != self._sprinting:
            self._act(world, "start_sprinting" if motion.sprinting else "stop_sprinting")
        if motion.sneaking != self._sneaking and self._context.features.sneak_action:
            self._act(world, "start_sneaking" if motion.sneaking else "stop_sneaking")
        self._sprinting, self._sneaking = motion.sprinting, motion.sneaking

    def _act(self, world: World, action: str) -> None:
        fields = {"entityId": world.entity_id, "actionId": action, "jumpBoost": 0}
        self._context.send("entity_action", fields)

    def _send_move(self, motion: Motion) -> None:
        self._ticks_still += 1
        position, look = motion.position, _as_sent(motion)
        footing = motion.on_ground, motion.hit_wall and self._context.features.has_player_input
        due = self._ticks_still >= _REMINDER_TICKS
        if due or math.dist(position, self._position) > _LEAST_MOVE:
            self._report("position" if look == self._look else "position_look", motion, *footing)
            self._position, self._ticks_still = position, 0
        elif look != self._look:
            self._report("look", motion, *footing)
        elif footing != self._footing:
            self._report("flying", motion, *footing)
        self._look, self._footing = look, footing

    def _report(self, packet: str, motion: Motion, on_ground: bool, hit_wall: bool) -> None:
        footing = {"onGround": on_ground, "flags": on_ground | hit_wall << 1}
        self._context.send(packet, {**_pose(motion), **footing})

    def _teleport(self, world: World, fields: Fields) -> None:
        motion, flags = world.motion, fields["flags"]
        position = teleported(motion.position, fields, flags)
        look = _turned(motion, fields, flags & _RELATIVE_YAW, flags & _RELATIVE_PITCH)
        motion.vx, motion.vy, motion.vz = _velocity_after(motion, look, fields)
        motion.x, motion.y, motion.z = self._position = position
        motion.yaw, motion.pitch = look
        self._look = _as_sent(motion)
        motion.on_ground, motion.support, motion.fall_distance = False, None, 0.0
        self._footing = False, False
        self.breaks.forget()
        if fields.get("dismountVehicle"):
            self._vehicle = None
        self._confirm(fields["teleportId"], motion)
        self._note_a_repeat(position, world.tick)
        was_placed, self.placed = self.placed, True
        if was_placed:
            emit(self._context.events.corrected)

    def _note_a_repeat(self, position: Vec, tick: int) -> None:
        """A server that gets a move a second after an unconfirmed teleport sends it anew, and takes
        only the new one's number. On a link slower than that, this ends only when the moves do.
        """
        last, self._teleported = self._teleported, (position, tick)
        again = last and last[0] == position and tick - last[1] in _REPEATS_AFTER
        self._repeats = self._repeats + 1 if again else 0
        self._silent_until = tick + _REPEATS_AFTER.stop if self._repeats > 1 else 0

    def _confirm(self, teleport: int, motion: Motion) -> None:
        features = self._context.features
        move_first = features.move_before_teleport_confirm
        if move_first:
            self._report("position_look", motion, False, False)
        self._context.send("teleport_confirm", {"teleportId": teleport, **_pose(motion)})
        if not (move_first or features.confirm_is_a_move):
            self._report("position_look", motion, False, False)
        self._move_spent = features.one_move_a_tick

    def _knockback(self, world: World, fields: Fields) -> None:
        if fields["entityId"] == world.entity_id:
            velocity = read_velocity(fields["velocity"], self._context.features)
            world.motion.vx, world.motion.vy, world.motion.vz = velocity


def _pose(motion: Motion) -> dict[str, float]:
    return {"x": motion.x, "y": motion.y, "z": motion.z, "yaw": motion.yaw, "pitch": motion.pitch}


def _as_sent(motion: Motion) -> tuple[float, float]:
    """The look. A turn too small for the packet is none: anti-cheat flags a look that repeats."""
    return as_float32(motion.yaw), as_float32(motion.pitch)


def _may_let_go(motion: Motion, controls: Controls) -> bool:
    """Whether a tick without keys spoils no jump."""
    return motion.in_water or (motion.on_ground and not controls.jump)


def _key_bits(controls: Controls) -> int:
    forward, strafe = controls.forward, controls.strafe
    keys = forward > 0, forward < 0, strafe > 0, strafe < 0
    held = (*keys, controls.jump, controls.sneak, controls.sprint)
    return sum(down << bit for bit, down in enumerate(held))


def _turned(motion: Motion, fields: Fields, add_yaw: int, add_pitch: int) -> tuple[float, float]:
    yaw = sane(fields["yaw"] + (motion.yaw if add_yaw else 0))
    pitch = sane(fields["pitch"] + (motion.pitch if add_pitch else 0))
    return yaw, max(-90.0, min(90.0, pitch))


def _rotate(world: World, fields: Fields) -> None:
    relative = fields.get("relativeYaw", False), fields.get("relativePitch", False)
    world.motion.yaw, world.motion.pitch = _turned(world.motion, fields, *relative)


def _velocity_after(motion: Motion, look: tuple[float, float], teleport: Fields) -> Vec:
    flags, old = teleport["flags"], (motion.vx, motion.vy, motion.vz)
    if "dx" not in teleport:  # before 1.21.2, only a relative axis keeps its speed
        return teleported(old, dict.fromkeys("xyz", 0.0), flags)
    if flags & _TURN_VELOCITY:
        old = _spun(old, motion.yaw - look[0], motion.pitch - look[1])
    # flying-squid leaves the velocity unset, which arrives as NaN.
    sent = {axis: 0.0 if math.isnan(part := teleport[f"d{axis}"]) else part for axis in "xyz"}
    return capped(teleported(old, sent, flags >> _RELATIVE_VELOCITY_SHIFT))


def _spun(vector: Vec, yaw: float, pitch: float) -> Vec:
    x, y, z = vector
    cos, sin = math.cos(math.radians(pitch)), math.sin(math.radians(pitch))
    y, z = y * cos + z * sin, z * cos - y * sin
    cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    return x * cos + z * sin, y, z * cos - x * sin


def _blast(world: World, fields: Fields) -> None:
    push = fields.get("playerKnockback") or {
        axis: fields.get(f"playerMotion{axis.upper()}", 0.0) for axis in "xyz"
    }
    motion = world.motion
    pushed = motion.vx + push["x"], motion.vy + push["y"], motion.vz + push["z"]
    motion.vx, motion.vy, motion.vz = capped(pushed)
