"""Finding something to eat when there is nothing in the backpack, and it cannot wait."""

from aiplayer.planning.steps import Step
from aiplayer.skills import eat, hunt
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.mend import LOW_HEALTH, can_mend

MEATS = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "rabbit": "rabbit"}  # safe raw
_WITHIN = 40  # blocks


def nearest_meat(actor: Actor, within: float) -> tuple[str, str] | None:
    """The kind of the handiest animal that may be killed for food, and its meat."""

    def serves(kind: str, remoteness: float) -> bool:
        return kind in MEATS and remoteness < within

    mobs = actor.world.entities.values()
    if not any(serves(mob.kind, hunt.remoteness(actor, mob)) for mob in mobs):
        return None  # without the cost of looking for pens
    game = (mob for mob in hunt.fair_game(actor) if serves(mob.kind, hunt.remoteness(actor, mob)))
    return next(((mob.kind, MEATS[mob.kind]) for mob in game), None)


def is_starving(actor: Actor) -> bool:
    return actor.world.vitals.food <= eat.STARVING and eat.meal(actor) is None


def is_needy(actor: Actor) -> bool:
    """Starving, or badly hurt and too hungry to heal with meat at hand."""
    if actor.world.difficulty == "peaceful":
        return False
    ailing = actor.world.vitals.health <= LOW_HEALTH and not can_mend(actor)
    return is_starving(actor) or (ailing and nearest_meat(actor, _WITHIN) is not None)


async def forage(actor: Actor) -> None:
    """Kill one animal, or else ask the owner."""
    found = nearest_meat(actor, _WITHIN)
    if found is None:
        if is_starving(actor):
            actor.note("say", saying="starving")
        raise Failure(Reason.NO_FOOD)
    kind, meat = found
    await hunt.hunt(actor, Step("hunt", meat, 1, accepts=frozenset({meat}), mobs=frozenset({kind})))
    if eat.meal(actor) is None:  # it is spoken for, and so would the next be
        raise Failure(Reason.NO_FOOD)
