"""A cursor on one command: its words, numbers and SNBT values."""

import re
import string
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from aiplayer.sandbox.land.names import OTHER_NAME

MAX_DEPTH = 32

_SHOWN = 60  # characters of a wrong word
# Letter for letter, so that quoted text and whispers can still be taken as they were written.
_NARROW = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict(zip("\u3000\xa0\t\u2212“”‘’【】", "   -\"\"''[]", strict=True))
)
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(\.[0-9]*)?|(\.[0-9]+))")
_TAGGED_NUMBER = re.compile(f"({_NUMBER.pattern})[bslfd]?", re.IGNORECASE)
_BARE = r"[\w.+-]+"
_ESCAPES = {"n": "\n", "t": "\t", "s": " "}


def shown(text: object) -> str:
    return repr(str(text)[:_SHOWN])


def bare(name: object) -> str:
    return str(name).lower().removeprefix("minecraft:")


def known(name: str, names: Collection[str], what: str) -> str:
    """The name, if it is one of these."""
    if name in names:
        return name
    if len(names) <= 16:
        raise ValueError(f"unknown {what} {shown(name)}; there is {', '.join(names)}")
    near = get_close_matches(name[:_SHOWN], names, cutoff=0.7)
    hint = f"; did you mean {', '.join(near)}?" if near else ""
    raise ValueError(f"unknown {what} {shown(name)}{hint}")


def in_this_version(name: str, names: Collection[str], what: str) -> str:
    """One file then serves for the releases on both sides of a renaming."""
    renamed = name not in names and OTHER_NAME.get(name) in names
    return known(OTHER_NAME[name] if renamed else name, names, what)


def number(text: str) -> int | float | None:
    if found := _NUMBER.fullmatch(text):
        return float(text) if found[1] or found[2] else int(text)
    return None


def whole(value: object, what: str, low: int, high: int) -> int:
    if not isinstance(value, int) or not low <= value <= high:
        raise ValueError(f"{what} must be a whole number from {low} to {high}, not {shown(value)}")
    return value


class Reader:
    """Raises ValueError. Case and the width of characters count only in quotes and in `rest`."""

    def __init__(self, line: str) -> None:
        self._line = line
        self._narrow = line.translate(_NARROW)
        self._text = self._narrow.translate(_LOWER)
        self._at = 0
        self._rewritten: dict[int, tuple[int, str]] = {}  # by start: the end, and the new words

    @property
    def done(self) -> bool:
        return not self.peek()

    @property
    def rewritten(self) -> str:
        line = self._line
        for start, (stop, words) in sorted(self._rewritten.items(), reverse=True):
            line = f"{line[:start]} {words}{line[stop:]}"
        return line.removeprefix("/")

    @contextmanager
    def rewriting(self) -> Iterator[list[float]]:
        """In `rewritten`, the numbers put in the list stand for all that is read meanwhile."""
        start, numbers = self._at, list[float]()
        yield numbers
        self._rewritten = {at: each for at, each in self._rewritten.items() if at < start}
        self._rewritten[start] = self._at, " ".join(str(round(each, 4)) for each in numbers)

    def peek(self) -> str:
        """The next word, or nothing at the end."""
        return next(iter(self._text[self._at :].split(maxsplit=1)), "")

    def touches(self, mark: str) -> bool:
        """Whether this comes next, with no space before it."""
        return self._text.startswith(mark, self._at)

    def accept(self, pattern: str) -> str:
        """Takes what matches after any spaces, or nothing."""
        found = re.compile(f" *({pattern})").match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found[1] if found else ""

    def expect(self, pattern: str, what: str) -> str:
        if found := self.accept(pattern):
            return found
        raise ValueError(f"expected {what}" + ("" if self.done else f", not {shown(self.peek())}"))

    def word(self, what: str) -> str:
        return self.expect(r"\S+", what)

    def choice(self, choices: Collection[str], what: str) -> str:
        return known(bare(self.word(what)), choices, what)

    def identifier(self, what: str) -> str:
        return bare(self.expect(r"#?[\w:/.-]+", what))

    def integer(self, what: str, low: int, high: int, default: int | None = None) -> int:
        if default is not None and self.done:
            return default
        text = self.word(what)
        return whole(text if (value := number(text)) is None else value, what, low, high)

    def rest(self) -> str:
        text, self._at = self._line[self._at :], len(self._line)
        return text.strip()

    def end(self) -> None:
        if not self.done:
            raise ValueError(f"unexpected {shown(self.rest())} at the end")

    def entries(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each entry of a list in brackets, for the caller to read it."""
        self.expect(re.escape(opening), opening)
        while not self.accept(re.escape(closing)):
            yield
            if not self.accept(","):
                self.expect(re.escape(closing), f"a comma or {closing}")
                return

    def pairs(self) -> Iterator[str]:
        """The keys of any `[key=value,...]` that comes next. The caller reads each value."""
        if self.touches("["):
            for _ in self.entries("[", "]"):
                key = self.identifier("a name")
                self.expect("=", f"= after {key}")
                yield key

    def tags(self) -> dict[str, Any]:
        """Any compound that comes next."""
        return self.value() if self.peek().startswith("{") else {}

    def value(self, depth: int = 0) -> Any:
        """SNBT. A compound's keys come in lower case, and with no `minecraft:`."""
        if depth > MAX_DEPTH:
            raise ValueError(f"values are nested deeper than {MAX_DEPTH}")
        self.accept("")
        if self.touches("{"):
            return {self._key(): self.value(depth + 1) for _ in self.entries("{", "}")}
        if self.touches("["):
            opening = self._text[self._at : self._at + 3]
            opening = opening if opening in ("[b;", "[i;", "[l;") else "["
            return [self.value(depth + 1) for _ in self.entries(opening, "]")]
        if self.touches('"') or self.touches("'"):
            return self._quoted()
        size = len(self.expect(r"[\w.+:-]+", "a value"))
        text = self._narrow[self._at - size : self._at]
        if found := _TAGGED_NUMBER.fullmatch(text):
            return number(found[1])
        return {"true": True, "false": False}.get(text.lower(), text)

    def _key(self) -> str:
        self.accept("")
        quoted = self.touches('"') or self.touches("'")
        key = self._quoted() if quoted else self.expect(f"(?:minecraft:)?{_BARE}", "a key")
        self.expect(":", f": after {shown(key)}")
        return bare(key)

    def _quoted(self) -> str:
        # A curly quote closes only what a curly quote has opened.
        source = self._line if self._line[self._at] == self._text[self._at] else self._text
        quote = source[self._at]
        found = re.compile(rf"((?:[^{quote}\\]|\\.)*+){quote}").match(source, self._at + 1)
        if found is None:
            raise ValueError(f"a {quote} is never closed")
        self._at = found.end()
        return re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescape, self._line[found.start() : found.end(1)])


def _unescape(found: re.Match[str]) -> str:
    escaped = found[1]
    return chr(int(escaped[1:], 16)) if len(escaped) > 1 else _ESCAPES.get(escaped, escaped)
