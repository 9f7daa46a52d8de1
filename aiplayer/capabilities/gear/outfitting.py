"""Getting the gear that an owner has told the bot to have: from a chest, or by making it."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress

from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.gear.borrowing import Loan
from aiplayer.capabilities.gear.jobs import FULL_KIT, Outfitting, is_worn
from aiplayer.capabilities.obtain import observe, supplies
from aiplayer.capabilities.obtain.jobs import Obtain
from aiplayer.capabilities.obtain.loop import plan_for
from aiplayer.capabilities.storage import chests, moves
from aiplayer.capabilities.storage.chest_choice import look_into_one
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal, goals_in, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import armour, carried, eat, kit, stations
from aiplayer.skills.players import following
from aiplayer.skills.tuning import Sight
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

_OUTING = 20 * MINUTE  # that the food of a full kit is for
_QUIVER = 16  # arrows that go with a borrowed bow


class GearReason(BaseReason):
    NO_GEAR = Remedy.GIVE_UP
    NO_GEAR_MAKINGS = Remedy.GIVE_UP
    NOT_FOR_WEARING = Remedy.GIVE_UP


async def equip(bot: JobContext, goals: Sequence[ItemGoal], *, borrow: bool) -> None:
    actor = bot.actor
    if borrow and (short := lacking(actor, goals)):
        wanted = frozenset().union(*(members(actor.data, goal.item) for goal in short))
        await _borrow(bot, await _offered(bot, wanted))
    await _make(bot, lacking(actor, goals))
    await _dress_and_report(bot)


async def gear_up(bot: JobContext, progress: Outfitting, *, borrow: bool) -> None:
    actor = bot.actor
    if progress.chosen is None:
        await _take_gifts(bot)
        if borrow:
            await _look_into_the_chests(bot)
            await _borrow(bot, borrowing.upgrades(actor))
            await supplies.pack_from_chests(actor, _OUTING)
        progress.chosen = await _what_can_be_made(bot)
    if not progress.hunted:
        progress.hunted = True
        await supplies.hunt_for(actor, _OUTING)
    goals = lacking(actor, [ItemGoal(item, 1) for item in progress.chosen])
    await _make(bot, goals + _meals(bot, goals))
    if not kit.sound_gear(actor):
        raise Failure(GearReason.NO_GEAR_MAKINGS)
    await _dress_and_report(bot)
    if short := [ItemGoal(row[0], 1) for row in FULL_KIT if not _has_as_good(actor, row[0])]:
        bot.report("could_not_make", goals=short)
    if not (actor.world.peaceful or eat.larder(actor)):
        bot.report("found_no_food")


async def wear(bot: JobContext, items: Sequence[str]) -> None:
    """With no items, whatever armour there is."""
    actor, data = bot.actor, bot.actor.data
    named = [members(data, item) for item in items]
    for item, family in zip(items, named, strict=True):
        if not all(data.items.of(member).durability for member in family):
            raise Failure(GearReason.NOT_FOR_WEARING, item=item)
    wanted = named or [frozenset(filter(is_worn, data.items.by_name))]

    def missing() -> list[frozenset[str]]:
        return [family for family in wanted if family.isdisjoint(kit.counts(actor))]

    await _take_gifts(bot)
    if missing():
        await _borrow(bot, await _offered(bot, frozenset().union(*missing())))
    if missing() == wanted:
        raise (
            Failure(Reason.NONE_HELD, item=items[0], count=0)
            if items
            else Failure(GearReason.NO_GEAR)
        )
    await _dress_and_report(bot)
    if short := [item for item, family in zip(items, named, strict=True) if family in missing()]:
        bot.report("do_not_have", goals=[ItemGoal(item, 1) for item in short])
    asked = frozenset().union(*wanted) - {"shield", *carried.worn_counts(actor)}
    if left := {
        item: 1 for item in sorted(actor.inventory.counts()) if item in asked and is_worn(item)
    }:
        bot.report("not_put_on", goals=goals_in(left))


def lacking(actor: Actor, goals: Sequence[ItemGoal]) -> list[ItemGoal]:
    """As goals for the backpack. What is worn counts, and what is nearly worn out does not."""
    held, short = actor.inventory.counts(), []
    sound = Counter(stack.item for stack in kit.sound_gear(actor))
    for goal in goals:
        items = members(actor.data, goal.item)
        have = sum((sound if actor.data.items.of(i).durability else held)[i] for i in items)
        if have < goal.count:
            short.append(ItemGoal(goal.item, actor.inventory.count(items) + goal.count - have))
    return short


def is_dressed(actor: Actor) -> bool:
    return armour.better_piece(actor) is None


async def _take_gifts(bot: JobContext) -> None:
    owner = bot.task.receiver
    if owner and following.gifts(bot.actor, owner):
        with suppress(Failure):
            await following.accept(bot.actor, owner, None)


async def _look_into_the_chests(bot: JobContext) -> None:
    while await look_into_one(bot.actor, bot.recovery.looked_into):
        pass


async def _offered(bot: JobContext, wanted: Collection[str]) -> list[Loan]:
    """The best of these for each role."""
    await _look_into_the_chests(bot)
    loans = [loan for loan in borrowing.on_offer(bot.actor) if loan.piece.item in wanted]
    return borrowing.best_of(bot.actor, loans)


async def _borrow(bot: JobContext, loans: Sequence[Loan]) -> None:
    actor = bot.actor
    borrowing.ask_for(actor, loans)
    for loan in loans:
        await borrowing.borrow(actor, loan)
        if loan.piece.item == "bow":
            await _fill_the_quiver(actor)


async def _fill_the_quiver(actor: Actor) -> None:
    for chest, held in chests.known(actor).items():
        if (count := min(held.get("arrow", 0), _QUIVER - actor.inventory.count("arrow"))) > 0:
            with suppress(Failure):
                await moves.withdraw(actor, Step("withdraw", "arrow", count, chest=chest))


async def _make(bot: JobContext, goals: Sequence[ItemGoal]) -> None:
    _leave_in_chests(bot, [goal.item for goal in goals])
    if goals:
        await bot.do(Obtain(goals=tuple(goals)))
        await stations.pack_up(bot.actor)


def _meals(bot: JobContext, gear: Sequence[ItemGoal]) -> list[ItemGoal]:
    """All its meat, cooked, if that takes no trip that the gear does not. Else raw will do."""
    actor = bot.actor
    if actor.world.peaceful:
        return []
    cooking = +Counter({item: n for item, n in observe.cooking(actor).items() if "cooked" in item})
    more = cooking + Counter({goal.item: goal.count for goal in supplies.roasts(actor)})
    meals = [ItemGoal(item, actor.inventory.count(item) + count) for item, count in more.items()]
    plans = [plan_for(actor, bot.task, [*gear, *each], bot.recovery) for each in ([], meals)]
    without, with_them = (
        frozenset().union(*(step.origins for step in plan.steps)) for plan in plans
    )
    return meals if plans[1].feasible and with_them <= without | actor.sources.everywhere else []


def _leave_in_chests(bot: JobContext, items: Collection[str]) -> None:
    """A plan would take them like any goods, with no leave asked."""
    named = (member for item in items for member in members(bot.actor.data, item))
    gear = (item for item in named if bot.actor.data.items.of(item).durability)
    bot.recovery.left_in_chests |= frozenset(gear)


def _has_as_good(actor: Actor, item: str) -> bool:
    held = kit.ranks(actor, kit.sound_gear(actor))
    return all(held.get(role, 0) >= r for role, r in kit.ranks(actor, [Stack(item, 1)]).items())


async def _what_can_be_made(bot: JobContext) -> list[str]:
    """With no search over land. The list is planned whole, as each piece uses up makings."""
    actor, chosen, found = bot.actor, list[str](), dict[frozenset[str], bool]()
    _leave_in_chests(bot, [item for row in FULL_KIT for item in row])
    for row in FULL_KIT:
        for item in row:
            if _has_as_good(actor, item):
                break
            await actor.pause()
            goals = lacking(actor, [ItemGoal(each, 1) for each in (*chosen, item)])
            plan = plan_for(actor, bot.task, goals, bot.recovery)
            for step in plan.steps:
                if step.origins and step.origins not in found:
                    found[step.origins] = await _is_within_reach(actor, step)
            if plan.feasible and all(found.get(step.origins, True) for step in plan.steps):
                chosen.append(item)
                break
    return chosen


async def _is_within_reach(actor: Actor, step: Step) -> bool:
    if step.blocks & actor.sources.everywhere:
        return True
    if step.tunnels and actor.tuning.sight is Sight.VISIBLE:
        return True  # there is no telling
    return (
        bool(step.blocks) and min((await observe.scan_for(actor, step.blocks)).values()) < math.inf
    )


async def _dress_and_report(bot: JobContext) -> None:
    actor = bot.actor
    bot.task.plan, actor.job.reserved = (), Counter()
    await armour.dress_again(actor)
    if worn := carried.worn_counts(actor):
        bot.report("now_wearing", goals=goals_in(worn))
    best = kit.ranks(actor, carried.stacks(actor)).items()
    gear = (s for s in carried.stacks(actor) if kit.ranks(actor, [s]).items() & best)
    held = Counter(stack.item for stack in gear if not carried.kind_of(actor, stack).armour)
    held += Counter({stack.item: actor.inventory.count(stack.item) for stack in eat.larder(actor)})
    if held:
        bot.report("now_carrying", goals=goals_in(held))
    if loans := borrowing.borrowed(actor):
        bot.report("on_loan", goals=goals_in(loans))
