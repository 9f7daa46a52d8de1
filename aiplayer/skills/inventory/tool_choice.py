"""Which tool to dig with."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, junk, loot_choice, ownership, reserve
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer.skills.tuning import Sight
from aiplayer_world.inventory import Stack

_STONE_SPEED = 4  # times that of a bare hand

TARGET_BLOCKS = PerJob[frozenset[str]](frozenset)  # that are being gathered


def tools(actor: Actor, *, for_target: bool = False) -> tuple[Stack, ...]:
    """What there is to dig with. A tool made for the owner is kept new if any other will do."""
    usable = _usable(actor, for_target)
    return tuple(usable if for_target else _sparing_reserves(actor, usable))


def _usable(actor: Actor, for_target: bool) -> list[Stack]:
    owed, usable, set_aside = actor.ordered.copy(), [], []
    for stack in ownership.at_its_disposal(actor):
        tool = carried.kind_of(actor, stack).tool
        if tool is None or tool.kind in ("sword", "shears"):
            continue
        if not stack.damage and owed[stack.item] > 0 and stack not in ownership.on_loan(actor):
            owed[stack.item] -= 1
            set_aside.append(stack)
        elif for_target or not _saved_for_target(actor, stack):
            usable.append(stack)
    if for_target and not _harvests_target(actor, usable):
        usable += set_aside
    return usable


def _is_reserve(actor: Actor, tool: Stack) -> bool:
    return reserve.is_down_to_it(actor, tool, TARGET_BLOCKS.of(actor))


def _sparing_reserves(actor: Actor, held: list[Stack]) -> list[Stack]:
    """The last of a lent Fortune pickaxe digs no rock while there is another pickaxe."""
    if not (kept := [tool for tool in held if _is_reserve(actor, tool)]):
        return held

    def kind(stack: Stack) -> str | None:
        tool = carried.kind_of(actor, stack).tool
        return tool.kind if tool else None

    others = {kind(tool) for tool in held if tool not in kept}
    return [tool for tool in held if tool not in kept or kind(tool) not in others]


def _harvests_target(actor: Actor, held: list[Stack]) -> bool:
    items = [None, *(stack.item for stack in held)]
    return any(
        actor.data.can_harvest(item, block) for item in items for block in TARGET_BLOCKS.of(actor)
    )


def _saved_for_target(actor: Actor, tool: Stack) -> bool:
    """The last uses of a tool go to the blocks being gathered, if those need it."""
    harvests = actor.data.can_harvest
    return carried.is_nearly_broken(actor, tool) and any(
        harvests(tool.item, block) and not harvests(None, block)
        for block in TARGET_BLOCKS.of(actor)
    )


def shears(actor: Actor) -> Stack | None:
    pairs = [stack for stack in ownership.at_its_disposal(actor) if stack.item == "shears"]
    return max(pairs, key=lambda stack: (stack.plain, stack.damage), default=None)


def tool_for(actor: Actor, block: str) -> Stack | None:
    """The best tool for a block, or None for a bare hand."""
    target = block in TARGET_BLOCKS.of(actor)
    usable = _usable(actor, target)
    best = loot_choice.best_for(actor, block, usable, target=target)
    if best is None or not _is_reserve(actor, best):
        return best
    other = loot_choice.best_for(actor, block, _sparing_reserves(actor, usable), target=target)
    if not actor.data.can_harvest(other.item if other else None, block):
        return best
    # Ore that is merely in the way gets none of what is kept for the ore that is sought.
    counts = target or not any(each.endswith("_ore") for each in TARGET_BLOCKS.of(actor))
    richer = counts and loot_choice.gets_more(actor, block, best, other, target=target)
    return best if richer else other


def check_pickaxe(actor: Actor) -> None:
    """A tunnel needs a sound pickaxe; a wooden one will do only while none of stone can be made.

    So will one whose last uses are kept for ore.
    """
    speeds = [
        0 if _is_reserve(actor, stack) else tool.speed
        for stack in tools(actor)
        if (tool := carried.kind_of(actor, stack).tool) and tool.kind == "pickaxe"
        if not carried.is_nearly_broken(actor, stack)
    ]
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


def brief_grid(actor: Actor) -> None:
    """Tell the solvers what there is to dig and build with."""
    for mate in actor.crew.mates(actor):
        actor.grid.allow_for(mate.grid.own)
    tidying = actor.stage is Stage.TIDYING and not actor.dimension.trail.shaft_depth
    spare_blocks = 0 if tidying else sum(junk.scaffolding(actor).values())
    actor.grid.effects, by_sight = actor.world.vitals.effects, actor.tuning.sight is Sight.VISIBLE
    haunted = not actor.world.peaceful and actor.world.dimension == "overworld"
    actor.grid.protection.caves.shunned = haunted and actor.job.shuns_caves
    actor.grid.prepare(tools(actor), spare_blocks, by_sight, actor.world.dig_stats)
