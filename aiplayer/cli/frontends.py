"""The ways in beside whispers and the terminal: the panel and MCP. Each is loaded on demand."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack, closing
from typing import Any, TypeVar

from twisted.internet.task import deferLater

from aiplayer.agent.assembly import BotCore
from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.terminal import console

T = TypeVar("T")

_LAST_REPLIES_S = 0.3  # for calls that wait on a task which the end of play has just ended


async def with_frontends(
    play: Callable[[Any], Awaitable[T]],
    core: BotCore,
    panel_port: int | None,
    mcp: bool,
    reactor: Any,
) -> T:
    with ExitStack() as stack:
        if panel_port is not None:
            open_panel(reactor, core, panel_port, stack)
        if mcp:
            from aiplayer.mcp import McpService

            stack.enter_context(closing(McpService(core)))
        result = await play(reactor)
        if mcp:
            await deferLater(reactor, _LAST_REPLIES_S)
        return result


def open_panel(
    reactor: Any, core: BotCore, port: int, stack: ExitStack, title: str = "Panel"
) -> None:
    from aiplayer.panel import PanelError, serve

    try:
        panel = stack.enter_context(closing(serve(reactor, core, port)))
    except PanelError as error:
        fail(error, ExitStatus.USAGE)
    console.print(f"{title}: {panel.url}")  # not logged: the address holds the token
