"""Shows one client the mobs and arrows around it."""

import math
from operator import attrgetter
from typing import Any

from aiplayer.sandbox.level import column_at
from aiplayer.sandbox.mobs.mob import GEAR_SLOTS, Mob
from aiplayer.sandbox.mobs.projectiles import Projectile
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.view.fields import angle_byte, damage_event, metadata, slot, velocity
from aiplayer.sandbox.view.sightings import Sightings
from aiplayer_protocol.keys import offline_uuid
from aiplayer_world.entities import COLOURS
from aiplayer_world.geometry import Column

MOB_RANGE = 128
UPDATE_TICKS = 3
FLIGHT_UPDATE_TICKS = 20  # In between, a client works out the flight for itself.
SURVEY_TICKS = 100

_DEATH_STATUS = 3
_looks = attrgetter("health", "burning", "aggressive", "swelling", "sheared", "drinking", "baby")


class MobView:
    def __init__(self, seat: PlayerConnection, columns: set[Column]) -> None:
        self._seat = seat
        self._mobs = seat.level.mobs
        self._columns = columns
        self._sightings = Sightings(seat)
        self._looks: dict[int, object] = {}
        self._told: dict[int, dict[str, tuple[str, Any]]] = {}
        self._surveyed: object = None

    def tick(self) -> None:
        mobs, now, shown = self._mobs, self._seat.level.ticks, self._sightings.shown
        for each in mobs.spent:
            if each.taken_by is not None and each.id in shown:
                ids = {"collectedEntityId": each.id, "collectorEntityId": each.taken_by}
                self._seat.send("collect", {**ids, "pickupItemCount": 1})
        state = (
            mobs.comings_and_goings,
            len(self._columns),
            column_at(self._seat.player.motion.position),
        )
        if state != self._surveyed or now % SURVEY_TICKS == 0:
            self._surveyed = state
            self._survey()
        for mob in mobs.stirring:
            if mob.id in shown:
                if _looks(mob) != self._looks[mob.id]:
                    self._describe(mob)
                due = mob.resting or (now + mob.id) % UPDATE_TICKS == 0
                if due and mob.position != shown[mob.id].position:
                    self._sightings.move(mob.id, mob.position, mob.on_ground)
                    self._sightings.turn(mob.id, (angle_byte(mob.yaw), 0))
        for each in mobs.projectiles.values():
            if each.jolted or (each.stuck_at is None and each.age % FLIGHT_UPDATE_TICKS == 0):
                self._correct(each)

    def hide_all(self) -> None:
        self._sightings.keep_only(())

    def saw_hurt(self, mob: Mob, cause: str, by: int | None) -> None:
        if mob.id in self._sightings.shown:
            self._seat.send("damage_event", damage_event(mob.id, cause, by))

    def _survey(self) -> None:
        sightings, motion = self._sightings, self._seat.player.motion
        visible = set(self._mobs.projectiles)
        for mob in self._mobs.present.values():
            x, _, z = mob.position
            if math.hypot(x - motion.x, z - motion.z) <= MOB_RANGE and mob.column in self._columns:
                visible.add(mob.id)
                if mob.id not in sightings.shown:
                    self._introduce(mob)
        for each in self._mobs.projectiles.values():
            if each.id not in sightings.shown:
                speed, owner = each.velocity, each.shooter_id
                sightings.spawn(each.id, each.kind, each.position, speed=speed, owner=owner)
        for gone in sightings.keep_only(visible):
            self._looks.pop(gone, None)
            self._told.pop(gone, None)

    def _correct(self, projectile: Projectile) -> None:
        seat, number = self._seat, projectile.id
        speed = velocity(projectile.velocity, seat.features)
        seat.send("entity_velocity", {"entityId": number, "velocity": speed})
        self._sightings.move(number, projectile.position, False)
        data, stuck = seat.level.data, ("boolean", projectile.stuck_at is not None)
        if projectile.jolted and data.entities.key(projectile.kind, "in_ground") is not None:
            seat.send("entity_metadata", metadata(data, number, projectile.kind, in_ground=stuck))

    def _introduce(self, mob: Mob) -> None:
        look, size = (angle_byte(mob.yaw), 0), (mob.width, mob.height)
        self._sightings.spawn(mob.id, mob.kind, mob.position, mob.on_ground, look=look, pushes=size)
        self._told[mob.id] = {}
        self._describe(mob)
        if worn := [
            {"slot": index, "item": slot(self._seat.level.data, mob.gear[name])}
            for index, name in enumerate(GEAR_SLOTS)
            if name in mob.gear
        ]:
            self._seat.send("entity_equipment", {"entityId": mob.id, "equipments": worn})

    def _describe(self, mob: Mob) -> None:
        """As vanilla does, leaves out a field that has never been other than its default."""
        seat, told = self._seat, self._told[mob.id]
        self._looks[mob.id] = _looks(mob)
        news = {
            field: (kind, value)
            for field, (kind, value, default) in self._fields(mob).items()
            if (kind, value) != told.get(field, (kind, default))
        }
        if "baby" in news and not mob.baby:
            seat.bodies.show(
                mob.id, (mob.width, mob.height), self._sightings.shown[mob.id].position
            )
        told.update(news)
        if news:
            seat.send("entity_metadata", metadata(seat.level.data, mob.id, mob.kind, **news))
        if not mob.alive and ("health" in news or mob.species.still):
            seat.send("entity_status", {"entityId": mob.id, "entityStatus": _DEATH_STATUS})

    def _fields(self, mob: Mob) -> dict[str, tuple[str, Any, Any]]:
        """By name: the type on the wire, the value, and the default."""
        name = self._seat.text({"text": mob.name}) if mob.name else None
        fields: dict[str, tuple[str, Any, Any]] = {
            "shared_flags": ("byte", int(mob.burning > 0), 0),
            "custom_name": ("optional_component", name, None),
            "health": ("float", mob.health, None),
            "mob_flags": ("byte", 0x04 * mob.aggressive, 0),
            "baby": ("boolean", mob.baby, False),
        }
        if mob.kind == "sheep":
            fields["wool"] = "byte", COLOURS.index(mob.colour) | 0x10 * mob.sheared, 0
        elif mob.kind == "creeper":
            fields["swell_dir"] = "int", 1 if mob.swelling else -1, -1
        elif mob.kind == "slime":
            fields["size"] = "int", mob.size, 1
        elif mob.kind == "enderman":
            fields["creepy"] = "boolean", mob.aggressive, False
        elif mob.kind == "witch":
            fields["using_item"] = "boolean", mob.drinking, False
        elif mob.kind == "happy_ghast":
            fields["stays_still"] = "boolean", True, False
        elif not self._seat.level.data.entities.by_name[mob.kind].health:  # a boat
            return {"custom_name": fields["custom_name"]}
        elif mob.tame:
            fields["flags"] = "byte", 0x04, 0
            fields["owneruuid"] = "optional_uuid", offline_uuid("Owner"), None
        return fields
