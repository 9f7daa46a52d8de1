"""How long a plan's digging takes with the tools at hand, each for as long as it lasts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil, sqrt

from aiplayer.planning.resolver.situation import LentTool
from aiplayer.planning.resolver.steps import TABLE, Step
from aiplayer.planning.resolver.table_stops import dig_between_crafts
from aiplayer_world.digging import dig_ticks
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack

_DIGGERS = ("axe", "shovel", "pickaxe")
_REPLACEMENT = "stone_pickaxe"  # for one that wears out in a tunnel
_BEST_MADE = "diamond_pickaxe"
_CLICKS = 6  # ticks for a craft, at a station that stands
_TABLE_STOP = 30  # to set a table up and pick it up, besides breaking it
_FURNACE_STOP = 100  # the same for a furnace, which has to be made and emptied too
_CLIMB = 100  # out of a quarry for more wood, and down again
_WAY_UP = 800  # from a mine, with the goods
_NEW_PICKAXE = 100  # to break off in a tunnel and make one


class Toolbelt:
    """The uses that are left of each digging tool, as a plan's steps are gone through."""

    def __init__(
        self,
        data: GameData,
        held: Mapping[str, int],
        wear: Mapping[str, int],
        spared: Collection[str],
        speed: float = 1,
        lent: Sequence[LentTool] = (),
    ) -> None:
        self._data = data
        self._spared = spared  # those that are ordered stay new
        self._speed = speed  # of all digging, by effects and the server's attributes
        self._lent = {each.stack: each.blocks for each in lent}
        self._uses: dict[str, float] = {}
        self._tunnelled = 0.0  # blocks, with pickaxes that no plan has made
        for item, count in held.items():
            self.add(item, count, wear.get(item, 0))

    def add(self, item: str, count: int, worn: int = 0) -> None:
        kind = self._data.items.by_name.get(item)
        if kind and kind.tool and kind.tool.kind in _DIGGERS and item not in self._spared:
            self._uses[item] = self._uses.get(item, 0) + count * kind.durability - worn

    def times(self, steps: Sequence[Step], goods: Collection[str], loads: float) -> list[float]:
        """The ticks of each step, with the digging for the goods done so many times over."""
        times, at_a_table, below, deep = [], False, False, False
        for at, step in enumerate(steps):
            if step.action == "craft":
                ticks: float = _CLICKS
                if step.station == TABLE and not at_a_table:
                    at_a_table = True
                    ticks += _TABLE_STOP
            elif step.action == "cook":  # shared among as many furnaces as pay
                ticks = min(step.ticks, 2 * sqrt(step.ticks * _FURNACE_STOP))
            else:
                ticks = self._dig(step, loads if step.item in goods else 1)
                stays = at_a_table and dig_between_crafts(steps[at:]) is step
                ticks += self._wear_out(TABLE, 1, None) if at_a_table and not stays else 0
                ticks += _CLIMB if below and not step.underground else 0
                ticks += _WAY_UP if step.tunnels and not deep else 0
                at_a_table, below, deep = stays, step.underground, deep or step.tunnels
            times.append(ticks)
            self.add(step.item, step.count)
        if at_a_table:
            times[-1] += self._wear_out(TABLE, 1, None)
        return times

    def work(self, steps: Sequence[Step], planned: Collection[str | None] = ()) -> list[Step]:
        """The steps, with a quicker tool named for as much of each as it lasts."""
        counted_on = {*planned, *(step.tool for step in steps)}  # their wear is planned for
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
                self._dig(left)  # for the wear; what that costs is added once, by `times`
                named.append(left)
            self.add(step.item, step.count)
        return named

    def _quickest(self, step: Step, counted_on: Collection[str | None]) -> str | None:
        data = self._data
        block = next((block for block in step.digs if block in step.blocks), None)
        if block is None or step.consumes or step.lent:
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
        if step.lent:  # no tool that it could make is weighed against an owner's own
            return step.ticks * loads
        data, ticks = self._data, 0.0
        for block, count in step.digs.items():
            ticks -= count * _ticks(data, block, step.tool)  # as the estimate has it
            count *= loads
            if block not in step.blocks:  # a tunnel, which even Silk Touch digs
                spent, count = self._with_lent_tools(block, count)
                ticks += spent
            needed = block in step.blocks and not _outdoes(data, block, step.tool, _REPLACEMENT)
            ticks += self._wear_out(block, count, step.tool if needed else _REPLACEMENT)
        return max(step.ticks + ticks / self._speed, 0)

    def _with_lent_tools(self, block: str, count: float) -> tuple[float, float]:
        """The ticks that they take for as many as they last, and the blocks that are left."""
        ticks = 0.0
        for tool, blocks in self._lent.items():
            each = dig_ticks(self._data, block, tool)
            if each <= _ticks(self._data, block, _BEST_MADE):
                dug = min(count, blocks)
                self._lent[tool] -= dug
                ticks, count = ticks + dug * each, count - dug
        return ticks, count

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
        return ticks + count * slowest + self._replacements(last_resort, count)

    def _replacements(self, tool: str | None, blocks: float) -> float:
        """The ticks for making the pickaxes that wear out unplanned."""
        if tool != _REPLACEMENT:
            return 0
        life, before = self._data.items.by_name[tool].durability, self._tunnelled
        self._tunnelled += blocks
        return _NEW_PICKAXE * (ceil(self._tunnelled / life) - ceil(before / life))


def _outdoes(data: GameData, block: str, tool: str | None, plain: str) -> bool:
    """Whether the tool is a better pickaxe than the block needs."""
    quicker = _ticks(data, block, tool) < _ticks(data, block, plain)
    return quicker and not data.can_harvest(None, block) and data.can_harvest(plain, block)


@lru_cache(maxsize=2048)
def _ticks(data: GameData, block: str, tool: str | None) -> float:
    return dig_ticks(data, block, Stack(tool, 1) if tool else None)
