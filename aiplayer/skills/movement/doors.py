"""Swinging doors, hatches and gates, by hand or by their switches, and putting them back."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.inventory.clicks import ANSWER_TICKS
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.tight_spaces.latches import Latch, doors_wired_to, grip, latch_of
from aiplayer_world.collision import shifted
from aiplayer_world.geometry import Box, Face, Pos, Vec, beside, block_at, centre, direction
from aiplayer_world.inventory import OFF_HAND
from aiplayer_world.physics import Controls
from aiplayer_world.sight import REACH, raycast
from aiplayer_world.switches import held_ticks, is_on, plate_box, switchgear
from aiplayer_world.ticks import MINUTE

_AIMING_TICKS = 10
_CIRCUIT_TICKS = 20  # for repeaters and torches, on top of the server's answer
_RESET_TICKS = 30  # a button that is down takes no click
_IN_FLIGHT_TICKS = 6  # for the answer to a click that may have been sent
_MOST_AJAR = 16
_NEARER = 4  # blocks


async def swing(actor: Actor, latch: Latch) -> None:
    """Have the thing stand as the latch says. What will not swing back by itself is noted."""
    terrain, handle = actor.terrain, latch.handle
    if held_ticks(terrain.name(handle)):
        actor.dimension.doors.switched = latch.door, actor.feet
    if latch.is_swung(terrain):
        return
    if not _is_set(actor, latch.door) and (plate := _plate_for(actor, latch.door)):
        # Some servers let no stranger press a plate, and a hand is quicker than a long wait.
        patience = ANSWER_TICKS if handle == plate else _CIRCUIT_TICKS
        await _await_swing(actor, latch, plate, True, patience)
    if not (latch.is_swung(terrain) or switchgear(actor.data).plates[terrain.get(*handle)]):
        if terrain.name(handle).endswith("_button"):
            await _hold_until(actor, lambda: not _is_set(actor, handle), _RESET_TICKS)
        else:
            _note_ajar(actor, latch)
        wanted = not _is_set(actor, handle)
        await _click(actor, handle)
        await _await_swing(actor, latch, handle, wanted, ANSWER_TICKS)
    if latch.is_swung(terrain):
        return
    if handle != latch.door:
        actor.blacklist.add(Ban(Act.USE, handle, "dead"), 2 * MINUTE)
        await _restore(actor, latch)
    raise Failure(Reason.STUCK, latch.door)


async def _await_swing(actor: Actor, latch: Latch, handle: Pos, wanted: bool, ticks: int) -> None:
    if await _hold_until(actor, lambda: _is_set(actor, handle) == wanted, ticks):
        await _hold_until(actor, lambda: latch.is_swung(actor.terrain), _CIRCUIT_TICKS)


async def put_back(actor: Actor, needed: Collection[Pos] = ()) -> None:
    """Swing back what is in reach, but for the doors at `needed`."""
    for latch in list(actor.dimension.doors.ajar):
        if _is_as_found(actor, latch):
            del actor.dimension.doors.ajar[latch]
        elif latch.door not in needed and _may_restore(actor, latch):
            await _restore(actor, latch)


def overdue(actor: Actor, anew: bool = False) -> list[Latch]:
    """What is still not as it was found, and has not been given up.

    With `anew`, also what was given up from much further off than the bot is now.
    """
    swung = actor.dimension.doors
    swung.told_of = {latch: at for latch, at in swung.told_of.items() if latch in swung.ajar}
    return [
        latch
        for latch in swung.ajar
        if latch not in swung.told_of or (anew and _has_come_nearer(actor, latch))
        if not (_is_as_found(actor, latch) or _plate_for(actor, latch.door))
    ]


def _is_as_found(actor: Actor, latch: Latch) -> bool:
    """Land that is out of view proves nothing."""
    in_view = actor.terrain.loaded(latch.handle[0], latch.handle[2])
    return in_view and _is_set(actor, latch.handle) == actor.dimension.doors.ajar[latch]


def _has_come_nearer(actor: Actor, latch: Latch) -> bool:
    then, now = (
        math.dist(latch.door, at) for at in (actor.dimension.doors.told_of[latch], actor.feet)
    )
    return now < then - _NEARER


def give_up(actor: Actor, latch: Latch) -> None:
    told = latch in actor.dimension.doors.told_of
    actor.dimension.doors.told_of[latch] = actor.feet
    item = actor.data.blocks.name(latch.leaves[0][1])
    if not told and actor.terrain.name(latch.door) in (item, "unloaded"):
        actor.note("say", saying="left_open", item=item, place=latch.door)


async def await_clicks(actor: Actor) -> None:
    """A click that was on its way when the work stopped may yet swing something."""
    ajar = actor.dimension.doors.ajar
    await _hold_until(
        actor,
        lambda: all(_is_set(actor, each.handle) != ajar[each] for each in ajar),
        _IN_FLIGHT_TICKS,
    )


def _note_ajar(actor: Actor, latch: Latch) -> None:
    ajar = actor.dimension.doors.ajar
    if not any(latch.handle == other.handle for other in ajar):
        ajar[latch] = _is_set(actor, latch.handle)
    if len(ajar) > _MOST_AJAR:
        del ajar[next(iter(ajar))]


def _is_set(actor: Actor, pos: Pos) -> bool:
    """Whether a door is open, or a switch is on."""
    if (opened := actor.terrain.properties(pos).get("open")) is not None:
        return opened == "true"
    return is_on(actor.data.blocks, actor.terrain.get(*pos))


def _plate_for(actor: Actor, door: Pos) -> Pos | None:
    """A plate that works this door, and that the body presses."""
    terrain, plates = actor.terrain, switchgear(actor.data).plates
    box = x0, y, z0, x1, _, z1 = actor.world.motion.box
    for cell in {block_at((x, y + 0.01, z)) for x in (x0, x1) for z in (z0, z1)}:
        pressed = plates[terrain.get(*cell)] and _overlap(box, plate_box(cell))
        if pressed and door in doors_wired_to(actor.data, terrain, cell):
            return cell
    return None


def _may_restore(actor: Actor, latch: Latch) -> bool:
    terrain, motion = actor.terrain, actor.world.motion
    if math.dist(motion.eye, centre(latch.handle)) > REACH + 1:
        return False
    if not switchgear(actor.data).hinged[terrain.get(*latch.door)]:
        return False
    if _is_set(actor, latch.door) and _plate_for(actor, latch.door):
        return False  # it shuts when the plate comes up
    leaves = latch_of(terrain, latch.door).leaves
    boxes = [shifted(box, *pos) for pos, state in leaves for box in terrain.blocks.boxes(state)]
    hit = grip(actor.data, terrain, motion.eye, latch.handle)
    if hit is None or any(_overlap(motion.box, box) for box in boxes):
        return False
    # A lever that is pulled through its own doorway would lock the bot in.
    return latch.handle == latch.door or not _passes_through(actor, hit.point, dict(leaves))


def _passes_through(actor: Actor, point: Vec, cells: Collection[Pos]) -> bool:
    eye, steps = actor.world.motion.eye, 8 * math.ceil(REACH)
    line = (
        [a + (b - a) * n / steps for a, b in zip(eye, point, strict=True)] for n in range(steps)
    )
    return any(block_at((x, y, z)) in cells for x, y, z in line)


async def _restore(actor: Actor, latch: Latch) -> None:
    as_found = actor.dimension.doors.ajar.get(latch)
    if as_found is None:
        return
    if _is_set(actor, latch.handle) != as_found:
        with suppress(Failure):  # it is tried again when next in reach
            await _click(actor, latch.handle)
            del actor.dimension.doors.ajar[latch]  # so that a stop does not click a second time
            await _hold_until(actor, lambda: _is_set(actor, latch.handle) == as_found, ANSWER_TICKS)


async def _click(actor: Actor, pos: Pos) -> None:
    """Unlike `acts.use_block`, this works on a ladder. A sneaker needs both hands empty."""
    motion, height = actor.world.motion, actor.world.motion.y
    _hover(actor, height)
    may_sneak = actor.body.controls.sneak and await _empty_hands(actor)
    for _ in range(_AIMING_TICKS):
        _hover(actor, height, may_sneak)
        if (hit := grip(actor.data, actor.terrain, motion.eye, pos)) is None:
            await actor.pause()
            continue
        actor.body.look_at(hit.point)
        await actor.pause()
        seen = raycast(
            actor.terrain, motion.eye, direction(motion.yaw, motion.pitch), REACH, hit.pos
        )
        if seen and seen.pos == hit.pos:
            hit = seen if actor.data.blocks.boxes(actor.terrain.get(*hit.pos)) else hit
            actor.body.use_on_block(hit.pos, hit.face, hit.point)
            actor.body.swing()
            return
    raise Failure(Reason.OUT_OF_SIGHT, pos)


async def _empty_hands(actor: Actor) -> bool:
    if actor.inventory.player.slots[OFF_HAND]:
        return False
    return await clicks.hold(actor, lambda stack: stack is None)


async def _hold_until(actor: Actor, condition: Callable[[], object], ticks: int) -> bool:
    height = actor.world.motion.y
    return await actor.until(lambda: condition() or _hover(actor, height), ticks)


def _hover(actor: Actor, height: float, may_sneak: bool = True) -> bool:
    """Keep to a height on a ladder or in water, and unburnt. Always False, to serve in a wait."""
    motion = actor.world.motion
    hot = actor.terrain.name(beside(actor.feet, Face.DOWN)) == "magma_block"
    actor.body.controls = Controls(
        jump=not (motion.on_ground or hot) and motion.y < height, sneak=hot and may_sneak
    )
    return False


def _overlap(a: Box, b: Box) -> bool:
    return all(a[axis] < b[axis + 3] - 1e-6 and b[axis] < a[axis + 3] - 1e-6 for axis in range(3))
