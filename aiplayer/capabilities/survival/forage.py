"""Finding something to eat when there is nothing in the backpack, and it cannot wait."""

from aiplayer.capabilities.hunting import hunt, wild_animals
from aiplayer.capabilities.survival.healing import LOW_HEALTH, can_heal
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import eat
from aiplayer_world.entities import Entity

MEATS = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "rabbit": "rabbit"}  # safe raw
_WITHIN = 40  # blocks


def game_for_food(actor: Actor, within: float) -> list[str]:
    """The kind of each animal nearby that may be killed for its meat, the handiest first."""
    wool_wanted = any(item.endswith("_wool") for item in actor.ordered + actor.job.reserved)
    kinds = MEATS.keys() - {"sheep"} if wool_wanted else MEATS.keys()

    def serves(mob: Entity) -> bool:
        return mob.kind in kinds and wild_animals.remoteness(actor, mob) < within

    if not any(map(serves, actor.world.entities.values())):
        return []  # without the cost of looking for pens
    wild = filter(serves, hunt.fair_game(actor))
    return [mob.kind for mob in wild if not wild_animals.is_among_buildings(actor, mob)]


def is_starving(actor: Actor) -> bool:
    return actor.world.vitals.food <= eat.STARVING and eat.meal(actor) is None


def is_needy(actor: Actor) -> bool:
    """Starving, or badly hurt and too hungry to heal with meat at hand."""
    if actor.world.difficulty == "peaceful":
        return False
    ailing = actor.world.vitals.health <= LOW_HEALTH and not can_heal(actor)
    return is_starving(actor) or (ailing and bool(game_for_food(actor, _WITHIN)))


async def forage(actor: Actor) -> None:
    """Kill one animal, or else ask the owner."""
    kinds = game_for_food(actor, _WITHIN)
    if not kinds:
        if is_starving(actor):
            actor.note("say", saying="starving")
        raise Failure(Reason.NO_FOOD)
    kind, meat = kinds[0], MEATS[kinds[0]]
    step = Step("hunt", meat, 1, accepts=frozenset({meat}), mobs=frozenset({kind}))
    await hunt.hunt(actor, step, for_itself=True)
    if eat.meal(actor) is None:  # it is spoken for, and so would the next be
        raise Failure(Reason.NO_FOOD)
