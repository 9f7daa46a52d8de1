"""Banks: goods that the bot has put by in mid-order, in a chest of its own or an allowed one.

`landmarks.banks` says what is the bot's in each. It changes when the ledger closes a transfer, so
the two are stored together. Plans count banked goods as held, and they are fetched when needed.
"""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from loguru import logger

from aiplayer.capabilities.storage import bank_costs, chests, moves
from aiplayer.capabilities.storage.containers import CHESTS, OWN_CHEST
from aiplayer.jobs.unattended import StepSkill
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Plan, Situation, resolve
from aiplayer.planning.resolver.schedule import Stock
from aiplayer.planning.resolver.steps import TABLE, Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import clicks, ownership, stations, tool_choice
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.side_spots import make_a_spot
from aiplayer.skills.inventory.transfers import Transfer, TransferKind
from aiplayer.skills.inventory.windows import is_gone
from aiplayer.skills.movement import crawling
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import BaseStage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Atlas, Landmarks
from aiplayer_world.ticks import SECOND

_USED = PerJob[set[Pos]](set)  # the banks that this order has filled
_SPILL_TICKS = 5  # for the drops to show
_AT_IT = 6  # blocks
_NEAR_TREE = 15 * SECOND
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
    plan = _chest_plan(actor, Situation(stations=frozenset(stations.placed(actor))), 1)
    crafts = plan.feasible and all(step.action == "craft" for step in plan.steps)
    return plan.steps if crafts else None


def _chest_plan(actor: Actor, situation: Situation, count: int) -> Plan:
    """Out of what the order can spare, but for the wood of a pickaxe's handle."""
    means, tags = ownership.spare(actor), actor.data.item_tags
    means[TABLE] = ownership.stock(actor)[TABLE]
    for woods, kept in ((tags["planks"], _FOR_A_HANDLE), (tags["logs"], 1)):
        if wood := next((item for item in sorted(woods) if means[item] >= kept), None):
            means[wood] -= kept
            break
    situation = replace(situation, inventory=+means, chests={})
    return resolve(actor.sources, [ItemGoal(OWN_CHEST, count)], situation)


async def open_a_bank(actor: Actor) -> Pos:
    """Make a chest, and set it beside the way that leads home."""
    if (making := chest_making(actor)) is None:
        raise Failure(Reason.MISSING, item=OWN_CHEST)
    if crawling.is_crawling(actor):
        await crawling.stand_up(actor)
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
    _USED.of(actor).add(pos)
    actor.doing(BankStage.BANKING, pos)
    await _go_to(actor, pos)
    async with chests.opened(actor, pos):
        for item, count in goods.items():
            await moves.put_in(actor, pos, item, count, stored, TransferKind.BANK)
    return stored


async def fetch_nearest(actor: Actor, wanted: Mapping[str, int]) -> bool:
    """False if no bank holds any of it."""
    if not (due := _holding(actor, wanted)):
        return False
    if chests.way(actor, due[0]) > _AT_IT:
        await stations.pack_up(actor)
    await fetch(actor, due[0], wanted)
    return True


def _holding(actor: Actor, items: Mapping[str, int]) -> list[Pos]:
    due = (pos for pos, held in actor.landmarks.banks.items() if held.keys() & items)
    return chests.nearest_first(actor, due)


async def fetch(actor: Actor, pos: Pos, wanted: Mapping[str, int]) -> None:
    """Take out what is banked there. The bot's own chest is emptied of all, and taken down."""
    actor.doing(BankStage.FETCHING_BANKED, pos)
    began, own = actor.world.tick, pos in actor.landmarks.stations
    actor.blacklist.lift("unusable", pos)  # each try is a real one, as a miss counts
    try:
        if await _go_to(actor, pos):
            await _empty(actor, pos, [item for item in _in(actor, pos) if own or item in wanted])
        if is_gone(actor, pos, CHESTS):
            await _gather_what_spilled(actor, pos, began)
    except Failure as failure:
        if failure.reason in NO_WAY and tool_choice.tool_for(actor, "stone") is None:
            raise Failure(Reason.WORN_TOOL) from failure  # after a death: it may have to dig
        if failure.reason in (Reason.FULL, Reason.WORN_TOOL):
            raise
        logger.debug("Could not get at the bank at {}: {!r}", pos, failure)
        if not _brave_the_place(actor, pos):
            _note_miss(actor, pos)
    await stations.pack_up(actor)


async def _go_to(actor: Actor, pos: Pos) -> bool:
    """False once the chest is seen to be gone. The way to one in a mine may well be dug."""
    goal = work_goal(actor.grid, pos, Act.USE)
    if not goal.reached(actor.feet):
        buried = pos in actor.landmarks.stations and not under_sky(actor.grid, pos)
        await travel(actor, replace(goal, buried=buried), lambda: is_gone(actor, pos, CHESTS))
    return not is_gone(actor, pos, CHESTS)


def _in(actor: Actor, pos: Pos) -> Counter[str]:
    return Counter(actor.landmarks.banks.get(pos, {}))


async def _empty(actor: Actor, pos: Pos, items: list[str]) -> None:
    """Its own chest is broken open if the lid will not lift, as under a block placed since."""
    try:
        await _take_out(actor, pos, items)
    except Failure as failure:
        if failure.reason is not Reason.CHEST_LOCKED or pos not in actor.landmarks.stations:
            raise
        if not await clicks.make_room_for(actor, _in(actor, pos)):
            raise Failure(Reason.FULL) from failure
        await interaction.dig(actor, pos, bidden=True)
        await actor.pause(_SPILL_TICKS)


async def _take_out(actor: Actor, pos: Pos, items: list[str]) -> None:
    async with chests.opened(actor, pos) as window:
        for item in items:
            while short := _in(actor, pos)[item]:
                if not (sources := clicks.slots_with(actor, item, chests.own_slots(window))):
                    _write_off(actor, pos, "robbed", {item: short})
                    break
                await clicks.make_room_for(actor, {item: short})
                await moves.take_out(actor, pos, sources[0], short, kind=TransferKind.UNBANK)


async def _gather_what_spilled(actor: Actor, pos: Pos, since: int) -> None:
    banked, before = _in(actor, pos), actor.inventory.counts()
    with suppress(Failure):
        await collect(actor, frozenset(banked), since)
    _write_off(actor, pos, "robbed", banked - (actor.inventory.counts() - before))
    actor.landmarks.banks.pop(pos, None)


def _brave_the_place(actor: Actor, pos: Pos) -> bool:
    """It shuns where it has died, but not at the price of what is banked there."""
    near = (ban for ban in actor.blacklist.bans(Act.WALK) if math.dist(ban.target, pos) <= _AT_IT)
    deadly = [ban.target for ban in near if ban.reason == "deadly"]
    for place in deadly:
        actor.blacklist.lift("deadly", place)
    return bool(deadly)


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
        self._packed = False  # it has the chests that it will take along

    def instead_of_waiting(
        self, situation: Situation, plan: Plan, stock: Stock
    ) -> tuple[Step, StepSkill] | None:
        ready = bool(plan.steps and stock.after(plan.steps[:1]))
        with_them = replace(stock, usable=Counter(stock.usable) + self._actor.landmarks.banked())
        self._held_up = not ready and with_them.after(plan.steps[:1]) is not None
        if not ready or self._packed or not plan.steps[0].tunnels:
            return None
        step = self._towards_chests(situation, plan)
        self._packed = step is None
        return (step, self._attempt) if step else None

    def _towards_chests(self, situation: Situation, plan: Plan) -> Step | None:
        """Before the first ore, while there are trees near. Later plans would burn mere wood."""
        actor = self._actor
        if actor.landmarks.banks or not (count := bank_costs.chests_to_take(actor, plan.steps)):
            return None
        steps = _chest_plan(actor, situation, count).steps
        logs = actor.data.item_tags["logs"]
        handy = (s.action == "craft" or (s.item in logs and s.trip < _NEAR_TREE) for s in steps)
        return steps[0] if steps and all(handy) else None

    async def _attempt(self, actor: Actor, step: Step) -> None:
        self._packed = True  # unless it succeeds
        with suppress(Failure):
            await actor.sources.source_of(step).run(actor, step)
            self._packed = False

    async def collect(self) -> bool:
        actor, needed = self._actor, +self._actor.job.reserved
        return self._held_up and await fetch_nearest(actor, needed)

    async def wind_up(self) -> None:
        """A gift or a rich vein can meet the goals while some of the goods are still banked."""
        actor, needed = self._actor, +self._actor.job.reserved
        for pos in [pos for pos in _holding(actor, needed) if pos in _USED.of(actor)]:
            with suppress(Failure):
                await fetch(actor, pos, needed)
