"""`aiplayer evaluate`: a fixed matrix of orders, against the configured model."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.languages import read_languages
from aiplayer.cli.options import DataDir, Json, Verbose, read_settings
from aiplayer.cli.reactor import run_reactor
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer.settings import Settings


def evaluate(
    cases: Annotated[
        list[str] | None, typer.Argument(metavar="[CASE]...", help="Only these; by default, all.")
    ] = None,
    as_json: Json = False,
    verbose: Verbose = False,
    data_dir: DataDir = None,
) -> None:
    """Try the model on a fixed set of orders in a practice world. This spends tokens."""
    from aiplayer.cli.terminal import start_log
    from aiplayer.runners.evaluation import MATRIX

    settings = read_settings(data_dir)
    if unknown := [name for name in cases or () if name not in MATRIX]:
        fail(f"There is no case {unknown[0]!r}. The cases: {', '.join(MATRIX)}.", ExitStatus.USAGE)
    if not settings.has_model:
        fail("No model is set up. Set DEEPSEEK_API_KEY or DEEPSEEK_BASE_URL.", ExitStatus.USAGE)
    read_languages(settings.data_dir)  # a spoilt file is named here, and not in the first case
    start_log(verbose)
    names = list(dict.fromkeys(cases or MATRIX))
    results = run_reactor(lambda reactor: _run(reactor, names, settings, as_json))
    totals = {
        key: sum(result[key] for result in results) for key in ("passed", "model_calls", "tokens")
    }
    if as_json:
        typer.echo(json.dumps({"model": settings.deepseek_model, **totals, "cases": results}))
    else:
        typer.echo(
            f"{totals['passed']} of {len(results)} passed, with {totals['model_calls']} calls "
            f"and {totals['tokens']} tokens."
        )
    raise typer.Exit(ExitStatus.DONE if totals["passed"] == len(results) else ExitStatus.FAILED)


async def _run(
    reactor: Any, names: list[str], settings: "Settings", as_json: bool
) -> list[dict[str, Any]]:
    from twisted.internet.task import deferLater

    from aiplayer.runners.evaluation import run_trial

    results = []
    for name in names:
        result = await run_trial(reactor, name, settings)
        results.append(result)
        typer.echo(
            f"{'ok' if result['passed'] else 'FAILED':<7}{name:<17}{result['model_calls']} calls "
            f"{result['tokens']:>5} tokens {result['model_ms']:>6} ms  "
            f"{one_line(result['message'])}",
            err=as_json,
        )
        await deferLater(reactor, 0)  # so that Ctrl-C is heard
    return results
