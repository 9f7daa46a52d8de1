"""When to have the shield up. It stops all from the half ahead, but slows the bot to a fifth."""

import math
from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import REACH, Striker, box_of, sees
from aiplayer.skills.combat.strafing import Strafe
from aiplayer.skills.combat.threats import Style, menace
from aiplayer.skills.inventory import off_hand
from aiplayer.skills.stage import Stage
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, angles
from aiplayer_world.physics import SPRINT_TICKS_PER_BLOCK

_RAISING_TICKS = 5  # before it stops anything
_LAG_TICKS = 5
_FUSE_TICKS, _DEFUSED, _BLAST = 30, 7.2, 6.5  # blocks at which it goes out, and that it hurts from
_DISABLED_TICKS, _DROPPED_TICKS = 100, 12  # by an axe; and down so long, it has been
_BLUFF_TICKS = 90  # of waiting for an arrow, which should come every 60
_THROUGH_A_SHIELD = ("witch",)
_STRIKING = 2.1  # blocks from a brawler's side; it hits from 1.1, and comes 1 nearer meanwhile
_AT_ITS_HEELS = 1.5  # likewise
_GRIP = 0.546  # of a step on the ground, that is left as speed
_LONGEST_FLIGHT, _SPENT, _WIDE = 20, 0.6, 1.5  # ticks; blocks a tick; blocks to one side
_PURSUED, _BOWSHOT = 8, 18  # blocks
_COVERED = 75.0  # degrees to each side; the game allows 90


def stops_shots_of(actor: Actor, foe: Entity) -> bool:
    return _shoots(foe) and off_hand.has_shield(actor)


def _shoots(foe: Entity) -> bool:
    return menace(foe).style is Style.ARCHER and foe.kind not in _THROUGH_A_SHIELD


class Shield:
    """`tick` comes after the keys and the look have been set for a tick, and has the last word."""

    def __init__(
        self, actor: Actor, striker: Striker, strafe: Strafe, reloads: Callable[[Entity], bool]
    ) -> None:
        self._actor, self._striker, self._strafe, self._reloads = actor, striker, strafe, reloads
        self.is_up = False
        self._felt_at = 0  # when it was last known to be in use
        self._disabled_until = 0
        self._fuses: dict[Entity, int] = {}  # the ticks that have burned
        self._awaited: dict[Entity, int] = {}  # an archer's arrow, since which tick

    def tick(self, foes: list[Entity]) -> None:
        actor, now = self._actor, self._actor.world.tick
        if not (actor.inventory.off_hand and off_hand.has_shield(actor)):
            self.lower()
            return
        if actor.world.motion.eating or not self.is_up:
            self._felt_at = now
        elif now > self._felt_at + _DROPPED_TICKS:
            self._disabled_until = now + _DISABLED_TICKS - _DROPPED_TICKS
        dangers = self._dangers(foes)
        if not dangers or now < self._disabled_until:
            self.lower()
            return
        self._cover(dangers)
        if not self.is_up:
            self.is_up = True
            actor.body.use_item(off_hand=True)

    def lower(self) -> None:
        if self.is_up:
            self.is_up = False
            self._actor.body.release_item()

    def expects_a_shot(self, foe: Entity) -> bool:
        """Whether or not the bot has a shield. An archer that never shoots is soon not believed."""
        now = self._actor.world.tick
        idle = not _shoots(foe) or self._reloads(foe) or self._gap(foe) > _BOWSHOT
        if idle or not sees(self._actor, foe):
            self._awaited.pop(foe, None)
            return False
        waited = now - self._awaited.setdefault(foe, now)
        return waited % (2 * _BLUFF_TICKS) < _BLUFF_TICKS

    def _dangers(self, foes: list[Entity]) -> list[Vec]:
        """What to have it up against, the most pressing first."""
        blasts = [foe.position for foe in foes if self._is_about_to_blow(foe)]
        drawing = sorted(filter(self.expects_a_shot, foes), key=self._awaited.__getitem__)
        # An arrow that grazes the body's side comes from behind, unless it is squarely faced.
        flying = self._incoming()
        archers = flying or [foe.position for foe in drawing]
        if blasts or any(foe.swelling for foe in foes):
            return blasts  # until then it needs its legs
        chasers = [foe for foe in foes if menace(foe).style is not Style.ARCHER]
        nearest = min(map(self._gap, chasers), default=math.inf)
        in_reach = any(self._gap(foe) < REACH - 0.2 for foe in foes)
        crossfire = len(drawing) > 1 and not flying  # there may never be a safe moment
        if self._striker.wait <= 1 and in_reach and (nearest < REACH or crossfire or not archers):
            return []  # a tick early: the game's client cannot strike as it lets go
        brawlers = (foe for foe in chasers if menace(foe).style is not Style.BOMBER)
        if close := [foe.position for foe in brawlers if self._gap(foe) < _STRIKING]:
            # While there is ground to give, legs keep off more blows than the shield would.
            return [] if nearest > _AT_ITS_HEELS and self._gives_ground() else close + archers
        return [] if self._actor.stage is Stage.FLEEING and nearest < _PURSUED else archers

    def _gives_ground(self) -> bool:
        keys = self._actor.body.controls
        return bool(keys.forward or keys.strafe) and not self._actor.world.motion.hit_wall

    def _incoming(self) -> list[Vec]:
        """Where the next arrow that flies at the bot was shot from, if one does."""
        world, (x, _, z) = self._actor.world, self._actor.world.motion.position
        due = []
        for arrow in world.entities.values():
            if arrow.kind in ("arrow", "trident") and world.tick - arrow.born < _LONGEST_FLIGHT:
                (vx, _, vz), dx, dz = arrow.velocity, x - arrow.origin[0], z - arrow.origin[2]
                if (pace := math.hypot(vx, vz)) < _SPENT or abs(dx * vz - dz * vx) > _WIDE * pace:
                    continue
                ticks = (dx * vx + dz * vz) / pace**2
                if ticks > 0 and (left := arrow.born + ticks + 1 - world.tick) > 0:
                    due.append((left, arrow.origin))
        return [min(due)[1]] if due else []

    def _cover(self, dangers: list[Vec]) -> None:
        """Turn so that the first is behind the shield, and as many more as fit."""
        motion = self._actor.world.motion
        first, *others = (angles(motion.position, place)[0] for place in dangers)
        low, high = -_COVERED, _COVERED  # the looks that will do, from the first's bearing
        for bearing in (math.remainder(each - first, 360) for each in others):
            if max(low, bearing - _COVERED) <= min(high, bearing + _COVERED):
                low, high = max(low, bearing - _COVERED), min(high, bearing + _COVERED)
        self._strafe.turn(first + (low + high) / 2, motion.pitch)

    def _gap(self, foe: Entity) -> float:
        box = box_of(self._actor, foe)
        return self._actor.distance(foe.position) - (box[3] - box[0]) / 2

    def _is_about_to_blow(self, foe: Entity) -> bool:
        """A run that would put the fuse out is better: it saves the land too."""
        burned = self._fuses[foe] = max(0, self._fuses.get(foe, 0) + (1 if foe.swelling else -1))
        left, gap = _FUSE_TICKS - burned, self._actor.distance(foe.position)
        if not foe.swelling or left > _RAISING_TICKS + _LAG_TICKS or gap > _BLAST:
            return False
        motion = self._actor.world.motion
        pace = min(math.hypot(motion.vx, motion.vz) / _GRIP, 1 / SPRINT_TICKS_PER_BLOCK)
        return self.is_up or gap + pace * (left - 2) < _DEFUSED
