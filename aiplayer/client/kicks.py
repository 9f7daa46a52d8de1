"""A server's reason for closing the connection, in words, and whether to try again."""

import re
from typing import Any

from protocol.text import plain

_PREFIX = "multiplayer.disconnect."
_NEEDS_ACCOUNT = "The server could not verify the account: it admits only signed-in players."
_WRONG_VERSION = "The server runs another version of the game."
# By translation key. The arguments, such as a ban's reason or the version, follow the words.
_PERMANENT = {
    "banned": "This player is banned from the server.",
    "banned.reason": "This player is banned from the server.",
    "banned_ip.reason": "This address is banned from the server.",
    "ip_banned": "This address is banned from the server.",
    "not_whitelisted": "This player is not on the server's whitelist.",
    "unverified_username": _NEEDS_ACCOUNT,
    "missing_public_key": "The server wants a chat key, which only a signed-in account has.",
    "incompatible": _WRONG_VERSION,
    "outdated_client": _WRONG_VERSION,
    "outdated_server": _WRONG_VERSION,
    "transfers_disabled": "The server does not accept transfers.",
}
_PASSING = {
    "authservers_down": "The server cannot reach the account service.",
    "chat_validation_failed": "The server could not validate our chat.",
    "duplicate_login": "The same player logged in from somewhere else.",
    "expired_public_key": "The chat key has expired.",
    "flying": "Kicked for flying.",
    "idling": "Kicked for being idle.",
    "invalid_player_movement": "Kicked for an invalid move.",
    "kicked": "Kicked by an operator.",
    "name_taken": "Another player already has this name.",
    "server_full": "The server is full.",
    "server_shutdown": "The server closed.",
    "slow_login": "Logging in took too long.",
}
# Paper, proxies and plugins send their own sentences instead of keys.
_PERMANENT_WORDS = re.compile(
    r"\bbanned\b|white-?list|(outdated|incompatible) (client|server)|unsupported (client|protocol)"
    r"|failed to verify username|not logged into your minecraft account"
    r"|(wrong|incorrect) password|封禁|白名单|密码错误|错误的密码",
    re.IGNORECASE,
)


def explain(reason: Any) -> tuple[str, bool]:
    """The words for a kick's text component, and whether the refusal is permanent."""
    key = reason.get("translate") if isinstance(reason, dict) else None
    name = key.removeprefix(_PREFIX) if isinstance(key, str) else ""
    if known := _PERMANENT.get(name) or _PASSING.get(name):
        arguments = reason.get("with")
        details = plain(["", *arguments]) if isinstance(arguments, list) else ""
        return f"{known} ({details})" if details else known, name in _PERMANENT
    words = plain(reason).strip() or "The server gave no reason."
    return words, _PERMANENT_WORDS.search(words) is not None
