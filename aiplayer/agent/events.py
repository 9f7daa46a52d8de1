"""What the agent tells those who keep records, show its work or learn from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from aiplayer.jobs.task import Task
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.failure import Failure

# Each with its facts.
Kind = Literal[
    "entered",  # a new world
    "paired",
    "heard",  # text, player
    "said",  # text, player
    "queued",
    "started",
    "finished",
    "reflex",  # name
    "died",  # place, dimension, cause
    "stalled",  # place
    # From the work, through `Actor.note`.
    "action",  # action, status
    "plan",  # steps
    "step",  # step, status, failure
    "prospect",  # those of a Prospecting
    "choice",  # of a tree or an ore
    "slain",  # mob
    "ate_goods",  # item
    "pilfered",  # item, count, place
    "robbed",  # item, count, place
    "abandoned",  # item, count, place
    # On the way from an order to a plan.
    "snapshot",  # those of a Snapshot
    "model",  # phase, outcome, and those of a Usage
    "draft",  # source, and reply or plan
    "guard",  # those of a Report
    "final",  # source, and those of a Draft
    "advice",  # advice, verdict
    # From learning.
    "review",  # those of a Review
    "playbook",  # lessons
]


@dataclass(frozen=True, slots=True)
class AgentEvent:
    kind: Kind
    task: Task | None
    facts: Mapping[str, Any]


def plain(fact: object) -> Any:
    """A fact as JSON data."""
    match fact:
        case Step():
            return fact.to_json()
        case Failure():
            head = {"reason": fact.kind, "place": fact.place, "item": fact.item}
            return plain(head | fact.facts)
        case Mapping():
            return {str(name): plain(each) for name, each in fact.items()}
        case list() | tuple():
            return [plain(each) for each in fact]
        case str():
            return str(fact)
    return to_jsonable_python(fact, serialize_unknown=True)
