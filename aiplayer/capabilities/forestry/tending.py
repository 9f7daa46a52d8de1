"""A round of a tree farm: the bot's own, or the one that the owner stood in."""

import math

from aiplayer.capabilities.farming import sowing
from aiplayer.capabilities.farming.fields import saplings_near
from aiplayer.capabilities.farming.orders import Yield
from aiplayer.capabilities.farming.produce import report_trouble, store
from aiplayer.capabilities.farming.rounds import why_not
from aiplayer.capabilities.forestry import felling, saplings, tree_farm
from aiplayer.capabilities.forestry.clearing import LOGS_PER_TREE, fetch_aid
from aiplayer.capabilities.forestry.felling import ForestryReason
from aiplayer.capabilities.forestry.jobs import TendTrees
from aiplayer.capabilities.tidying.record import ChoreKind, chores_of
from aiplayer.jobs.context import JobContext
from aiplayer.jobs.intake import Intake
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.fenced import look_for_fences
from aiplayer.skills.failure import Failure
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos

_GROVE = 10  # blocks

_NO_TREES = PerDimension[set[Pos]](set)  # posts and walls, which need no second look


def grove_meant(intake: Intake, job: TendTrees, near: Pos | None) -> Pos | None:
    """None if it is the bot's own farm."""
    if (actor := intake.actor) is None or job.at:
        return job.at
    if tree_farm.spots(actor):
        return None
    near = near or actor.feet
    if not (
        felling.feet_near(actor, near, _GROVE, job.logs(actor))
        or saplings_near(actor, near, _GROVE)
    ):
        raise Failure(ForestryReason.NO_TREES, near, radius=_GROVE)
    return near


def _grown(actor: Actor, job: TendTrees) -> list[Pos]:
    if job.at is None:
        return tree_farm.grown(actor, job.wood and [job.wood])
    found = []
    for foot in felling.feet_near(actor, job.at, _GROVE, job.logs(actor)):
        if foot in _NO_TREES.of(actor) or why_not(actor, foot):
            continue
        if felling.is_tree(actor.grid, foot):
            found.append(foot)
        else:
            _NO_TREES.of(actor).add(foot)
    return found + _unfinished(actor, job.at)


def _unfinished(actor: Actor, middle: Pos) -> list[Pos]:
    """Half felled, or bare though there is a sapling for it."""
    return [
        foot
        for foot, tree in chores_of(actor, ChoreKind.TREE).items()
        if math.dist(foot[::2], middle[::2]) <= _GROVE and not why_not(actor, foot)
        if tree.cells or (saplings.held(actor)[tree.sapling] and saplings.is_bare(actor, foot))
    ]


def is_due(actor: Actor, job: TendTrees) -> bool:
    return bool(tree_farm.gaps(actor) or _grown(actor, job))


async def tend(bot: JobContext, job: TendTrees) -> None:
    actor, timber = bot.actor, bot.progress(Yield)
    await look_for_fences(actor)
    timber.take_stock(actor, job.logs(actor))
    await fetch_aid(bot, felling.axe_for(actor, LOGS_PER_TREE * len(_grown(actor, job))))
    missed = await tree_farm.harvest(actor, _grown(actor, job))
    await tree_farm.fill_gaps(actor)
    young = saplings_near(actor, job.at, _GROVE) if job.at else tree_farm.spots(actor)
    await sowing.fertilise(actor, young)
    await store(bot, timber.gain(actor))
    report_trouble(bot, job.at or actor.feet, missed)
    timber.worked = True
