"""Answers a login plugin, such as AuthMe, once on each connection."""

import re
from collections.abc import Callable, Mapping
from uuid import UUID

from loguru import logger

PROMPT_TICKS = 60  # with no prompt by then, log in unasked
SETTLE_TICKS = 40  # plugins report success in any language, so we only allow it time
_LISTEN_TICKS = 600  # AuthMe kicks a player who has not logged in by then
_REGISTER = re.compile(r"/reg(ister)?\b", re.ASCII | re.IGNORECASE)
_LOG_IN = re.compile(r"/l(ogin)?\b", re.ASCII | re.IGNORECASE)


class Password:
    """A prompt only chooses between the two commands, and each is sent at most once."""

    def __init__(
        self,
        password: str | None,
        own_name: str,
        players: Mapping[UUID, str],
        command: Callable[[str], None],
    ) -> None:
        self._password = password
        self._own_name = own_name
        self._players = players
        self._command = command
        self._ticks = 0
        self._settled_at = 0
        self._may_register = self._may_log_in = password is not None
        self._waiting = password is not None  # nothing has been sent yet

    @property
    def done(self) -> bool:
        return not self._waiting and self._ticks >= self._settled_at

    def tick(self) -> None:
        self._ticks += 1
        if self._waiting and self._ticks >= PROMPT_TICKS:
            self._log_in()

    def notice(self, line: str) -> None:
        """Read a line that came as the server's own."""
        listening = (self._may_register or self._may_log_in) and self._ticks <= _LISTEN_TICKS
        if not listening or self._from_player(line):
            return
        if self._may_register and _REGISTER.search(line):
            self._may_register = False
            self._send("register", f"{self._password} {self._password}")
        elif _LOG_IN.search(line):
            self._may_register = False
            if self._may_log_in:
                self._log_in()

    def _from_player(self, line: str) -> bool:
        """Chat plugins relay what players type as the server's own lines, under their names."""
        others = set(self._players.values()) - {self._own_name}
        before_command = line.rpartition("/")[0]
        return " -> " in before_command or any(
            re.search(rf"(?<!\w){re.escape(name)}(?!\w)", before_command, re.ASCII)
            for name in others
        )

    def _log_in(self) -> None:
        self._may_log_in = False
        self._send("login", f"{self._password}")

    def _send(self, verb: str, arguments: str) -> None:
        logger.info("Sending /{} with the configured password.", verb)
        self._waiting, self._settled_at = False, self._ticks + SETTLE_TICKS
        self._command(f"{verb} {arguments}")
