"""What the bot learns of each owner from their orders: their language, and their usual amounts."""

import re
from contextlib import suppress
from dataclasses import replace

from aiplayer.memory.scopes import owner_scope
from aiplayer.memory.store import EntryKey, Memory, MemoryFault
from aiplayer.planning.goals import MAX_COUNT, ItemGoal
from aiplayer.planning.parser.intent import Intent

_HABIT = 2  # times in a row
# These are typed the same in every language, so they say nothing of the owner's.
_COMMAND = re.compile(
    r"\W*(ai\s+)?((help|stop|pause|resume|recall|follow|status|location|snapshot|queue|usage)\W*$"
    r"|(backpack|recipe|plan|mining|chest|memory)\b)",
    re.IGNORECASE,
)


class OwnerPreferences:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def read(self, intent: Intent, text: str, sender: str | None) -> Intent:
        """Learn from an order, and fill in from earlier ones what it leaves open."""
        scope = owner_scope(sender)
        with suppress(MemoryFault):  # the keeper reports it
            intent = self._language(intent, text, EntryKey(scope, "language", ""))
            if intent.intent == "obtain":
                goals = (self._amount(scope, goal, intent.counted) for goal in intent.goals)
                intent = replace(intent, goals=tuple(goals))
        return intent

    def _language(self, intent: Intent, text: str, at: EntryKey) -> Intent:
        known = self._memory.get(at)
        if intent.language == "en" and _COMMAND.match(text):
            return replace(intent, language=known or "en")
        if known != intent.language and intent.intent != "unknown":
            self._memory.write({at: intent.language})
        return intent

    def _amount(self, scope: str, goal: ItemGoal, counted: bool) -> ItemGoal:
        if goal.count == 1:  # "a pickaxe" is one, whatever was asked before
            return goal
        at = EntryKey(scope, "amount", goal.item)
        usual, times = self._memory.get(at) or (goal.count, 0)
        if counted:
            self._memory.write({at: (goal.count, times + 1 if goal.count == usual else 1)})
        return (
            ItemGoal(goal.item, min(usual, MAX_COUNT)) if times >= _HABIT and not counted else goal
        )
