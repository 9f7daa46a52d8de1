"""Keeping a player company: coming, following, going where sent, and taking what they throw."""

import math
from collections import Counter
from functools import partial

from aiplayer.planning import goals as wanted
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks
from aiplayer.skills.inventory.collect import fetch
from aiplayer.skills.movement.path_executor import apply_steer
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import route_afoot, walk, walk_along
from aiplayer.skills.players.people import eye_of
from aiplayer.skills.players.player_search import (
    absence,
    find,
    hindrance,
    left_by_portal,
    moving_on,
)
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.astar.trail import ground_height, under_sky
from aiplayer_pathfinding.goals import Goal, near, over
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.sites.meeting import POLITE, company_goal, straight_way, with_them
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, Vec, block_at, foot_of
from aiplayer_world.ticks import MINUTE

_CLOSE = POLITE + 1  # blocks; a follower sets off only when they are further than this
_IN_THE_OPEN = 12  # blocks within which the way to them may be a straight line
_SPRINT_BEYOND = 6  # blocks
_LEFT_BEHIND = 10  # from here on, a follower with no way on foot digs or builds one
_STRAYED = 16  # blocks at which an idle bot walks back
_CHASE_TICKS = 3 * MINUTE
_REPORT_TICKS = 6  # servers report a walking player more often than this
_RETHINK_TICKS, _LONGEST_WAIT = 20, 200  # the least and the most between two tries that fail
_FURTHEST = 5000  # blocks, which is some twenty minutes
_SIGHTING = 12  # blocks from a place at which its chunk has come
_IN_VIEW = 32  # blocks from which the last stretch is planned, with no stop to speak of
_SLOPPY = 4  # blocks by which a height may lie under the ground, and still mean the surface
_ANY_HEIGHT = 4096  # blocks
_FIRST_GIFT_TICKS, _NEXT_GIFT_TICKS = MINUTE // 2, 40


async def come(actor: Actor, player: str, last_seen: Vec | None, bidden: bool = True) -> None:
    """Return once beside the player, or raise Failure from as near as the bot can get."""
    deadline = math.inf
    while actor.world.tick < deadline:
        actor.doing(Stage.RETURNING)
        if (them := await find(actor, player, last_seen)) is None:
            raise Failure(Reason.NOT_MET, actor.feet, cause=absence(actor, player))
        if not (_beside(actor, them) or await _close_in(actor, them, determined=True)):
            cause = hindrance(actor, them)
            if bidden and cause == "no_way" and (plugs := actor.dimension.hazards.plugs()):
                actor.note("say", saying="boat_in_the_way", place=min(plugs, key=actor.distance))
            raise Failure(Reason.NOT_MET, actor.feet, cause=cause)
        actor.body.look_at(eye_of(them))
        if await _stays_beside(actor, them):
            return
        await actor.pause()
        deadline = min(deadline, actor.world.tick + _CHASE_TICKS)
    raise Failure(Reason.NOT_MET, actor.feet, cause="restless")


async def follow(actor: Actor, player: str) -> None:
    """Stay with the player until stopped. A trouble that lasts is told, once."""
    troubles: Counter[str] = Counter()
    while True:
        actor.doing(Stage.FOLLOWING)
        try:
            trouble = await _keep_up(actor, player)
        except Failure:
            trouble = "cut_off"
        if trouble is None:
            troubles.clear()
            continue
        troubles[trouble] += 1
        if troubles[trouble] == 2:
            actor.note("say", saying=trouble, place=actor.feet)
        await _wait_for_a_change(actor, player)


async def _keep_up(actor: Actor, player: str) -> str | None:
    """Go one stretch of the way, or stand by for a tick. Returns the saying for a trouble."""
    began = actor.world.tick
    if (them := await find(actor, player)) is None:
        return "lost_at_portal" if left_by_portal(actor, player) else "lost_you"
    if _beside(actor, them):
        actor.body.look_at(eye_of(them))
    elif not await _close_in(actor, them, determined=actor.distance(them.position) > _LEFT_BEHIND):
        return "cut_off"
    await actor.pause_until(began + 1)
    return None


def strayed(actor: Actor, player: str) -> bool:
    """Whether an idle bot should walk back to the player."""
    track = actor.tracks.of(player)
    if track is None or actor.world.tick < track.let_be_until:
        return False
    return actor.distance(track.position) > _STRAYED and actor.tracks.online(player)


async def rejoin(actor: Actor, player: str) -> None:
    """Walk back unbidden. If that fails, nobody is told, and the next try is a minute later."""
    try:
        await come(actor, player, None, bidden=False)
    except Failure:
        if track := actor.tracks.of(player):
            track.let_be_until = actor.world.tick + MINUTE


async def go_to(actor: Actor, place: tuple[int, int | None, int]) -> Pos:
    """Go to coordinates, and return where the bot stands: under a height that is in mid-air."""
    x, y, z = place
    named = x, actor.feet[1] if y is None else y, z
    if math.hypot(x - actor.feet[0], z - actor.feet[2]) > _FURTHEST:
        raise Failure(Reason.TOO_FAR, named, radius=_FURTHEST)
    if cause := actor.dimension.hazards.against(named):
        raise Failure(Reason.OFF_LIMITS, named, cause=cause)
    actor.doing(Stage.APPROACHING, named)

    def in_view() -> bool:
        motion = actor.world.motion
        return actor.terrain.loaded(x, z) and math.hypot(x - motion.x, z - motion.z) < _IN_VIEW

    with tolerating(*NO_WAY):
        if not actor.terrain.loaded(x, z):
            await travel(actor, over(x, z, _SIGHTING), in_view)
        goal = _destination(actor, x, y, z)
        if not await walk(actor, goal):
            await travel(actor, goal)
        return actor.feet
    await walk_along(actor, (await route_afoot(actor, over(x, z, 1))).legs)
    raise Failure(Reason.NO_ROUTE, named)


def gifts(actor: Actor, player: str) -> list[Entity]:
    """One that flew towards several bots is for the one that it landed nearest to."""

    def for_a_mate(gift: Entity) -> bool:
        return any(
            mate.distance(gift.position) < actor.distance(gift.position)
            and any(theirs.id == gift.id for theirs in mate.tracks.gifts_from(player))
            for mate in actor.crew.mates(actor)
        )

    return [gift for gift in actor.tracks.gifts_from(player) if not for_a_mate(gift)]


async def accept(actor: Actor, player: str, goal: wanted.ItemGoal | None) -> Counter[str]:
    """Pick up what the player throws, until the goal is met or they stop. Returns the gain."""
    before = actor.inventory.counts()

    def gain() -> Counter[str]:
        return actor.inventory.counts() - before

    def due() -> bool:
        if goal is None:
            return not gain()
        return sum(gain()[item] for item in wanted.members(actor.data, goal.item)) < goal.count

    if not gifts(actor, player):
        await come(actor, player, None)
    while True:
        actor.doing(Stage.WAITING)
        patience = _FIRST_GIFT_TICKS if due() else _NEXT_GIFT_TICKS
        if not await actor.until(partial(gifts, actor, player), patience):
            break
        await _take(actor, gifts(actor, player)[0])
    if not gain():
        raise Failure(Reason.NO_GIFT)
    return gain()


async def _take(actor: Actor, gift: Entity) -> None:
    actor.doing(Stage.COLLECTING, block_at(gift.position))
    try:
        if not await clicks.find_room(actor, [gift.item] if gift.item else []):
            raise Failure(Reason.FULL)
        await fetch(actor, gift)
    except Failure:  # but after a stop, it is still to be picked up
        actor.tracks.forget_gift(gift)
        raise
    actor.tracks.forget_gift(gift)


def _beside(actor: Actor, them: Entity) -> bool:
    return with_them(actor.grid, actor.world.motion.position, them.position, _CLOSE)


async def _stays_beside(actor: Actor, them: Entity) -> bool:
    """Their place is known only as it was a few ticks ago."""
    return not await actor.until(lambda: not _beside(actor, them), _REPORT_TICKS)


async def _close_in(actor: Actor, them: Entity, determined: bool) -> bool:
    """Go some way towards them. False if there is none; the bot is then as near as it can walk."""
    if await _stroll(actor, them):
        return True
    goal, moved = company_goal(actor.grid, them.position), moving_on(actor, them, 2, 1 / 3)
    if await walk(actor, goal, moved):
        return True
    if determined and not actor.dimension.hazards.against(block_at(them.position)):
        with tolerating(*NO_WAY):
            await travel(actor, goal, moved)
            return True
    await walk_along(actor, (await route_afoot(actor, goal)).legs, moved)
    return moved()


async def _stroll(actor: Actor, them: Entity) -> bool:
    """Over open ground, walk straight after them at their own pace. False if it is not open."""
    motion, began = actor.world.motion, actor.world.tick
    while (
        actor.world.tick < began + MINUTE
        and them.id in actor.world.entities
        and motion.on_ground
        and POLITE < (apart := actor.distance(them.position)) < _IN_THE_OPEN
        and straight_way(actor.grid, motion.position, them.position)
    ):
        pilot = Pilot(actor.grid, motion)
        apply_steer(actor, pilot.towards(*them.position, hurry=apart > _SPRINT_BEYOND))
        await actor.pause()
        actor.dimension.trail.visit(actor.feet)
    actor.rest()
    return actor.world.tick > began


async def _wait_for_a_change(actor: Actor, player: str) -> None:
    def spot() -> Pos | None:
        return block_at(them.position) if (them := actor.world.player(player)) else None

    then = spot()
    await actor.pause(_RETHINK_TICKS)
    await actor.until(lambda: spot() != then, _LONGEST_WAIT)


def _destination(actor: Actor, x: int, y: int | None, z: int) -> Goal:
    grid, lowest = actor.grid, actor.terrain.min_y
    if y is None:
        roofed = actor.world.dimension == "the_nether"
        return Goal(
            (x, 0, z), lambda feet: roofed or under_sky(grid, feet), 1, _ANY_HEIGHT, _ANY_HEIGHT
        )

    def solid(level: int) -> int:
        return grid.flags((x, level, z)) & SOLID

    surface = ground_height(grid, x, z, lowest)
    level = max(lowest, min(y, lowest + actor.terrain.height))
    if solid(level) and 0 < surface - level <= _SLOPPY:
        level = surface
    while level > lowest and not (grid.can_stand((x, level, z)) or solid(level - 1)):
        level -= 1
    return near(foot_of((x, level, z)), 1.5)
