"""Asking at the terminal before a release is downloaded."""

import sys
import threading
import unicodedata
from contextlib import suppress
from typing import Annotated

import typer

Yes = Annotated[
    bool, typer.Option("--yes", "-y", help="Download a newer release's server jar without asking.")
]

_AGREEMENT = ("y", "yes", "ok", "是", "好")


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


async def ask(question: str) -> bool:
    """From a thread, so that the reactor goes on, and Ctrl-C is heard."""
    import asyncio

    from aiplayer.bridge import from_asyncio

    loop = asyncio.get_event_loop()
    line: asyncio.Future[str] = loop.create_future()

    def heard(typed: str) -> None:
        if not line.done():
            line.set_result(typed)

    def read() -> None:
        typed = ""
        # Not sys.stdin itself: a thread that holds its lock at exit aborts the interpreter.
        with (
            suppress(OSError),
            open(0, encoding=sys.stdin.encoding, errors="replace", closefd=False) as terminal,
        ):
            typed = terminal.readline()
        with suppress(RuntimeError):  # the loop has been closed
            loop.call_soon_threadsafe(heard, typed)

    typer.echo(f"{question} [y/N] ", nl=False, err=True)
    threading.Thread(target=read, daemon=True).start()
    answer = await from_asyncio(asyncio.wait_for(line, None))
    return unicodedata.normalize("NFKC", answer).strip().casefold() in _AGREEMENT
