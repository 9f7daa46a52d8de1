"""Gear in an owner's chest: their leave to use it, taking it, and putting it back."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from aiplayer.capabilities.gear.kinds import ALL_GEAR, gear_of
from aiplayer.capabilities.storage import chest_choice, chests, moves, shelving
from aiplayer.planning.goals import ItemGoal, goals_in, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy, tolerating
from aiplayer.skills.inventory import armour, carried, kit, ownership
from aiplayer.skills.inventory.provenance import Origin, variants_in
from aiplayer_world.geometry import Location, Pos
from aiplayer_world.inventory import Stack

_ANYONE = "*"  # gives the leave for a bot that has no owner

WentHome = Callable[[Pos, Counter[str]], None]  # told which pieces are back in which chest


class LoanReason(BaseReason):
    GEAR_NOT_LENT = Remedy.GIVE_UP


class Loan(NamedTuple):
    chest: Pos
    piece: Stack


def note_leave(actor: Actor, owners: Iterable[str], given: bool, kind: str = ALL_GEAR) -> None:
    """It holds for all their chests, in every dimension, and takes the place of their earlier
    words on any part of that gear.
    """
    for owner in [name.casefold() for name in owners] or [_ANYONE]:
        for _, marks in actor.atlas:
            for key in list(marks.loans):
                name, gear = _terms(actor, key)
                if name == owner and gear <= gear_of(actor.data, kind):
                    del marks.loans[key]
        actor.landmarks.loans[owner if kind == ALL_GEAR else f"{owner} {kind}"] = given


def leave_for(actor: Actor, chest: Pos, item: str) -> bool | None:
    """Whether its owner lends such a piece out of it. None: they have not said."""
    serving = {name.casefold() for name in actor.job.serving} or {_ANYONE}
    owners = serving.intersection(actor.landmarks.grants.get(("chest", chest), ())) or serving
    words = []
    for _, marks in actor.atlas:
        for key, given in marks.loans.items():
            owner, gear = _terms(actor, key)
            if owner in owners and item in gear:
                words.append((len(gear), owner, given))
    said = {owner: given for _, owner, given in sorted(words, reverse=True)}  # the narrowest last
    return all(said.values()) if said else None


def is_lent(actor: Actor, loan: Loan) -> bool:
    return bool(leave_for(actor, loan.chest, loan.piece.item))


def ask_for(actor: Actor, loans: Sequence[Loan]) -> None:
    """End the order with a question, if their owner has said nothing of one of these."""
    if unasked := [it for it in loans if leave_for(actor, it.chest, it.piece.item) is None]:
        chest = unasked[0].chest
        stacks = [loan.piece for loan in unasked if loan.chest == chest]
        raise Failure(LoanReason.GEAR_NOT_LENT, chest, stacks=stacks, question="may_take_gear")


def _terms(actor: Actor, key: str) -> tuple[str, frozenset[str]]:
    owner, _, kind = key.partition(" ")
    return owner, gear_of(actor.data, kind or ALL_GEAR)


def upgrades(actor: Actor) -> list[Loan]:
    """For each role, the best piece in the chests that betters the kit and is not refused."""
    return best_of(actor, on_offer(actor), kit.ranks(actor, kit.sound_gear(actor)))


def best_of(
    actor: Actor, loans: Iterable[Loan], to_beat: Mapping[str, float] | None = None
) -> list[Loan]:
    """One for each role."""
    ranks, best = dict(to_beat or {}), dict[str, Loan]()
    for loan in loans:
        for role, rank in kit.ranks(actor, [loan.piece]).items():
            if rank > ranks.get(role, 0):
                ranks[role], best[role] = rank, loan
    return list(best.values())


def on_offer(actor: Actor) -> Iterator[Loan]:
    """The nearest chest first. What somebody has named stays where it is."""
    unlike = chests.unlike(actor)
    for chest, plain in chests.known(actor).items():
        for piece in (*(Stack(item, 1) for item in plain), *unlike.get(chest, ())):
            if ownership.may_borrow(piece) and leave_for(actor, chest, piece.item) is not False:
                yield Loan(chest, piece)


async def any_of_its_kind(actor: Actor, tools: ItemGoal, looked_into: set[Pos]) -> ItemGoal:
    """In place of tools that would have to be made, the cheapest of any material in a chest."""
    kind = members(actor.data, f"#{tools.item.rpartition('_')[2]}s")
    while not (
        stored := [it.piece for it in on_offer(actor) if it.piece.plain and it.piece.item in kind]
    ):
        if not await chest_choice.look_into_one(actor, looked_into):
            return tools
    cheapest = min(stored, key=lambda piece: carried.kind_of(actor, piece).durability).item
    return ItemGoal(cheapest, actor.inventory.count(cheapest) + 1)


async def borrow(actor: Actor, loan: Loan) -> None:
    """If it has gone from the chest, that is remembered, and the caller looks again."""
    step, taken = Step("withdraw", loan.piece.item, 1, chest=loan.chest), Counter[str]()
    try:
        with tolerating(Reason.NOT_IN_CHEST):
            await moves.withdraw(actor, step, taken, variant=loan.piece)
    finally:
        if +taken:
            actor.provenance.borrowed(loan.piece)
            keep_record(actor)  # now, to be stored with the end of the order


def borrowed(actor: Actor) -> Counter[str]:
    counts: Counter[str] = Counter()
    for variant in variants_in(carried.everything(actor)):
        if carried.is_gear(actor, variant):
            counts[variant.item] += _on_loan(actor, variant)
    return +counts


def keep_record(actor: Actor) -> None:
    """After a stocktake. What is on loan is stored, and is known again after a restart."""
    if not (held := variants_in(carried.everything(actor))):
        return  # the server may have yet to send the backpack
    stored = {
        (dimension, key): lenders
        for dimension, marks in actor.atlas
        for key, lenders in marks.borrowings.items()
    }
    loans: dict[tuple[str, str], tuple[Pos | None, ...]] = {}
    for variant in (each for each in held if carried.is_gear(actor, each)):
        if stored:
            _recall(actor, variant, stored)
        for chest in actor.provenance.lenders(variant, _on_loan(actor, variant)):
            entry = (chest or actor.location).dimension, variant.key
            loans[entry] = (*loans.get(entry, ()), chest.pos if chest else None)
    if loans != stored:
        for dimension, marks in actor.atlas:
            marks.borrowings.clear()
            marks.borrowings.update({key: at for (d, key), at in loans.items() if d == dimension})


def _recall(
    actor: Actor, variant: Stack, stored: Mapping[tuple[str, str], tuple[Pos | None, ...]]
) -> None:
    pieces = [(dim, pos) for (dim, key), at in stored.items() if key == variant.key for pos in at]
    origins = ownership.origins(actor, variant)
    if (forgotten := len(pieces) - origins[Origin.BORROWED] - origins[Origin.CHEST]) > 0:
        actor.provenance.recall_loan(variant, forgotten)
        if not any(actor.provenance.lenders(variant, 1)):
            for dimension, pos in pieces:
                if pos:
                    actor.provenance.lent_by(variant, Location(dimension, pos))


def _on_loan(actor: Actor, variant: Stack) -> int:
    """A plain tool may also have been drawn by a plan that could not do without."""
    origins = ownership.origins(actor, variant)
    drawn = origins[Origin.CHEST] if variant.plain and not actor.ordered[variant.item] else 0
    return origins[Origin.BORROWED] + drawn


def used_gear(actor: Actor) -> Counter[Stack]:
    return Counter(stack for stack in carried.everything(actor) if stack.damage)


async def put_back(
    actor: Actor, gear: Mapping[str, int], moved: Counter[str], went_home: WentHome
) -> None:
    """Each piece into the chest that it came from or, if that will not take it, the nearest."""
    if not (left := (Counter(gear) - moved) & kit.counts(actor)):
        return
    actor.job.reserved = left  # or it would be put on again
    await armour.take_off_what_is_lacking(actor, goals_in(left))
    strays: Counter[str] = Counter()  # by key
    lent = _by_lender(actor)
    while lent:
        chest = min(lent, key=lambda pos: chests.way(actor, pos) if pos else math.inf)
        pieces = lent.pop(chest)
        actor.job.drawn = Counter(piece.key for piece in pieces)
        goods = Counter(piece.item for piece in pieces) & (Counter(gear) - moved)
        before, target = moved.copy(), moved + goods
        if chest and goods:
            try:
                await shelving.offer(actor, chest, goods, moved)
            finally:
                if moved - before:
                    went_home(chest, moved - before)
        refused = target - moved
        strays.update(piece.key for piece in pieces if refused[piece.item])
        if chest and refused:
            actor.note("say", saying="not_taken_back", goods=dict(refused), place=chest)
    if left := (Counter(gear) - moved) & kit.counts(actor):
        actor.job.drawn = strays
        await shelving.deposit(actor, left, moved)


def _by_lender(actor: Actor) -> dict[Pos | None, list[Stack]]:
    """The pieces on loan. Under None are those from no known chest of this dimension."""
    lent: dict[Pos | None, list[Stack]] = {}
    for variant in variants_in(carried.everything(actor)):
        count = _on_loan(actor, variant) if carried.is_gear(actor, variant) else 0
        for chest in actor.provenance.lenders(variant, count):
            here = chest and chest.dimension == actor.world.dimension
            pos = chests.listed_half(actor, chest.pos) if chest and here else None
            lent.setdefault(pos, []).append(variant)
    return lent
