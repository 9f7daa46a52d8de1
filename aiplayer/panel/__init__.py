"""A page on loopback from which to watch the bot and give it orders."""

from aiplayer.panel.server import Panel, PanelError, serve

__all__ = ["Panel", "PanelError", "serve"]
