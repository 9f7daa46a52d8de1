"""The model's words on their way to the owner."""

import re
import unicodedata

from pydantic_core import from_json

from aiplayer.planning.plans import object_in

# As the game counts them, in UTF-16 units. With our own words after them, they fit one whisper.
MOST_CHARACTERS = 200

_COMMAND = re.compile(r"(?<![a-z0-9])/ ?[a-z]", re.IGNORECASE)
_UNFINISHED_WORD = re.compile(r"[!-~]+$")


def tidied(words: str) -> str:
    """One line of at most MOST_CHARACTERS."""
    shown = (char if char.isprintable() else " " * char.isspace() for char in words)
    line = " ".join(re.sub("§.?", "", "".join(shown)).split())
    units = line.encode("utf-16-le")
    if len(units) <= 2 * MOST_CHARACTERS:
        return line
    return units[: 2 * (MOST_CHARACTERS - 1)].decode("utf-16-le", errors="ignore") + "…"


def fault_in(line: str) -> str | None:
    """Why tidied words are not to be passed on, if they are not."""
    plain = unicodedata.normalize("NFKC", line)
    if not any(char.isalnum() for char in plain):
        return "say is empty"
    return "say holds a command" if _COMMAND.search(plain) else None


def said_in(reply: str) -> str:
    """The words of a reply to a question, tidied; empty if it has none."""
    words = object_in(reply).get("say")
    return tidied(words) if isinstance(words, str) else ""


def said_so_far(reply: str) -> str:
    """The words of an unfinished reply that can be shown already."""
    try:
        fields = from_json(reply[max(0, reply.find("{")) :], allow_partial="trailing-strings")
    except ValueError:
        return ""
    if not isinstance(fields, dict) or fields.get("kind") == "plan":
        return ""
    words = fields.get("say")
    # Half a word may be half a secret, which scrubbing cannot know yet.
    line = tidied(_UNFINISHED_WORD.sub("", words)) if isinstance(words, str) else ""
    return "" if fault_in(line) else line
