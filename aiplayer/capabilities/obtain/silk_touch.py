"""What an order for "diamond ore" means: diamonds, or the ore itself if it can be had whole."""

from collections.abc import Mapping

from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import ItemGoal, Way, members
from aiplayer.planning.names import ANY_ENCHANTMENT, enchantment_name
from aiplayer.planning.whole_blocks import whole_block
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.inventory import carried, ownership
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import FORTUNE, SILK_TOUCH, mean_yield


class ToolReason(BaseReason):
    NO_ENCHANTED_TOOL = Remedy.GIVE_UP


def as_the_tools_allow(
    intake: Intake, goals: tuple[ItemGoal, ...]
) -> tuple[tuple[ItemGoal, ...], Mapping[str, Way]]:
    """The goals, and the ways in which they are to be got."""
    intent, tools = intake.intent, _enchanted_tools(intake)
    asked = intent.enchantment
    if asked and not any(asked == ANY_ENCHANTMENT or tool.enchantment(asked) for tool in tools):
        name = enchantment_name(asked, intent.language)
        raise Failure(ToolReason.NO_ENCHANTED_TOOL, enchantment=name)
    whole = {
        goal.item: block
        for goal in goals
        if tools and asked != FORTUNE and (asked == SILK_TOUCH or goal.item in intent.as_blocks)
        if (block := whole_block(intake.data, goal.item)) and _can_take(intake, block, tools)
    }
    goals = tuple(ItemGoal(whole.get(goal.item, goal.item), goal.count) for goal in goals)
    return goals, {whole.get(item, item): way for item, way in intent.new.items()}


def _enchanted_tools(intake: Intake) -> list[Stack]:
    if (actor := intake.actor) is None:
        return []
    enchanted = (stack for stack in ownership.at_its_disposal(actor) if stack.enchantments)
    return [stack for stack in enchanted if carried.kind_of(actor, stack).tool]


def _can_take(intake: Intake, block: str, tools: list[Stack]) -> bool:
    blocks = members(intake.data, block)
    return any(all(mean_yield(intake.data, it, tool, blocks) for it in blocks) for tool in tools)
