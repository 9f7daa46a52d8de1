"""`aiplayer doctor`: which stage of joining fails, and what to do about it."""

import json
from dataclasses import asdict
from typing import Any

import typer

from aiplayer.cli.diagnosis import Diagnosis
from aiplayer.cli.exits import ExitStatus
from aiplayer.cli.lan import HostOrLan, check_lan
from aiplayer.cli.options import DataDir, Json, McVersion, Name, read_address, read_settings
from aiplayer.cli.reactor import run_reactor
from aiplayer.lines import one_line


def doctor(
    host: HostOrLan = None,
    name: Name = None,
    mc_version: McVersion = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Check DNS, connection, version, login, game mode, whispers and the model key."""
    from aiplayer.cli.doctor_checks import check_model, check_server
    from aiplayer.cli.terminal import start_log

    address = None if host is None else read_address(host)
    settings = read_settings(data_dir, name=name, mc_version=mc_version)
    diagnoses: list[Diagnosis] = []
    start_log(verbose=False)

    def report(diagnosis: Diagnosis) -> None:
        diagnoses.append(diagnosis)
        line = f"{diagnosis.verdict:<7}{diagnosis.stage:<12}{one_line(diagnosis.detail)}"
        typer.echo(line, err=as_json)

    async def main(reactor: Any) -> ExitStatus:
        found = (address, settings) if address else await check_lan(reactor, settings, report)
        status = await check_server(reactor, *found, report) if found else ExitStatus.CANNOT_JOIN
        model = await check_model(settings)
        report(model)
        return ExitStatus.USAGE if status is ExitStatus.DONE and not model.ok else status

    status = run_reactor(main)
    if as_json:
        checks = [asdict(diagnosis) for diagnosis in diagnoses]
        typer.echo(json.dumps({"ok": status is ExitStatus.DONE, "checks": checks}))
    raise typer.Exit(status)
