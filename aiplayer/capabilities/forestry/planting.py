"""Planting trees on an order: where the bot has felled some, and else where there is room."""

import math
from collections import Counter

from aiplayer.capabilities.farming.fields import FarmReason, bring_into_view
from aiplayer.capabilities.farming.orders import fail_if_all_missed, report_left_out
from aiplayer.capabilities.farming.planting import catch
from aiplayer.capabilities.forestry import saplings, tree_farm
from aiplayer.capabilities.forestry.jobs import MOST_TREES, Grove, MakeTreeFarm, PlantTrees
from aiplayer.capabilities.forestry.woods import WOODS, sapling_of, wood_of
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.capabilities.tidying.record import ChoreKind, chores_of
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks.block_actions import check_for_zone
from aiplayer.skills.failure import Failure
from aiplayer_world.geometry import Pos
from aiplayer_world.search import blocks_around

_SOME, _A_FARM = 4, 9  # trees
_LEAVES_WITHIN = 32  # blocks


async def plant_trees(bot: JobContext, job: PlantTrees) -> None:
    actor, grove = bot.actor, bot.progress(Grove)
    if grove.site is None:
        near = job.place(bot)
        check_for_zone(actor, near)
        await _get_saplings(bot, job, near)
        await bring_into_view(actor, near)
        grove.spots = await _choose(actor, job, near)
        grove.site = actor.located(next(iter(grove.spots.values()))[0])
    missed, planted = Counter[str](), Counter[str]()
    for sapling, spots in grove.spots.items():
        if isinstance(job, MakeTreeFarm):
            tree_farm.add_spots(actor, sapling, spots)
        missed += await saplings.plant(actor, sapling, spots)
        planted[sapling] = sum(saplings.is_planted(actor, spot, sapling) for spot in spots)
    if not +planted:
        fail_if_all_missed(bot, grove.site.pos, missed or Counter(unreachable=1))
    bot.report("sown", goods=+planted, place=grove.site.pos)
    report_left_out(bot, missed)
    if (
        not missed
        and planted.total() < (job.count or MOST_TREES)
        and (left := saplings.held(actor, job.wood))
    ):
        bot.report("no_more_room", goods=left)
    if isinstance(job, MakeTreeFarm):
        bot.report("tree_farm_made")
    grove.worked = True


async def _get_saplings(bot: JobContext, job: PlantTrees, near: Pos) -> None:
    """Those held will do, unless a number is named. Others come off the nearest leaves."""
    actor = bot.actor
    await catch(actor, frozenset(map(sapling_of, [job.wood] if job.wood else WOODS)))
    held = saplings.held(actor, job.wood)
    trees = sum(count // saplings.per_tree(sapling) for sapling, count in held.items())
    if trees >= (job.count or 1):
        return
    stumps = _stumps(actor, job, near)
    usual = _A_FARM if isinstance(job, MakeTreeFarm) else _SOME
    sapling = max(stumps, key=lambda it: len(stumps[it]), default=None)
    short = (job.count or (len(stumps[sapling]) if sapling else usual)) - trees
    sapling = sapling or sapling_of(job.wood or _nearest_wood(actor))
    count = held[sapling] + short * saplings.per_tree(sapling)
    await bot.do(MakeItem(item=sapling, count=count))


def _nearest_wood(actor: Actor) -> str:
    leaves = actor.data.blocks.mask(f"{wood}_leaves" for wood in WOODS)
    found = blocks_around(actor.terrain, leaves, actor.feet, _LEAVES_WITHIN, 8)
    return actor.terrain.name(found[0]).removesuffix("_leaves") if found else "oak"


def _stumps(actor: Actor, job: PlantTrees, near: Pos) -> dict[str, list[Pos]]:
    """By sapling, where it has felled a tree that is yet to be replaced."""
    found: dict[str, list[Pos]] = {}
    for foot, tree in chores_of(actor, ChoreKind.TREE).items():
        meant = (
            job.wood in (None, wood_of(tree.sapling)) and math.dist(foot, near) <= saplings.NEARBY
        )
        if meant and (bare := [spot for spot in tree.spots if saplings.is_bare(actor, spot)]):
            found.setdefault(tree.sapling, []).extend(bare)
    return found


async def _choose(actor: Actor, job: PlantTrees, near: Pos) -> dict[str, tuple[Pos, ...]]:
    chosen: dict[str, tuple[Pos, ...]] = {}
    stumps, left = _stumps(actor, job, near), job.count or MOST_TREES
    held = saplings.held(actor, job.wood)
    for sapling, count in held.most_common():
        each = saplings.per_tree(sapling)
        trees = min(count // each, left)
        spots = stumps.get(sapling, [])[: trees * each]
        taken = [*spots, *(spot for others in chosen.values() for spot in others)]
        if more := trees - len(spots) // each:
            spots += await saplings.choose_spots(actor, sapling, near, more, taken)
        if spots:
            chosen[sapling] = tuple(spots)
        left -= len(spots) // each
    if not chosen:
        item, radius = next(iter(held), "oak_sapling"), saplings.NEARBY
        raise Failure(FarmReason.NO_GROUND, near, item, radius=radius, cause="on_earth")
    return chosen
