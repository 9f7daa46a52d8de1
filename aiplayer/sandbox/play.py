"""One client in the play state: which rule gets each packet, and the order of a tick."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aiplayer.sandbox.body.beds import Beds
from aiplayer.sandbox.body.exposure import Exposure
from aiplayer.sandbox.body.health import Health
from aiplayer.sandbox.body.hunger import Hunger
from aiplayer.sandbox.body.item_use import ItemUse
from aiplayer.sandbox.chat import Chat
from aiplayer.sandbox.experience.view import ExperienceView
from aiplayer.sandbox.hands.held import use_item
from aiplayer.sandbox.hands.using import Using
from aiplayer.sandbox.items.windows import Windows, stations
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.mobs.view import MobView
from aiplayer.sandbox.player import MAX_AIR, MAX_HEALTH
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.portals.travel import Trip
from aiplayer.sandbox.referee.anticheat import AntiCheat, Check
from aiplayer.sandbox.referee.combat import Combat
from aiplayer.sandbox.referee.digging import ABORT, FINISH, START, Digging
from aiplayer.sandbox.referee.movement import Movement
from aiplayer.sandbox.view.attributes import Attributes
from aiplayer.sandbox.view.border import BorderView
from aiplayer.sandbox.view.chunks import ChunkView
from aiplayer.sandbox.view.fields import pos_of, xyz
from aiplayer.sandbox.view.recipes import declaration
from aiplayer.sandbox.view.tab_list import TabList
from aiplayer.sandbox.view.tracking import Tracker
from aiplayer.sandbox.view.welcome import (
    KEEP_ALL,
    KEEP_ATTRIBUTES,
    KEEP_NOTHING,
    send_abilities,
    send_difficulty,
    send_held_slot,
    send_level,
    send_login,
    send_respawn,
    send_time,
)
from aiplayer_world.geometry import Vec

KEEP_ALIVE_TICKS = 300
LOADING_TICKS = 60
TIME_TICKS = 20

Handler = Callable[[Fields], Any]

_DROP_STACK, _DROP_ONE, _RELEASE, _SWAP_HANDS = range(3, 7)
_INTERACT, _ATTACK = 0, 1
_PORTAL_SOUND = 1032  # a level event
_MAIN_HAND = (0, "main_hand")


def _screened(check: Check, handler: Handler, fields: Fields) -> None:
    if check(fields):
        handler(fields)


class Play:
    def __init__(self, seat: PlayerConnection, view_distance: int) -> None:
        self.seat = seat
        self.handlers: dict[str, Handler] = {}
        self._windows = Windows(seat)
        self.health = Health(seat, before_death=self._windows.take_away)
        self._item_use = ItemUse(seat)
        self._movement = Movement(seat, self.health, self._item_use)
        self._exposure = Exposure(seat, self.health, self._movement, self._item_use)
        self._tab_list = TabList(seat)
        self._attributes = Attributes(seat)
        self._time_jumps = seat.level.daytime.jumps
        self._chat = Chat(seat)
        self._loading = 0
        self._travelling = False  # until the client confirms its place in another level
        self._sequence: int | None = None
        self._keep_alive: int | None = None
        self._keep_alive_at = seat.level.ticks
        seat.clock.tick_ended = self._client_tick
        seat.clock.ran_fast = partial(seat.flag, "fast_clock", "more than 20 ticks a second")
        self._enter_level(view_distance)

    def _enter_level(self, view_distance: int) -> None:
        """Sets up the rules that last only while the player stays in one level."""
        seat = self.seat
        self.view = ChunkView(seat, view_distance)
        self._combat = Combat(seat, self.health, self._exposure)
        self._beds = Beds(seat, self._movement)
        self.health.on_hurt = self._beds.wake
        self._digging = Digging(seat, self.view, self.health.effects)
        self._using = Using(seat, self.view)
        self._using.react(stations(seat.level.data), self._windows.open_station)
        self._using.react(seat.level.data.block_tags["beds"], self._beds.use)
        self._border = BorderView(seat)
        self._tracker = Tracker(seat, self.view.sent)
        self._experience = ExperienceView(seat, self.view.sent)
        self._mob_view = MobView(seat, self.view.sent)
        seat.level.mobs.habitat.visitors.append(self._exposure)
        seat.level.mobs.onlookers.append(self._mob_view)
        self.handlers.update(self._handlers())
        self._anticheat = AntiCheat(seat, self._digging)
        if seat.level.settings.strict:
            for packet, check in self._anticheat.checks.items():
                self.handlers[packet] = partial(_screened, check, self.handlers[packet])

    def _leave_level(self) -> None:
        self.view.close()
        self._beds.leave()
        self.seat.level.mobs.habitat.visitors.remove(self._exposure)
        self.seat.level.mobs.onlookers.remove(self._mob_view)

    def _change_level(self, level: Level) -> None:
        """The game takes back what it showed of the old one, and mineflayer counts on that."""
        seat = self.seat
        if seat.player.alive:
            self.view.keep_only(())
        self._tracker.hide_all()
        self._experience.hide_all()
        self._mob_view.hide_all()
        self._leave_level()
        seat.level, seat.player.dimension = level, level.dimension
        seat.player.noises.clear()
        seat.unseen.change_level(level.terrain)
        self.health.change_level()
        self._movement.change_level()
        self._enter_level(self.view.distance)

    def _handlers(self) -> dict[str, Handler]:
        seat, movement = self.seat, self._movement
        return {
            **dict.fromkeys(("position", "position_look", "look", "flying"), self._move),
            **dict.fromkeys(("chat_command", "chat_command_signed"), self._chat.command),
            "chat_message": self._chat.say,
            "teleport_confirm": movement.confirm,
            "player_input": movement.keys,
            "entity_action": self._entity_action,
            "tick_end": lambda _: seat.clock.saw_tick_end(),
            "arm_animation": self._swing,
            "block_dig": self._act(self._dig),
            "block_place": self._act(self._using.use_on_block),
            "use_item": self._act(self._use_item),
            "attack": self._act(lambda fields: self._combat.attack(fields["entityId"])),
            "use_entity": self._act(self._use_entity),
            "held_item_slot": self._select,
            "window_click": self._windows.click,
            "enchant_item": self._windows.press,
            "close_window": lambda _: self._windows.close(),
            "chunk_batch_received": self.view.batch_received,
            "pong": self._pong,
            "keep_alive": self._kept_alive,
            "player_loaded": self._loaded,
            "client_command": self._client_command,
        }

    def begin(self) -> None:
        send_login(self.seat)
        self.seat.send("declare_recipes", declaration(self.seat.level.data, self.seat.features))
        self._tab_list.tick()
        self._arrive(self.seat.player.motion.position)

    def end(self) -> None:
        self._windows.close(leaving=True)
        self.seat.player.in_credits = False
        self._leave_level()

    def tick(self) -> None:
        self._loading = max(0, self._loading - 1)
        self._digging.tick()
        self.view.tick()
        if self._sequence is not None:
            self.seat.send("acknowledge_player_digging", {"sequenceId": self._sequence})
            self._sequence = None
            self._digging.acknowledged()
        self._tell_time()
        self._beds.tick()
        self._item_use.tick()
        self._combat.tick()
        self._travelling &= self.seat.teleporting
        self.health.tick(loaded=not (self._loading or self._travelling))
        self._attributes.tick()
        self._border.tick()
        self._tab_list.tick()
        self._tracker.tick()
        self._experience.tick()
        self._mob_view.tick()
        self._windows.tick()
        self._chat.tick()
        self._movement.tick()
        self._ask_if_alive()

    def teleport(self, position: Vec) -> None:
        self._beds.wake()
        self.health.fallen = 0.0
        self._movement.teleport(position)

    def travel(self, level: Level, position: Vec | None) -> None:
        """To another level; with no position, to where the player respawns.

        The game does not wait for player_loaded after this.
        """
        self._beds.wake()
        self._item_use.stop()
        self._windows.leave_station()
        send_respawn(self.seat, level.dimension, KEEP_ALL)
        send_difficulty(self.seat)
        self._change_level(level)
        self._travelling = True
        self._place(position or self._beds.respawn_point())
        self.health.effects.show_again()

    def take_portal(self, trip: Trip) -> None:
        seat, player = self.seat, self.seat.player
        if trip.position:
            self.travel(trip.level, trip.position)
            sound = {"effectId": _PORTAL_SOUND, "location": xyz((0, 0, 0)), "data": 0}
            seat.send("world_event", {**sound, "global": False})
        elif player.seen_credits and seat.features.credits_once:
            self.travel(trip.level, None)
        else:
            rolls = not (player.seen_credits or seat.features.credits_once)
            seat.send("game_state_change", {"reason": "win_game", "gameMode": int(rolls)})
            player.in_credits = player.seen_credits = True

    def _client_tick(self) -> None:
        self._digging.client_tick()
        self._movement.client_tick()
        self._combat.client_tick()

    def _tell_time(self) -> None:
        level = self.seat.level
        jumped, self._time_jumps = level.daytime.jumps != self._time_jumps, level.daytime.jumps
        if jumped or level.ticks % TIME_TICKS == 0:
            send_time(self.seat, with_clock=jumped)

    def _arrive(self, position: Vec) -> None:
        self._loading = LOADING_TICKS if self.seat.features.has_player_loaded else 0
        self.seat.player.sneaking = self.seat.player.sprinting = False
        self.seat.keys = 0
        self._digging.abort()
        self.health.reset()
        send_difficulty(self.seat)
        self._place(position)

    def _place(self, position: Vec) -> None:
        """What follows a login or respawn packet, in the game's order for a change of dimension."""
        self.teleport(position)
        send_abilities(self.seat)
        self._border.tick()
        send_level(self.seat)
        self._windows.send_all()
        send_held_slot(self.seat)

    def _loaded(self, fields: Fields) -> None:
        self._loading = 0

    def _client_command(self, fields: Fields) -> None:
        player = self.seat.player
        if fields["actionId"] != "perform_respawn" or (player.alive and not player.in_credits):
            return
        if self.seat.level is not (home := self.seat.level.levels.home):
            self._change_level(home)
        keep = KEEP_ATTRIBUTES if player.alive else KEEP_NOTHING
        if not player.alive:
            player.health, player.air, player.hunger = MAX_HEALTH, MAX_AIR, Hunger()
            player.backpack.selected = 0
        player.in_credits, player.portal_cooldown = False, 0
        send_respawn(self.seat, home.dimension, keep)
        self.view.start_over()
        self._arrive(self._beds.respawn_point())
        self.health.effects.show_again()
        self._attributes.show_again()
        self._experience.show_again()

    def _move(self, fields: Fields) -> None:
        if not self.seat.player.in_credits:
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
            off_hand = (fields.get("hand") or 0) not in _MAIN_HAND
            with self.seat.player.backpack.using(off_hand=off_hand):
                handler(fields)

        return act

    def _dig(self, fields: Fields) -> None:
        status, pos = fields["status"], pos_of(fields["location"])
        self.seat.clock.saw_dig()
        if status == START:
            self._digging.start(pos)
        elif status == ABORT:
            self._digging.abort()
        elif status == FINISH:
            self._digging.finish(pos)
        elif status in (_DROP_STACK, _DROP_ONE):
            self._windows.drop_held(whole=status == _DROP_STACK)
        elif status == _RELEASE:
            self._item_use.release(self._exposure)
        elif status == _SWAP_HANDS:
            self._windows.swap_hands()
            self._item_use.stop()

    def _use_item(self, fields: Fields) -> None:
        self._item_use.start()
        use_item(self.seat, fields)

    def _use_entity(self, fields: Fields) -> None:
        action = fields.get("mouse", _INTERACT)
        if action == _ATTACK:
            self._combat.attack(fields["target"])
        elif action == _INTERACT:
            self._combat.interact(fields["target"])

    def _entity_action(self, fields: Fields) -> None:
        if fields["actionId"] == "stop_sleeping":
            self._beds.wake()
        self._movement.action(fields)

    def _swing(self, fields: Fields) -> None:
        self.seat.clock.saw_swing()
        self._combat.swing()

    def _pong(self, fields: Fields) -> None:
        self.seat.unseen.pong(fields["id"])
        self._movement.pushes.pong(fields["id"])

    def _select(self, fields: Fields) -> None:
        if fields["slotId"] != self.seat.player.backpack.selected:
            self._item_use.put_away()
        self._windows.select(fields)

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
