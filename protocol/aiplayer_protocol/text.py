"""Text components: chat, names and kick reasons, as JSON or NBT."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

import numpy as np

from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.features import Features
from aiplayer_protocol.nbt import MAX_DEPTH
from aiplayer_protocol.phrases import PHRASES

MAX_LENGTH = 262_144  # characters, as in the game
# A translation may use an argument twice, so nested ones can double in size with each level.
MAX_PARTS = 20_000

_FORMATTING = re.compile("§.?", re.DOTALL)
_PLACEHOLDER = re.compile(r"%(?:([0-9]{1,4})\$)?[sd]|%%")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOB_KEY = "entity.minecraft."
_DONE = object()


def from_wire(value: Any, features: Features) -> Any:
    """The component in a packet's text field."""
    return value if features.nbt_text else from_json(value)


def to_wire(component: Any, features: Features) -> Any:
    """The value for a packet's text field."""
    return component if features.nbt_text else json.dumps(component, ensure_ascii=False)


def from_json(text: str) -> Any:
    """JSON from a peer, within limits. A status reply and a login kick are JSON in any version."""
    if len(text) > MAX_LENGTH:
        raise ProtocolError(f"JSON text is longer than {MAX_LENGTH} characters")
    depth = 0
    for bracket in re.findall(r"[][{}]", _JSON_STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise ProtocolError(f"JSON text is nested deeper than {MAX_DEPTH}")
    try:
        return json.loads(text, strict=False)
    except ValueError as error:
        raise ProtocolError(f"text is not JSON: {error}") from None


def plain(component: Any) -> str:
    """What a player would read, without colours. It is cut off at MAX_LENGTH or MAX_PARTS."""
    pieces: list[str] = []
    room = MAX_LENGTH
    # A stack of our own, because 512 levels do not fit in Python's.
    stack: list[Iterator[Any]] = [iter([component])]
    for _ in range(MAX_PARTS):
        if not stack or room <= 0:
            break
        part = next(stack[-1], _DONE)
        if part is _DONE:
            stack.pop()
        elif isinstance(part, dict):
            stack.append(chain(_content(part), [part.get("extra")]))
        elif isinstance(part, list | np.ndarray):
            stack.append(iter(part))
        elif part is not None:
            piece = str(part)[:room]
            room -= len(piece)
            pieces.append(_FORMATTING.sub("", piece))
    # JSON can spell half of a character, which no terminal or log could then encode.
    return _SURROGATE.sub("\ufffd", "".join(pieces))


def _content(component: dict[str, Any]) -> Iterator[Any]:
    # NBT keeps the plain items of a mixed list under an empty name.
    for key in ("text", "", "keybind", "selector"):
        if key in component:
            return iter([component[key]])
    key, arguments = component.get("translate", ""), component.get("with")
    if not isinstance(key, str):
        return iter(())
    if not isinstance(arguments, list | np.ndarray):
        arguments = []
    phrase = PHRASES.get(key, component.get("fallback"))
    if isinstance(phrase, str):
        return _filled(phrase, arguments)
    if key.startswith(_MOB_KEY):  # as the killer in a death message
        return iter([key.removeprefix(_MOB_KEY).replace("_", " ").title()])
    # Plugins put the phrase itself in the key. Otherwise the key and arguments say the most.
    if "%" in key:
        return _filled(key, arguments)
    return chain([key], chain.from_iterable((" ", argument) for argument in arguments))


def _filled(phrase: str, arguments: Any) -> Iterator[Any]:
    unnumbered = count()
    at = 0
    for placeholder in _PLACEHOLDER.finditer(phrase):
        yield phrase[at : placeholder.start()]
        at = placeholder.end()
        if placeholder[0] == "%%":
            yield "%"
            continue
        index = int(placeholder[1]) - 1 if placeholder[1] else next(unnumbered)
        if 0 <= index < len(arguments):
            yield arguments[index]
    yield phrase[at:]
