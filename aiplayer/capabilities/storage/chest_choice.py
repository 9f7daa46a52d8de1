"""Which chests and far stations a plan draws on, and which chests are looked into first."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from aiplayer.capabilities.storage import chests
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.pacing import Solver
from aiplayer.planning.resolver.resolve import Plan, Situation, solve
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import stations
from aiplayer_pathfinding.costs import STEP
from aiplayer_world.geometry import Pos

# In blocks: a chest is looked into afresh for each task, or is always worth the walk.
_AT_HAND, _NEAR = 16, 64
_WORTH_A_GAMBLE = 1 / 4  # of a plan's time, for the way there and back
_MOST_WEIGHED = 3  # far chests; each costs a resolve


def plan_with_chests(
    actor: Actor, goals: Sequence[ItemGoal], seen: Situation, left_there: Collection[str]
) -> Solver[tuple[Situation, Plan]]:
    """Plan with the chests nearby, and with a far one if that saves more than the walk takes."""
    stores = {
        pos: {item: count for item, count in contents.items() if item not in left_there}
        for pos, contents in seen.chests.items()
    }
    near = [pos for pos in stores if chests.way(actor, pos) <= _NEAR]
    far = [pos for pos in stores if pos not in near and stores[pos]]

    def plan_with(places: list[Pos]) -> Solver[tuple[Situation, Plan]]:
        situation = replace(seen, chests={pos: stores[pos] for pos in places})
        return situation, (yield from solve(actor.sources, goals, situation))

    best = yield from plan_with(near)
    if not best[1].feasible:
        return (yield from plan_with(near + far)) if far else best
    least = best[1].ticks
    for pos in far[:_MOST_WEIGHED]:
        if (walk := 2 * chests.way(actor, pos) * STEP) < least:
            other = yield from plan_with([*near, pos])
            if other[1].feasible and walk + other[1].ticks < least:
                best, least = other, walk + other[1].ticks
    return best


def with_stations_passed(
    actor: Actor, goals: Sequence[ItemGoal], situation: Situation, plan: Plan
) -> Solver[tuple[Situation, Plan]]:
    """Go back to a station, such as the furnace at home, if making one would take longer."""
    passed = {k: pos for k, pos in stations.passed(actor).items() if k not in situation.stations}
    if not passed or (plan.feasible and not any(step.item in passed for step in plan.steps)):
        return situation, plan
    back_there = replace(situation, stations=situation.stations.union(passed))
    other = yield from solve(actor.sources, goals, back_there)
    ways = (
        chests.way(actor, passed[step.station]) for step in other.steps if step.station in passed
    )
    saves = not plan.feasible or other.ticks + max(ways, default=0) * STEP < plan.ticks
    return (back_there, other) if other.feasible and saves else (situation, plan)


async def look_into_one(actor: Actor, looked_into: set[Pos], at_stake: float = 0) -> bool:
    """The next chest that is due and not among those, which it then joins. False if none is.

    The more ticks of work a find could save, the further it goes for one that it has never seen.
    """
    furthest = max(_NEAR, _WORTH_A_GAMBLE * at_stake / (2 * STEP))
    chest = next((pos for pos in _due_for_a_look(actor, furthest) if pos not in looked_into), None)
    if chest is None:
        return False
    try:
        await chests.look_into(actor, chest)
    except Failure:
        actor.note("say", saying="chest_passed_over", place=chest)
    looked_into.add(chest)
    return True


def _due_for_a_look(actor: Actor, furthest: float) -> list[Pos]:
    """Those never seen, and those at hand: the owner may just have put something in."""
    at_hand = [pos for pos in chests.known(actor) if chests.way(actor, pos) <= _AT_HAND]
    return at_hand + [pos for pos in chests.unseen(actor) if chests.way(actor, pos) <= furthest]
