"""What lasts one connection, through deaths and changes of dimension."""

from collections import deque
from statistics import median_low

from aiplayer.client.client import Client

_SAMPLES = 5  # the median of these passes over a stall
_PROMPT, _MOST_LAG = 2, 60  # ticks: what a server next door takes, and what is allowed for at most


class ConnectionState:
    def __init__(self, client: Client) -> None:
        self.body = client.body
        self.events = client.events
        self.last_break = -100  # the tick
        self.next_dig = 0  # the first tick in which one may begin
        self.corrections = 0  # of the bot's position, by the server
        self.lag = 0  # the ticks by which an answer comes later than a prompt server's
        self._answers: deque[int] = deque(maxlen=_SAMPLES)
        self.events.corrected.append(self._corrected)

    def answered_after(self, ticks: int) -> None:
        self._answers.append(ticks)
        self.lag = min(max(median_low(self._answers) - _PROMPT, 0), _MOST_LAG)

    def _corrected(self) -> None:
        self.corrections += 1
