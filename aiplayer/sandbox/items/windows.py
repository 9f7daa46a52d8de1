"""Keeps a client's windows in step with the menus behind them, the way vanilla does."""

from functools import cache
from typing import Any

from aiplayer.sandbox.experience import rewards
from aiplayer.sandbox.items.backpack import CHEST_SLOTS, HOTBAR, MAIN, OFF_HAND
from aiplayer.sandbox.items.clicks import BadClick, Menu
from aiplayer.sandbox.items.components import components_of
from aiplayer.sandbox.items.containers import ENDER_CHEST, is_shulker_box, is_store
from aiplayer.sandbox.items.furnace import FURNACES, RESULT, Furnace
from aiplayer.sandbox.items.menus import (
    ChestMenu,
    CraftingMenu,
    FurnaceMenu,
    PlayerMenu,
    SmithingMenu,
    StonecutterMenu,
)
from aiplayer.sandbox.items.slots import Slot
from aiplayer.sandbox.player_connection import Fields, PlayerConnection
from aiplayer.sandbox.view.fields import slot
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_BENCHES = ("crafting_table", "stonecutter", "smithing_table")  # They keep nothing.
_TITLES = {  # by the block, or else by the kind of window
    **{"barrel": "barrel", ENDER_CHEST: "enderchest", "shulker_box": "shulkerBox"},
    **{"generic_9x3": "chest", "generic_9x6": "chestDouble", "smithing": "upgrade"},
}
_GRID_SLOTS = {"player": 4, "crafting": 9}
_UNKNOWN = Stack("", 0)  # equal to no real slot, so the real one is sent


@cache
def stations(data: GameData) -> list[str]:
    """The blocks that have a window."""
    return [*_BENCHES, *FURNACES, ENDER_CHEST, *filter(is_store, data.blocks.by_name)]


class _Window:
    """A menu, and what the client is believed to show of it."""

    def __init__(self, window_id: int, menu: Menu) -> None:
        self.id = window_id
        self.menu = menu
        self.state_id = 0
        self.slots: list[Stack | None] = []
        self.cursor: Stack | None = None
        self.properties: dict[int, int] = {}

    def next_state(self) -> dict[str, int]:
        self.state_id = (self.state_id + 1) % 32768
        return {"windowId": self.id, "stateId": self.state_id}


class Windows:
    def __init__(self, seat: PlayerConnection) -> None:
        self._seat = seat
        self._data = seat.level.data
        self._backpack = seat.player.backpack
        self._own = self._window = _Window(0, PlayerMenu(self._data, self._backpack))
        self._station: dict[Pos, str] = {}  # the blocks behind the open window
        self._last_id = 0
        self._taken_away: int | None = None  # Clicks in this window may still be on their way.

    def tick(self) -> None:
        if self._station and not self._at_station():
            self.take_away()
        self._send_changes()

    def _at_station(self) -> bool:
        seat = self._seat
        extra = 3 if seat.features.reach_to_box else 2
        return all(
            seat.level.terrain.name(pos) == name and seat.reaches(pos, extra)
            for pos, name in self._station.items()
        )

    def send_all(self) -> None:
        window = self._window
        window.slots, window.cursor = list(window.menu.slots), self._backpack.cursor
        items = [slot(self._data, stack) for stack in window.slots]
        cursor = slot(self._data, window.cursor)
        self._seat.send(
            "window_items", {**window.next_state(), "items": items, "carriedItem": cursor}
        )
        window.properties = {}
        self._send_properties()

    def open_station(self, pos: Pos) -> None:
        seat, name = self._seat, self._seat.level.terrain.name(pos)
        containers = seat.level.containers
        if (name not in _BENCHES and seat.barred(pos)) or containers.blocked(pos):
            return
        self.leave_station()
        menu = self._menu(pos, name)
        title = _TITLES.get(name) or _TITLES.get(menu.kind, menu.kind)
        self._last_id = self._last_id % 100 + 1
        self._window = _Window(self._last_id, menu)
        self._station = dict.fromkeys(containers.open(pos), name)
        seat.send(
            "open_window",
            {
                "windowId": self._last_id,
                "inventoryType": self._data.menus.index(menu.kind),
                "windowTitle": seat.text({"translate": f"container.{title}"}),
            },
        )
        self.send_all()

    def _menu(self, pos: Pos, name: str) -> Menu:
        data, backpack, containers = self._data, self._backpack, self._seat.level.containers
        if name in FURNACES:
            return FurnaceMenu(data, backpack, containers.furnace(pos))
        if name == "crafting_table":
            return CraftingMenu(data, backpack)
        if name == "stonecutter":
            return StonecutterMenu(data, backpack, self._seat.features)
        if name == "smithing_table":
            return SmithingMenu(data, backpack)
        if name == ENDER_CHEST:
            own = [Slot(data, backpack.ender_chest, index) for index in range(CHEST_SLOTS)]
            return ChestMenu(data, backpack, own)
        kind = "shulker_box" if is_shulker_box(name) else None
        return ChestMenu(data, backpack, containers.slots(pos), kind)

    def close(self, leaving: bool = False) -> None:
        """The grid and cursor go back to the player, and what does not fit is thrown.

        As in vanilla, all of it is thrown when the player is `leaving`.
        """
        window = self._window
        self._throw(window.menu.close(stow=not leaving))
        if leaving:
            self._throw(self._own.menu.close(stow=False))
        if self._station:
            self._own.slots[MAIN.start : HOTBAR.stop] = window.slots[-36:]
        self._own.cursor = None
        self._seat.level.containers.close(self._station)
        self._window, self._station = self._own, {}

    def leave_station(self) -> None:
        if self._station:
            self.take_away()

    def take_away(self) -> None:
        """Closes the window from the server's side."""
        if self._station:
            self._taken_away = self._window.id
            self._seat.send("close_window", {"windowId": self._window.id})
        self.close()

    def select(self, fields: Fields) -> None:
        if 0 <= fields["slotId"] < 9:
            self._backpack.selected = fields["slotId"]
        else:
            self._seat.flag("hotbar", f"there is no hotbar slot {fields['slotId']}")

    def drop_held(self, whole: bool) -> None:
        backpack = self._backpack
        if backpack.held and (stack := backpack.take_held(backpack.held.count if whole else 1)):
            self._throw([stack])
            # The client has taken it from its own hand, and gets no echo.
            first = len(self._window.slots) - 9 if self._station else HOTBAR.start
            self._window.slots[first + backpack.selected] = backpack.held

    def swap_hands(self) -> None:
        self._backpack.swap_held(OFF_HAND)

    def press(self, fields: Fields) -> None:
        if self._is_open(fields["windowId"]):
            try:
                self._window.menu.press(fields["enchantment"])
            except BadClick as error:
                self._seat.flag("click", str(error))
            self._send_changes()

    def _is_open(self, window_id: int) -> bool:
        if window_id not in (self._window.id, self._taken_away):
            self._seat.flag("click", f"window {window_id} is not open")
        return window_id == self._window.id

    def click(self, fields: Fields) -> None:
        window = self._window
        if not self._is_open(fields["windowId"]):
            return
        grid = slice(1, 1 + _GRID_SLOTS.get(window.menu.kind, 0))
        before = window.menu.slots[grid]
        furnace = self._furnace()
        result = furnace and furnace.slots[RESULT]
        try:
            self._throw(window.menu.click(fields["slot"], fields["mouseButton"], fields["mode"]))
        except BadClick as error:
            self._seat.flag("click", str(error))
        if furnace and furnace.slots[RESULT] != result:
            orbs = self._seat.level.drops.orbs
            points = rewards.for_smelting(furnace.unrewarded, orbs.rng)
            orbs.award(self._seat.player.motion.position, points)
        if fields["stateId"] != window.state_id:
            self.send_all()
            return
        self._believe(fields)
        if window.menu.slots[grid] != before:
            window.slots[0] = _UNKNOWN  # Vanilla sends the result after each change of the grid.
        self._send_changes()

    def _furnace(self) -> Furnace | None:
        return next(map(self._seat.level.furnaces.get, self._station), None)

    def _believe(self, click: Fields) -> None:
        """Notes what the client says that it now shows."""
        window, slots = self._window, self._window.menu.slots
        for change in click["changedSlots"]:
            if 0 <= (index := change["location"]) < len(slots):
                window.slots[index] = self._shown(change["item"], slots[index])
        window.cursor = self._shown(click["cursorItem"], self._backpack.cursor)

    def _shown(self, claim: dict[str, Any] | None, real: Stack | None) -> Stack | None:
        if not claim or not claim.get("itemCount"):
            return None
        if real is None or components_of(real):  # They travel as hashes, which are not compared.
            return _UNKNOWN
        same_item = claim["itemId"] == self._data.items.by_name[real.item].id
        return real if same_item and claim["itemCount"] == real.count else _UNKNOWN

    def _throw(self, stacks: list[Stack]) -> None:
        for stack in stacks:
            self._seat.level.drops.throw(self._seat.player, stack)

    def _send_changes(self) -> None:
        seat, window = self._seat, self._window
        slots = window.menu.slots
        if slots != window.slots:
            for index, (stack, shown) in enumerate(zip(slots, window.slots, strict=True)):
                if stack != shown:
                    item = slot(self._data, stack)
                    seat.send("set_slot", {**window.next_state(), "slot": index, "item": item})
            window.slots = list(slots)
        if self._backpack.cursor != window.cursor:
            window.cursor = self._backpack.cursor
            item = slot(self._data, window.cursor)
            if seat.features.cursor_packet:
                seat.send("set_cursor_item", {"contents": item})
            else:
                seat.send(
                    "set_slot", {**window.next_state(), "windowId": -1, "slot": -1, "item": item}
                )
        self._send_properties()

    def _send_properties(self) -> None:
        window = self._window
        for key, value in window.menu.properties.items():
            if window.properties.get(key) != value:
                window.properties[key] = value
                self._seat.send(
                    "craft_progress_bar", {"windowId": window.id, "property": key, "value": value}
                )
