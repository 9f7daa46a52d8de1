"""Breaking, placing and using a block from where the body stands: check again, act, confirm."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from aiplayer.skills import status_effects
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import refusals
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, tool_choice
from aiplayer.skills.inventory.clicks import ANSWER_TICKS
from aiplayer.skills.inventory.tool_choice import TARGET_BLOCKS
from aiplayer_pathfinding.materials import FLOOR, SOLID, TILLED, WATER
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_pathfinding.sites.stands import submerged
from aiplayer_world.digging import counts_tool, dig_ticks, effect_factor
from aiplayer_world.geometry import Face, Pos, Vec, beside, block_at, centre, direction
from aiplayer_world.physics import Controls, eyes_in_water
from aiplayer_world.sight import REACH, Hit, aim, raycast

Keys = Callable[[], None]  # holds the keys for one tick of a dig

_FACING_TICKS, _STOPPING_TICKS = 30, 15
_STILL = 0.025  # blocks a tick
_SINKING_TICKS = 60
_SINK = Controls(sprint=True)  # does nothing by itself, but a body with no key held is kept afloat
_PAUSE_AFTER_BREAK = 6  # the game's own client idles five ticks, and starts on the sixth
_SECOND_THOUGHT_TICKS = 10  # in which a server may follow one report of a block with another
_STALE_ANSWER_TICKS = 40
_SILENT_TICKS = 20  # for a drop to show, where no block update comes
_EQUIP_TICKS = 4  # for a server to count the Efficiency of a tool just taken up
_DIG_TRIES = 2  # anti-cheat cancels the odd dig, where a claim refuses every one


@contextmanager
def _updates_at(actor: Actor, pos: Pos) -> Iterator[list[int]]:
    """Collects each state that the server reports for a block."""
    states: list[int] = []

    def heard(where: Pos, _old: int, new: int) -> None:
        if where == pos:
            states.append(new)

    actor.terrain.block_listeners.append(heard)
    try:
        yield states
    finally:
        actor.terrain.block_listeners.remove(heard)


async def stand_still(actor: Actor) -> None:
    motion = actor.world.motion
    actor.rest()
    await actor.until(
        lambda: math.hypot(motion.vx, motion.vz) < _STILL and (motion.on_ground or motion.in_water),
        _STOPPING_TICKS,
    )


def _sight_of(actor: Actor, pos: Pos) -> Hit:
    hit = aim(actor.terrain, actor.world.motion.eye, pos)
    if hit is None:
        raise Failure(Reason.OUT_OF_SIGHT, pos)
    return hit


async def _face(actor: Actor, pos: Pos) -> Hit:
    """Look at a block, and let the look reach the server before anything is done to it."""
    for _ in range(_FACING_TICKS):
        actor.body.look_at(_sight_of(actor, pos).point)
        await actor.pause()
        if hit := _under_crosshair(actor, pos):
            return hit
    raise Failure(Reason.OUT_OF_SIGHT, pos)


def _under_crosshair(actor: Actor, pos: Pos) -> Hit | None:
    """Where the look meets the block. A body that bobs or drifts moves after it has aimed."""
    motion = actor.world.motion
    hit = raycast(actor.terrain, motion.eye, direction(motion.yaw, motion.pitch), REACH, pos)
    return hit if hit and hit.pos == pos else None


async def break_block(
    actor: Actor,
    pos: Pos,
    *,
    bidden: bool = False,
    shears: bool = False,
    urgent: bool = False,
    footwork: Keys | None = None,
) -> None:
    """Break a block with the best tool. Only a bot that is buried alive skips the checks.

    `bidden` is for a built block that the caller has a right to, such as a ripe crop. With
    `footwork`, the body walks on meanwhile.
    """
    block = actor.terrain.name(pos)
    for _ in range(_DIG_TRIES):
        await status_effects.get_fit_to_dig(actor, block, urgent=urgent)
        await _take_tool(actor, block, shears)
        await (_aim_afoot(actor, pos, footwork) if footwork else _take_aim(actor, pos, urgent))
        if actor.terrain.name(pos) != block:
            raise Failure(Reason.CHANGED, pos)
        if not urgent:
            _check_may_change(actor, pos, bidden=bidden or _is_own_station(actor, pos))
            if not (bidden or _may_break(actor, pos, block)):
                raise Failure(Reason.UNSAFE, pos)
        if await _dig_until_confirmed(actor, pos, block, footwork):
            actor.grid.protection.note_consent(pos)
            return
    refusals.note_refused_dig(actor, pos)
    raise Failure(Reason.REFUSED, pos)


async def _take_aim(actor: Actor, pos: Pos, urgent: bool) -> None:
    actor.rest()
    if not urgent:
        await _take_a_stance(actor, pos)
    await actor.pause_until(actor.connection.next_dig)
    if actor.world.motion.on_ground:  # the game's client turns and first swings in one tick
        actor.body.look_at(_sight_of(actor, pos).point)
    else:
        await _face(actor, pos)


async def _aim_afoot(actor: Actor, pos: Pos, footwork: Keys) -> None:
    while actor.world.tick < actor.connection.next_dig:
        actor.body.look_at(_sight_of(actor, pos).point)
        footwork()
        await actor.pause()
    await _take_aim(actor, pos, urgent=actor.world.motion.on_ground)


async def _take_a_stance(actor: Actor, pos: Pos) -> None:
    await stand_still(actor)
    motion = actor.world.motion
    if _is_wading(actor):
        actor.body.controls = _SINK
        await actor.until(lambda: motion.on_ground, _SINKING_TICKS)
    elif submerged(actor.grid, pos):
        await actor.until(lambda: motion.on_ground or _tread_water(actor), _SINKING_TICKS)


def _is_wading(actor: Actor) -> bool:
    """In water so shallow that the body can stand on the bed, and dig five times as fast."""
    if not actor.world.motion.in_water:
        return False
    (x, y, z), flags = actor.feet, actor.grid.flags
    return bool(flags((x, y - 1, z)) & FLOOR) and not flags((x, y + 1, z)) & WATER


async def _dig_until_confirmed(actor: Actor, pos: Pos, block: str, footwork: Keys | None) -> bool:
    """False if the server kept the block.

    Some servers send the digger no block update. There, a new drop in the block confirms it.
    """
    known = set(actor.world.entities)
    actor.crew.claim(actor, [pos])  # for its drop
    _own_up_to(actor, pos)
    with _updates_at(actor, pos) as updates:
        ticks = await _dig(actor, pos, block, footwork)
        actor.connection.last_break = actor.world.tick
        is_plant = not actor.data.blocks.by_name[block].hardness  # the client does not idle then
        actor.connection.next_dig = actor.world.tick + (1 if is_plant else _PAUSE_AFTER_BREAK)
        actor.provenance.worked_at(centre(pos), actor.world.tick)
        heard = len(updates)

        def dropped() -> bool:
            return any(d.id not in known and block_at(d.origin) == pos for d in actor.world.drops())

        def gone() -> bool:
            """Gravel may have filled the cell again by the time that a stalled server speaks."""
            reported = map(actor.data.blocks.name, updates[heard:])
            return any(name != block for name in (actor.terrain.name(pos), *reported))

        # A slow server is still counting when we finish, and breaks the block later.
        patience = _SILENT_TICKS if actor.tuning.silent_digs else ANSWER_TICKS + ticks
        if await actor.until_told(lambda: gone() or dropped() or len(updates) > heard, patience):
            actor.connection.answered_after(actor.world.tick - actor.connection.last_break)
        if dropped() and (gone() or not actor.tuning.silent_digs):
            actor.tuning.silent_digs = not await actor.until(
                lambda: len(updates) > heard or gone(), _SECOND_THOUGHT_TICKS
            )
        if actor.tuning.silent_digs and len(updates) == heard and not gone():
            actor.terrain.set(*pos, actor.data.blocks.air)
        # The old block may have been the answer to the first swing, or to an early finish.
        return await actor.until_told(gone, _SECOND_THOUGHT_TICKS + ticks)


def _own_up_to(actor: Actor, pos: Pos) -> None:
    """Before a change, so that neither the bot nor a mate takes what comes of it for a build."""
    for listener in actor.dimension.before_change:
        listener(pos)
    state = actor.terrain.get(*pos)
    if not actor.grid.protection.builds.signs.made[state]:
        for each in (actor, *actor.crew.mates(actor)):
            each.grid.protection.builds.land.remember(pos, state)


def check_for_zone(actor: Actor, pos: Pos) -> None:
    if actor.landmarks.zone_at(pos):
        raise Failure(Reason.PROTECTED, pos)


def _check_may_change(actor: Actor, pos: Pos, *, bidden: bool) -> None:
    """On land that the server has refused before, only an order is tried."""
    check_for_zone(actor, pos)
    if not bidden and actor.grid.protection.closed(pos):
        raise Failure(Reason.REFUSED, pos)


def _is_own_station(actor: Actor, pos: Pos) -> bool:
    return actor.landmarks.stations.get(pos) == actor.terrain.name(pos)


def _may_break(actor: Actor, pos: Pos, block: str) -> bool:
    grid = actor.grid
    if _is_own_station(actor, pos):
        return True
    if grid.flags(pos) & SOLID and grid.may_clear(pos):
        return True
    if block not in TARGET_BLOCKS.of(actor):  # a plant that is in the way, or the bot's own torch
        return grid.may_clear(pos) and (pos in grid.own or not grid.off_limits(pos))
    if objection_to(grid, pos):
        return False
    if block not in actor.data.block_tags["logs"] or pos in grid.timber:
        return True
    return bool(tree_at(grid, pos)[1])


def _tread_water(actor: Actor) -> bool:
    """Keep the eyes just out of the water, from where most of the bed is in reach. True if low."""
    x, y, z = actor.world.motion.eye
    low = bool(actor.grid.flags(block_at((x, y - 0.3, z))) & WATER)
    actor.body.controls = Controls(jump=True) if low else _SINK
    return low


async def _take_tool(actor: Actor, block: str, shears: bool) -> None:
    tool = tool_choice.shears(actor) if shears else tool_choice.tool_for(actor, block)
    if shears and tool is None:
        raise Failure(Reason.NO_TOOL, item=block)
    if block in TARGET_BLOCKS.of(actor) and not actor.data.can_harvest(
        tool.item if tool else None, block
    ):
        raise Failure(Reason.NO_TOOL, item=block)
    if tool is None and not actor.data.can_harvest(None, block):
        tool_choice.before_rock_by_hand(actor)
    if tool:
        before = actor.inventory.held
        await clicks.hold(actor, lambda stack: stack == tool)
        if before is None or before.variant != tool.variant:
            # From 1.21 that takes a tick, and a dig that should end at once would never end.
            await actor.until(
                lambda: counts_tool(actor.world.vitals.attributes, tool), _EQUIP_TICKS
            )
        return
    # A pickup fills the first free slot, and a dig starts over when the hand's item changes.
    window = actor.inventory.player
    free = [number for number, slot in enumerate(window.hotbar) if not window.slots[slot]]
    if len(free) > 3:
        actor.body.select(free[-1])
    elif not await clicks.hold(
        actor, lambda s: bool(s and not carried.kind_of(actor, s).durability)
    ):
        await clicks.hold(actor, lambda stack: stack is None)


async def _dig(actor: Actor, pos: Pos, block: str, footwork: Keys | None) -> int:
    """Swing at the block until it is due to break, and return how many ticks that took."""
    world, body = actor.world, actor.body

    def ticks_needed() -> float:
        return dig_ticks(
            actor.data,
            block,
            actor.inventory.held,
            on_ground=world.motion.on_ground,
            underwater=eyes_in_water(actor.terrain, world.motion),
            effects=world.vitals.effects,
            stats=world.dig_stats,
        )

    if ticks_needed() == math.inf:
        raise Failure(Reason.UNSAFE if world.dig_stats.speed else Reason.NO_DIGGING, pos)
    hit, eye, began = _sight_of(actor, pos), world.motion.eye, world.tick
    body.start_dig(pos, hit.face, instant=ticks_needed() == 0)
    body.swing()
    if ticks_needed() == 0:
        return 0
    progress, held, overdue = 0.0, _held_item(actor), 0
    pace = _pace(actor)
    afloat = submerged(actor.grid, pos) and not world.motion.on_ground
    wading = _is_wading(actor)
    try:
        while True:
            if afloat:
                _tread_water(actor)
            elif wading:
                body.controls = _SINK
            elif footwork:
                footwork()
            await actor.pause()
            if actor.terrain.name(pos) != block or _held_item(actor) != held:
                raise Failure(Reason.CHANGED, pos)
            # The server counts the whole dig at the pace of its end, and would not accept it.
            if _pace(actor) < pace:
                raise Failure(Reason.CHANGED, pos)
            progress += 1 / max(ticks := ticks_needed(), 1)
            if progress >= body.progress_needed(ticks) - 1e-9:
                if _under_crosshair(actor, pos):
                    break
                if (overdue := overdue + 1) > _FACING_TICKS:
                    raise Failure(Reason.OUT_OF_SIGHT, pos)
            body.swing()
            if eye != world.motion.eye or progress >= 1:
                hit, eye = _sight_of(actor, pos), world.motion.eye
                body.look_at(_led(actor, hit.point) if footwork else hit.point)
    except BaseException:
        body.abort_dig(pos)
        raise
    finally:
        actor.rest()
    body.finish_dig(pos, hit.face)
    body.swing()  # after the finish, as the game's client does
    return world.tick - began


def _led(actor: Actor, point: Vec) -> Vec:
    """Where to look now, so as to look at the point after this tick's move."""
    motion = actor.world.motion
    return point[0] - motion.vx, point[1], point[2] - motion.vz


def _pace(actor: Actor) -> float:
    return effect_factor(actor.world.vitals.effects) * actor.world.dig_stats.speed


def _held_item(actor: Actor) -> str | None:
    return actor.inventory.held.item if actor.inventory.held else None


async def place_against(
    actor: Actor,
    support: Hit,
    pos: Pos,
    *,
    keep: bool = False,
    underfoot: bool = False,
    urgent: bool = False,
) -> None:
    """Place the held block into `pos`, by clicking the support that the body already faces.

    It stays the bot's own, to be taken away again. With `keep` it is a build like any other.
    Only an `urgent` one, against a monster or over a drop, may stand by somebody's build.

    A block placed `underfoot` in mid-jump is assumed at once, as the game's client does: the
    body would fall back through it before a distant server's answer came.
    """
    block = carried.kind_of(actor, actor.inventory.held).block
    if block is None:
        raise Failure(Reason.MISSING, pos)
    _check_may_change(actor, pos, bidden=keep)
    intrudes = not keep and actor.grid.off_limits(pos) and not actor.grid.may_fill(pos)
    if intrudes and not (urgent and actor.grid.flags(beside(pos, Face.DOWN)) & TILLED == 0):
        raise Failure(Reason.UNSAFE, pos)
    before = actor.terrain.get(*pos)
    if keep:
        actor.grid.protection.builds.land.forget(pos)
    else:
        _own_up_to(actor, pos)
    if underfoot:
        actor.terrain.set(*pos, actor.data.blocks.state(block))
    with _updates_at(actor, pos) as updates:
        actor.body.use_on_block(support.pos, support.face, support.point)
        actor.body.swing()
        await actor.until(lambda: updates, ANSWER_TICKS)
        if not updates:
            actor.terrain.set(*pos, before)
    # Some servers first repeat the old block, then report the new one. On a slow link, the old
    # one may even answer the click before, such as a hoe's.
    patience = _STALE_ANSWER_TICKS if keep else 5
    if not await actor.until(lambda: _is_form_of(actor.terrain.name(pos), block), patience):
        refusals.note_refused_place(actor, pos, telling=not (keep or underfoot))
        raise Failure(Reason.REFUSED, pos)
    actor.grid.protection.note_consent(pos)
    if not keep:
        actor.grid.claim(pos)
    if intrudes:
        actor.grid.scaffolding[pos] = actor.feet


def _is_form_of(placed: str, block: str) -> bool:
    """A torch or a sign on a wall becomes a block of another name, and so does new bamboo."""
    return block in (placed, placed.replace("wall_", ""), placed.removesuffix("_sapling"))


async def use_block(actor: Actor, pos: Pos) -> None:
    """Click a block that reacts: a station, a door."""
    await stand_still(actor)
    hit = await _face(actor, pos)
    actor.body.use_on_block(pos, hit.face, hit.point)
    actor.body.swing()
