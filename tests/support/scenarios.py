"""Scenario text played by the whole bot in this process, as `demo --flat --scenario` plays it."""

import json
from textwrap import dedent

from aiplayer.releases import game_data
from aiplayer.runners.scenario import ScenarioRun
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.scenario.steps import read_steps, set_stage
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import by_name
from tests.support.rehearsals import MINUTE, DrawnRehearsal


class Played(dict):
    """What `demo --json` would print. `rehearsal` is a DrawnRehearsal, and can be played on."""

    def __init__(self, rehearsal, steps, minutes, each_tick, tidies=False):
        self.rehearsal = rehearsal
        heard = len(rehearsal.owner.heard)
        going = ScenarioRun(rehearsal, steps, minutes * MINUTE, tidies=tidies)
        while going.advance() and not going.finished:
            if each_tick:
                each_tick(rehearsal)
        super().__init__(json.loads(json.dumps(going.conclude(0))))
        self.heard = rehearsal.owner.heard[heard:]  # whispers to the owner, during this text

    @property
    def said(self):
        return " ".join(self.heard)

    def then(self, text, minutes=10, each_tick=None):
        """Plays more. The sandbox's counts run on; `outcome`, `orders` and `heard` start anew."""
        steps = read_steps(dedent(text), self.rehearsal.sandbox)
        return Played(self.rehearsal, steps, minutes, each_tick)

    def tidied(self, text="", minutes=10, each_tick=None):
        """Plays more, and then waits for the bot's chores, as only `demo` otherwise does."""
        steps = read_steps(dedent(text), self.rehearsal.sandbox)
        return Played(self.rehearsal, steps, minutes, each_tick, tidies=True)


def carried_by_bot(result):
    """The server's stacks, with the armour and the off hand."""
    return [stack for stack in result.rehearsal.sandbox.player("Bot").backpack.slots if stack]


def run(sandbox, text):
    """Carries out commands at once, with no whisper or wait among them."""
    assert set_stage(read_steps(dedent(text), sandbox)) == []


def staged(text="", version="26.1", **options):
    """A flat sandbox that nobody has joined, a tick after these commands."""
    version = by_name(version)
    sandbox = Sandbox(version, FlatLand(game_data(version)), animals=False, **options)
    run(sandbox, text)
    sandbox.tick()
    return sandbox


def play(text, mind, *, minutes=10, version="26.1", each_tick=None, **options):
    """`mind` comes from the `minds` fixture or `mind_in`. With None, the bot is a bare agent.

    Other keywords are DrawnRehearsal's: `difficulty`, `lag`, `seed`, `land`, `view_distance`...
    """
    steps = []

    def prepare(sandbox):
        steps.extend(set_stage(read_steps(dedent(text), sandbox)))

    flat = {"land": FlatLand(game_data(by_name(version))), "animals": False, "view_distance": 8}
    rehearsal = DrawnRehearsal(version=version, mind=mind, prepare=prepare, **flat | options)
    return Played(rehearsal, steps, minutes, each_tick)
