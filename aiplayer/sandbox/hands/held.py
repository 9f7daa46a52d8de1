"""A right click with an item, at no block in particular."""

from aiplayer.sandbox.hands import buckets
from aiplayer.sandbox.items.backpack import worn_in
from aiplayer.sandbox.player_connection import Fields, PlayerConnection


def use_item(seat: PlayerConnection, fields: Fields) -> None:
    motion, backpack = seat.player.motion, seat.player.backpack
    if rotation := fields.get("rotation"):
        if not (abs(rotation["x"]) < 1e9 and abs(rotation["y"]) <= 90):
            return
        motion.yaw, motion.pitch = rotation["x"], rotation["y"]
    if backpack.held is None:
        return
    item = backpack.held.item
    if item == "bucket":
        buckets.fill_bucket(seat)
    elif item == "glass_bottle":
        buckets.fill_bottle(seat)
    elif item in ("water_bucket", "lava_bucket"):
        buckets.pour(seat, item.removesuffix("_bucket"))
    elif (worn := worn_in(item)) and not seat.level.data.items.by_name[item].block:
        backpack.swap_held(worn)  # Heads and pumpkins go on only in the window.
