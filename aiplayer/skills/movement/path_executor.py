"""Making one leg of a route: clear the way, lay its block or open its door, and steer."""

import math
from contextlib import suppress
from functools import partial

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.blocks.footwork import sidle
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.inventory.hiding_fodder import hide_fodder
from aiplayer.skills.movement import doors, shafts
from aiplayer.skills.movement.draining import drain, pile_on
from aiplayer.skills.movement.passages import apply_steer as apply_steer
from aiplayer.skills.movement.passages import make_passage
from aiplayer.skills.players.people import overlaps, players
from aiplayer.skills.routine import Stopped
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar import moves
from aiplayer_pathfinding.astar.leg import Leg, Pace
from aiplayer_pathfinding.astar.pace import LEGS_AHEAD, obstacles, pace_of
from aiplayer_pathfinding.astar.search import still_possible
from aiplayer_pathfinding.astar.shafts import SCROUNGE, SINK
from aiplayer_pathfinding.astar.steering import CLOSE_ENOUGH, Pilot, yaw_along
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.sites.closing_in import is_firm
from aiplayer_pathfinding.sites.stands import support_for, work_goal
from aiplayer_pathfinding.tight_spaces.latches import latch_of
from aiplayer_pathfinding.tight_spaces.passage import Passage
from aiplayer_world.collision import shifted, sweep
from aiplayer_world.geometry import Face, Pos, beside, foot_of
from aiplayer_world.motion import PRONE
from aiplayer_world.physics import Controls, Motion
from aiplayer_world.sight import Hit
from aiplayer_world.ticks import SECOND

_LEG_TICKS, _TICKS_PER_BLOCK_DOWN = 60, 5  # a fall or a dive takes the longer, the deeper
_SETTLING_TICKS, _JUMP_TICKS, _EDGING_TICKS = 25, 15, 30
_WITHIN_CELL = 0.21  # off the middle, with the body flush against a wall
_ON_THE_EDGE = 0.38  # off the middle, so that the block is still not underfoot
_THROUGH = 1.5  # blocks from a doorstep, to be past a leaf on the far side
_WITHIN_REACH = 5  # blocks
_STRAYED = 3.5  # blocks from the end of the leg, sideways


async def make_next_leg(actor: Actor, route: list[Leg]) -> None:
    """Make the first of the legs that are left, at a pace that suits those after it."""
    leg = route[0]
    if not still_possible(actor.grid, leg):
        raise Failure(Reason.CHANGED, leg.end)
    actor.route = route
    if isinstance(leg.move, Passage):
        await make_passage(actor, leg.move, route[1:], _doors_ahead(actor, route))
    else:
        await _make_leg(actor, leg, route[1 : 1 + LEGS_AHEAD])
    if actor.dimension.doors.ajar:
        await doors.put_back(actor, _doors_ahead(actor, route[1:]))
    actor.dimension.trail.visit(leg.end)
    if len(route) == 1 and actor.stage is Stage.RETURNING and shafts.fills_up(actor, leg.end):
        # An owner beside the mouth is in reach from inside the shaft.
        await make_next_leg(actor, [Leg(moves.PILLAR, leg.end, beside(leg.end, Face.UP))])


async def _make_leg(actor: Actor, leg: Leg, coming: list[Leg]) -> None:
    pace, blocked = pace_of(actor.grid, leg, coming), obstacles(actor.grid, leg)
    overhead = leg.end[0], leg.end[1] + 2, leg.end[2]
    # What the next jump needs dug is dug now, if it holds up sand: from here that falls beside it.
    if coming and overhead in obstacles(actor.grid, coming[0]) and pile_on(actor.grid, overhead):
        blocked += [overhead] * (overhead not in blocked)
    if blocked:
        await _clear_the_way(actor, leg, blocked)
    if leg.move is moves.ASCEND and shafts.fills_up(actor, leg.start, levels=1):
        top = beside(leg.start, Face.UP)
        await _make_leg(actor, Leg(moves.PILLAR, leg.start, top), [])
        leg = Leg(moves.WALK, top, leg.end)
    elif isinstance(leg.move, moves.Pillar):
        if leg.move is SCROUNGE:
            await shafts.scrounge(actor, leg.start)
        await _pillar(actor, leg)
    elif leg.move is moves.BRIDGE:
        await _bridge(actor, leg)
    elif leg.move is moves.PASS:
        await _pass_door(actor, leg)
        return
    elif isinstance(leg.move, moves.Leap):
        await _leap(actor, leg)
        return
    await _steer(actor, leg, pace)
    if leg.move is SINK:
        await shafts.cover(actor)


async def _clear_the_way(actor: Actor, leg: Leg, blocked: list[Pos]) -> None:
    x, y, z = leg.start
    pilot = Pilot(actor.grid, actor.world.motion)
    # Whatever is dug, no part of the body may be left standing on it.
    if max(map(abs, pilot.miss(x + 0.5, y, z + 0.5))) > _WITHIN_CELL:
        await settle_on(actor, leg.start)
    above = [cell for cell in blocked if (cell[0], cell[2]) == (x, z)]
    if any(cell[1] > y and pile_on(actor.grid, cell) for cell in above):
        raise Failure(Reason.UNSAFE, leg.end)
    if leg.move is SINK:
        if any(overlaps(player, leg.start) for player in players(actor)):
            raise Failure(Reason.UNSAFE, leg.end)
        for level in range(y - 1, leg.end[1] - 1, -1):
            actor.grid.own_shafts.open.add((x, level, z))
            actor.grid.own_shafts.note((x, level, z))
    ahead = [cell for cell in blocked if cell not in above]
    falls = any(set(pile_on(actor.grid, cell)) - set(blocked) for cell in ahead)
    for cell in above if falls else blocked:
        if actor.grid.flags(cell) & SOLID:  # snow goes with the block under it
            edging = _edging(actor, leg) if cell == leg.end == blocked[-1] else None
            await block_actions.break_block(actor, cell, footwork=edging)
    if falls:
        passage = [cell for cell in leg.move.passage(leg) if (cell[0], cell[2]) != (x, z)]
        await drain(actor, list(dict.fromkeys([*passage, *ahead])))
    # A shaft may begin at the end of a tunnel, for it is filled in on the way back.
    for cell in (leg.start,) if actor.grid.sinks else (leg.start, leg.end):
        if actor.grid.flags(floor := beside(cell, Face.DOWN)) & SOLID or cell == leg.end:
            actor.grid.keep(floor)


def _edging(actor: Actor, leg: Leg) -> block_actions.Keys | None:
    """While the next stair is dug, up to its edge: the step down then fits in the pause."""
    if leg.move is not moves.DESCEND or not is_firm(actor.grid, leg.start) or actor.manner:
        return None
    x, _, z = leg.beyond(_ON_THE_EDGE - 1)
    return partial(sidle, actor, (x, leg.start[1], z), leg.end)


async def settle_on(actor: Actor, feet: Pos) -> None:
    """Come to rest in the middle of a cell."""
    x, y, z = foot_of(feet)
    for _ in range(int(_SETTLING_TICKS * actor.grid.slowed)):
        pilot = Pilot(actor.grid, actor.world.motion)
        if math.hypot(*pilot.miss(x, y, z)) < CLOSE_ENOUGH:
            break
        apply_steer(actor, pilot.towards(x, y, z))
        await actor.pause()
    actor.rest()


async def _steer(actor: Actor, leg: Leg, pace: Pace) -> None:
    motion, corrections = actor.world.motion, actor.connection.corrections
    x, y, z = leg.point
    drop, furthest = max(leg.start[1] - leg.end[1], 0), max(_STRAYED, math.hypot(*leg.heading) + 1)
    for _ in range(int(_LEG_TICKS * actor.grid.slowed) + _TICKS_PER_BLOCK_DOWN * drop):
        pilot = Pilot(actor.grid, motion)
        if leg.move.arrived(pilot, leg, pace):
            return
        fell = motion.y < min(y, leg.start[1]) - 1.5
        if fell or math.hypot(x - motion.x, z - motion.z) > furthest:
            break
        if actor.connection.corrections != corrections:
            break
        apply_steer(actor, leg.move.steer(pilot, leg, pace))
        await actor.pause()
    actor.grid.stumbled = leg.end
    raise Failure(Reason.STUCK, leg.end)


async def _leap(actor: Actor, leg: Leg) -> None:
    try:
        await _steer(actor, leg, Pace())
    except Stopped:
        if moves.Leap.is_under_way(Pilot(actor.grid, actor.world.motion), leg):
            with suppress(Failure):
                await _steer(actor, leg, Pace())
        raise


async def _hold_scaffolding(actor: Actor, pos: Pos) -> None:
    item = shafts.filling_for(actor, pos)
    if item is None:
        raise Failure(Reason.MISSING, pos)
    await clicks.hold_item(actor, item)


async def _lay(actor: Actor, leg: Leg, support: Hit, pos: Pos) -> None:
    """What is laid in the open is noted, to be taken away. In a mine it is part of the trail."""
    outdoors = under_sky(actor.grid, leg.start)
    underfoot = isinstance(leg.move, moves.Pillar)
    await block_actions.place_against(actor, support, pos, underfoot=underfoot)
    actor.grid.own_shafts.open.discard(pos)
    if outdoors:
        actor.grid.scaffolding[pos] = leg.start
    elif underfoot:
        actor.grid.own_shafts.note(pos)


async def clear_behind(actor: Actor, coming: list[Leg]) -> None:
    """On the way home, take down the scaffolding in reach that the rest of the way does not use."""
    grid = actor.grid
    if not grid.scaffolding:
        return
    feet = actor.feet
    floors = {beside(cell, Face.DOWN) for cell in (feet, *(leg.end for leg in coming))}
    for pos in reversed(list(grid.scaffolding)):
        if pos in floors or math.dist(pos, feet) > _WITHIN_REACH or not grid.may_clear(pos):
            continue
        if work_goal(grid, pos, Act.DIG).reached(feet):
            await settle_on(actor, feet)
            with suppress(Failure):  # tidiness is never worth the trip
                await block_actions.break_block(actor, pos)


async def _pillar(actor: Actor, leg: Leg) -> None:
    motion, cell = actor.world.motion, leg.start
    await _hold_scaffolding(actor, cell)
    await settle_on(actor, cell)
    await block_actions.stand_still(actor)
    if not await actor.until(lambda: not any(overlaps(p, cell) for p in players(actor)), SECOND):
        raise Failure(Reason.CHANGED, leg.end)
    actor.body.look(motion.yaw, 90)
    actor.body.controls = Controls(jump=True)
    await actor.until(lambda: motion.y > cell[1] + 1.05, _JUMP_TICKS)
    actor.rest()
    support = support_for(actor.grid, motion.eye, cell)
    if support is None or motion.y < cell[1] + 1:
        raise Failure(Reason.STUCK, leg.end)
    await _lay(actor, leg, support, cell)


async def _bridge(actor: Actor, leg: Leg) -> None:
    motion, (x, y, z) = actor.world.motion, leg.end
    floor = (x, y - 1, z)
    await _hold_scaffolding(actor, floor)
    await settle_on(actor, leg.start)
    try:
        # Sneaking stops the body at the edge, from where the side of its own floor is in sight.
        actor.body.look(yaw_along(*leg.heading), 80)
        actor.body.controls = Controls(sneak=True)
        await actor.pause(2)
        actor.body.controls = Controls(forward=1, sneak=True)
        patience = int(_EDGING_TICKS * actor.grid.slowed)
        await actor.until(lambda: support_for(actor.grid, motion.eye, floor), patience)
        actor.body.controls = Controls(sneak=True)
        await actor.pause(4)
        support = support_for(actor.grid, motion.eye, floor)
        if support is None:
            raise Failure(Reason.STUCK, leg.end)
        actor.body.look_at(support.point)
        await actor.pause()
        await _lay(actor, leg, support, floor)
    finally:
        actor.rest()


async def _pass_door(actor: Actor, leg: Leg) -> None:
    door, (dx, dz) = moves.PASS.door(leg), leg.heading
    await _steer(actor, Leg(moves.WALK, leg.start, leg.start), Pace(careful=True))
    way = (dx / 2 * _THROUGH, 0.0, dz / 2 * _THROUGH)
    waist = Motion(*foot_of(leg.start)).box_in(PRONE)
    shut = sweep(actor.terrain, shifted(waist, 0.0, 0.5, 0.0), way) != way
    try:
        if shut:
            await hide_fodder(actor)
            await doors.swing(actor, latch_of(actor.terrain, door))
        await _steer(actor, leg, Pace(careful=True))
        actor.dimension.doors.flinched = None
    except (Stopped, Failure):  # a herd would walk out, or a monster in
        if actor.routine.preempted:
            if actor.dimension.doors.flinched == door:
                raise  # to shut it on the same foe again would only put off the fight
            actor.dimension.doors.flinched = door
        with suppress(Failure):
            await doors.await_clicks(actor)
            if actor.dimension.doors.ajar:
                ends = leg.end, leg.start
                await settle_on(actor, min(ends, key=lambda cell: actor.distance(foot_of(cell))))
                await block_actions.stand_still(
                    actor
                )  # until then it may be in the way of the leaf
                await doors.put_back(actor)
        raise


def _doors_ahead(actor: Actor, legs: list[Leg]) -> set[Pos]:
    """Those that must not be put back yet."""
    if not (ajar := actor.dimension.doors.ajar):
        return set()
    ahead = {moves.PASS.door(leg) for leg in legs if leg.move is moves.PASS}
    for leg in legs:
        if isinstance(leg.move, Passage):
            ahead |= leg.move.relies_on(ajar)
    return ahead
