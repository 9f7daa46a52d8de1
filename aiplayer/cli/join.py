"""`aiplayer join`: play on a server."""

import json
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from aiplayer.cli.consent import Yes, ask, has_terminal
from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.cli.lan import HostOrLan, list_rivals
from aiplayer.cli.options import (
    DataDir,
    Json,
    Mcp,
    McVersion,
    Name,
    OreSight,
    PanelPort,
    Verbose,
    check_output,
    read_address,
    read_minutes,
    read_settings,
)
from aiplayer.cli.reactor import run_reactor
from aiplayer.client.address import Address

if TYPE_CHECKING:
    from aiplayer.client.net.lan import LanWorld
    from aiplayer.runners.release_offer import ReleaseOffer
    from aiplayer.settings import Settings


def join(
    host: HostOrLan = None,
    lan: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of several worlds on the LAN, the one named like this."),
    ] = None,
    name: Name = None,
    owner: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="Whose whispers are orders.")
    ] = None,
    mc_version: McVersion = None,
    do: Annotated[
        str | None, typer.Option(metavar="ORDER", help="Carry out one order, then leave.")
    ] = None,
    minutes: Annotated[
        float | None, typer.Option(metavar="M", help="Leave after this long.")
    ] = None,
    ore_sight: OreSight = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write what the server sends to a file.")
    ] = None,
    panel: PanelPort = None,
    mcp: Mcp = False,
    yes: Yes = False,
    as_json: Json = False,
    verbose: Verbose = False,
    data_dir: DataDir = None,
) -> None:
    """Join a server or a world opened to LAN, and take orders by whisper or from this terminal.

    If aiplayer.toml lists bots, all of them play, or the one that --name picks.
    """
    from aiplayer.agent.assembly import BotCore
    from aiplayer.cli.frontends import with_frontends
    from aiplayer.cli.terminal import PlanDisplay, start_log
    from aiplayer.client.net.errors import JoinError
    from aiplayer.client.net.recording import PacketRecorder, RecordingError
    from aiplayer.memory.store import MemoryFault
    from aiplayer.planning.parser.words.foreign import LanguageError
    from aiplayer.runners.live_session import LiveSession
    from aiplayer.runners.release_offer import ReleaseOffer

    check_output(as_json, mcp)
    if host is not None and lan is not None:
        fail("Give an address or --lan, not both.", ExitStatus.USAGE)
    address, limit = None if host is None else read_address(host), read_minutes(minutes)
    flags = {"name": name, "owners": owner, "mc_version": mc_version, "ore_sight": ore_sight}
    settings, *others = bots = _chosen(read_settings(data_dir, lan_world=lan, **flags))
    where = address or settings.world_on_lan()
    offer = ReleaseOffer(settings, yes, ask if has_terminal() and not mcp else None)
    for flag, given in (("--do", do is not None), ("--record", record), ("--mcp", mcp)):
        if given and others:
            fail(f"{flag} is for one bot. Pick one with --name: {_names(bots)}.", ExitStatus.USAGE)
    start_log(verbose)
    try:
        if others:
            _play_all(where, bots, limit, panel, offer)
            return
        with ExitStack() as stack:
            core = stack.enter_context(closing(BotCore(settings, resumes=do is None)))
            recorder = stack.enter_context(PacketRecorder(record)) if record else None
            core.agent.on_tick.append(PlanDisplay(core.agent, core.model_calls).update)
            typing = do is None and not mcp
            session = LiveSession(where, core, do, limit, recorder, typing=typing, offer=offer)
            run_reactor(partial(with_frontends, session.run, core, panel, mcp), session.interrupt)
    except (RecordingError, MemoryFault, LanguageError) as error:
        fail(error, ExitStatus.USAGE)
    except JoinError as error:
        list_rivals(where)
        fail(error, ExitStatus.INTERRUPTED if session.interrupted else ExitStatus.CANNOT_JOIN)

    if do is not None:
        result = session.result()
        if as_json:
            typer.echo(json.dumps(result))
        raise typer.Exit(ExitStatus.DONE if result["outcome"] == "done" else ExitStatus.FAILED)
    if session.thrown_out:
        fail(session.thrown_out, ExitStatus.CANNOT_JOIN)


def _chosen(settings: "Settings") -> Sequence["Settings"]:
    bots = settings.bots
    if settings.is_listed or not bots:
        return [settings]
    if settings.name:
        fail(f"{settings.name} is not among the listed bots: {_names(bots)}.", ExitStatus.USAGE)
    return bots


def _names(bots: Sequence["Settings"]) -> str:
    return ", ".join(str(bot.name) for bot in bots)


def _play_all(
    where: "Address | LanWorld",
    bots: Sequence["Settings"],
    limit: int | None,
    panel: int | None,
    offer: "ReleaseOffer",
) -> None:
    from aiplayer.agent.assembly import BotCore
    from aiplayer.cli.frontends import open_panel
    from aiplayer.cli.terminal import PlanDisplay
    from aiplayer.runners.crew_session import CrewSession

    ports = count(panel, 1) if panel else repeat(0)

    def equip(reactor: Any, core: BotCore, stack: ExitStack) -> None:
        name = core.settings.name
        core.agent.on_tick.append(PlanDisplay(core.agent, core.model_calls, name).update)
        if panel is not None:
            open_panel(reactor, core, next(ports), stack, f"[{name}] Panel")

    crew_session = CrewSession(where, bots, limit, equip, typing=True, offer=offer)
    run_reactor(crew_session.run, crew_session.interrupt)
    list_rivals(where)
    if lost := crew_session.crashed + crew_session.shut_out:
        status = ExitStatus.FAILED if crew_session.crashed else ExitStatus.CANNOT_JOIN
        fail(f"Of {len(bots)} bots, these ended on an error: {', '.join(lost)}.", status)
