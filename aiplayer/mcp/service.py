"""The SDK's server, run beside the bot on the reactor's loop."""

import asyncio
import io
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from anyio import AsyncFile
from loguru import logger
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult
from twisted.internet.defer import CancelledError
from twisted.python.failure import Failure

from aiplayer.agent.assembly import BotCore
from aiplayer.bridge import from_asyncio, read_lines
from aiplayer.mcp import catalogue
from aiplayer.mcp.tools import Tools


class McpService:
    """Serves until standard input ends, or it is closed. The bot plays on either way."""

    def __init__(self, core: BotCore) -> None:
        self._tools = Tools(core)
        self._listed = ListToolsResult(tools=catalogue.tools())
        self._serving = from_asyncio(self._serve()).addErrback(_note_the_end)

    def close(self) -> None:
        self._lose_client()
        self._serving.cancel()

    async def _serve(self) -> None:
        server = Server(
            "aiplayer",
            version=version("aiplayer"),
            instructions=catalogue.INSTRUCTIONS,
            on_list_tools=self._list,
            on_call_tool=self._call,
        )
        async with stdio_server(_Input(self._lose_client)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
        logger.info("The MCP client has gone. The bot plays on until it is stopped.")

    async def _list(self, *_: object) -> ListToolsResult:
        return self._listed

    async def _call(
        self, context: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> CallToolResult:
        async def progress(number: int, words: str) -> None:
            await context.session.report_progress(number, message=words)

        return await self._tools.call(call.name, call.arguments or {}, progress)

    def _lose_client(self) -> None:
        self._tools.client_gone = True


class _Input(AsyncFile[str]):
    """The SDK's own reader cannot be cancelled, so the bot could not leave before its client."""

    def __init__(self, on_end: Callable[[], None]) -> None:
        super().__init__(io.StringIO())
        self._on_end = on_end
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str] = asyncio.Queue()
        self._room = threading.Semaphore()
        read_lines(self._heard, "utf-8")

    async def readline(self) -> str:
        line = await self._lines.get()
        self._room.release()
        if not line:
            self._on_end()
        return line

    def _heard(self, line: str) -> None:
        self._room.acquire()
        with suppress(RuntimeError):  # the loop has been closed
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)


def _note_the_end(failure: Failure) -> None:
    if not isinstance(failure.value, CancelledError):
        logger.warning("MCP has ended, and the bot plays on: {!r}", failure.value)
