"""An agent with all that goes with it."""

from functools import partial

from aiplayer.agent.advice import setup
from aiplayer.agent.agent import Agent
from aiplayer.agent.learning.learner import Learner
from aiplayer.agent.orders.authentication import Authentication
from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.agent.orders.owners import Owners
from aiplayer.agent.orders.unproven import explain_unproven_whispers
from aiplayer.agent.persistence.memory_command import MemoryCommand, redacted
from aiplayer.agent.persistence.owner_preferences import OwnerPreferences
from aiplayer.agent.persistence.sight_choice import SightChoice
from aiplayer.agent.persistence.sync import MemorySync
from aiplayer.agent.preload import Preloader
from aiplayer.agent.records.recorder import Recorder
from aiplayer.agent.world_release import drop_leftovers
from aiplayer.capabilities import REGISTRY
from aiplayer.client.client import Client
from aiplayer.jobs.registry import Registry
from aiplayer.memory.notes import Notes
from aiplayer.memory.redaction import Redactor
from aiplayer.memory.store import Memory
from aiplayer.planning.parser.words.foreign import read_folder
from aiplayer.settings import Settings
from aiplayer.skills.crew import Crew
from aiplayer.skills.tuning import Sight, Tuning


class BotCore:
    """Unless it `remembers`, it starts blank and leaves no memory behind. That is for a practice
    world, whose scripted owner is not asked for the passphrase.

    Raises MemoryFault or LanguageError.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        remembers: bool = True,
        resumes: bool = True,
        crew: Crew | None = None,
        registry: Registry = REGISTRY,
    ) -> None:
        self.settings = settings
        foreign = read_folder(settings.data_dir)
        self.memory = Memory(settings.data_dir if remembers else None)
        passphrase = settings.passphrase.get_secret_value() if settings.passphrase else None
        sight = Sight(settings.ore_sight or Sight.SCAN)
        tuning = Tuning(sight, settings.scan_radius, settings.home_radius, settings.tidy)
        self.agent = Agent(Owners(settings.owners, passphrase), tuning, crew, registry)
        self.agent.on_event.append(partial(drop_leftovers, self.agent))
        self.agent.on_attach.append(self._attach)
        self.agent.on_attach.append(partial(explain_unproven_whispers, self.agent))
        self.commands = WhisperCommands(self.agent)
        self.commands.foreign = foreign
        Authentication(self.agent, self.memory, asks=remembers and passphrase is not None)
        self.sight = SightChoice(self.agent, self.memory, settings.ore_sight)
        self.commands.handlers["ore_sight"] = self.sight.answer
        self.preloader = Preloader(self.agent, foreign)
        self.model_calls = setup.attach(self.agent, self.commands, settings)
        self.recorder = Recorder(self.agent, self.commands, settings, self.model_calls)
        notes, redactor = Notes(settings.data_dir), Redactor(settings.secrets)
        self.sync = MemorySync(self.agent, self.memory, redactor, resumes=resumes)
        self.learner = Learner(self.agent, self.sync, notes, redactor)
        self.model_calls.hints.append(self.learner.hints)
        self.commands.readers.append(OwnerPreferences(self.memory).read)
        self.commands.readers.append(lambda intent, *_: redacted(intent, redactor))
        self.commands.handlers["memory"] = MemoryCommand(self.sync).answer

    def close(self) -> None:
        """What is unfinished is kept for the next visit."""
        self.sync.save()
        self.agent.break_off()
        if self.agent.actor:  # or the collector would run the skill's cleanup, at any time
            self.agent.actor.routine.abort()
        self.model_calls.close()
        self.memory.close()
        self.recorder.close()

    def _attach(self, client: Client) -> None:
        client.events.kept_seated.append(partial(self.agent.tell, "kept_seated"))
