"""What a miner thinks of before going down: torches, and wood for new pickaxes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from aiplayer.capabilities.mining.torches import torch_making
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried, ownership, tool_choice
from aiplayer.skills.movement.crawling import TRAPDOORS, trapdoor
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.mining.deposits import deposit_of

# By sight there is no telling how long a search takes, and it needs sticks for torches too.
_LOGS_BY_SIGHT, _DIGS_PER_TORCH_LOG = 2, 800
_DIGS_PER_HANDLE, _HANDLES_PER_LOG = 130, 4
_BAD_LUCK = 1.5  # times the tunnels that are expected
_TRAPDOOR_LOGS = 2
_WORTH_A_TRAPDOOR = 200  # blocks to dig


def with_torches_and_wood(
    actor: Actor, steps: Sequence[Step], situation: Situation, errand: bool
) -> Step:
    """The first step, with spare logs if a mine or an errand is ahead; or torches before it."""
    step = steps[0]
    if deposit_of(step.blocks) and (torches := torch_making(actor, situation)):
        return torches
    crawls = any(_calls_for_crawling(actor, later) for later in steps)
    # Before the first ore of any kind, or a later plan would find a use for the wood.
    if crawls and deposit_of(step.blocks) and (making := _trapdoor_making(actor, situation)):
        return making
    logs = actor.data.item_tags["logs"]
    if not step.accepts & logs or any(later.accepts & logs for later in steps[1:]):
        return step  # the spare ones are felled last, when there may be an axe
    spare = max(_spare_logs(actor, steps), errand) + _TRAPDOOR_LOGS * crawls
    return replace(step, count=step.count + spare)


def logs_to_pack(actor: Actor, steps: Sequence[Step]) -> int:
    """For a plan that fells none: so many more, if its tunnels may outlast the pickaxes."""
    logs = actor.data.item_tags["logs"]
    if any(step.accepts & logs for step in steps) or not _handles(actor, steps):
        return 0
    return _spare_logs(actor, steps)


def _spare_logs(actor: Actor, steps: Sequence[Step]) -> int:
    """For the handles of the pickaxes that wear out, but for the wood that the plan leaves over."""
    if not any(step.tunnels for step in steps):
        return 0
    left = ownership.stock(actor)
    for step in steps:
        left.update({step.item: step.count})
        left.subtract(Counter(step.consumes) + Counter(step.fuel))
    tags = actor.data.item_tags
    planks = sum(left[item] for item in tags["planks"]) + 4 * sum(left[i] for i in tags["logs"])
    short = 1 + _handles(actor, steps) - left["stick"] // 2 - planks // 2 * 2
    if actor.tuning.sight is Sight.VISIBLE:
        short += _HANDLES_PER_LOG * (_LOGS_BY_SIGHT + _dug(steps) // _DIGS_PER_TORCH_LOG)
    return max(0, ceil(short / _HANDLES_PER_LOG))


def _handles(actor: Actor, steps: Sequence[Step]) -> int:
    """How many pickaxes may have to be made below, besides those held and planned."""
    held = (stack for stack in tool_choice.tools(actor) if stack.item.endswith("_pickaxe"))
    made = (step for step in steps if step.item.endswith("_pickaxe"))
    life = sum(carried.uses_left(actor, stack) for stack in held)
    life += sum(step.count * actor.data.items.of(step.item).durability for step in made)
    return ceil(max(_BAD_LUCK * _dug(steps) - life, 0) / _DIGS_PER_HANDLE)


def _dug(steps: Sequence[Step]) -> int:
    return round(sum(sum(step.digs.values()) for step in steps if step.tunnels))


def _calls_for_crawling(actor: Actor, step: Step) -> bool:
    deposit = deposit_of(step.blocks)
    if deposit is None or actor.tuning.sight is Sight.SCAN or trapdoor(actor):
        return False
    return deposit.is_rare and step.count * deposit.rock_per_ore >= _WORTH_A_TRAPDOOR


def _trapdoor_making(actor: Actor, situation: Situation) -> Step | None:
    """The first step, if crafting from the wood that the plan can spare is all that it takes."""
    spare = replace(situation, inventory=ownership.spare(actor), chests={})
    steps = resolve(actor.sources, [ItemGoal(f"#{TRAPDOORS}", 1)], spare).steps
    return steps[0] if steps and all(step.action == "craft" for step in steps) else None
