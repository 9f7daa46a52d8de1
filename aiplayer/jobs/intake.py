"""An owner's order at the moment when it is taken, as its jobs see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiplayer.jobs.task import Task
from aiplayer.planning.parser.intent import Intent
from aiplayer.skills.actor import Actor
from aiplayer.skills.players.pointing import Pointing
from aiplayer_world.gamedata import GameData


@dataclass(frozen=True, slots=True)
class Intake:
    task: Task  # to be filled in
    intent: Intent
    data: GameData
    actor: Actor | None  # None while the bot is in no world
    owners: Sequence[str]  # whose leave counts
    queue: Sequence[Task]

    @property
    def pointing(self) -> Pointing | None:
        """What the speaker means by "this" and "here". None if they are out of sight."""
        actor = self.actor
        speaker = next(filter(None, map(actor.world.player, self.owners)), None) if actor else None
        return Pointing(actor, speaker) if actor and speaker else None
