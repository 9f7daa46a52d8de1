"""Reading aiplayer.toml, and the shape of its list of bots."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

FILE_NAME = "aiplayer.toml"
MAX_FILE_BYTES = 64 * 1024
MOST_BOTS = 20
_SECRETS = ("passphrase", "login_password", "deepseek_api_key")
BACKSLASHES = r"Put text with backslashes in single quotes, as 'D:\bots'."


class SettingsError(Exception):
    """One line that names the setting and never quotes a secret."""


class _Float(str):
    """As it was written, so that an unquoted `mc_version = 1.20` is not read as 1.2."""


@dataclass(frozen=True, slots=True)
class SettingsFile:
    path: Path | None = None  # None: there is no such file
    values: dict[str, Any] = field(default_factory=dict)
    bots: dict[str, dict[str, Any]] = field(default_factory=dict)  # by the words that tell which

    def get(self, key: str) -> Any:
        """The key may be dotted, as `endpoints.session`."""
        table, _, inner = key.partition(".")
        value = self.values.get(table)
        return value.get(inner) if inner and isinstance(value, dict) else value


def read_file(path: Path) -> SettingsFile:
    try:
        values = _read(path)
    except (FileNotFoundError, NotADirectoryError):  # Windows does not tell them apart
        if any(folder.is_file() for folder in path.parents):
            raise SettingsError(f"The data folder {path.parent} is a file.") from None
        return SettingsFile()
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    bots = _bot_tables(values, path)
    _check_secrets(values, f"in {path}")
    for label, table in bots.items():
        _check_secrets(table, f"of {label} in {path}")
    return SettingsFile(path, values, bots)


def point_out_misnamed(*paths: Path) -> None:
    for path in paths:
        if (misnamed := path.with_name(f"{FILE_NAME}.txt")).is_file():  # Notepad's doing
            raise SettingsError(f"Rename {misnamed} to {FILE_NAME}. Windows may hide the .txt.")


def _read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise SettingsError(f"{path} is above 64 KiB, too large for a settings file.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        saved = tomllib.loads(text, parse_float=_Float)
    except UnicodeDecodeError:
        raise SettingsError(
            f"{path} is not UTF-8. Save it again with that encoding (in Notepad, under Save As)."
        ) from None
    except RecursionError:
        raise SettingsError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        hint = f" {BACKSLASHES}" if "\\" in text else ""
        raise SettingsError(
            f'{path} is not valid TOML: {error}. Write each line as key = "text",'
            f" with English punctuation.{hint}"
        ) from None
    return _without_blanks(saved)


def _bot_tables(saved: dict[str, Any], path: Path) -> dict[str, dict[str, Any]]:
    """Take the list out of what was saved. Each table is under the words that tell which it is."""
    tables = saved.pop("bots", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise SettingsError(f"Bad setting bots in {path}: begin each bot with the line [[bots]].")
    if len(tables) > MOST_BOTS:
        raise SettingsError(f"{path} lists {len(tables)} bots. The limit is {MOST_BOTS}.")
    if tables and "name" in saved:
        raise SettingsError(
            f"{path} has a name at the top as well as [[bots]]. Move it into a [[bots]] table."
        )
    return {
        _label(number, table.get("name")): _without_blanks(table)
        for number, table in enumerate(tables, 1)
    }


def _label(number: int, name: object) -> str:
    return f"bot {number} ({name[:20]})" if name and isinstance(name, str) else f"bot {number}"


def _without_blanks(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value != ""}


def _check_secrets(table: dict[str, Any], where: str) -> None:
    """TOML reads 123_456 as 123456, and 0x10 as 16."""
    for key in _SECRETS:
        if isinstance(table.get(key), int | _Float):
            raise SettingsError(
                f'Bad setting {key} {where}: it must be text. Put it in quotes, as {key} = "...".'
            )
