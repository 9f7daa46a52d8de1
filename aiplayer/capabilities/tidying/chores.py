"""Doing the chores, the nearest first, and telling what had to be left."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from loguru import logger

from aiplayer.capabilities.sleep.indoors import is_dark
from aiplayer.capabilities.tidying import errands, furnaces, holes, scaffolds, trees
from aiplayer.capabilities.tidying.errands import untidy
from aiplayer.capabilities.tidying.record import ChoreKind, ChoreRecorder, forget, stands
from aiplayer.jobs.process import Priority, Process
from aiplayer.jobs.task import Task
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import near, over
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.landmarks import Chore
from aiplayer_world.ticks import MINUTE, SECOND

_LINGERING = 5 * SECOND  # after an order, for the owner may have another
_FURTHEST = 256  # blocks from where it was left idle; the rest waits until it is nearer
_WORTH_A_DENT = 48  # blocks
_IN_VIEW, _BACK = 16, 3  # blocks
_FIT = 12  # points of health
_LONGEST, _PER_LOG = 5 * MINUTE, 5 * SECOND  # for one chore
_MOST_IN_A_ROUND = 200  # as one chore may make another
_LATER = 24  # blocks: saplings and earth come of taking things down, so that goes first


class _Work(NamedTuple):
    kind: ChoreKind
    saying: str  # if it is left undone
    skill: Callable[[Actor, Pos, Chore], Awaitable[None]]
    handicap: int = 0


_TOP = _Work(ChoreKind.TREE, "left_logs", trees.finish_tree)
_PLANT = _Work(ChoreKind.TREE, "left_bare", trees.replant, _LATER)
_SCAFFOLD = _Work(ChoreKind.PLACED, "left_standing", scaffolds.take_down)
_HOLE = _Work(ChoreKind.HOLE, "left_uncovered", holes.cover, _LATER)
_FURNACE = _Work(ChoreKind.FURNACE, "left_furnace", lambda bot, pos, _: furnaces.clear(bot, pos))


class Chores(Process):
    """A round lasts from the first chore until it is back. An order breaks it off."""

    priority = Priority.CHORE

    def __init__(self, actor: Actor) -> None:
        self._recorder = ChoreRecorder(actor)
        self._worked_at = actor.world.tick
        self._post: Pos | None = None  # where the round began
        self._announced = False  # since the last order; the rounds of a standing one do not count
        self._done = 0  # in this round
        self._spent: Counter[tuple[str, Pos]] = Counter()  # ticks, by chore
        self._left: dict[tuple[str, str], list[Pos]] = {}  # by saying and cause, to be told
        self._put_off: set[tuple[Pos, str]] = set()  # that has been told, with its cause
        self._cooked: Counter[str] = Counter()  # what has come out of furnaces, to be told
        self._looked: tuple[int, bool] = -1, False  # in which second, and whether there was work

    def tick(self, actor: Actor, *, paused: bool) -> None:
        if order := actor.ledger.order:
            self._announced &= isinstance(order, Task) and order.standing
            self._worked_at, self._post, self._looked = actor.world.tick, None, (-1, False)
        if not actor.world.tick % SECOND:
            self._recorder.own_what_stands()
            self._recorder.note_furnaces()

    def stay(self) -> None:
        self._post = None

    def due(self, actor: Actor, task: Task | None) -> bool:
        return actor.world.tick > self._worked_at + _LINGERING and self.unfinished(actor)

    def unfinished(self, actor: Actor) -> bool:
        world = actor.world
        if not (actor.tuning.tidy and world.vitals.game_mode == "survival"):
            return False
        if self._post:
            return True
        if self._looked[0] != (second := world.tick // SECOND):
            self._looked = second, self._next(actor) is not None
        return self._looked[1] or bool(self._left)

    async def run(self, actor: Actor, task: Task | None) -> None:
        """A reflex may break in, and it is then run again."""
        actor.job.reserved.clear()
        if self._post is None and self._next(actor):
            self._post, self._done = actor.feet, 0
            if not self._announced:
                actor.note("say", saying="off_to_tidy")
            self._announced = True
        while found := self._next(actor):
            await self._do(actor, *found)
            self._done += 1
            await actor.pause()
        self._tell(actor)
        try:
            if self._post:
                actor.doing(Stage.RETURNING, self._post)
                await errands.go(actor, near(foot_of(self._post), _BACK))
        except Failure:
            logger.debug("No way back to {}", self._post)
        self._post, self._looked = None, (-1, False)
        self._spent.clear()

    def _next(self, actor: Actor) -> tuple[_Work, Pos] | None:
        feet, safe, choices = actor.feet, _is_safe(actor), []
        for (kind, pos), chore in list(actor.landmarks.chores.items()):
            if (work := _work_for(actor, kind, pos, chore)) is None:
                continue
            if math.dist(pos, self._post or feet) > _FURTHEST:
                self._tell_later(work, pos, "too_far_off")
            elif work is _HOLE and holes.lacks_earth(actor, chore):
                self._tell_later(work, pos, "no_earth")
            elif work is _HOLE and holes.is_in_use(actor, pos):
                self._tell_later(work, pos, "someone_below")
            elif not safe:
                if holes.is_a_danger(actor, chore) if work is _HOLE else work is not _PLANT:
                    self._tell_later(work, pos, "until_safe")
            else:
                choices.append((math.dist(pos, feet) + work.handicap, pos, work))
        if not choices:
            return None
        _, pos, work = min(choices, key=lambda choice: choice[:2])
        return work, pos

    def _tell_later(self, work: _Work, pos: Pos, cause: str) -> None:
        """It stays remembered."""
        if (pos, cause) not in self._put_off:
            self._put_off.add((pos, cause))
            self._left.setdefault((work.saying, cause), []).append(pos)

    async def _do(self, actor: Actor, work: _Work, pos: Pos) -> None:
        key, began = (work.saying, pos), actor.world.tick
        chore = actor.landmarks.chores[work.kind, pos]
        deadline = began + _LONGEST + _PER_LOG * len(chore.cells) - self._spent[key]
        load = actor.landmarks.loads.get(pos) if work is _FURNACE else None
        held = actor.inventory.count(load.item) if load else 0
        logger.debug("Chore: {} at {}", work.saying, pos)
        try:
            if self._done >= _MOST_IN_A_ROUND:
                raise untidy("took_too_long")
            if actor.grid.protection.dangerous(pos):
                raise untidy("came_to_harm")
            with actor.routine.unless(lambda: actor.world.tick > deadline):
                if not _is_in_view(actor, pos):
                    actor.doing(Stage.APPROACHING, pos)
                    await errands.go(actor, over(pos[0], pos[2], _IN_VIEW))
                await work.skill(actor, pos, chore)
            if actor.world.tick > deadline:
                raise untidy("took_too_long")
        except Failure as failure:
            logger.debug("Leaving the chore at {}: {!r}", pos, failure)
            self._left.setdefault((work.saying, errands.why(failure)), []).append(pos)
        except Exception:  # it would come again in every tick
            forget(actor, work.kind, pos)
            raise
        finally:
            self._spent[key] += actor.world.tick - began
            if load:
                self._cooked += Counter({load.item: actor.inventory.count(load.item) - held})
        if work is _SCAFFOLD:
            for block in scaffolds.together_with(actor, pos):
                forget(actor, work.kind, block)
        elif work is _HOLE and holes.lacks_earth(actor, chore):
            return  # it is told of, and waits for dirt
        elif work is not _TOP or actor.landmarks.chores.get((work.kind, pos)) == chore:
            forget(actor, work.kind, pos)

    def _tell(self, actor: Actor) -> None:
        left, self._left = self._left, {}
        if self._cooked:
            actor.note("say", saying="emptied_furnaces", goods=self._cooked)
            self._cooked = Counter()
        for (saying, cause), places in left.items():
            if len(places) > 1:
                saying = f"{saying}_often"
            actor.note("say", saying=saying, cause=cause, place=places[0], more=len(places) - 1)


def _is_safe(actor: Actor) -> bool:
    """Tidiness is not worth a life, so no chore is begun in the dark, or badly hurt."""
    return actor.world.peaceful or not (is_dark(actor) or actor.world.vitals.health < _FIT)


def _is_in_view(actor: Actor, pos: Pos) -> bool:
    reach = (-_IN_VIEW // 2, _IN_VIEW // 2)
    return all(actor.terrain.loaded(pos[0] + dx, pos[2] + dz) for dx in reach for dz in reach)


def _work_for(actor: Actor, kind: str, pos: Pos, chore: Chore) -> _Work | None:
    """None if there is none now. What is seen to need none ever is forgotten."""
    seen = _is_in_view(actor, pos)
    if kind == ChoreKind.TREE:
        if chore.cells and (not seen or trees.logs_left(actor, chore)):
            return _TOP
        if chore.spots:
            return _PLANT
    elif kind == ChoreKind.PLACED:
        if not seen or stands(actor, pos, chore):
            return _SCAFFOLD
    elif kind == ChoreKind.HOLE:
        if not seen or holes.is_a_danger(actor, chore):
            return _HOLE
        if holes.openings(actor, chore):
            near_by = math.dist(pos, actor.feet) < _WORTH_A_DENT
            fillable = holes.has_earth(actor) or holes.lacks_earth(actor, chore)
            return _HOLE if near_by and fillable else None
    elif kind == ChoreKind.FURNACE:
        if pos in furnaces.left_behind(actor):
            return _FURNACE if furnaces.is_ready(actor, pos) else None
    else:
        return None
    del actor.landmarks.chores[kind, pos]
    return None
