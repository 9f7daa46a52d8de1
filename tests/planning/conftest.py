import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer_world.gamedata import load


@pytest.fixture(scope="session")
def data():
    """The game data of 26.1."""
    return load(775)


@pytest.fixture
def plan(data):
    def plan(goals, have=None, **situation):
        wanted = [ItemGoal(item, count) for item, count in goals.items()]
        return resolve(REGISTRY.sources(data), wanted, Situation(have or {}, **situation))

    return plan
