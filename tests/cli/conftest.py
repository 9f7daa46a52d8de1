from functools import partial

import pytest

from tests.support.commands import run


@pytest.fixture
def command(tmp_path):
    """Runs `aiplayer` with the arguments, away from this machine's settings."""
    return partial(run, tmp_path)
