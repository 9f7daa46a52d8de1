"""The commands that a server offers this player. Those that it forbids are left out."""

from aiplayer.client.context import Fields


class CommandTree:
    def __init__(self, declared: Fields) -> None:
        self._nodes: dict[int, Fields] = dict(enumerate(declared["nodes"]))
        tops = self._nodes.get(declared["rootIndex"], {}).get("children", ())
        self._commands = {self._detail(number).get("name"): number for number in tops}

    def __contains__(self, command: str) -> bool:
        return command in self._commands

    def takes_message(self, command: str) -> bool:
        """Whether it has the game's own kind of chat argument. A plugin's takes plain text."""
        waiting, seen = [self._commands[command]], set()
        while waiting:
            number = waiting.pop()
            if number in self._nodes and number not in seen:
                seen.add(number)
                if self._detail(number).get("parser") == "minecraft:message":
                    return True
                waiting += [*self._nodes[number]["children"], self._nodes[number]["redirectNode"]]
        return False

    def _detail(self, number: int) -> Fields:
        return self._nodes.get(number, {}).get("extraNodeData") or {}
