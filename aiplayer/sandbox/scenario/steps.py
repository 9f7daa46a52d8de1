"""Reading a scenario into steps. All of it is checked before any is played."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from aiplayer.lines import one_line
from aiplayer.sandbox.chat import LONGEST
from aiplayer.sandbox.dimensions import DIMENSIONS
from aiplayer.sandbox.scenario import (
    attribute_commands,
    block_commands,
    entity_commands,
    experience_commands,
    item_commands,
    world_commands,
)
from aiplayer.sandbox.scenario.reader import Reader, known
from aiplayer.sandbox.scenario.source import Source
from aiplayer.sandbox.scenario.targets import BOT, players
from aiplayer.sandbox.server import Sandbox

MAX_BYTES = 16 * 2**20
LONGEST_LINE = 32_500  # as in a command block

_WHISPERS = ("msg", "tell", "w")
# Each reads its arguments, and returns what carries it out.
_COMMANDS: dict[str, Callable[[Reader, Source], Callable[[], None]]] = {
    "attribute": attribute_commands.attribute,
    "clear": item_commands.clear,
    "data": block_commands.data_merge,
    "effect": entity_commands.effect,
    "enchant": item_commands.enchant,
    **dict.fromkeys(("experience", "xp"), experience_commands.experience),
    "fill": block_commands.fill,
    "gamerule": world_commands.game_rule,
    "give": item_commands.give,
    "item": item_commands.item,
    "kill": entity_commands.kill,
    "setblock": block_commands.setblock,
    "summon": entity_commands.summon,
    "teleport": entity_commands.teleport,
    "time": world_commands.time,
    "tp": entity_commands.teleport,
    "worldborder": world_commands.world_border,
}
_NAMES = (*_COMMANDS, "execute", *_WHISPERS)


class ScenarioError(Exception):
    """One line for the user."""


class Command(NamedTuple):
    line: int
    text: str  # for a real server, with every position as it comes out
    act: Callable[[], None]

    def run(self) -> None:
        with _at_line(self.line):
            self.act()


class Whisper(NamedTuple):
    text: str


class Wait(NamedTuple):
    ticks: int | None = None  # None: until no order is at hand


Step = Command | Whisper | Wait


def read_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise ScenarioError(f"a scenario has at most {MAX_BYTES >> 20} MiB")
        text = content.decode(json.detect_encoding(content))  # UTF-8, -16 or -32, with any BOM
    except OSError as error:
        raise ScenarioError(error.strerror) from None
    except UnicodeDecodeError:
        raise ScenarioError("it is not UTF-8. Save it again with that encoding") from None
    if not text.strip():
        raise ScenarioError("the file is empty")
    return text


def read_steps(text: str, sandbox: Sandbox) -> list[Step]:
    steps = []
    for number, line in _lines(text):
        with _at_line(number):
            if len(line) > LONGEST_LINE:
                raise ValueError(f"a line has at most {LONGEST_LINE:,} characters")
            if step := _step(number, line, sandbox):
                steps.append(step)
    return steps


def set_stage(steps: list[Step]) -> list[Step]:
    """Runs the commands before the first whisper or wait, and returns the other steps.

    Call it before the bot joins: what it does not see placed is the world as it finds it.
    """
    opening = list(takewhile(lambda step: isinstance(step, Command), steps))
    for step in opening:
        assert isinstance(step, Command)
        step.run()
    return steps[len(opening) :]


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ScenarioError(f"line {number}: {error}") from None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each with its number. As in the game, a backslash at the end joins the next to it."""
    parts: list[str] = []
    for number, line in enumerate([*re.split(r"\r\n|\r|\n", text), ""], 1):
        line = line.strip().strip("\ufeff\u200b\x1a")
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\") or parts[0].startswith("#"):
            yield number - len(parts) + 1, "".join(parts)
            parts = []


def _step(number: int, line: str, sandbox: Sandbox) -> Step | None:
    reader = Reader(line)
    if reader.accept("#"):
        return _wait(reader)
    if reader.done:
        return None
    reader.accept("/")
    source = Source(sandbox, sandbox.level, sandbox.level.spawn)
    while (name := known(reader.identifier("a command"), _NAMES, "command")) == "execute":
        source = _execute(reader, source)
    if name in _WHISPERS:
        return _whisper(reader, source)
    act = _COMMANDS[name](reader, source)
    reader.end()
    return Command(number, reader.rewritten, act)


def _execute(reader: Reader, source: Source) -> Source:
    """Reads up to the command that is to run."""
    while reader.choice(("in", "run"), "form of execute") == "in":
        source = source.in_dimension(reader.choice(DIMENSIONS, "dimension"))
    return source


def _wait(reader: Reader) -> Wait | None:
    """`# wait for the cows` is a comment like any other, but `#wait five` is a mistake."""
    spaced = reader.touches(" ")
    if not reader.accept(r"wait(?= *$| +[0-9.]+[tsd]? *$)" if spaced else r"wait(?![a-z_])"):
        return None
    if reader.done or reader.accept("#"):
        return Wait()
    ticks = world_commands.duration(reader.word("seconds"), "s")
    if not reader.accept("#|s(?:ec(?:ond)?s?)?$"):
        reader.end()
    return Wait(ticks)


def _whisper(reader: Reader, source: Source) -> Whisper:
    if source.sandbox.enrol(BOT) not in players(reader, source).named:
        raise ValueError(f"only {BOT} takes whispers")
    if not 0 < len(text := one_line(reader.rest())) <= LONGEST:
        raise ValueError(f"a whisper has 1 to {LONGEST} characters, as in the game")
    return Whisper(text)
