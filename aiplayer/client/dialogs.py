"""The dialogs of 1.21.6 and later: what one says, and whether it is a login plugin's form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from aiplayer.client.context import Fields
from aiplayer.client.registries import bare
from aiplayer_protocol.text import plain

_CLICKS = {"authme:prejoin-login/submit": "login", "authme:prejoin-register/submit": "register"}
# No other command is filled in: a form could have the password said aloud.
_TEMPLATE = re.compile(r"/?(?P<verb>login|register)(?: \$\((?:password|confirm|email)\)){1,2}")
_PASSWORD_INPUTS = ("password", "confirm")


@dataclass(frozen=True, slots=True)
class LoginForm:
    verb: str  # "login" or "register"
    inputs: tuple[str, ...]
    click: str | None  # the id that submits it; with none, it runs the command of its verb

    def filled_in(self, password: str) -> dict[str, str]:
        """An e-mail address is left blank. If it must be given, the plugin says so."""
        return {key: password if key in _PASSWORD_INPUTS else "" for key in self.inputs}


@dataclass(frozen=True, slots=True)
class Dialog:
    title: str
    body: str
    form: LoginForm | None


def read_dialog(fields: Fields) -> Dialog:
    """In play, a dialog may be given by its number in a registry. Plugins write theirs out."""
    given = fields["dialog"]
    dialog = next(_compounds(given.get("data", given) if isinstance(given, dict) else None), {})
    body = " ".join(plain(part.get("contents")) for part in _compounds(dialog.get("body")))
    return Dialog(plain(dialog.get("title")), body, next(_login_forms(dialog), None))


def _login_forms(dialog: dict[str, Any]) -> Iterator[LoginForm]:
    inputs = tuple(str(each.get("key")) for each in _compounds(dialog.get("inputs")))
    for button in _compounds(dialog.get("actions")):
        for action in _compounds(button.get("action")):
            kind, click = bare(str(action.get("type"))), str(action.get("id"))
            template = str(action.get("template"))
            if kind == "dynamic/custom" and click in _CLICKS:
                yield LoginForm(_CLICKS[click], inputs, click)
            elif kind == "dynamic/run_command" and (command := _TEMPLATE.fullmatch(template)):
                yield LoginForm(command["verb"], tuple(re.findall(r"\((\w+)\)", template)), None)


def _compounds(value: Any) -> Iterator[dict[str, Any]]:
    """The game writes a list of one as that one."""
    return (
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    )
