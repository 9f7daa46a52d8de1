"""The MCP tools that belong to no capability."""

from aiplayer.docgen.markdown import code, parameters, table
from aiplayer.mcp.catalogue import CALLS, tools


def text() -> str:
    rows = (
        (code(tool.name), parameters(tool.input_schema), tool.description or "")
        for tool in tools()
        if tool.name in CALLS
    )
    return table(("Tool", "Arguments", "What it does"), rows)
