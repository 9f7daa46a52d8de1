"""What all chores need: getting there, picking things up, and blocks to build with."""

from collections.abc import Collection, Iterable

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import clicks, junk, tool_choice
from aiplayer.skills.inventory.collect import drops_of
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import is_underfoot, occupied
from aiplayer.skills.stage import BaseStage
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.goals import Goal
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.sites.stands import pickup_goal, work_goal
from aiplayer_pathfinding.sites.throws import resting_place
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.ticks import MINUTE

SHORT_WALK = 800  # nodes
_LANDING_TICKS, _PICKUP_TICKS = 12, 20
_MOST_MISSES, _TRIES = 6, 3
_PATIENCE = MINUTE // 4  # with an animal or a player in the way
_CAUSES = {Reason.PROTECTED: "not_mine", Reason.REFUSED: "refused_me", Reason.FULL: "pack_is_full"}


class TidyReason(BaseReason):
    UNTIDY = Remedy.GIVE_UP


class TidyStage(BaseStage):
    TOPPING = "taking down what is left of a tree"
    REPLANTING = "replanting"
    COVERING = "covering a hole"


def untidy(cause: str) -> Failure:
    return Failure(TidyReason.UNTIDY, cause=cause)


def why(failure: Failure) -> str:
    """The cause to give for leaving something as it is."""
    if failure.reason is TidyReason.UNTIDY:
        return str(failure.facts["cause"])
    return next((cause for each, cause in _CAUSES.items() if each is failure.reason), "no_stand")


async def go(actor: Actor, goal: Goal) -> None:
    """On foot if that can be done, as a way that is dug would be one more thing to tidy."""
    if not await walk(actor, goal):
        await travel(actor, goal)


async def place_from(
    actor: Actor, item: str, cell: Pos, stands: Goal, *, urgent: bool = False
) -> None:
    """Place a block that is to stay, but is no build: the bot may break it again."""
    for tries_left in reversed(range(_TRIES)):
        await go(actor, stands)
        if not await actor.until(lambda: not occupied(actor, cell), _PATIENCE):
            raise untidy("in_use")
        try:
            await interaction.place(actor, item, cell, urgent=urgent)
            return
        except Failure as failure:
            if failure.reason is not Reason.OUT_OF_SIGHT or not tries_left:
                raise
            actor.blacklist.lift("out of sight", cell)
            actor.blacklist.add(Ban(Act.PLACE, cell, "out of sight", stand=actor.feet))


async def pick_up(actor: Actor, items: Collection[str]) -> None:
    """Those drops nearby that can be walked to. What lies on a tree's crown is not climbed for."""
    while drops := drops_of(actor, items, actor.world.tick):
        if not await clicks.find_room(actor, items):
            return
        if not await _walk_over(actor, drops[0]):
            place = block_at(drops[0].position)
            actor.blacklist.add(Ban(Act.COLLECT, place, "out of reach"), MINUTE // 2)


async def _walk_over(actor: Actor, drop: Entity) -> bool:
    def gone() -> bool:
        return drop.id not in actor.world.entities

    await actor.until(lambda: gone() or actor.world.tick > drop.born + _LANDING_TICKS, MINUTE)
    spot = resting_place(actor.grid, drop.position, (0, 0, 0))
    near = spot and await walk(actor, pickup_goal(spot, 0.5), gone, SHORT_WALK)
    if taken := bool(near) and await actor.until_told(gone, _PICKUP_TICKS):
        await actor.pause()  # the slot update follows the pickup
    return taken


def spare_blocks(actor: Actor) -> int:
    return sum(junk.scaffolding(actor).values())


async def dig_up_blocks(actor: Actor, wanted: int, cells: Iterable[Pos]) -> None:
    """Dig these cells, in their order, until so many spare blocks are held."""
    misses = 0
    await pick_up(actor, junk.SCAFFOLDING)
    for cell in cells:
        if spare_blocks(actor) >= wanted or misses >= _MOST_MISSES:
            return
        tool_choice.brief_grid(actor)
        if not _yields_a_block(actor, cell) or objection_to(actor.grid, cell):
            continue
        if await strike(actor, cell):
            await actor.until(lambda: drops_of(actor, junk.SCAFFOLDING), _LANDING_TICKS)
            await pick_up(actor, junk.SCAFFOLDING)
        else:
            misses += 1


async def strike(actor: Actor, cell: Pos) -> bool:
    """Break a block from a stand close by that can be walked to. False if there is none."""
    goal = work_goal(actor.grid, cell, Act.DIG)
    if not (goal.reached(actor.feet) or await walk(actor, goal, nodes=SHORT_WALK)):
        return False
    try:
        await block_actions.break_block(actor, cell)
    except Failure:
        return False
    return True


def _yields_a_block(actor: Actor, cell: Pos) -> bool:
    block, data = actor.terrain.name(cell), actor.data
    if not any(drop.item in junk.SCAFFOLDING for drop in data.drops.get(block, ())):
        return False
    tool = tool_choice.tool_for(actor, block)
    return data.can_harvest(tool.item if tool else None, block) and not is_underfoot(actor, cell)
