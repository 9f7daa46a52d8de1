"""Options that several commands share, and reading their values."""

import math
import re
import unicodedata
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aiplayer.cli.exits import ExitStatus, fail
from aiplayer.client.address import Address, AddressError, parse_address
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.planning.parser.words.foreign import Foreign
    from aiplayer.sandbox.land.source import Land
    from aiplayer.settings import Settings
    from aiplayer_world.gamedata import GameData


class OreSightChoice(StrEnum):
    scan = "scan"
    visible = "visible"


DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Folder for settings, accounts and records."),
]
Json = Annotated[bool, typer.Option("--json", help="Write only JSON to standard output.")]
Host = Annotated[str, typer.Argument(metavar="HOST[:PORT]", help="The server's address.")]
Name = Annotated[str | None, typer.Option("--name", help="The bot's name, with no account.")]
McVersion = Annotated[
    str | None, typer.Option("--mc-version", metavar="V", help="Minecraft version, as 1.21.4.")
]
OreSight = Annotated[
    OreSightChoice | None,
    typer.Option(
        metavar="scan|visible",
        case_sensitive=False,
        help="Read buried ore from chunk data, or use only sight.",
    ),
]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Log each decision.")]
WorldDir = Annotated[
    Path | None, typer.Option("--world", metavar="DIR", help="A saved world, 1.18 or later.")
]
NetherDir = Annotated[
    Path | None,
    typer.Option("--nether", metavar="DIR", help="A saved Nether, in place of the world's own."),
]
EndDir = Annotated[
    Path | None,
    typer.Option("--end", metavar="DIR", help="A saved End, in place of the world's own."),
]
Flat = Annotated[bool, typer.Option("--flat", help="Level land with no trees, ore or animals.")]
BehindVia = Annotated[
    bool, typer.Option("--via", help="Send items as ViaVersion does for an older server.")
]
Strict = Annotated[
    bool, typer.Option("--strict/--no-strict", help="Also apply an anti-cheat plugin's checks.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Generate terrain from this seed.")]
Gifts = Annotated[
    list[str] | None, typer.Option(metavar="ITEM:N", help="Start with this in the backpack.")
]
Difficulty = Annotated[str, typer.Option(metavar="D", help="peaceful, easy, normal or hard.")]
TimeOfDay = Annotated[str, typer.Option(metavar="day|dusk|night", help="When it starts.")]
Spawn = Annotated[str | None, typer.Option(metavar="X,Z", help="Where players start.")]
PanelPort = Annotated[
    int | None,
    typer.Option(
        "--panel", metavar="PORT", min=0, max=65535, help="Serve the panel. 0 takes any free port."
    ),
]
Mcp = Annotated[bool, typer.Option("--mcp", help="Serve MCP on standard input and output.")]

DEFAULT_SEED = 0
_WORLD_BORDER = 29_999_984


def hand_down(group: typer.Context, subcommand: str) -> None:
    """Options that were typed before a subcommand count as its own."""
    group.default_map = {subcommand: group.params}


def read_address(text: str) -> Address:
    try:
        return parse_address(text)
    except AddressError as error:
        fail(error, ExitStatus.USAGE)


def read_settings(data_dir: Path | None, **flags: object) -> "Settings":
    # Imported here because pydantic is slow to load, and not every command has settings.
    from aiplayer.settings import SettingsError, load_settings

    try:
        return load_settings(data_dir, **flags)
    except SettingsError as error:
        fail(error, ExitStatus.USAGE)


def check_output(as_json: bool, mcp: bool) -> None:
    if as_json and mcp:
        fail("Give --json or --mcp, not both: each needs standard output.", ExitStatus.USAGE)


def read_minutes(minutes: float | None) -> int | None:
    """The limit in ticks."""
    if minutes is None:
        return None
    if not 0 < minutes < 1e7:
        fail(f"--minutes must be above 0 and below ten million, not {minutes:g}.", ExitStatus.USAGE)
    return max(1, round(minutes * MINUTE))


def read_spawn(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    number = r"\s*([-+]?\d{1,12}(?:\.\d*)?)\s*"
    found = re.fullmatch(f"{number}[, ]{number}", unicodedata.normalize("NFKC", text))
    if found is None:
        fail(f"--spawn takes X,Z, as in --spawn=-81,-50, not {text!r}.", ExitStatus.USAGE)
    x, z = (math.floor(float(part)) for part in found.groups())
    if max(abs(x), abs(z)) >= _WORLD_BORDER:
        fail(f"--spawn must lie within the world border, at {_WORLD_BORDER}.", ExitStatus.USAGE)
    return x, z


def read_item(data: "GameData", text: str, foreign: "Foreign | None" = None) -> str:
    """An id, or a name in Chinese or an added language."""
    from aiplayer.planning.goals import UnknownItem, find_item
    from aiplayer.planning.names import items_called

    try:
        return find_item(data, text)
    except UnknownItem as error:
        items = items_called(data, text, foreign) if foreign or not text.isascii() else ()
        if len(items) == 1:
            return items[0]
        fail(UnknownItem(text, items[:3]) if items else error, ExitStatus.USAGE)


def read_items(
    data: "GameData", entries: list[str] | None, foreign: "Foreign | None" = None
) -> Counter[str]:
    """Entries such as `oak_log:3`. One with no count means one."""
    items: Counter[str] = Counter()
    for entry in entries or ():
        text = unicodedata.normalize("NFKC", entry).strip().lower().removeprefix("minecraft:")
        name, colon, count = text.partition(":")
        counted = not colon or re.fullmatch(r"\s*0{0,9}[1-9]\d{0,5}", count)
        if not counted or (item := read_item(data, name, foreign)).startswith("#"):
            fail(f"Write {entry!r} as ITEM:N, with N from 1 up, as in oak_log:3.", ExitStatus.USAGE)
        items[item] += int(count or 1)
    return items


def open_land(data: "GameData", world: Path | None, seed: int | None, flat: bool = False) -> "Land":
    from aiplayer.sandbox.land.anvil import AnvilLand
    from aiplayer.sandbox.land.flat import FlatLand
    from aiplayer.sandbox.land.generated import GeneratedLand

    if flat:
        if world is not None:
            fail("Give --world or --flat, not both.", ExitStatus.USAGE)
        return FlatLand(data)
    if world is None:
        return GeneratedLand(DEFAULT_SEED if seed is None else seed, data)
    if seed is not None:
        fail("Give --world or --seed, not both.", ExitStatus.USAGE)
    return AnvilLand(world, data)


def open_other_lands(data: "GameData", nether: Path | None, end: Path | None) -> list["Land"]:
    from aiplayer.sandbox.dimensions import END, NETHER
    from aiplayer.sandbox.land.anvil import AnvilLand

    given = (NETHER, nether), (END, end)
    return [AnvilLand(folder, data, dimension) for dimension, folder in given if folder]
