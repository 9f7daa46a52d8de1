"""Getting goods, and banking them on the way when they are worth more than the trip."""

import math
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from loguru import logger

from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.storage import bank_costs, banks, chests
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory.collect import drops_of
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import MINUTE, SECOND

_BETWEEN_VEINS = (Stage.PROSPECTING, Stage.APPROACHING, Stage.EXPLORING)
_AFTER_A_FAILURE = MINUTE
_TELLING = 8  # items, from which the time that they took says what more would take
_EMPTY_AT = PerJob[dict[str, int]](dict)  # the task's last tick with none of an item in hand


class Elsewhere(Enum):
    DESTINATION = auto()  # the owner or their chest, where the goods are to end up anyway
    NEW_CHEST = auto()


async def obtain_and_bank(
    actor: Actor, task: Task, goals: list[ItemGoal], recovery: Recovery
) -> None:
    """Return once the goals are held, or when what is held had better be delivered first."""
    teller = _Teller(actor, task)
    while True:
        with actor.routine.unless(teller.calls):
            await obtain(actor, task, goals, recovery)
            return
        actor.rest()
        if teller.choice is Elsewhere.DESTINATION:
            return
        await teller.bank()


class _Teller:
    def __init__(self, actor: Actor, task: Task) -> None:
        self._actor, self._task = actor, task
        self.choice: Pos | Elsewhere = Elsewhere.NEW_CHEST
        self._next_look = actor.world.tick + SECOND

    def calls(self) -> bool:
        """Asked once a tick."""
        actor, step = self._actor, self._task.step
        if actor.world.tick < self._next_look or actor.stage not in _BETWEEN_VEINS:
            return False
        if step is None or not step.blocks or not actor.world.motion.on_ground:
            return False
        self._next_look = actor.world.tick + SECOND
        got = sum(count for item, count in self._goods().items() if item in step.accepts)
        if not got:
            _EMPTY_AT.of(actor)[step.item] = self._task.ticks
        if not got or not (rate := bank_costs.loss_rate(actor, step, self._task.deaths)):
            return False
        # A poor mine makes each item dearer than the plan has it.
        spent = self._task.ticks - _EMPTY_AT.of(actor).get(step.item, self._task.ticks)
        each = max(bank_costs.work_in(step) / step.count, spent / got if got >= _TELLING else 0)
        at_hand = actor.inventory.count(step.accepts) + actor.landmarks.banked()[step.item]
        left = each * (actor.job.reserved[step.item] - at_hand)
        most = bank_costs.worth_a_trip(rate, got * each, left)
        if most < bank_costs.VISIT_TICKS or drops_of(actor, step.accepts, actor.world.tick):
            return False
        cost, self.choice = min(self._options(most), key=lambda option: option[0])
        return cost <= most

    async def bank(self) -> None:
        """Banking is never worth the order, which goes on if it fails."""
        actor, choice = self._actor, self.choice
        try:
            pos = await banks.open_a_bank(actor) if isinstance(choice, Elsewhere) else choice
            goods = self._goods()
            stored = await banks.put_by(actor, pos, goods)
            logger.debug("Banked {} at {}", dict(stored), pos)
            if stored == goods:
                return
        except Failure as failure:
            logger.debug("Could not bank the goods: {!r}", failure)
        self._next_look = actor.world.tick + _AFTER_A_FAILURE

    def _goods(self) -> Counter[str]:
        """The goods that are ready, and the ore for more."""
        actor, goods, step = self._actor, self._task.goods, self._task.step
        held = goods.holdings(actor)
        ore = {item: held[item] for item in step.accepts} if step and step.tunnels else {}
        return +(goods.in_hand(actor) | Counter(ore))

    def _options(self, most: float) -> Iterator[tuple[float, Pos | Elsewhere]]:
        actor, task = self._actor, self._task
        allowed = chests.shared(actor)
        receiver = actor.world.player(task.receiver) if task.receiver else None
        home = block_at(receiver.position) if receiver else None
        if task.goods.into_chest:
            home = next(iter(allowed), None)
        if home and task.goods.in_hand(actor):
            yield bank_costs.trip_ticks(actor, home), Elsewhere.DESTINATION
        fetching = {pos: _detour(actor.feet, pos, home) for pos in allowed} if home else {}
        for pos, ticks in (fetching | dict.fromkeys(actor.landmarks.banks, 0.0)).items():
            if not actor.blacklist.against(Act.USE, pos):
                yield bank_costs.trip_ticks(actor, pos) + ticks, pos
        # Looking for the wood takes a plan, so it comes last.
        ticks = bank_costs.NEW_CHEST_TICKS
        has_wood = ticks <= most and banks.chest_making(actor) is not None
        yield ticks if has_wood else math.inf, Elsewhere.NEW_CHEST


def _detour(start: Pos, chest: Pos, home: Pos) -> float:
    further = math.dist(start, chest) + math.dist(chest, home) - math.dist(start, home)
    return further * STEP + bank_costs.VISIT_TICKS
