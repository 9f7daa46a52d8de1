"""Orders that call for Fortune or Silk Touch. "Diamond ore" is the block, if that can be had."""

from collections.abc import Mapping

from aiplayer.capabilities.gear import borrowing
from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.chest_choice import look_into_one
from aiplayer.jobs.intake import Intake
from aiplayer.jobs.recovery import Recovery
from aiplayer.jobs.task import Task
from aiplayer.planning.goals import ItemGoal, Way, members
from aiplayer.planning.names import ANY_ENCHANTMENT, enchantment_name
from aiplayer.planning.whole_blocks import whole_block
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.inventory import carried, ownership
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import FORTUNE, SILK_TOUCH, mean_yield


class ToolReason(BaseReason):
    NO_ENCHANTED_TOOL = Remedy.GIVE_UP


def as_the_tools_allow(
    intake: Intake, goals: tuple[ItemGoal, ...]
) -> tuple[tuple[ItemGoal, ...], Mapping[str, Way]]:
    """The goals, and the ways in which they are to be got. A tool to borrow is booked."""
    intent, actor = intake.intent, intake.actor
    asked, tools = intent.enchantment, _enchanted_tools(actor) if actor else []
    needed = asked if asked != ANY_ENCHANTMENT else None
    if not needed and actor and intent.as_blocks:
        lent = (it for it in _loans(actor, SILK_TOUCH) if borrowing.is_lent(actor, it))
        needed = SILK_TOUCH if any(lent) else None
    if needed and not any(tool.enchantment(needed) for tool in tools):
        if not (actor and chests.allowed(actor)):
            raise _no_tool(needed, intent.language)
        intake.task.goods.tool = needed  # the chests are looked into when the order begins
        tools.append(Stack("diamond_pickaxe", 1, enchantments=((needed, 1),)))
    whole = {
        goal.item: block
        for goal in goals
        if tools and asked != FORTUNE and (asked == SILK_TOUCH or goal.item in intent.as_blocks)
        if (block := whole_block(intake.data, goal.item)) and _can_take(intake, block, tools)
    }
    goals = tuple(ItemGoal(whole.get(goal.item, goal.item), goal.count) for goal in goals)
    return goals, {whole.get(item, item): way for item, way in intent.new.items()}


async def borrow_the_tool(actor: Actor, task: Task, recovery: Recovery) -> None:
    """If the order calls for one. Its owner may have thrown it one meanwhile."""
    if not (needed := task.goods.tool):
        return
    while not any(tool.enchantment(needed) for tool in _enchanted_tools(actor)):
        if loans := [loan for loan in _loans(actor, needed) if loan not in recovery.loans]:
            borrowing.ask_for(actor, loans[:1])
            actor.note("say", saying="borrowing", place=loans[0].chest, stacks=[loans[0].piece])
            await borrowing.borrow(actor, loans[0])
            recovery.loans.add(loans[0])
        elif not await look_into_one(actor, recovery.looked_into):
            raise _no_tool(needed, task.language)
    task.goods.tool = None


def _no_tool(enchantment: str, language: str) -> Failure:
    name = enchantment_name(enchantment, language)
    return Failure(ToolReason.NO_ENCHANTED_TOOL, enchantment=name)


def _loans(actor: Actor, enchantment: str) -> list[borrowing.Loan]:
    """The best for each kind of tool, the pickaxe first."""
    suited = (loan for loan in borrowing.on_offer(actor) if loan.piece.enchantment(enchantment))
    best = borrowing.best_of(actor, suited)
    return sorted(best, key=lambda loan: not loan.piece.item.endswith("_pickaxe"))


def _enchanted_tools(actor: Actor) -> list[Stack]:
    enchanted = (stack for stack in ownership.at_its_disposal(actor) if stack.enchantments)
    return [stack for stack in enchanted if carried.kind_of(actor, stack).tool]


def _can_take(intake: Intake, block: str, tools: list[Stack]) -> bool:
    blocks = members(intake.data, block)
    return any(all(mean_yield(intake.data, it, tool, blocks) for it in blocks) for tool in tools)
