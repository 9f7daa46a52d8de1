"""`aiplayer plan`: the resolver, with no server."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.languages import read_languages
from aiplayer.cli.options import DataDir, Json, McVersion, read_item, read_items, read_settings

if TYPE_CHECKING:
    from aiplayer.planning.resolver.steps import Step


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
    from aiplayer.capabilities import REGISTRY
    from aiplayer.planning.goals import MAX_COUNT, ItemGoal
    from aiplayer.planning.resolver.investment import plan_ahead
    from aiplayer.planning.resolver.situation import Situation
    from aiplayer.releases import game_data
    from aiplayer_protocol.versions import DEFAULT

    if not 1 <= count <= MAX_COUNT:
        fail(f"The count must be from 1 to {MAX_COUNT}, not {count}.", ExitStatus.USAGE)
    settings = read_settings(data_dir, mc_version=mc_version)
    data, foreign = game_data(settings.version or DEFAULT), read_languages(settings.data_dir)
    goal = ItemGoal(read_item(data, item, foreign), count)
    chain = plan_ahead(REGISTRY.sources(data), [goal], Situation(read_items(data, have, foreign)))
    if as_json:
        typer.echo(json.dumps(chain.to_json()))
    elif chain.feasible:
        lines = [f"{n:2}. {_describe(step)}" for n, step in enumerate(chain.steps, 1)]
        typer.echo("\n".join(lines) or "Nothing to do: it is in the backpack already.")
    if not chain.feasible:
        fail(chain.reason, ExitStatus.FAILED)


def _describe(step: "Step") -> str:
    def amounts(items: Mapping[str, int]) -> str:
        return ", ".join(f"{count} {item}" for item, count in items.items())

    clauses = {
        "with": step.tool,
        "from": step.origin or " or ".join(sorted(step.mobs)) or amounts(step.consumes),
        "burning": amounts(step.fuel),
        "at the": step.station,
        "which leaves": amounts(step.returns),
    }
    details = "".join(f" {word} {what}" for word, what in clauses.items() if what)
    return f"{step.action} {step.count} {step.item}{details}"
