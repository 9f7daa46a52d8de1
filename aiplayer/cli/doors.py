"""The ways in beside whispers and the terminal: the panel and MCP. Each is loaded on demand."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from aiplayer.agent.mind import Mind
from aiplayer.cli.common import Status, fail
from aiplayer.cli.terminal import console


@contextmanager
def doors_open(reactor: Any, mind: Mind, panel_port: int | None, mcp: bool) -> Iterator[None]:
    with ExitStack() as stack:
        if panel_port is not None:
            from aiplayer.panel import PanelError, serve

            try:
                panel = stack.enter_context(closing(serve(reactor, mind, panel_port)))
            except PanelError as error:
                fail(error, Status.USAGE)
            console.print(f"Panel: {panel.url}")  # not logged: the address holds the token
        if mcp:
            from aiplayer.mcp import Service

            stack.enter_context(closing(Service(mind)))
        yield
