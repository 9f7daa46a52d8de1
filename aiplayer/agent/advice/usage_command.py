"""The `usage` whisper: the calls and tokens that the model has cost today."""

from aiplayer.agent.advice.model_calls import ModelCalls, why
from aiplayer.agent.agent import Agent
from aiplayer.jobs.task import Task
from aiplayer.llm.errors import ModelError
from aiplayer.planning.parser.intent import Intent


def answer(model_calls: ModelCalls, agent: Agent, asked: Task, _: Intent) -> str:
    replies = agent.replies(asked)
    if model_calls.service is None:
        return replies.say("usage_off")
    usage_file = model_calls.service.usage_file
    try:
        phases = usage_file.by_phase()
    except ModelError as error:
        return replies.say("usage_unknown", why=why(replies, error))
    calls = sum(used.calls for used in phases.values())
    tokens = sum(used.tokens for used in phases.values())
    each = (
        replies.say("usage_phase", phase=phase, **used._asdict() | {"ms": used.ms // used.calls})
        for phase, used in phases.items()
        if used.calls
    )
    total = replies.say("usage", calls=calls, tokens=tokens, most=usage_file.tokens_per_day)
    return replies.gap.join([total, *each])
