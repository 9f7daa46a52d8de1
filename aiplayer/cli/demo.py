"""`aiplayer demo`: the bot at work in the sandbox."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.options import (
    BehindVia,
    DataDir,
    Difficulty,
    EndDir,
    Flat,
    Gifts,
    Json,
    Mcp,
    McVersion,
    NetherDir,
    OreSight,
    PanelPort,
    Seed,
    Spawn,
    Strict,
    TimeOfDay,
    Verbose,
    WorldDir,
    check_output,
    read_minutes,
    read_settings,
)
from aiplayer.cli.reactor import run_reactor
from aiplayer.cli.sandbox import open_sandbox, sandbox_errors
from aiplayer.lines import one_line

if TYPE_CHECKING:
    from aiplayer_world.gamedata import GameData

_USUAL_ORDER = "get two gold ingots"
_LONGEST_WHISPER = 256


def demo(
    order: Annotated[
        str | None,
        typer.Argument(metavar="ORDER", help=f"What the owner whispers, or else '{_USUAL_ORDER}'."),
    ] = None,
    scenario: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Play an .mcfunction file, in place of ORDER."),
    ] = None,
    world: WorldDir = None,
    nether: NetherDir = None,
    end: EndDir = None,
    flat: Flat = False,
    seed: Seed = None,
    spawn: Spawn = None,
    give: Gifts = None,
    mc_version: McVersion = None,
    via: BehindVia = False,
    strict: Strict = True,
    difficulty: Difficulty = "peaceful",
    time: TimeOfDay = "day",
    minutes: Annotated[float, typer.Option(metavar="M", help="Limit, in game time.")] = 60,
    ore_sight: OreSight = None,
    anti_xray: Annotated[int, typer.Option(metavar="0|1|2", help="Hide ore as Paper does.")] = 0,
    realtime: Annotated[bool, typer.Option("--realtime", help="Play at the game's speed.")] = False,
    panel: PanelPort = None,
    mcp: Mcp = False,
    as_json: Json = False,
    verbose: Verbose = False,
    data_dir: DataDir = None,
) -> None:
    """Watch the bot carry out an order in a practice world."""
    from aiplayer.agent.assembly import BotCore
    from aiplayer.cli.demo_session import DemoSession
    from aiplayer.cli.frontends import with_frontends
    from aiplayer.cli.terminal import start_log
    from aiplayer.planning.parser.words.foreign import LanguageError
    from aiplayer.runners.lockstep_session import LockstepSession
    from aiplayer.runners.scenario import ScenarioRun
    from aiplayer.sandbox.scenario.steps import Whisper, read_file, read_steps, set_stage
    from aiplayer_protocol.versions import DEFAULT

    check_output(as_json, mcp)
    stays_open = mcp or (panel is not None and not as_json)
    settings = read_settings(data_dir, mc_version=mc_version, ore_sight=ore_sight)
    version, limit = settings.version or DEFAULT, read_minutes(minutes) or 0
    if scenario and order is not None:
        fail("Give ORDER or --scenario, not both.", ExitStatus.USAGE)
    order = None if scenario else _read_order(order, mcp)
    start_log(verbose)
    with sandbox_errors(), _scenario_errors(scenario):
        sandbox = open_sandbox(
            version,
            (world, nether, end),
            seed=seed,
            flat=flat,
            spawn=spawn,
            give=give,
            difficulty=difficulty,
            time=time,
            via=via,
            strict=strict,
            anti_xray=anti_xray,
        )
        steps = set_stage(read_steps(read_file(scenario), sandbox)) if scenario else []
        if order:
            steps.append(Whisper(order))
        settings = settings.model_copy(update={"owners": (sandbox.owner.name,), "name": None})
        try:
            core = BotCore(settings, remembers=False)
        except LanguageError as error:
            fail(error, ExitStatus.USAGE)
        with closing(core):
            session = LockstepSession(sandbox, core)
            run = ScenarioRun(session, steps, limit, at_once=scenario is None)
            demo_session = DemoSession(session, run, stays_open=stays_open)
            play = partial(demo_session.play, realtime=realtime or panel is not None)
            close = demo_session.close if stays_open else None
            result = run_reactor(partial(with_frontends, play, core, panel, mcp), close)

    typer.echo(json.dumps(result) if as_json else _summary(sandbox.level.data, result), err=mcp)
    raise typer.Exit(ExitStatus.DONE if result["outcome"] == "done" else ExitStatus.FAILED)


@contextmanager
def _scenario_errors(path: Path | None) -> Iterator[None]:
    from aiplayer.sandbox.scenario.steps import ScenarioError

    try:
        yield
    except ScenarioError as error:
        fail(f"{path}: {error}", ExitStatus.USAGE)


def _read_order(text: str | None, mcp: bool) -> str | None:
    if text is None:
        return None if mcp else _USUAL_ORDER
    if not 0 < len(order := one_line(text)) <= _LONGEST_WHISPER:
        fail(f"An order has 1 to {_LONGEST_WHISPER} characters, as in the game.", ExitStatus.USAGE)
    return order


def _summary(data: "GameData", result: dict[str, Any]) -> str:
    from aiplayer.agent.replies.formatter import Replies
    from aiplayer.planning.goals import ItemGoal
    from aiplayer_world.ticks import clock

    goods = Replies(data, "en").goals(ItemGoal(*entry) for entry in result["delivered"].items())
    return "\n".join(
        [
            f"{result['outcome'].capitalize()}. The owner holds {goods or 'nothing'}.",
            f"Game time {clock(result['ticks'])}, played in {result['wall_s']} s. "
            f"Deaths: {result['deaths']}. Rule violations: {len(result['violations'])}.",
            *result["violations"],
        ]
    )
