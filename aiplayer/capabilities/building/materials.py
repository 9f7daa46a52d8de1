"""What a blueprint takes, and getting it through the resolver."""

from collections import Counter

from aiplayer.capabilities.building.clearing import in_the_way, standing_timber
from aiplayer.capabilities.obtain.jobs import Obtain
from aiplayer.capabilities.obtain.loop import plan_for
from aiplayer.jobs.context import JobContext
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import tilling
from aiplayer.skills.inventory import tool_choice
from aiplayer_pathfinding import costs
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.blueprints.blueprint import Blueprint
from aiplayer_pathfinding.blueprints.wants import Farmland, Need
from aiplayer_world.inventory import Stack
from aiplayer_world.ticks import MINUTE

_TOOLS = ("stone_shovel", "stone_axe", "stone_pickaxe")
_OF_WOOD = ("#planks", "#wooden_fences", "#fence_gates", "#wooden_doors")
_LEAST_SAVING = 60  # ticks, for a tool to be worth pricing
_SITE = "building site"


def bill(actor: Actor, blueprint: Blueprint) -> list[ItemGoal]:
    """What the backpack must hold to finish it. A bucket is filled again for each spring."""
    needs: Counter[str] = Counter()
    strokes = 0
    for cell, need, want, _ in blueprint.steps(actor.grid):
        if want.item and (need in (Need.DIG, Need.PLACE, Need.POUR) or cell in blueprint.timber):
            needs[want.item] += 1
        strokes += isinstance(want, Farmland)
    needs["water_bucket"] = min(needs["water_bucket"], 1)
    if strokes and not tilling.hoes(actor):
        wooden = actor.data.items.by_name["wooden_hoe"].durability or 0
        needs["wooden_hoe" if strokes <= wooden else "stone_hoe"] = 1
    return list(goals_in(needs))


async def before_clearing(bot: JobContext, blueprint: Blueprint) -> list[ItemGoal]:
    """The tools that pay for themselves, and all of the bill that the site will not yield."""
    actor = bot.actor
    yielded = ("dirt", *(_OF_WOOD if standing_timber(actor, blueprint) else ()))
    goals = [goal for goal in bill(actor, blueprint) if goal.item not in yielded]
    steps = blueprint.steps(actor.grid)
    cells = {*in_the_way(actor, blueprint), *(s.cell for s in steps if s.need is Need.DIG)}
    blocks, held = Counter(map(actor.terrain.name, cells)), tool_choice.tools(actor)

    def digging(*tools: Stack) -> float:
        return sum(n * costs.dig_cost(actor.data, block, tools) for block, n in blocks.items())

    for tool in _TOOLS:
        if (saving := digging(*held) - digging(*held, Stack(tool, 1))) >= _LEAST_SAVING:
            more = [*goals, ItemGoal(tool, 1)]
            if await ticks_to_get(bot, more) < await ticks_to_get(bot, goals) + saving:
                goals = more
    return goals


async def ticks_to_get(bot: JobContext, goals: list[ItemGoal]) -> float:
    await bot.actor.pause()  # a plan takes a good part of a tick
    plan = plan_for(bot.actor, bot.task, goals, bot.recovery)
    return plan.ticks if plan.feasible else float("inf")


async def fetch(bot: JobContext, blueprint: Blueprint, goals: list[ItemGoal]) -> None:
    """No quarry is begun on the site meanwhile, and no furnace is set up there."""
    (x0, _, z0), (x1, _, z1), blacklist = blueprint.low, blueprint.high, bot.actor.blacklist
    x, z, radius = (x0 + x1) // 2, (z0 + z1) // 2, max(x1 - x0, z1 - z0) // 2
    ground = (x, blueprint.level - 1 - radius, z)  # a ban is a cube, and its trees may be felled
    blacklist.add(Ban(Act.DIG, ground, _SITE, radius=radius), 60 * MINUTE)
    blacklist.add(Ban(Act.PLACE, (x, blueprint.level, z), _SITE, radius=radius), 60 * MINUTE)
    try:
        await bot.do(Obtain(goals=tuple(goals)))
    finally:
        # With them go those that gathering has left: what it could not get at, levelling can.
        for ban in [*blacklist.bans(Act.DIG), *blacklist.bans(Act.PLACE)]:
            near = max(abs(ban.target[0] - x), abs(ban.target[2] - z)) <= radius + ban.radius
            if near and ban.reason != "refused":
                blacklist.add(ban, 0)
