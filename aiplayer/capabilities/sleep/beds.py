"""Sleeping, so that the night can pass: in a free bed nearby, or in one that the bot carries."""

from collections.abc import Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import NO_WAY, BaseReason, Failure, Reason, Remedy, tolerating
from aiplayer.skills.inventory import ownership, stations
from aiplayer.skills.inventory.clicks import ANSWER_TICKS
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import crowds_someone, occupied
from aiplayer.skills.routine import never
from aiplayer.skills.stage import BaseStage, Stage, Trait
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.goals import Goal, over
from aiplayer_pathfinding.materials import EMPTY, FLOOR, SOLID, WATER
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import SIDES, Face, Pos, beside
from aiplayer_world.search import blocks_around
from aiplayer_world.state import NIGHT

_SIDEWAYS, _UP_AND_DOWN = 32, 8  # blocks within which a bed is looked for
BED_TICKS = 40  # between two looks for a bed
_BEDS_TRIED = 4
_DUSK = 1200  # ticks before nightfall, which are waited out
_STORM_TICKS = 1200  # in bed by day, when no dawn will come
_CLOCK_TICKS = 40  # the server tells the time once a second
_WAKING_TICKS = 20  # a stopped routine may not wait much longer
_BEDSIDE = 2  # blocks; the game lets nobody in from further than 3
_REFUSALS = {
    "block.minecraft.bed.no_sleep": "daytime",
    "block.minecraft.bed.not_safe": "monsters",
    "block.minecraft.bed.occupied": "bed_taken",
    "block.minecraft.bed.obstructed": "bed_blocked",
    "block.minecraft.bed.too_far_away": "bed_blocked",
}
_OF_ONE_BED = ("bed_taken", "bed_blocked", "bed_refused")  # another bed may do


class SleepReason(BaseReason):
    CANNOT_SLEEP = Remedy.GIVE_UP


class SleepStage(BaseStage):
    SLEEPING = "sleeping", Trait.PATIENT


async def sleep(actor: Actor, in_bed: Callable[[], None], also_near: Pos | None = None) -> bool:
    """Return in the morning, with its own bed in the backpack again. False if it has no bed."""
    dusk = NIGHT.start - _DUSK <= actor.world.time_of_day < NIGHT.start
    if dusk and actor.world.dimension == "overworld" and not actor.world.sleepers:
        actor.doing(Stage.WAITING)
        await actor.until(lambda: actor.world.night, 2 * _DUSK)
        await actor.pause(_CLOCK_TICKS)
    if also_near and not beds_at_hand(actor):
        for bed in free_beds(actor, also_near)[:1]:
            actor.doing(Stage.APPROACHING, bed)
            with tolerating(*NO_WAY, Reason.LOCKED):
                await travel(actor, over(bed[0], bed[2], _SIDEWAYS // 2))
    cause = await sleep_nearby(actor, in_bed)
    if cause and cause != "no_bed":
        raise Failure(SleepReason.CANNOT_SLEEP, cause=cause)
    return not cause


def no_need_to_make_one(actor: Actor, owner: Callable[[], Pos | None]) -> Callable[[], bool]:
    """A test of whether a bed has come free since, near the bot or its owner, or dawn has come."""

    def in_view() -> set[Pos]:
        return {bed for at in (actor.feet, owner()) if at for bed in free_beds(actor, at)}

    known = in_view()

    def no_need() -> bool:
        if actor.world.tick % BED_TICKS:
            return False
        return bool(in_view() - known) or not (actor.world.night or actor.world.sleepers)

    return no_need


async def sleep_nearby(
    actor: Actor, in_bed: Callable[[], None], unless: Callable[[], object] = never
) -> str | None:
    """The cause if it could not sleep. It gets up early once `unless` holds."""
    if actor.world.dimension != "overworld":
        return "explodes"
    if not (cause := await _lie_down_somewhere(actor)):
        in_bed()
        cause = await _stay_in_bed(actor, unless)
    if not actor.data.item_tags["beds"].isdisjoint(actor.landmarks.stations.values()):
        await stations.pack_up(actor)
    return cause


async def _lie_down_somewhere(actor: Actor) -> str | None:
    """The cause of a refusal, or None once in bed. By day a thunderstorm may allow it."""
    cause = None
    for bed in free_beds(actor, actor.feet)[:_BEDS_TRIED]:
        if (cause := await _lie_down(actor, bed)) not in _OF_ONE_BED:
            return cause
    if not (actor.world.night or actor.world.sleepers):
        return "daytime"
    if own := _carried_bed(actor):
        return await _lie_down(actor, await _put_up(actor, own))
    return cause if cause == "bed_refused" else "no_bed"  # there, its own would fare no better


def beds_at_hand(actor: Actor) -> set[Pos | str]:
    return {*free_beds(actor, actor.feet), *filter(None, [_carried_bed(actor)])}


def _carried_bed(actor: Actor) -> str | None:
    return next(filter(ownership.stock(actor).get, sorted(actor.data.item_tags["beds"])), None)


def free_beds(actor: Actor, around: Pos) -> list[Pos]:
    blocks = actor.data.blocks
    free = blocks.where("part", "foot") & blocks.where("occupied", "false")
    return blocks_around(actor.terrain, free, around, _SIDEWAYS, _UP_AND_DOWN)


async def _lie_down(actor: Actor, bed: Pos) -> str | None:
    actor.doing(Stage.APPROACHING, bed)
    bedside = Goal(bed, work_goal(actor.grid, bed, Act.USE).accepts, _BEDSIDE, 1, 1)
    if not await walk(actor, bedside):
        return "bed_blocked"
    vitals = actor.world.vitals
    notices: list[str] = []

    def refusal() -> str | None:
        return next((_REFUSALS[key] for key in notices if key in _REFUSALS), None)

    actor.events.notice.append(notices.append)
    try:
        await block_actions.use_block(actor, bed)
        await actor.until(lambda: vitals.sleeping or refusal(), ANSWER_TICKS)
    finally:
        actor.events.notice.remove(notices.append)
    return None if vitals.sleeping else refusal() or "bed_refused"


async def _stay_in_bed(actor: Actor, unless: Callable[[], object]) -> str | None:
    """Others may keep the night going. Not every server wakes a sleeper when it ends by itself."""
    world, by_night = actor.world, actor.world.night
    actor.doing(SleepStage.SLEEPING)

    def over() -> object:
        return not world.vitals.sleeping or (by_night and not world.night) or unless()

    try:
        await actor.until(over, len(NIGHT) + _DUSK if by_night else _STORM_TICKS)
    finally:
        if world.vitals.sleeping:
            actor.body.wake()
            await actor.until(lambda: not world.vitals.sleeping, _WAKING_TICKS)
    rose = await actor.until(lambda: not world.night or unless(), _CLOCK_TICKS)
    return None if rose else "woken"


async def _put_up(actor: Actor, bed: str) -> Pos:
    """A bed's head lies beyond the cell clicked, in the way that the bot looks."""

    def foot_from(feet: Pos) -> Pos | None:
        for side in SIDES:
            foot = beside(feet, side)
            if _room_for_half(actor, foot) and _room_for_half(actor, beside(foot, side)):
                return foot
        return None

    roomy = Goal(actor.feet, lambda feet: foot_from(feet) is not None, _SIDEWAYS, 16, 16)
    if not await walk(actor, roomy) or (foot := foot_from(actor.feet)) is None:
        raise Failure(Reason.NO_ROOM, actor.feet, bed)
    x, y, z = actor.feet
    head = 2 * foot[0] - x, y, 2 * foot[2] - z
    # First, as the routine may be stopped before the server answers. The head is what drops.
    actor.landmarks.stations[head] = bed
    await interaction.place(actor, bed, foot)
    await actor.until(lambda: actor.terrain.name(head) == bed, _CLOCK_TICKS)
    actor.grid.claim(head)  # or the ground around would pass for somebody's home
    return foot


def _room_for_half(actor: Actor, cell: Pos) -> bool:
    flags = actor.grid.flags
    level = flags(cell) & (EMPTY | WATER) == EMPTY and flags(beside(cell, Face.DOWN)) & FLOOR
    if not level or flags(beside(cell, Face.UP)) & SOLID:
        return False
    return not (actor.grid.off_limits(cell) or occupied(actor, cell) or crowds_someone(actor, cell))
