"""Whether the bot is on guard. Its job then sees to fights and meals, and no reflex does."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.state.variables import PerDimension

_HANDOVER_TICKS = 3  # for the body to pass to a reflex, and back

_UNTIL = PerDimension[float](float)  # the tick


def is_on_duty(actor: Actor) -> bool:
    return actor.world.tick < _UNTIL.of(actor)


@contextmanager
def on_duty(actor: Actor) -> Iterator[None]:
    _UNTIL.set(actor, math.inf)
    try:
        yield
    finally:
        _UNTIL.set(actor, actor.world.tick + _HANDOVER_TICKS)
