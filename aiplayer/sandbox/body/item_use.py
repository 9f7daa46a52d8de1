"""Holding the use key down: to eat, to raise a shield or to draw a bow. It slows the player."""

from typing import NamedTuple

from aiplayer.sandbox.body import bow, eating
from aiplayer.sandbox.items.backpack import HOTBAR, OFF_HAND
from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS
from aiplayer.sandbox.view.fields import metadata

_USING, _IN_OFF_HAND = 0x01, 0x02  # of a living entity's flags


class Use(NamedTuple):
    slot: int
    item: str
    since: int  # the tick


class ItemUse:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._player = seat.player
        self._use: Use | None = None
        self._cooling: dict[str, int] = {}  # by item: until which tick
        self._shown_flags = 0
        self._shown_ping = 0  # that followed the last word of them
        self._slow_until = self._free_until = 0

    @property
    def current(self) -> Use | None:
        """It ends when the hand no longer holds the item."""
        use, backpack = self._use, self._player.backpack
        if use and use.slot in (OFF_HAND, HOTBAR[backpack.selected]):
            stack = backpack.slots[use.slot]
            if stack and stack.item == use.item and self._player.alive:
                return use
        return None

    @property
    def paces(self) -> tuple[bool, ...]:
        """Whether the client must be slowed.

        It learns late that a use is over or was refused. And the late word that one use is over
        ends the next in the client, until it hears of that one too.
        """
        now = self._seat.level.ticks
        if self.current:
            free = now < self._free_until and not self._seat.unseen.answered(self._shown_ping)
            return (True, False) if free else (True,)
        return (False, True) if self._use or now < self._slow_until else (False,)

    def start(self) -> None:
        seat, backpack, now = self._seat, self._player.backpack, self._seat.level.ticks
        if self.current or (stack := backpack.held) is None:
            return
        item = stack.item
        if item == "shield":
            allowed = now >= self._cooling.get(item, 0)
        elif item == "bow":
            allowed = bow.quiver(backpack) is not None
        elif eating.is_meal(seat, item):
            allowed = eating.wants(self._player, item)
        else:
            return
        self._use = Use(backpack.hand, item, now) if allowed else None
        self._free_until = 0 if seat.unseen.answered(self._shown_ping) else now + PATIENCE_TICKS
        self._slow_until = now + eating.EATING_TICKS + PATIENCE_TICKS

    def release(self, archer: Visitor) -> None:
        if (use := self.current) and use.item == "bow":
            bow.loose(self._seat, archer, use.slot, self._seat.level.ticks - use.since)
        self.stop()

    def stop(self) -> None:
        if self._use:
            self._use = None
            self._slow_until = max(self._slow_until, self._seat.level.ticks + PATIENCE_TICKS)

    def put_away(self) -> None:
        """Another hotbar slot is chosen, which leaves the off hand as it is."""
        if self._use and self._use.slot != OFF_HAND:
            self.stop()

    def disable(self, ticks: int) -> None:
        """What is in use cannot be used for a while."""
        if use := self.current:
            seat = self._seat
            self._cooling[use.item] = seat.level.ticks + ticks
            number = seat.level.data.items.by_name[use.item].id
            names = {"itemID": number, "cooldownGroup": f"minecraft:{use.item}"}
            seat.send("set_cooldown", {**names, "cooldownTicks": ticks})
            self.stop()

    def tick(self) -> None:
        seat, use = self._seat, self.current
        if use is None:
            self.stop()
        elif eating.is_meal(seat, use.item) and (
            seat.level.ticks - use.since >= eating.ticks_for(use.item)
        ):
            self.stop()
            with self._player.backpack.using(off_hand=use.slot == OFF_HAND):
                eating.finish(seat, use.item)
        self._show()

    def _show(self) -> None:
        seat, use = self._seat, self._use
        flags = _USING | _IN_OFF_HAND * (use.slot == OFF_HAND) if use else 0
        if flags != self._shown_flags:
            self._shown_flags = flags
            fields = {"living_entity_flags": ("byte", flags)}
            seat.send(
                "entity_metadata", metadata(seat.level.data, seat.player.id, "player", **fields)
            )
            self._shown_ping = seat.unseen.ask()
            seat.send("ping", {"id": self._shown_ping})
