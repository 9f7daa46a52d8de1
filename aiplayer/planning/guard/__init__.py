"""The plan guard: nothing that a model or a program proposes is done until it has passed here."""

from aiplayer.planning.guard.review import Scene, Verdict
from aiplayer.planning.guard.verdicts import guard_actions, guard_reply

__all__ = ["Scene", "Verdict", "guard_actions", "guard_reply"]
