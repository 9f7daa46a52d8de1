"""An entity's metadata becomes what can be seen of it, and the bot's own what it feels."""

from collections.abc import Callable
from typing import Any

from aiplayer.client.context import Fields
from aiplayer.client.registries import Registries
from aiplayer.client.slots import read_slot
from aiplayer_world.entities import COLOURS, Entity
from aiplayer_world.state import World

_ON_FIRE, _USING_ITEM, _AGGRESSIVE = 0x01, 0x01, 0x04
_TAME_PET, _TAME_HORSE = 0x04, 0x02
_WOOL_COLOUR, _SHEARED = 0x0F, 0x10
_HORSES = frozenset(
    {"horse", "donkey", "mule", "skeleton_horse", "zombie_horse", "llama", "trader_llama", "camel"}
)

Lookup = Callable[[str], Any]  # the value sent for a field, by Mojang's name for it, or `_UNSENT`
_UNSENT = object()


def read_metadata(world: World, fields: Fields, registries: Registries) -> None:
    values = {entry["key"]: entry["value"] for entry in fields["metadata"]}
    key = world.data.entities.key
    if fields["entityId"] == world.entity_id:
        _feel(world, lambda name: values.get(key("player", name), _UNSENT))
    elif (entity := world.entities.get(fields["entityId"])) is None:
        return
    elif entity.kind == "item" or entity.facing is not None:
        if isinstance(slot := values.get(key(entity.kind, "item")), dict):
            entity.item = read_slot(slot, registries)
    else:
        _see(entity, lambda name: values.get(key(entity.kind, name), _UNSENT))
        if isinstance(flags := values.get(key(entity.kind, "flags")), int):
            _see_tameness(entity, flags, key(entity.kind, "owneruuid") is not None)


def _feel(world: World, sent: Lookup) -> None:
    if isinstance(air := sent("air_supply"), int):
        world.vitals.air = air
    if isinstance(flags := sent("shared_flags"), int):
        world.vitals.burning = bool(flags & _ON_FIRE)
    if isinstance(flags := sent("living_entity_flags"), int):
        world.motion.eating = bool(flags & _USING_ITEM)
    if (bed := sent("sleeping_pos")) is not _UNSENT:
        world.vitals.sleeping = bed is not None


def _see(entity: Entity, sent: Lookup) -> None:
    if (name := sent("custom_name")) is not _UNSENT:
        entity.named = name is not None
    if isinstance(baby := sent("baby"), bool):
        entity.baby = baby
    if isinstance(health := sent("health"), float):
        entity.health = health
    if isinstance(flags := sent("mob_flags"), int):
        entity.aggressive = bool(flags & _AGGRESSIVE)
    if (bed := sent("sleeping_pos")) is not _UNSENT:
        entity.sleeping = bed is not None
    if isinstance(wool := sent("wool"), int):
        entity.colour, entity.sheared = COLOURS[wool & _WOOL_COLOUR], bool(wool & _SHEARED)
    if isinstance(swell := sent("swell_dir"), int):
        entity.swelling = swell > 0
    if isinstance(still := sent("stays_still"), bool):
        entity.hovering = still
    if isinstance(size := sent("size"), int):
        entity.size = size
    if (friend := sent("trusted_0")) is not _UNSENT:  # a fox that somebody has bred
        entity.tame = friend is not None


def _see_tameness(entity: Entity, flags: int, pet: bool) -> None:
    """Spiders, bees and golems have flags too, which mean other things."""
    if entity.kind in _HORSES:
        entity.tame = bool(flags & _TAME_HORSE)
    elif pet:
        entity.tame = bool(flags & _TAME_PET)
