"""Eating and drinking: the time that it takes, and what it leaves in the hand."""

from aiplayer.sandbox.body.effects import DOSES, give
from aiplayer.sandbox.body.hunger import MAX_FOOD
from aiplayer.sandbox.hands.buckets import exchange
from aiplayer.sandbox.player_connection import PlayerConnection
from aiplayer.sandbox.referee.unseen import PATIENCE_TICKS

EATING_TICKS = 32

_TICKS = {"dried_kelp": 16, "honey_bottle": 40}
_LEFTOVERS = {
    **dict.fromkeys(("mushroom_stew", "rabbit_stew", "beetroot_soup", "suspicious_stew"), "bowl"),
    "honey_bottle": "glass_bottle",
    "milk_bucket": "bucket",
}
_EVEN_WHEN_FULL = frozenset(
    ("golden_apple", "enchanted_golden_apple", "chorus_fruit", "suspicious_stew", "honey_bottle")
)
_FINISHED_STATUS = 9


class Eating:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._player = seat.player
        self._meal: tuple[int, str] | None = None  # the hotbar slot and the item
        self._ticks_left = 0
        self._unsure_until = 0

    @property
    def paces(self) -> tuple[bool, ...]:
        """Whether the client must be slowed. It learns late that a meal is over or was refused."""
        if self._meal and self._meal == self._in_hand():
            return (True,)
        return (False, True) if self._seat.level.ticks < self._unsure_until else (False,)

    def start(self) -> None:
        meal = self._in_hand()
        if meal is None or meal == self._meal:
            return
        item = meal[1]
        if self._seat.level.data.items.by_name[item].food or item == "milk_bucket":
            self._ticks_left = _TICKS.get(item, EATING_TICKS)
            self._unsure_until = self._seat.level.ticks + self._ticks_left + PATIENCE_TICKS
            hungry = self._player.hunger.food < MAX_FOOD
            if hungry or item in _EVEN_WHEN_FULL or item == "milk_bucket":
                self._meal = meal

    def stop(self) -> None:
        self._meal = None

    def tick(self) -> None:
        if self._meal and self._meal != self._in_hand():
            self.stop()
        if self._meal:
            self._ticks_left -= 1
            if not self._ticks_left:
                self._finish(self._meal[1])

    def _in_hand(self) -> tuple[int, str] | None:
        backpack = self._player.backpack
        return (backpack.selected, backpack.held.item) if backpack.held else None

    def _finish(self, item: str) -> None:
        level, player, backpack = self._seat.level, self._player, self._player.backpack
        self.stop()
        self._seat.send("entity_status", {"entityId": player.id, "entityStatus": _FINISHED_STATUS})
        if food := level.data.items.by_name[item].food:
            player.hunger.eat(food)
        else:
            player.effects.clear()
        for dose in DOSES.get(item, ()):
            if level.mobs.habitat.rng.random() < dose.chance:
                give(player, dose)
        if item in _LEFTOVERS:
            exchange(self._seat, _LEFTOVERS[item])
        else:
            backpack.take_held(1)
