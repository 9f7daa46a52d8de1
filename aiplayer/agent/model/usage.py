"""The `usage` whisper: the calls and tokens that the model has cost today."""

from aiplayer.agent.agent import Agent
from aiplayer.agent.model.counsel import Counsel, why
from aiplayer.agent.task import Task
from aiplayer.planning.intent import Intent
from aiplayer.planning.model.trouble import ModelError


def answer(counsel: Counsel, agent: Agent, asked: Task, _: Intent) -> str:
    voice = agent.voice(asked)
    if counsel.service is None:
        return voice.say("usage_off")
    ledger = counsel.service.ledger
    try:
        phases = ledger.by_phase()
    except ModelError as error:
        return voice.say("usage_unknown", why=why(voice, error))
    calls = sum(used.calls for used in phases.values())
    tokens = sum(used.tokens for used in phases.values())
    each = (
        voice.say("usage_phase", phase=phase, **used._asdict() | {"ms": used.ms // used.calls})
        for phase, used in phases.items()
        if used.calls
    )
    total = voice.say("usage", calls=calls, tokens=tokens, most=ledger.tokens_per_day)
    return voice.gap.join([total, *each])
