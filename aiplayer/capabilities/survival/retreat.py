"""Leaving where the bot must not be: near a warden, in darkness or earshot, or past the border."""

import math
from collections.abc import Iterator
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory.tool_choice import brief_grid
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.routes import plan_walk
from aiplayer_pathfinding.goals import Goal, exactly, over
from aiplayer_pathfinding.materials import CLIMB
from aiplayer_pathfinding.protection.hazards import BORDER, Ball
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.physics import Controls
from aiplayer_world.sculk import SHRIEKER
from aiplayer_world.ticks import MINUTE

_DARKNESS_RANGE = 40  # blocks from a shrieker
# A warden's darkness reaches 20 blocks, and its boom 15 sideways and 20 up or down.
_WARDEN_NEAR, _BERTH, _WELL_CLEAR = 25, 28, 6
_WARDEN_MOVED = 6  # blocks
_WARNING_LASTS = 10 * MINUTE  # as the game counts one against a player
_ALARM_LASTS = MINUTE  # a warden that nothing disturbs burrows after as long


class Retreat:
    def __init__(self, actor: Actor) -> None:
        self._actor = actor
        self._hazards = actor.dimension.hazards
        self._alarms: dict[object, tuple[Ball, int]] = {}  # by cause, each with its last tick
        self._told: dict[str, int] = {}
        self._dark = self._chased = False

    def hunted(self) -> bool:
        """Whether a warden is near. Asked every few ticks, it also keeps the alarms up to date."""
        world = self._actor.world
        wardens = [e for e in world.entities.values() if e.kind == "warden" and e.health != 0]
        for warden in wardens:
            self._follow(warden)
        near = [each for each in wardens if self._actor.distance(each.position) < _WARDEN_NEAR]
        if near:
            self._tell("warden", block_at(near[0].position))
        dark = "darkness" in world.vitals.effects
        if dark and not (self._dark or near):
            self._heed_darkness()
        self._dark = dark
        self._alarms = {key: each for key, each in self._alarms.items() if each[1] > world.tick}
        self._hazards.alarms = tuple(ball for ball, _ in self._alarms.values())
        self._chased = bool(near)
        return self._chased

    def misplaced(self) -> bool:
        """Whether the bot stands where it should not, though nothing is after it yet."""
        hazards, feet = self._hazards, block_at(self._actor.world.motion.position)
        if not self._actor.terrain.border.square.holds(feet):
            return True
        if self._actor.terrain.border.ticks_left and not hazards.room().holds(feet):
            return True
        return self._alarmed(feet) or hazards.in_earshot(feet, margin=0)

    async def leave(self) -> None:
        actor, feet = self._actor, self._actor.feet
        actor.doing(Stage.FLEEING)
        if self._hazards.against(feet) == BORDER:
            self._tell("border", feet)
            await travel(actor, self._inside(feet))
            return
        if not self._alarmed(feet):
            self._tell("overheard", feet)
        actor.manner = self._softly
        try:
            await self._get_clear(feet)
        finally:
            actor.manner = None

    async def _get_clear(self, feet: Pos) -> None:
        """Back the way that it came, or else on foot, or else through the rock."""
        actor = self._actor

        def is_clear() -> bool:
            self.hunted()
            return self._is_clear(actor.feet)

        brief_grid(actor)
        anywhere = Goal(feet, self._is_clear, radius=64, below=32, above=64)
        walk = await actor.think(plan_walk(actor.grid, feet, anywhere))
        ends = [exactly(walk.legs[-1].end)] if walk.complete and walk.legs else []
        for goal in (*ends, *self._ways_out(feet)):
            with tolerating(*NO_WAY, Reason.TRAPPED, Reason.LOCKED):
                await travel(actor, goal, is_clear, effort=1)
                return
        raise Failure(Reason.NO_ROUTE, feet)

    def _ways_out(self, feet: Pos) -> Iterator[Goal]:
        if back := next(filter(self._is_clear, reversed(self._actor.dimension.trail.cells)), None):
            yield exactly(back)
        x, y, z = feet
        for far in range(4, 2 * _BERTH, 4):
            turns = (math.tau * n / 8 for n in range(8))
            ring = ((x + round(far * math.cos(t)), y, z + round(far * math.sin(t))) for t in turns)
            if place := next(filter(self._is_clear, ring), None):
                yield Goal(place, self._is_clear, 3, 6, 6, buried=True)
                return

    def _is_clear(self, pos: Pos) -> bool:
        if self._hazards.against(pos) or self._actor.grid.flags(pos) & CLIMB:
            return False
        alarms = self._hazards.alarms
        return not any(math.dist(centre, pos) < radius + _WELL_CLEAR for centre, radius in alarms)

    def _inside(self, feet: Pos) -> Goal:
        x, _, z = self._hazards.nearest_inside(feet)
        return replace(over(x, z, 2), accepts=self._hazards.room().holds)

    def _alarmed(self, pos: Pos) -> bool:
        return any(alarm.holds(pos) for alarm in self._hazards.alarms)

    def _softly(self, keys: Controls) -> Controls:
        """Sneak where a sensor would hear, but for a step off an edge, and from a warden."""
        actor, motion = self._actor, self._actor.world.motion
        stepping_off = motion.on_ground and any(
            leg.end[1] < leg.start[1] for leg in actor.route[:1]
        )
        afoot = keys.forward or keys.strafe or not motion.on_ground
        if not afoot or stepping_off or motion.in_water or self._chased:
            return keys
        heard = self._hazards.in_earshot(block_at(motion.position))
        return replace(keys, sneak=True, sprint=False) if heard else keys

    def _follow(self, warden: Entity) -> None:
        """Each move of an alarm outdates the grid, so it keeps up only roughly."""
        ball, place = Ball(block_at(warden.position), _BERTH), warden.position
        old, _ = self._alarms.get(warden.id, (ball, 0))
        ball = old if math.dist(old.centre, place) < _WARDEN_MOVED else ball
        self._alarms[warden.id] = ball, self._actor.world.tick + _ALARM_LASTS

    def _heed_darkness(self) -> None:
        actor, listeners = self._actor, self._hazards.listeners
        feet, now = actor.feet, actor.world.tick
        self._tell("darkness", feet)
        about = listeners.around(feet, _DARKNESS_RANGE)
        shriekers = [pos for pos in about if actor.terrain.name(pos) == SHRIEKER]
        armed = filter(listeners.can_summon, shriekers)
        if source := min(armed, key=lambda pos: math.dist(pos, feet), default=None):
            self._alarms[source] = Ball(source, _BERTH), now + _WARNING_LASTS
        self._alarms["darkness"] = Ball(feet, _BERTH // 2), now + _ALARM_LASTS // 3

    def _tell(self, saying: str, place: Pos) -> None:
        now = self._actor.world.tick
        if now >= self._told.get(saying, 0):
            self._actor.note("say", saying=saying, place=place)
        self._told[saying] = now + MINUTE
