"""Which ore sight a world gets, and the whisper that switches it."""

import pytest

from aiplayer.client.address import parse_address
from aiplayer.memory.store import MemoryFault
from aiplayer.planning.parser.intent import Intent
from tests.support.scripted import Scripted


def joined(mind, address, seed=0):
    server = Scripted(address=parse_address(address))
    mind.commands.attach(server.client)
    server.join().world.hashed_seed = seed
    mind.agent.tick()
    return mind


def sight(mind):
    return mind.agent.tuning.sight


def switch(mind, words):
    return mind.commands.obey(Intent("ore_sight", words=words), f"ore sight {words}", "Owner")


@pytest.mark.parametrize(
    ("address", "usual"),
    [
        *((host, "scan") for host in ("localhost", "127.0.0.1", "192.168.1.7")),
        *((host, "visible") for host in ("10.8.0.1", "100.101.102.103", "172.16.0.2", "mc.test")),
    ],
)
def test_the_default_goes_by_the_address_and_a_setting_outranks_it(minds, address, usual):
    assert sight(joined(minds(), address)) == usual
    for chosen in ("scan", "visible"):
        assert sight(joined(minds(ore_sight=chosen), address)) == chosen


def test_a_switch_is_remembered_for_that_world_on_that_server_alone(minds):
    mind = joined(minds(), "mc.test", seed=5)
    assert "remember" in switch(mind, "scan").message and sight(mind) == "scan"
    assert sight(joined(minds(), "mc.test", seed=5)) == "scan"
    for elsewhere in (("mc.test", 6), ("mc.test:4000", 5), ("other.test", 5)):
        assert sight(joined(mind, *elsewhere)) == "visible"


def test_a_world_opened_to_lan_keeps_its_switch_on_a_new_port(minds):
    switch(joined(minds(ore_sight="scan"), "192.168.1.7:50001"), "visible")
    assert sight(joined(minds(ore_sight="scan"), "192.168.1.7:50002")) == "visible"


def test_no_old_switch_undoes_a_setting_of_visible_and_the_reply_says_so(minds):
    mind = joined(minds(ore_sight="visible"), "mc.test")
    assert "until I am started again" in switch(mind, "scan").message
    assert sight(joined(mind, "mc.test")) == "scan"
    assert sight(joined(minds(ore_sight="visible"), "mc.test")) == "visible"


def test_a_switch_that_is_not_saved_is_not_confirmed(minds, monkeypatch):
    def full(*_):
        raise MemoryFault("The disk is full.")

    mind = joined(minds(), "localhost")
    monkeypatch.setattr(mind.memory, "write", full)
    task = switch(mind, "visible")
    assert (task.outcome, sight(mind)) == ("failed", "visible")
    assert "could not save" in task.message and "remember" not in task.message
