"""`time`, `gamerule`, `worldborder`, and spans of time."""

from collections.abc import Callable

from aiplayer.sandbox.scenario import places
from aiplayer.sandbox.scenario.reader import Reader, number, shown
from aiplayer.sandbox.scenario.source import Source
from aiplayer_world.border import WIDEST
from aiplayer_world.state import DAY_TICKS
from aiplayer_world.ticks import SECOND

_TIMES = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_UNITS = {"t": 1, "s": SECOND, "d": DAY_TICKS}


def duration(text: str, unit: str) -> int:
    """In ticks. `unit` is that of a bare number."""
    digits, unit = (text[:-1], text[-1]) if text[-1] in _UNITS else (text, unit)
    value = number(digits)
    if value is None or not 0 <= value * _UNITS[unit] < 2**31:
        raise ValueError(f"expected a time from 0 up, not {shown(text)}")
    return round(value * _UNITS[unit])


def time(reader: Reader, source: Source) -> Callable[[], None]:
    adds = reader.choice(("set", "add"), "form of time") == "add"
    text = reader.identifier("a time")
    ticks = _TIMES[text] if text in _TIMES and not adds else duration(text, "t")
    return lambda: source.sandbox.set_time(ticks + adds * source.level.daytime.ticks)


def game_rule(reader: Reader, source: Source) -> Callable[[], None]:
    reader.choice(("randomtickspeed", "random_tick_speed"), "game rule")
    speed = reader.integer("a speed", 0, 4096)
    return lambda: source.level.nature.random_ticks.set_speed(speed)


def world_border(reader: Reader, source: Source) -> Callable[[], None]:
    border = source.level.terrain.border
    form = reader.choice(("set", "add", "center"), "form of worldborder")
    if form == "center":
        x, z = places.column(reader, source)
        return lambda: border.place(x, z)
    adds, text = form == "add", reader.word("a width")
    blocks = number(text)
    if blocks is None or not (-WIDEST if adds else 1) <= blocks <= WIDEST:
        raise ValueError(f"expected a width from 1 to {WIDEST:,.0f}, not {shown(text)}")
    unit = "t" if source.sandbox.version.features.border_in_ticks else "s"
    ticks = 0 if reader.done else duration(reader.word("a time"), unit)

    def resize() -> None:
        if not 1 <= (width := blocks + adds * border.size) <= WIDEST:
            raise ValueError(f"the border cannot be {width:,.0f} blocks wide")
        border.resize(border.size, width, ticks + (border.ticks_left if adds and ticks else 0))

    return resize
