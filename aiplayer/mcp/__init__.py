"""The bot as an MCP server, on standard input and output."""

from aiplayer.mcp.service import Service

__all__ = ["Service"]
