"""A large plan is worked out over several ticks, and comes out the same."""

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.pacing import paced
from aiplayer.planning.resolver.resolve import Situation, resolve, solve
from aiplayer.planning.resolver.search import Supplier

MANY = (
    "piston red_bed bookshelf hopper compass clock rail anvil jukebox lantern cauldron smoker "
    "painting dropper blast_furnace shield"
)


def test_the_search_for_sixteen_goals_is_shared_among_ticks(data, monkeypatch):
    sources, goals = REGISTRY.sources(data), [ItemGoal(item, 9) for item in MANY.split()]
    whole, tried, make = resolve(sources, goals, Situation()), [0], Supplier.make

    def counted(*arguments):
        tried[-1] += 1
        return make(*arguments)

    def ticks():
        assert (yield from paced(solve(sources, goals, Situation()))) == whole

    monkeypatch.setattr(Supplier, "make", counted)
    for _ in ticks():
        tried.append(0)
    assert whole.feasible and max(tried) < sum(tried)


def test_a_small_plan_costs_no_tick(data):
    assert not list(paced(solve(REGISTRY.sources(data), [ItemGoal("gold_ingot", 2)], Situation())))
