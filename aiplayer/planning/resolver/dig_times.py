"""How long a plan's digging takes with the tools at hand, each for as long as it lasts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil

from aiplayer.planning.resolver.steps import Step
from aiplayer_world.digging import dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

_DIGGERS = ("axe", "shovel", "pickaxe")
_REPLACEMENT = "stone_pickaxe"  # for one that wears out in a tunnel


class Kit:
    """The uses that are left of each digging tool, as a plan's steps are gone through."""

    def __init__(
        self,
        data: GameData,
        held: Mapping[str, int],
        wear: Mapping[str, int],
        spared: Collection[str],
    ) -> None:
        self._data = data
        self._spared = spared  # those that are ordered stay new
        self._uses: dict[str, float] = {}
        for item, count in held.items():
            self.add(item, count, wear.get(item, 0))

    def add(self, item: str, count: int, worn: int = 0) -> None:
        kind = self._data.items.by_name.get(item)
        if kind and kind.tool and kind.tool.kind in _DIGGERS and item not in self._spared:
            self._uses[item] = self._uses.get(item, 0) + count * kind.durability - worn

    def time(self, steps: Sequence[Step], loads: float = 1) -> float:
        """The ticks for these steps, with their digging done so many times over."""
        ticks = 0.0
        for step in steps:
            ticks += self._dig(step, loads)
            self.add(step.item, step.count)
        return ticks

    def work(self, steps: Sequence[Step]) -> list[Step]:
        """The steps, with a quicker tool named for as much of each as it lasts."""
        counted_on = {step.tool for step in steps}  # their wear is planned for already
        named = []
        for step in steps:
            left = step
            while left.count and (tool := self._quickest(left, counted_on)):
                helped = sum(n for block, n in left.digs.items() if self._helps(tool, block))
                count = min(left.count, int(left.count * (self._uses[tool] - 1) / ceil(helped)))
                if count > 0:
                    part, left = left.part(count), left.part(left.count - count)
                    named.append(replace(part, ticks=self._dig(part), tool=tool, wear=0.0))
                if left.count:
                    self._uses[tool] = 0
            if left.count:
                named.append(replace(left, ticks=self._dig(left)))
            self.add(step.item, step.count)
        return named

    def _quickest(self, step: Step, counted_on: Collection[str | None]) -> str | None:
        data = self._data
        block = next((block for block in step.digs if block in step.blocks), None)
        if block is None or step.consumes:
            return None
        tools = (tool for tool, uses in self._uses.items() if uses > 0 and tool not in counted_on)
        able = (tool for tool in tools if all(data.can_harvest(tool, b) for b in step.blocks))
        return min(
            (tool for tool in able if _ticks(data, block, tool) < _ticks(data, block, step.tool)),
            key=lambda tool: (_ticks(data, block, tool), tool),
            default=None,
        )

    def _helps(self, tool: str, block: str) -> bool:
        return _ticks(self._data, block, tool) < _ticks(self._data, block, None)

    def _dig(self, step: Step, loads: float = 1) -> float:
        data, ticks = self._data, step.ticks
        for block, count in step.digs.items():
            if block in step.blocks:  # the estimate has counted on the step's own tool
                ticks -= count * _ticks(data, block, step.tool)
            needed = block in step.blocks and not _outdoes(data, block, step.tool, _REPLACEMENT)
            ticks += self._wear_out(block, count * loads, step.tool if needed else _REPLACEMENT)
        return max(ticks, 0)

    def _wear_out(self, block: str, count: float, last_resort: str | None) -> float:
        """The ticks for so many blocks, the quickest tool first."""
        data, ticks = self._data, 0.0
        slowest = _ticks(data, block, last_resort)
        able = (tool for tool in self._uses if data.can_harvest(tool, block))
        for each, tool in sorted((_ticks(data, block, tool), tool) for tool in able):
            if each < slowest or tool == last_resort:
                dug = min(count, max(self._uses[tool], 0))
                self._uses[tool] -= dug
                ticks, count = ticks + dug * each, count - dug
        return ticks + count * slowest


def _outdoes(data: GameData, block: str, tool: str | None, plain: str) -> bool:
    """Whether the tool is a better pickaxe than the block needs."""
    quicker = _ticks(data, block, tool) < _ticks(data, block, plain)
    return quicker and not data.can_harvest(None, block) and data.can_harvest(plain, block)


@lru_cache(maxsize=2048)
def _ticks(data: GameData, block: str, tool: str | None) -> float:
    return dig_ticks(data, block, Stack(tool, 1) if tool else None)
