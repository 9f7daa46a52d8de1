"""Finding a station that nobody is using or setting one up, and taking the bot's own along."""

import math
from collections.abc import Container
from functools import partial

from loguru import logger

from aiplayer.planning.resolver.steps import (
    BLAST_FURNACE,
    CAMPFIRE,
    FURNACE,
    SMITHING_TABLE,
    SMOKER,
    STONECUTTER,
    TABLE,
    Step,
)
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.blocks.refusals import PLOT_RADIUS
from aiplayer.skills.failure import Failure, Reason, tolerating
from aiplayer.skills.inventory import clicks, ownership, tool_choice
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer.skills.inventory.windows import close_window, closing_windows, is_gone, open_window
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.people import crowds_someone, looked_at_by, players
from aiplayer.skills.players.turn_taking import clear_of_mates
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.search import find_route
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.costs import FOLIAGE
from aiplayer_pathfinding.goals import OPEN_AIR, near
from aiplayer_pathfinding.sites.stands import niche, roomy_goal, station_spots, work_goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Face, Pos, beside, centre, foot_of
from aiplayer_world.inventory import Window
from aiplayer_world.search import blocks_around
from aiplayer_world.ticks import MINUTE

FURNACES = (FURNACE, BLAST_FURNACE, SMOKER)
# A campfire has no window, so there is no telling whose food lies on another's.
WINDOWS = {
    TABLE: ("crafting",),
    STONECUTTER: ("stonecutter",),
    SMITHING_TABLE: ("smithing", "legacy_smithing"),
    **{furnace: (furnace,) for furnace in FURNACES},
}
_KEEP_THINGS = {"chest": ("generic_9x3",), **{name: WINDOWS[name] for name in FURNACES}}

LIT_UNTIL = PerDimension[dict[Pos, int]](dict)  # the tick to which a furnace burns the bot's fuel
_ANSWER_DUE = PerDimension[dict[Pos, int]](dict)  # for a station that is being placed
_PASSED = PerDimension[dict[Pos, Pos]](dict)  # others' stations, with where it stood when near each

_SPOTS_TRIED = 7
_STILL_NEAR = 24  # blocks; one of its own that is further off is not gone back for
_SIDEWAYS, _UPWARDS = 16, 10  # blocks within which another's station is at hand: cellar to loft
_WORTH_GOING_BACK = 128  # blocks, at most
_WALK_NODES = 2_000
_DROP_TICKS = 10  # by which a drop may lag behind the change of its block
_AT_IT = 2  # blocks from a station
_ROLLS = 4  # blocks from where it stood, within which a station's drop is sought
_AT_THE_FIRE, _BRIEF_TICKS = 8, 400  # blocks; the work of about one furnace's stone


def own(actor: Actor) -> dict[str, Pos]:
    """The bot's own stations that still stand nearby."""
    return {actor.landmarks.stations[pos]: pos for pos in reversed(_own(actor))}


def placed(actor: Actor) -> dict[str, Pos]:
    """The stations nearby that the bot may work at: a free one, or else one that it cooks in."""
    busy = [pos for pos in actor.landmarks.loads if math.dist(pos, actor.feet) <= _STILL_NEAR]
    standing = {actor.terrain.name(pos): pos for pos in reversed(_free(actor) + busy)}
    return {name: pos for name, pos in standing.items() if name in (*WINDOWS, CAMPFIRE)}


def idle(actor: Actor, station: str) -> list[Pos]:
    """All of one kind nearby that the bot could begin to work at."""
    return [pos for pos in _free(actor) if actor.terrain.name(pos) == station]


def passed(actor: Actor) -> dict[str, Pos]:
    """Others' stations that it has been near and left behind, the nearest of each kind."""
    known, feet = _PASSED.of(actor), actor.feet
    for pos in [pos for pos in known if math.dist(pos, feet) > _WORTH_GOING_BACK]:
        del known[pos]
    furthest_first = sorted(known, key=lambda pos: -math.dist(pos, feet))
    standing = (pos for pos in furthest_first if actor.terrain.name(pos) in WINDOWS)
    free = (pos for pos in standing if _is_open_to_it(actor, pos) and not _in_use(actor, pos))
    return {actor.terrain.name(pos): pos for pos in free}


def is_lit(actor: Actor, pos: Pos) -> bool:
    return actor.terrain.properties(pos).get("lit") == "true"


async def open_station(actor: Actor, station: str) -> tuple[Pos, Window]:
    """Open one that stands free, or else the one that is carried. The caller closes it."""
    failure = Failure(Reason.MISSING, item=station)
    at_hand = ownership.stock(actor)[station] or station in placed(actor)
    if not at_hand and (left_behind := passed(actor).get(station)):
        await _go_back_to(actor, left_behind)
    for pos in idle(actor, station):
        try:
            return pos, await _open(actor, pos, station)
        except Failure as refusal:
            logger.debug("Passing over the {} at {}: {}", station, pos, refusal.reason.name)
            failure = refusal
    if not ownership.stock(actor)[station]:
        raise failure
    pos = await set_up(actor, station)
    return pos, await _open(actor, pos, station)


async def _go_back_to(actor: Actor, pos: Pos) -> None:
    stage = actor.stage
    await pack_up(actor)
    actor.doing(Stage.APPROACHING, pos)
    try:
        await travel(actor, near(foot_of(_PASSED.of(actor)[pos]), 2))
    except Failure:
        del _PASSED.of(actor)[pos]
        raise
    actor.doing(stage)
    if pos not in _free(actor):  # or the same trip would be planned again
        del _PASSED.of(actor)[pos]


async def _open(actor: Actor, pos: Pos, station: str) -> Window:
    """A station that fails is not counted on again for a while."""
    try:
        if pos not in actor.landmarks.stations and not await _can_walk_up_to(actor, pos):
            raise Failure(Reason.NO_ROUTE, pos)
        window = await open_window(actor, pos, (WINDOWS | _KEEP_THINGS)[station])
        if window is None:
            raise Failure(Reason.STATION, pos, station)
        if _holds_anything(window):
            actor.landmarks.stations.pop(pos, None)  # whoever filled it has a use for it
            raise Failure(Reason.CHANGED, pos, station)
    except Failure:
        close_window(actor)
        actor.blacklist.add(Ban(Act.USE, pos, "unusable"))
        raise
    return window


async def _can_walk_up_to(actor: Actor, pos: Pos) -> bool:
    tool_choice.brief_grid(actor)
    goal = work_goal(actor.grid, pos, Act.USE)
    search = find_route(actor.grid, actor.feet, goal, OPEN_AIR, FOLIAGE, _WALK_NODES)
    return (await actor.think(search)).complete


def _holds_anything(window: Window) -> bool:
    return any(window.slots[: window.storage.start])


def _own(actor: Actor) -> list[Pos]:
    """The nearest first. Those seen to be gone are forgotten, once their drop is too."""
    remembered, feet = actor.landmarks.stations, actor.feet
    gone = [pos for pos, station in remembered.items() if is_gone(actor, pos, [station])]
    for pos in gone:
        awaited = actor.world.tick < _ANSWER_DUE.of(actor).get(pos, 0)
        if not (awaited or _lying_at(actor, pos)):
            del remembered[pos]
    close = (pos for pos in remembered if pos not in gone and math.dist(pos, feet) <= _STILL_NEAR)
    return sorted(close, key=lambda pos: math.dist(pos, feet))


def _lying_at(actor: Actor, pos: Pos) -> Entity | None:
    """The drop of an own station that it has dug up."""
    items = _drops(actor, actor.landmarks.stations.get(pos, actor.terrain.name(pos)))
    drops = drops_of(actor, items, actor.world.tick - _DROP_TICKS)
    return next((drop for drop in drops if math.dist(drop.position, centre(pos)) < _ROLLS), None)


def _free(actor: Actor) -> list[Pos]:
    """Its own, then others' that show no sign of use."""
    mine, kinds = _own(actor), actor.data.blocks.mask(WINDOWS)
    around = blocks_around(actor.terrain, kinds, actor.feet, _SIDEWAYS, _UPWARDS)
    others = [pos for pos in around if pos not in mine and not _in_use(actor, pos)]
    for pos in others:
        stood = _PASSED.of(actor).get(pos, actor.feet)
        _PASSED.of(actor)[pos] = min(stood, actor.feet, key=partial(math.dist, pos))
    return [pos for pos in mine + others if _is_open_to_it(actor, pos)]


def _is_open_to_it(actor: Actor, pos: Pos) -> bool:
    barred = actor.blacklist.against(Act.USE, pos) or actor.landmarks.zone_at(pos)
    return pos not in actor.landmarks.loads and not barred


def _is_a_mates(actor: Actor, pos: Pos) -> bool:
    """It will be packed up without warning, or has a load that is being waited for."""
    return any(
        pos in mate.landmarks.stations or pos in mate.landmarks.loads
        for mate in actor.crew.mates(actor)
    )


def _in_use(actor: Actor, pos: Pos) -> bool:
    terrain = actor.terrain
    if _is_a_mates(actor, pos):
        return True
    if is_lit(actor, pos) and actor.world.tick >= LIT_UNTIL.of(actor).get(pos, 0):
        return True
    # A hopper makes a furnace part of a machine, and would carry off what the bot cooks.
    neighbours = (terrain.name(beside(pos, face)) for face in Face)
    if terrain.name(pos) in FURNACES and "hopper" in neighbours:
        return True
    return any(
        math.dist(player.position, centre(pos)) < _AT_IT
        or ((hit := looked_at_by(actor, player)) is not None and hit.pos == pos)
        for player in players(actor)
    )


async def pack_up(actor: Actor, but: Container[str | None] = ()) -> None:
    """Take the bot's stations along. One that cannot be had is left: another can be made."""
    left = [pos for pos in _own(actor) if actor.terrain.name(pos) not in but]
    while left:
        left.remove(pos := min(left, key=partial(math.dist, actor.feet)))
        await dig_up(actor, pos)
    for pos, station in list(actor.landmarks.stations.items()):
        if is_gone(actor, pos, [station]):
            await _pick_up(actor, pos, station)


async def pack_up_before(actor: Actor, step: Step) -> None:
    """Not for a few blocks dug beside a furnace, to which the bot comes back anyway."""
    by_a_load = any(math.dist(pos, actor.feet) <= _AT_THE_FIRE for pos in actor.landmarks.loads)
    if not (by_a_load and step.blocks and step.ticks <= _BRIEF_TICKS):
        await pack_up(actor)


async def dig_up(actor: Actor, pos: Pos, *, seen_empty: bool = False) -> None:
    """Break one station, if it is the bot's own and idle. `pack_up` gathers what has dropped."""
    station = actor.terrain.name(pos)
    if actor.landmarks.stations.get(pos) != station or pos in actor.landmarks.loads:
        return
    if pos in actor.landmarks.banks:
        return
    if actor.landmarks.zone_at(pos) or actor.blacklist.against(Act.DIG, pos):
        return
    tool = tool_choice.tool_for(actor, station)
    if not actor.data.can_harvest(tool.item if tool else None, station):
        return  # it would be destroyed, so it waits for a pickaxe
    actor.doing(Stage.PACKING, pos)
    try:
        if station in _KEEP_THINGS and not seen_empty:  # someone may have put things in
            with closing_windows(actor):
                await _open(actor, pos, station)
        await clicks.make_room(actor)
        if not clicks.has_room_for(actor, _drops(actor, station)):
            raise Failure(Reason.FULL)
        await clear_of_mates(actor, pos)
        await interaction.dig(actor, pos, bidden=True)
        await actor.until(lambda: _lying_at(actor, pos), _DROP_TICKS)
    except Failure as failure:
        logger.info("Leaving the {} at {}: {}", station, pos, failure.reason.name)
        actor.blacklist.add(Ban(Act.DIG, pos, "left standing"))


async def _pick_up(actor: Actor, pos: Pos, station: str) -> None:
    if _lying_at(actor, pos):
        with tolerating(Reason.FULL):
            await collect(actor, _drops(actor, station), actor.world.tick - _DROP_TICKS)
    actor.landmarks.stations.pop(pos, None)


def _drops(actor: Actor, station: str) -> frozenset[str]:
    return frozenset(drop.item for drop in actor.data.drops[station])


def is_in_the_way(actor: Actor, spot: Pos) -> bool:
    """Of a person; or so near a mate's station that one would pick up what the other packs."""
    theirs = (pos for mate in actor.crew.mates(actor) for pos in mate.landmarks.stations)
    return crowds_someone(actor, spot) or any(math.dist(pos, spot) < _ROLLS for pos in theirs)


def free_spots(actor: Actor) -> list[Pos]:
    """The cells in reach where a station is in nobody's way, the handiest first."""
    spots = station_spots(actor.grid, actor.world.motion)
    return [spot for spot in spots if not is_in_the_way(actor, spot)]


async def place(actor: Actor, station: str, spot: Pos) -> None:
    # Noted first: the routine may be stopped before the server has answered.
    actor.landmarks.stations[spot] = station
    _ANSWER_DUE.of(actor)[spot] = actor.world.tick + clicks.ANSWER_TICKS
    try:
        await interaction.place(actor, station, spot)
    except Failure:
        actor.landmarks.stations.pop(spot, None)
        raise
    del _ANSWER_DUE.of(actor)[spot]


async def set_up(actor: Actor, station: str) -> Pos:
    grid, motion = actor.grid, actor.world.motion
    refusals, crowded = 0, partial(is_in_the_way, actor)
    for _ in range(_SPOTS_TRIED):
        forbidden = actor.blacklist.against(Act.PLACE, actor.feet)
        if forbidden or motion.in_water or not motion.on_ground:
            await travel(actor, roomy_goal(grid, actor.feet, crowded))
        await settle_on(actor, actor.feet)
        await block_actions.stand_still(actor)
        spot = next(iter(free_spots(actor)), None)
        try:
            if spot:
                await place(actor, station, spot)
                return spot
            if (cell := niche(grid, actor.feet)) and not crowded(cell):
                await block_actions.break_block(actor, cell)
            else:
                await travel(actor, roomy_goal(grid, actor.feet, crowded))
        except Failure as failure:
            if failure.reason is Reason.MISSING:
                raise
            logger.debug("No place for the {} at {}: {}", station, spot, failure.reason.name)
            refusals += failure.reason is Reason.REFUSED
            # Once may be an animal in the way. Twice is protected land, which has to be left.
            if refusals > 1 and failure.reason is Reason.REFUSED:
                ban = Ban(Act.PLACE, actor.feet, "protected", radius=PLOT_RADIUS)
                actor.blacklist.add(ban, 30 * MINUTE)
    raise Failure(Reason.REFUSED if refusals > 1 else Reason.NO_ROOM, actor.feet, station)
