"""Choosing a meal and eating it."""

from collections import Counter

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.gamedata.items import Food
from aiplayer_world.inventory import Stack
from aiplayer_world.state import FULL_FOOD

STARVING = 6  # food; there is no sprinting at this
HEALING_FOOD = 18  # health comes back only with so much food
_HURT, _GRAZED = 17, 19  # health
LOW_HEALTH = 10
_MEAL_TICKS = 32
_SLOT_TICKS = 10  # by which the backpack's update may follow
_ONLY_SICKENING = ("rotten_flesh", "chicken")  # other harmful food poisons, or teleports
_TREASURES = ("golden_apple", "enchanted_golden_apple")
_BIDDEN_TICKS = 200
_BIDDEN_UNTIL = PerDimension[int](int)  # the tick
# What it has taken from a chest to eat. A standing order does not put that back.
RATIONS = PerDimension[Counter[str]](Counter)


def is_fare(item: str, food: Food) -> bool:
    """Whether it is for any day."""
    return not food.harmful and item not in _TREASURES


def points_in(actor: Actor, item: str) -> float:
    """Of food and saturation together."""
    food = actor.data.items.of(item).food
    return food.nutrition + food.saturation if food and not food.harmful else 0


def rations(actor: Actor) -> Counter[str]:
    """An order that is not standing comes first, and may take them for its goods."""
    return Counter() if actor.job.may_wait else RATIONS.of(actor) & actor.inventory.counts()


def larder(actor: Actor, *, starving: bool = False) -> dict[Stack, Food]:
    """What the bot may eat. When starving, that is also bad meat, and what is meant for others."""
    spare = ownership.spare(actor) | rations(actor)
    return {
        stack: food
        for stack in carried.stacks(actor)
        if ownership.may(actor, stack, Use.SPEND) and (food := carried.kind_of(actor, stack).food)
        if not food.harmful or (starving and stack.item in _ONLY_SICKENING)
        if starving or (spare[stack.item] and is_fare(stack.item, food))
    }


def meal(actor: Actor) -> Stack | None:
    """What to eat now, if it is time to.

    Wounds heal quickly only on a full stomach, so it eats as soon as that wastes nothing.
    """
    vitals = actor.world.vitals
    hunger, hurt = FULL_FOOD - vitals.food, vitals.health < _HURT
    if not hunger:
        return None
    foods = larder(actor)
    if not foods and vitals.food <= STARVING:
        foods = larder(actor, starving=True)
        # Its own bad meat goes before the owner's order, and that before a golden apple.
        return min(foods, key=lambda s: (s.item in _TREASURES, not foods[s].harmful), default=None)
    if not foods and vitals.health <= LOW_HEALTH and vitals.food < HEALING_FOOD:
        # Meat that it had meant to cook, or else bad meat: a wound will not wait for a furnace.
        foods, own = larder(actor, starving=True), ownership.stock(actor) - actor.ordered
        poor = (stack for stack in foods if own[stack.item] and stack.item not in _TREASURES)
        return min(poor, key=lambda stack: foods[stack].harmful, default=None)
    eager = hurt or actor.world.tick < _BIDDEN_UNTIL.of(actor)
    fitting = [stack for stack in foods if eager or foods[stack].nutrition <= hunger]
    if not fitting and vitals.health < _GRAZED and vitals.food < HEALING_FOOD:
        return min(foods, key=lambda stack: foods[stack].nutrition, default=None)
    return max(fitting, key=lambda stack: foods[stack].saturation, default=None)


def bid_to_eat(actor: Actor) -> bool:
    """For a while it eats its fill, even if that wastes some. False if it has nothing."""
    _BIDDEN_UNTIL.set(actor, actor.world.tick + _BIDDEN_TICKS)
    return meal(actor) is not None


async def eat(actor: Actor) -> None:
    """Eat until there is no more cause to."""
    while stack := meal(actor):
        actor.doing(Stage.EATING)
        actor.rest()
        its_own = (ownership.spare(actor) | rations(actor))[stack.item]
        await _swallow(actor, stack)
        RATIONS.set(actor, RATIONS.of(actor) - Counter([stack.item]))
        if actor.ordered[stack.item] and not its_own:
            actor.note("ate_goods", item=stack.item)


async def _swallow(actor: Actor, stack: Stack) -> None:
    if not await clicks.hold(actor, lambda held: held == stack):
        raise Failure(Reason.MISSING, item=stack.item)
    await actor.pause()
    vitals, before = actor.world.vitals, actor.world.vitals.food
    actor.body.use_item()
    try:
        if not await actor.until(lambda: vitals.food > before, 3 * _MEAL_TICKS):
            raise Failure(Reason.NO_ANSWER)
    finally:
        if actor.world.motion.eating:
            actor.body.release_item()
    await actor.until(lambda: actor.inventory.held != stack, _SLOT_TICKS)
