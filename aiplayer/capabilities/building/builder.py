"""Making the world match a blueprint. Each pass compares the two, and mends what differs."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from aiplayer.capabilities.building import handwork, materials
from aiplayer.capabilities.building.clearing import clear_site, in_the_way
from aiplayer.capabilities.building.placing import supported
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.people import occupied, overlaps, players
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding import goals
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.blueprints.blueprint import Blueprint, BuildStep, need_at
from aiplayer_pathfinding.blueprints.wants import Need
from aiplayer_pathfinding.materials import FLOOR
from aiplayer_world.geometry import SIDES, Pos, beside, foot_of
from aiplayer_world.ticks import SECOND

_FRUITLESS_PASSES, _MOST_PASSES = 3, 40
_AT_THE_SITE = 2.5  # blocks from the doorstep
_STEP_ASIDE_TICKS, _FLOW_TICKS = 20 * SECOND, 4 * SECOND
_PUSH_TICKS, _MOST_PUSHES = 2 * SECOND, 20
_ACTS = {Need.DIG: Act.DIG, Need.PLACE: Act.PLACE}


async def construct(bot: JobContext, blueprint: Blueprint) -> None:
    """Get what it takes, and go on from what stands. Returns on the doorstep, with all checked."""
    actor, fewest, fruitless = bot.actor, math.inf, 0
    for _ in range(_MOST_PASSES):
        await actor.pause()  # choosing the site, or comparing it, has taken much of this tick
        if not blueprint.is_in_view(actor.grid):
            await _go_to_site(actor, blueprint)
        if in_the_way(actor, blueprint):
            await materials.fetch(bot, blueprint, await materials.before_clearing(bot, blueprint))
            await _go_to_site(actor, blueprint)
            await clear_site(actor, blueprint)
        await materials.fetch(bot, blueprint, materials.bill(actor, blueprint))
        await _go_to_site(actor, blueprint)
        with tolerating(Reason.MISSING):  # the next pass gets more
            await _lay_all(actor, blueprint)
        if not (left := blueprint.steps(actor.grid)):
            await walk(actor, goals.exactly(blueprint.doorstep))
            _adopt(actor, blueprint)
            return
        fruitless, fewest = (0, len(left)) if len(left) < fewest else (fruitless + 1, fewest)
        if fruitless >= _FRUITLESS_PASSES:
            break
        await _go_to_doorstep(actor, blueprint)  # it may be up on the roof, or down in a pit
    raise _unfinished(actor, left[0])


async def _go_to_site(actor: Actor, blueprint: Blueprint) -> None:
    await stations.pack_up(actor)
    if not (blueprint.covers(actor.feet) and actor.feet[1] >= blueprint.level - 1):
        await _go_to_doorstep(actor, blueprint)


async def _go_to_doorstep(actor: Actor, blueprint: Blueprint) -> None:
    actor.doing(Stage.APPROACHING, blueprint.doorstep)
    site = goals.near(foot_of(blueprint.doorstep), _AT_THE_SITE)
    if not await walk(actor, site):
        await travel(actor, site)


async def _lay_all(actor: Actor, blueprint: Blueprint) -> None:
    """Tilling comes after the water, since dry farmland turns back to dirt."""
    entrance = len(blueprint.wants) - 1
    for course, steps in groupby(blueprint.steps(actor.grid), lambda step: step.course):
        if course != entrance:
            await _lay(actor, list(steps), {Need.DIG, Need.PLACE, Need.POUR, Need.SHUT})
    await actor.until(lambda: not _left(actor, blueprint, Need.WAIT), _FLOW_TICKS)
    await _lay(actor, _left(actor, blueprint, Need.TILL), {Need.TILL})
    await tidy_up(actor)
    left = blueprint.steps(actor.grid)
    if all(step.course == entrance for step in left):
        await _lay(actor, left, {Need.DIG, Need.PLACE, Need.SHUT})


def _left(actor: Actor, blueprint: Blueprint, need: Need) -> list[BuildStep]:
    return [step for step in blueprint.steps(actor.grid) if step.need is need]


async def _lay(actor: Actor, course: Sequence[BuildStep], needs: set[Need]) -> None:
    """Do these kinds of work on each cell, the handiest first. One that resists is left."""
    grid, left = actor.grid, {step.cell: step for step in course}

    def due() -> list[BuildStep]:
        steps = (step._replace(need=need_at(grid, step.cell, step.want)) for step in left.values())
        return [
            step
            for step in steps
            if step.need in needs and (step.need is not Need.PLACE or supported(actor, step.cell))
        ]

    def ready() -> list[BuildStep]:
        return [s for s in due() if s.need is not Need.PLACE or not occupied(actor, s.cell)]

    def abuts(step: BuildStep) -> bool:
        """Above the eye, only the side of a neighbour can be clicked."""
        return any(grid.flags(beside(step.cell, side)) & FLOOR for side in SIDES)

    while steps := due():
        if not await _await_room(actor, steps[0].cell, ready):
            # Going on would wall them in, or leave no steps to the roof.
            raise _unfinished(actor, steps[0])
        step = _handiest(actor, ready(), abuts)
        await handwork.carry_out(actor, left.pop(step.cell), needs)


async def _await_room(actor: Actor, cell: Pos, ready: Callable[[], object]) -> bool:
    """A player is waited for. An animal may stand for minutes, and so is pushed on."""
    if await actor.until(ready, _PUSH_TICKS):
        return True
    if any(overlaps(player, cell) for player in players(actor)):
        return await actor.until(ready, _STEP_ASIDE_TICKS)
    for _ in range(_MOST_PUSHES):
        await handwork.push_on(actor, cell)
        if await actor.until(ready, _PUSH_TICKS):
            return True
    return False


def _handiest(
    actor: Actor, steps: list[BuildStep], preferred: Callable[[BuildStep], bool]
) -> BuildStep:
    by_cell = {step.cell: step for step in [*filter(preferred, steps)] or steps}
    return by_cell[handwork.handiest(actor, by_cell, _ACTS.get(steps[0].need, Act.USE))]


def _unfinished(actor: Actor, step: BuildStep) -> Failure:
    causes = {Need.TAKEN: "taken", Need.WAIT: "dry"}
    cause = "in_the_way" if occupied(actor, step.cell) else causes.get(step.need, "no_stand")
    return Failure(Reason.UNFINISHED, step.cell, cause=cause)


def _adopt(actor: Actor, blueprint: Blueprint) -> None:
    """No route or chore is to take a block of it for scaffolding, or plant a tree in it."""
    grid, chores = actor.grid, actor.landmarks.chores
    for pos in [*filter(blueprint.holds, grid.own)]:
        if pos[1] < blueprint.level:
            grid.disclaim(pos)
    for kind, pos in [key for key in chores if blueprint.holds(key[1])]:
        del chores[kind, pos]
