"""A player's bow: the arrow that it takes, and how hard a draw of some ticks shoots it."""

from dataclasses import replace

from aiplayer.sandbox.items.backpack import HOTBAR, MAIN, OFF_HAND, Backpack, resized
from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.projectiles import BASE_DAMAGE, Arrow, muzzle, scattered
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer_world.geometry import direction

FULL_DRAW_TICKS = 20
FULL_SPEED = 3.0

_LEAST_POWER = 0.1
_ARROWS = ("arrow", "tipped_arrow", "spectral_arrow")


def quiver(backpack: Backpack) -> int | None:
    """The slot that the next arrow comes from."""
    order = OFF_HAND, HOTBAR[backpack.selected], *HOTBAR, *MAIN
    return next((i for i in order if (s := backpack.slots[i]) and s.item in _ARROWS), None)


def loose(seat: PlayerConnection, archer: Visitor, slot: int, ticks_drawn: int) -> None:
    backpack, motion, mobs = seat.player.backpack, seat.player.motion, seat.level.mobs
    drawn = ticks_drawn / FULL_DRAW_TICKS
    power, source = min((drawn * drawn + 2 * drawn) / 3, 1.0), quiver(backpack)
    if source is None or power < _LEAST_POWER:
        return
    bow, arrows = backpack.slots[slot], backpack.slots[source]
    assert bow and arrows
    aim = direction(motion.yaw, motion.pitch)
    vx, vy, vz = scattered(mobs.habitat.rng, aim, power * FULL_SPEED, inaccuracy=1)
    dx, dy, dz = archer.stride
    speed = vx + dx, vy + (0 if motion.on_ground else dy), vz + dz
    arrow = Arrow(archer, muzzle(motion.eye), speed, critical=power == 1)
    if level := bow.enchantment("power"):
        arrow.power = BASE_DAMAGE + 0.5 * level + 0.5
    arrow.punch, arrow.flaming = bow.enchantment("punch"), bool(bow.enchantment("flame"))
    if not (bow.enchantment("infinity") and arrows.item == "arrow"):
        backpack.slots[source] = resized(arrows, arrows.count - 1)
        arrow.pickup = replace(arrows, count=1)
    backpack.wear(slot, 1)
    mobs.launch(arrow)
