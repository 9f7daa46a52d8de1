"""An angry enderman outruns the bot and kills it in three blows, but a look in its eyes holds it.

On level ground, that is how it is fought. Elsewhere a stare from within 4 blocks, which sends it
teleporting off, gains the time to build a roof.
"""

import math
from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.awning import Awning, is_exposed
from aiplayer.skills.combat.duty import is_on_duty
from aiplayer.skills.combat.gaze import eyes_of
from aiplayer.skills.combat.melee import REACH, Striker, is_alive, is_spared, sees, soft_spot
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import armour, eat, tool_choice
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.local_search import ground_under, is_level
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec, angles
from aiplayer_world.physics import Controls

_HEAD_START = 11  # blocks; it runs 9 a second, and is seen and stared at late
_HEEDED = 64  # blocks, beyond which it gives up
_PULSE_TICKS, _BLINK_TICKS = 9, 2  # In a blink it comes a block nearer.
_UNDISTURBED = 3.5  # blocks, within which another foe comes first
_PATIENCE = 300  # ticks with no blow struck, while it cannot get at the bot
_STUCK_TICKS = 4 * _PULSE_TICKS
_MOST_SETBACKS = 4
_ARMOURED = 10  # points
_KNEES, _CHEST = 0.7, 1.6  # blocks up its body
_LUNGE = 4.3  # blocks; a step further in, a stare would send it off
_ITS_LEAD = 2  # blocks that it has come since it was last shown
_HELD_TICKS = 4  # with no word of a move, which comes every third tick


class Endermen:
    def __init__(self, actor: Actor, threats: Threats) -> None:
        self._actor, self._threats = actor, threats
        self._let_be: Entity | None = None  # until it moves on the bot again
        self._last_seen: tuple[Vec, int] = (0.0, 0.0, 0.0), 0  # where it stands, and since when
        self._last_step = self._last_seen  # likewise, but to the inch

    def is_hunted(self) -> bool:
        actor, enderman = self._actor, self._hunter()
        if enderman is None or self._is_beset():
            return False
        smarts = actor.world.tick - (enderman.hurt_us_at or -math.inf) < _STUCK_TICKS
        comes = self._ticks_still(enderman) < _STUCK_TICKS or smarts
        close = actor.distance(enderman.position) < REACH
        return enderman is not self._let_be or (comes and (close or is_exposed(actor)))

    async def face(self) -> None:
        actor = self._actor
        striker, awning, setbacks = Striker(actor), None, 0
        tool_choice.brief_grid(actor)
        actor.rest()
        while (enderman := self._hunter()) and not self._is_beset():
            actor.doing(Stage.FIGHTING)
            sheltered = not is_exposed(actor)
            if awning and math.dist(actor.feet, awning.corner) > 2:
                awning = None
            if not (awning or sheltered or _has_footwork(actor)) and setbacks < _MOST_SETBACKS:
                awning = Awning.here(actor)
            stuck = self._ticks_still(enderman) >= _STUCK_TICKS
            if (sheltered or stuck) and actor.world.tick > striker.last_blow + _PATIENCE:
                self._let_be = enderman
                break
            if sheltered:
                actor.rest()
                await self._fight_from_cover(striker, enderman)
            elif awning is None:
                await self._fight_in_the_open(striker, enderman)
            elif self._is_near(enderman) and not stuck:
                self._drive_off(enderman)
            else:
                striker.rearm()
                if not await awning.build_on(actor):
                    awning, setbacks = None, setbacks + 1
                continue
            await actor.pause()
            striker.count_the_slain()

    def _hunter(self) -> Entity | None:
        """One that is angry, and not with somebody nearer to it."""
        actor = self._actor
        angry = (
            mob
            for mob in actor.world.entities.values()
            if mob.aggressive and mob.kind == "enderman" and is_alive(actor, mob)
        )
        hunters = [mob for mob in angry if self._is_after_us(mob)]
        return min(hunters, key=lambda mob: actor.distance(mob.position), default=None)

    def _is_after_us(self, enderman: Entity) -> bool:
        actor = self._actor
        if (gap := actor.distance(enderman.position)) > _HEEDED or is_spared(enderman):
            return False
        if is_on_duty(actor):  # a guard stays in the open if it can take the blows
            return enderman.hurt_us_at is not None and armour.points_worn(actor) < _ARMOURED
        others = (math.dist(each.position, enderman.position) for each in players(actor))
        return enderman.hurt_us_at is not None or gap < min(others, default=math.inf)

    def _ticks_still(self, enderman: Entity) -> int:
        """One that finds no way to the bot stands where it is."""
        now = self._actor.world.tick
        if math.dist(enderman.position, self._last_seen[0]) > 1:
            self._last_seen = enderman.position, now
        return now - self._last_seen[1]

    def _is_beset(self) -> bool:
        others = (foe for foe in self._threats.foes() if foe.kind != "enderman")
        return any(foe.swelling or self._threats.gap(foe) < _UNDISTURBED for foe in others)

    def _is_near(self, enderman: Entity) -> bool:
        actor = self._actor
        return actor.distance(enderman.position) < _HEAD_START and sees(actor, enderman)

    def _drive_off(self, enderman: Entity) -> None:
        """Let it creep up between stares. That needs no timing, and so works under lag."""
        blinks = self._actor.world.tick % _PULSE_TICKS < _BLINK_TICKS
        self._actor.body.look_at(enderman.position if blinks else eyes_of(enderman))

    async def _fight_from_cover(self, striker: Striker, enderman: Entity) -> None:
        actor = self._actor
        if not self._is_near(enderman) and eat.meal(actor):
            with suppress(Failure):
                await eat.eat(actor)
            striker.rearm()
        await striker.arm(enderman)
        striker.strike(enderman)
        knees = enderman.x, enderman.y + _KNEES, enderman.z
        if actor.distance(enderman.position) < REACH + 1:
            knees = soft_spot(actor, enderman) or knees
        actor.body.look_at(knees)

    async def _fight_in_the_open(self, striker: Striker, enderman: Entity) -> None:
        """Walk up to it while a stare holds it, drop the eyes for the last step, strike, and stare
        again. It is where it is seen to be, and the server gets all that in order, however late."""
        actor, motion = self._actor, self._actor.world.motion
        await striker.arm(enderman)
        striker.strike(enderman)
        gap, yaw = actor.distance(enderman.position), angles(motion.position, enderman.position)[0]
        still = actor.world.tick - self._moved_at(enderman) >= _HELD_TICKS
        lunges = not striker.wait and gap < _LUNGE and (still or actor.body.controls.forward > 0)
        closes = lunges or (still and not striker.wait)
        actor.rest()
        if closes and is_level(actor.grid, motion.position, yaw, 1):
            actor.body.controls = Controls(forward=1, sprint=True)
        elif closes and not lunges:  # rough ground: let it creep up
            self._drive_off(enderman)
            return
        elif (
            striker.wait
            and gap < _LUNGE + 1
            and is_level(actor.grid, motion.position, yaw + 180, 1)
        ):
            actor.body.controls = Controls(forward=-1)
        if lunges or (not striker.wait and gap < REACH + 0.3):
            actor.body.look_at((enderman.x, enderman.y + _CHEST, enderman.z))
        else:
            self._stare(enderman, gap if still else max(gap - _ITS_LEAD, _LUNGE))

    def _stare(self, enderman: Entity, gap: float) -> None:
        """At where its eyes will be when it has landed from a blow, and is so far off."""
        actor = self._actor
        floor = ground_under(actor.grid, enderman.position)[1]
        rise = eyes_of(enderman)[1] - max(enderman.y - floor, 0) - actor.world.motion.eye[1]
        yaw = angles(actor.world.motion.position, enderman.position)[0]
        actor.body.look(yaw, -math.degrees(math.atan2(rise, gap)))

    def _moved_at(self, enderman: Entity) -> int:
        if enderman.position != self._last_step[0]:
            self._last_step = enderman.position, self._actor.world.tick
        return self._last_step[1]


def _has_footwork(actor: Actor) -> bool:
    """Whether there is level ground on all sides."""
    here = actor.world.motion.position
    return all(is_level(actor.grid, here, yaw, _LUNGE) for yaw in range(0, 360, 45))
