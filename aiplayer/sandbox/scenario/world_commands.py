"""`time`, and spans of time."""

from collections.abc import Callable

from aiplayer.sandbox.scenario.reader import Reader, number, shown
from aiplayer.sandbox.server import Sandbox
from world.state import DAY_TICKS
from world.ticks import SECOND

_TIMES = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_UNITS = {"t": 1, "s": SECOND, "d": DAY_TICKS}


def duration(text: str, unit: str) -> int:
    """In ticks. `unit` is that of a bare number."""
    digits, unit = (text[:-1], text[-1]) if text[-1] in _UNITS else (text, unit)
    value = number(digits)
    if value is None or not 0 <= value * _UNITS[unit] < 2**31:
        raise ValueError(f"expected a time from 0 up, not {shown(text)}")
    return round(value * _UNITS[unit])


def time(reader: Reader, sandbox: Sandbox) -> Callable[[], None]:
    adds = reader.choice(("set", "add"), "form of time") == "add"
    text = reader.identifier("a time")
    ticks = _TIMES[text] if text in _TIMES and not adds else duration(text, "t")
    return lambda: sandbox.set_time(ticks + adds * sandbox.level.daytime.ticks)
