"""What the things in the backpack are good for: tools, scaffolding and junk."""

from collections import Counter

from aiplayer.skills.actor import Actor, Sight, Stage
from aiplayer.skills.failure import Failure, Reason
from aiplayer_pathfinding.costs import best_tool
from aiplayer_world.gamedata import GameData
from aiplayer_world.gamedata.items import ItemType
from aiplayer_world.inventory import Stack

_WORN = 10  # uses left
ARMOUR_SLOTS = {"head": 5, "chest": 6, "legs": 7, "feet": 8}  # of the player's own window
_STONE_SPEED = 4  # times that of a bare hand
SCAFFOLDING = (
    *("dirt", "netherrack", "andesite", "diorite", "granite", "tuff"),
    *("cobbled_deepslate", "cobblestone", "blackstone", "sandstone", "red_sandstone"),
)
# What digging a way brings in, in the order in which it is thrown out.
_JUNK = (
    *("leaf_litter", "gravel", "calcite", "dripstone_block", "moss_block", "basalt"),
    *SCAFFOLDING,
    "sand",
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


def worn(actor: Actor) -> list[Stack]:
    slots = actor.inventory.player.slots
    return [stack for slot in ARMOUR_SLOTS.values() if (stack := slots[slot])]


def worn_counts(actor: Actor) -> Counter[str]:
    return Counter(stack.item for stack in worn(actor))


def uses_left(actor: Actor, stack: Stack) -> int:
    return kind_of(actor, stack).durability - stack.damage


def retired(actor: Actor) -> list[Stack]:
    """Gear that the bot did not make, and will use no more lest it break.

    Two worn tools of a kind cannot be told apart, so as many are spared as were lent.
    """
    gear = [stack for stack in (*stacks(actor), *worn(actor)) if stack.damage]
    spent = [stack for stack in gear if _worn(actor, stack) and not valuable(stack)]
    if not spent:
        return []
    lent = Counter(s.item for s in (*stacks(actor), *worn(actor)) if not valuable(s)) - actor.made
    spared = []
    for stack in sorted(spent, key=lambda stack: stack.damage):
        if lent[stack.item] > 0:
            lent[stack.item] -= 1
            spared.append(stack)
    return spared


def at_its_disposal(actor: Actor) -> list[Stack]:
    """The stacks that the bot may use, and use up."""
    free = [stack for stack in stacks(actor) if not valuable(stack)]
    for stack in retired(actor):
        if stack in free:
            free.remove(stack)
    return free


def is_junk(data: GameData, item: str) -> bool:
    return item in _JUNK or item in _litter(data)


def _litter(data: GameData) -> tuple[str, ...]:
    return *_LITTER, *sorted(data.item_tags["saplings"] | data.item_tags["small_flowers"])


def kind_of(actor: Actor, stack: Stack | None) -> ItemType:
    return actor.data.items.of(stack.item if stack else None)


def spare(actor: Actor) -> Counter[str]:
    """What the bot holds that is neither valuable, nor ordered, nor needed by the plan."""
    plain: Counter[str] = Counter()
    for stack in at_its_disposal(actor):
        plain[stack.item] += stack.count
    return plain - (actor.reserved | actor.ordered)


def tools(actor: Actor, *, for_target: bool = False) -> tuple[Stack, ...]:
    """What there is to dig with. A tool made for the owner is kept new if any other will do."""
    owed, usable, set_aside = actor.ordered.copy(), [], []
    for stack in at_its_disposal(actor):
        tool = kind_of(actor, stack).tool
        if tool is None or tool.kind in ("sword", "shears"):
            continue
        if not stack.damage and owed[stack.item] > 0:
            owed[stack.item] -= 1
            set_aside.append(stack)
        elif for_target or not _saved_for_target(actor, stack):
            usable.append(stack)
    if for_target and not _harvests_target(actor, usable):
        usable += set_aside
    return tuple(usable)


def _harvests_target(actor: Actor, held: list[Stack]) -> bool:
    items = [None, *(stack.item for stack in held)]
    return any(
        actor.data.can_harvest(item, block) for item in items for block in actor.target_blocks
    )


def _worn(actor: Actor, tool: Stack) -> bool:
    return uses_left(actor, tool) <= _WORN


def _saved_for_target(actor: Actor, tool: Stack) -> bool:
    """The last uses of a tool go to the blocks being gathered, if those need it."""
    harvests = actor.data.can_harvest
    return _worn(actor, tool) and any(
        harvests(tool.item, block) and not harvests(None, block) for block in actor.target_blocks
    )


def shears(actor: Actor) -> Stack | None:
    pairs = [stack for stack in at_its_disposal(actor) if stack.item == "shears"]
    return max(pairs, key=lambda stack: stack.damage, default=None)


def tool_for(actor: Actor, block: str) -> Stack | None:
    """The best tool for a block, or None for a bare hand."""
    return best_tool(actor.data, block, tools(actor, for_target=block in actor.target_blocks))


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
    return _spare_slots(actor, _JUNK) or _spare_slots(actor, _litter(actor.data))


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
    actor.grid.prepare(tools(actor), spare_blocks, actor.tuning.sight is Sight.VISIBLE)
