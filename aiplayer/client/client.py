"""One connection to a server: its packets keep a world true, and a body acts in that world."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any
from uuid import UUID

from aiplayer.client import signs
from aiplayer.client.accounts import Account
from aiplayer.client.address import Address
from aiplayer.client.body import Body
from aiplayer.client.border import WorldBorder
from aiplayer.client.chat_in import ChatIn
from aiplayer.client.chat_out import ChatOut
from aiplayer.client.chunks import Chunks
from aiplayer.client.commands import CommandSender
from aiplayer.client.context import ConnectionContext, Fields, Handlers, WorldHandlers
from aiplayer.client.daytime import Daytime
from aiplayer.client.entities import EntityTracker, TabList
from aiplayer.client.events import Closed, Events, emit
from aiplayer.client.housekeeping import Housekeeping
from aiplayer.client.kicks import explain
from aiplayer.client.life import Life, on_terrain
from aiplayer.client.login import Login
from aiplayer.client.movement import Movement
from aiplayer.client.net.route import ServerRoute
from aiplayer.client.options import Options
from aiplayer.client.password import Password
from aiplayer.client.pushing import Pushing
from aiplayer.client.registries import Registries
from aiplayer.client.silence_detector import SilenceDetector
from aiplayer.client.sleepers import Sleepers
from aiplayer.client.windows import Windows
from aiplayer.releases import game_data
from aiplayer_protocol import text
from aiplayer_protocol.codec import State
from aiplayer_protocol.connection import Connection, Frame, Role
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.versions import Version
from aiplayer_protocol.wire import Wire
from aiplayer_world.physics import Controls
from aiplayer_world.state import World

_DEFAULTS = Options()
# Any other packet can be done without; after losing one of these, nothing would make sense.
_ESSENTIAL = frozenset({"encryption_begin", "success", "login", "respawn"})


class Client(Wire):
    """`route` is how the address that was given has led to `address`, if it was looked up."""

    def __init__(
        self,
        version: Version,
        account: Account,
        address: Address,
        options: Options = _DEFAULTS,
        route: ServerRoute | None = None,
    ) -> None:
        super().__init__(Connection(version, Role.CLIENT))
        self.version, self.address, self.name = version, address, account.name
        self.server = (route.asked if route else address).canonical  # as it is remembered
        self.private = (route or address).private
        self.events = Events()
        self._ending: Closed | None = None
        self._announced = False
        self._holds_whispers = False
        self._silence_detector = SilenceDetector()

        registries = Registries(game_data(version), version.features)
        context = self._context = ConnectionContext(
            version.features, account, options, self.events, registries, self.send, self._end
        )
        self.receipts = context.receipts
        self._login = Login(context, self.connection.encrypt)
        self._housekeeping = Housekeeping(context)
        self._life = Life(context, self._new_player)
        self._movement = Movement(context)
        self._entities = EntityTracker(context)
        self._pushing = Pushing(context)
        self._windows = Windows(context)
        self._commands = CommandSender(context)
        self._chat_out = ChatOut(self._commands.send, context.is_muted)
        self._password = Password(context, self.server, self._chat_out.command)
        movement = self._movement
        self.body = Body(
            context, self._windows, self._chat_out, movement.breaks, movement.halt, movement.halting
        )
        self._handlers: dict[str | None, list[Callable[[Fields], None]]] = defaultdict(list)
        self._listen()

    @property
    def world(self) -> World | None:
        """A new one on each login and change of dimension; None while a proxy switches servers."""
        return self._context.world

    @property
    def players(self) -> Mapping[UUID, str]:
        """The tab list."""
        return self._context.players

    @property
    def online_mode(self) -> bool:
        """Whether the server has made the bot prove who it is."""
        return self._context.online_mode

    @property
    def silent(self) -> bool:
        """Whether a server that tells the time has sent nothing for some seconds."""
        return self._silence_detector.silent

    @property
    def ready(self) -> bool:
        """Whether the server would now heed what the body does."""
        return self._ending is None and self._hindrance() is None

    @property
    def stage(self) -> str:
        """How far the join has come, in words."""
        return self._hindrance() or "playing"

    def tick(self) -> None:
        """One game tick, after the skills have acted."""
        world = self._context.world
        if world is None:
            return
        if self._ending is not None:  # the skill that was at work has had a tick to let go
            world.terrain.clear()
            return
        world.tick += 1
        self._silence_detector.tick()
        self._commands.tick()
        self._password.tick()
        self._holds_whispers &= not self._life.loaded
        if self._password.done and not (self._silence_detector.stopped or self._holds_whispers):
            self._chat_out.tick(self._movement.halt)
        world.terrain.border.tick()
        self._entities.tick(world)
        self._life.tick(world, self._movement.placed)
        if self._life.loaded and self._life.alive:
            self._pushing.tick(world)
            self._movement.step(world, self.body.controls)
        if self.version.features.has_tick_end:
            self.send("tick_end")
        if not self._announced and self.ready:
            self._announced = True
            emit(self.events.spawned)

    def speak_for(self, earlier: "Client") -> None:
        """Take over the whispers that an earlier connection did not live to send.

        That one lets go of its world: its parts refer to each other, so it is itself freed late.
        """
        self._chat_out.take_over(earlier._chat_out)
        self._holds_whispers = True  # until the terrain: the tab list before it tells who is there
        earlier._life.leave_world()
        earlier._movement.reset()

    def distrust(self, unproven: Iterable[UUID], muted: Iterable[UUID]) -> None:
        """From now on the first are not found by name, and whispers to the second wait."""
        self._context.unproven.clear()
        self._context.unproven.update(unproven)
        self._context.muted = set(muted)

    def leave(self, reason: str = "The bot left.") -> None:
        self._end(reason)

    def connectionMade(self) -> None:
        self._login.start(self.version.number, self.address)

    def frame_received(self, frame: Frame) -> None:
        self._silence_detector.heard(frame.name)
        if self._context.options.tap:
            self._context.options.tap(frame)
        if frame.name in ("disconnect", "kick_disconnect"):
            self._kicked(frame)
        elif handlers := self._handlers.get(frame.name):
            fields = frame.fields()
            for handler in handlers:
                handler(fields)

    def frame_failed(self, frame: Frame, error: ProtocolError) -> None:
        if frame.name in _ESSENTIAL:
            self._end(f"The bot cannot follow the server: {error}.")
        elif not self._windows.lost(frame.name):
            super().frame_failed(frame, error)

    def closed(self, reason: str) -> None:
        self._ending = self._ending or self._closed(f"{reason[0].upper()}{reason[1:]}.")
        emit(self.events.closed, self._ending)

    def _listen(self) -> None:
        context = self._context
        always: list[Handlers] = [
            self._login.handlers,
            self._commands.handlers,  # its last acknowledgement must precede a reconfiguration
            context.registries.handlers,
            dict.fromkeys(context.registries.handlers, self._adopt_data),
            {"start_configuration": self._reconfigure},
            self._life.handlers,
            self._housekeeping.handlers,
            TabList(context).handlers,
            self._pushing.handlers,
            self._password.handlers,
            ChatIn(context, self._chat_out.is_echo, self._password.notice).handlers,
        ]
        in_a_world: list[WorldHandlers] = [
            self._life.world_handlers,
            self._movement.handlers,
            self._windows.handlers,
            Chunks(context.features, context.registries).handlers,
            signs.HANDLERS,
            self._entities.handlers,
            Daytime(context).handlers,
            WorldBorder(context.features).handlers,
            Sleepers(context).handlers,
        ]
        for handlers in always:
            for packet, handler in handlers.items():
                self._handlers[packet].append(handler)
        for world_handlers in in_a_world:
            for packet, world_handler in world_handlers.items():
                self._handlers[packet].append(partial(self._in_world, world_handler))

    def _in_world(self, handler: Callable[[World, Fields], None], fields: Fields) -> None:
        if world := self._context.world:
            handler(world, fields)

    def _adopt_data(self, _: Fields) -> None:
        if world := self._context.world:
            world.data = self._context.registries.data

    def _hindrance(self) -> str | None:
        world = self._context.world
        if world is None:
            return self._context.stage
        if not self._life.alive:
            return "respawning"
        if not self._movement.placed:
            return "waiting for a position"
        if not self._password.done:
            return "answering the login plugin"
        if not (self._life.loaded and on_terrain(world)):
            return "waiting for terrain"
        if self._silence_detector.stopped:
            return "waiting for the server"
        return None

    def _new_player(self, same_player: bool) -> None:
        self._announced = False
        self._movement.reset(same_player)
        self.body.controls = Controls()
        self.body.select(0)  # whether the server kept the selection depends on a game rule

    def _reconfigure(self, _: Fields) -> None:
        self._life.leave_world()
        self._context.stage = "configuration"
        self.send("configuration_acknowledged")

    def _kicked(self, frame: Frame) -> None:
        try:
            sent = frame.fields()["reason"]
            in_json = frame.state is State.LOGIN
            reason = text.from_json(sent) if in_json else self._context.component(sent)
            words, permanent = explain(reason, playing=self.world is not None)
        except ProtocolError:
            words, permanent = "The server's reason could not be read.", False
        self._end(words, kicked=True, permanent=permanent)

    def _end(self, reason: str, **how: Any) -> None:
        if self._ending is None:
            self._ending = self._closed(reason, **how)
            self.close()

    def _closed(
        self,
        reason: str,
        kicked: bool = False,
        permanent: bool = False,
        transfer: Address | None = None,
    ) -> Closed:
        words, cookies = self._context.printable(reason), dict(self._housekeeping.cookies)
        return Closed(words, kicked, self.stage, permanent, transfer, cookies)
