"""The owner fills chests and looks into them by hand, as Pumpkin has no command for either."""

from collections import Counter
from dataclasses import dataclass

from aiplayer.client.body import Click
from aiplayer_world.geometry import Face, centre
from tests.support.processes import until

_ANSWER_S = 20


@dataclass(frozen=True)
class Chest:
    """Items are counted by their keys. Its sign stands on the side towards the owner."""

    holds: dict
    is_to_hold: dict
    sign: str = ""


class Storekeeper:
    """For chests in reach of the middle of the yard, where the owner stands."""

    def __init__(self, owner, yard, sleep):
        self._owner, self._yard, self._sleep = owner, yard, sleep

    async def stock(self, at, chest):
        client, name = self._owner.client, self._owner.name
        for key, count in chest.holds.items():
            item, _, enchantment = key.removesuffix("}]").partition("[enchantments={")
            await self._yard.run(f"give {name} minecraft:{item} {count}")
            if enchantment:  # it goes on what is in the hand, so it is listed first
                await self._yard.run(f"enchant {name} minecraft:{enchantment.replace(':', ' ')}")
        window = await self._open(at)
        for slot in window.storage:
            if window.slots[slot]:
                client.body.click(slot, 0, Click.SHIFT)
        await until(lambda: not any(window.slots[slot] for slot in window.storage), _ANSWER_S)
        client.body.close_window()
        if chest.sign:
            await self._write(at, chest.sign)

    async def _write(self, at, words):
        x, y, z = self._yard.place((at[0], at[1], at[2] - 1))
        lines = {"text1": words, "text2": "", "text3": "", "text4": "", "isFrontText": True}
        self._owner.client.body._send(
            "update_sign", {"location": {"x": x, "y": y, "z": z}, **lines}
        )
        await self._sleep(0.2)

    async def contents(self, at):
        window, counts = await self._open(at), Counter()
        for stack in filter(None, window.slots[: window.storage.start]):
            counts[stack.key] += stack.count
        self._owner.client.body.close_window()
        return dict(counts)

    async def _open(self, at):
        client, pos = self._owner.client, self._yard.place(at)
        client.body.look_at(centre(pos))
        await self._sleep(0.3)
        client.body.use_on_block(pos, Face.NORTH, centre(pos))
        inventory = client.world.inventory
        await until(lambda: inventory.open and inventory.open.syncs, _ANSWER_S)
        return inventory.open
