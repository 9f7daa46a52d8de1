"""Filling and emptying buckets and filling bottles, along the player's look."""

from aiplayer.sandbox.dimensions import NETHER
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import Pos, beside, block_at, direction
from aiplayer_world.inventory import Stack
from aiplayer_world.sight import REACH, raycast

_STEPS_PER_BLOCK = 32


def _source_in_sight(seat: PlayerConnection) -> Pos | None:
    terrain, motion = seat.level.terrain, seat.player.motion
    (x, y, z), (dx, dy, dz) = motion.eye, direction(motion.yaw, motion.pitch)
    wall = raycast(terrain, (x, y, z), (dx, dy, dz), REACH)
    for step in range(int((wall.distance if wall else REACH) * _STEPS_PER_BLOCK)):
        far = step / _STEPS_PER_BLOCK
        pos = block_at((x + dx * far, y + dy * far, z + dz * far))
        still = not terrain.blocks.fluid_level[terrain.get(*pos)]
        if still and terrain.name(pos) in ("water", "lava"):
            return pos
    return None


def fill_bucket(seat: PlayerConnection) -> None:
    terrain, pos = seat.level.terrain, _source_in_sight(seat)
    if pos is not None and seat.may_change(pos) and not seat.barred(pos):
        full = "water_bucket" if terrain.blocks.fluid[terrain.get(*pos)] == WATER else "lava_bucket"
        seat.change(pos, terrain.blocks.air)
        exchange(seat, full)


def fill_bottle(seat: PlayerConnection) -> None:
    level, pos = seat.level, _source_in_sight(seat)
    if pos is not None and level.terrain.name(pos) == "water" and not level.protects(pos):
        exchange(seat, "potion", potion="water")


def pour(seat: PlayerConnection, fluid: str) -> None:
    level, motion = seat.level, seat.player.motion
    hit = raycast(level.terrain, motion.eye, direction(motion.yaw, motion.pitch), REACH)
    if hit is None or not seat.may_change(hit.pos):
        return
    pos = beside(hit.pos, hit.face)
    if level.data.blocks.boxes(level.terrain.get(*pos)) or seat.barred(pos):
        return
    if not (fluid == "water" and level.dimension == NETHER):  # There it boils away.
        seat.change(pos, level.data.blocks.state(fluid, level="0"))
    exchange(seat, "bucket")


def exchange(seat: PlayerConnection, item: str, potion: str | None = None) -> None:
    """Turns one held vessel into `item`: in the hand if it was the last, else beside it."""
    player = seat.player
    backpack = player.backpack
    backpack.take_held(1)
    if backpack.held is None:
        backpack.slots[backpack.hand] = Stack(item, 1, potion=potion)
    elif left := backpack.add(Stack(item, 1, potion=potion)):
        seat.level.drops.throw(player, left)
