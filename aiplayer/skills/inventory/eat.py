"""Choosing a meal and eating it."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer.skills.inventory.ownership import Use
from aiplayer.skills.stage import Stage
from aiplayer_world.gamedata.items import Food
from aiplayer_world.inventory import Stack
from aiplayer_world.state import FULL_FOOD

STARVING = 6  # food; there is no sprinting at this
HEALING_FOOD = 18  # health comes back only with so much food
_PECKISH = 14  # food
_HURT = 17  # health
_MEAL_TICKS = 32
_SLOT_TICKS = 10  # by which the backpack's update may follow
_ONLY_SICKENING = ("rotten_flesh", "chicken")  # other harmful food poisons, or teleports
_TREASURES = ("golden_apple", "enchanted_golden_apple")


def larder(actor: Actor, *, starving: bool = False) -> dict[Stack, Food]:
    """What the bot may eat. When starving, that is also bad meat, and what is meant for others."""
    spare = ownership.spare(actor)
    return {
        stack: food
        for stack in carried.stacks(actor)
        if ownership.may(actor, stack, Use.SPEND) and (food := carried.kind_of(actor, stack).food)
        if not food.harmful or (starving and stack.item in _ONLY_SICKENING)
        if starving or (spare[stack.item] and stack.item not in _TREASURES)
    }


def meal(actor: Actor) -> Stack | None:
    """What to eat now, if it is time to."""
    vitals = actor.world.vitals
    hunger, hurt = FULL_FOOD - vitals.food, vitals.health < _HURT
    if not hunger or (vitals.food > _PECKISH and not hurt):
        return None
    foods = larder(actor)
    if not foods and vitals.food <= STARVING:
        foods = larder(actor, starving=True)
        # Its own bad meat goes before the owner's order, and that before a golden apple.
        return min(foods, key=lambda s: (s.item in _TREASURES, not foods[s].harmful), default=None)
    if not hurt:
        foods = {stack: food for stack, food in foods.items() if food.nutrition <= hunger}
    return max(foods, key=lambda stack: foods[stack].saturation, default=None)


async def eat(actor: Actor) -> None:
    """Eat until there is no more cause to."""
    while stack := meal(actor):
        actor.doing(Stage.EATING)
        actor.rest()
        ordered = not ownership.spare(actor)[stack.item] and actor.ordered[stack.item]
        await _swallow(actor, stack)
        if ordered:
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
