"""Entity packets become the mobs, players and drops in sight, and the tab list."""

import math
from dataclasses import replace
from uuid import UUID

from aiplayer.client.context import ConnectionContext, Fields, Handlers, WorldHandlers
from aiplayer.client.events import emit
from aiplayer.client.metadata import read_metadata
from aiplayer.client.slots import read_slot
from aiplayer.client.vectors import read_velocity, teleported
from aiplayer_world.entities import Entity, bulk_of, is_solid
from aiplayer_world.geometry import Face
from aiplayer_world.state import World

_DEGREES_PER_STEP = 360 / 256
_STEPS_PER_BLOCK = 4096
_BULK_RANGE = 32  # blocks within which a solid entity is reckoned with
_MAIN_HAND = 0  # an equipment slot
_DIED = 3  # an entity status


class EntityTracker:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self._solid: list[Entity] = []

    def tick(self, world: World) -> None:
        """Let the physics and the routes know where the solid ones are."""
        if self._solid or world.terrain.bulks:
            self._solid = [each for each in self._solid if world.entities.get(each.id) is each]
            in_the_way = (each for each in self._solid if _is_in_the_way(world, each))
            bulks = (bulk_of(world.data, each.kind, each.position) for each in in_the_way)
            world.terrain.set_bulks(tuple(bulks))

    @property
    def handlers(self) -> WorldHandlers:
        return {
            "spawn_entity": lambda world, f: self._spawn(world, f, f["objectUUID"]),
            "spawn_entity_living": lambda world, f: self._spawn(world, f, f["entityUUID"]),
            "named_entity_spawn": lambda world, f: self._spawn(world, f, f["playerUUID"]),
            "spawn_entity_experience_orb": _spawn_orb,
            "rel_entity_move": _step,
            "entity_move_look": _step,
            "entity_look": _step,
            "entity_teleport": self._teleport,
            "sync_entity_position": self._teleport,
            "entity_velocity": self._velocity,
            "entity_metadata": lambda world, f: read_metadata(world, f, self._context.registries),
            "entity_head_rotation": _turn_head,
            "entity_equipment": self._equipment,
            "entity_status": _status,
            "attach_entity": _leash,
            "damage_event": _blame,
            "set_passengers": _mount,
            "collect": self._collect,
            "entity_destroy": self._destroy,
        }

    def _spawn(self, world: World, fields: Fields, uuid: UUID) -> None:
        x, y, z = teleported((0.0, 0.0, 0.0), fields, 0)
        entity = Entity(fields["entityId"], _kind(world, fields), uuid, x, y, z)
        entity.born, entity.origin, entity.name = world.tick, (x, y, z), world.players.get(uuid)
        if "velocity" in fields:
            entity.velocity = read_velocity(fields["velocity"], self._context.features)
        _turn(entity, fields, _DEGREES_PER_STEP)
        entity.head_yaw = entity.yaw
        if entity.kind.endswith("item_frame"):
            entity.facing = Face(abs(fields.get("objectData", 0)) % len(Face))
        world.entities[entity.id] = entity
        if is_solid(entity.kind):
            self._solid.append(entity)

    def _teleport(self, world: World, fields: Fields) -> None:
        if entity := world.entities.get(fields["entityId"]):
            relative = fields.get("flags", 0)
            entity.x, entity.y, entity.z = teleported(entity.position, fields, relative)
            in_degrees = self._context.features.entity_position_sync
            _turn(entity, fields, 1.0 if in_degrees else _DEGREES_PER_STEP)
            _carry(world, entity)

    def _velocity(self, world: World, fields: Fields) -> None:
        if entity := world.entities.get(fields["entityId"]):
            entity.velocity = read_velocity(fields["velocity"], self._context.features)

    def _equipment(self, world: World, fields: Fields) -> None:
        if entity := world.entities.get(fields["entityId"]):
            for worn in fields["equipments"]:
                if worn["slot"] == _MAIN_HAND:
                    held = read_slot(worn["item"], self._context.registries)
                    entity.holding = held.item if held else None

    def _collect(self, world: World, fields: Fields) -> None:
        if entity := world.entities.get(fields["collectedEntityId"]):
            count = fields["pickupItemCount"]
            if entity.item and count > 0:  # a merge in the same tick is never sent as metadata
                entity.item = replace(entity.item, count=count)
            emit(self._context.events.collected, entity, fields["collectorEntityId"])

    def _destroy(self, world: World, fields: Fields) -> None:
        for number in fields["entityIds"]:
            if entity := world.entities.pop(number, None):
                emit(self._context.events.entity_gone, entity)


def _spawn_orb(world: World, fields: Fields) -> None:
    place = teleported((0.0, 0.0, 0.0), fields, 0)
    orb = Entity(fields["entityId"], "experience_orb", None, *place, born=world.tick, origin=place)
    world.entities[orb.id] = orb


def _is_in_the_way(world: World, entity: Entity) -> bool:
    far = math.dist(entity.position, world.motion.position) > _BULK_RANGE
    if far or entity.health == 0 or entity.baby or world.entity_id in entity.riders:
        return False
    if entity.kind != "happy_ghast" or entity.hovering:
        return True
    return world.motion.y >= bulk_of(world.data, entity.kind, entity.position)[4]  # to land on


def _kind(world: World, spawn: Fields) -> str:
    if "playerUUID" in spawn:
        return "player"
    known = world.data.entities.types.get(spawn["type"])
    return known.name if known else "unknown"


def _step(world: World, fields: Fields) -> None:
    if entity := world.entities.get(fields["entityId"]):
        if "dX" in fields:
            entity.x += fields["dX"] / _STEPS_PER_BLOCK
            entity.y += fields["dY"] / _STEPS_PER_BLOCK
            entity.z += fields["dZ"] / _STEPS_PER_BLOCK
            _carry(world, entity)
        if "yaw" in fields:
            _turn(entity, fields, _DEGREES_PER_STEP)


def _turn_head(world: World, fields: Fields) -> None:
    if entity := world.entities.get(fields["entityId"]):
        entity.head_yaw = fields["headYaw"] * _DEGREES_PER_STEP


def _status(world: World, fields: Fields) -> None:
    if fields["entityStatus"] == _DIED and (entity := world.entities.get(fields["entityId"])):
        entity.health = 0.0


def _leash(world: World, fields: Fields) -> None:
    if entity := world.entities.get(fields["entityId"]):
        entity.leashed = fields["vehicleId"] > 0


def _blame(world: World, fields: Fields) -> None:
    attacker = world.entities.get(fields["sourceCauseId"] - 1)  # 0 stands for nobody
    if attacker is None:
        return
    attacker.last_blow = fields["entityId"], world.tick
    if fields["entityId"] == world.entity_id:
        attacker.hurt_us_at = world.tick


def _mount(world: World, fields: Fields) -> None:
    if vehicle := world.entities.get(fields["entityId"]):
        vehicle.riders = tuple(fields["passengers"])
        _carry(world, vehicle)


def _carry(world: World, vehicle: Entity) -> None:
    """The server reports no position for a rider until it gets off."""
    for number in vehicle.riders:
        if rider := world.entities.get(number):
            rider.x, rider.y, rider.z = vehicle.position


def _turn(entity: Entity, fields: Fields, degrees: float) -> None:
    entity.yaw, entity.pitch = fields["yaw"] * degrees, fields["pitch"] * degrees


class TabList:
    """Who is online, by account name: unlike a display name, no nickname changes it."""

    def __init__(self, context: ConnectionContext) -> None:
        self._context = context

    @property
    def handlers(self) -> Handlers:
        return {
            "player_info": self._update,
            "player_remove": self._remove,
            "start_configuration": lambda _: self._remove({"players": [*self._context.players]}),
        }

    def _update(self, fields: Fields) -> None:
        if fields["action"] == "remove_player":
            self._remove({"players": [entry["uuid"] for entry in fields["data"]]})
            return
        came = set()
        for entry in fields["data"]:
            if name := (entry.get("player") or entry).get("name"):
                if self._context.players.get(entry["uuid"]) != name:
                    came.add(name)
                self._add(entry["uuid"], name)
        if came:
            emit(self._context.events.tab_list, came)

    def _add(self, uuid: UUID, name: str) -> None:
        self._context.players[uuid] = name
        if world := self._context.world:
            for entity in world.entities.values():
                if entity.uuid == uuid:
                    entity.name = name

    def _remove(self, fields: Fields) -> None:
        players = self._context.players
        if left := {players.pop(uuid) for uuid in fields["players"] if uuid in players}:
            emit(self._context.events.tab_list, left)
