"""The whole bot and its owner in lockstep with the sandbox, on a small world drawn in text."""

from types import SimpleNamespace

from aiplayer.agent.agent import Agent
from aiplayer.agent.assembly import BotCore
from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.agent.orders.owners import Owners
from aiplayer.releases import game_data
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.sandbox.server import Sandbox
from aiplayer.settings import load_settings
from aiplayer.skills.tuning import Sight, Tuning
from aiplayer_protocol.versions import by_name
from tests.support.drawn import block_state
from tests.support.practice import DrawnLand

MINUTE = 1200
# A drawing and its legend: an oak with four logs, three blocks east of the origin.
TREE = ("..LLL\n..LTL\n...T\n...T\n...T", {"T": "oak_log", "L": "oak_leaves[distance=1]"})


def mind_in(data_dir, *, resumes=True, **settings):
    """The whole bot, with its memory and records in that folder."""
    return BotCore(load_settings(data_dir, **{"owners": ["Owner"], **settings}), resumes=resumes)


def _bare_core(owner, tuning):
    agent = Agent(Owners([owner]), tuning)
    return SimpleNamespace(
        agent=agent,
        commands=WhisperCommands(agent),
        settings=SimpleNamespace(name=None),
        model_calls=SimpleNamespace(calls=0, pending=False),
        preloader=SimpleNamespace(done=True),
    )


class Rehearsal(LockstepSession):
    """Given a Tuning in place of a core, the bot has no memory, records or model."""

    def __init__(self, sandbox, bot, lag=(0, 0), slow=False):
        core = _bare_core(sandbox.owner.name, bot) if isinstance(bot, Tuning) else bot
        super().__init__(sandbox, core, lag, slow)

    def carry_out(self, order, most_ticks):
        self.finished.clear()
        self.whisper(order)
        deadline = self.ticks + most_ticks
        while self.advance(deadline):
            pass
        self.let_it_speak()
        return self.finished[0]


class DrawnRehearsal(Rehearsal):
    """Bot and owner start at 0, 64, 0 on a stone floor, and the picture begins at `origin`.

    `prepare` is given the sandbox before the bot joins.
    Other keywords are the sandbox's: `give`, `game_mode`, `spawn_protection`...
    """

    def __init__(
        self,
        layers="",
        legend=None,
        *,
        version="26.1",
        origin=(2, 64, 0),
        margin=40,
        sight=Sight.SCAN,
        lag=(0, 0),
        slow=False,
        land=None,
        mind=None,
        prepare=None,
        **options,
    ):
        version = by_name(version) if isinstance(version, str) else version
        self.data = game_data(version)
        land = land or DrawnLand(self.data, layers, legend, origin, margin)
        sandbox = Sandbox(version, land, **{"view_distance": 2, **options})
        self.owner = sandbox.owner
        if prepare:
            prepare(sandbox)
        super().__init__(sandbox, mind or Tuning(sight), lag, slow)
        self.run(6 + 2 * sum(lag))

    @property
    def report(self):
        return self.sandbox.report(self.name)

    def restart(self, mind):
        """Another process joins as the same bot. The old one is dropped as a kill would drop it."""
        Rehearsal.__init__(self, self.sandbox, mind, self._lag, self._slow)
        self.run(6 + 2 * sum(self._lag))

    def run(self, ticks):
        for _ in range(ticks):
            self.tick()

    def until(self, condition, ticks=MINUTE):
        """Runs until the condition holds, and returns the ticks that took."""
        for elapsed in range(ticks + 1):
            if condition():
                return elapsed
            self.tick()
        raise AssertionError(f"not within {ticks} ticks; the owner heard {self.owner.heard}")

    def order(self, text, most_ticks=2 * MINUTE):
        return self.carry_out(text, most_ticks)

    def deliver(self, text, minutes=2):
        """Has an order done with no rule broken, and returns all that the owner then holds."""
        task = self.carry_out(text, minutes * MINUTE)
        assert (task.outcome, self.report.violations) == ("done", []), task.message
        return self.report.delivered

    def perform(self, *actions, most_ticks=2 * MINUTE):
        """Has the bot carry out actions of the manifest for the owner, and returns the task."""
        task = self.commands.perform(actions, self.owner.name)
        self.until(lambda: task.outcome, most_ticks)
        self.let_it_speak()
        return task

    def ask(self, text):
        """Whispers, and returns all that the bot answers."""
        heard = len(self.owner.heard)
        self.whisper(text)
        self.run(sum(self._lag))
        self.let_it_speak()
        return " ".join(self.owner.heard[heard:])

    def overhear_bot(self):
        """A list that gathers the (name, fields) of the packets that the sandbox gets."""
        heard, receive = [], self.server_end.frame_received

        def listen(frame):
            heard.append((frame.name, frame.fields()))
            receive(frame)

        self.server_end.frame_received = listen
        return heard

    def put(self, pos, block):
        self.sandbox.terrain.set(*pos, block_state(self.data.blocks, block))

    def put_chest(self, pos, contents):
        self.put(pos, "chest")
        self.sandbox.stock(pos, contents)

    def until_stage(self, stage, ticks=MINUTE):
        return self.until(lambda: self.agent.actor.stage is stage, ticks)

    def block(self, pos):
        return self.sandbox.terrain.name(pos)

    def teleport(self, position):
        self.sandbox.teleport(self.name, position)
        self.run(2 + 2 * sum(self._lag))
