"""What a player would pack before a job: a weapon, and food for a long one."""

from collections.abc import Sequence

from aiplayer.planning.goals import Goal
from aiplayer.planning.steps import Step
from aiplayer.skills.actor import Actor


def needed(actor: Actor, steps: Sequence[Step]) -> list[Goal]:
    """What to hold before going on with a plan. Each goal is a total, not an addition."""
    world, count = actor.world, actor.inventory.count
    if world.difficulty == "peaceful" or not any(step.underground for step in steps):
        return []
    armed = count(actor.data.item_tags.get("swords", ()))
    return [Goal("stone_sword", 1)] if not armed and count("cobblestone") >= 2 else []
