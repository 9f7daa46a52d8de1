"""The entities that one client has been told of, and the packets that move them."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import velocity, xyz
from aiplayer_world.geometry import Vec
from aiplayer_world.inventory import Stack
from aiplayer_world.pushing import Size

_STEPS_PER_BLOCK = 4096


@dataclass(slots=True)
class Shown:
    """An entity as the client last heard of it."""

    position: Vec
    on_ground: bool
    velocity: Vec
    look: tuple[int, int]
    stack: Stack | None = None


class Sightings:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self.shown: dict[int, Shown] = {}

    def spawn(
        self,
        entity_id: int,
        kind: str,
        position: Vec,
        on_ground: bool = False,
        *,
        speed: Vec = (0.0, 0.0, 0.0),
        look: tuple[int, int] = (0, 0),
        uuid: UUID | None = None,
        owner: int = 0,
        pushes: Size | None = None,
    ) -> Shown:
        seat, uuid = self._seat, uuid or UUID(int=entity_id, version=4)
        own_packet = kind == "player" and seat.features.player_spawn_packet
        seat.send(
            "named_entity_spawn" if own_packet else "spawn_entity",
            {
                "entityId": entity_id,
                "objectUUID": uuid,
                "playerUUID": uuid,
                "type": seat.level.data.entities.by_name[kind].id,
                **xyz(position),
                "yaw": look[0],
                "pitch": look[1],
                "headPitch": look[0],
                "objectData": owner,
                "velocity": velocity(speed, seat.features),
            },
        )
        if pushes:
            seat.bodies.show(entity_id, pushes, position)
        shown = self.shown[entity_id] = Shown(position, on_ground, speed, look)
        return shown

    def move(self, entity_id: int, position: Vec, on_ground: bool) -> None:
        shown = self.shown[entity_id]
        if position == shown.position and on_ground == shown.on_ground:
            return
        (x, y, z), (was_x, was_y, was_z) = position, shown.position
        dx, dy, dz = _steps(was_x, x), _steps(was_y, y), _steps(was_z, z)
        fields = {"entityId": entity_id, "onGround": on_ground}
        if on_ground == shown.on_ground and max(abs(dx), abs(dy), abs(dz)) < 2**15:
            self._seat.send("rel_entity_move", {**fields, "dX": dx, "dY": dy, "dZ": dz})
        elif self._seat.features.entity_position_sync:
            yaw, pitch = (angle * 360 / 256 for angle in shown.look)
            speed = dict(zip(("dx", "dy", "dz"), shown.velocity, strict=True))
            place = {**xyz(position), **speed, "yaw": yaw, "pitch": pitch}
            self._seat.send("sync_entity_position", {**fields, **place})
        else:
            place = {**xyz(position), "yaw": shown.look[0], "pitch": shown.look[1]}
            self._seat.send("entity_teleport", {**fields, **place})
        shown.position, shown.on_ground = position, on_ground
        self._seat.bodies.move(entity_id, position, self._seat.level.ticks)

    def turn(self, entity_id: int, look: tuple[int, int]) -> None:
        shown = self.shown[entity_id]
        if look != shown.look:
            shown.look = look
            turn = {"entityId": entity_id, "yaw": look[0], "pitch": look[1], "headYaw": look[0]}
            self._seat.send("entity_look", {**turn, "onGround": shown.on_ground})
            self._seat.send("entity_head_rotation", turn)

    def keep_only(self, visible: Collection[int]) -> list[int]:
        """Takes the others from the client, and returns them. All of `visible` must be shown."""
        if len(visible) == len(self.shown):
            return []
        gone = [each for each in self.shown if each not in visible]
        self._seat.send("entity_destroy", {"entityIds": gone})
        for each in gone:
            del self.shown[each]
            self._seat.bodies.hide(each, self._seat.level.ticks)
        return gone


def _steps(old: float, new: float) -> int:
    return round(new * _STEPS_PER_BLOCK) - round(old * _STEPS_PER_BLOCK)
