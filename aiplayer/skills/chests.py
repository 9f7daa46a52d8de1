"""Taking from and putting into the chests and barrels that the owner has allowed."""

import math
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from aiplayer.planning.steps import Step
from aiplayer.skills import clicks
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.people import eye_of, looked_at_by
from aiplayer.skills.windows import closing_windows, is_gone, open_window, return_to
from pathfinding.blacklist import Act, Ban
from world.entities import Entity
from world.geometry import Face, Pos, beside, block_at
from world.inventory import Window
from world.search import blocks_around
from world.sight import aim

_AGES = ("", "exposed_", "weathered_", "oxidized_")
# Not a trapped chest: there is no knowing what opening it sets off.
CHESTS = frozenset(
    {"chest", "barrel", *(f"{wax}{age}copper_chest" for wax in ("", "waxed_") for age in _AGES)}
)
_WINDOWS = tuple(f"generic_9x{rows}" for rows in range(1, 7))  # plugins resize them
_NEAR_A_PLAYER, _A_STOREY = 8, 4  # blocks, sideways and up or down
_CLOCKWISE = {"north": Face.EAST, "east": Face.SOUTH, "south": Face.WEST, "west": Face.NORTH}
_UNUSABLE = (*NO_WAY, Reason.OUT_OF_SIGHT, Reason.CHEST_LOCKED, Reason.UNREADABLE)


def known(actor: Actor) -> dict[Pos, Mapping[str, int]]:
    """What may be taken, as last seen, from the chests that have not failed lately."""
    remembered = ((pos, actor.landmarks.chests[pos]) for pos in _usable(actor))
    return {pos: contents for pos, contents in remembered if contents is not None}


def unseen(actor: Actor) -> list[Pos]:
    """Allowed chests that the bot has yet to look into, the nearest first."""
    return [pos for pos in _usable(actor) if actor.landmarks.chests[pos] is None]


def is_chest(actor: Actor, pos: Pos) -> bool:
    return actor.terrain.name(pos) in CHESTS


def forget(actor: Actor, pos: Pos) -> None:
    """Withdraw the leave to use a chest, whichever half of it was allowed."""
    for half in (pos, _other_half(actor, pos)):
        if half:
            actor.landmarks.chests.pop(half, None)


def meant_by(actor: Actor, player: Entity) -> Pos | None:
    """The chest that a player looks at, or else the nearest that they can see."""
    hit = looked_at_by(actor, player)
    if hit and is_chest(actor, hit.pos):
        pos: Pos | None = hit.pos
    else:
        eye, kinds = eye_of(player), actor.data.blocks.mask(CHESTS)
        near = blocks_around(
            actor.terrain, kinds, block_at(player.position), _NEAR_A_PLAYER, _A_STOREY
        )
        pos = next((pos for pos in near if aim(actor.terrain, eye, pos, _NEAR_A_PLAYER)), None)
    other = pos and _other_half(actor, pos)
    return other if other in actor.landmarks.chests else pos


async def look_into(actor: Actor, pos: Pos) -> None:
    async with _opened(actor, pos):
        pass


async def withdraw(actor: Actor, step: Step) -> None:
    """Take exactly the step's count. If the chest has less, take that, and say so."""
    assert step.chest
    taken: Counter[str] = Counter()
    async with _opened(actor, step.chest) as window:
        while (short := step.count - taken[step.item]) > 0:
            sources = clicks.slots_with(actor, step.item, _own_slots(window))
            source = next((s for s in sources if (it := window.slots[s]) and it.plain), None)
            if source is None:
                raise Failure(Reason.NOT_IN_CHEST, step.chest, step.item)
            await clicks.make_room_for(actor, {step.item: short})
            if not clicks.room_for(actor, step.item):
                raise Failure(Reason.FULL, item=step.item)
            if not await clicks.move(actor, source, window.storage, short, taken):
                raise Failure(Reason.CHEST_LOCKED, step.chest)  # a plugin lets it look, and no more


async def deposit(
    actor: Actor, goods: Counter[str], stored: Counter[str], chest: Pos | None = None
) -> None:
    """Put goods into one chest, or into the nearest with room, counting them in `stored`."""
    allowed = _usable(actor) or _by_distance(actor)  # one that failed may say why again
    target = stored + goods
    failure = Failure(Reason.NO_CHEST)
    for pos in [chest] if chest else allowed:
        try:
            async with _opened(actor, pos) as window:
                for item in goods:
                    await _put_in(actor, window, item, target[item], stored)
        except Failure as refusal:
            if refusal.reason not in (*_UNUSABLE, Reason.CHEST_GONE):
                raise
            failure = refusal
            continue
        if not (left := target - stored):
            return
        if not any(clicks.slots_with(actor, item) for item in left):
            raise Failure(Reason.MISSING, item=next(iter(left)))
        failure = Failure(Reason.CHEST_FULL, pos)
    raise failure


async def _put_in(
    actor: Actor, window: Window, item: str, up_to: int, stored: Counter[str]
) -> None:
    while (short := up_to - stored[item]) > 0 and (sources := clicks.slots_with(actor, item)):
        if not await clicks.move(actor, sources[0], _own_slots(window), short, stored):
            return


@asynccontextmanager
async def _opened(actor: Actor, pos: Pos) -> AsyncIterator[Window]:
    """However the visit ends, what the chest then holds is remembered."""
    chests = actor.landmarks.chests
    if pos not in chests:
        raise Failure(Reason.NO_CHEST)
    actor.doing(Stage.AT_CHEST, pos)
    try:
        with closing_windows(actor):
            window = await _open(actor, pos)
            try:
                yield window
            finally:
                if pos in chests:  # the owner may have had it forgotten meanwhile
                    forget(actor, pos)  # with both halves listed, everything would count twice
                    chests[pos] = _contents(window)
    except Failure as failure:
        if is_gone(actor, pos, CHESTS):
            chests.pop(pos, None)
            raise Failure(Reason.CHEST_GONE, pos) from failure
        if failure.reason in _UNUSABLE:
            actor.blacklist.add(Ban(Act.USE, pos, "unusable"))
        raise


async def _open(actor: Actor, pos: Pos) -> Window:
    if not await return_to(actor, pos, CHESTS):
        raise Failure(Reason.CHEST_GONE, pos)
    if window := await open_window(actor, pos, _WINDOWS):
        return window
    unread = actor.inventory.open and not actor.inventory.open.syncs
    raise Failure(Reason.UNREADABLE if unread else Reason.CHEST_LOCKED, pos)


def _own_slots(window: Window) -> range:
    return range(window.storage.start)


def _contents(window: Window) -> dict[str, int]:
    contents: Counter[str] = Counter()
    for slot in _own_slots(window):
        if (stack := window.slots[slot]) and stack.plain:
            contents[stack.item] += stack.count
    return dict(contents)


def _by_distance(actor: Actor) -> list[Pos]:
    feet = actor.feet
    return sorted(actor.landmarks.chests, key=lambda pos: math.dist(pos, feet))


def _usable(actor: Actor) -> list[Pos]:
    return [
        pos
        for pos in _by_distance(actor)
        if not is_gone(actor, pos, CHESTS) and not actor.blacklist.against(Act.USE, pos)
    ]


def _other_half(actor: Actor, pos: Pos) -> Pos | None:
    state = actor.terrain.properties(pos)
    if not is_chest(actor, pos) or state.get("type") not in ("left", "right"):
        return None
    side = _CLOCKWISE[state["facing"]]
    return beside(pos, side if state["type"] == "left" else side.opposite)
