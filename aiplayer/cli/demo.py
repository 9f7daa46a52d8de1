"""`aiplayer demo`: one order, carried out in the sandbox."""

import json
import time as wall
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.common import (
    DataDir,
    Json,
    McVersion,
    Status,
    fail,
    one_line,
    read_settings,
    run_reactor,
)
from aiplayer.cli.options import (
    OreSight,
    Seed,
    Spawn,
    Verbose,
    WorldDir,
    open_land,
    read_items,
    read_minutes,
    read_spawn,
)
from aiplayer.cli.sandbox import sandbox_errors

if TYPE_CHECKING:
    from aiplayer.cli.rehearsal import Rehearsal
    from world.gamedata import GameData

_TICKS_PER_TURN = 20  # of the reactor, at full speed
_LONGEST_WHISPER = 256


def demo(
    order: Annotated[
        str, typer.Argument(metavar="ORDER", help="What the owner whispers.")
    ] = "get two gold ingots",
    world: WorldDir = None,
    seed: Seed = None,
    spawn: Spawn = None,
    give: Annotated[
        list[str] | None, typer.Option(metavar="ITEM:N", help="Start with this in the backpack.")
    ] = None,
    mc_version: McVersion = None,
    difficulty: Annotated[
        str, typer.Option(metavar="D", help="peaceful, easy, normal or hard.")
    ] = "peaceful",
    time: Annotated[str, typer.Option(metavar="day|dusk|night", help="When it starts.")] = "day",
    minutes: Annotated[float, typer.Option(metavar="M", help="Limit, in game time.")] = 60,
    ore_sight: OreSight = None,
    anti_xray: Annotated[int, typer.Option(metavar="0|1|2", help="Hide ore as Paper does.")] = 0,
    realtime: Annotated[bool, typer.Option("--realtime", help="Play at the game's speed.")] = False,
    as_json: Json = False,
    verbose: Verbose = False,
    data_dir: DataDir = None,
) -> None:
    """Watch the bot carry out an order in a practice world."""
    from aiplayer.agent.mind import Mind
    from aiplayer.cli.rehearsal import Rehearsal
    from aiplayer.cli.terminal import start_log
    from aiplayer.releases import game_data
    from aiplayer.sandbox.server import Sandbox, check_version
    from protocol.versions import DEFAULT

    settings = read_settings(data_dir, mc_version=mc_version, ore_sight=ore_sight)
    version, limit = settings.version or DEFAULT, read_minutes(minutes) or 0
    order = one_line(order)
    if not 0 < len(order) <= _LONGEST_WHISPER:
        fail(f"An order has 1 to {_LONGEST_WHISPER} characters, as in the game.", Status.USAGE)
    start_log(verbose)
    with sandbox_errors():
        check_version(version)
        data = game_data(version)
        land, at, gifts = open_land(data, world, seed), read_spawn(spawn), read_items(data, give)
        try:
            sandbox = Sandbox(
                version,
                land,
                spawn=at,
                seed=seed or 0,
                give=gifts,
                difficulty=difficulty.lower(),
                time=time.lower(),
                anti_xray=anti_xray,
            )
        except ValueError as error:
            fail(error, Status.USAGE)
        settings = settings.model_copy(update={"owners": (sandbox.owner.name,), "name": None})
        with closing(Mind(settings, remembers=False)) as mind:
            rehearsal = Rehearsal(sandbox, mind)
            result = run_reactor(lambda reactor: _play(reactor, rehearsal, order, limit, realtime))

    typer.echo(json.dumps(result) if as_json else _summary(data, result))
    raise typer.Exit(Status.DONE if result["outcome"] == "done" else Status.FAILED)


def _summary(data: "GameData", result: dict[str, Any]) -> str:
    from aiplayer.agent.voice import Voice, clock
    from aiplayer.planning.goals import Goal

    goods = Voice(data, "en").goals(Goal(*entry) for entry in result["delivered"].items())
    return "\n".join(
        [
            f"{result['outcome'].capitalize()}. The owner holds {goods or 'nothing'}.",
            f"Game time {clock(result['ticks'])}, played in {result['wall_s']} s. "
            f"Deaths: {result['deaths']}. Rule violations: {len(result['violations'])}.",
            *result["violations"],
        ]
    )


async def _play(
    reactor: Any, rehearsal: "Rehearsal", order: str, limit: int, realtime: bool
) -> dict[str, Any]:
    from twisted.internet.task import deferLater

    from aiplayer.cli.terminal import Progress

    counsel = rehearsal.counsel
    assert counsel is not None
    progress = Progress(rehearsal.agent, counsel)
    began, first = wall.perf_counter(), rehearsal.ticks
    rehearsal.whisper(order)
    with progress.shown():
        while rehearsal.advance(first + limit):
            await rehearsal.keep_pace(reactor)
            if realtime or counsel.pending or rehearsal.ticks % _TICKS_PER_TURN == 0:
                progress.update()
                now = wall.perf_counter()
                due = began + (rehearsal.ticks - first) / 20 if realtime else now
                await deferLater(reactor, max(0.0, due - now))
    ticks, seconds = rehearsal.ticks - first, wall.perf_counter() - began
    rehearsal.let_it_speak()
    task = rehearsal.finished[0]
    return {
        "outcome": "failed" if task.outcome == "stopped" else task.outcome,
        "message": task.message,
        "ticks": ticks,
        "wall_s": round(seconds, 2),
        **rehearsal.tally(),
        "model_calls": counsel.calls,
    }
