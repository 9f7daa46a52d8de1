"""When the chests are full: asking, or with the owner's leave making another beside them."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import product

from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.capabilities.storage import chests, shelving
from aiplayer.capabilities.storage.containers import CHESTS, OWN_CHEST, StorageReason
from aiplayer.jobs.effects import Lot
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import goals_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.inventory.windows import return_to
from aiplayer.skills.players.people import occupied
from aiplayer_pathfinding.materials import EMPTY, FLOOR, HAZARD, SOLID, WATER
from aiplayer_pathfinding.sites.side_spots import is_corridor
from aiplayer_world.geometry import SIDES, Face, Pos, beside, centre
from aiplayer_world.sight import aim

QUESTION = "may_take_chests"  # "you may make more chests" answers it too
_BESIDE = 5  # blocks from the full one
_SPOTS_TRIED = 4
# How the names end of what somebody has to get at, and so has no chest put before it.
_KEPT_CLEAR = (
    *("door", "gate", "bed", "ladder", "stairs", "plate", "rail", "sign", "table", "furnace"),
    *("smoker", "chest", "barrel", "box", "hopper", "anvil", "stand", "farmland", "wire"),
)


def note_leave(actor: Actor, owners: Iterable[str], given: bool) -> None:
    for owner in owners or [""]:
        actor.landmarks.leaves[_key(owner)] = given


def _leave(actor: Actor) -> bool | None:
    """None until they have been asked. Of several owners, one may say no."""
    words = {actor.landmarks.leaves.get(_key(owner)) for owner in actor.job.serving or [""]}
    return False if False in words else True in words or None


def _key(owner: str) -> str:
    return f"more chests {owner.casefold()}".strip()


async def store(
    actor: Actor, task: Task, recovery: Recovery, goods: Counter[str], stored: Counter[str]
) -> None:
    """Deposit it all. Where an order names its chest, no other will do."""
    target = stored + goods
    while True:
        try:
            return await shelving.deposit(actor, target - stored, stored)
        except Failure as full:
            if full.reason is not Reason.CHEST_FULL or chests.are_named(actor) or not full.place:
                raise
            if (leave := _leave(actor)) is None and task.sender:
                raise Failure(Reason.CHEST_FULL, full.place, question=QUESTION) from None
            if not leave:
                raise
            counted = task.goods.goals or (task.job and task.job.effects().deposits[:1] != (Lot(),))
            kept = target - stored if counted else Counter[str]()
            await _add_a_chest(actor, task, recovery, full.place, kept)
            if not counted:  # some of the wood has become the chest
                target &= stored + actor.inventory.counts()


async def _add_a_chest(
    actor: Actor, task: Task, recovery: Recovery, full: Pos, goods: Counter[str]
) -> None:
    """The goods are kept out of its making."""
    if not _spots(actor, full):
        raise Failure(StorageReason.NO_PLACE_FOR_A_CHEST, full)
    await obtain(actor, task, list(goals_in(goods + Counter([OWN_CHEST]))), recovery)
    await stations.pack_up(actor)
    await return_to(actor, full, CHESTS)
    for spot in _spots(actor, full)[:_SPOTS_TRIED]:
        # It is listed first, as the routine may be stopped before the server has answered.
        chests.allow(actor, spot)
        actor.landmarks.grants["chest", spot] = tuple(map(str.casefold, actor.job.serving))
        with tolerating(*NO_WAY, Reason.OUT_OF_SIGHT, Reason.REFUSED, Reason.CHANGED):
            await interaction.put(actor, OWN_CHEST, spot)
            actor.note("say", saying="chest_added", place=spot)
            return
        actor.landmarks.chests.pop(spot, None)
    raise Failure(StorageReason.NO_PLACE_FOR_A_CHEST, full)


def _spots(actor: Actor, full: Pos) -> list[Pos]:
    """The best first: in its row or against a wall, and near."""
    x, y, z = full
    around = range(-_BESIDE, _BESIDE + 1)
    cells = ((x + dx, y + dy, z + dz) for dx, dy, dz in product(around, (0, -1, 1, -2), around))
    facing = actor.terrain.properties(full).get("facing")
    across = 0 if facing in ("east", "west") else 2

    def cost(pos: Pos) -> float:
        walled = any(actor.grid.flags(beside(pos, side)) & SOLID for side in SIDES)
        return math.dist(pos, full) + 2 * (pos[across] != full[across]) + 2 * (not walled)

    return sorted((pos for pos in cells if _suits(actor, pos, full)), key=cost)


def _suits(actor: Actor, pos: Pos, full: Pos) -> bool:
    """Beside a chest it would join that one, so there is a gap. No wall lies between the two."""
    grid, terrain = actor.grid, actor.terrain
    floor, lid = grid.flags(beside(pos, Face.DOWN)), grid.flags(beside(pos, Face.UP))
    if grid.flags(pos) & (EMPTY | WATER) != EMPTY or floor & (FLOOR | HAZARD) != FLOOR:
        return False
    if lid & SOLID or actor.landmarks.zone_at(pos) or is_corridor(grid, pos):
        return False
    if any(terrain.name(beside(pos, face)).endswith(_KEPT_CLEAR) for face in Face):
        return False
    return not occupied(actor, pos) and bool(
        aim(terrain, centre(beside(pos, Face.UP)), full, 2 * _BESIDE)
    )
