"""Entering a world, living and dying in it, and being moved to another."""

import math
from collections.abc import Callable
from typing import Any

from aiplayer.client.context import ConnectionContext, Fields, Handlers, WorldHandlers
from aiplayer.client.events import emit
from aiplayer.client.registries import bare
from aiplayer_world.attributes import Attribute, Modifier
from aiplayer_world.state import Vitals, World

_GAME_MODES = dict(enumerate(("survival", "creative", "adventure", "spectator")))
_RESPAWN_AGAIN_TICKS = 100
_KEEPS_ENTITY_DATA = 2  # in the flags of a respawn, as at a change of dimension
_MEAL_FINISHED = 9  # an entity status
_LONGEST_ARM = 7  # blocks; a spear's 4.5, and what both have moved meanwhile
_BY_HAND = ("mob_attack", "mob_attack_no_aggro", "player_attack")
_DEALER_GONE = ("explosion", "player_explosion", "thorns")


class Life:
    def __init__(self, context: ConnectionContext, on_new_player: Callable[[bool], None]) -> None:
        self._context = context
        self._on_new_player = on_new_player
        self._death: str | None = None  # the message, while dead
        self._ticks_dead = 0
        self._last_tick = 0
        self.loaded = False  # we have told the server that we stand in its world

    @property
    def handlers(self) -> Handlers:
        return {"login": self._login}

    @property
    def world_handlers(self) -> WorldHandlers:
        return {
            "respawn": self._respawn,
            "update_health": self._health,
            "death_combat_event": self._killed,
            "damage_event": self._struck,
            "game_state_change": self._game_event,
            "difficulty": _difficulty,
            "entity_status": _status,
            "entity_effect": _effect,
            "remove_entity_effect": _effect,
            "entity_update_attributes": _attributes,
        }

    @property
    def alive(self) -> bool:
        return self._death is None

    def leave_world(self) -> None:
        if world := self._context.world:
            self._last_tick = world.tick
        self._context.world = None

    def tick(self, world: World, placed: bool) -> None:
        if self._death is not None:
            self._ask_to_respawn(self._death)
        elif placed and not self.loaded and on_terrain(world):
            self.loaded = True
            if self._context.features.has_player_loaded:
                self._context.send("player_loaded", {})

    def _ask_to_respawn(self, message: str) -> None:
        """Called from the tick, as servers differ on whether message or health comes first."""
        if self._ticks_dead == 0:
            emit(self._context.events.died, message)
        if self._ticks_dead % _RESPAWN_AGAIN_TICKS == 0:
            self._context.send("client_command", {"actionId": "perform_respawn"})
        self._ticks_dead += 1

    def _login(self, fields: Fields) -> None:
        self.leave_world()
        if "dimensionCodec" in fields:
            self._context.registries.read_codec(fields["dimensionCodec"])
        spawn = _spawn_info(fields)
        self._begin(self._new_world(spawn, fields["entityId"]), spawn, same_player=False)

    def _respawn(self, old: World, fields: Fields) -> None:
        spawn, world = _spawn_info(fields), old
        if _dimension(spawn) != old.dimension:
            self._last_tick = old.tick
            world = self._new_world(spawn, old.entity_id)
            world.inventory, world.vitals = old.inventory, old.vitals
            world.difficulty = old.difficulty
        if not self.alive:
            world.vitals = Vitals()
            for mob in world.entities.values():
                mob.hurt_us_at = None  # its anger has died with the bot
        world.inventory.close_window()
        world.vitals.effects.clear()  # the server repeats those that last
        kept = fields["copyMetadata"]  # a bool in older schemas
        self._begin(world, spawn, same_player=kept is True or bool(kept & _KEEPS_ENTITY_DATA))

    def _new_world(self, spawn: Fields, entity_id: int) -> World:
        registries = self._context.registries
        extent = registries.extent(spawn.get("worldType") or spawn["dimension"])
        world = World(registries.data, _dimension(spawn), *extent)
        # Deadlines are kept in ticks, so the count goes on from world to world.
        world.entity_id, world.tick = entity_id, self._last_tick
        world.players, world.unproven = self._context.players, self._context.unproven
        return world

    def _begin(self, world: World, spawn: Fields, same_player: bool) -> None:
        _set_game_mode(world, spawn.get("gamemode", spawn.get("gameMode")))
        world.hashed_seed, world.motion.eating = spawn["hashedSeed"], False
        self._context.world = world
        self._death, self._ticks_dead, self.loaded = None, 0, False
        self._on_new_player(same_player)

    def _health(self, world: World, fields: Fields) -> None:
        vitals = world.vitals
        vitals.health, vitals.food = fields["health"], fields["food"]
        vitals.saturation = fields["foodSaturation"]
        if vitals.health <= 0 and self._death is None:
            self._death = ""

    def _killed(self, world: World, fields: Fields) -> None:
        if fields["playerId"] == world.entity_id:
            self._death = self._context.printable(self._context.words(fields["message"]))

    def _struck(self, world: World, fields: Fields) -> None:
        dealer = fields["sourceCauseId"] - 1  # 0 stands for nobody
        if fields["entityId"] != world.entity_id or dealer in (-1, world.entity_id):
            return
        harm = self._context.registries.name("damage_type", fields["sourceTypeId"])
        if mob := world.entities.get(dealer):
            by_hand = harm in _BY_HAND if harm else fields["sourceDirectId"] - 1 == dealer
            unseen = by_hand and math.dist(mob.position, world.motion.position) > _LONGEST_ARM
        else:
            unseen = harm not in _DEALER_GONE
        if unseen:
            world.vitals.struck_unseen_at = world.tick

    def _game_event(self, world: World, fields: Fields) -> None:
        if fields["reason"] == "change_game_mode":
            _set_game_mode(world, fields["gameMode"])
        elif fields["reason"] == "win_game":  # the credits roll until we ask to go on
            self._context.send("client_command", {"actionId": "perform_respawn"})


def on_terrain(world: World) -> bool:
    return world.terrain.loaded(math.floor(world.motion.x), math.floor(world.motion.z))


def _spawn_info(fields: Fields) -> Fields:
    """What login and respawn both say about a world, which 1.20.5 moved into one field."""
    spawn: Fields = fields.get("worldState", fields)
    return spawn


def _dimension(spawn: Fields) -> str:
    return bare(spawn["name"] if "name" in spawn else spawn["worldName"])


def _set_game_mode(world: World, mode: Any) -> None:
    world.vitals.game_mode = mode if isinstance(mode, str) else _GAME_MODES.get(mode, "survival")


def _difficulty(world: World, fields: Fields) -> None:
    world.difficulty = str(fields["difficulty"])


def _status(world: World, fields: Fields) -> None:
    if (fields["entityId"], fields["entityStatus"]) == (world.entity_id, _MEAL_FINISHED):
        world.motion.eating = False


def _effect(world: World, fields: Fields) -> None:
    name = world.data.effects.get(fields["effectId"])
    if name is None or fields["entityId"] != world.entity_id:
        return
    if "amplifier" in fields:
        world.vitals.effects[name] = (fields["amplifier"] & 255) + 1
        ticks = fields["duration"]
        world.vitals.effect_ends[name] = math.inf if ticks < 0 else world.tick + ticks
    else:
        world.vitals.effects.pop(name, None)


def _attributes(world: World, fields: Fields) -> None:
    if fields["entityId"] != world.entity_id:
        return
    for entry in fields["properties"]:
        # Up to 1.21.1 a name has a prefix, as in "player.block_break_speed".
        name = bare(str(entry.get("key", entry.get("name")))).rpartition(".")[2]
        modifiers = tuple(
            Modifier(bare(str(each["uuid"])), each["amount"], each["operation"])
            for each in entry["modifiers"]
        )
        world.vitals.attributes[name] = Attribute(entry["value"], modifiers)
