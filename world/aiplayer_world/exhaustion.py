"""What moving takes out of a player. Four points of exhaustion cost one of food."""

import math

from aiplayer_world.motion import Motion

_PER_SPRINTED_BLOCK, _PER_SWUM_BLOCK = 0.1, 0.01
_PER_JUMP, _PER_SPRINT_JUMP = 0.05, 0.2


def exertion(old: Motion, new: Motion, sprinting: bool) -> float:
    """The exhaustion of one move. Walking is free, and so is the flight of a jump."""
    if new.in_water:
        return _PER_SWUM_BLOCK * math.dist(old.position, new.position)
    if old.on_ground and not new.on_ground and new.y > old.y:
        return _PER_SPRINT_JUMP if sprinting else _PER_JUMP
    if sprinting and new.on_ground:
        return _PER_SPRINTED_BLOCK * math.hypot(new.x - old.x, new.z - old.z)
    return 0.0
