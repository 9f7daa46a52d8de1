"""`aiplayer runs`, `ask` and `report`: the records of past orders."""

import json
import platform
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import DataDir, Json, read_settings
from aiplayer.cli.reactor import run_reactor
from aiplayer.lines import one_line
from aiplayer_world.ticks import clock

if TYPE_CHECKING:
    from aiplayer.memory.runs import Run

RunId = Annotated[str, typer.Argument(metavar="ID", help="The run's number, or 'last'.")]


def runs(
    run_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A run's number, or 'last'.")
    ] = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """List the records of past orders, or show one."""
    from aiplayer.memory.runs import Runs

    folder = read_settings(data_dir).data_dir
    if run_id is not None:
        _show(find_run(folder, run_id), as_json)
        return
    listed = Runs(folder).newest()[::-1]
    if as_json:
        typer.echo(json.dumps([run.summary() for run in listed if run.state.outcome]))
    else:
        typer.echo("\n".join(map(_heading, listed)) or "No order has been recorded.")


def ask(
    run_id: RunId,
    question: Annotated[
        list[str], typer.Argument(metavar="QUESTION", help="As 'why did it fail?'")
    ],
    data_dir: DataDir = None,
) -> None:
    """Answer a question about a run: what, where, why and how long need no model."""
    from aiplayer.agent.advice.model_calls import ModelCalls
    from aiplayer.agent.records import questions
    from aiplayer.agent.replies.formatter import Replies
    from aiplayer.cli.terminal import start_log
    from aiplayer.planning.parser.words.text import MAX_LENGTH, language_of
    from aiplayer.releases import game_data
    from aiplayer_protocol.versions import DEFAULT

    settings, asked = read_settings(data_dir), " ".join(question)
    if len(asked) > MAX_LENGTH:
        fail(f"A question has at most {MAX_LENGTH} characters.", ExitStatus.USAGE)
    run, language = find_run(settings.data_dir, run_id), language_of(asked)
    if (answer := questions.answer(run, asked, language)) is None:
        start_log(verbose=False)
        replies = Replies(game_data(DEFAULT), language)
        answer = run_reactor(
            lambda _: questions.by_model(run, asked, replies, ModelCalls(settings), None)
        )
    typer.echo(one_line(answer))


def report(
    run_id: RunId,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: aiplayer-run-ID.zip.")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Pack a run for a bug report, with no secret, server address or home folder in it."""
    from io import BytesIO
    from zipfile import ZIP_DEFLATED, ZipFile

    settings = read_settings(data_dir)
    run = find_run(settings.data_dir, run_id)
    out = out or Path(f"aiplayer-run-{run.manifest.id}.zip")
    try:
        files, packed = _files_of(run, settings.secrets), BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        with out.open("xb") as file:
            file.write(packed.getvalue())
    except FileExistsError:
        fail(f"{out} exists. Delete it, or name another file with --out.", ExitStatus.USAGE)
    except (OSError, ValueError) as error:
        fail(f"Cannot pack run {run.manifest.id}: {error}", ExitStatus.USAGE)
    typer.echo(str(out))


def find_run(data_dir: Path, run_id: str) -> "Run":
    from aiplayer.memory.runs import NoSuchRun, Runs

    try:
        return Runs(data_dir).get(run_id)
    except NoSuchRun as error:
        fail(error, ExitStatus.USAGE)


def _files_of(run: "Run", secrets: tuple[str, ...]) -> dict[str, str]:
    from aiplayer.memory.redaction import Redactor

    host = run.manifest.server.rpartition(":")[0].strip("[]")
    hide = Redactor([*secrets, host, str(Path.home())])

    def dump(value: object, indent: int | None = None) -> str:
        return json.dumps(hide.data(value), ensure_ascii=False, indent=indent) + "\n"

    files = {
        path.name: dump(json.loads(path.read_bytes()), 1)
        for path in sorted(run.folder.glob("*.json"))
    }
    events = (event.model_dump(mode="json", exclude_defaults=True) for event in run.events())
    files["events.jsonl"] = "".join(map(dump, events))
    files["system.txt"] = f"Python {platform.python_version()}, {platform.platform()}\n"
    if feedback := run.feedback():
        files["feedback.txt"] = hide.text("\n".join(feedback)) + "\n"
    return files


def _heading(run: "Run") -> str:
    return (
        f"{run.manifest.id:>5}  {run.manifest.started.astimezone():%Y-%m-%d %H:%M}  "
        f"{run.standing:<11} {clock(run.state.ticks):>6}  "
        f"{one_line(run.manifest.order)}"
    )


def _show(run: "Run", as_json: bool) -> None:
    if as_json:
        events = [event.model_dump(mode="json") for event in run.events()]
        typer.echo(json.dumps(run.summary() | {"events": events, "feedback": run.feedback()}))
        return
    from aiplayer.agent.records.questions import digest

    lines = [*digest(run), run.state.message, *(f"Feedback: {line}" for line in run.feedback())]
    typer.echo("\n".join([_heading(run), *map(one_line, lines), f"Files: {run.folder}"]))
