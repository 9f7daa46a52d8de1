import pytest

from world.gamedata import load


@pytest.fixture(scope="session")
def data():
    """The game data of 26.1."""
    return load(775)
