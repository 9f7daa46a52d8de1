"""The bot's own trees: felling the grown ones, planting each again, and taking in more.

For a standing order for logs, each wild tree that it fells and replants becomes one of them.
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from aiplayer.capabilities.farming import sowing
from aiplayer.capabilities.farming.fields import bring_into_view
from aiplayer.capabilities.farming.new_land import base_of
from aiplayer.capabilities.farming.provisions import first_step_to
from aiplayer.capabilities.farming.rounds import go_round, why_not
from aiplayer.capabilities.forestry import felling, saplings
from aiplayer.capabilities.forestry.felling import ForestryReason
from aiplayer.capabilities.forestry.sources import FARMED, origin_of
from aiplayer.capabilities.forestry.woods import log_of, sapling_of, wood_of
from aiplayer.capabilities.tidying.record import ChoreKind, forget
from aiplayer.capabilities.tidying.saplings import get_saplings
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.fenced import look_for_fences
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.routine import never
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.costs import STEP
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.mining.trees import tree_at
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Plot
from aiplayer_world.ticks import MINUTE

_WORTH_A_FARM = 32  # logs
_LOGS_PER_TREE = 4.5  # the least that a sapling gives, on average
_MOST_TREES, _MOST_LOGS = 64, 14  # and of a wild tree that is worth the climb
_TAKEN_IN_WITHIN = 56  # blocks from the base
_LOOK_AGAIN = 5 * MINUTE

_HAS_BORNE = PerDimension[bool](bool)


def spots(actor: Actor) -> dict[Pos, str]:
    """Each with its sapling."""
    own = (plot for plot in actor.landmarks.plots.values() if plot.crop.endswith("_sapling"))
    return {spot: plot.crop for plot in own for spot in plot.cells}


def add_spots(actor: Actor, sapling: str, more: Sequence[Pos]) -> None:
    plots, known = actor.landmarks.plots, spots(actor)
    if new := tuple(spot for spot in more if spot not in known):
        plot = next((it for it in plots.values() if it.crop == sapling), Plot(sapling, ()))
        plot = replace(plot, cells=plot.cells + new)
        plots[plot.cells[0]] = plot


def grown(actor: Actor, woods: Collection[str] | None = None) -> list[Pos]:
    """With those that are half felled."""
    return [
        spot
        for spot, sapling in spots(actor).items()
        if (woods is None or wood_of(sapling) in woods) and not why_not(actor, spot)
        if actor.terrain.name(spot) == log_of(wood_of(sapling))
        or ((tree := felling.begun(actor, spot)) and tree.cells)
    ]


async def harvest(
    actor: Actor, feet: Sequence[Pos], enough: Callable[[], object] = never
) -> Counter[str]:
    """Fell each, and plant its like. Returns what was left out."""

    async def fell_and_replant(log: Pos) -> None:
        foot = log
        if not felling.begun(actor, log) or actor.terrain.name(log).endswith("_log"):
            if not felling.is_tree(actor.grid, log):
                raise Failure(Reason.UNSAFE, log)
            foot = felling.begin(actor, log, replant=True)
        for left in (await felling.fell(actor, foot))[:1]:
            actor.note("say", saying="left_logs", place=left, cause="too_high")
        await replant(actor, foot)

    return await go_round(actor, feet, fell_and_replant, enough)


async def replant(actor: Actor, foot: Pos) -> None:
    """With no sapling to be had now, it stays a chore."""
    if (tree := felling.begun(actor, foot)) and tree.spots:
        await get_saplings(actor, tree.sapling, len(tree.spots), foot)
        await saplings.plant(actor, tree.sapling, tree.spots)
        if not any(saplings.is_bare(actor, spot) for spot in tree.spots):
            forget(actor, ChoreKind.TREE, foot)


def gaps(actor: Actor) -> dict[Pos, str]:
    """Its bare spots that it has a sapling for."""
    held = saplings.held(actor)
    bare = ((at, it) for at, it in spots(actor).items() if held[it] and saplings.is_bare(actor, at))
    return {spot: sapling for spot, sapling in bare if not why_not(actor, spot)}


async def fill_gaps(actor: Actor) -> None:
    bare = gaps(actor)
    for sapling in sorted(set(bare.values())):
        await saplings.plant(actor, sapling, [spot for spot in bare if bare[spot] == sapling])


def _stocked(actor: Actor, wood: str) -> int:
    """The logs of this wood that a standing order is short of."""
    return 0 if actor.job.may_wait else actor.ordered[log_of(wood)]


def offered(actor: Actor, seen: Situation) -> dict[str, float]:
    """The ticks to its nearest grown tree, by the origin of each wood."""
    found, own = {}, spots(actor)
    ready = grown(actor)
    for wood in FARMED:
        trees = [spot for spot in ready if own[spot] == sapling_of(wood)]
        has_some = sapling_of(wood) in own.values()
        if _stocked(actor, wood) >= (1 if has_some else _WORTH_A_FARM):
            if has_some or seen.sees(log_of(wood)):
                found[origin_of(wood)] = 0.0
        elif trees:
            found[origin_of(wood)] = min(map(actor.distance, trees)) * STEP * actor.job.may_wait
    return found


def first_things(actor: Actor, step: Step, situation: Situation) -> Step:
    """An axe, if there are trees to use it on."""
    idle = _HAS_BORNE.of(actor) and not grown(actor)
    axe = None if idle else felling.axe_for(actor, step.count)
    return first_step_to(actor, axe, situation) or step


async def get_logs(actor: Actor, step: Step) -> None:
    """One turn: it ends when there is enough, or when the axe is gone."""
    woods = {wood_of(log) for log in step.accepts}
    wanted = actor.inventory.count(step.accepts) + step.count
    stocked = max(_stocked(actor, wood) for wood in woods)
    needed_axe = felling.axe_for(actor, step.count)

    def short() -> int:
        return wanted - actor.inventory.count(step.accepts)

    def enough() -> bool:
        return short() <= 0 or bool(felling.axe_for(actor, short()) and not needed_axe)

    own = [spot for spot, sapling in spots(actor).items() if wood_of(sapling) in woods]
    if own and not grown(actor, woods):
        await bring_into_view(actor, min(own, key=actor.distance))
        await fill_gaps(actor)
        await sowing.fertilise(actor, own)
    if trees := grown(actor, woods):
        _HAS_BORNE.set(actor, True)
        await harvest(actor, trees, enough)
    elif stocked:
        lacking = size_for(stocked) - len(own)
        if lacking <= 0 and _HAS_BORNE.of(actor):
            raise Failure(Reason.UNRIPE, own[0], step.item, ticks=_LOOK_AGAIN)

        def has_taken_enough(taken: int) -> bool:
            """Logs for now, and trees for the next time. A farm that bears gives the rest."""
            if taken < lacking:
                return enough() and bool(felling.axe_for(actor, _WORTH_A_FARM))
            return enough() or _HAS_BORNE.of(actor)

        await take_in_wild_trees(actor, step.accepts, has_taken_enough)


def size_for(logs: int) -> int:
    """The trees that give so many at one felling."""
    return min(math.ceil(logs / _LOGS_PER_TREE), _MOST_TREES)


async def take_in_wild_trees(
    actor: Actor, kinds: Collection[str], enough: Callable[[int], bool]
) -> None:
    """Fell and replant those nearest to the base. `enough` is told how many it has taken."""
    base, grid, own = base_of(actor), actor.grid, spots(actor)

    def suits(foot: Pos) -> bool:
        if foot in own or not actor.terrain.name(foot).endswith("_log") or objection_to(grid, foot):
            return False
        logs, wild = tree_at(grid, foot)
        return bool(wild) and len(logs) <= _MOST_LOGS and not actor.crew.taken(actor, foot)

    await bring_into_view(actor, base)
    await look_for_fences(actor)
    feet, taken = felling.feet_near(actor, base, _TAKEN_IN_WITHIN, kinds), 0
    while not enough(taken):
        feet.sort(key=lambda it: actor.distance(it) + math.dist(it, base) / 2)
        if (foot := await actor.think(felling.first_tree(feet, suits))) is None:
            if taken:
                return
            raise Failure(ForestryReason.NO_TREES, base, radius=_TAKEN_IN_WITHIN)
        del feet[: feet.index(foot) + 1]
        sapling = sapling_of(wood_of(actor.terrain.name(foot)))
        if not await harvest(actor, [foot]):
            add_spots(actor, sapling, [foot])
            taken += 1
