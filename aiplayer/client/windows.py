"""Window packets become the inventory."""

from loguru import logger

from aiplayer.client.context import ConnectionContext, Fields, WorldHandlers
from aiplayer.client.slots import read_slot
from aiplayer_world.state import World

# Window ids -1 and -2, which 1.20.5 to 1.21.1 send as an unsigned byte.
_CURSOR = (-1, 255)
_BACKPACK = (-2, 254)
# The backpack counts hotbar, main, feet to head, off hand; the player window does not.
_WINDOW_SLOT = dict(enumerate([*range(36, 45), *range(9, 36), 8, 7, 6, 5, 45]))
_SLOT_PACKETS = frozenset({"window_items", "set_slot", "set_player_inventory", "set_cursor_item"})


class Windows:
    def __init__(self, context: ConnectionContext) -> None:
        self._context = context
        self._registries = context.registries
        self._send = context.send
        self.readable = True  # false from a lost slot packet until a whole window is read

    @property
    def handlers(self) -> WorldHandlers:
        return {
            "open_window": self._open,
            "close_window": lambda world, _: world.inventory.close_window(),
            "window_items": self._all_slots,
            "set_slot": self._one_slot,
            "set_cursor_item": lambda world, fields: self._cursor(world, fields["contents"]),
            "set_player_inventory": lambda world, fields: self._backpack_slot(
                world, fields["slotId"], fields["contents"]
            ),
            "craft_progress_bar": self._property,
            "held_item_slot": self._selected,
        }

    def lost(self, packet: str | None) -> bool:
        """Note an undecodable packet. True if it held slots, and so has been reported here."""
        if packet not in _SLOT_PACKETS:
            return False
        world = self._context.world
        if world and world.inventory.open and not world.inventory.open.syncs:
            # The backpack was readable until now, and must stay in use once this is closed.
            logger.warning("A container holds an item that cannot be read, and is left alone.")
            return True
        if self.readable:
            logger.warning(
                "The inventory holds an item that cannot be read ({}). "
                "The bot will click nothing until the server sends a window that it can read.",
                packet,
            )
        self.readable = False
        return True

    def _open(self, world: World, fields: Fields) -> None:
        menus, number = world.data.menus, fields["inventoryType"]
        kind = menus[number] if 0 <= number < len(menus) else "unknown"
        world.inventory.open_window(fields["windowId"], kind)

    def _all_slots(self, world: World, fields: Fields) -> None:
        slots = [read_slot(slot, self._registries) for slot in fields["items"]]
        cursor = read_slot(fields["carriedItem"], self._registries)
        world.inventory.set_all(fields["windowId"], fields["stateId"], slots, cursor)
        self.readable = True

    def _one_slot(self, world: World, fields: Fields) -> None:
        window = fields["windowId"]
        if window in _CURSOR:
            self._cursor(world, fields["item"])
        elif window in _BACKPACK:
            self._backpack_slot(world, fields["slot"], fields["item"])
        else:
            stack = read_slot(fields["item"], self._registries)
            world.inventory.set_slot(window, fields["stateId"], fields["slot"], stack)

    def _cursor(self, world: World, slot: Fields) -> None:
        world.inventory.cursor = read_slot(slot, self._registries)

    def _backpack_slot(self, world: World, number: int, slot: Fields) -> None:
        if number in _WINDOW_SLOT:
            inventory, stack = world.inventory, read_slot(slot, self._registries)
            inventory.set_slot(0, inventory.player.state_id, _WINDOW_SLOT[number], stack)

    def _property(self, world: World, fields: Fields) -> None:
        window = world.inventory.window
        if window.id == fields["windowId"]:
            window.properties[fields["property"]] = fields["value"]

    def _selected(self, world: World, fields: Fields) -> None:
        """Repeated to the server, where a choice of ours may since have replaced its own."""
        slot = fields["slot"]
        if 0 <= slot <= 8 and slot != world.inventory.selected:
            world.inventory.selected = slot
            self._send("held_item_slot", {"slotId": slot})
