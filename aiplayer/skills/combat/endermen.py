"""An angry enderman outruns the bot and kills it in three blows, so it is fought from under a roof.

A look in its eyes holds it still, and from within 4 blocks sends it teleporting off. That gains the
time to build.
"""

import math
from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.awning import Awning, is_exposed
from aiplayer.skills.combat.gaze import eyes_of
from aiplayer.skills.combat.melee import REACH, Striker, is_alive, is_spared, sees, soft_spot
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import eat, tool_choice
from aiplayer.skills.players.people import players
from aiplayer.skills.stage import Stage
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Vec

_HEAD_START = 11  # blocks; it runs 9 a second, and is seen and stared at late
_HEEDED = 64  # blocks, beyond which it gives up
_PULSE_TICKS, _BLINK_TICKS = 9, 2  # In a blink it comes a block nearer.
_UNDISTURBED = 3.5  # blocks, within which another foe comes first
_PATIENCE = 300  # ticks with no blow struck, while it cannot get at the bot
_STUCK_TICKS = 4 * _PULSE_TICKS
_MOST_SETBACKS = 4
_KNEES = 0.7  # blocks up its body


class Endermen:
    def __init__(self, actor: Actor, threats: Threats) -> None:
        self._actor, self._threats = actor, threats
        self._let_be: Entity | None = None  # until it moves on the bot again
        self._last_seen: tuple[Vec, int] = (0.0, 0.0, 0.0), 0  # where it stands, and since when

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
            if not (awning or sheltered) and setbacks < _MOST_SETBACKS:
                awning = Awning.here(actor)
            stuck = self._ticks_still(enderman) >= _STUCK_TICKS
            if (sheltered or stuck) and actor.world.tick > striker.last_blow + _PATIENCE:
                self._let_be = enderman
                break
            if sheltered or awning is None:
                await self._fight(striker, enderman, sheltered)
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

    async def _fight(self, striker: Striker, enderman: Entity, sheltered: bool) -> None:
        """In the open: a blow as it arrives, and a stare until the next is due."""
        actor = self._actor
        if sheltered and not self._is_near(enderman) and eat.meal(actor):
            with suppress(Failure):
                await eat.eat(actor)
            striker.rearm()
        await striker.arm(enderman)
        striker.strike(enderman)
        knees = enderman.x, enderman.y + _KNEES, enderman.z
        if sheltered and actor.distance(enderman.position) < REACH + 1:
            knees = soft_spot(actor, enderman) or knees
        actor.body.look_at(knees if sheltered or striker.wait <= 1 else eyes_of(enderman))
