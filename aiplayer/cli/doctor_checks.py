"""The checks of `aiplayer doctor`."""

from collections.abc import Callable
from typing import Any

from twisted.internet.task import LoopingCall

from aiplayer.bridge import from_asyncio
from aiplayer.cli.diagnosis import Diagnosis
from aiplayer.cli.exits import ExitStatus
from aiplayer.cli.whisper_check import try_whispers
from aiplayer.client.address import Address
from aiplayer.client.auth.web import AuthError, request
from aiplayer.client.net.errors import JoinError
from aiplayer.client.net.route import find_route
from aiplayer.client.net.session import Session
from aiplayer.client.net.status import Advertised, choose_version, ping
from aiplayer.llm.prompt import without_thinking
from aiplayer.releases import LearnedVersion
from aiplayer.releases.advice import untested_notice
from aiplayer.runners.bot_lock import BotLock
from aiplayer.settings import Settings
from aiplayer_world.ticks import TICK_S

_MODEL_TROUBLE = {
    401: "the key was refused. Check DEEPSEEK_API_KEY",
    402: "the balance is used up",
    403: "the key was refused. Check DEEPSEEK_API_KEY",
    404: "there is no such address or model. Check DEEPSEEK_BASE_URL and DEEPSEEK_MODEL",
    400: "the request was refused. Check DEEPSEEK_MODEL",
}


async def check_server(
    reactor: Any, address: Address, settings: Settings, report: Callable[[Diagnosis], None]
) -> ExitStatus:
    """Report each stage as it is passed, up to the first that fails."""
    try:
        route = await find_route(address, settings.dns_server)
        report(Diagnosis("DNS", True, f"{route} is at {', '.join(route.ips)}"))
        advertised = await ping(reactor, route)
        report(Diagnosis("connection", True, f"{route.target} takes connections"))
        report(Diagnosis("version", True, _describe_version(advertised, settings)))
    except JoinError as error:
        report(Diagnosis(error.stage, False, str(error)))
        return ExitStatus.CANNOT_JOIN
    lock = BotLock(settings, address)  # or it would throw out the bot that is playing
    try:
        name, game_mode, whispers = await _look_inside(reactor, address, settings, lock)
    except JoinError as error:
        report(Diagnosis("login", False, str(error)))
        return ExitStatus.CANNOT_JOIN
    finally:
        lock.release()
    report(Diagnosis("login", True, f"joined as {name}, and left again"))
    mode = Diagnosis("game mode", True, game_mode)
    if game_mode != "survival":
        advice = f"{game_mode}. Have an operator run: /gamemode survival {name}"
        mode = Diagnosis("game mode", False, advice)
    for diagnosis in (diagnoses := [mode, *whispers]):
        report(diagnosis)
    return ExitStatus.DONE if all(diagnosis.ok for diagnosis in diagnoses) else ExitStatus.FAILED


async def check_model(settings: Settings) -> Diagnosis:
    """Ask for one token, which tries the key, the balance and the model's name together."""
    if not settings.has_model:
        return Diagnosis("model", True, "no key is set, and orders need none")
    key = settings.deepseek_api_key
    question = request(
        "POST",
        f"{settings.deepseek_base_url}/chat/completions",
        bearer=key.get_secret_value() if key else None,
        json={
            "model": settings.deepseek_model,
            "messages": [{"role": "user", "content": "hi"}],
            "max_tokens": 1,
            **without_thinking(settings.deepseek_model),
        },
    )
    try:
        reply = await from_asyncio(question)
        if trouble := _MODEL_TROUBLE.get(reply.status):
            return Diagnosis("model", False, f"HTTP {reply.status} from {reply.host}: {trouble}.")
        reply.check()
    except AuthError as error:
        return Diagnosis("model", False, str(error))
    if "choices" not in reply.body:
        return Diagnosis("model", False, f"{reply.host} gave no answer. Check DEEPSEEK_BASE_URL.")
    return Diagnosis("model", True, f"{settings.deepseek_model} answers at {reply.host}")


def _describe_version(advertised: Advertised | None, settings: Settings) -> str:
    version = settings.version or choose_version(advertised, settings.versions).version
    server = "does not tell its version" if advertised is None else f"runs {advertised}"
    why = " because mc_version says so" if settings.version else ""
    notice = f". {untested_notice(version.name)}" if isinstance(version, LearnedVersion) else ""
    return f"the server {server}; joining as {version.name}{why}{notice}"


async def _look_inside(
    reactor: Any, address: Address, settings: Settings, lock: BotLock
) -> tuple[str, str, list[Diagnosis]]:
    """Join as `aiplayer join` would: the bot's name, its game mode, and how whispers fare."""
    options = settings.client_options()
    session = Session(
        reactor,
        address,
        lock.account,
        settings.version,
        options,
        lambda client: None,
        settings.dns_server,
    )

    def tick() -> None:
        if session.client is not None:
            session.client.tick()

    ticker = LoopingCall(tick)
    ticker.clock = reactor
    ticker.start(TICK_S)
    try:
        await session.join()
        client = session.client
        assert client is not None and client.world is not None
        game_mode = client.world.vitals.game_mode
        whispers = await try_whispers(reactor, client, options)
    finally:
        ticker.stop()
    session.leave()
    await session.ended
    return client.name, game_mode, whispers
