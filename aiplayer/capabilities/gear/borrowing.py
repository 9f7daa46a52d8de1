"""Gear in an owner's chest: their leave to use it, taking it, and putting it back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from aiplayer.capabilities.storage import chests
from aiplayer.planning.goals import goals_in
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.inventory import armour, carried, kit, ownership
from aiplayer.skills.inventory.provenance import Origin, variants_in
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_ANYONE = "*"  # gives the leave for a bot that has no owner


class Loan(NamedTuple):
    chest: Pos
    piece: Stack


def note_leave(actor: Actor, owners: Iterable[str], given: bool) -> None:
    """It holds for all their chests, in every dimension."""
    for owner in [name.casefold() for name in owners] or [_ANYONE]:
        for _, marks in actor.atlas:
            marks.loans.pop(owner, None)
        actor.landmarks.loans[owner] = given


def leave_for(actor: Actor, chest: Pos) -> bool | None:
    """Whether its owner lends the gear in it. None: they have not said."""
    serving = {name.casefold() for name in actor.job.serving} or {_ANYONE}
    owners = serving.intersection(actor.landmarks.grants.get(("chest", chest), ())) or serving
    said = [marks.loans[name] for _, marks in actor.atlas for name in owners & marks.loans.keys()]
    return all(said) if said else None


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
        if leave_for(actor, chest) is not False:
            pieces = (*(Stack(item, 1) for item in plain), *unlike.get(chest, ()))
            yield from (Loan(chest, piece) for piece in pieces if ownership.may_borrow(piece))


async def borrow(actor: Actor, loan: Loan) -> None:
    """If it has gone from the chest, that is remembered, and the caller looks again."""
    step, taken = Step("withdraw", loan.piece.item, 1, chest=loan.chest), Counter[str]()
    try:
        with tolerating(Reason.NOT_IN_CHEST):
            await chests.withdraw(actor, step, taken, variant=loan.piece)
    finally:
        if +taken:
            actor.provenance.borrowed(loan.piece)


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
    stored = sum((Counter(marks.borrowings) for _, marks in actor.atlas), Counter[str]())
    loans = {}
    for variant in (each for each in held if carried.is_gear(actor, each)):
        origins = ownership.origins(actor, variant)
        forgotten = stored[variant.key] - origins[Origin.BORROWED] - origins[Origin.CHEST]
        if forgotten > 0:
            actor.provenance.recall_loan(variant, forgotten)
        if count := _on_loan(actor, variant):
            loans[variant.key] = count
    if loans != stored:
        for _, marks in actor.atlas:
            marks.borrowings.clear()
        actor.landmarks.borrowings.update(loans)


def _on_loan(actor: Actor, variant: Stack) -> int:
    """A plain tool may also have been drawn by a plan that could not do without."""
    origins = ownership.origins(actor, variant)
    drawn = origins[Origin.CHEST] if variant.plain and not actor.ordered[variant.item] else 0
    return origins[Origin.BORROWED] + drawn


async def put_back(actor: Actor, gear: Mapping[str, int], moved: Counter[str]) -> None:
    if not (left := (Counter(gear) - moved) & kit.counts(actor)):
        return
    actor.job.reserved = left  # or it would be put on again
    await armour.take_off_what_is_lacking(actor, goals_in(left))
    held = variants_in(carried.everything(actor))
    drawn = {each.key: _on_loan(actor, each) for each in held}
    actor.job.drawn = +Counter(drawn)
    await chests.deposit(actor, left, moved)
