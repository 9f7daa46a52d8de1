"""The command tree of a server whose plugins have commands, as Paper sends it."""

from collections.abc import Sequence
from typing import Any

from aiplayer.sandbox.plugins.plugin import Plugin

_ROOT, _LITERAL, _ARGUMENT = range(3)
_PLAYERS_ONLY = {"unused": 0, "onlyAllowPlayers": 1, "onlyAllowEntities": 0}


def command_tree(plugins: Sequence[Plugin], player: str) -> dict[str, Any] | None:
    """None if no plugin has a command. Those that a plugin has take the rest as plain text."""
    taken = {name for plugin in plugins for name in plugin.commands}
    if not taken:
        return None
    own = sorted({"msg", "minecraft:msg"} - taken)
    offered = [name for each in plugins if each.permits(player) for name in each.commands]
    arguments = [
        _node(_ARGUMENT, [1], name="targets", parser="minecraft:entity", properties=_PLAYERS_ONLY),
        _node(_ARGUMENT, [], name="message", parser="minecraft:message"),
        _node(_ARGUMENT, [], name="args", parser="brigadier:string", properties="GREEDY_PHRASE"),
    ]
    commands = [_node(_LITERAL, [0], name=name) for name in own]
    commands += [_node(_LITERAL, [2], name=name) for name in offered]
    nodes = [*arguments, *commands]
    root = _node(_ROOT, list(range(len(arguments), len(nodes))))
    return {"nodes": [*nodes, root], "rootIndex": len(nodes)}


def _node(kind: int, children: list[int], **detail: Any) -> dict[str, Any]:
    unset = ("unused", "allows_restricted", "has_custom_suggestions", "has_redirect_node")
    flags = dict.fromkeys(unset, 0) | {"has_command": not children, "command_node_type": kind}
    return {"flags": flags, "children": children, "extraNodeData": detail}
