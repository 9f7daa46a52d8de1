"""Keeping the eyes off endermen, which attack whoever meets theirs."""

import math

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import sees
from aiplayer.skills.stage import Stage
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, direction
from aiplayer_world.sight import raycast

_RANGE, _EYE_HEIGHT = 64, 2.55  # blocks
_STARE = 0.025  # the game's: the look's cosine to its eyes is over 1 less this by the distance
_MARGIN = 4  # times that, as both move
_GLANCE_DOWN = 25  # degrees
_SCAN_TICKS = 3  # it takes a look of 5 to anger one
_WORK_REACH = 5  # blocks
_AIMING = (Stage.FIGHTING, Stage.HUNTING, Stage.HANDING_OVER, Stage.FILLING)


def eyes_of(enderman: Entity) -> Vec:
    return enderman.x, enderman.y + _EYE_HEIGHT, enderman.z


class Gaze:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._endermen: list[Entity] = []

    def avert(self) -> None:
        """Call it last in a tick. Only the pitch changes, which steers nothing on land."""
        actor, motion = self._actor, self._actor.world.motion
        if actor.world.tick % _SCAN_TICKS == 0:
            self._endermen = [e for e in actor.world.entities.values() if e.kind == "enderman"]
        if not any(map(self._meets, self._endermen)):
            return
        aiming = actor.stage in _AIMING and not actor.body.controls.forward
        look = direction(motion.yaw, motion.pitch)
        if not (aiming or motion.in_water or raycast(actor.terrain, motion.eye, look, _WORK_REACH)):
            actor.body.look(motion.yaw, min(motion.pitch + _GLANCE_DOWN, 90))

    def _meets(self, enderman: Entity) -> bool:
        motion = self._actor.world.motion
        eyes = eyes_of(enderman)
        gap = math.dist(eyes, motion.eye)
        if enderman.aggressive or not 0 < gap <= _RANGE:
            return False
        look = direction(motion.yaw, motion.pitch)
        along = sum(part * (b - a) for part, a, b in zip(look, motion.eye, eyes, strict=True))
        return along / gap > 1 - _MARGIN * _STARE / gap and sees(self._actor, enderman)
