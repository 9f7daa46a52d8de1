"""The bot as an MCP server, on standard input and output."""

from aiplayer.mcp.service import McpService

__all__ = ["McpService"]
