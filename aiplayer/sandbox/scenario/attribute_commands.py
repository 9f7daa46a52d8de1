"""`attribute`, for those that set the pace of digging."""

import math
from collections.abc import Callable

from aiplayer.sandbox.scenario.reader import Reader, known
from aiplayer.sandbox.scenario.source import Source
from aiplayer.sandbox.scenario.targets import players
from aiplayer_world.attributes import Attribute
from aiplayer_world.digging import BASES


def attribute(reader: Reader, source: Source) -> Callable[[], None]:
    changed, version = players(reader, source), source.sandbox.version
    name = reader.word("an attribute").removeprefix("minecraft:").removeprefix("player.")
    known(name, tuple(BASES), "attribute")
    if not version.features.enchantment_attributes:
        raise ValueError(f"{version.name} has no attribute {name}")
    reader.choice(("base",), "form of attribute")
    reader.choice(("set",), "form of attribute")
    try:
        base = float(reader.word("a number"))
    except ValueError:
        base = math.nan
    if not math.isfinite(base):
        raise ValueError("the base must be a number")

    def run() -> None:
        for player in changed.players():
            player.attributes[name] = Attribute(base)

    return run
