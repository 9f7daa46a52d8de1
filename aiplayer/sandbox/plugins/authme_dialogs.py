"""AuthMe's forms as the game writes them. `verb` is "login" or "register"."""

from typing import Any

_INPUTS = {"login": ("password",), "register": ("password", "confirm")}


def submit_id(verb: str) -> str:
    return f"authme:prejoin-{verb}/submit"


def before_joining(verb: str, complaint: str = "") -> dict[str, Any]:
    clicks = submit_id(verb), f"authme:prejoin-{verb}/cancel"
    actions = [{"type": "minecraft:dynamic/custom", "id": click} for click in clicks]
    return _form(verb, actions, complaint) | {"after_action": "wait_for_response"}


def after_joining(verb: str) -> dict[str, Any]:
    template = " ".join([verb, *(f"$({key})" for key in _INPUTS[verb])])
    return _form(verb, [{"type": "minecraft:dynamic/run_command", "template": template}])


def _form(verb: str, actions: list[dict[str, str]], complaint: str = "") -> dict[str, Any]:
    return {
        "type": "minecraft:multi_action",
        "title": {"text": verb.title(), "color": "gold"},
        "body": {"type": "minecraft:plain_message", "contents": complaint or "Enter a password."},
        "inputs": [{"type": "minecraft:text", "key": key, "label": key} for key in _INPUTS[verb]],
        "actions": [{"label": verb.title(), "action": action} for action in actions],
    }
