"""Several bots in lockstep with one sandbox."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.agent.orders.owners import Owners
from aiplayer.client.accounts import offline
from aiplayer.client.address import Address
from aiplayer.client.client import Client
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.server import Sandbox
from aiplayer.skills.crew import Crew
from aiplayer.skills.tuning import Tuning
from aiplayer_protocol.versions import DEFAULT
from aiplayer_world.ticks import MINUTE

LIST = """
owners = ["Owner"]
[[bots]]
name = "Ann"
passphrase = "swordfish"
[[bots]]
name = "Ben"
"""


class CrewRehearsal:
    """The scripted owner owns them all. Keywords are the sandbox's."""

    def __init__(self, land, *names, **options):
        self.sandbox = Sandbox(DEFAULT, land, **{"view_distance": 2, **options})
        self.owner, self.crew = self.sandbox.owner, Crew()
        self.agents, self.links, self.commands = {}, {}, {}
        for name in names:
            agent = Agent(Owners([self.owner.name]), Tuning(), self.crew)
            self.add(name, agent, WhisperCommands(agent))

    def add(self, name, agent, commands):
        client = Client(DEFAULT, offline(name), Address("127.0.0.1", 25565))
        commands.attach(client)
        self.agents[name], self.commands[name] = agent, commands
        self.links[name] = Link(client, self.sandbox.accept())
        self.until(lambda: agent.present)
        self.run(6)

    def tick(self):
        self.sandbox.tick()
        self.crew.muster(filter(None, (agent.present for agent in self.agents.values())))
        for name, agent in self.agents.items():
            link = self.links[name]
            link.pump()
            agent.tick()
            link.pump()
            link.advance()

    def run(self, ticks):
        for _ in range(ticks):
            self.tick()

    def until(self, condition, ticks=2 * MINUTE):
        for _ in range(ticks):
            if condition():
                return
            self.tick()
        raise AssertionError(f"not within {ticks} ticks; the owner heard {self.owner.heard}")

    def actor(self, name):
        return self.agents[name].actor

    def give(self, name, order):
        """The owner's order, which begins in the next tick."""
        return self.commands[name].order(order, self.owner.name)

    def carry_out(self, **orders):
        """By the bots' names. Returns the outcomes."""
        tasks = [self.give(name, order) for name, order in orders.items()]
        self.until(lambda: all(task.outcome for task in tasks))
        return [task.outcome for task in tasks]

    def violations(self):
        return [each for name in self.agents for each in self.sandbox.report(name).violations]
