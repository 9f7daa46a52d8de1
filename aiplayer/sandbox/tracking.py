"""Shows one client the other players and the dropped items, as sparsely as vanilla does."""

import math
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from aiplayer.sandbox.drops import Dropped
from aiplayer.sandbox.fields import angle_byte, metadata, slot, velocity, xyz
from aiplayer.sandbox.level import Column, column_at
from aiplayer.sandbox.player import GAME_MODES, Player
from aiplayer.sandbox.seat import Seat
from world.geometry import Vec
from world.inventory import Stack

ITEM_RANGE = 96
ITEM_UPDATE_TICKS = 20
PLAYER_UPDATE_TICKS = 2

_STEPS_PER_BLOCK = 4096
_STILL = (0.0, 0.0, 0.0)
_ADD_PLAYER, _GAME_MODE, _LISTED, _LATENCY = 1, 4, 8, 16


@dataclass(slots=True)
class _Shown:
    """An entity as the client last heard of it."""

    position: Vec
    on_ground: bool
    velocity: Vec = _STILL
    stack: Stack | None = None
    look: tuple[int, int] = (0, 0)


class Tracker:
    def __init__(self, seat: Seat, columns: set[Column]) -> None:
        self._seat = seat
        self._columns = columns
        self._listed: list[Player] = []
        self._shown: dict[int, _Shown] = {}

    def tick(self) -> None:
        seat, level = self._seat, self._seat.level
        self.update_tab_list()
        for item_id, player_id, count in level.drops.pickups:
            if item_id in self._shown:
                seat.send(
                    "collect",
                    {
                        "collectedEntityId": item_id,
                        "collectorEntityId": player_id,
                        "pickupItemCount": count,
                    },
                )
        here = seat.player.motion.position
        visible = set()
        for player in self._listed:
            if player is not seat.player and player.present and self._sees(player.motion.position):
                visible.add(player.id)
                self._show_player(player)
        for item in level.drops.items.values():
            if math.dist(item.position, here) <= ITEM_RANGE and self._sees(item.position):
                visible.add(item.id)
                self._show_item(item)
        if len(visible) < len(self._shown):
            gone = [each for each in self._shown if each not in visible]
            seat.send("entity_destroy", {"entityIds": gone})
            for each in gone:
                del self._shown[each]

    def update_tab_list(self) -> None:
        online = list(self._seat.level.online.values())
        if online == self._listed:
            return
        if left := [player.uuid for player in self._listed if player not in online]:
            self._seat.send("player_remove", {"players": left})
        if joined := [_tab_entry(player) for player in online if player not in self._listed]:
            actions = _ADD_PLAYER | _GAME_MODE | _LISTED | _LATENCY
            self._seat.send("player_info", {"action": actions, "data": joined})
        self._listed = online

    def _sees(self, position: Vec) -> bool:
        return column_at(position) in self._columns

    def _show_player(self, player: Player) -> None:
        motion, shown = player.motion, self._shown.get(player.id)
        if shown and self._seat.level.ticks % PLAYER_UPDATE_TICKS:
            return
        look = angle_byte(motion.yaw), angle_byte(motion.pitch)
        if shown is None:
            shown = self._shown[player.id] = _Shown(motion.position, motion.on_ground, look=look)
            self._spawn(player.id, player.uuid, "player", shown)
        self._move(player.id, shown, motion.position, motion.on_ground)
        if look != shown.look:
            shown.look = look
            turn = {"entityId": player.id, "yaw": look[0], "pitch": look[1], "headYaw": look[0]}
            self._seat.send("entity_look", {**turn, "onGround": motion.on_ground})
            self._seat.send("entity_head_rotation", turn)

    def _show_item(self, item: Dropped) -> None:
        seat, data, shown = self._seat, self._seat.level.data, self._shown.get(item.id)
        if shown is None:
            shown = self._shown[item.id] = _Shown(item.position, item.on_ground, item.velocity)
            self._spawn(item.id, UUID(int=item.id, version=4), "item", shown)
        elif item.jolted or item.age % ITEM_UPDATE_TICKS == 0 or item.stack is not shown.stack:
            if item.velocity != shown.velocity:
                shown.velocity = item.velocity
                speed = velocity(item.velocity, seat.features)
                seat.send("entity_velocity", {"entityId": item.id, "velocity": speed})
            self._move(item.id, shown, item.position, item.on_ground)
        if item.stack is not shown.stack:
            shown.stack = item.stack
            key, value = data.entities.item_slot_key, slot(data, item.stack)
            seat.send("entity_metadata", metadata(item.id, key, "item_stack", value))

    def _spawn(self, entity_id: int, uuid: UUID, kind: str, shown: _Shown) -> None:
        seat = self._seat
        own_packet = kind == "player" and seat.features.player_spawn_packet
        seat.send(
            "named_entity_spawn" if own_packet else "spawn_entity",
            {
                "entityId": entity_id,
                "objectUUID": uuid,
                "playerUUID": uuid,
                "type": seat.level.data.entities.by_name[kind].id,
                **xyz(shown.position),
                "yaw": shown.look[0],
                "pitch": shown.look[1],
                "headPitch": shown.look[0],
                "objectData": 0,
                "velocity": velocity(shown.velocity, seat.features),
            },
        )

    def _move(self, entity_id: int, shown: _Shown, position: Vec, on_ground: bool) -> None:
        if position == shown.position and on_ground == shown.on_ground:
            return
        dx, dy, dz = (
            round(new * _STEPS_PER_BLOCK) - round(old * _STEPS_PER_BLOCK)
            for new, old in zip(position, shown.position, strict=True)
        )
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


def _tab_entry(player: Player) -> dict[str, Any]:
    return {
        "uuid": player.uuid,
        "player": {"name": player.name, "properties": []},
        "gamemode": GAME_MODES.index(player.game_mode),
        "listed": 1,
        "latency": 0,
    }
