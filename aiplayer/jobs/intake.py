"""An owner's order at the moment when it is taken, as its jobs see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.actor import Actor
from aiplayer_world.gamedata import GameData


@dataclass(frozen=True, slots=True)
class Intake:
    task: Task  # to be filled in
    intent: Intent
    data: GameData
    actor: Actor | None  # None while the bot is in no world
    owners: Sequence[str]  # whose leave counts
    queue: Sequence[Task]
