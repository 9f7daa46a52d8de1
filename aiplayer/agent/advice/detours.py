"""The work that advice may add to a task. Each is None where local facts show it to be no use."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from aiplayer.capabilities.obtain import observe
from aiplayer.capabilities.obtain.loop import obtain
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, goals_in
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import tool_choice
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import exactly
from aiplayer_pathfinding.mining.branches import fresh_ground
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_world.ticks import MINUTE

MOST_TICKS = 2 * MINUTE
_WORTH_STAIRS = 12  # blocks above the ore's level
_NEARLY_SPENT = 0.8

Detour = Callable[[Actor], Awaitable[None]]


def staircase(actor: Actor, task: Task) -> Detour | None:
    """Not while the bot is on its way to ore that it knows of."""
    deposit = deposit_of(task.step.blocks) if task.step else None
    if deposit is None or actor.stage in (Stage.APPROACHING, Stage.DIGGING, Stage.COLLECTING):
        return None
    level = deposit.levels[0]
    if actor.feet[1] < level + _WORTH_STAIRS:
        return None

    async def descend(actor: Actor) -> None:
        tool_choice.check_pickaxe(actor)
        if site := await actor.think(fresh_ground(actor.grid, actor.feet, [level])):
            actor.doing(Stage.EXPLORING, site)
            goal = replace(exactly(site), buried=True)
            await travel(actor, goal, lambda: tool_choice.check_pickaxe(actor), effort=1)

    return descend


def for_tool(actor: Actor, task: Task, tool: str) -> Detour | None:
    """Only a tool that is better than what is held, soon made, and costs none of the goods."""
    data, blocks = actor.data, sorted(task.step.blocks) if task.step else []
    if tool not in data.items.by_name or not blocks or not data.can_harvest(tool, blocks[0]):
        return None
    speeds = (
        data.tool_speed(stack.item, blocks[0])
        for stack in tool_choice.tools(actor)
        if stack.damage < _NEARLY_SPENT * data.items.by_name[stack.item].durability
    )
    if data.tool_speed(tool, blocks[0]) <= max(speeds, default=1.0):
        return None
    held = actor.inventory.counts()
    kept = held & (actor.job.reserved | actor.ordered)
    goals = [*goals_in({**kept, tool: 0}), ItemGoal(tool, held[tool] + 1)]
    plan = resolve(actor.sources, goals, replace(observe.situation(actor), inventory=held))
    if not plan.feasible or plan.ticks > MOST_TICKS / 2:
        return None
    return lambda actor: obtain(actor, task, goals, Recovery())
