"""What the things in the backpack are good for: tools, scaffolding and junk."""

from collections import Counter

from aiplayer.skills.actor import Actor, Sight, Stage
from aiplayer.skills.failure import Failure, Reason
from pathfinding.costs import best_tool
from world.gamedata.items import ItemType
from world.inventory import Stack

_WORN = 10  # uses left
_STONE_SPEED = 4  # times that of a bare hand
SCAFFOLDING = (
    *("dirt", "netherrack", "andesite", "diorite", "granite", "tuff"),
    *("cobbled_deepslate", "cobblestone", "blackstone"),
)
# What digging a way brings in, in the order in which it is thrown out.
_JUNK = (
    *("leaf_litter", "gravel", "calcite", "dripstone_block", "moss_block", "basalt"),
    *SCAFFOLDING,
    *("sandstone", "sand"),
)
# What a night of wandering brings in, besides saplings and flowers. It goes when no rubble is left.
_LITTER = ("poisonous_potato", "spider_eye", "wheat_seeds", "rotten_flesh")
_SEED_CORN = Counter(wheat_seeds=16)  # to sow a field again


def stacks(actor: Actor) -> list[Stack]:
    window = actor.inventory.player
    return [stack for slot in window.storage if (stack := window.slots[slot])]


def valuable(stack: Stack) -> bool:
    """A named or enchanted thing is the owner's: the bot only carries it."""
    return stack.custom or bool(stack.enchantments)


def kind_of(actor: Actor, stack: Stack | None) -> ItemType:
    return actor.data.items.of(stack.item if stack else None)


def spare(actor: Actor) -> Counter[str]:
    """What the bot holds that is neither valuable, nor ordered, nor needed by the plan."""
    plain: Counter[str] = Counter()
    for stack in stacks(actor):
        if not valuable(stack):
            plain[stack.item] += stack.count
    return plain - (actor.reserved | actor.ordered)


def tools(actor: Actor, *, for_quarry: bool = False) -> tuple[Stack, ...]:
    """What there is to dig with. A tool made for the owner is kept new if any other will do."""
    owed, usable, set_aside = actor.ordered.copy(), [], []
    for stack in stacks(actor):
        tool = kind_of(actor, stack).tool
        if tool is None or tool.kind in ("sword", "shears") or valuable(stack):
            continue
        if not stack.damage and owed[stack.item] > 0:
            owed[stack.item] -= 1
            set_aside.append(stack)
        elif for_quarry or not _saved_for_quarry(actor, stack):
            usable.append(stack)
    if for_quarry and not _harvests_quarry(actor, usable):
        usable += set_aside
    return tuple(usable)


def _harvests_quarry(actor: Actor, held: list[Stack]) -> bool:
    items = [None, *(stack.item for stack in held)]
    return any(actor.data.can_harvest(item, block) for item in items for block in actor.quarry)


def _worn(actor: Actor, tool: Stack) -> bool:
    return kind_of(actor, tool).durability - tool.damage <= _WORN


def _saved_for_quarry(actor: Actor, tool: Stack) -> bool:
    """The last uses of a tool go to the blocks being gathered, if those need it."""
    harvests = actor.data.can_harvest
    return _worn(actor, tool) and any(
        harvests(tool.item, block) and not harvests(None, block) for block in actor.quarry
    )


def shears(actor: Actor) -> Stack | None:
    pairs = [stack for stack in stacks(actor) if stack.item == "shears" and not valuable(stack)]
    return max(pairs, key=lambda stack: stack.damage, default=None)


def tool_for(actor: Actor, block: str) -> Stack | None:
    """The best tool for a block, or None for a bare hand."""
    return best_tool(actor.data, block, tools(actor, for_quarry=block in actor.quarry))


def check_pickaxe(actor: Actor) -> None:
    """A tunnel needs a sound pickaxe; a wooden one will do only while none of stone can be made."""
    kinds = (kind_of(actor, stack).tool for stack in tools(actor) if not _worn(actor, stack))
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
    free = spare(actor)
    return {item: free[item] for item in SCAFFOLDING if free[item]}


def junk_slots(actor: Actor) -> list[int]:
    """Slots of the current window whose whole stack can go, the least valuable first."""
    tags = actor.data.item_tags
    litter = (*_LITTER, *sorted(tags["saplings"] | tags["small_flowers"]))
    return _spare_slots(actor, _JUNK) or _spare_slots(actor, litter)


def _spare_slots(actor: Actor, items: tuple[str, ...]) -> list[int]:
    window, free = actor.inventory.window, spare(actor) - _SEED_CORN
    slots = []
    for item in filter(free.get, items):
        for slot in window.storage:
            stack = window.slots[slot]
            if stack and stack.item == item and not valuable(stack) and stack.count <= free[item]:
                free[item] -= stack.count
                slots.append(slot)
    return slots


def brief_grid(actor: Actor) -> None:
    """Tell the solvers what there is to dig and build with."""
    for mate in actor.crew.mates(actor):
        actor.grid.allow_for(mate.grid.own)
    spare_blocks = 0 if actor.stage is Stage.TIDYING else sum(scaffolding(actor).values())
    actor.grid.prepare(tools(actor), spare_blocks, actor.habits.sight is Sight.VISIBLE)
