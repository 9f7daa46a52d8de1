"""Making a leg of the fine search, stride by stride."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement import doors
from aiplayer.skills.routine import Stopped
from aiplayer_pathfinding.astar.leg import Leg
from aiplayer_pathfinding.astar.steering import Steer
from aiplayer_pathfinding.tight_spaces.fine_steering import Strider, approach, rests_on
from aiplayer_pathfinding.tight_spaces.fittings import BUBBLES, GROUND, WEB
from aiplayer_pathfinding.tight_spaces.latches import nearest_first
from aiplayer_pathfinding.tight_spaces.passage import Passage
from aiplayer_pathfinding.tight_spaces.strides import Spot, Stride
from aiplayer_world.geometry import Pos
from aiplayer_world.motion import HEIGHT

_STRIDE_TICKS, _TICKS_PER_LEVEL, _WEB_TICKS = 50, 12, 100
_LINING_UP_TICKS, _TAKE_OFF = 30, 0.04  # blocks off the mark
_HAIR = 0.0125  # blocks between a leaf and a body in the middle of its cell
_STRAYED = 2.0  # blocks, sideways
_LOOKAHEAD = 4  # legs
_WALKING_PITCH = 10  # degrees down


def apply_steer(actor: Actor, steer: Steer) -> None:
    actor.body.look(steer.yaw, _WALKING_PITCH)
    actor.body.controls = steer.controls


async def make_passage(
    actor: Actor, passage: Passage, coming: Sequence[Leg], spared: set[Pos]
) -> None:
    """`spared` are the doors that stay as they are."""
    left, onward = list(passage.strides), []
    for leg in coming[:_LOOKAHEAD]:
        if not isinstance(leg.move, Passage):
            break
        onward += leg.move.strides
    try:
        while left:
            await _make_stride(actor, left[0], left[1:] + onward, spared)
            del left[0]
    except Stopped:
        # A lift is ridden to its end, and a doorway is left, so that the door can be shut.
        with suppress(Failure):
            await doors.await_clicks(actor)
            if passage.braves or any(each.is_swung(actor.terrain) for each in left[0].latches):
                for stride in left:
                    await _make_stride(actor, stride, [], spared)
            await doors.put_back(actor)
        raise
    except Failure:
        await doors.put_back(actor)
        raise


async def _make_stride(
    actor: Actor, stride: Stride, onward: list[Stride], spared: set[Pos]
) -> None:
    motion, corrections = actor.world.motion, actor.connection.corrections
    if stride.start.latches - stride.latches:
        await _make_room(actor, stride.start)
    if actor.dimension.doors.ajar and not stride.start.kind & BUBBLES:
        await doors.put_back(actor, spared | {latch.door for latch in stride.latches})
    for latch in nearest_first(stride.latches - stride.start.latches, stride.start.point):
        await doors.swing(actor, latch)
    if not all(latch.is_swung(actor.terrain) for latch in stride.latches):
        raise Failure(Reason.CHANGED, stride.end.cell)  # it has shut again
    flowing = list(takewhile(lambda after: _flows_into(stride, after), onward))
    straight = takewhile(lambda after: _heading(after) == _heading(stride), flowing)
    strider = Strider(actor.grid, stride, len(list(straight)) * stride.level, bool(flowing))
    if stride.leap:
        await _line_up(actor, stride, strider)
    (x, y, z), start = stride.end.point, stride.start
    ticks = _STRIDE_TICKS + _TICKS_PER_LEVEL * abs(y - start.y)
    ticks += _WEB_TICKS * bool((start.kind | stride.end.kind) & WEB)
    furthest = math.hypot(x - start.x / 10, z - start.z / 10) + _STRAYED
    for _ in range(int(ticks * actor.grid.slowed)):
        if strider.arrived(motion):
            return
        fell = motion.y < min(y, start.y) - 1.5
        if fell or math.hypot(x - motion.x, z - motion.z) > furthest:
            break
        if actor.connection.corrections != corrections:
            break
        apply_steer(actor, strider.steer(motion))
        await actor.pause()
    raise Failure(Reason.STUCK, stride.end.cell)


async def _make_room(actor: Actor, spot: Spot) -> None:
    """Stand exactly where a leaf that swings in the same cell does not catch the body."""
    motion, (x, _, z) = actor.world.motion, spot.point
    for _ in range(_LINING_UP_TICKS if motion.on_ground else 0):
        if max(abs(x - motion.x), abs(z - motion.z), abs(motion.vx), abs(motion.vz)) < _HAIR:
            return
        apply_steer(actor, approach(actor.grid, motion, x, z, _HAIR / 2))
        await actor.pause()


async def _line_up(actor: Actor, leap: Stride, strider: Strider) -> None:
    """Nothing is risked on a leap that physics does not bear out from where the body really is."""
    motion, mark = actor.world.motion, strider.start
    for _ in range(_LINING_UP_TICKS):
        ready = motion.on_ground and rests_on(actor.grid, motion, mark, _TAKE_OFF)
        if ready and strider.lands(motion, actor.world.vitals.can_sprint):
            return
        apply_steer(actor, approach(actor.grid, motion, mark.x, mark.z, _TAKE_OFF / 2))
        await actor.pause()
    raise Failure(Reason.STUCK, leap.end.cell)


def _flows_into(stride: Stride, after: Stride) -> bool:
    """Whether speed may be carried into a later stride."""
    alike = after.latches == stride.latches and (after.height == HEIGHT or stride.height < HEIGHT)
    return after.level and alike and bool(after.end.kind & GROUND)


def _heading(stride: Stride) -> tuple[int, int]:
    return stride.end.x - stride.start.x, stride.end.z - stride.start.z
