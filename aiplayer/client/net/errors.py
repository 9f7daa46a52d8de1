"""Why the bot did not get in, and what the user can do about it."""

import re

# Plugins and proxies kick with sentences of their own, so only the words can tell.
_REMEDIES = {
    "logged-in|verify username|not logged into": "Run `aiplayer login`, then join with no --name.",
    "white-?list|白名单": "Have an operator add the bot's name with /whitelist add.",
    "name is already taken": "Give the bot a --name of its own, and yours as --owner.",
    "code of conduct": "The setting is accept_conduct = true.",
    "transfers are not allowed": "The setting is allow_transfer = true.",
}


class JoinError(Exception):
    """One line for the user, and the stage at which joining failed."""

    def __init__(self, stage: str, message: str, *, permanent: bool = False) -> None:
        super().__init__(message)
        self.stage = stage
        self.permanent = permanent


def remedy(reason: str) -> str | None:
    for words, advice in _REMEDIES.items():
        if re.search(words, reason, re.IGNORECASE):
            return advice
    return None
