"""A landing on farmland."""

from aiplayer.sandbox.seat import Seat
from world.geometry import block_at

HARMLESS_FALL = 0.5


def trample(seat: Seat, fallen: float) -> float | None:
    """May turn the farmland underfoot to dirt. If so, returns the height of its new top."""
    if fallen <= HARMLESS_FALL:
        return None
    level, motion = seat.level, seat.player.motion
    x, y, z = block_at((motion.x, motion.y - 0.2, motion.z))
    x, z = motion.support or (x, z)
    if level.terrain.name((x, y, z)) != "farmland" or level.claimed((x, y, z)):
        return None
    if level.rng.random() >= fallen - HARMLESS_FALL:
        return None
    seat.change((x, y, z), level.data.blocks.state("dirt"))
    return y + 1.0
