"""How the order to sleep is read."""

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.planning.parser.parse import ParseContext, parse
from aiplayer_world.gamedata import load


def read(text):
    return parse(text, load(775), REGISTRY, ParseContext(places=("home",)))


@pytest.mark.parametrize("text", ["go to bed", "its late, get some sleep", "睡觉吧"])
def test_it_is_shown_as_it_always_was_and_with_its_job(text):
    shown = {"intent": "unknown", "goals": [], "jobs": ["sleep"], "command": "sleep"}
    assert read(text).to_json() == shown


@pytest.mark.parametrize("text", ["go home then sleep", "回来睡觉", "存东西睡觉"])
def test_it_is_not_dropped_from_the_end_of_another_order(text):
    first, *rest = read(text).to_json()["jobs"]
    assert first in ("go", "deposit") and rest == ["sleep"]
