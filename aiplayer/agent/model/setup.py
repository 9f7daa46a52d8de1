"""Giving a bot its snapshots, its guard and, if one is set up, the model."""

from functools import partial

from aiplayer.agent.agent import Agent
from aiplayer.agent.model import snapshots, usage
from aiplayer.agent.model.advice import Adviser
from aiplayer.agent.model.counsel import Counsel
from aiplayer.agent.model.drafts import Interpreter
from aiplayer.agent.model.fallback import without_model
from aiplayer.agent.orders import guarding
from aiplayer.agent.orders.commands import Commands
from aiplayer.settings import Settings


def attach(agent: Agent, commands: Commands, settings: Settings) -> Counsel:
    counsel = Counsel(settings, agent)
    guarding.report_local_plans(agent)
    commands.handlers |= {"snapshot": snapshots.answer, "usage": partial(usage.answer, counsel)}
    if counsel.service:
        adviser = Adviser(agent, counsel, enabled=settings.model_advice)
        commands.handlers["unknown"] = Interpreter(agent, commands, counsel, adviser).handle
    else:
        commands.handlers["unknown"] = partial(without_model, commands)
    return counsel
