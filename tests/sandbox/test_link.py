import pytest
from twisted.internet.protocol import Protocol

from aiplayer.sandbox.link import Link
from aiplayer.sandbox.referee.clock import ClientClock


class Recorder(Protocol):
    def __init__(self):
        self.received, self.losses = [], 0

    def dataReceived(self, data):
        self.received.append((data, self.transport.sent_at))

    def connectionLost(self, reason):
        self.losses += 1


def test_jitter_keeps_the_order_and_the_bounds_and_stamps_the_tick_of_sending():
    client, server = Recorder(), Recorder()
    link, delays = Link(client, server, delay_ticks=2, jitter_ticks=3), []
    for tick in range(200):
        client.transport.write(bytes([tick]))
        link.pump()
        delays += [tick - sent for _, sent in server.received[len(delays) :]]
        link.advance()
    assert server.received == [(bytes([tick]), tick) for tick in range(len(delays))]
    assert set(delays) == {2, 3, 4, 5}


def test_closing_delivers_what_was_written_first_and_tells_both_ends_once():
    client, server = Recorder(), Recorder()
    link = Link(client, server)
    server.transport.write(b"bye")
    server.transport.loseConnection()
    server.transport.write(b"too late")
    link.pump()
    link.cut()
    assert (client.received, client.losses, server.losses) == ([(b"bye", 0)], 1, 1)


@pytest.mark.parametrize(
    ("arrivals", "fast"),
    [
        ([tick // 30 * 30 + 30 for tick in range(600)], False),  # stalls of 1.5 seconds
        ([tick / 1.1 for tick in range(600)], True),
        ([1000] * 100, True),  # idleness cannot be saved up
    ],
)
def test_without_stamps_late_bursts_pass_and_a_fast_clock_does_not(arrivals, fast):
    alarms = []
    clock = ClientClock(iter([0, *arrivals]).__next__, stamped=False)
    clock.ran_fast = lambda: alarms.append(True)
    for _ in arrivals:
        clock.saw_tick_end()
    assert bool(alarms) == fast
