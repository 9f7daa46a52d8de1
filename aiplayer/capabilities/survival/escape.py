"""Getting out of what kills within seconds: deep water, lava, and being buried."""

from contextlib import suppress
from dataclasses import replace

from aiplayer.capabilities.survival.surfacing import break_for_air, short_of_air, surface
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import Failure
from aiplayer.skills.movement.path_executor import apply_steer, settle_on
from aiplayer.skills.movement.walking import route_afoot, walk_along
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.air import is_somebodys
from aiplayer_pathfinding.astar.escape_routes import refuge_goal, way_to_refuge
from aiplayer_pathfinding.astar.steering import Pilot
from aiplayer_pathfinding.materials import FALLS, HAZARD, SOLID
from aiplayer_world.contact import breathes_bubbles, on_magma
from aiplayer_world.geometry import CUBE, SIDES, Pos, beside, block_at, foot_of
from aiplayer_world.physics import Controls
from aiplayer_world.state import FULL_AIR
from aiplayer_world.ticks import SECOND

_BREATHING_TICKS, _FLAILING_TICKS = 80, 20
_HEAD = 0.24  # blocks to each side of the eyes, within which a block suffocates
_AIRY = ("glass", "leaves", "spawner", "grate", "mangrove_roots")  # whole, but they do not
_SETTLED_TICKS = 15  # after a dig: the body may enter its block before the server has said so
_STROKE_TICKS = 40  # for one cell of the way out; lava is slow
_WAY_OUT_NODES, _RETHINK_TICKS = 600, 5 * SECOND


def in_danger(actor: Actor) -> bool:
    motion = actor.world.motion
    if short_of_air(actor):
        return True
    feet = actor.grid.flags(block_at(motion.position))
    harmed = feet & (HAZARD | SOLID) == HAZARD or on_magma(actor.terrain, motion)
    on_purpose = actor.route and actor.route[0].move.braves  # a water lift, or a wire
    buried = _smothering(actor) is not None or _entombing(actor) is not None
    return motion.in_lava or (harmed and not on_purpose) or buried


async def escape(actor: Actor) -> None:
    actor.doing(Stage.ESCAPING)
    try:
        with suppress(Failure):  # the next tick looks at the danger afresh
            if cell := _smothering(actor):
                await block_actions.break_block(actor, cell, urgent=True)
            elif cell := _entombing(actor):
                await _break_free(actor, cell)
            elif short_of_air(actor):
                await surface(actor)
            else:
                await _flee(actor)
    finally:
        actor.rest()
    actor.body.controls = Controls(sneak=on_magma(actor.terrain, actor.world.motion))
    await actor.pause()


async def _break_free(actor: Actor, head: Pos) -> None:
    """Step aside if there is room. Otherwise dig out the head, and then the feet."""
    feet = block_at(actor.world.motion.position)
    room = filter(actor.grid.can_stand, (feet, *(beside(feet, side) for side in SIDES)))
    if (cell := next(room, None)) and await _struggle_to(actor, cell):
        await settle_on(actor, cell)
        return
    await break_for_air(actor, head)
    if _is_cube(actor, feet) and not is_somebodys(actor.grid, feet):
        await break_for_air(actor, feet)


async def _flee(actor: Actor) -> None:
    motion = actor.world.motion
    way = way_to_refuge(actor.grid, block_at((motion.x, motion.y + 0.2, motion.z)))
    for cell in way:
        if not await _struggle_to(actor, cell):
            return
    if way and not motion.in_water:
        await settle_on(actor, way[-1])
        return
    if not way and _may_linger(actor):
        if not await _walk_out(actor):
            actor.body.controls = Controls(sneak=True)
            await actor.until(lambda: not _may_linger(actor), _RETHINK_TICKS)
        return
    actor.body.controls = Controls(jump=True)
    # Diving again on half a breath would only bring the next escape sooner.
    patience = _BREATHING_TICKS if way else _FLAILING_TICKS
    await actor.until(lambda: actor.world.vitals.air >= FULL_AIR, patience)


def _may_linger(actor: Actor) -> bool:
    """Bubbles are air, and magma does not burn one who sneaks."""
    terrain, motion = actor.terrain, actor.world.motion
    return breathes_bubbles(terrain, motion) or (
        on_magma(terrain, motion) and not _is_wading(actor)
    )


def _is_wading(actor: Actor) -> bool:
    """Through something that harms or drowns whatever the floor is."""
    motion = actor.world.motion
    return motion.in_water or motion.in_lava or bool(actor.grid.flags(actor.feet) & HAZARD)


async def _walk_out(actor: Actor) -> bool:
    """By a way that was built: a door, a hatch, or the foot of a lift."""
    goal = refuge_goal(actor.grid, actor.feet)
    actor.manner = lambda _: Controls(sneak=True)
    try:
        route = await route_afoot(actor, goal, _WAY_OUT_NODES)
    finally:
        actor.manner = None
    if not (route.complete and route.legs and await walk_along(actor, route.legs)):
        return False
    await settle_on(actor, route.legs[-1].end)
    return True


async def _struggle_to(actor: Actor, cell: Pos) -> bool:
    motion, (x, y, z) = actor.world.motion, foot_of(cell)
    for _ in range(_STROKE_TICKS):
        if max(abs(motion.x - x), abs(motion.z - z)) < 0.3 and -0.2 < motion.y - y < 1:
            return True
        pilot = Pilot(actor.grid, motion)
        rise = motion.y < y + (0.6 if motion.in_lava else -0.05)
        steer = pilot.swim(x, y, z) if motion.in_water else pilot.towards(x, y, z, jump=rise)
        level = abs(motion.y - y) < 0.5  # a sneaker steps off no edge
        if level and on_magma(actor.terrain, motion) and _may_linger(actor):
            steer = steer._replace(controls=replace(steer.controls, jump=False, sneak=True))
        apply_steer(actor, steer)
        await actor.pause()
    return False


def _smothering(actor: Actor) -> Pos | None:
    """The block of gravel, sand or powder snow that the body is inside, the head's first."""
    motion = actor.world.motion
    for cell in (block_at(motion.eye), block_at((motion.x, motion.y + 0.2, motion.z))):
        if actor.grid.flags(cell) & FALLS or actor.terrain.name(cell) == "powder_snow":
            return cell
    return None


def _entombing(actor: Actor) -> Pos | None:
    """Any other block that the head is in: a tree has grown there, or a piston has pushed it."""
    if actor.world.tick - actor.connection.last_break < _SETTLED_TICKS:
        return None
    x, y, z = actor.world.motion.eye
    corners = {block_at((x + side, y, z + _HEAD)) for side in (-_HEAD, _HEAD)}
    corners |= {block_at((x + side, y, z - _HEAD)) for side in (-_HEAD, _HEAD)}
    inside = [cell for cell in corners if _is_cube(actor, cell)]
    choking = (cell for cell in inside if not actor.terrain.name(cell).endswith(_AIRY))
    return min(choking, key=lambda cell: (actor.distance(foot_of(cell)), cell), default=None)


def _is_cube(actor: Actor, pos: Pos) -> bool:
    blocks, state = actor.data.blocks, actor.terrain.get(*pos)
    return state != blocks.unloaded and blocks.boxes(state) == CUBE
