"""`aiplayer plan` and `aiplayer parse`: the resolver and the parser, with no server."""

import json
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from aiplayer.cli.common import DataDir, Json, McVersion, Status, fail, one_line, read_settings
from aiplayer.cli.options import read_item, read_items

if TYPE_CHECKING:
    from pathlib import Path

    from aiplayer.planning.steps import Step
    from world.gamedata import GameData


def plan(
    item: Annotated[str, typer.Argument(metavar="ITEM", help="As iron_pickaxe, #logs or 铁镐.")],
    count: Annotated[int, typer.Argument(metavar="COUNT", help="How many.")] = 1,
    have: Annotated[
        list[str] | None, typer.Option(metavar="ITEM:N", help="Already in the backpack.")
    ] = None,
    mc_version: McVersion = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Show the steps that get an item."""
    from aiplayer.planning.goals import MAX_COUNT, Goal
    from aiplayer.planning.resolver import Situation, resolve

    if not 1 <= count <= MAX_COUNT:
        fail(f"The count must be from 1 to {MAX_COUNT}, not {count}.", Status.USAGE)
    data = _game_data(data_dir, mc_version)
    chain = resolve(data, [Goal(read_item(data, item), count)], Situation(read_items(data, have)))
    if as_json:
        typer.echo(json.dumps(chain.to_json()))
    elif chain.feasible:
        lines = [f"{n:2}. {_describe(step)}" for n, step in enumerate(chain.steps, 1)]
        typer.echo("\n".join(lines) or "Nothing to do: it is in the backpack already.")
    if not chain.feasible:
        fail(chain.reason, Status.FAILED)


def parse(
    text: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="Omit it to read one order a line.")
    ] = None,
    mc_version: McVersion = None,
    as_json: Json = False,
    data_dir: DataDir = None,
) -> None:
    """Show how an order is understood."""
    from aiplayer.planning import parser

    data = _game_data(data_dir, mc_version)
    for line in (sys.stdin or ()) if text is None else [text]:
        intent = parser.parse(line.strip(), data)
        words = [intent.intent, *(f"{goal.item}:{goal.count}" for goal in intent.goals)]
        if intent.problem:
            words.append(f"({one_line(intent.problem)})")
        typer.echo(json.dumps(intent.to_json()) if as_json else " ".join(words))


def _game_data(data_dir: "Path | None", mc_version: str | None) -> "GameData":
    from aiplayer.releases import game_data
    from protocol.versions import DEFAULT

    return game_data(read_settings(data_dir, mc_version=mc_version).version or DEFAULT)


def _describe(step: "Step") -> str:
    def amounts(items: Mapping[str, int]) -> str:
        return ", ".join(f"{count} {item}" for item, count in items.items())

    clauses = {
        "with": step.tool,
        "from": step.source or " or ".join(sorted(step.mobs)) or amounts(step.consumes),
        "burning": amounts(step.fuel),
        "at the": step.station,
        "which leaves": amounts(step.returns),
    }
    details = "".join(f" {word} {what}" for word, what in clauses.items() if what)
    return f"{step.action} {step.count} {step.item}{details}"
