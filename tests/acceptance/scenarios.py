"""What the owner whispers, and what the server must then see in the owner's inventory."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from twisted.internet.threads import deferToThread

from tests.acceptance.inventory import read_inventory
from tests.support.processes import until

_DELIVERED = r"^Delivered|已交给你"
_GAVE_UP = r"^I (could not|cannot|did not)|^没能完成|做不了|没听懂"


@dataclass(frozen=True)
class Scenario:
    order: str
    minutes: float
    goods: dict = field(default_factory=dict)
    reply: str = _DELIVERED


SCENARIOS = {
    "status": Scenario("ai status", 0.5, reply=r"idle at -?\d+ -?\d+ -?\d+"),
    "dirt": Scenario("get 3 dirt", 3, {"dirt": 3}),
    "stone-pickaxe": Scenario("make me a stone pickaxe", 8, {"stone_pickaxe": 1}),
    "iron-pickaxe": Scenario("make me an iron pickaxe", 15, {"iron_pickaxe": 1}),
    "gold-ingots": Scenario("帮我挖两块金锭", 25, {"gold_ingot": 2}),
}


class Stage:
    """An owner and a bot that have both joined, and the console of their server."""

    def __init__(self, rcon, owner, bot_name):
        self._rcon, self._owner, self._bot = rcon, owner, bot_name

    async def play(self, scenario, gifts=()):
        """Whether it passed, and what was seen."""
        await self._reset(gifts)
        reply = await self._order(scenario)
        held = await self._inventory(self._owner.name)
        delivered = all(held[item] == count for item, count in scenario.goods.items())
        passed = delivered and bool(re.search(scenario.reply, reply))
        return passed, f"{reply} By the server, {self._owner.name} holds {dict(held)}."

    async def _reset(self, gifts):
        for player in (self._owner.name, self._bot):
            await self._run(f"gamemode survival {player}")
            await self._run(f"clear {player}")
            if held := await self._inventory(player):
                raise ValueError(f"After `clear`, {player} still holds {dict(held)}.")
        for item, count in gifts:
            await self._run(f"give {self._bot} minecraft:{item} {count}")

    async def _order(self, scenario):
        """The bot's last word on the order."""
        heard, ending = self._owner.heard, re.compile(f"{scenario.reply}|{_GAVE_UP}")

        def last_word():
            return next(
                (w.text for w in heard if w.sender == self._bot and ending.search(w.text)), ""
            )

        heard.clear()
        self._owner.whisper(self._bot, scenario.order)
        with suppress(TimeoutError):
            return await until(last_word, 60 * scenario.minutes)
        self._owner.whisper(self._bot, "stop")
        return f"No outcome within {scenario.minutes} minutes."

    async def _inventory(self, player):
        return read_inventory(await self._run(f"data get entity {player}"))

    def _run(self, command):
        return deferToThread(self._rcon.run, command)
