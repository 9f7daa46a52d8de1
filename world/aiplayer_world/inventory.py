"""The player's items and the open window, as the server last described them."""

import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

PLAYER_SLOTS = 46
HEAD, OFF_HAND = 5, 45
_STORAGE_SLOTS = 36
_HOTBAR_SLOTS = 9
# Windows end with the player's storage, but for these, which have one more slot after it.
_ONE_SLOT_AFTER_STORAGE = ("player", "crafter_3x3")
_CHEST_SLOTS = {f"generic_9x{rows}": 9 * rows for rows in range(1, 7)}

Levels = tuple[tuple[str, int], ...]  # of enchantments, sorted by name

_QUOTED = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"'  # a JSON string
_ID = rf"{_QUOTED}|\w+"
_COMPONENT = re.compile(rf'(\w+)=({_QUOTED}|\{{(?:{_QUOTED}|[^"}}])*\}}|\d{{1,10}})')


@dataclass(frozen=True, slots=True)
class Stack:
    """So many of an item, with the components in which it differs from a new one."""

    item: str
    count: int
    damage: int = 0
    enchantments: Levels = ()
    stored_enchantments: Levels = ()  # a book's
    potion: str | None = None
    name: str | None = None  # anybody's text: for showing, and never for acting on
    repair_cost: int = 0
    digest: str = ""  # of all other components; comparable within one version of the game

    @property
    def plain(self) -> bool:
        """It differs from a new one in wear at most: any other of its item would do as well."""
        return self.name is None and not (
            self.enchantments or self.stored_enchantments or self.potion or self.digest
        )

    @property
    def keepsake(self) -> bool:
        """Named or enchanted. A potion's brew and a book's spell are what those items are."""
        return self.name is not None or bool(self.enchantments)

    @property
    def key(self) -> str:
        """As `give` takes it: `diamond`, or `bow[enchantments={power:2},damage=9]`.

        A digest stands as custom data, which tells stacks apart but cannot make one again.
        """
        listed = ",".join(f"{name}={value}" for name, value in self.components().items())
        return f"{self.item}[{listed}]" if listed else self.item

    @property
    def variant(self) -> "Stack":
        """One of it without its wear: what stays the same while it is used."""
        return _one(self.item) if self.plain else replace(self, count=1, damage=0, repair_cost=0)

    def same_item(self, other: "Stack") -> bool:
        """Whether the two differ in nothing but their count, and so merge if the item stacks."""
        if self.item != other.item or self.damage != other.damage:
            return False
        return self.repair_cost == other.repair_cost and self.variant == other.variant

    def enchantment(self, name: str) -> int:
        """The level of an enchantment, or 0."""
        return dict(self.enchantments).get(name, 0)

    def components(self) -> dict[str, str]:
        """Each as a command spells it."""
        spelt = {
            "enchantments": _spelt_levels(self.enchantments),
            "damage": self.damage,
            "custom_data": self.digest and f'{{digest:"{self.digest}"}}',
            "custom_name": self.name is not None and json.dumps(self.name, ensure_ascii=False),
            "potion_contents": self.potion and f"{{potion:{_spelt_id(self.potion)}}}",
            "repair_cost": self.repair_cost,
            "stored_enchantments": _spelt_levels(self.stored_enchantments),
        }
        return {name: str(value) for name, value in spelt.items() if value}


@lru_cache(maxsize=256)
def _one(item: str) -> Stack:
    """Asked for a whole backpack several times a second."""
    return Stack(item, 1)


def sharpness_bonus(weapon: Stack | None) -> float:
    """The damage that it adds to a charged blow."""
    level = weapon.enchantment("sharpness") if weapon else 0
    return 0.5 + 0.5 * level if level > 0 else 0.0


def is_bare(key: str) -> bool:
    """Whether a stack's key names an item and no component."""
    return "[" not in key


def variant_of(key: str) -> Stack:
    """The variant that a key spells. An owner may have edited it, so any text gives one."""
    item, _, listed = key.partition("[")
    spelt = dict(_COMPONENT.findall(listed))
    return Stack(
        item,
        1,
        enchantments=_read_levels(spelt.get("enchantments", "")),
        stored_enchantments=_read_levels(spelt.get("stored_enchantments", "")),
        potion=_read(rf"\{{potion:({_ID})", spelt.get("potion_contents", "")),
        name=_read(f"({_QUOTED})", spelt.get("custom_name", "")),
        digest=_read(rf"\{{digest:({_ID})", spelt.get("custom_data", "")) or "",
    )


def _read(pattern: str, spelt: str) -> str | None:
    found = re.match(pattern, spelt)
    return _read_id(found[1]) if found else None


def _read_levels(spelt: str) -> Levels:
    found = re.findall(rf"({_ID}):(-?\d{{1,10}})", spelt)
    return tuple((_read_id(name), int(level)) for name, level in found)


def _read_id(spelt: str) -> str:
    return str(json.loads(spelt)) if spelt.startswith('"') else spelt


def _spelt_levels(levels: Levels) -> str:
    listed = ",".join(f"{_spelt_id(name)}:{level}" for name, level in levels)
    return listed and f"{{{listed}}}"


def _spelt_id(name: str) -> str:
    """A data pack's has a namespace, and needs quotes."""
    return name if name.isidentifier() else json.dumps(name)


@dataclass(slots=True, eq=False)
class Window:
    id: int
    kind: str
    slots: list[Stack | None] = field(default_factory=list)
    properties: dict[int, int] = field(default_factory=dict)
    state_id: int = 0
    syncs: int = 0  # how many times the server has sent the whole window
    syncs_due: int = 0  # what that will be once every click so far is answered

    @property
    def storage(self) -> range:
        """The player's 36 slots, main then hotbar: none in a lectern, or before the first sync."""
        end = len(self.slots) - (self.kind in _ONE_SLOT_AFTER_STORAGE)
        return range(end - _STORAGE_SLOTS, end) if end >= _STORAGE_SLOTS else range(0)

    @property
    def carried(self) -> range:
        """The storage, and the off hand, which only the player's own window shows."""
        return range(self.storage.start, self.storage.stop + (self.kind == "player"))

    @property
    def hotbar(self) -> range:
        return self.storage[-_HOTBAR_SLOTS:]


class Inventory:
    """Updates may cross with closing their window. Those of the player's storage still count,
    as the server will not repeat them; the rest are ignored.
    """

    def __init__(self) -> None:
        self.player = Window(0, "player", [None] * PLAYER_SLOTS)
        self.open: Window | None = None
        self.cursor: Stack | None = None
        self.selected = 0
        self._closed: Window | None = None

    @property
    def window(self) -> Window:
        """The window that clicks go to."""
        return self.open or self.player

    @property
    def held(self) -> Stack | None:
        return self.player.slots[self.player.hotbar[self.selected]]

    @property
    def off_hand(self) -> Stack | None:
        return self.player.slots[OFF_HAND]

    def stacks(self) -> list[Stack]:
        """What is in storage and the off hand; not armour, the grid or the cursor."""
        slots = self.player.slots
        return [stack for slot in self.player.carried if (stack := slots[slot])]

    def counts(self) -> Counter[str]:
        """The same, by item."""
        counts: Counter[str] = Counter()
        for stack in self.stacks():
            counts[stack.item] += stack.count
        return counts

    def count(self, items: str | Collection[str]) -> int:
        wanted = (items,) if isinstance(items, str) else items
        return sum(count for item, count in self.counts().items() if item in wanted)

    def free_slots(self) -> int:
        return sum(self.player.slots[slot] is None for slot in self.player.storage)

    def open_window(self, id: int, kind: str) -> None:
        self.open, self._closed = Window(id, kind), None

    def close_window(self) -> None:
        self.open, self._closed = None, self.open or self._closed
        self.cursor = None

    def set_all(
        self, window_id: int, state_id: int, slots: Sequence[Stack | None], cursor: Stack | None
    ) -> None:
        window = self._by_id(window_id)
        if window is None:
            for slot, stack in enumerate(slots):
                self._set_late(window_id, slot, stack)
            return
        if window is self.player:  # its layout is fixed, however many slots a server sends
            window.slots[: len(slots)] = slots[:PLAYER_SLOTS]
        elif len(slots) == _CHEST_SLOTS.get(window.kind):  # Minestom leaves the player's part out
            window.slots[:] = *slots, *(self.player.slots[slot] for slot in self.player.storage)
        else:
            window.slots[:] = slots
        window.state_id = state_id
        window.syncs += 1
        self.cursor = cursor
        self._share_storage(window)

    def set_slot(self, window_id: int, state_id: int, slot: int, stack: Stack | None) -> None:
        window = self._by_id(window_id)
        if window is None:
            self._set_late(window_id, slot, stack)
        elif 0 <= slot < len(window.slots):
            window.slots[slot] = stack
            window.state_id = state_id
            self._share_storage(window)

    def _set_late(self, window_id: int, slot: int, stack: Stack | None) -> None:
        closed = self._closed
        if closed and closed.id == window_id and slot in closed.storage:
            self.player.slots[self.player.storage[closed.storage.index(slot)]] = stack

    def _by_id(self, window_id: int) -> Window | None:
        if window_id == self.player.id:
            return self.player
        return self.open if self.open and self.open.id == window_id else None

    def _share_storage(self, changed: Window) -> None:
        other = self.open if changed is self.player else self.player
        if other is not None:
            for source, target in zip(changed.storage, other.storage, strict=False):
                other.slots[target] = changed.slots[source]
