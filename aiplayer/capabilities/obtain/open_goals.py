"""The goals that an order leaves to be settled: "iron or gold", "turn the logs into planks"."""

from dataclasses import replace

from aiplayer.capabilities.obtain.observe import situation
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.intake import Intake
from aiplayer.planning.goals import MAX_COUNT, ItemGoal, members, yield_of
from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.resolver.resolve import resolve
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Failure, Remedy


class MakingReason(BaseReason):
    TOO_LITTLE_TO_MAKE = Remedy.GIVE_UP


def settled(intake: Intake) -> Intent:
    intent, actor = intake.intent, intake.actor
    if actor and intent.either:
        return _quickest(actor, intent)
    if actor and intent.made_of:
        return replace(intent, goals=(_all_that_it_makes(intake, actor, intent.made_of),))
    return intent


def _quickest(actor: Actor, intent: Intent) -> Intent:
    seen, choices = situation(actor), (intent, *intent.either)
    plans = [resolve(actor.sources, choice.goals, seen) for choice in choices]
    best = min(plans, key=lambda plan: (not plan.feasible, plan.ticks))
    return choices[plans.index(best)]


def _all_that_it_makes(intake: Intake, actor: Actor, source: str) -> ItemGoal:
    """Of what the bot carries or, with none, of what the chests were last seen to hold."""
    product, kinds = intake.intent.goals[0].item, members(actor.data, source)
    takes, gives = yield_of(actor.data, source, product) or (1, 1)
    stored = sum(count for item, count in chests.stock(actor).items() if item in kinds)
    if (stock := actor.inventory.count(kinds) or stored) < takes:
        raise Failure(MakingReason.TOO_LITTLE_TO_MAKE, item=source)
    return ItemGoal(product, min(stock // takes * gives, MAX_COUNT))
