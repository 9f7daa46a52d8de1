"""Setting the crafting table up once for two stops, as between a wooden pickaxe and a stone one."""

from collections.abc import Sequence
from itertools import dropwhile

from aiplayer.planning.resolver.steps import TABLE, Step

_WITHIN_REACH = 12  # blocks that are dug with hardly a step


def dig_between_crafts(steps: Sequence[Step]) -> Step | None:
    """The next digging, if it is a few blocks of the ground itself with more crafts after it."""
    rest = list(dropwhile(lambda step: step.action == "craft", steps))
    if not rest or not (dig := rest[0]).underground or dig.tunnels or dig.count > _WITHIN_REACH:
        return None
    after = list(dropwhile(lambda step: step.action == "craft" and not step.station, rest[1:]))
    return dig if after and after[0].station == TABLE else None
