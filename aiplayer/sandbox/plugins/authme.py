"""AuthMe 6 on Paper, with its default settings and its English messages."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.plugins import authme_dialogs as dialogs
from aiplayer.sandbox.plugins.plugin import Guest, Plugin
from aiplayer.sandbox.view.welcome import send_abilities

TIMEOUT_TICKS = 600
FIRST_PROMPT_TICKS, PROMPT_TICKS = 40, 100
_CHECK_TICKS = 4  # a password is hashed off the main thread

_UNSAFE = ("123456", "password", "qwerty", "12345", "54321", "123456789", "help")
_TIMED_OUT = "§4Login timeout exceeded, you have been kicked from the server, please try again!"
_WRONG = "§cWrong password!"
_PROMPTS = {
    "login": "§cPlease, login with the command: /login <password>",
    "register": "§3Please, register to the server with the command:"
    " /register <password> <ConfirmPassword>",
}
_ACTS = ("block_dig", "block_place", "use_item", "use_entity", "attack", "window_click")


@dataclass(slots=True)
class _Limbo:
    seat: PlayerConnection
    since: int


class AuthMe(Plugin):
    """`accounts` are passwords by name; `neighbours` have registered from the client's address.

    The other arguments are the settings dialog.preJoin, dialog.postJoin and allowMovement.
    """

    commands = "login", "register", "authme:login", "authme:register"

    def __init__(
        self,
        accounts: Mapping[str, str] = {},
        *,
        neighbours: Sequence[str] = (),
        pre_join: bool = True,
        post_join: bool = True,
        allow_movement: bool = False,
    ) -> None:
        self.accounts = dict(accounts)
        self.logged_in: set[str] = set()
        self._neighbours = neighbours
        self._pre_join, self._post_join, self._allow_movement = pre_join, post_join, allow_movement
        self._ticks = 0
        self._guests: dict[str, tuple[Guest, int]] = {}
        self._kicks: dict[str, str] = {}  # what a dialog has earned comes only after joining
        self._commands: dict[str, list[str]] = {}  # likewise
        self._limbo: dict[str, _Limbo] = {}
        self._checks: dict[str, tuple[int, Callable[[], None]]] = {}

    def tick(self) -> None:
        self._ticks += 1
        for name, (_, since) in list(self._guests.items()):
            if self._ticks - since >= TIMEOUT_TICKS:
                self._kicks[name] = _TIMED_OUT
                self._let_in(name)
        for name, (due, check) in list(self._checks.items()):
            if self._ticks >= due:
                del self._checks[name]
                check()
        for name, limbo in list(self._limbo.items()):
            self._tick_limbo(name, limbo.seat, self._ticks - limbo.since)

    def refusal(self, name: str) -> dict[str, Any] | None:
        playing = name in self.logged_in or name in self._limbo
        return (
            {"text": "§4The same username is already playing on the server!"} if playing else None
        )

    def holds(self, guest: Guest) -> bool:
        if self._pre_join and guest.features.has_dialogs:
            self._guests[guest.name] = guest, self._ticks
            guest.send("show_dialog", {"dialog": dialogs.before_joining(self._verb(guest.name))})
        return guest.name in self._guests

    def clicked(self, name: str, click: str, values: Any) -> None:
        verb = self._verb(name)
        if name not in self._guests or click != dialogs.submit_id(verb):
            return
        password, confirm = ((values or {}).get(key, "") for key in ("password", "confirm"))
        if verb == "register" and (flaw := _flaw(name, password, confirm)):
            again = dialogs.before_joining(verb, flaw)
            self._guests[name][0].send("show_dialog", {"dialog": again})
            return
        if verb == "login" and password != self.accounts[name]:
            self._kicks[name] = _WRONG
        self._commands[name] = [verb, password, confirm]
        self._let_in(name)

    def joined(self, seat: PlayerConnection) -> None:
        self._limbo[seat.player.name] = _Limbo(seat, self._ticks)

    def left(self, name: str) -> None:
        self.logged_in.discard(name)
        for each in (self._guests, self._kicks, self._commands, self._limbo, self._checks):
            each.pop(name, None)

    def cancels(self, seat: PlayerConnection, packet: str, fields: Fields) -> bool:
        refused = seat.player.name in self._limbo and packet in _ACTS
        if refused:
            seat.flag("not_logged_in", f"{packet} before the login")
        return refused

    def runs(self, seat: PlayerConnection, command: str) -> bool:
        words = command.split(" ")
        if seat.player.name not in self._limbo:
            return False
        if words[0] in _PROMPTS:
            self._check_soon(seat, words)
        else:
            seat.flag("not_logged_in", f"/{words[0]} before the login")
            seat.tell("§cIn order to use this command you must be authenticated!")
        return True

    def _verb(self, name: str) -> str:
        return "login" if name in self.accounts else "register"

    def _let_in(self, name: str) -> None:
        guest, _ = self._guests.pop(name)
        guest.send("clear_dialog", {})
        guest.let_in()

    def _tick_limbo(self, name: str, seat: PlayerConnection, age: int) -> None:
        if name in self._kicks or age >= TIMEOUT_TICKS:
            seat.kick({"text": self._kicks.get(name, _TIMED_OUT)})
        elif age == 1:
            if not self._allow_movement:
                send_abilities(seat, frozen=True)
            if name in self._commands:
                self._check_soon(seat, self._commands.pop(name))
        elif age == 2 and self._post_join and seat.features.has_dialogs:
            if name not in self._checks:
                dialog = dialogs.after_joining(self._verb(name))
                seat.send("show_dialog", {"dialog": {"data": dialog}})
        elif age % PROMPT_TICKS == FIRST_PROMPT_TICKS:
            seat.tell(_PROMPTS[self._verb(name)])

    def _check_soon(self, seat: PlayerConnection, words: list[str]) -> None:
        verb, password, confirm = [*words, "", ""][:3]

        def check() -> None:
            if verb == "login":
                self._log_in(seat, password)
            else:
                self._register(seat, password, confirm)

        self._checks[seat.player.name] = self._ticks + _CHECK_TICKS, check

    def _register(self, seat: PlayerConnection, password: str, confirm: str) -> None:
        name, others = seat.player.name, self._neighbours
        if name in self.accounts:
            seat.tell("§cYou already have registered this username!")
        elif others:
            seat.tell(
                "§cYou have exceeded the maximum number of registrations"
                f" ({len(others)}/1 {', '.join(others)}) for your connection!"
            )
        elif flaw := _flaw(name, password, confirm):
            seat.tell(flaw)
        else:
            self.accounts[name] = password
            seat.tell("§2Successfully registered!")
            self._log_in(seat, password)

    def _log_in(self, seat: PlayerConnection, password: str) -> None:
        name = seat.player.name
        if name not in self.accounts:
            seat.tell("§cThis user isn't registered!")
        elif password != self.accounts[name]:
            seat.kick({"text": _WRONG})
        else:
            del self._limbo[name]
            self.logged_in.add(name)
            seat.tell("§2Successful login!")
            send_abilities(seat)


def _flaw(name: str, password: str, confirm: str) -> str | None:
    """As ValidationService has them, after the check of the two entries."""
    if password != confirm:
        return "§cPasswords didn't match, check them again!"
    if not re.fullmatch("[!-~]*", password):
        return "§4Your password contains illegal characters. Allowed chars: [!-~]*"
    if password.lower() == name.lower():
        return "§cYou can't use your name as password, please choose another one..."
    if not 5 <= len(password) <= 30:
        return "§cYour password is too short or too long! Please try with another one!"
    if password.lower() in _UNSAFE:
        return "§cThe chosen password isn't safe, please choose another one..."
    return None
