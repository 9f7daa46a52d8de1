"""Going from chest to chest until each holds what the plan says."""

import math
from collections import Counter

from aiplayer.capabilities.sorting import storeroom
from aiplayer.capabilities.sorting.chest_visit import SPARE, ChestVisit, Slots, is_in_rows, surplus
from aiplayer.capabilities.sorting.jobs import Sorting
from aiplayer.capabilities.sorting.layout import Store, lay_out
from aiplayer.capabilities.storage import chests, hauls, labels
from aiplayer.capabilities.storage.containers import CHESTS
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory.windows import return_to
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_MOST_UPSETS = 4  # times that the chests are found to have been used
_VISIT_TICKS = 4  # to face a chest, open it and have the clicks answered
_SETTING_OFF_TICKS = 8  # to find a way, and to come to rest at its end
_REACH = 4  # blocks
_CANNOT_OPEN = (*chests.UNUSABLE, Reason.CHEST_GONE, Reason.NO_CHEST)


class SortingReason(BaseReason):
    NONE_TO_SORT = Remedy.GIVE_UP
    CHESTS_IN_USE = Remedy.GIVE_UP


async def sort(bot: JobContext, state: Sorting) -> None:
    actor = bot.actor
    hauls.write_off_what_is_gone(actor)
    if not state.in_order:
        await _Rounds(actor, state).run()
    saying = "sorted" if state.moved else "in_order_already"
    facts = {"count": len(state.plan), "moved": state.moved, "place": state.plan[0][0]}
    bot.report(saying if state.plan[1:] else "sorted_one", **facts)
    places = [pos for pos, _ in state.plan]
    labelled, misfits = labels.of_chests(actor, places if places[1:] else ()), Counter[str]()
    for pos, held in state.plan:
        misfits.update(labelled[pos].misfits(actor.data, held) if pos in labelled else ())
    if misfits:
        bot.report("no_label_suits", goods=misfits)
    for why in dict.fromkeys(why for _, why in state.left_out):
        places = [pos for pos, its in state.left_out if its == why]
        bot.report("chest_left_out", place=places[0], cause=f"chest_{why}")
        if places[1:]:
            bot.report("and_more_chests", count=len(places) - 1)


class _Rounds:
    def __init__(self, actor: Actor, state: Sorting) -> None:
        self._actor, self._state = actor, state
        self._seen = state.seen
        self._arranged: set[Pos] = set()  # as well as can be: a plugin may have its own order
        self._in_vain: set[Pos] = set()  # since anything last moved
        self._wanted = {pos: Counter(held) for pos, held in state.plan}
        # From the plan and what has been seen, by chest.
        self._lacking: dict[Pos, Counter[str]] = {}
        self._going: dict[Pos, list[Stack]] = {}
        for pos, slots in self._seen.items():
            self._take_note(pos, slots)

    async def run(self) -> None:
        actor = self._actor
        if not actor.landmarks.hauls and actor.inventory.free_slots() <= SPARE:
            raise Failure(Reason.FULL)
        upsets = 0
        while True:
            if self._wanted and self._has_drifted():
                if (upsets := upsets + 1) > _MOST_UPSETS:
                    raise Failure(SortingReason.CHESTS_IN_USE)
                self._seen.clear()  # other chests may have changed too
                self._wanted, self._state.plan = {}, []
            if not self._wanted:
                await self._plan()
            if pos := self._next():
                await self._visit(pos)
            elif not (stuck := self._stuck()):
                break
            elif actor.inventory.free_slots():  # a plugin lets it look, and no more
                self._leave_out(stuck[0])
            else:
                raise Failure(Reason.FULL)
        if actor.landmarks.hauls:
            raise Failure(Reason.CHEST_FULL, min(self._wanted))
        self._state.in_order = True

    def _stuck(self) -> list[Pos]:
        """Those that will not give up what belongs elsewhere, or else that will not take more."""
        going = [pos for pos in self._wanted if self._going[pos]]
        return going or [pos for pos in self._wanted if self._lacking[pos]]

    def _leave_out(self, pos: Pos) -> None:
        self._state.left_out.append((pos, "unopened"))
        self._wanted, self._state.plan = {}, []

    def _has_drifted(self) -> bool:
        """Whether somebody has taken something out or put something in."""
        if self._wanted.keys() - self._seen.keys():
            return False
        held = hauls.by_key([it for pos in self._wanted for it in self._seen[pos] if it])
        planned = Counter[str]()
        for wanted in self._wanted.values():
            planned.update(wanted)
        return bool(planned - held - self._actor.landmarks.hauled() or held - planned)

    async def _plan(self) -> None:
        actor, state = self._actor, self._state
        places = await self._survey()
        labelled, stacks = labels.of_chests(actor, places), self._stacks
        stores = [Store(len(self._seen[pos]), stacks(pos), labelled.get(pos)) for pos in places]
        layout = await actor.think(lay_out(actor.data, stores, hauls.stacks_of(actor)))
        self._wanted = dict(zip(places, layout, strict=True))
        for pos in places:
            self._take_note(pos, self._seen[pos])
        self._in_vain, self._arranged = set(), set()
        state.plan = [(pos, dict(self._wanted[pos])) for pos in places]
        state.moved = max(state.moved, sum(self._lacking[pos].total() for pos in places))

    async def _survey(self) -> list[Pos]:
        """Look into all that it has yet to. Returns those that are to be sorted."""
        actor, state = self._actor, self._state
        named = chests.allowed(actor)
        if not chests.are_named(actor):
            named = storeroom.together(actor, named, actor.feet)
        if not named:
            raise chests.none_allowed(actor)
        state.storeroom = actor.located(named[0])
        if not all(actor.terrain.loaded(x, z) for x, _, z in named):
            await return_to(actor, named[0], CHESTS)
        state.left_out += storeroom.to_leave_out(actor, self._remaining(named))
        while unseen := [pos for pos in self._remaining(named) if pos not in self._seen]:
            await self._visit(min(unseen, key=self._ticks_to), only_looks=True)
        if not (places := self._remaining(named)):
            pos, why = state.left_out[0]
            raise Failure(SortingReason.NONE_TO_SORT, pos, cause=f"chest_{why}")
        return sorted(places)

    def _remaining(self, places: list[Pos]) -> list[Pos]:
        return [pos for pos in places if pos not in dict(self._state.left_out)]

    def _stacks(self, pos: Pos) -> list[Stack]:
        return [stack for stack in self._seen[pos] if stack]

    def _take_note(self, pos: Pos, slots: Slots) -> None:
        self._seen[pos], wanted = slots, self._wanted.get(pos, Counter())
        self._lacking[pos] = wanted - hauls.by_key(self._stacks(pos))
        going = (slots[slot] for slot in surplus(self._actor.data, slots, wanted))
        self._going[pos] = [stack for stack in going if stack]

    async def _visit(self, pos: Pos, *, only_looks: bool = False) -> None:
        actor, hauled = self._actor, self._actor.landmarks.hauled()
        try:
            async with chests.opened(actor, pos):
                visit = ChestVisit(actor, pos, self._wanted.get(pos, Counter()))
                found = visit.slots
                as_expected = self._seen.get(pos, found) == found
                self._take_note(pos, found)
                # What somebody has put in since is in no plan, and could be put nowhere.
                if not only_looks and (as_expected or not self._has_drifted()):
                    del self._seen[pos]  # should it be interrupted
                    await visit.run(self._flows(pos))
                    self._take_note(pos, visit.slots)
        except Failure as failure:
            if failure.reason not in _CANNOT_OPEN:
                raise
            self._leave_out(pos)
            return
        if not (only_looks or hauled or self._lacking[pos] or self._going[pos]):
            self._arranged.add(pos)
        moved = found != self._seen[pos] or hauled != actor.landmarks.hauled()
        self._in_vain = set() if moved else self._in_vain | {pos}

    def _next(self) -> Pos | None:
        """The chest at which most stacks can be moved for the time that it takes."""
        if unseen := self._wanted.keys() - self._seen.keys():  # it has been interrupted
            return min(sorted(unseen), key=self._ticks_to)
        keys = [stack.key for stack in hauls.stacks_of(self._actor)]
        room = max(self._actor.inventory.free_slots() - SPARE, 0)

        def stacks_moved(pos: Pos) -> int:
            put = sum(key in self._lacking[pos] for key in keys)
            taken = min(len(self._going[pos]), room + put)
            return put + taken or (not keys and self._is_untidy(pos))

        moved = {pos: stacks_moved(pos) for pos in self._wanted if pos not in self._in_vain}
        due = filter(moved.get, moved)
        return max(due, key=lambda pos: moved[pos] / self._ticks_to(pos), default=None)

    def _is_untidy(self, pos: Pos) -> bool:
        """Whether it needs a visit even if nothing is brought or fetched."""
        due = not self._lacking[pos] and pos not in self._arranged
        return due and not is_in_rows(self._actor.data, self._seen[pos])

    def _ticks_to(self, pos: Pos) -> float:
        beyond = math.dist(pos, self._actor.feet) - _REACH
        return _VISIT_TICKS + (_SETTING_OFF_TICKS + STEP * beyond if beyond > 0 else 0)

    def _flows(self, here: Pos) -> dict[str, float]:
        """By key: how many stacks it would have for the chest that lacks it, for the walk there."""
        keys = [stack.key for stack in (*hauls.stacks_of(self._actor), *self._going[here])]
        flows: dict[str, float] = {}
        for pos, wanted in self._wanted.items():
            due = [key for key in keys if key in self._lacking.get(pos, wanted)]
            flows |= dict.fromkeys(due, len(due) / self._ticks_to(pos))
        return flows
