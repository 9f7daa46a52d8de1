"""Looking for ore that is not known: by a branch mine at its level, or along cave walls."""

import math
from collections.abc import Callable, Collection

from aiplayer.capabilities.mining.crawl_mining import crawl_mine, pays_to_crawl
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy, tolerating
from aiplayer.skills.inventory import eat, tool_choice
from aiplayer.skills.movement.crawling import trapdoor
from aiplayer.skills.movement.explore import make_for, overland, searching
from aiplayer.skills.movement.passages import apply_steer
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.astar.frontier import SearchState, highest_ground, unseen_cave
from aiplayer_pathfinding.astar.steering import Steer, yaw_along
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal, exactly, over
from aiplayer_pathfinding.materials import SOLID
from aiplayer_pathfinding.mining.branches import (
    BAY,
    HOLE,
    Heading,
    ahead,
    fresh_ground,
    next_heading,
    peek_hole,
    probes,
    sides_of,
)
from aiplayer_pathfinding.mining.deposits import Deposit
from aiplayer_world.geometry import Pos
from aiplayer_world.physics import Controls
from aiplayer_world.sight import aim
from aiplayer_world.ticks import MINUTE

_BAYS_AT_A_TIME = 4  # then it looks at what else has become known
_DIGS_PER_BAY = 2 * (BAY + HOLE)
_ORES_OVERDUE = 30  # with so many expected and none found, this world has them at another height
_PEAK_ABOVE_LEVEL = 25  # blocks
_UNDERFOOT = 8  # blocks down, where the land ends below every level of the ore
# Caves get only a share of the search: this many ticks, and an eighth of the rest.
_CAVE_TICKS = 900
_SAME_MINE = 64  # blocks from its face, sideways
_LEANING_TICKS = 3
_MOST_PROBES = 10
_SPOILT = (Reason.OUT_OF_SIGHT, Reason.UNSAFE, Reason.CHANGED, Reason.REFUSED, Reason.PROTECTED)
# A scan sees through the rock, so a tunnel adds little to it: this world has run out of the ore.
_SEARCH_BY_SCAN = 6 * MINUTE
_TURNING_BACK = eat.STARVING + 2  # food; the climb to the sky takes about two
_FAIR_TRY = 2 * MINUTE


class SearchReason(BaseReason):
    OUT_OF_FOOD = Remedy.GIVE_UP


async def seek_ore(
    actor: Actor, search_state: SearchState, deposit: Deposit, found: Callable[[], object]
) -> bool:
    """Search for a while, or until `found`. False if there is nowhere left to look."""
    in_any_rock = not (deposit.mountains or deposit.cast)
    if actor.tuning.sight is Sight.SCAN and in_any_rock and search_state.ticks > _SEARCH_BY_SCAN:
        return False
    began = actor.world.tick - search_state.ticks

    def found_or_fail() -> object:
        if not (news := found()):
            _turn_back_if_hungry(actor, deposit, actor.world.tick - began)
        return news

    return await _seek(actor, search_state, deposit, found_or_fail)


async def _seek(
    actor: Actor, search_state: SearchState, deposit: Deposit, found: Callable[[], object]
) -> bool:
    with searching(actor, search_state):
        tool_choice.brief_grid(actor)
        if deposit.mountains and not search_state.on_mountain:
            if goal := _uphill(actor, search_state, deposit):
                await make_for(actor, goal, found)
            return goal is not None
        if search_state.barren > _ORES_OVERDUE * deposit.rock_per_ore:
            search_state.turn += 1
            search_state.barren, search_state.face = 0, None
        turn = search_state.turn % len(deposit.levels)
        levels = deposit.levels[turn:] + deposit.levels[:turn]
        if await _look_over_a_cave(actor, search_state, deposit, levels[0], found):
            return True
        face, feet = search_state.face, actor.feet
        if face is None or math.hypot(face[0] - feet[0], face[2] - feet[2]) > _SAME_MINE:
            levels += (feet[1] - _UNDERFOOT,)
            search_state.face = await actor.think(fresh_ground(actor.grid, feet, levels))
        if search_state.face is None:
            return False
        await _BranchMine(actor, search_state, deposit, found).work()
        return True


def _turn_back_if_hungry(actor: Actor, deposit: Deposit, searched: int) -> None:
    """While it has the strength for the way, unless the search has only just begun or paid."""
    world = actor.world
    if world.peaceful or world.vitals.food > _TURNING_BACK or searched < _FAIR_TRY:
        return
    if not eat.larder(actor, starving=True):
        item, minutes = actor.data.drops[deposit.blocks[0]][0].item, searched // MINUTE
        raise Failure(SearchReason.OUT_OF_FOOD, actor.feet, item, minutes=minutes)


def _uphill(actor: Actor, search_state: SearchState, deposit: Deposit) -> Goal | None:
    """To the highest ground in view if that is a mountain, or else on over the land."""
    peak = highest_ground(actor.grid)
    if peak is None or peak[1] < min(deposit.levels) + _PEAK_ABOVE_LEVEL:
        return overland(actor, search_state)
    search_state.on_mountain = True
    return over(peak[0], peak[2], 6)


async def _look_over_a_cave(
    actor: Actor, state: SearchState, deposit: Deposit, level: int, found: Callable[[], object]
) -> bool:
    """One that leads down to the level, or lies at it and may show the ore. False if none does."""
    if actor.grid.protection.caves.shunned:
        return False
    began = actor.world.tick
    roam = deposit.in_caves and state.roamed < _CAVE_TICKS + state.ticks // 8
    cave = await actor.think(unseen_cave(actor.dimension.sightings, actor.feet, level, roam))
    if cave:
        state.face = None
        await make_for(actor, exactly(cave), found)
        state.roamed += actor.world.tick - began
    return cave is not None


async def probe_vein(actor: Actor, vein: Collection[Pos], found: Callable[[], object]) -> None:
    """Dig the walls in reach behind which a vein that is mined out may go on, until `found`."""
    for _ in range(_MOST_PROBES):
        x, y, z = actor.feet
        walls = (cell for cell in probes(actor.grid, vein) if cell[1] >= y or cell[::2] != (x, z))
        cell = next((c for c in walls if aim(actor.terrain, actor.world.motion.eye, c)), None)
        if cell is None or not await _uncover(actor, cell) or found():
            return


async def _uncover(actor: Actor, cell: Pos) -> bool:
    with tolerating(*_SPOILT):
        await block_actions.break_block(actor, cell)
        return True
    return False


class _BranchMine:
    def __init__(
        self, actor: Actor, state: SearchState, deposit: Deposit, found: Callable[[], object]
    ) -> None:
        self.actor = actor
        self.deposit = deposit
        self.state = state
        self.found = found

    async def work(self) -> None:
        actor, state = self.actor, self.state
        for _ in range(_BAYS_AT_A_TIME):
            if not ((face := state.face) and await self.reach(face)):
                return
            tool_choice.brief_grid(actor)
            if await self.crawl(face):
                return
            heading = next_heading(actor.grid, face, state.heading)
            for side in sides_of(heading or state.heading) if not self.deposit.cast else ():
                if not await self.peek(face, side):
                    return
            if heading is None:
                actor.blacklist.add(Ban(Act.EXPLORE, face, "dead end", radius=BAY))
                state.face = None
                return
            state.heading, state.face = heading, ahead(face, heading, BAY)
            state.barren += _DIGS_PER_BAY

    async def crawl(self, face: Pos) -> bool:
        """False if it is to go on upright. Where it has failed to crawl, it does so for a while."""
        actor = self.actor
        if not (trapdoor(actor) and pays_to_crawl(actor, self.deposit, face[1])):
            return False
        if actor.blacklist.against(Act.PLACE, face):
            return False
        with tolerating(*_SPOILT, Reason.STUCK, Reason.MISSING):
            return await crawl_mine(actor, self.state, self.found)
        actor.blacklist.add(Ban(Act.PLACE, face, "stuck", radius=BAY))
        return True

    async def reach(self, face: Pos) -> bool:
        actor = self.actor
        if actor.feet == face:
            return not self.found()
        goal = Goal(face, lambda _: True, buried=math.dist(face, actor.feet) > BAY)
        if await make_for(actor, goal, self.found):
            return not self.found()
        if actor.blacklist.against(Act.EXPLORE, face):
            self.state.face = None
        return False

    async def peek(self, feet: Pos, side: Heading) -> bool:
        """False if that turned something up."""
        actor = self.actor
        for cell in peek_hole(actor.grid, feet, side):
            if not aim(actor.terrain, actor.world.motion.eye, cell):
                await self.lean(feet, side)
            if not await _uncover(actor, cell):
                break
            if self.found():
                return False
        return True

    async def lean(self, feet: Pos, side: Heading) -> None:
        """Against the wall, the arm reaches a block further. The pause after a dig pays for it."""
        actor = self.actor
        if actor.grid.flags(ahead(feet, side, 1)) & SOLID:
            apply_steer(actor, Steer(yaw_along(*side), Controls(forward=1)))
            await actor.until(lambda: actor.world.motion.hit_wall, _LEANING_TICKS)
            actor.rest()
