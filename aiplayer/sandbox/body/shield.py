"""A raised shield: what it stops, how it wears, and what knocks it aside."""

import math

from aiplayer.sandbox.body.damage import CAUSES
from aiplayer.sandbox.body.item_use import ItemUse
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.geometry import Vec, direction

RAISING_TICKS = 5
DISABLED_TICKS = 100

_WEARS_FROM = 3  # points of damage


def blocks(
    seat: PlayerConnection, using: ItemUse, amount: float, cause: str, source: Vec, by: Mob | None
) -> bool:
    """Whether a shield takes all of a hit from `source`, which must lie in the half ahead."""
    use, motion = using.current, seat.player.motion
    if not (use and use.item == "shield" and amount > 0 and CAUSES[cause].armoured):
        return False
    east, _, south = direction(motion.yaw, 0)
    ahead = (source[0] - motion.x) * east + (source[2] - motion.z) * south >= 0
    if not ahead or seat.level.ticks - use.since < RAISING_TICKS:
        return False
    if amount >= _WEARS_FROM:
        seat.player.backpack.wear(use.slot, 1 + math.floor(amount))
    if by and cause == "mob" and (by.weapon.endswith("_axe") or by.kind == "warden"):
        using.disable(DISABLED_TICKS)
    return True
