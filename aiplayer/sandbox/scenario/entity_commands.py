"""`summon`, `tp`, `kill` and `effect`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aiplayer.sandbox.body import effects
from aiplayer.sandbox.items.displays import FRAMES
from aiplayer.sandbox.items.drops import LIFETIME, Dropped
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.mobs.birth import Birth, check_birth
from aiplayer.sandbox.mobs.mob import GEAR_SLOTS, Mob
from aiplayer.sandbox.player import ENDLESS, Player
from aiplayer.sandbox.scenario import displays, places, stacks
from aiplayer.sandbox.scenario.reader import Reader, whole
from aiplayer.sandbox.scenario.source import Source
from aiplayer.sandbox.scenario.targets import (
    Entity,
    Targets,
    level_of,
    players,
    position_of,
    targets,
)
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Vec, angles
from aiplayer_world.inventory import Stack
from aiplayer_world.motion import Motion
from aiplayer_world.ticks import SECOND

MOST_SECONDS = 1_000_000  # of an effect, as in the game

Look = tuple[float, float]  # yaw and pitch

_USUAL_SECONDS = 30
_SHORT = 2**15 - 1
_LARGEST_SLIME = 15


def summon(reader: Reader, source: Source) -> Callable[[], None]:
    level = source.level
    kind = reader.identifier("a kind of mob")
    if reader.done:
        with reader.rewriting() as numbers:
            numbers += (position := source.origin)
    else:
        position = places.point(reader, source)
    tags = reader.tags()
    if kind == "item":
        return _drop(source, position, tags)
    if kind in FRAMES:
        shown = stacks.saved_item(tags["item"], level.data) if "item" in tags else None
        return partial(level.displays.hang, displays.frame(kind, position, tags, shown))
    age = whole(tags.get("age", 0), "Age", -(2**31), 2**31 - 1)
    colour = COLOURS[whole(tags.get("color", 0), "Color", 0, len(COLOURS) - 1)]
    size = whole(tags.get("size", 0), "Size", 0, _LARGEST_SLIME) + 1 if kind == "slime" else 1
    birth = Birth(kind, position, age < 0 or bool(tags.get("isbaby")), colour, size)
    gear = _gear(tags, level.data)
    name, tame = stacks.text(tags.get("customname", "")) or None, "owner" in tags
    health = tags.get("health")
    if health is not None and not (isinstance(health, int | float) and health > 0):
        raise ValueError("Health must be a number above 0")
    check_birth(birth, tame, level.settings.difficulty, level.data)

    def run() -> None:
        level.load_around(position)
        mob = level.mobs.summon(birth, name, tame)
        mob.health = float(min(mob.health, health or mob.health))
        mob.sheared = kind == "sheep" and bool(tags.get("sheared"))
        mob.age = age or mob.age
        mob.gear |= gear
        mob.no_ai |= bool(tags.get("noai"))
        mob.persistent = bool(tags.get("persistencerequired"))

    return run


def _gear(tags: dict[str, Any], data: GameData) -> dict[str, Stack]:
    """From `equipment`, or from the two lists that there were up to 1.21.4."""
    saved = dict(stacks.compound(tags.get("equipment", {}), "equipment"))
    for tag, slots in (("HandItems", GEAR_SLOTS[:2]), ("ArmorItems", GEAR_SLOTS[2:])):
        saved.update(zip(slots, stacks.listed(tags.get(tag.lower(), []), tag), strict=False))
    return {slot: stacks.saved_item(saved[slot], data) for slot in GEAR_SLOTS if saved.get(slot)}


def _drop(source: Source, position: Vec, tags: dict[str, Any]) -> Callable[[], None]:
    if "item" not in tags:
        raise ValueError('say which item, as in {Item:{id:"diamond",count:3}}')
    stack = stacks.saved_item(tags["item"], source.level.data)
    delay = whole(tags.get("pickupdelay", 0), "PickupDelay", 0, _SHORT)
    age = whole(tags.get("age", 0), "Age", -_SHORT - 1, LIFETIME)

    def run() -> None:
        source.level.load_around(position)
        item = source.level.drops.stage(position, stack)
        item.delay, item.age = delay, age

    return run


def teleport(reader: Reader, source: Source) -> Callable[[], None]:
    moved = Targets(source, (source.sandbox.owner,))
    if not _coordinates_follow(reader):
        named = targets(reader, source)
        if reader.done:
            return lambda: _move_to_entity(source, moved, _only(named))
        moved = named
    if not _coordinates_follow(reader):
        goal = targets(reader, source)
        return lambda: _move_to_entity(source, moved, _only(goal))
    position = places.point(reader, source)
    look = _look(reader, source, position)
    return lambda: _move_all(source, moved, source.level, position, look())


def _coordinates_follow(reader: Reader) -> bool:
    return reader.peek().startswith(tuple("~^+-.0123456789"))


def _only(named: Targets) -> Entity:
    if len(found := named.find()) != 1:
        raise ValueError(f"one entity must be meant, not {len(found)}")
    return found[0]


def _look(reader: Reader, source: Source, position: Vec) -> Callable[[], Look | None]:
    """`facing` aims the eyes at the point, or with a whole y at the middle of that block.

    The game draws the line from the feet, so that the eyes miss what was meant.
    """
    if reader.done:
        return lambda: None
    if reader.peek() != "facing":
        yaw, pitch = (places.coordinate(reader.word("a yaw and a pitch"), 0) for _ in range(2))
        return lambda: ((yaw + 180) % 360 - 180, max(-90, min(pitch, 90)))
    eye = position[0], position[1] + Motion(0, 0, 0).eye[1], position[2]
    if not reader.accept(r"facing +entity\b"):
        with reader.rewriting() as numbers:
            reader.word("facing")
            x, y, z = places.point(reader, source)
            numbers += (look := angles(eye, (x, y if y % 1 else y + 0.5, z)))
        return lambda: look
    faced = targets(reader, source)
    eyes = not reader.done and reader.choice(("eyes", "feet"), "anchor") == "eyes"

    def at_entity() -> Look:
        entity = _only(faced)
        if eyes and not isinstance(entity, Dropped):
            return angles(eye, entity.eye if isinstance(entity, Mob) else entity.motion.eye)
        return angles(eye, position_of(entity))

    return at_entity


def _move_to_entity(source: Source, moved: Targets, goal: Entity) -> None:
    _move_all(source, moved, level_of(goal, source), position_of(goal), None)


def _move_all(
    source: Source, moved: Targets, level: Level, position: Vec, look: Look | None
) -> None:
    level.load_around(position)
    for entity in moved.find():
        if isinstance(entity, Player):
            if look:
                entity.motion.yaw, entity.motion.pitch = look
            source.sandbox.teleport(entity.name, position, level.dimension)
        elif isinstance(entity, Mob):
            level_of(entity, source).mobs.teleport(entity, position, level.mobs)
        else:
            level.drops.items[entity.id] = level_of(entity, source).drops.items.pop(entity.id)
            entity.position, entity.resting = position, False


def kill(reader: Reader, source: Source) -> Callable[[], None]:
    doomed = targets(reader, source)

    def run() -> None:
        for entity in doomed.find():
            level = level_of(entity, source)
            if isinstance(entity, Mob):
                level.mobs.kill(entity)
            elif isinstance(entity, Dropped):
                del level.drops.items[entity.id]
            elif entity is source.sandbox.owner:
                raise ValueError("the owner cannot die here")
            elif entity.name.lower() not in level.online:
                raise ValueError(f"{entity.name} has not joined yet: put #wait 1 before this")
            else:
                source.sandbox.kill(entity.name)

    return run


def effect(reader: Reader, source: Source) -> Callable[[], None]:
    names = list(source.level.data.effects.values())
    if reader.choice(("give", "clear"), "form of effect") == "clear":
        cured = Targets(source, (source.sandbox.owner,)) if reader.done else players(reader, source)
        ended = names if reader.done else [reader.choice(names, "effect")]

        def clear() -> None:
            for player in cured.players():
                for name in ended:
                    player.effects.pop(name, None)

        return clear
    dosed, name = players(reader, source), reader.choice(names, "effect")
    if reader.accept(r"infinite\b"):
        ticks = ENDLESS
    elif name in effects.INSTANT:  # The game counts these in ticks.
        ticks = reader.integer("the seconds", 1, MOST_SECONDS, default=1)
    else:
        ticks = reader.integer("the seconds", 1, MOST_SECONDS, default=_USUAL_SECONDS) * SECOND
    level = reader.integer("the amplifier", 0, 255, default=0) + 1
    hidden = not reader.done and reader.choice(("true", "false"), "hideParticles") == "true"

    def give() -> None:
        for player in dosed.players():
            effects.give(player, effects.Dose(name, ticks, level, particles=not hidden))

    return give
