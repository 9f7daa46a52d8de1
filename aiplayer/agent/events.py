"""What the agent tells those who keep records, show its work or learn from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from aiplayer.agent.task import Task


@dataclass(frozen=True, slots=True)
class Event:
    """The agent's own kinds, with their facts. Skills add theirs through `Actor.note`.

    queued, started, finished, entered (a new world), paired;
    said (text, player); action (action, status); reflex (name);
    died (place, cause); stalled (place)
    """

    kind: str
    task: Task | None
    facts: Mapping[str, Any]
