"""Lines that ask for a password, and whether the server or a player wrote them."""

import re
from collections.abc import Iterable

from aiplayer.client.formats import RANKS

_ASKS = {
    "register": re.compile(r"/reg(ister)?\b", re.ASCII | re.IGNORECASE),
    "login": re.compile(r"/l(ogin)?\b", re.ASCII | re.IGNORECASE),
}
# How chat plugins begin a player's line, and EssentialsX a nickname and /me.
_SPEAKER = re.compile(rf"{RANKS}(?:(?P<marked>~|\* )\w|(?P<name>[\w.]{{1,24}}) ?[:：»›>|])")
_NO_PLAYER = re.compile(
    "auth|login|regist|usage|please|server|system|security|请|登录|注册|用法|系统|服务器|验证",
    re.IGNORECASE,
)


def commands_asked_for(line: str) -> list[str]:
    return [verb for verb, mention in _ASKS.items() if mention.search(line)]


def is_a_players(lead: str, others: Iterable[str]) -> bool:
    """Chat plugins relay what players type as the server's own lines, under their names.

    `lead` is as much of the line as the speaker's name may be in.
    """
    speaker = _SPEAKER.match(lead)
    named = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in others)
    return bool(speaker and speaker["marked"]) or any(
        re.search(sign, lead, re.ASCII | re.IGNORECASE) for sign in (" --?> ", *named)
    )


def may_be_a_players(line: str) -> bool:
    """True of "Nick: /login", which a hidden player may write, or the server under its name."""
    speaker = _SPEAKER.match(line)
    return bool(speaker and not _NO_PLAYER.search(speaker["name"] or ""))
