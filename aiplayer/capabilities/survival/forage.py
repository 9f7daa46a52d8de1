"""Finding something to eat when there is nothing in the backpack, and it cannot wait."""

from contextlib import suppress
from itertools import islice

from aiplayer.capabilities.hunting import hunt, wild_animals
from aiplayer.capabilities.survival.healing import can_heal
from aiplayer.capabilities.survival.pantry import pantry, take_food
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import eat
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos

MEATS = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "rabbit": "rabbit"}  # safe raw
_WITHIN, _FAR_AFIELD = 40, 128  # blocks; and for a bot that is about to lose health
_AT_HAND = 24  # blocks to a chest, for a bot that is only hungry
_HUNGRY, _FAMISHED = 14, 2  # food
_MOST_SURVEYED = 6  # animals; looking for buildings round each takes part of a tick


def game_for_food(actor: Actor, within: float) -> list[str]:
    """The kinds of the handiest animals nearby that may be killed for their meat, in order."""
    wool_wanted = any(item.endswith("_wool") for item in actor.ordered + actor.job.reserved)
    kinds = MEATS.keys() - {"sheep"} if wool_wanted else MEATS.keys()

    def serves(mob: Entity) -> bool:
        return mob.kind in kinds and wild_animals.remoteness(actor, mob) < within

    if not any(map(serves, actor.world.entities.values())):
        return []  # without the cost of looking for pens
    fair = filter(serves, hunt.fair_game(actor))
    wild = (mob.kind for mob in fair if not wild_animals.is_among_buildings(actor, mob))
    return list(islice(wild, _MOST_SURVEYED))


def is_starving(actor: Actor) -> bool:
    return actor.world.vitals.food <= eat.STARVING and eat.meal(actor) is None


def is_needy(actor: Actor) -> bool:
    """Starving; too hungry to heal bad wounds, with food to be had; or hungry beside a chest."""
    if actor.world.difficulty == "peaceful":
        return False
    if is_starving(actor) or _pantry(actor):
        return True
    return _is_ailing(actor) and bool(game_for_food(actor, _WITHIN))


def _is_ailing(actor: Actor) -> bool:
    return actor.world.vitals.health <= eat.LOW_HEALTH and not can_heal(actor)


def _pantry(actor: Actor) -> Pos | None:
    """The hungrier it is, the further it goes."""
    if is_starving(actor) or _is_ailing(actor):
        return pantry(actor, _FAR_AFIELD)
    hungry = actor.world.vitals.food <= _HUNGRY and not eat.larder(actor)
    return pantry(actor, _AT_HAND) if hungry else None


async def forage(actor: Actor) -> None:
    """Go to an allowed chest, or kill one animal, or else ask the owner."""
    if chest := _pantry(actor):
        with suppress(Failure):
            await take_food(actor, chest)
        if chest != _pantry(actor):  # it has food now, or knows better than to look there
            return
    kinds = game_for_food(actor, _FAR_AFIELD if actor.world.vitals.food <= _FAMISHED else _WITHIN)
    if not kinds:
        if is_starving(actor):
            actor.note("say", saying="starving")
        raise Failure(Reason.NO_FOOD)
    kind, meat = kinds[0], MEATS[kinds[0]]
    step = Step("hunt", meat, 1, accepts=frozenset({meat}), mobs=frozenset({kind}))
    await hunt.hunt(actor, step, for_itself=True)
    if eat.meal(actor) is None:  # it is spoken for, and so would the next be
        raise Failure(Reason.NO_FOOD)
