"""Eating and drinking: the time that it takes, and what it leaves in the hand."""

from aiplayer.sandbox.body.effects import DOSES, give
from aiplayer.sandbox.body.hunger import MAX_FOOD
from aiplayer.sandbox.hands.buckets import exchange
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.player_connection import PlayerConnection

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


def is_meal(seat: PlayerConnection, item: str) -> bool:
    return bool(seat.level.data.items.by_name[item].food) or item == "milk_bucket"


def wants(player: Player, item: str) -> bool:
    return player.hunger.food < MAX_FOOD or item in _EVEN_WHEN_FULL or item == "milk_bucket"


def ticks_for(item: str) -> int:
    return _TICKS.get(item, EATING_TICKS)


def finish(seat: PlayerConnection, item: str) -> None:
    level, player, backpack = seat.level, seat.player, seat.player.backpack
    seat.send("entity_status", {"entityId": player.id, "entityStatus": _FINISHED_STATUS})
    if food := level.data.items.by_name[item].food:
        player.hunger.eat(food)
    else:
        player.effects.clear()
    for dose in DOSES.get(item, ()):
        if level.mobs.habitat.rng.random() < dose.chance:
            give(player, dose)
    if item in _LEFTOVERS:
        exchange(seat, _LEFTOVERS[item])
    else:
        backpack.take_held(1)
