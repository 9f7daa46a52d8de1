"""Making a sword at nightfall, when the bot is idle and has no weapon."""

from loguru import logger

from aiplayer.capabilities.obtain.loop import obtain, plan_for
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon, damage_rate
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership, stations
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE, SECOND

_SWORDS = ("stone_sword", "wooden_sword")
_LINGERING = 5 * SECOND  # after an order, for the owner may have another
_SHORT_OUTING, _LONGEST = 40 * SECOND, 90 * SECOND  # as planned, and in fact
_NEAR_HOME = 64  # blocks, within which it had better go indoors


class Arming(Process):
    """From the wood that it carries. Only to spare a lent tool does it go out for some."""

    priority = Priority.CHORE

    def __init__(self, actor: Actor) -> None:
        self._idle_since = actor.world.tick
        self._ends: int | None = None  # tonight's one try
        self._wanted = self._tried = self._warned = False

    def tick(self, actor: Actor, *, paused: bool) -> None:
        world = actor.world
        if actor.ledger.order:
            self._idle_since, self._wanted = world.tick, False
        if world.tick % SECOND:
            return
        if not monsters_are_out(actor):
            self._wanted = self._tried = self._warned = False
            self._ends = None
            return
        idle = world.tick - self._idle_since
        unarmed = idle > _LINGERING and world.vitals.game_mode == "survival" and _is_unarmed(actor)
        self._wanted = unarmed and actor.tuning.tidy and not self._tried
        stays_so = self._tried or (self._ends is None and idle > MINUTE // 2)
        if unarmed and stays_so and not self._warned and (tool := _at_stake(actor)):
            self._warned = True
            actor.note("say", saying="no_weapon", item=tool.item)

    def due(self, actor: Actor, task: Task | None) -> bool:
        return self._wanted

    def outdated(self, actor: Actor, task: Task | None) -> bool:
        return False  # the table is yet to be packed up when the sword is made

    async def run(self, actor: Actor, task: Task | None) -> None:
        """A reflex may break in, and it is then run again."""
        try:
            await self._make_a_sword(actor)
        except Failure as failure:
            logger.debug("No sword for tonight: {!r}", failure)
        except Exception:  # it would come again in every tick
            self._tried, self._wanted = True, False
            raise
        finally:
            actor.job.reserved.clear()
        self._tried, self._wanted = True, False

    async def _make_a_sword(self, actor: Actor) -> None:
        errand, recovery = Task(0, None, "en"), Recovery()
        # Nobody has ordered it, so nothing of anybody's goes into it.
        recovery.invests, recovery.left_in_chests = False, frozenset(actor.data.items.by_name)
        recovery.looked_into = set(actor.landmarks.chests)
        for sword in _SWORDS:
            await actor.pause()
            goals = [ItemGoal(sword, actor.inventory.count(sword) + 1)]
            if _is_handy(actor, plan_for(actor, errand, goals, recovery)):
                break
        else:
            return
        if self._ends is None:
            self._ends = actor.world.tick + _LONGEST
            actor.note("say", saying="arming", item=sword)
        ends = self._ends
        with actor.routine.unless(lambda: actor.world.tick > ends):
            await obtain(actor, errand, goals, recovery)
        await stations.pack_up(actor)


def _is_unarmed(actor: Actor) -> bool:
    weapon = best_weapon(actor, at_ease=True)
    return weapon is None or not weapon.item.endswith(("_sword", "_axe"))


def _at_stake(actor: Actor) -> Stack | None:
    """The lent tool that it would fight for its life with."""
    last_resort, usual = best_weapon(actor), best_weapon(actor, at_ease=True)
    return last_resort if damage_rate(actor, last_resort) > damage_rate(actor, usual) else None


def _is_handy(actor: Actor, plan: Plan) -> bool:
    lent = {stack.item for stack in ownership.borrowed(actor)}
    if not plan.feasible or any(s.chest or lent.intersection(s.consumes) for s in plan.steps):
        return False
    if not any(step.origins for step in plan.steps):
        return True
    digs = any(step.underground for step in plan.steps)
    quick = sum(step.ticks for step in plan.steps) <= _SHORT_OUTING
    housed = any(actor.distance(home) < _NEAR_HOME for home in actor.landmarks.homes)
    return quick and not (digs or housed) and _at_stake(actor) is not None
