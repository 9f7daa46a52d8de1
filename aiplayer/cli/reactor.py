"""The reactor's life within a command."""

import signal
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import typer

from aiplayer.cli.exits import ExitStatus
from aiplayer.cli.startup import end_loading

T = TypeVar("T")


def run_reactor(
    main: Callable[[Any], Coroutine[Any, Any, T]],
    on_interrupt: Callable[[], object] | None = None,
) -> T:
    """Run `main(reactor)` to its end, and return or raise what it does.

    The first Ctrl-C or SIGTERM calls `on_interrupt`, which should make `main` return. A second
    one, or the first if there is no `on_interrupt`, cancels `main` and exits with INTERRUPTED.
    """
    from twisted.internet.defer import Deferred
    from twisted.python.failure import Failure

    from aiplayer.bridge import cancel_tasks, install_reactor

    reactor = install_reactor()
    outcome: list[T | Failure] = []
    running: Deferred[Any] = Deferred()
    cancelled = False

    def interrupt() -> None:
        nonlocal on_interrupt, cancelled
        gently, on_interrupt = on_interrupt, None
        if gently is not None:
            gently()
        else:
            cancelled = True
            running.cancel()

    running.addCallback(lambda _: Deferred.fromCoroutine(main(reactor))).addBoth(outcome.append)
    running.addCallback(lambda _: cancel_tasks()).addBoth(lambda _: reactor.stop())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: reactor.callFromThread(interrupt))
    reactor.callLater(0, running.callback, None)
    end_loading()
    reactor.run(installSignalHandlers=False)

    if cancelled:
        raise typer.Exit(ExitStatus.INTERRUPTED)
    if isinstance(outcome[0], Failure):
        outcome[0].raiseException()
    return outcome[0]
