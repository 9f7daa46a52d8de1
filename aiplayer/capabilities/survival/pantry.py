"""Taking food from the allowed chests, when the bot has none of its own."""

import math

from aiplayer.capabilities.storage import chests, moves
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import eat
from aiplayer_world.geometry import Pos

_RATION = 30  # points of food: a full stomach, and a meal or two for later
_PER_LEVEL = 2  # blocks of walking that one of height counts for


def _meals_in(actor: Actor, chest: Pos) -> dict[str, int]:
    """The points of food in one of each item there that it may eat."""
    held = chests.known(actor).get(chest, {})
    foods = {item: actor.data.items.of(item).food for item in held if not actor.ordered[item]}
    return {
        item: food.nutrition for item, food in foods.items() if food and eat.is_fare(item, food)
    }


def pantry(actor: Actor, within: float) -> Pos | None:
    """The nearest chest with food in it or, failing that, one that it has yet to look into."""
    x, y, z = actor.feet
    stocked = [pos for pos in chests.known(actor) if _meals_in(actor, pos)]
    for pos in (*stocked, *chests.unseen(actor)):
        if math.hypot(pos[0] - x, pos[2] - z) + _PER_LEVEL * abs(pos[1] - y) <= within:
            return pos
    return None


async def take_food(actor: Actor, chest: Pos, points: float | None = None) -> None:
    """Of the most filling kind, if there turns out to be any. The owner is told what it took.

    It takes a ration, or else so many `points` of food and saturation together.
    """
    await chests.look_into(actor, chest)
    if not (meals := _meals_in(actor, chest)):
        return
    item = max(sorted(meals), key=meals.__getitem__)
    wanted = points / eat.points_in(actor, item) if points else _RATION / meals[item]
    count = min(math.ceil(wanted), chests.known(actor)[chest][item])
    eat.RATIONS.of(actor)[item] = count + eat.rations(actor)[item]
    await moves.withdraw(actor, Step("withdraw", item, count, chest=chest))
    saying = "packed_food" if points else "took_food"
    actor.note("say", saying=saying, goals=[ItemGoal(item, count)], place=chest)
