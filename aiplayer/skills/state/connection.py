"""What lasts one connection, through deaths and changes of dimension."""

from aiplayer.client.client import Client


class ConnectionState:
    def __init__(self, client: Client) -> None:
        self.body = client.body
        self.events = client.events
        self.last_break = -100  # the tick
        self.corrections = 0  # of the bot's position, by the server
        self.events.corrected.append(self._corrected)

    def _corrected(self) -> None:
        self.corrections += 1
