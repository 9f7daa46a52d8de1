"""A headless Minecraft Java companion that takes orders by whisper.

The names below are the whole Python API. Every other module may change in any release.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aiplayer.api.bot import Bot, connect, practice
    from aiplayer.api.hands import Hands
    from aiplayer.api.values import (
        ActFailed,
        CannotJoin,
        Error,
        Event,
        Gone,
        Result,
        SetupError,
        Snapshot,
    )
else:

    def __getattr__(name):
        """On first use, since every command imports this package."""
        if name not in __all__:
            raise AttributeError(f"module 'aiplayer' has no attribute {name!r}")
        from aiplayer.api import bot, hands, values

        return next(getattr(part, name) for part in (values, hands, bot) if hasattr(part, name))


__all__ = [
    "ActFailed",
    "Bot",
    "CannotJoin",
    "Error",
    "Event",
    "Gone",
    "Hands",
    "Result",
    "SetupError",
    "Snapshot",
    "connect",
    "practice",
]
