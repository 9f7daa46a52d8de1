"""Seeing to it that nothing which outlives a world keeps it in memory."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.events import AgentEvent
from aiplayer.skills.routine import drop_traceback


def drop_leftovers(agent: Agent, event: AgentEvent) -> None:
    """Tasks and their failures are kept for long, and a traceback leads back to the actor."""
    if event.kind == "entered":
        for task in agent.tasks:
            drop_traceback(task.last_failure)
    elif event.task and event.kind in ("step", "finished"):
        drop_traceback(event.facts.get("failure"))
        drop_traceback(event.task.last_failure)
