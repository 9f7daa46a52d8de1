"""Gets past a login plugin, such as AuthMe, or says why the bot cannot.

Plugins report in any language, so their words decide nothing. AuthMe holds a player still and
repeats its prompt until they are logged in, and those two signs are what is read.
"""

from collections.abc import Callable

from loguru import logger

from aiplayer.client.address import Address
from aiplayer.client.chat_in import MAX_LINE, quotable
from aiplayer.client.command_tree import CommandTree
from aiplayer.client.context import ConnectionContext, Fields, Handlers
from aiplayer.client.dialogs import LoginForm, read_dialog
from aiplayer.client.kicks import explain
from aiplayer.client.prompts import commands_asked_for, is_a_players, may_be_a_players

PROMPT_TICKS = 60  # with no prompt by then, play begins
SETTLE_TICKS = 120  # AuthMe prompts every 100, so this long without one means that it is content
GIVE_UP_TICKS = 2 * SETTLE_TICKS
_LISTEN_TICKS = 600  # AuthMe kicks a player who has not logged in by then
_MOST_REPLIES = 8
_SPEAKER_LENGTH = 40  # of ranks and a name
_AT_A_DIALOG = "configuration, held at a dialog (but for logins, dialogs are not supported)"
_ASKS = "The server asks for a password, but login_password is not"
_ADVICE = {
    "login": "Check the setting login_password.",
    "register": "By default AuthMe takes one registration for each address, and a login_password"
    " of 5 to 30 ASCII characters. An operator can run: /authme register {name} PASSWORD",
}


class Password:
    """It goes only where it is asked for, and for each of the two commands at most once."""

    def __init__(
        self, context: ConnectionContext, server: Address, command: Callable[[str], None]
    ) -> None:
        self._context, self._server, self._command = context, server, command
        self._password, self._servers = context.options.password, context.options.password_servers
        self._ticks = 0
        self._settled_at = 0 if self._password is None else PROMPT_TICKS
        self._give_up_at: int | None = None  # set by the first request, and by each answer
        self._frozen = self._logged_in = False
        self._sent: list[str] = []
        self._withheld = ""  # why the password was not sent
        self._replies: list[str] = []  # the server's lines since it was
        self._refusal = ""  # the last of those before it asked again

    @property
    def handlers(self) -> Handlers:
        return {
            **dict.fromkeys(("set_title_text", "set_title_subtitle", "action_bar"), self._title),
            "show_dialog": self._dialog,
            "abilities": self._abilities,
            "declare_commands": self._read_command_tree,
        }

    @property
    def done(self) -> bool:
        held = self._frozen and self._give_up_at is not None
        return self._ticks >= self._settled_at and not held

    def tick(self) -> None:
        self._ticks += 1
        if self._give_up_at is None:
            return
        if self.done:
            self._give_up_at = None
        elif self._ticks >= self._give_up_at:
            self._leave()

    def notice(self, line: str, fleeting: bool = False) -> None:
        """Read a line that came as the server's own. A title or an action bar is `fleeting`."""
        if self._logged_in or (self._ticks > _LISTEN_TICKS and self._give_up_at is None):
            return
        others = set(self._context.players.values()) - {self._context.account.name}
        verbs = commands_asked_for(line)
        if is_a_players(line.rpartition("/")[0] if verbs else line[:_SPEAKER_LENGTH], others):
            return
        if self._sent and self._give_up_at is not None and not fleeting:
            self._note_reply(quotable(self._context, line), asks_again=bool(verbs))
        if verbs:
            self._prompted(verbs, line)

    def _title(self, fields: Fields) -> None:
        self.notice(self._context.words(fields["text"])[:MAX_LINE], fleeting=True)

    def _read_command_tree(self, fields: Fields) -> None:
        tree = CommandTree(fields)
        if "login" in tree and "register" in tree and self._ticks < PROMPT_TICKS:
            self._settled_at = max(self._settled_at, PROMPT_TICKS)

    def _abilities(self, fields: Fields) -> None:
        frozen = fields["walkingSpeed"] == 0
        if frozen and not self._frozen and self._ticks <= _LISTEN_TICKS:
            self._frozen, self._logged_in = True, False
            self._settled_at = self._ticks + SETTLE_TICKS
        elif self._frozen and not frozen:
            self._frozen, self._logged_in = False, bool(self._sent)
            self._settled_at, self._give_up_at = self._ticks, None

    def _prompted(self, verbs: list[str], line: str) -> None:
        is_set = self._servers is not None and self._servers.is_set_for(self._server)
        if may_be_a_players(line) and not is_set:
            if self._password and not self._sent:
                self._withhold(
                    "A line that asks for a password may be a player's, and is not answered."
                    f" If it is the server's, add {self._server} to the setting login_servers."
                )
            if self._frozen:
                self._wait()
            return
        verb = next(filter(self._is_due, verbs), None)
        if verb and self._may_send():
            self._answer(verb)
            self._command(" ".join([verb, *[f"{self._password}"] * (1 + (verb == "register"))]))
        else:
            self._wait()  # If it was mere advice, it is not repeated, and play begins.

    def _dialog(self, fields: Fields) -> None:
        dialog, context = read_dialog(fields), self._context
        form = dialog.form
        if form is None:
            title = quotable(context, dialog.title)
            logger.warning('The server shows a dialog that the bot cannot answer: "{}"', title)
            if context.world is None:
                context.stage = _AT_A_DIALOG
        elif form.verb in self._sent and form.click is None:
            self._wait()  # It was on its way when the prompt in chat was answered.
        elif form.verb in self._sent:
            self._refusal = quotable(context, dialog.body)
            self._leave(permanent=True)
        elif "password" not in form.inputs:
            context.give_up(
                "The login plugin registers players by e-mail. An operator can run:"
                f" /authme register {context.account.name} PASSWORD"
            )
        elif self._is_due(form.verb) and self._may_send(quietly=True):
            self._submit(form)
        else:
            self._leave(permanent=True)

    def _submit(self, form: LoginForm) -> None:
        self._answer(form.verb)
        values = form.filled_in(f"{self._password}")
        if form.click:
            self._context.send("custom_click_action", {"id": form.click, "nbt": values})
        else:
            self._command(" ".join([form.verb, *values.values()]).rstrip())

    def _is_due(self, verb: str) -> bool:
        """A plugin may want a login after a registration, but never the other way round."""
        return verb not in self._sent and "login" not in self._sent

    def _may_send(self, quietly: bool = False) -> bool:
        servers = self._servers
        if self._password is None:
            reason = f"{_ASKS} set."
        elif self._ticks > _LISTEN_TICKS:
            reason = f"{_ASKS} sent later than {_LISTEN_TICKS // 20} s after joining."
        elif not servers or servers.is_set_for(self._server):
            return True
        elif objection := servers.claim(self._server):
            remedy = f"To send it here, add {self._server} to the setting login_servers."
            reason = f"{_ASKS} sent: {objection} {remedy}"
        else:
            return True
        self._withhold(reason, quietly)
        return False

    def _withhold(self, reason: str, quietly: bool = False) -> None:
        if reason != self._withheld and not quietly:
            logger.warning("{}", reason)
        self._withheld = reason

    def _answer(self, verb: str) -> None:
        logger.info("Sending /{} with the configured password.", verb)
        self._sent.append(verb)
        self._replies, self._refusal, self._withheld, self._give_up_at = [], "", "", None
        self._wait()

    def _wait(self) -> None:
        self._settled_at = self._ticks + SETTLE_TICKS
        if self._give_up_at is None:
            self._give_up_at = self._ticks + GIVE_UP_TICKS

    def _note_reply(self, line: str, asks_again: bool) -> None:
        if asks_again and self._replies and not self._refusal:
            self._refusal = self._replies[-1]
        if line and line not in self._replies and len(self._replies) < _MOST_REPLIES:
            self._replies.append(line)
            logger.info("The server says: {}", line)

    def _leave(self, permanent: bool = False) -> None:
        """The plugin would kick the bot soon, and give a timeout as the reason."""
        context = self._context
        if self._withheld or not self._sent:
            context.give_up(self._withheld or f"{_ASKS} set.")
            return
        verb, said = self._sent[-1], self._refusal or "".join(self._replies[-1:])
        quoted = f' It said: "{said}"' if said else ""
        advice = _ADVICE[verb].format(name=context.account.name)
        context.end(
            f"The login plugin did not accept /{verb}.{quoted} {advice}",
            permanent=permanent or explain(said, playing=False)[1],
        )
