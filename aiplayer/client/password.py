"""Answers a login plugin, such as AuthMe, once on each connection."""

import re
from collections.abc import Callable

from loguru import logger

from aiplayer.client.address import Address
from aiplayer.client.context import Context, Fields, Handlers
from aiplayer.client.formats import RANKS
from aiplayer.client.hearing import MAX_LINE

PROMPT_TICKS = 60  # with no prompt by then, play begins
SETTLE_TICKS = 40  # plugins report success in any language, so we only allow it time
_LISTEN_TICKS = 600  # AuthMe kicks a player who has not logged in by then
_REGISTER = re.compile(r"/reg(ister)?\b", re.ASCII | re.IGNORECASE)
_LOG_IN = re.compile(r"/l(ogin)?\b", re.ASCII | re.IGNORECASE)
# How chat plugins begin a player's line, and EssentialsX a nickname and /me.
_SPEAKER = re.compile(rf"{RANKS}(?:(?P<marked>~|\* )\w|(?P<name>[\w.]{{1,24}}) ?[:：»›>|])")
_NO_PLAYER = re.compile(
    "auth|login|regist|usage|please|server|system|security|请|登录|注册|用法|系统|服务器|验证",
    re.IGNORECASE,
)


class Password:
    """It goes only where it is asked for, and each of the two commands at most once."""

    def __init__(self, context: Context, server: Address, command: Callable[[str], None]) -> None:
        self._context, self._server, self._command = context, server, command
        self._password, self._servers = context.options.password, context.options.password_servers
        self._ticks = 0
        self._may_register = self._may_log_in = self._password is not None
        self._settled_at = 0 if self._password is None else PROMPT_TICKS
        self._doubted = False

    @property
    def handlers(self) -> Handlers:
        titles = ("set_title_text", "set_title_subtitle", "action_bar")
        return dict.fromkeys(titles if self._password else (), self._title)

    @property
    def done(self) -> bool:
        return self._ticks >= self._settled_at

    def tick(self) -> None:
        self._ticks += 1

    def notice(self, line: str) -> None:
        """Read a line that came as the server's own."""
        register = self._may_register and _REGISTER.search(line)
        asked = register or (_LOG_IN.search(line) and (self._may_log_in or self._may_register))
        if not asked or self._ticks > _LISTEN_TICKS or self._from_player(line):
            return
        if not self._belongs_here(line):
            return
        self._may_register = False
        if register:
            self._send("register", f"{self._password} {self._password}")
        elif self._may_log_in:
            self._may_log_in = False
            self._send("login", f"{self._password}")

    def _title(self, fields: Fields) -> None:
        self.notice(self._context.words(fields["text"])[:MAX_LINE])

    def _from_player(self, line: str) -> bool:
        """Chat plugins relay what players type as the server's own lines, under their names."""
        others = set(self._context.players.values()) - {self._context.account.name}
        before_command, speaker = line.rpartition("/")[0], _SPEAKER.match(line)
        named = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in others)
        return bool(speaker and speaker["marked"]) or any(
            re.search(sign, before_command, re.ASCII | re.IGNORECASE) for sign in (" -> ", *named)
        )

    def _belongs_here(self, line: str) -> bool:
        servers, speaker = self._servers, _SPEAKER.match(line)
        if servers and servers.is_set_for(self._server):
            return True
        # "Nick: /login" may be a hidden player's line, or the server's under its own name.
        if speaker and not _NO_PLAYER.search(speaker["name"]):
            if not self._doubted:
                logger.warning(
                    "A line that asks for a password may be a player's, and is not answered."
                    " If it is the server's, add {} to the setting login_servers.",
                    self._server,
                )
            self._doubted = True
            return False
        if servers and (objection := servers.claim(self._server)):
            logger.warning(
                "The server asks for a password, but login_password is not sent: {}"
                " To send it here, add {} to the setting login_servers.",
                objection,
                self._server,
            )
            self._may_register = self._may_log_in = False
            return False
        return True

    def _send(self, verb: str, arguments: str) -> None:
        logger.info("Sending /{} with the configured password.", verb)
        self._settled_at = self._ticks + SETTLE_TICKS
        self._command(f"{verb} {arguments}")
