"""Armour for a stock order that keeps the bot out of doors night after night.

A plan buys only the gear that pays within one round. The first night, with the crops still
growing, is better spent under ground than among the monsters.
"""

from contextlib import suppress

from aiplayer.capabilities.gear.jobs import Equip
from aiplayer.capabilities.obtain.loop import plan_for
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import carried, kit
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.ticks import MINUTE

_LONG_OUTING = 2 * MINUTE
_ENOUGH_POINTS = 11  # of armour: an iron chestplate and leggings
_AFTER_A_TRY = 12 * MINUTE  # the rest of that night

_NOT_BEFORE = PerDimension[int](int)


def is_wanted(actor: Actor) -> bool:
    if not monsters_are_out(actor) or actor.world.tick < _NOT_BEFORE.of(actor):
        return False
    gear = kit.sound_gear(actor)
    points = sum(it.points for piece in gear if (it := carried.kind_of(actor, piece).armour))
    return points < _ENOUGH_POINTS or not any(piece.item == "shield" for piece in gear)


async def get(bot: JobContext, goal: ItemGoal) -> None:
    """If the goal takes it outside for long. What cannot be had is done without."""
    actor = bot.actor
    await actor.pause()
    steps = [step for step in plan_for(actor, bot.task, [goal], bot.recovery).steps if step.origins]
    grows = any(step.action in ("grow", "herd") for step in steps)
    if grows or sum(step.ticks for step in steps if not step.underground) > _LONG_OUTING:
        with suppress(Failure):
            await bot.do(Equip(borrow=False))
        _NOT_BEFORE.set(actor, actor.world.tick + _AFTER_A_TRY)
