"""An agent with all that goes with it."""

from functools import partial

from aiplayer.agent.agent import Agent
from aiplayer.agent.leftovers import drop_leftovers
from aiplayer.agent.model import setup
from aiplayer.agent.orders.authentication import Authentication
from aiplayer.agent.orders.commands import Commands
from aiplayer.agent.orders.owners import Owners
from aiplayer.agent.orders.unproven import explain_unproven_whispers
from aiplayer.agent.records.archive import Archive
from aiplayer.agent.remembering.acquaintance import Acquaintance
from aiplayer.agent.remembering.keeper import Keeper
from aiplayer.agent.remembering.learner import Learner
from aiplayer.agent.remembering.memory_command import Recollection, discreet
from aiplayer.agent.remembering.sight_choice import SightChoice
from aiplayer.agent.warming import Warming
from aiplayer.client.client import Client
from aiplayer.memory.discretion import Discretion
from aiplayer.memory.notes import Notes
from aiplayer.memory.store import Memory
from aiplayer.planning.words.foreign import read_folder
from aiplayer.settings import Settings
from aiplayer.skills.actor import Habits, Sight
from aiplayer.skills.crew import Crew


class Mind:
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
    ) -> None:
        self.settings = settings
        foreign = read_folder(settings.data_dir)
        self.memory = Memory(settings.data_dir if remembers else None)
        passphrase = settings.passphrase.get_secret_value() if settings.passphrase else None
        sight = Sight(settings.ore_sight or Sight.SCAN)
        habits = Habits(sight, settings.scan_radius, settings.home_radius)
        self.agent = Agent(Owners(settings.owners, passphrase), habits, crew)
        self.agent.on_event.append(partial(drop_leftovers, self.agent))
        self.agent.on_attach.append(self._attach)
        self.agent.on_attach.append(partial(explain_unproven_whispers, self.agent))
        self.commands = Commands(self.agent)
        self.commands.foreign = foreign
        Authentication(self.agent, self.memory, asks=remembers and passphrase is not None)
        self.sight = SightChoice(self.agent, self.memory, settings.ore_sight)
        self.commands.handlers["ore_sight"] = self.sight.answer
        self.warming = Warming(self.agent, foreign)
        self.counsel = setup.attach(self.agent, self.commands, settings)
        self.archive = Archive(self.agent, self.commands, settings, self.counsel)
        notes, discretion = Notes(settings.data_dir), Discretion(settings.secrets)
        self.keeper = Keeper(self.agent, self.memory, discretion, resumes=resumes)
        self.learner = Learner(self.agent, self.keeper, notes, discretion)
        self.counsel.hints.append(self.learner.hints)
        self.commands.readers.append(Acquaintance(self.memory).read)
        self.commands.readers.append(lambda intent, *_: discreet(intent, discretion))
        self.commands.handlers["memory"] = Recollection(self.keeper).answer

    def close(self) -> None:
        """What is unfinished is kept for the next visit."""
        self.keeper.save()
        self.agent.break_off()
        if self.agent.actor:  # or the collector would run the skill's cleanup, at any time
            self.agent.actor.routine.abort()
        self.counsel.close()
        self.memory.close()
        self.archive.close()

    def _attach(self, client: Client) -> None:
        client.events.kept_seated.append(partial(self.agent.tell, "kept_seated"))
