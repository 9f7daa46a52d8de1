"""Player names, and the shapes in which chat plugins deliver a whisper as plain text."""

import re

# Geyser puts a dot before Bedrock names, and some offline servers allow Chinese ones.
PLAYER_NAME = re.compile(r"\.?\w{1,16}")

RANKS = r"(?:\[[^\[\]]{1,24}\] ?){0,3}"
# Public chat in vanilla's shape, which some servers relay as a line of their own.
PUBLIC_CHAT = re.compile(rf"{RANKS}<{RANKS}[^\s<>]+> ")

# A nickname starts with "~" and so never matches: it proves nothing about who is speaking.
_RANKED_SENDER = rf"{RANKS}(?P<sender>{PLAYER_NAME.pattern})"
_PLUGINS = {
    "essentials": rf"\[{_RANKED_SENDER} -> (?:me|我)\] (?P<text>.+)",
    "cmi": rf"\[{_RANKED_SENDER} -> (?:[Mm]e|我)\]:? (?P<text>.+)",
}
_PLUGINS["essentialsx"] = _PLUGINS["essentials"]


def compile_format(name: str) -> re.Pattern[str]:
    """A plugin's format by name, or the user's own pattern. It must match a whole line."""
    try:
        pattern = re.compile(_PLUGINS.get(name.strip().lower(), name))
    except re.error as error:
        raise ValueError(f"the whisper format {name!r} is not a valid pattern: {error}") from None
    if not {"sender", "text"} <= pattern.groupindex.keys():
        raise ValueError(
            f"the whisper format {name!r} is not essentials, cmi, "
            "or a pattern with the groups (?P<sender>...) and (?P<text>...)"
        )
    return pattern
