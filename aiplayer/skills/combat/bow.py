"""Shooting: a full draw, with lead and drop, and only along a clear line of fire."""

import math
from collections import deque
from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import line_of_fire, spent_arrows
from aiplayer.skills.combat.melee import box_of, is_alive, is_spared
from aiplayer.skills.inventory import carried, clicks, ownership
from aiplayer_world import arrows
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, angles
from aiplayer_world.inventory import Stack

RANGE = 30  # blocks; further off, most arrows miss by their scatter alone

_AMMUNITION = ("arrow", "tipped_arrow", "spectral_arrow")
_ARROWPROOF = ("enderman", "breeze", "shulker", "wither", "creaking")
_SPARE_TICKS = 2  # of drawing, as packets may reach the server closer together than they left
_HOLDING_TICKS = 30  # at full draw, for the line of fire to clear
_WATCHED_TICKS = 6  # over which a target's pace is taken; it is reported every third tick
_NEWS_TICKS = 2  # by which its place is out of date when the arrow leaves
_AIMS = (0.55, 0.85)  # of its height: the chest, or over a wall the head
_STILL = 0.03  # blocks a tick
_MOST_MISSES = 4  # in a row at one mob


def bow_of(actor: Actor) -> Stack | None:
    """None too without a spare arrow. The game picks the arrow, so all must be plain ones."""
    if not actor.inventory.count("bow"):
        return None
    spare = ownership.spare(actor)
    quiver = (stack for stack in carried.stacks(actor) if stack.item in _AMMUNITION)
    if not (spare["bow"] and spare["arrow"] and all(s.item == "arrow" and s.plain for s in quiver)):
        return None
    bows = (stack for stack in ownership.at_its_disposal(actor) if stack.item == "bow")
    return max(bows, key=lambda bow: bow.enchantment("power"), default=None)


class Bowman:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._tries: dict[Entity, tuple[float | None, int]] = {}  # its health, and tries since

    def can_shoot(self, target: Entity) -> bool:
        actor, motion = self._actor, self._actor.world.motion
        if is_spared(target) or target.kind in _ARROWPROOF or motion.in_water:
            return False
        if self._misses(target) >= _MOST_MISSES or actor.distance(target.position) > RANGE:
            return False
        return bow_of(actor) is not None and self._aim(target, (0.0, 0.0, 0.0)) is not None

    async def shoot(self, target: Entity, unless: Callable[[], object]) -> bool:
        """Stand, draw and loose. False if `unless` came true first, or no clear shot came."""
        actor, body = self._actor, self._actor.body
        bow = bow_of(actor)
        if bow is None or not await clicks.hold(actor, lambda stack: stack == bow):
            return False
        actor.rest()
        trail, aimed = deque([target.position], _WATCHED_TICKS + 1), None
        body.use_item()
        try:
            for drawn in range(arrows.DRAW_TICKS + _HOLDING_TICKS):
                if unless() or not is_alive(actor, target) or actor.inventory.held != bow:
                    return False
                # The server shoots by the look of the last tick.
                pace, ready = _pace_of(trail), drawn >= arrows.DRAW_TICKS + _SPARE_TICKS
                if ready and aimed and self._holds_true(target, aimed, pace):
                    body.release_item()
                    spent_arrows.note_shot(actor, bow)
                    bow = None
                    break
                if aimed := self._aim(target, pace):
                    body.look(*angles((0.0, 0.0, 0.0), aimed.heading))
                await actor.pause()
                trail.append(target.position)
        finally:
            if bow:  # to let go would shoot, where a change of hand does not
                body.select((actor.inventory.selected + 1) % len(actor.inventory.player.hotbar))
        self._tries[target] = target.health, self._misses(target) + 1
        return bow is None

    def _misses(self, target: Entity) -> int:
        health, tries = self._tries.get(target, (None, 0))
        return tries if health == target.health else 0

    def _holds_true(self, target: Entity, aimed: arrows.Shot, pace: Vec) -> bool:
        """A body in the air adds its own speed to the arrow's."""
        return self._actor.world.motion.on_ground and self._is_clear(target, aimed, pace)

    def _is_clear(self, target: Entity, shot: arrows.Shot, pace: Vec) -> bool:
        return line_of_fire.is_clear(self._actor, target, shot, still=math.hypot(*pace) < _STILL)

    def _aim(self, target: Entity, pace: Vec) -> arrows.Shot | None:
        actor, height = self._actor, box_of(self._actor, target)[4] - target.y
        x, y, z = (at + _NEWS_TICKS * part for at, part in zip(target.position, pace, strict=True))
        for share in _AIMS:
            shot = arrows.shot_at(actor.world.motion.eye, (x, y + share * height, z), pace)
            if shot and self._is_clear(target, shot, pace):
                return shot
        return None


def _pace_of(trail: deque[Vec]) -> Vec:
    """Sideways only: what hops is soon down again."""
    ticks = max(len(trail) - 1, 1)
    return (trail[-1][0] - trail[0][0]) / ticks, 0.0, (trail[-1][2] - trail[0][2]) / ticks
