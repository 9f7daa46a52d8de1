"""Giving a bot its snapshots, its guard and, if one is set up, the model."""

from aiplayer.agent import guarding, snapshots
from aiplayer.agent.advice import Adviser
from aiplayer.agent.agent import Agent
from aiplayer.agent.commands import Commands
from aiplayer.agent.consulting import Counsel
from aiplayer.agent.drafts import Interpreter
from aiplayer.settings import Settings


def attach(agent: Agent, commands: Commands, settings: Settings) -> Counsel:
    counsel = Counsel(settings, agent)
    snapshots.watch(agent)
    guarding.report_local_plans(agent)
    commands.handlers |= {"snapshot": snapshots.answer, "usage": counsel.usage}
    if counsel.service:
        adviser = Adviser(agent, commands, counsel, enabled=settings.model_advice)
        commands.handlers["unknown"] = Interpreter(agent, counsel, adviser).handle
    return counsel
