"""Building a small house. Each pass compares the site with the plan, and mends what differs."""

import math
from functools import partial

from aiplayer.capabilities.building.placing import supported
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import NO_WAY, Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks, stations
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import route_afoot, walk
from aiplayer.skills.players.people import occupied, players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding import goals
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.materials import EMPTY, FLOOR
from aiplayer_pathfinding.sites.houses import ROOF, House, sites, weeds
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, block_at, foot_of

_PLANKS, _DOORS, _TORCH = "#planks", "#wooden_doors", "torch"
_SEARCH_RADII = (20, 44)  # blocks
_SITES_PER_TICK, _SITES_WALKED_TO = 50, 6
_PASSES = 4
_ABOUT_THE_SITE = 800  # nodes of a search
_SLOT_TICKS, _STEP_ASIDE_TICKS = 10, 400


async def choose(actor: Actor, size: int, near: Vec) -> House:
    """The best site that is clear of builds, zones and people, and can be walked to."""
    actor.doing(Stage.PROSPECTING)
    for radius in _SEARCH_RADII:
        cut_off: list[House] = []
        for number, house in enumerate(sites(actor.grid, block_at(near), size, radius)):
            if number % _SITES_PER_TICK == 0:
                await actor.pause()
            if any(math.dist(house.corner, other.corner) < size for other in cut_off):
                continue
            if not _is_free(actor, house):
                continue
            if (await route_afoot(actor, _site(house))).complete:
                return house
            cut_off.append(house)
            if len(cut_off) >= _SITES_WALKED_TO:
                break
    raise Failure(Reason.NO_SITE, block_at(near), radius=_SEARCH_RADII[-1])


def materials(actor: Actor, house: House) -> list[ItemGoal]:
    """What the backpack must hold to finish the house. Out of view, it has to go and look."""
    if not all(actor.terrain.loaded(x, z) for x, _, z in house.ring(0, 1)):
        return []
    planks = sum(map(len, _gaps(actor, house)))
    needs = {
        _PLANKS: planks,
        _DOORS: not _has_door(actor, house),
        _TORCH: not _is_lit(actor, house),
    }
    return [ItemGoal(item, int(count)) for item, count in needs.items() if count]


async def build(actor: Actor, house: House) -> None:
    """Go on from what stands. Returns on the doorstep, once every block has been checked."""
    await stations.pack_up(actor)
    for _ in range(_PASSES):
        actor.doing(Stage.APPROACHING, house.doorstep)
        if not await walk(actor, _site(house)):
            await travel(actor, _site(house))
        await _clear(actor, house)
        for course in _gaps(actor, house):
            await _lay(actor, course)
        await tidy_up(actor)
        if not any(_gaps(actor, house)):
            await _fit_out(actor, house)
        if not (wrong := faults(actor, house)):
            return
    raise Failure(Reason.UNFINISHED, wrong[0], cause=_cause_of(actor, wrong[0]))


def _site(house: House) -> goals.Goal:
    return goals.near(foot_of(house.doorstep), 2.5)


def _is_free(actor: Actor, house: House) -> bool:
    plot = house.layer(0, 1)
    columns = {(x, z) for x, _, z in house.layer(0, 2)}
    if any((math.floor(each.x), math.floor(each.z)) in columns for each in players(actor)):
        return False
    return not any(actor.grid.off_limits((x, y + up, z)) for x, y, z in plot for up in (-1, ROOF))


def _in_the_way(actor: Actor, house: House) -> list[Pos]:
    """Earth and weeds to be cleared. What somebody has put there meanwhile is left."""
    kinds, wild = actor.grid.materials, weeds(actor.data)
    porch = [house.doorstep, beside(house.doorstep, Face.UP)]
    rooms = [cell for height in range(ROOF + 1) for cell in house.layer(height)]
    apron = [cell for height in range(ROOF + 1) for cell in house.ring(height, 1)]
    get, planks = actor.terrain.get, members(actor.data, _PLANKS)
    # If a blast has taken all of the roof, the way up to it has to be opened again.
    roofless = not any(actor.terrain.name(cell) in planks for cell in house.ring(ROOF))
    return [
        *(c for c in house.over_the_steps() if roofless and actor.terrain.name(c) in planks),
        *(cell for cell in rooms + porch if kinds.natural[get(*cell)] or wild[get(*cell)]),
        *(cell for cell in apron if kinds.wild_leaves[get(*cell)] and cell not in porch),
        *(c for c in _floor(house) if wild[get(*c)] and not actor.grid.flags(c) & EMPTY),
    ]


def _floor(house: House) -> list[Pos]:
    return [*house.layer(-1), beside(house.doorstep, Face.DOWN)]


def _gaps(actor: Actor, house: House) -> list[list[Pos]]:
    """Where planks are still to go, in the order of laying: dips, then the walls and the roof."""
    kinds, get = actor.grid.materials, actor.terrain.get

    def firm(cell: Pos) -> bool:
        return bool(actor.grid.flags(cell) & FLOOR) and not kinds.foliage[get(*cell)]

    def laid(cell: Pos) -> bool:
        return firm(cell) and not kinds.natural[get(*cell)]

    dips = [cell for cell in _floor(house) if not firm(cell)]
    deeper = [under for cell in dips if actor.grid.flags(under := beside(cell, Face.DOWN)) & EMPTY]
    return [deeper, dips, *([c for c in course if not laid(c)] for course in house.courses())]


def _has_door(actor: Actor, house: House) -> bool:
    halves = house.door, beside(house.door, Face.UP)
    return all(actor.terrain.name(half) in actor.data.block_tags[_DOORS[1:]] for half in halves)


def _is_lit(actor: Actor, house: House) -> bool:
    return actor.terrain.name(house.torch) in (_TORCH, "wall_torch")


def _stands_open(actor: Actor, house: House) -> bool:
    return actor.terrain.properties(house.door).get("open") == "true"


def faults(actor: Actor, house: House) -> list[Pos]:
    """The blocks that are not as they should be."""
    done = _has_door(actor, house) and not _stands_open(actor, house)
    return [
        *_in_the_way(actor, house),
        *(cell for course in _gaps(actor, house) for cell in course),
        *([] if _is_lit(actor, house) else [house.torch]),
        *([] if done and actor.feet == house.doorstep else [house.door]),
    ]


def _cause_of(actor: Actor, fault: Pos) -> str:
    if occupied(actor, fault):
        return "in_the_way"
    wild = actor.grid.materials.natural[actor.terrain.get(*fault)]
    return "no_stand" if wild or actor.grid.flags(fault) & EMPTY else "taken"


async def _clear(actor: Actor, house: House) -> None:
    tried: set[Pos] = set()
    while cells := [cell for cell in _in_the_way(actor, house) if cell not in tried]:
        # From the top down, or sand would fall into what has been cleared.
        bare = [cell for cell in cells if beside(cell, Face.UP) not in cells]
        tried.add(cell := _handiest(actor, bare, Act.DIG))
        with _working_at(actor, cell):
            arrived = await walk(actor, work_goal(actor.grid, cell, Act.DIG), nodes=_ABOUT_THE_SITE)
            if arrived and cell in _in_the_way(actor, house):  # the walk may have brushed it aside
                await interaction.dig(actor, cell, bidden=True)


async def _lay(actor: Actor, course: list[Pos]) -> None:
    left = list(course)

    def solid(cell: Pos) -> bool:
        return bool(actor.grid.flags(cell) & FLOOR)

    def held_up() -> list[Pos]:
        return [c for c in left if actor.grid.flags(c) & EMPTY and supported(actor, c)]

    def ready() -> list[Pos]:
        return [cell for cell in held_up() if not occupied(actor, cell)]

    while held_up() and await actor.until(ready, _STEP_ASIDE_TICKS):
        # Above the eye, only the side of a neighbour can be clicked.
        abutting = [c for c in ready() if any(solid(beside(c, side)) for side in SIDES)]
        left.remove(cell := _handiest(actor, abutting or ready(), Act.PLACE))
        with _working_at(actor, cell):
            await _put(actor, _one_of(actor, _PLANKS), cell)
    if blocked := held_up():  # going on would wall them in, or leave no steps to the roof
        raise Failure(Reason.UNFINISHED, blocked[0], cause="in_the_way")


async def _put(actor: Actor, item: str, cell: Pos) -> None:
    if not await walk(actor, work_goal(actor.grid, cell, Act.PLACE), nodes=_ABOUT_THE_SITE):
        return
    held = actor.inventory.count(item)
    try:
        await interaction.put(actor, item, cell)
    except Failure as failure:
        if failure.reason is not Reason.REFUSED or not occupied(actor, cell):
            raise
        # It was an animal that walked in, and the cell is not to be shunned for that.
        actor.blacklist.add(Ban(Act.PLACE, cell, "refused"), 0)
        return
    # The backpack's update may come after the block's, and the hand may be empty by then.
    await actor.until(lambda: actor.inventory.count(item) < held, _SLOT_TICKS)


async def _fit_out(actor: Actor, house: House) -> None:
    """The torch, and then the door, which faces the way that whoever hangs it looks."""
    if actor.grid.flags(house.torch) & EMPTY:
        with _working_at(actor, house.torch):
            await _put(actor, _one_of(actor, _TORCH), house.torch)
    with _working_at(actor, house.door):
        if not await walk(actor, goals.exactly(house.doorstep)):
            return
        free = await actor.until(lambda: not occupied(actor, house.door), _STEP_ASIDE_TICKS)
        if free and actor.grid.flags(house.door) & EMPTY:
            await interaction.place(actor, _one_of(actor, _DOORS), house.door, keep=True)
            await actor.until(partial(_has_door, actor, house), clicks.ANSWER_TICKS)
        if _stands_open(actor, house):
            await block_actions.use_block(actor, house.door)
            await actor.until(lambda: not _stands_open(actor, house), clicks.ANSWER_TICKS)


def _handiest(actor: Actor, cells: list[Pos], act: Act) -> Pos:
    """The nearest cell that can be worked without a step, or else the nearest."""
    feet = actor.feet
    by_distance = sorted(cells, key=lambda cell: math.dist(cell, feet))
    in_reach = (cell for cell in by_distance if work_goal(actor.grid, cell, act).reached(feet))
    return next(in_reach, by_distance[0])


def _one_of(actor: Actor, family: str) -> str:
    """The kind in its hand, or else the one that it has most of: a wall is not a patchwork."""
    kinds, held = members(actor.data, family), actor.inventory.held
    if held and held.item in kinds:
        return held.item
    stock = actor.inventory.counts()
    item = max(sorted(kinds), key=lambda kind: stock[kind])
    if not stock[item]:
        raise Failure(Reason.MISSING, item=family)
    return item


def _working_at(actor: Actor, cell: Pos) -> tolerating:
    """A cell that cannot be got at now is left for the next pass."""
    actor.doing(Stage.BUILDING, cell)
    return tolerating(*NO_WAY, Reason.CHANGED, Reason.OUT_OF_SIGHT)
