"""Felling the trees that an owner means, wherever they stand."""

import math
from collections import Counter

from aiplayer.capabilities.farming.fields import bring_into_view
from aiplayer.capabilities.farming.orders import bring, report_left_out, until_full
from aiplayer.capabilities.farming.rounds import attempt
from aiplayer.capabilities.forestry import felling, tree_farm
from aiplayer.capabilities.forestry.felling import ForestryReason
from aiplayer.capabilities.forestry.jobs import MOST_TREES, FellTrees, Timber
from aiplayer.capabilities.obtain.jobs import Obtain
from aiplayer.jobs.context import JobContext
from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import ItemGoal
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import stations
from aiplayer_world.geometry import Pos

AROUND_HERE = 16  # blocks
LOGS_PER_TREE = 5


def tree_meant(intake: Intake, job: FellTrees) -> Pos | None:
    """A log of it. None if they look at no tree: the nearest to them is then meant."""
    actor, pointing = intake.actor, intake.pointing
    if actor is None or pointing is None:
        raise Failure(Reason.NO_OWNER)
    kinds = job.logs(actor)
    fenced.look_at_once(actor, pointing.here, intake.owners)

    def suits(log: Pos) -> bool:
        return actor.terrain.name(log) in kinds and felling.is_tree(actor.grid, log)

    log = pointing.crown(suits) or pointing.tree(
        lambda at: suits(at) and not actor.grid.protection.holding_at(at)
    )
    if log:
        holdings.note_order_for(actor, log, "tree")
    if log and not felling.is_tree(actor.grid, log):
        raise Failure(ForestryReason.NOT_A_TREE, log)
    return log if log and actor.terrain.name(log) in kinds else None


async def fell_trees(bot: JobContext, job: FellTrees) -> None:
    actor, timber, kinds = bot.actor, bot.progress(Timber), job.logs(bot.actor)
    if timber.site is None:
        timber.site = actor.located(job.place(bot))
    timber.take_stock(actor, kinds)
    place, missed = timber.site.pos, Counter[str]()
    await bring_into_view(actor, place)
    await fenced.look_for_fences(actor)
    feet = felling.feet_near(actor, place, AROUND_HERE, kinds)
    if actor.terrain.name(place) in kinds:
        if holding := actor.grid.protection.holding_at(place):
            raise holdings.refusal(holding)
        feet.insert(0, place)

    async def take(log: Pos) -> None:
        if timber.foot is None:
            own = log in tree_farm.spots(actor)
            timber.foot = felling.begin(actor, log, replant=job.replant or own)
            if job.count == 1 and log != place:  # in time for a "not that one"
                bot.say("tree_chosen", place=timber.foot)
        await fetch_aid(bot, felling.blocks_to_bring(actor, timber.foot))
        for left in (await felling.fell(actor, timber.foot))[:1]:
            bot.report("left_logs", place=left, cause="too_high")
        await tree_farm.replant(actor, timber.foot)
        timber.stump = timber.foot

    with until_full(bot, timber):
        while timber.felled + missed.total() < job.count:
            if job.count == MOST_TREES:  # all of them, so in the handiest order
                feet.sort(key=lambda foot: math.dist(foot, actor.feet))
            log = timber.foot or await _next_tree(actor, feet)
            if log is None:
                break
            cause = await attempt(actor, log, take)
            missed.update([cause] if cause else [])
            timber.foot, timber.felled = None, timber.felled + (cause is None)
            if timber.enough:
                break
            trees = min(job.count - timber.felled, len(feet))
            await fetch_aid(
                bot, felling.axe_for(actor, LOGS_PER_TREE * trees)
            )  # of the first one's wood
    if not (got := timber.gain(actor)) and not timber.felled:
        if missed:
            raise Failure(ForestryReason.UNFELLED, place, cause=missed.most_common(1)[0][0])
        holdings.check_none_near(actor, place, "tree", AROUND_HERE)
        raise Failure(ForestryReason.NO_TREES, place, radius=AROUND_HERE)
    saying = "felled_one" if timber.felled == 1 else "felled"
    bot.report(saying, count=timber.felled, place=timber.stump or place)
    if not (feet or timber.enough) and timber.felled + missed.total() < job.count < MOST_TREES:
        bot.report("no_more_trees", radius=AROUND_HERE)
    report_left_out(bot, missed)
    bring(bot, got, keep=job.keep)
    timber.worked = True


async def _next_tree(actor: Actor, feet: list[Pos]) -> Pos | None:
    """It is taken off the list, with all before it that are no trees."""
    logs = actor.data.block_tags["logs"]

    def stands(foot: Pos) -> bool:
        return actor.terrain.name(foot) in logs and felling.is_tree(actor.grid, foot)

    foot = await actor.think(felling.first_tree(feet, stands))
    del feet[: feet.index(foot) + 1 if foot else None]
    return foot


async def fetch_aid(bot: JobContext, aid: ItemGoal | None) -> None:
    """The felling goes on without, if there is trouble."""
    if aid and aid.item not in bot.recovery.forgone:
        try:
            await bot.do(Obtain(goals=(aid,)))
            await stations.pack_up(bot.actor)
            bot.actor.job.reserved.clear()  # or the dirt would not be built with
        except Failure:
            bot.recovery.forgone.add(aid.item)
