"""What a miner thinks of before going down: torches, and wood for new pickaxes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aiplayer.capabilities.obtain import observe
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, single_craft
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.tuning import Sight
from aiplayer_pathfinding.mining.deposits import deposit_of

# Logs to carry for the handles of pickaxes that wear out; tunnelling by sight wears out more.
_SPARE_LOGS = {Sight.SCAN: 1, Sight.VISIBLE: 3}


def with_torches_and_wood(
    actor: Actor, steps: Sequence[Step], situation: Situation, errand: bool
) -> Step:
    """The first step, with spare logs if a mine or an errand is ahead; or torches before it."""
    step = steps[0]
    if deposit_of(step.blocks) and (torches := _torches_first(actor, situation)):
        return torches
    mines = errand or any(deposit_of(later.blocks) for later in steps)
    if mines and step.accepts & actor.data.item_tags["logs"]:
        return replace(step, count=step.count + _SPARE_LOGS[actor.tuning.sight])
    return step


def _torches_first(actor: Actor, situation: Situation) -> Step | None:
    """A step towards torches, if the bot has none and can craft some from what it can spare."""
    if actor.inventory.count("torch"):
        return None
    spare = observe.usable(actor) - actor.job.reserved - Counter(stick=2)  # the next handle
    if not spare["coal"] + spare["charcoal"]:
        return None
    return single_craft(actor.sources, ItemGoal("torch", 4), replace(situation, inventory=spare))
