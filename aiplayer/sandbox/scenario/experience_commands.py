"""`experience add`, or `xp add`."""

from collections.abc import Callable

from aiplayer.sandbox.scenario.reader import Reader
from aiplayer.sandbox.scenario.source import Source
from aiplayer.sandbox.scenario.targets import players

_MOST = 1_000_000


def experience(reader: Reader, source: Source) -> Callable[[], None]:
    reader.choice(("add",), "form of experience")
    earners, amount = players(reader, source), reader.integer("the amount", 0, _MOST)
    in_levels = not reader.done and reader.choice(("points", "levels"), "unit") == "levels"

    def run() -> None:
        for player in earners.players():
            if in_levels:
                player.experience.level += amount
            else:
                player.experience.gain(amount)

    return run
