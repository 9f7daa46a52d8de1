"""Getting to air before the breath runs out."""

from dataclasses import replace
from functools import partial

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.inventory.clicks import ANSWER_TICKS
from aiplayer.skills.movement.path_executor import apply_steer
from aiplayer_pathfinding import costs
from aiplayer_pathfinding.astar.air import Stroke, is_somebodys, opens_by_hand, way_to_air
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.materials import SOLID, WATER
from aiplayer_world.collision import EPSILON, solids_in, stretched
from aiplayer_world.contact import breathes_bubbles
from aiplayer_world.geometry import Box, Pos, block_at, foot_of
from aiplayer_world.physics import Controls, eyes_in_water
from aiplayer_world.state import FULL_AIR
from aiplayer_world.ticks import MINUTE

_SHORT_OF_BREATH, _UNEASY = 150, 270  # ticks of air left
_TICKS_PER_HEALTH, _HEALTH_KEPT = 10, 8  # drowning takes two points a second
_BREATHING_TICKS, _FLAILING_TICKS, _STROKE_TICKS = 100, 20, 40
_LINED_UP = 0.17  # off the middle of a cell: a body fits a hole with 0.2 to spare
_SINKING = Controls(sprint=True)  # does nothing, but a body with no key held is kept afloat


def short_of_air(actor: Actor) -> bool:
    """Under a roof, or far down, it sets out early. A route has allowed for its own dives."""
    air = actor.world.vitals.air
    if air >= _UNEASY or not _is_submerged(actor):
        return False
    if air < _SHORT_OF_BREATH or actor.route:
        return air < _SHORT_OF_BREATH
    x, y, z = block_at(actor.world.motion.eye)
    over = (actor.grid.flags((x, y + rise, z)) for rise in range(int(air / costs.SWIM) - 4))
    return bool(next((flags for flags in over if not flags & WATER), SOLID) & SOLID)


async def surface(actor: Actor) -> None:
    motion, vitals = actor.world.motion, actor.world.vitals
    tool_choice.brief_grid(actor)
    ticks_left = vitals.air + _TICKS_PER_HEALTH * (vitals.health - _HEALTH_KEPT)
    start = block_at((motion.x, motion.y + 0.2, motion.z))
    way = await actor.think(way_to_air(actor.grid, start, ticks_left, vitals.effects))
    here = start
    for stroke in way:
        if stroke.digs:
            await _dig_through(actor, here, stroke)
        if not await _swim_to(actor, here := stroke.feet):
            return
    if not way:
        actor.body.controls = Controls(jump=True)
        await actor.pause(_FLAILING_TICKS)
        return
    # Diving again on half a breath would only bring the next escape sooner.
    for waited in range(_BREATHING_TICKS):
        if vitals.air >= FULL_AIR or (waited > _STROKE_TICKS and _is_submerged(actor)):
            return
        _tread_at(actor, here)
        await actor.pause()


def _is_submerged(actor: Actor) -> bool:
    motion = actor.world.motion
    return eyes_in_water(actor.terrain, motion) and not breathes_bubbles(actor.terrain, motion)


def _tread_at(actor: Actor, cell: Pos) -> None:
    """Where bubbles drag it down, a sneaking body is not burnt by the magma under them."""
    motion, in_bubbles = actor.world.motion, actor.terrain.name(cell) == "bubble_column"
    steer = Pilot(actor.grid, motion).towards(*foot_of(cell), jump=motion.in_water)
    if in_bubbles:
        steer = steer._replace(controls=replace(steer.controls, jump=False, sneak=True))
    apply_steer(actor, steer)


async def _dig_through(actor: Actor, here: Pos, stroke: Stroke) -> None:
    motion = actor.world.motion
    for cell in reversed(range(stroke.stand[1] if stroke.stand else here[1], here[1] + 1)):
        await _swim_to(actor, (here[0], cell, here[2]))
    if stroke.stand:
        actor.body.controls = _SINKING
        await actor.until(lambda: motion.on_ground, _STROKE_TICKS)
    try:
        for pos in stroke.digs:
            actor.manner = partial(_stance, actor, stroke, actor.connection.last_break)
            await break_for_air(actor, pos)
    finally:
        actor.manner = None


def _stance(actor: Actor, stroke: Stroke, last_break: int, _keys: Controls) -> Controls:
    """Afloat, it presses against the roof, but not into a hole that the server has yet to make."""
    return (
        _SINKING
        if stroke.stand or actor.connection.last_break != last_break
        else Controls(jump=True)
    )


async def break_for_air(actor: Actor, pos: Pos) -> None:
    """Whoever's block it is. The owner is told of one that is not wild."""
    block, built = actor.terrain.name(pos), is_somebodys(actor.grid, pos)
    if not actor.grid.flags(pos) & SOLID:
        return
    try:
        await block_actions.break_block(actor, pos, urgent=True)
    except Failure as failure:
        if failure.reason is not Reason.CHANGED:
            actor.blacklist.add(Ban(Act.DIG, pos, "refused"), MINUTE // 2)
        raise
    if built:
        name = {"item": block} if block in actor.data.items.by_name else {}
        actor.note("say", saying="broke_for_air" if name else "broke_a_block", place=pos, **name)


async def _swim_to(actor: Actor, cell: Pos) -> bool:
    motion, (x, y, z) = actor.world.motion, foot_of(cell)
    swung: set[Pos] = set()
    for _ in range(_STROKE_TICKS + int(costs.SWIM * abs(y - motion.y))):
        if max(abs(motion.x - x), abs(motion.z - z)) < _LINED_UP and -0.05 < motion.y - y < 0.9:
            return True
        if (door := _door_in_the_way(actor, cell)) and door not in swung:
            swung.add(door)
            await _swing(actor, door)
        pilot = Pilot(actor.grid, motion)
        below = motion.y < y - 0.05
        steer = pilot.swim(x, y, z) if motion.in_water else pilot.towards(x, y, z, jump=below)
        if actor.terrain.name(cell) == "bubble_column":
            steer = steer._replace(controls=replace(steer.controls, sneak=True))
        apply_steer(actor, steer)
        await actor.pause()
    for door in swung:
        actor.blacklist.add(Ban(Act.USE, door, "stuck"), MINUTE // 2)
    return False


def _door_in_the_way(actor: Actor, cell: Pos) -> Pos | None:
    motion, (x, y, z) = actor.world.motion, foot_of(cell)
    x0, y0, z0, x1, y1, z1 = stretched(motion.box, x - motion.x, y - motion.y, z - motion.z)
    slim = 0.1 + EPSILON  # one that stands open is only brushed
    room: Box = x0 + slim, y0 + slim, z0 + slim, x1 - slim, y1, z1 - slim
    met = (
        block_at((a + EPSILON, b + EPSILON, c + EPSILON))
        for a, b, c, *_ in solids_in(actor.terrain, room)
    )
    return next((pos for pos in met if opens_by_hand(actor.terrain.name(pos))), None)


async def _swing(actor: Actor, door: Pos) -> None:
    before = actor.terrain.get(*door)
    actor.manner = lambda _: _SINKING if actor.world.motion.on_ground else Controls(jump=True)
    try:
        await block_actions.use_block(actor, door)
        await actor.until(lambda: actor.terrain.get(*door) != before, ANSWER_TICKS)
    finally:
        actor.manner = None
