"""Going from plant to plant, with as few steps as will do."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from itertools import product

from loguru import logger

from aiplayer.capabilities.farming.crossing import cross
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.routine import never
from aiplayer.skills.stage import BaseStage, Trait
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal, exactly
from aiplayer_pathfinding.materials import SOLID, WATER
from aiplayer_pathfinding.sites.fields import UP_AND_DOWN, WIDEST, field_cells
from aiplayer_pathfinding.sites.stands import eye_at, picks_up
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, foot_of
from aiplayer_world.search import blocks_around

_ARMS_LENGTH = 2  # blocks; what drops further off is seldom picked up in passing
_AT_HAND = tuple(product(range(-_ARMS_LENGTH, _ARMS_LENGTH + 1), repeat=2))
_WORTH_A_STAND = 4  # cells
_MOST_FAILED = 6  # cells in a row
_CAUSES = {
    **dict.fromkeys((*NO_WAY, Reason.OUT_OF_SIGHT, Reason.UNSAFE), "unreachable"),
    Reason.REFUSED: "refused",
    Reason.PROTECTED: "protected",
}


class FarmStage(BaseStage):
    SOWING = "sowing"
    FERTILISING = "spreading bone meal"
    AWAITING_GROWTH = "waiting for plants to grow", Trait.PATIENT | Trait.GIVES_WAY


def why_not(actor: Actor, cell: Pos) -> str | None:
    """The cause for which a cell is not to be tried now."""
    if closed := actor.grid.protection.closed(cell):
        return closed
    if (ban := actor.blacklist.against(Act.DIG, cell)) is None:
        return None
    return ban.reason if ban.reason in _CAUSES.values() else "unreachable"


def why_out_of_reach(actor: Actor, cell: Pos) -> str:
    """Of a plant to which there is no way. The two usual causes are the owner's to mend."""
    terrain, fence = actor.terrain, actor.grid.protection.enclosures.around(cell)
    if fence and actor.feet not in fence and fence.sure:
        gates = actor.data.blocks.mask(actor.data.block_tags["fence_gates"])
        near = blocks_around(terrain, gates, cell, WIDEST, UP_AND_DOWN)
        fenced = actor.data.blocks.mask(actor.data.block_tags["fences"])
        is_fence = blocks_around(terrain, fenced, cell, int(fence.spots.sum() ** 0.5) + 1, 1)
        if is_fence and all(fence.distance(gate) > 1 for gate in near):
            return "gateless"
    beds = set(field_cells(actor.grid, cell))
    rim = {beside(bed, side) for bed in beds for side in SIDES} - beds
    sunken = beds and all(actor.grid.flags(pos) & SOLID for pos in rim)
    return "sunken" if sunken and actor.feet not in beds else "unreachable"


async def attempt(actor: Actor, cell: Pos, work: Callable[[Pos], Awaitable[None]]) -> str | None:
    """The cause, if the work fails for one that holds only of this cell."""
    try:
        await work(cell)
    except Failure as failure:
        if failure.reason is Reason.CHANGED:
            return None
        if failure.reason not in _CAUSES:
            raise
        logger.debug("Gave up the plant at {}: {!r}", cell, failure)
        radius = 1 if failure.reason in NO_WAY else 0  # a search in vain takes seconds
        actor.blacklist.add(Ban(Act.DIG, cell, _CAUSES[failure.reason], radius=radius))
        return _CAUSES[failure.reason]
    return None


async def go_round(
    actor: Actor,
    cells: Iterable[Pos],
    work: Callable[[Pos], Awaitable[None]],
    enough: Callable[[], object] = never,
    before_moving_on: Callable[[], Awaitable[None]] | None = None,
) -> Counter[str]:
    """Work at each cell once, the nearest first. Returns how many were left out, by the cause."""
    left, missed, failed = set(cells), Counter[str](), 0
    start, field = actor.feet, frozenset(left)
    while left and not enough():
        feet = actor.feet
        # Leaning towards the start leaves no stragglers to come back for.
        cell = min(left, key=lambda c: (_remoteness(c, feet, start), c))
        if not (_is_at_hand(cell, feet) or failed or why_not(actor, cell)):
            if before_moving_on:
                await before_moving_on()
            await _take_a_stand(actor, cell, field, left)
        left.remove(cell)
        if cause := why_not(actor, cell):
            missed[cause] += 1
        elif actor.crew.taken(actor, cell):
            continue
        elif cause := await attempt(actor, cell, work):
            missed[cause] += 1
            if (failed := failed + 1) >= _MOST_FAILED:
                for each in sorted(left):
                    if not why_not(actor, each):
                        actor.blacklist.add(Ban(Act.DIG, each, cause, radius=_ARMS_LENGTH))
                return missed + Counter({cause: len(left)})
        else:
            failed = 0
    return missed


def _remoteness(cell: Pos, feet: Pos, start: Pos) -> float:
    return 0 if _is_at_hand(cell, feet) else math.dist(cell, feet) + 0.3 * math.dist(cell, start)


def _is_at_hand(cell: Pos, feet: Pos) -> bool:
    return max(abs(cell[0] - feet[0]), abs(cell[2] - feet[2])) <= _ARMS_LENGTH


async def _take_a_stand(actor: Actor, cell: Pos, field: frozenset[Pos], left: set[Pos]) -> None:
    """Go to where this cell and most others are at hand, if that is in the field."""

    def around(middle: Pos) -> set[Pos]:
        return {(middle[0] + dx, middle[1], middle[2] + dz) for dx, dz in _AT_HAND}

    stands = [it for it in sorted(around(cell) & field) if actor.grid.can_stand(it)]
    worth = {it: len(around(it) & left) - math.dist(it, actor.feet) / 2 for it in stands}
    stand = max(worth, key=worth.__getitem__, default=None)
    if stand is None or await cross(actor, foot_of(stand), lambda: actor.feet == stand):
        actor.rest()
    elif len(around(stand) & left) >= _WORTH_A_STAND:
        with tolerating(*NO_WAY):
            await travel(actor, exactly(stand), effort=1)


async def step_up_to(
    actor: Actor, cell: Pos, in_sight: Callable[[Vec], object], *, for_drops: bool = False
) -> None:
    """Stand beside a cell, at a place from which the work is `in_sight` of the eyes.

    `for_drops`, the cell must be one to walk into: not over a fence, nor down from a bank.
    """

    underfoot = actor.terrain.name(beside(cell, Face.DOWN)) == "farmland"  # no crop is in the way

    def accepts(feet: Pos) -> bool:
        if actor.grid.flags(feet) & WATER or (feet[::2] == cell[::2] and not underfoot):
            return False
        return (not for_drops or _is_open_to(actor, feet, cell)) and bool(in_sight(eye_at(feet)))

    at_hand = Goal(cell, accepts, radius=_ARMS_LENGTH, below=4, above=2)
    if at_hand.reached(actor.feet) and in_sight(actor.world.motion.eye):
        return
    try:
        await travel(actor, Goal(cell, accepts, radius=1, below=4, above=1), effort=1)
    except Failure as failure:
        if for_drops or failure.reason not in NO_WAY:
            raise
        await travel(actor, Goal(cell, accepts, radius=3, below=4, above=2), effort=1)


def _is_open_to(actor: Actor, feet: Pos, cell: Pos) -> bool:
    """What drops there is picked up from here, or after a step or two on the level."""
    if picks_up(foot_of(feet), foot_of(cell)):
        return True
    along_x, along_z = (range(min(feet[n], cell[n]), max(feet[n], cell[n]) + 1) for n in (0, 2))
    between = ((x, cell[1], z) for x in along_x for z in along_z)
    return feet[1] == cell[1] and not any(actor.grid.flags(pos) & SOLID for pos in between)
