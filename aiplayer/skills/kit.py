"""What the things in the backpack are good for: tools, scaffolding and junk."""

from aiplayer.skills.actor import Actor, Sight, Stage
from aiplayer.skills.failure import Failure, Reason
from pathfinding.costs import best_tool
from world.inventory import Stack

_WORN = 10  # uses left
_STONE_SPEED = 4
SCAFFOLDING = (
    *("dirt", "netherrack", "andesite", "diorite", "granite", "tuff"),
    *("cobbled_deepslate", "cobblestone", "blackstone"),
)
# In the order in which it is thrown out.
_JUNK = (
    *("gravel", "wheat_seeds", "leaf_litter", "calcite", "dripstone_block", "rotten_flesh"),
    *("moss_block", "clay_ball", "snowball", "sand", "sandstone", "basalt", "flint"),
    *SCAFFOLDING,
)


def stacks(actor: Actor) -> list[Stack]:
    window = actor.inventory.player
    return [stack for slot in window.storage if (stack := window.slots[slot])]


def tools(actor: Actor, *, for_quarry: bool = False) -> tuple[Stack, ...]:
    """What there is to dig with. A tool made for the owner is used only for want of another."""
    items = actor.data.items.by_name
    held = [
        (stack, tool.kind)
        for stack in stacks(actor)
        if (tool := items[stack.item].tool)
        and tool.kind not in ("sword", "shears")
        and (for_quarry or not _saved_for_quarry(actor, stack))
    ]

    def spared(stack: Stack) -> bool:
        return not (stack.damage or actor.quarry) and actor.reserved[stack.item] > 0

    kinds = {kind for stack, kind in held if not spared(stack)}
    return tuple(stack for stack, kind in held if not spared(stack) or kind not in kinds)


def _worn(actor: Actor, tool: Stack) -> bool:
    return actor.data.items.by_name[tool.item].durability - tool.damage <= _WORN


def _saved_for_quarry(actor: Actor, tool: Stack) -> bool:
    """The last uses of a tool go to the blocks being gathered, if those need it."""
    harvests = actor.data.can_harvest
    return _worn(actor, tool) and any(
        harvests(tool.item, block) and not harvests(None, block) for block in actor.quarry
    )


def tool_for(actor: Actor, block: str) -> Stack | None:
    """The best tool for a block, or None for a bare hand."""
    return best_tool(actor.data, block, tools(actor, for_quarry=block in actor.quarry))


def check_pickaxe(actor: Actor) -> None:
    """A tunnel needs a sound pickaxe; a wooden one will do only while none of stone can be made."""
    kinds = (
        actor.data.items.by_name[stack.item].tool
        for stack in tools(actor)
        if not _worn(actor, stack)
    )
    speeds = [tool.speed for tool in kinds if tool and tool.kind == "pickaxe"]
    if not speeds or (max(speeds) < _STONE_SPEED and _can_make_pickaxe(actor)):
        raise Failure(Reason.WORN_TOOL)


def before_rock_by_hand(actor: Actor) -> None:
    """A pickaxe is made in less time than two blocks take by hand."""
    if actor.stage not in (Stage.CRAFTING, Stage.ESCAPING) and _can_make_pickaxe(actor):
        raise Failure(Reason.WORN_TOOL)


def _can_make_pickaxe(actor: Actor) -> bool:
    count, tags = actor.inventory.count, actor.data.item_tags
    handle = count("stick") >= 2 or count(tags["planks"]) >= 2 or count(tags["logs"]) >= 1
    return handle and count("crafting_table") > 0 and count(tags["stone_tool_materials"]) >= 3


def scaffolding(actor: Actor) -> dict[str, int]:
    """Blocks that the plan can spare, the least valuable first."""
    spare = actor.inventory.counts() - actor.reserved
    return {item: spare[item] for item in SCAFFOLDING if spare[item]}


def junk_slots(actor: Actor) -> list[int]:
    """Slots of the current window whose whole stack can go, the least valuable first."""
    window, spare = actor.inventory.window, actor.inventory.counts() - actor.reserved
    slots = []
    for item in _JUNK:
        for slot in window.storage:
            stack = window.slots[slot]
            if stack and stack.item == item and not stack.custom and stack.count <= spare[item]:
                spare[item] -= stack.count
                slots.append(slot)
    return slots


def brief_grid(actor: Actor) -> None:
    """Tell the solvers what there is to dig and build with."""
    spare_blocks = sum(scaffolding(actor).values())
    actor.grid.prepare(tools(actor), spare_blocks, actor.habits.sight is Sight.VISIBLE)
