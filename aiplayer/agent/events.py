"""What the agent tells those who keep records, show its work or learn from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from aiplayer.agent.task import Task
from aiplayer.planning.steps import Step
from aiplayer.skills.failure import Failure


@dataclass(frozen=True, slots=True)
class Event:
    """The agent's own kinds, with their facts. Skills add theirs through `Actor.note`.

    queued, started, finished, entered (a new world), paired;
    said (text, player); heard (text, player); action (action, status);
    reflex (name); died (place, cause); stalled (place)
    """

    kind: str
    task: Task | None
    facts: Mapping[str, Any]


def plain(fact: object) -> Any:
    """A fact as JSON data."""
    match fact:
        case Step():
            return fact.to_json()
        case Failure():
            kind = fact.reason.name.lower()
            return plain({"reason": kind, "place": fact.place, "item": fact.item, **fact.facts})
        case Mapping():
            return {str(name): plain(each) for name, each in fact.items()}
        case list() | tuple():
            return [plain(each) for each in fact]
        case str():
            return str(fact)
    return to_jsonable_python(fact, serialize_unknown=True)
