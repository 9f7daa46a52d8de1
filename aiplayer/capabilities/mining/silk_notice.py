"""Saying why the bot makes a pickaxe, when its owner has just lent it one."""

from collections.abc import Sequence

from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import ownership
from aiplayer.skills.state.variables import PerJob
from aiplayer_world.loot import comes_whole

_TOLD = PerJob[bool](bool)


def explain_the_other_pickaxe(actor: Actor, steps: Sequence[Step]) -> None:
    if _TOLD.of(actor) or not (lent := ownership.on_loan(actor)):
        return
    data, made = actor.data, {step.item for step in steps}
    for step in reversed([step for step in steps if step.tool in made and step.blocks]):
        block = min(step.blocks)
        if any(data.can_harvest(it.item, block) and comes_whole(data, block, it) for it in lent):
            _TOLD.set(actor, True)
            actor.note("say", saying="not_with_silk_touch", item=step.item)
            return
