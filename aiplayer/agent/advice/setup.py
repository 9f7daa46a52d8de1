"""Giving a bot its snapshots, its guard and, if one is set up, the model."""

from functools import partial

from aiplayer.agent.advice import snapshots, usage_command
from aiplayer.agent.advice.adviser import Adviser
from aiplayer.agent.advice.drafts import Interpreter
from aiplayer.agent.advice.fallback import without_model
from aiplayer.agent.advice.model_calls import ModelCalls
from aiplayer.agent.agent import Agent
from aiplayer.agent.orders import guard_adapter
from aiplayer.agent.orders.commands import WhisperCommands
from aiplayer.settings import Settings


def attach(agent: Agent, commands: WhisperCommands, settings: Settings) -> ModelCalls:
    model_calls = ModelCalls(settings, agent)
    guard_adapter.report_local_plans(agent)
    commands.handlers |= {
        "snapshot": snapshots.answer,
        "usage": partial(usage_command.answer, model_calls),
    }
    if model_calls.service:
        adviser = Adviser(agent, model_calls, enabled=settings.model_advice)
        commands.handlers["unknown"] = Interpreter(agent, commands, model_calls, adviser).handle
    else:
        commands.handlers["unknown"] = partial(without_model, commands)
    return model_calls
