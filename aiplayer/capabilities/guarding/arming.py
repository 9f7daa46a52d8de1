"""Getting a sword and some food for a watch, by short errands in its quiet moments."""

import math

from loguru import logger

from aiplayer.capabilities.guarding.jobs import SWORDS
from aiplayer.capabilities.obtain import supplies
from aiplayer.capabilities.obtain.loop import obtain, plan_for
from aiplayer.jobs.context import JobContext
from aiplayer.jobs.recovery import Recovery
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon, damage_rate
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import eat, stations
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE, SECOND

_FOOD = "food"
_MONSTERS_OUT = 13400  # the time of day; they spawn from about 13000, 24 blocks off
_UNARMED_TICKS, _LONGEST = 45 * SECOND, 2 * MINUTE  # of an errand: at any hour, and by day
_RETRY_TICKS = 3 * MINUTE
_NIGHT_TICKS = 10 * MINUTE

_NOT_BEFORE = PerDimension[dict[str, int]](dict)  # by what is wanted
_TOLD = PerDimension[set[str]](set)


def wanted(actor: Actor) -> str | None:
    """What it would get next, if it can in the time that there is."""
    if actor.world.peaceful or actor.world.vitals.game_mode != "survival":
        return None
    rate, spare = damage_rate(actor, best_weapon(actor, at_ease=True)), _time_to_spare(actor)
    wants = [sword for sword in SWORDS if rate < damage_rate(actor, Stack(sword, 1))]
    wants += [_FOOD] if spare > _UNARMED_TICKS and not eat.larder(actor) else []
    now, not_before = actor.world.tick, _NOT_BEFORE.of(actor)
    return next((want for want in wants if now >= not_before.get(want, 0)), None)


async def get(bot: JobContext, want: str) -> None:
    """A fight may break in, and it is then wanted again."""
    actor = bot.actor
    ends = actor.world.tick + 1.5 * (spare := _time_to_spare(actor))
    try:
        with actor.routine.unless(lambda: actor.world.tick > ends):
            if want == _FOOD:
                await supplies.hunt_for(actor, _NIGHT_TICKS)
            else:
                await _make(bot, want, spare)
    except Failure as failure:
        logger.debug("No {} for the watch: {!r}", want, failure)
    finally:
        bot.task.plan = ()
        actor.job.reserved.clear()
    _NOT_BEFORE.of(actor)[want] = actor.world.tick + _RETRY_TICKS
    await stations.pack_up(actor)


def put_off(actor: Actor) -> None:
    """The errand at hand has taken the bot too far from the ward."""
    if want := wanted(actor):
        _NOT_BEFORE.of(actor)[want] = actor.world.tick + MINUTE


async def _make(bot: JobContext, sword: str, spare: float) -> None:
    actor, recovery = bot.actor, Recovery()
    recovery.invests = False
    goals = [ItemGoal(sword, actor.inventory.count(sword) + 1)]
    await actor.pause()
    plan = plan_for(actor, bot.task, goals, recovery)
    ticks = sum(step.ticks for step in plan.steps) if plan.feasible else math.inf
    logger.debug("A {} would take {:.0f} ticks, of {:.0f} to spare", sword, ticks, spare)
    if ticks > spare:
        return
    if sword not in _TOLD.of(actor):
        _TOLD.of(actor).add(sword)
        bot.say("arming_for_watch", item=sword)
    await obtain(actor, bot.task, goals, recovery)


def _time_to_spare(actor: Actor) -> float:
    """The ticks for which the ward can be left. Fists are little use to it anyway."""
    world = actor.world
    daylight = min(_MONSTERS_OUT - world.time_of_day, _LONGEST) * (world.dimension == "overworld")
    return max(daylight, _UNARMED_TICKS if best_weapon(actor) is None else 10 * SECOND)
