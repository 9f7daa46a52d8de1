"""An owner who whispers the moment that the bot shows up."""

import pytest

from aiplayer.client.accounts import offline
from aiplayer.client.client import Client
from aiplayer.sandbox.link import Link
from tests.support.rehearsals import DrawnRehearsal, mind_in


class Eager(DrawnRehearsal):
    def join_hearing(self, *orders):
        """A new connection, on which the orders arrive before the agent's first tick there."""
        self.sandbox.kick(self.name, "Server closed")
        self.run(3)
        self.client = Client(self.sandbox.version, offline(self.name), self.client.address)
        self.commands.attach(self.client)
        self.link = Link(self.client, self.sandbox.accept(), 0, 0)
        for _ in range(100):
            self.exchange()
            self.client.tick()
            if self.client.ready:
                break
        for order in orders:
            self.whisper(order)
        self.exchange()

    def exchange(self):
        self.sandbox.tick()
        self.link.pump()
        self.link.advance()


@pytest.mark.parametrize("first_visit", [True, False])
def test_orders_that_come_before_the_first_tick_are_done_in_turn(tmp_path, first_visit):
    play = Eager("C", {"C": "chest"}, mind=mind_in(tmp_path / "a"))
    play.put((-6, 64, 0), "dirt")
    if first_visit:
        mind = mind_in(tmp_path / "b")
        play.agent, play.commands = mind.agent, mind.commands
    play.join_hearing("chest allow 2 64 0", "get 1 dirt and put it in the chest")
    play.until(lambda: play.sandbox.level.containers.census() == {(2, 64, 0): {"dirt": 1}})
    assert play.owner.heard[0] == "I will use the chest at 2 64 0."


def test_an_order_from_a_world_that_the_bot_leaves_at_the_door_is_not_kept():
    play = Eager("d", {"d": "dirt"})
    play.join_hearing("get 1 dirt")
    play.client.leave("This is another world of the same name.")
    play.run(20)
    play.connect()
    play.run(200)
    assert (play.owner.heard, play.block((2, 64, 0))) == ([], "dirt")
