"""Noticing within seconds that a server has gone silent, long before it is given up for lost."""

# Less than a window may take to open, so that no skill has blamed the world by then.
SILENT_TICKS = 80
_BEATS = 3
_LEAST_GAP = 10  # ticks; a join or a respawn brings several time packets at once


class SilenceDetector:
    """Most servers tell the time each second. One that does not may be quiet for any length."""

    def __init__(self) -> None:
        self._beats = 0  # since the last silence
        self._since_beat = self._since_packet = 0
        self._tells_time = False

    @property
    def silent(self) -> bool:
        """Enough to show, though not yet to break off work for."""
        return self._tells_time and self._since_packet >= SILENT_TICKS

    @property
    def stopped(self) -> bool:
        return self._beats >= _BEATS and self._since_packet >= SILENT_TICKS

    def tick(self) -> None:
        self._since_beat += 1
        self._since_packet += 1

    def heard(self, packet: str | None) -> None:
        if self._since_packet >= SILENT_TICKS:
            self._beats = 0
        self._since_packet = 0
        self._tells_time |= packet == "update_time"
        if packet == "update_time" and self._since_beat >= _LEAST_GAP:
            self._beats, self._since_beat = self._beats + 1, 0
