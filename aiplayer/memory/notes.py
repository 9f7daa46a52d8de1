"""The user's own strategy notes: plain text or Markdown, in passages between blank lines."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from loguru import logger

FOLDER = "notes"
MAX_BYTES = 1_000_000  # of all the files together

_TERM = re.compile(r"[a-z]{4,}|(?=([\u4e00-\u9fff]{2}))")
_PASSAGE_BREAK = re.compile(r"\n\s*\n")


class Notes:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir / FOLDER
        self._files: list[tuple[Path, float]] = []
        self._passages: list[tuple[str, set[str]]] = []

    def matching(self, text: str, most: int) -> list[str]:
        """The passages that share the most words with the text. A rare word counts for more."""
        self._refresh()
        sought = _terms(text)
        shared = [(passage, terms & sought) for passage, terms in self._passages]
        uses = Counter(term for _, terms in shared for term in terms)
        shared.sort(key=lambda match: -sum(sorted(1 / uses[term] for term in match[1])))
        return [passage for passage, terms in shared[:most] if terms]

    def _refresh(self) -> None:
        paths = (path for path in self._folder.rglob("*") if path.suffix.lower() in (".md", ".txt"))
        files = [(path, path.stat().st_mtime) for path in sorted(paths) if path.is_file()]
        if files != self._files:
            self._files = files
            self._passages = [(passage, _terms(passage)) for passage in self._read()]

    def _read(self) -> Iterator[str]:
        room = MAX_BYTES
        for path, _ in self._files:
            try:
                if (room := room - path.stat().st_size) < 0:
                    logger.warning("The notes are over {} bytes from {} on.", MAX_BYTES, path)
                    return
                text = path.read_text(encoding="utf-8-sig")
            except (OSError, UnicodeDecodeError):
                logger.warning("The note {} is left out: it cannot be read as UTF-8.", path)
                continue
            yield from filter(None, (" ".join(part.split()) for part in _PASSAGE_BREAK.split(text)))


def _terms(text: str) -> set[str]:
    """English words without a plural's ending, and each pair of Chinese characters."""
    return {found[1] or found[0].rstrip("s") for found in _TERM.finditer(text.lower())}
