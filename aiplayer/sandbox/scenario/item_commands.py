"""`give`, `clear`, `item replace` and `enchant`."""

from collections.abc import Callable
from dataclasses import replace

from aiplayer.sandbox.items.backpack import ARMOUR, CHEST_SLOTS, HOTBAR, MAIN, OFF_HAND, resized
from aiplayer.sandbox.items.components import enchantment_ids
from aiplayer.sandbox.scenario import places, stacks
from aiplayer.sandbox.scenario.reader import Reader, in_this_version, known
from aiplayer.sandbox.scenario.source import Source
from aiplayer.sandbox.scenario.targets import Targets, level_of, players, targets
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

MOST_STACKS = 100  # in one `give`, as in the game

_HAND = -1  # whichever slot of the hotbar is selected
_CONTAINER_SLOTS = {f"container.{index}": index for index in range(54)}
_ENDER_SLOTS = {f"enderchest.{index}": index for index in range(CHEST_SLOTS)}
_PLAYER_SLOTS = {
    **dict.fromkeys(("weapon", "weapon.mainhand"), _HAND),
    "weapon.offhand": OFF_HAND,
    **dict(zip(("armor.head", "armor.chest", "armor.legs", "armor.feet"), ARMOUR, strict=True)),
    **{f"hotbar.{number}": index for number, index in enumerate(HOTBAR)},
    **{f"inventory.{number}": index for number, index in enumerate(MAIN)},
    **{f"container.{number}": index for number, index in enumerate((*HOTBAR, *MAIN))},
}


def give(reader: Reader, source: Source) -> Callable[[], None]:
    level = source.level
    receivers, one = players(reader, source), stacks.item(reader, level.data)
    size = level.data.items.by_name[one.item].stack_size
    count = reader.integer("the count", 1, MOST_STACKS * size, default=1)
    if one.item == "air":
        raise ValueError("air cannot be given")

    def run() -> None:
        for player in receivers.players():
            with player.staging():
                for given in range(0, count, size):
                    if left := player.backpack.add(replace(one, count=min(size, count - given))):
                        level_of(player, source).drops.stage(player.motion.position, left)

    return run


def clear(reader: Reader, source: Source) -> Callable[[], None]:
    data = source.level.data
    holders = Targets(source, (source.sandbox.owner,)) if reader.done else players(reader, source)
    items = data.items.by_name if reader.done or reader.accept(r"\*") else _items(reader, data)
    most = reader.integer("the count", 0, 2**31 - 1, default=2**31 - 1)

    def run() -> None:
        for player in holders.players():
            with player.staging():
                player.backpack.remove(items, most)

    return run


def item(reader: Reader, source: Source) -> Callable[[], None]:
    level = source.level
    reader.choice(("replace",), "form of item")
    if reader.choice(("block", "entity"), "kind of holder") == "block":
        pos = places.cell(reader, source)
        index = _CONTAINER_SLOTS[reader.choice(_CONTAINER_SLOTS, "slot")]
        stack = _replacement(reader, level.data)

        def stock() -> None:
            level.load_around(pos)
            level.containers.replace(pos, index, stack)

        return stock
    holders, slot = targets(reader, source), reader.choice(_PLAYER_SLOTS | _ENDER_SLOTS, "slot")
    stack = _replacement(reader, level.data)
    if holders.others_too:
        raise ValueError("only players hold items here")

    def equip() -> None:
        for player in holders.players():
            backpack = player.backpack
            if slot in _ENDER_SLOTS:
                backpack.ender_chest[_ENDER_SLOTS[slot]] = stack
                continue
            index = _PLAYER_SLOTS[slot]
            with player.staging():
                backpack.slots[HOTBAR[backpack.selected] if index == _HAND else index] = stack

    return equip


def enchant(reader: Reader, source: Source) -> Callable[[], None]:
    holders, names = players(reader, source), enchantment_ids(source.level.data)
    name = in_this_version(reader.identifier("an enchantment"), names, "enchantment")
    level = reader.integer("the level", 1, stacks.MAX_LEVEL, default=1)

    def run() -> None:
        for player in holders.players():
            backpack = player.backpack
            if (held := backpack.held) is None:
                raise ValueError(f"{player.name} holds nothing to enchant")
            levels = tuple(sorted({**dict(held.enchantments), name: level}.items()))
            with player.staging():
                backpack.slots[HOTBAR[backpack.selected]] = replace(held, enchantments=levels)

    return run


def _items(reader: Reader, data: GameData) -> frozenset[str]:
    name = reader.identifier("an item")
    if name.startswith("#"):
        return data.item_tags[known(name[1:], data.item_tags, "item tag")]
    return frozenset([stacks.item_name(name, data)])


def _replacement(reader: Reader, data: GameData) -> Stack | None:
    reader.expect(r"with\b", "'with'")
    one = stacks.item(reader, data)
    size = data.items.by_name[one.item].stack_size
    count = reader.integer(f"the count of {one.item}", 1, size, default=1)
    return resized(one, 0 if one.item == "air" else count)
