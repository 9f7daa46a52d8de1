"""One client in the play state: which rule gets each packet, and the order of a tick."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aiplayer.sandbox.chat import Chat
from aiplayer.sandbox.chunks import ChunkView
from aiplayer.sandbox.digging import Digging
from aiplayer.sandbox.fields import pos_of
from aiplayer.sandbox.health import Health
from aiplayer.sandbox.held import use_item
from aiplayer.sandbox.movement import Movement
from aiplayer.sandbox.player import MAX_AIR, MAX_HEALTH
from aiplayer.sandbox.recipes import declaration
from aiplayer.sandbox.seat import Fields, Seat
from aiplayer.sandbox.tracking import Tracker
from aiplayer.sandbox.using import Using
from aiplayer.sandbox.welcome import send_level, send_login, send_respawn
from aiplayer.sandbox.windows import Windows, stations
from world.geometry import Vec

KEEP_ALIVE_TICKS = 300
LOADING_TICKS = 60

Handler = Callable[[Fields], Any]

_START, _ABORT, _FINISH, _DROP_STACK, _DROP_ONE, _SWAP_HANDS = 0, 1, 2, 3, 4, 6
_ATTACK = 1
_MAIN_HAND = (0, "main_hand")


class Play:
    def __init__(self, seat: Seat, view_distance: int) -> None:
        self.seat = seat
        self.view = ChunkView(seat, view_distance)
        self._windows = Windows(seat)
        self.health = Health(seat, before_death=self._windows.take_away)
        self._movement = Movement(seat, self.health)
        self._digging = Digging(seat, self.view)
        self._using = Using(seat, self.view)
        self._using.react(stations(seat.level.data), self._windows.open_station)
        self._tracker = Tracker(seat, self.view.sent)
        self._chat = Chat(seat)
        self._loading = 0
        self._sequence: int | None = None
        self._keep_alive: int | None = None
        self._keep_alive_at = seat.level.ticks
        seat.clock.tick_ended = self._client_tick
        seat.clock.ran_fast = partial(seat.flag, "fast_clock", "more than 20 ticks a second")
        self.handlers = self._handlers()

    def _handlers(self) -> dict[str, Handler]:
        seat, movement = self.seat, self._movement
        return {
            **dict.fromkeys(("position", "position_look", "look", "flying"), self._move),
            **dict.fromkeys(("chat_command", "chat_command_signed"), self._chat.command),
            "chat_message": self._chat.say,
            "teleport_confirm": movement.confirm,
            "player_input": movement.keys,
            "entity_action": movement.action,
            "tick_end": lambda _: seat.clock.saw_tick_end(),
            "arm_animation": lambda _: seat.clock.saw_swing(),
            "block_dig": self._act(self._dig),
            "block_place": self._act(self._using.use_on_block),
            "use_item": self._act(partial(use_item, seat)),
            "attack": self._act(lambda fields: self._attack(fields["entityId"])),
            "use_entity": self._act(self._use_entity),
            "held_item_slot": self._windows.select,
            "window_click": self._windows.click,
            "enchant_item": self._windows.press,
            "close_window": lambda _: self._windows.close(),
            "chunk_batch_received": self.view.batch_received,
            "pong": lambda fields: seat.unseen.pong(fields["id"]),
            "keep_alive": self._kept_alive,
            "player_loaded": self._loaded,
            "client_command": self._client_command,
        }

    def begin(self) -> None:
        send_login(self.seat)
        self.seat.send("declare_recipes", declaration(self.seat.level.data, self.seat.features))
        self._tracker.update_tab_list()
        self._arrive(self.seat.player.motion.position)

    def end(self) -> None:
        self._windows.close()
        self.view.close()

    def tick(self) -> None:
        self._loading = max(0, self._loading - 1)
        self._digging.tick()
        self.view.tick()
        if self._sequence is not None:
            self.seat.send("acknowledge_player_digging", {"sequenceId": self._sequence})
            self._sequence = None
        self.health.tick(loaded=not self._loading)
        self._tracker.tick()
        self._windows.tick()
        self._chat.tick()
        self._movement.tick()
        self._ask_if_alive()

    def teleport(self, position: Vec) -> None:
        self.health.fallen = 0.0
        self._movement.teleport(position)

    def _client_tick(self) -> None:
        self._digging.client_tick()
        self._movement.client_tick()

    def _arrive(self, position: Vec) -> None:
        self._loading = LOADING_TICKS if self.seat.features.has_player_loaded else 0
        self.seat.player.sneaking = self.seat.player.sprinting = False
        self._digging.abort()
        self.health.reset()
        self.teleport(position)
        send_level(self.seat)
        self._windows.send_all()

    def _loaded(self, fields: Fields) -> None:
        self._loading = 0

    def _client_command(self, fields: Fields) -> None:
        player = self.seat.player
        if fields["actionId"] == "perform_respawn" and not player.alive:
            player.health, player.air = MAX_HEALTH, MAX_AIR
            player.backpack.selected = 0
            send_respawn(self.seat)
            self._arrive(self.seat.level.spawn)

    def _move(self, fields: Fields) -> None:
        self._movement.move(fields, loaded=not self._loading)

    def _act(self, handler: Handler) -> Handler:
        """Wraps an act on the world, which takes a living player whose terrain has loaded."""

        def act(fields: Fields) -> None:
            if not self.seat.player.present:
                return
            if self._loading:
                self.seat.flag("not_loaded", "acted before player_loaded")
                return
            if fields.get("sequence"):
                self._sequence = max(fields["sequence"], self._sequence or 0)
            if fields.get("hand", 0) in _MAIN_HAND:
                handler(fields)

        return act

    def _dig(self, fields: Fields) -> None:
        status, pos = fields["status"], pos_of(fields["location"])
        self.seat.clock.saw_dig()
        if status == _START:
            self._digging.start(pos)
        elif status == _ABORT:
            self._digging.abort()
        elif status == _FINISH:
            self._digging.finish(pos)
        elif status in (_DROP_STACK, _DROP_ONE):
            self._windows.drop_held(whole=status == _DROP_STACK)
        elif status == _SWAP_HANDS:
            self._windows.swap_hands()

    def _use_entity(self, fields: Fields) -> None:
        if fields.get("mouse") == _ATTACK:
            self._attack(fields["target"])

    def _attack(self, target: int) -> None:
        if target == self.seat.player.id or target in self.seat.level.drops.items:
            reason = "multiplayer.disconnect.invalid_entity_attacked"
            self.seat.expel("attack", "attacked itself or a dropped item", reason)

    def _ask_if_alive(self) -> None:
        now = self.seat.level.ticks
        if now - self._keep_alive_at < KEEP_ALIVE_TICKS:
            return
        if self._keep_alive is None:
            self._keep_alive = self._keep_alive_at = now
            self.seat.send("keep_alive", {"keepAliveId": now})
        else:
            self.seat.expel("keep_alive", "no answer in 15 seconds", "disconnect.timeout")

    def _kept_alive(self, fields: Fields) -> None:
        if fields["keepAliveId"] == self._keep_alive:
            self._keep_alive = None
        else:
            self.seat.expel("keep_alive", "an answer with the wrong id", "disconnect.timeout")
