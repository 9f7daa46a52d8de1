"""Going back for what was dropped at a death, unless the same end waits there."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

from aiplayer.capabilities.survival.healing import can_heal
from aiplayer.capabilities.survival.retooling import get_a_pickaxe
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.threats import menace
from aiplayer.skills.crew import around
from aiplayer.skills.failure import NO_WAY, Failure, tolerating
from aiplayer.skills.inventory import junk, tool_choice
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.inventory.death_drops import DROPS_LAST, DeathDrops
from aiplayer.skills.inventory.eat import LOW_HEALTH
from aiplayer.skills.movement.shafts import sinking
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.costs import STEP
from aiplayer_pathfinding.goals import near, over
from aiplayer_pathfinding.materials import LAVA, WATER
from aiplayer_world.digging import dig_ticks
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.ticks import SECOND

_FURTHEST = 400  # blocks; drops last five minutes
_TICKING = 128  # blocks from a player, within which drops grow old on most servers
_WAYPOINT_SPACING, _SHORTEST_TRAIL = 12, 8  # steps
# A monster that no player has come within 32 blocks of for half a minute may vanish in any tick.
_STAND_OFF = 40  # blocks
_LONGEST_WAIT, _LAST_STRETCH = 75 * SECOND, 40 * SECOND
_SCATTER = 8  # blocks
_GUARDED_WITHIN = 12
_MOST_TOLL = 5  # one skeleton, or two zombies, can be taken on with bare hands
_ARRIVAL_TICKS = 40
_SLOW_LEVEL = 32  # ticks, to sink a shaft by one block with a poor pickaxe
_DESTRUCTIVE = ("swim in lava", "out of the world")  # words of the server's death message


class Death(NamedTuple):
    place: Pos
    cause: str
    tick: int
    trail: Sequence[Pos]  # the way that it had come from the surface
    down_a_shaft: bool  # and so that way is a deadly fall
    drops: DeathDrops


async def salvage(actor: Actor, death: Death) -> None:
    """Says how it went. It can be broken off, and begun again."""
    where = death.place
    actor.doing(Stage.SALVAGING, where)
    actor.crew.claim(actor, around(where, 2))
    await actor.pause(_ARRIVAL_TICKS)  # after a respawn, the server sends its entities anew
    errand = _Errand(actor, death)
    if errand.are_gone():
        if death.drops.any_reclaimed:  # it was broken off, as by putting its armour on again
            actor.note("say", saying="salvaged", place=where)
        return
    lasting = not any(words in death.cause for words in _DESTRUCTIVE)
    if lasting and death.down_a_shaft and not errand.is_off():
        await get_a_pickaxe(actor, errand.depth(), errand.deadline)
    before = actor.inventory.counts()
    # The order goes on from whatever is in the backpack.
    with (
        suppress(Failure),
        sinking(actor, errand.has_time) if death.down_a_shaft else nullcontext(),
    ):
        if lasting and await errand.go():
            await _pick_up(actor, death.drops, rubble_too=death.down_a_shaft)
            if death.down_a_shaft and errand.trail:
                actor.dimension.trail.take_up(errand.trail)
    gained = (actor.inventory.counts() - before).keys()
    # The rubble of the way there is none of its things.
    fetched = gained - set(junk.SCAFFOLDING) or (
        gained and not (errand.late or _goods_among(actor, death.drops))
    )
    if fetched and math.dist(actor.feet, where) < 2 * _SCATTER:
        actor.note("say", saying="salvaged", place=where)
    else:
        actor.note("say", saying="too_late" if errand.late else "left_behind", place=where)


class _Errand:
    """The way to the drops: down the bot's own stairs, which are lit and keep out of the caves.

    A shaft cannot be climbed down, so a new one is sunk, and filled in overhead if there is time.
    The way out is then up the old one, which fills that in too.
    """

    def __init__(self, actor: Actor, death: Death) -> None:
        self.actor = actor
        self.where, self.drops = death.place, death.drops
        unticked = max(math.dist(actor.feet[::2], self.where[::2]) - _TICKING, 0) * STEP
        self.deadline = death.tick + DROPS_LAST + unticked
        self.trail = death.trail if len(death.trail) >= _SHORTEST_TRAIL else ()
        self.sinks = death.down_a_shaft
        self.late = False  # a trip that is called off forgets its route, and then asks again

    def are_gone(self) -> bool:
        return self.drops.are_gone(self.actor)

    def is_off(self) -> bool:
        actor = self.actor
        self.late |= actor.world.tick + _digging_ahead(actor) > self.deadline
        return self.late or self.are_gone() or not _is_safe(actor, self.where)

    def has_time(self) -> bool:
        levels, lag = self.actor.feet[1] - self.where[1], self.actor.connection.lag
        needed = levels * (_SLOW_LEVEL + 2 * lag) + _LAST_STRETCH
        return bool(self.trail) and self.actor.world.tick + needed < self.deadline

    def must_wait(self) -> bool:
        near = math.dist(self.actor.feet, self.where) < _STAND_OFF
        return near and _is_guarded(self.actor, self.where)

    def depth(self) -> int:
        """The levels that are left to dig."""
        feet = self.actor.feet
        mouth = self.trail[0] if self.trail and under_sky(self.actor.grid, feet) else feet
        return max(feet[1], mouth[1]) - self.where[1]

    async def go(self) -> bool:
        if self.sinks:
            if math.dist(self.actor.feet[::2], self.where[::2]) > 2 * _SCATTER:
                with tolerating(*NO_WAY):
                    above = over(self.where[0], self.where[2], _SCATTER)
                    await travel(self.actor, above, self.is_off, effort=1)
            return await self.reach(self.where, 1.5)
        for waypoint in self.waypoints():
            with tolerating(*NO_WAY):  # the next may be in reach all the same
                if not await self.reach(waypoint, 1.5):
                    return False
        return await self.reach(self.where, 3)

    def waypoints(self) -> Sequence[Pos]:
        """From the mouth or, after a fight on the way, from as far as it has come."""
        feet, trail = self.actor.feet, self.trail
        on_it = (step for step, cell in enumerate(trail) if math.dist(feet, cell) < _SCATTER)
        return trail[max(on_it, default=0) : -_WAYPOINT_SPACING // 2 : _WAYPOINT_SPACING]

    async def reach(self, place: Pos, within: float) -> bool:
        actor, goal = self.actor, near(foot_of(place), within)
        # Or a gap in the trail would send the bot over the land.
        if self.sinks or (self.trail and place != self.trail[0]):
            goal = replace(goal, buried=True)
        while not self.is_off():
            if self.must_wait() and not await self.outwait_the_guards():
                return False
            actor.doing(Stage.SALVAGING, self.where)
            if await travel(actor, goal, lambda: self.is_off() or self.must_wait(), effort=1):
                return True
            await actor.pause()
        return False

    async def outwait_the_guards(self) -> bool:
        """What killed it once would do so again, but it will wander off or vanish."""
        actor = self.actor
        actor.doing(Stage.WAITING, self.where)
        patience = min(_LONGEST_WAIT, int(self.deadline - _LAST_STRETCH - actor.world.tick))
        return await actor.until(lambda: not self.must_wait(), patience)


def _digging_ahead(actor: Actor) -> float:
    """In ticks, on the way being walked. With bare hands, a tunnel may outlast the drops."""
    cells = {cell for leg in actor.route for cell in obstacles(actor.grid, leg)}
    blocks = Counter(map(actor.terrain.name, cells))
    return sum(
        count * dig_ticks(actor.data, block, tool_choice.tool_for(actor, block))
        for block, count in blocks.items()
        if actor.data.blocks.by_name[block].hardness >= 0
    )


def _is_safe(actor: Actor, where: Pos) -> bool:
    x, y, z = where
    if math.dist(actor.feet, where) > _FURTHEST or y < actor.terrain.min_y:
        return False
    weak = actor.world.vitals.health <= LOW_HEALTH and not can_heal(actor)
    if weak or actor.grid.flags((x, y + 2, z)) & WATER:
        return False
    around = actor.terrain.region((x - 1, y - 1, z - 1), (x + 2, y + 2, z + 2))
    return not (actor.grid.materials.flags[around] & LAVA).any()


def _is_guarded(actor: Actor, where: Pos) -> bool:
    kinds, y = actor.data.entities.by_name, where[1]
    guards = (
        mob
        for mob in actor.world.entities.values()
        if math.dist(mob.position, where) < _GUARDED_WITHIN and abs(mob.y - y) < 5
        if mob.kind in kinds and kinds[mob.kind].hostile and mob.health != 0
    )
    return sum(menace(mob).toll for mob in guards) > _MOST_TOLL


def _goods_among(actor: Actor, drops: DeathDrops) -> set[str]:
    return {drop.item.item for drop in drops.in_view(actor) if drop.item} - set(junk.SCAFFOLDING)


async def _pick_up(actor: Actor, drops: DeathDrops, *, rubble_too: bool) -> None:
    """Unless it is needed for the climb, rubble is picked up only where it lies with the rest.

    From one edge of the scatter the other is not nearby, so the drops are sought round the grave.
    """
    items = frozenset(variant.item for variant in drops.astray)
    goods = items - set(junk.SCAFFOLDING) if _goods_among(actor, drops) else items
    await collect(actor, goods, actor.world.tick, among=drops.includes)
    if rubble_too:
        await collect(actor, items, actor.world.tick, among=drops.includes)
