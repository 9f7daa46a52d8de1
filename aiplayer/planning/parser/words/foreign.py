"""Item names in further languages, from the game's own language files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from aiplayer.files import replace_file
from aiplayer.planning.parser.words.text import split_words, tidy

FOLDER = "languages"
MAX_FILE_BYTES = 4_000_000

_NAME_OF = re.compile(r"(block|item)\.minecraft\.(\w+)")


class LanguageError(ValueError):
    """One line that names the file and what is wrong with it."""


@dataclass(frozen=True, slots=True, eq=False)
class Foreign:
    items: Mapping[tuple[str, ...], list[str]]  # by the words of their name


def stored(data_dir: Path) -> list[Path]:
    return sorted((data_dir / FOLDER).glob("*.json"))


def read_folder(data_dir: Path) -> Foreign | None:
    paths = stored(data_dir)
    return _merge(map(read_file, paths)) if paths else None


def add(path: Path, data_dir: Path) -> Path:
    """Check a language file and copy it into the data folder, in place of one of the same name."""
    read_file(path)
    copy = data_dir / FOLDER / f"{path.stem.lower()}.json"
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        replace_file(copy, path.read_bytes())
    except OSError as error:
        raise LanguageError(f"Cannot write {copy}: {error.strerror}.") from None
    return copy


def read_file(path: Path) -> dict[str, str]:
    """The name of each item, by its id."""
    try:
        if path.exists() and not path.is_file():
            raise LanguageError(f"{path} is not a file.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise LanguageError(f"{path} is over {MAX_FILE_BYTES:,} bytes: no language file is.")
        lines = TypeAdapter(dict[str, str]).validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise LanguageError(f"Cannot read {path}: {error.strerror}.") from None
    except (UnicodeDecodeError, ValidationError):
        raise LanguageError(f"{path} is not a Minecraft language file (JSON in UTF-8).") from None
    # An item's own name, which sorts last, wins over its block's.
    names = {found[2]: lines[key] for key in sorted(lines) if (found := _NAME_OF.fullmatch(key))}
    if not names:
        raise LanguageError(f"{path} names no Minecraft item.")
    return names


def _merge(languages: Iterable[Mapping[str, str]]) -> Foreign:
    items: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for names in languages:
        for item, name in names.items():
            words = tuple(split_words(tidy(name)))
            if words and item not in items[words]:
                items[words].append(item)
    return Foreign(dict(items))
