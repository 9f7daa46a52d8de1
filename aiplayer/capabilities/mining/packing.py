"""What a miner thinks of before going down: torches, and wood for new pickaxes."""

from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.mining.torches import torch_making
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import ownership
from aiplayer.skills.movement.crawling import TRAPDOORS, trapdoor
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.mining.deposits import deposit_of

# Logs to carry for the handles of pickaxes that wear out; tunnelling by sight wears out more.
_SPARE_LOGS = {Sight.SCAN: 1, Sight.VISIBLE: 3}
_TRAPDOOR_LOGS = 2
_WORTH_A_TRAPDOOR = 200  # blocks to dig


def with_torches_and_wood(
    actor: Actor, steps: Sequence[Step], situation: Situation, errand: bool
) -> Step:
    """The first step, with spare logs if a mine or an errand is ahead; or torches before it."""
    step = steps[0]
    if deposit_of(step.blocks) and (torches := torch_making(actor, situation)):
        return torches
    if _calls_for_crawling(actor, step) and (making := _trapdoor_making(actor, situation)):
        return making
    mines = errand or any(deposit_of(later.blocks) for later in steps)
    if mines and step.accepts & actor.data.item_tags["logs"]:
        for_trapdoor = _TRAPDOOR_LOGS * any(_calls_for_crawling(actor, later) for later in steps)
        return replace(step, count=step.count + _SPARE_LOGS[actor.tuning.sight] + for_trapdoor)
    return step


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
