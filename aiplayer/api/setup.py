"""Setting a bot up on a server, or in a practice world. This runs on the bots' thread."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from aiplayer.agent.assembly import BotCore
from aiplayer.agent.orders.program_orders import ProgramOrders
from aiplayer.api.session import ApiSession
from aiplayer.api.values import CannotJoin, SetupError
from aiplayer.client.address import AddressError, parse_address
from aiplayer.client.net.errors import JoinError
from aiplayer.memory.store import MemoryFault
from aiplayer.planning.goals import UnknownItem, find_item
from aiplayer.releases import game_data
from aiplayer.runners.live_session import LiveSession
from aiplayer.runners.lockstep_session import LockstepSession
from aiplayer.runners.release_offer import ReleaseOffer
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.land.source import LandError
from aiplayer.sandbox.server import Sandbox, check_version
from aiplayer.settings import Settings, SettingsError, load_settings
from aiplayer.skills.failure import Failure, Reason
from aiplayer_protocol.errors import UnsupportedVersion
from aiplayer_protocol.versions import DEFAULT

_BAD_INPUT = (AddressError, LandError, MemoryFault, UnknownItem, UnsupportedVersion, ValueError)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        raise SetupError(str(error).replace("on the command line", "in the arguments")) from None
    except _BAD_INPUT as error:
        raise SetupError(str(error)) from None
    except (JoinError, ConnectionError) as error:
        raise CannotJoin(str(error)) from None


def settings_from(data_dir: str | Path | None, **given: object) -> Settings:
    return load_settings(Path(data_dir) if data_dir else None, **given)


def on_server(settings: Settings, host: str | None, learn: bool) -> ApiSession:
    where = settings.world_on_lan() if host is None else parse_address(host)
    core = BotCore(settings)
    return ApiSession(
        core,
        ProgramOrders(core),
        LiveSession(where, core, offer=ReleaseOffer(settings, agreed=learn)),
    )


def in_practice(
    settings: Settings,
    seed: int,
    world: str | Path | None,
    give: Mapping[str, int],
    difficulty: str,
    realtime: bool,
) -> ApiSession:
    version = settings.version or DEFAULT
    check_version(version)
    data, gifts = game_data(version), Counter[str]()
    for name, count in give.items():
        item = find_item(data, name)
        if item.startswith("#") or not isinstance(count, int) or count < 1:
            raise SetupError(f"give takes items with counts from 1 up, not {name!r}: {count!r}.")
        gifts[item] += count
    land = AnvilLand(Path(world), data) if world else GeneratedLand(seed, data)
    sandbox = Sandbox(version, land, seed=seed, give=gifts, difficulty=difficulty.lower())
    settings = settings.model_copy(update={"owners": (sandbox.owner.name,), "name": None})
    with ExitStack() as on_error:
        core = BotCore(settings, remembers=False)
        on_error.callback(core.close)
        program_orders = ProgramOrders(core)
        session = ApiSession(
            core,
            program_orders,
            _Practice(LockstepSession(sandbox, core), program_orders, realtime),
        )
        on_error.pop_all()
    return session


class _Practice:
    def __init__(
        self, session: LockstepSession, program_orders: ProgramOrders, realtime: bool
    ) -> None:
        self.thrown_out: str | None = None
        self._session, self._program_orders, self._realtime = session, program_orders, realtime
        self._leaving = False

    async def run(self, reactor: Any) -> None:
        await self._session.play(reactor, self._advance, self._hurried)

    def leave(self) -> None:
        self._leaving = True

    def _advance(self) -> bool:
        self._session.tick()
        agent = self._session.agent
        if agent.closed:
            self.thrown_out = agent.closed.reason
            for task in list(agent.tasks):
                agent.fail(task, Failure(Reason.DISCONNECTED, why=self.thrown_out))
        return not (self._leaving or agent.closed)

    def _hurried(self) -> bool:
        return not self._program_orders.ready.is_set() or (
            not self._realtime and self._session.working()
        )
