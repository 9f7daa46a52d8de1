"""Player names, and the shapes in which chat plugins deliver a whisper as plain text."""

import re

# Geyser puts a dot before Bedrock names, and some offline servers allow Chinese ones.
PLAYER_NAME = re.compile(r"\.?\w{1,16}")

RANKS = r"(?:\[[^\[\]]{1,24}\] ?){0,3}"
# Public chat in vanilla's shape, which some servers relay as a line of their own.
PUBLIC_CHAT = re.compile(rf"{RANKS}<{RANKS}[^\s<>]+> ")

# On Paper and Spigot, the game's own command stays within reach when a plugin takes its name.
VANILLA_MSG = "minecraft:msg"

# What EssentialsX calls the reader, in each of its translations. Older releases have one word
# for both ends of a whisper, so both are listed.
_ME = (
    "ako|aš|[Bb]en|dir|es|eu|én|ik|io|ja|já|me|meg|mi|mig|mina|minä|mir|moi|tôi|yo"
    "|мен|я|אני|我|私|나"
)
# A nickname starts with "~" and so never matches: it proves nothing about who is speaking.
_RANKED_SENDER = rf"{RANKS}(?P<sender>{PLAYER_NAME.pattern})"
_PLUGINS = {
    "essentials": rf"\[{_RANKED_SENDER} --?> (?:{_ME})\] (?P<text>.+)",
    "cmi": rf"\[{_RANKED_SENDER} -> (?:[Mm]e|我)\]:? (?P<text>.+)",
}
KNOWN_FORMATS = {name: re.compile(pattern) for name, pattern in _PLUGINS.items()}
_PLUGINS["essentialsx"] = _PLUGINS["essentials"]
# The same shape under any name at all, such as a nickname.
DECORATED_WHISPER = re.compile(rf"\[(?P<shown>.{{1,80}}?) --?> (?:{_ME}|Me)\]:? .+")


def known_format(line: str) -> tuple[str, re.Match[str]] | None:
    """The name of the first known format that the line fits, and how it does."""
    matches = ((name, pattern.fullmatch(line)) for name, pattern in KNOWN_FORMATS.items())
    return next(((name, match) for name, match in matches if match), None)


def ways_to_be_heard(bot: str, format_name: str) -> str:
    return (
        f"Whisper with /{VANILLA_MSG} {bot} instead; or set a passphrase, and begin each order"
        f' with it; or, to trust the name in such a line, set whisper_formats = ["{format_name}"].'
    )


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
