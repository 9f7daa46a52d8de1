"""Banks: goods that the bot has put by in mid-order, in a chest of its own or an allowed one.

`landmarks.banks` says what is the bot's in each. It changes when the ledger closes a transfer, so
the two are stored together. Plans count banked goods as held, and they are fetched when needed.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.containers import CHESTS, OWN_CHEST
from aiplayer.jobs.unattended import StepSkill
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan, Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import TABLE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import clicks, ownership, stations, tool_choice
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.side_spots import make_a_spot
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
from aiplayer.skills.inventory.windows import return_to
from aiplayer.skills.stage import BaseStage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Atlas, Landmarks

_AT_IT = 6  # blocks
_FOR_A_HANDLE = 2  # planks that no chest is made of


class BankStage(BaseStage):
    BANKING = "banking"
    FETCHING_BANKED = "fetching what I banked"


def enter(atlas: Atlas, transfer: Transfer) -> None:
    """Call when the ledger has closed one."""
    sign = {TransferKind.BANK: 1, TransferKind.UNBANK: -1}.get(transfer.move, 0)
    if change := sign * transfer.arrived:
        _amend(atlas.of(transfer.place.dimension), transfer.place.pos, transfer.item, change)


def _amend(marks: Landmarks, pos: Pos, item: str, change: int) -> None:
    held = Counter(marks.banks.pop(pos, {}))
    held[item] += change
    if +held:
        marks.banks[pos] = dict(+held)


def chest_making(actor: Actor) -> tuple[Step, ...] | None:
    """The crafts that give it a chest out of spare wood. None if that takes more."""
    spare, tags = ownership.spare(actor), actor.data.item_tags
    if spare[OWN_CHEST]:
        return ()
    means = spare | Counter({TABLE: ownership.stock(actor)[TABLE]})
    situation = Situation(+means, frozenset(stations.placed(actor)))
    plan = resolve(actor.sources, [ItemGoal(OWN_CHEST, 1)], situation)
    if not plan.feasible or any(step.action != "craft" for step in plan.steps):
        return None
    left = Stock(means, situation.stations, {}).after(plan.steps)
    wood = Counter(left.usable if left else {})
    handle = wood["stick"] + sum(wood[item] for item in tags["planks"]) >= _FOR_A_HANDLE
    return plan.steps if handle or any(wood[item] for item in tags["logs"]) else None


async def open_a_bank(actor: Actor) -> Pos:
    """Make a chest, and set it beside the way that leads home."""
    if (making := chest_making(actor)) is None:
        raise Failure(Reason.MISSING, item=OWN_CHEST)
    for step in making:
        await actor.sources.source_of(step).run(actor, step)
    await stations.pack_up(actor)
    actor.doing(BankStage.BANKING)
    if (spot := await make_a_spot(actor, lid=True)) is None:
        raise Failure(Reason.NO_ROOM, actor.feet, OWN_CHEST)
    await stations.place(actor, OWN_CHEST, spot)
    return spot


async def put_by(actor: Actor, pos: Pos, goods: Mapping[str, int]) -> Counter[str]:
    """Returns what went in."""
    stored: Counter[str] = Counter()
    actor.doing(BankStage.BANKING, pos)
    await return_to(actor, pos, CHESTS)  # first, as a chore may not break in at a chest
    async with chests.opened(actor, pos):
        for item, count in goods.items():
            await chests.put_in(actor, pos, item, count, stored, TransferKind.BANK)
    return stored


async def fetch(actor: Actor, pos: Pos, wanted: Mapping[str, int]) -> None:
    """Take out what is banked there. The bot's own chest is emptied of all, and taken down."""
    actor.doing(BankStage.FETCHING_BANKED, pos)
    began, own = actor.world.tick, pos in actor.landmarks.stations
    try:
        if not await return_to(actor, pos, CHESTS):
            await _gather_what_spilled(actor, pos, began)
            return
        await _take_out(actor, pos, [item for item in _in(actor, pos) if own or item in wanted])
    except Failure as failure:
        if failure.reason in NO_WAY and tool_choice.tool_for(actor, "stone") is None:
            raise Failure(Reason.WORN_TOOL) from failure  # after a death: it may have to dig
        if failure.reason in (Reason.FULL, Reason.WORN_TOOL):
            raise
        _note_miss(actor, pos)
    await stations.pack_up(actor)


def _in(actor: Actor, pos: Pos) -> Counter[str]:
    return Counter(actor.landmarks.banks.get(pos, {}))


async def _take_out(actor: Actor, pos: Pos, items: list[str]) -> None:
    async with chests.opened(actor, pos) as window:
        for item in items:
            while short := _in(actor, pos)[item]:
                if not (sources := clicks.slots_with(actor, item, chests.own_slots(window))):
                    _write_off(actor, pos, "robbed", {item: short})
                    break
                await clicks.make_room_for(actor, {item: short})
                if not await clicks.find_room(actor, [item]):
                    raise Failure(Reason.FULL, item=item)
                if not await chests.move(actor, TransferKind.UNBANK, pos, sources[0], short):
                    raise Failure(Reason.CHEST_LOCKED, pos)


async def _gather_what_spilled(actor: Actor, pos: Pos, since: int) -> None:
    banked, before = _in(actor, pos), actor.inventory.counts()
    with suppress(Failure):
        await collect(actor, frozenset(banked), since)
    _write_off(actor, pos, "robbed", banked - (actor.inventory.counts() - before))
    actor.landmarks.banks.pop(pos, None)


def _note_miss(actor: Actor, pos: Pos) -> None:
    """After two the goods are written off, and got anew."""
    if actor.blacklist.against(Act.COLLECT, pos):
        _write_off(actor, pos, "abandoned", _in(actor, pos))
        actor.landmarks.stations.pop(pos, None)
    actor.blacklist.add(Ban(Act.COLLECT, pos, "not fetched"))


def _write_off(actor: Actor, pos: Pos, how: str, goods: Mapping[str, int]) -> None:
    for item, count in goods.items():
        _amend(actor.landmarks, pos, item, -count)
        actor.note(how, item=item, count=count, place=pos)


class Banks:
    """As the obtain loop sees them: they are emptied once the plan can go no further without."""

    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._held_up = False

    def instead_of_waiting(
        self, situation: Situation, plan: Plan, stock: Stock
    ) -> tuple[Step, StepSkill] | None:
        self._held_up = not (plan.steps and stock.after(plan.steps[:1]))
        return None

    async def collect(self) -> bool:
        actor, needed = self._actor, +self._actor.job.reserved
        due = [pos for pos, held in actor.landmarks.banks.items() if held.keys() & needed]
        if not (self._held_up and due):
            return False
        nearest = min(due, key=lambda pos: chests.way(actor, pos))
        if chests.way(actor, nearest) > _AT_IT:
            await stations.pack_up(actor)
        await fetch(actor, nearest, needed)
        return True

    async def wind_up(self) -> None:
        """A gift or a rich vein can meet the goals while some of the goods are still banked."""
        actor, needed = self._actor, +self._actor.job.reserved
        for pos in [pos for pos, held in actor.landmarks.banks.items() if held.keys() & needed]:
            with suppress(Failure):
                await fetch(actor, pos, needed)
