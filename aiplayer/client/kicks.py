"""A server's reason for closing the connection, in words, and whether to try again."""

import re
from typing import Any

from aiplayer_protocol.text import plain

_PERMANENT_KEYS = tuple(
    f"multiplayer.disconnect.{name}"
    for name in (
        "banned",
        "banned.reason",
        "banned_ip.reason",
        "ip_banned",
        "not_whitelisted",
        "unverified_username",
        "missing_public_key",
        "incompatible",
        "outdated_client",
        "outdated_server",
        "transfers_disabled",
    )
)
# Paper, proxies and plugins send their own sentences instead of keys.
_PERMANENT_WORDS = re.compile(
    r"\bbanned\b|white-?list|(outdated|incompatible) (client|server)|unsupported (client|protocol)"
    r"|failed to verify username|not logged into your minecraft account"
    r"|(wrong|incorrect) password|封禁|白名单|密码错误|错误的密码",
    re.IGNORECASE,
)
_REPLACED = re.compile(
    r"logged in from another location|(异地|别处|其他地方|另一个?(位置|地点))登[录入陆]",
    re.IGNORECASE,
)
_GIVES_WAY = "Another client plays under this name, so the bot does not join again."


def explain(reason: Any, playing: bool) -> tuple[str, bool]:
    """The words for a kick's text component, and whether the refusal is permanent."""
    key = str(reason.get("translate")) if isinstance(reason, dict) else None
    words = plain(reason).strip() or "The server gave no reason."
    # While logging in, it only means that the server has yet to drop the bot's last connection.
    if playing and _REPLACED.search(words):
        return f"{words.rstrip('.。')}. {_GIVES_WAY}", True
    return words, key in _PERMANENT_KEYS or _PERMANENT_WORDS.search(words) is not None
