"""Joins and faults, on a clock and a network that the test drives by hand."""

import pytest
from loguru import logger
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionRefusedError
from twisted.internet.testing import MemoryReactorClock
from twisted.python.failure import Failure

from aiplayer.agent.assembly import BotCore
from aiplayer.client.address import Address
from aiplayer.runners import crew_session
from aiplayer.sandbox.link import Link
from aiplayer.sandbox.server import Sandbox
from aiplayer.settings import load_settings
from aiplayer_protocol.versions import DEFAULT
from tests.support.woods import land_with

NAMES = ("Ann", "Ben", "Cyd")


def fault(*_):
    raise ZeroDivisionError


class Trial:
    def __init__(self, folder, gap_s):
        listed = "".join(f'[[bots]]\nname = "{name}"\n' for name in NAMES)
        (folder / "aiplayer.toml").write_text(listed, encoding="utf-8")
        settings = load_settings(folder, mc_version=DEFAULT.name, join_gap_s=gap_s)
        self.reactor = MemoryReactorClock()
        self.sandbox = Sandbox(DEFAULT, land_with({}), view_distance=2)
        self.minds, self.links, self.logins, self.ended, self.open = {}, [], [], [], True
        self.shift = crew_session.CrewSession(
            Address("127.0.0.1", 25570), settings.bots, equip=self._equip
        )
        Deferred.fromCoroutine(self.shift.run(self.reactor)).addBoth(self.ended.append)

    def _equip(self, _, mind, __):
        self.minds[mind.settings.name] = mind

    @property
    def online(self):
        return sorted(player.name for player in self.sandbox.level.online.values())[:-1]

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            while self.reactor.tcpClients:
                self._answer(self.reactor.tcpClients.pop()[2])
            self.sandbox.tick()
            for link in self.links:
                link.pump()
                link.advance()
            self.reactor.advance(0.05)

    def _answer(self, factory):
        if self.open:
            self.logins.append(self.reactor.seconds())
            self.links.append(Link(factory.buildProtocol(None), self.sandbox.accept()))
        else:
            factory.clientConnectionFailed(None, Failure(ConnectionRefusedError()))


@pytest.fixture
def start(tmp_path):
    trials = []
    yield lambda gap_s=0.1: trials.append(Trial(tmp_path, gap_s)) or trials[0]
    trials[0].shift.interrupt()
    trials[0].wait(0.2)
    assert trials[0].ended == [None]


@pytest.fixture
def errors():
    """The bot that each error is logged under, and the type of its exception."""
    logged = []

    def note(message):
        record = message.record
        logged.append((record["extra"]["bot"], record["exception"] and record["exception"].type))

    sink = logger.add(note, level="ERROR")
    yield logged
    logger.remove(sink)


def test_logins_are_spaced_out_at_the_start_and_after_a_restart(start):
    trial = start(gap_s=5)
    trial.wait(11)
    for link in trial.links:
        link.cut()
    trial.wait(16)
    assert trial.logins == pytest.approx([0, 5, 10, 15, 20, 25], abs=0.3)
    assert trial.online == list(NAMES)


def test_an_interrupt_is_no_error_for_those_who_still_wait_to_join(start):
    trial = start(gap_s=5)
    trial.wait(1)
    trial.shift.interrupt()
    trial.wait(6)
    assert (trial.ended, len(trial.logins)) == ([None], 1)
    assert trial.shift.shut_out == trial.shift.crashed == []


def test_a_typed_order_goes_to_the_bot_named_or_to_all(start):
    trial, heard = start(), []
    for name, mind in trial.minds.items():
        mind.commands.order = lambda text, name=name: heard.append((name, text))
    for line in ("@ann, status", "Dee: stop", "stop", "ALL: come here"):
        trial.shift.order(line)
    trial.wait(2)
    assert sorted(heard) == sorted([("Ann", "status"), *((name, "come here") for name in NAMES)])


def test_a_shut_server_is_known_at_once(start):
    trial = start(gap_s=5)
    trial.open = False
    trial.wait(0.5)
    assert (trial.ended, trial.shift.shut_out) == ([None], list(NAMES))


@pytest.mark.parametrize("after_s", [0, 1], ids=["joining", "playing"])
def test_a_fault_in_a_tick_ends_that_bot_alone(start, errors, after_s):
    trial = start()
    trial.wait(after_s)
    trial.minds["Ben"].agent.tick = fault
    trial.wait(2)
    assert (trial.online, trial.shift.crashed) == (["Ann", "Cyd"], ["Ben"])
    assert errors == [("Ben", ZeroDivisionError)]


def test_a_fault_at_the_start_ends_that_bot_alone(start, errors, monkeypatch):
    def mind(settings, crew):
        return fault() if settings.name == "Ann" else BotCore(settings, crew=crew)

    monkeypatch.setattr(crew_session, "BotCore", mind)
    trial = start()
    trial.wait(1)
    assert (trial.online, trial.shift.crashed) == (["Ben", "Cyd"], ["Ann"])
    assert errors == [("Ann", ZeroDivisionError)]


def test_a_fault_over_a_packet_costs_that_bot_one_connection(start, errors):
    trial = start()
    trial.wait(1)
    trial.minds["Ben"].agent.client.events.whisper.append(fault)
    trial.sandbox.owner.whisper("Ben", "status")
    trial.wait(1)
    assert (trial.online, errors) == (["Ann", "Cyd"], [("Ben", ZeroDivisionError)])
    trial.wait(2)
    assert (trial.online, trial.shift.crashed) == (list(NAMES), [])


def test_a_fault_over_the_end_of_a_connection_is_no_hang(start):
    trial = start()
    trial.wait(1)
    trial.minds["Ben"].agent.client.events.closed.insert(0, fault)
    trial.sandbox.kick("Ben")
    trial.wait(0.5)
    assert (trial.online, trial.shift.crashed) == (["Ann", "Cyd"], ["Ben"])
