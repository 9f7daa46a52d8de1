"""Going to where something might be found, and keeping count of the search."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import Stopped
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerDimension, PerJob
from aiplayer_pathfinding.astar.frontier import OUTING, SearchState, next_outlook
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal, over
from aiplayer_pathfinding.mining.prospect import Prospect
from aiplayer_pathfinding.protection.hazards import BORDER, SCULK
from aiplayer_world.geometry import Pos, block_at

_CHUNK_TICKS = 20  # between two, from a server that is still sending
_BY_THE_OWNER = 32  # blocks

SEARCHES = PerJob[dict[frozenset[str], SearchState]](dict)  # by the blocks sought
_SEARCHED_FROM = PerDimension[dict[frozenset[str], Pos]](dict)  # where each was last sought in vain


def quest_for(actor: Actor, sought: frozenset[str]) -> SearchState:
    """The search under way, or a new one. It outlasts a step that a reflex breaks in on."""
    fresh = SearchState([actor.feet], sought=sought, homeward=not actor.job.for_itself)
    return SEARCHES.of(actor).setdefault(sought, fresh)


def pass_over(actor: Actor, search_state: SearchState, cause: str, **facts: object) -> None:
    """On setting out, tell the owner once why what is in view will not do."""
    if search_state.passed_over is None and not actor.job.for_itself:
        search_state.passed_over = {"saying": f"left_{cause}", **facts}
        actor.note("say", saying=f"left_{cause}_to_look", **facts)


def pass_over_hazards(actor: Actor, search_state: SearchState, found: Prospect, item: str) -> None:
    """The same for what lies by sculk or beyond the border."""
    for place, _, _, cause in found.verdicts:
        if cause in (SCULK, BORDER):
            block = actor.terrain.name(place)
            seen = block if block in actor.data.items.by_name else item
            pass_over(actor, search_state, cause, item=seen, place=place)


def not_found(actor: Actor, search_state: SearchState, item: str | None, radius: float) -> Failure:
    """It recalls what was passed over, in this search or in one that this took the place of."""
    furthest = round(search_state.furthest)
    failure = Failure(Reason.NOT_FOUND, actor.feet, item, radius=radius, furthest=furthest)
    if left := next(
        filter(None, (q.passed_over for q in (search_state, *SEARCHES.of(actor).values()))), None
    ):
        failure.facts["left"] = left
    return failure


async def explore(actor: Actor, search_state: SearchState, found: Callable[[], object]) -> bool:
    """Go some way over unseen land, or until `found`. False if there is nowhere left to go."""
    with searching(actor, search_state):
        if not search_state.ticks and await _land_comes_in(actor, found):
            return True
        if await _go_back(actor, search_state, found):
            return True
        if goal := overland(actor, search_state):
            await make_for(actor, goal, found)
        return goal is not None


@contextmanager
def searching(actor: Actor, search_state: SearchState) -> Iterator[None]:
    """Count the time and the distance of one stretch of a search."""
    began, tried = actor.world.tick, len(search_state.outlooks)
    actor.doing(Stage.EXPLORING)
    try:
        yield
    except Stopped:  # by a fight, say: the place that it was making for is as unseen as before
        del search_state.outlooks[tried:]
        raise
    finally:
        search_state.ticks += actor.world.tick - began
        far = math.dist(search_state.outlooks[0], actor.feet)
        search_state.furthest = max(search_state.furthest, far)


async def make_for(actor: Actor, goal: Goal, found: Callable[[], object]) -> bool:
    """True on arrival. A place that no way leads to is not tried again."""
    actor.doing(Stage.EXPLORING, goal.target)
    with tolerating(*NO_WAY):
        return await travel(actor, goal, found, effort=1)
    actor.blacklist.add(Ban(Act.EXPLORE, goal.target, "no route", radius=6))
    await actor.pause()
    return False


async def _go_back(actor: Actor, search_state: SearchState, found: Callable[[], object]) -> bool:
    """A search that begins far from the owner leads back to them first. True if it went some way.

    Otherwise each would go on from where the last one ended, ever further out.
    """
    owner = next(filter(None, map(actor.tracks.of, actor.job.serving)), None)
    if not (owner and search_state.homeward):
        return False
    there, last = block_at(owner.position), _SEARCHED_FROM.of(actor).get(search_state.sought)
    far = _apart(there, actor.feet)
    if far <= _BY_THE_OWNER or (last and _apart(there, last) <= _BY_THE_OWNER):
        search_state.homeward = False
        _SEARCHED_FROM.of(actor)[search_state.sought] = there
        return False
    (x, _, z), share = actor.feet, min(1.0, OUTING / far)
    goal = over(round(x + (there[0] - x) * share), round(z + (there[2] - z) * share), 6)
    actor.doing(Stage.EXPLORING, goal.target)
    search_state.outlooks.append(actor.feet)
    with tolerating(*NO_WAY):
        await travel(actor, goal, found, effort=1)
        await actor.pause()
        return True
    search_state.homeward = False
    return False


def _apart(a: Pos, b: Pos) -> float:
    return math.hypot(a[0] - b[0], a[2] - b[2])


async def _land_comes_in(actor: Actor, found: Callable[[], object]) -> bool:
    """Wait while chunks arrive, as after joining. True if any did: they may hold what is sought."""
    columns = actor.terrain.columns
    before = count = len(columns)

    def more_came() -> bool:
        return len(columns) > count

    while await actor.until(more_came, _CHUNK_TICKS) and not found():
        count = len(columns)
    return len(columns) > before


def overland(actor: Actor, search_state: SearchState) -> Goal | None:
    search_state.outlooks.append(actor.feet)
    outlook = next_outlook(actor.grid, actor.feet, search_state.outlooks)
    if outlook is None:
        return None
    search_state.outlooks.append(outlook)
    return over(outlook[0], outlook[2], 6)
