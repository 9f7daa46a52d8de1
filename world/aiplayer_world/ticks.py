"""The game's unit of time."""

SECOND = 20  # ticks
MINUTE = 60 * SECOND
TICK_S = 1 / SECOND


def clock(ticks: int) -> str:
    """Minutes and seconds, as 4:07."""
    minutes, seconds = divmod(ticks // SECOND, 60)
    return f"{minutes}:{seconds:02}"
