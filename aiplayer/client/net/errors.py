"""Why the bot did not get in, and what the user can do about it."""

import re

from aiplayer_protocol.keys import offline_uuid

# Plugins and proxies kick with sentences of their own, so only the words can tell.
_REMEDIES = {
    "logged-in|verify username|not logged into": "Run `aiplayer login`, then join with no --name.",
    "(wrong|incorrect) password|密码错误|错误的密码": "Check the setting login_password.",
    "name is already taken": "Give the bot a --name of its own, and yours as --owner.",
    "code of conduct": "The setting is accept_conduct = true.",
    "transfers are not allowed": "The setting is allow_transfer = true.",
}
_WHITELIST = "white-?list|白名单"


class JoinError(Exception):
    """One line for the user, and the stage at which joining failed."""

    def __init__(self, stage: str, message: str, *, permanent: bool = False) -> None:
        super().__init__(message)
        self.stage = stage
        self.permanent = permanent


def remedy(reason: str, name: str, online_mode: bool) -> str | None:
    """`online_mode` is whether the server has checked the account of the bot of that name."""
    if re.search(_WHITELIST, reason, re.IGNORECASE):
        return (
            f"Have an operator run: /whitelist add {name}" if online_mode else _offline_list(name)
        )
    for words, advice in _REMEDIES.items():
        if re.search(words, reason, re.IGNORECASE):
            return advice
    return None


def _offline_list(name: str) -> str:
    """The list goes by UUID, and for a stranger the game asks Mojang or spells the name small."""
    return (
        f'Add {{"uuid": "{offline_uuid(name)}", "name": "{name}"}} to the server\'s whitelist.json'
        " and run /whitelist reload. In offline mode, /whitelist add lists the right UUID only"
        " once the bot has joined, as it can after /whitelist off."
    )
