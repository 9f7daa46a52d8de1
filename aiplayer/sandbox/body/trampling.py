"""A landing on farmland."""

from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.contact import cell_underfoot

HARMLESS_FALL = 0.5


def trample(seat: PlayerConnection, fallen: float) -> float | None:
    """May turn the farmland underfoot to dirt. If so, returns the height of its new top."""
    if fallen <= HARMLESS_FALL:
        return None
    level, pos = seat.level, cell_underfoot(seat.player.motion)
    if level.terrain.name(pos) != "farmland" or level.claimed(pos):
        return None
    if level.rng.random() >= fallen - HARMLESS_FALL:
        return None
    seat.change(pos, level.data.blocks.state("dirt"))
    return pos[1] + 1.0
