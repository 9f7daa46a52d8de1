"""How often a task tries the remedy for a failure."""

from collections import Counter
from typing import NamedTuple

from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, Remedy
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_TRIES = 3
_CHESTS = 12  # one that fails has been ruled out or remembered anew, so the next plan differs
_PICKAXES = 30  # wearing one out is part of a long job, not a setback


class KitChoice(NamedTuple):
    """The gear that a task has decided to make, and how the task stood then."""

    totals: Counter[str]  # with what was held and worn
    steps: int  # finished
    failure: Failure | None  # the last


class Recovery:
    """What one task has tried. It outlives the reflexes and deaths that restart the work."""

    def __init__(self) -> None:
        self._tries: Counter[object] = Counter()
        self.barred: frozenset[str] = frozenset()  # sources that it no longer counts on
        self.dead_end: Failure | None = None  # why
        self.afar: dict[str, float] = {}  # what wide scans found, in ticks by block
        self.unreachable_sources: set[str] = set()  # blocks in sight, but not to be had there
        self.forgone: set[str] = set()  # supplies and gear that could not be had
        self.packed = False  # it has been to the chests for food
        self.foraging_ends: dict[tuple[str, str], int] = {}  # the tick, by supply and step
        self.looked_into: set[Pos] = set()
        self.left_in_chests: frozenset[str] = frozenset()  # gear that only a loan may take
        self.loans: set[tuple[Pos, Stack]] = set()  # that it has gone for
        self.brought: Counter[str] | None = None  # what was held before it got anything
        self.invests = True  # in gear that it could do without
        self.kit: KitChoice | None = None
        self.setbacks = 0  # in getting such gear
        self.searched = 0  # ticks, over land
        self.base: Pos | None = None  # where a small job set out from for what it needs

    def afresh(self) -> "Recovery":
        """With all its tries again, but no return to what was in vain."""
        other = Recovery()
        other.barred, other.looked_into = self.barred, self.looked_into
        other.brought, other.invests, other.left_in_chests = (
            self.brought,
            False,
            self.left_in_chests,
        )
        return other

    def succeeded(self, step: Step) -> None:
        del self._tries[step.action, step.item]
        self.unreachable_sources -= step.blocks

    def remedy(self, failure: Failure, step: Step | None) -> Remedy:
        """The way to go on. Raises the failure when there is none, or it was tried enough."""
        remedy = failure.reason.remedy
        key: object = step and (step.action, step.item)
        most = _TRIES
        if remedy is Remedy.NEW_PICKAXE:
            key, most = remedy, _PICKAXES
        elif step and step.chest and failure.reason is not Reason.FULL:
            remedy, most = Remedy.RESOLVE_AGAIN, _CHESTS
        self._tries[key] += 1
        if remedy in (Remedy.GIVE_UP, Remedy.OTHER_SOURCE) or self._tries[key] >= most:
            raise failure
        return remedy


def errand_for(actor: Actor, remedy: Remedy, failure: Failure) -> list[ItemGoal]:
    """What a remedy has the bot get, over and above what it holds."""
    item = {Remedy.NEW_PICKAXE: "stone_pickaxe", Remedy.FETCH: failure.item}.get(remedy)
    return [ItemGoal(item, actor.inventory.count(members(actor.data, item)) + 1)] if item else []
