"""Shows one client other players and dropped items, as sparsely as vanilla does."""

import math

from aiplayer.sandbox.items.backpack import ARMOUR, OFF_HAND
from aiplayer.sandbox.items.displays import Frame
from aiplayer.sandbox.items.drops import Dropped
from aiplayer.sandbox.level import column_at
from aiplayer.sandbox.mobs.population import CORPSE_TICKS
from aiplayer.sandbox.player import MAX_HEALTH, Player, Wound
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import angle_byte, damage_event, metadata, slot, velocity
from aiplayer.sandbox.view.sightings import Sightings
from aiplayer_world.geometry import Column, Vec
from aiplayer_world.inventory import Stack
from aiplayer_world.motion import HEIGHT, WIDTH

ITEM_RANGE = 96
ITEM_UPDATE_TICKS = 20
PLAYER_UPDATE_TICKS = 2


class Tracker:
    def __init__(self, seat: PlayerConnection, columns: set[Column]) -> None:
        self._seat = seat
        self._columns = columns
        self._sightings = Sightings(seat)
        self._shown = self._sightings.shown
        self._equipment: dict[int, list[Stack | None]] = {}  # by player: hands, then feet to head
        self._hurts: dict[int, tuple[float, Wound | None]] = {}  # by player: health, last wound
        self._present_at: dict[int, int] = {}  # by player: the last tick

    def tick(self) -> None:
        seat, level = self._seat, self._seat.level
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
        for player in level.players:
            if player is not seat.player and self._is_in_view(player):
                visible.add(player.id)
                self._show_player(player)
        for item in level.drops.items.values():
            if math.dist(item.position, here) <= ITEM_RANGE and self._sees(item.position):
                visible.add(item.id)
                self._show_item(item)
        for number, frame in level.displays.frames.items():
            if self._sees(frame.pos):
                visible.add(number)
                self._show_frame(number, frame)
        self._sightings.keep_only(visible)

    def hide_all(self) -> None:
        self._sightings.keep_only(())

    def _is_in_view(self, player: Player) -> bool:
        """The dead lie there for a second."""
        now = self._seat.level.ticks
        if player.present:
            self._present_at[player.id] = now
        lies = not player.alive and now < self._present_at.get(player.id, -math.inf) + CORPSE_TICKS
        return (player.present or lies) and self._sees(player.motion.position)

    def _sees(self, position: Vec) -> bool:
        return column_at(position) in self._columns

    def _show_player(self, player: Player) -> None:
        motion, shown = player.motion, self._shown.get(player.id)
        if shown and self._seat.level.ticks % PLAYER_UPDATE_TICKS:
            return
        look = angle_byte(motion.yaw), angle_byte(motion.pitch)
        sightings, position = self._sightings, motion.position
        if shown is None:
            size = (WIDTH, HEIGHT) if player.collides else None
            sightings.spawn(
                player.id,
                "player",
                position,
                motion.on_ground,
                look=look,
                uuid=player.uuid,
                pushes=size,
            )
            self._equipment.pop(player.id, None)
            self._hurts[player.id] = MAX_HEALTH, player.wound
        self._show_equipment(player)
        self._show_hurts(player)
        sightings.move(player.id, position, motion.on_ground)
        sightings.turn(player.id, look)

    def _show_hurts(self, player: Player) -> None:
        seat, (health, wound) = self._seat, self._hurts[player.id]
        self._hurts[player.id] = player.health, player.wound
        if player.wound and player.wound is not wound:
            seat.send("damage_event", damage_event(player.id, player.wound.cause, player.wound.by))
        if player.health != health:
            left = "float", player.health
            seat.send(
                "entity_metadata", metadata(seat.level.data, player.id, "player", health=left)
            )

    def _show_equipment(self, player: Player) -> None:
        backpack, data = player.backpack, self._seat.level.data
        stacks = [backpack.held, *(backpack.slots[i] for i in (OFF_HAND, *reversed(ARMOUR)))]
        told = self._equipment.get(player.id, [None] * len(stacks))
        self._equipment[player.id] = stacks
        if news := [
            {"slot": index, "item": slot(data, stack)}
            for index, stack in enumerate(stacks)
            if stack != told[index]
        ]:
            self._seat.send("entity_equipment", {"entityId": player.id, "equipments": news})

    def _show_frame(self, number: int, frame: Frame) -> None:
        """The game gives the corner of its cell, and its facing in the packet's spare number."""
        if number not in self._shown:
            self._sightings.spawn(number, frame.kind, frame.pos, owner=frame.facing.value)
            if frame.item:
                data = self._seat.level.data
                stack = "item_stack", slot(data, frame.item)
                self._seat.send("entity_metadata", metadata(data, number, frame.kind, item=stack))

    def _show_item(self, item: Dropped) -> None:
        seat, data, shown = self._seat, self._seat.level.data, self._shown.get(item.id)
        if shown is None:
            shown = self._sightings.spawn(
                item.id, "item", item.position, item.on_ground, speed=item.velocity
            )
        elif item.jolted or item.age % ITEM_UPDATE_TICKS == 0 or item.stack is not shown.stack:
            if item.velocity != shown.velocity:
                shown.velocity = item.velocity
                speed = velocity(item.velocity, seat.features)
                seat.send("entity_velocity", {"entityId": item.id, "velocity": speed})
            self._sightings.move(item.id, item.position, item.on_ground)
        if item.stack is not shown.stack:
            shown.stack = item.stack
            stack = "item_stack", slot(data, item.stack)
            seat.send("entity_metadata", metadata(data, item.id, "item", item=stack))
