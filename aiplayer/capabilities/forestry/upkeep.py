"""Bringing the tree farm of a standing order up to size, so that no later round needs wild ones."""

import math
from typing import NamedTuple

from aiplayer.capabilities.farming.fields import bring_into_view
from aiplayer.capabilities.farming.new_land import base_of
from aiplayer.capabilities.forestry import saplings, tree_farm
from aiplayer.capabilities.forestry.felling import ForestryReason
from aiplayer.capabilities.forestry.sources import FARMED
from aiplayer.capabilities.forestry.woods import log_of, wood_of
from aiplayer.capabilities.sleep.indoors import monsters_are_out
from aiplayer.planning.goals import members
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import tolerating
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_FOR_ITSELF = 16  # logs, for tools and fuel
_BETWEEN_ROUNDS = 10 * MINUTE

_NOT_BEFORE = PerDimension[int](int)


class FarmUpkeep(NamedTuple):
    logs: frozenset[str]
    size: int  # trees

    def is_due(self, actor: Actor) -> bool:
        """Not before the order has had to fell a tree."""
        if actor.world.tick < _NOT_BEFORE.of(actor):
            return False
        is_safe = not monsters_are_out(actor)
        begun = len(self._living(actor))
        return bool(is_safe and begun and (begun < self.size or tree_farm.gaps(actor)))

    async def run(self, actor: Actor) -> None:
        """The saplings that it has to spare go first, and then wild trees are taken in."""
        if not self.is_due(actor):
            return
        base = base_of(actor)
        middle = min(self._living(actor), key=lambda spot: math.dist(spot, base))
        await bring_into_view(actor, middle)
        await tree_farm.fill_gaps(actor)
        for sapling, count in saplings.held(actor).most_common():
            if log_of(wood_of(sapling)) in self.logs and (lacking := self._lacking(actor)) > 0:
                trees = min(count, lacking)
                spots = await saplings.choose_spots(actor, sapling, middle, trees, at_home=False)
                tree_farm.add_spots(actor, sapling, spots)
                await saplings.plant(actor, sapling, spots)
        if (lacking := self._lacking(actor)) > 0:
            with tolerating(ForestryReason.NO_TREES):
                await tree_farm.take_in_wild_trees(actor, self.logs, lambda taken: taken >= lacking)
        _NOT_BEFORE.set(actor, actor.world.tick + _BETWEEN_ROUNDS)

    def _lacking(self, actor: Actor) -> int:
        return self.size - len(self._living(actor))

    def _living(self, actor: Actor) -> list[Pos]:
        """With those that are out of view, and the spots that only lack a sapling."""
        return [
            spot
            for spot, sapling in tree_farm.spots(actor).items()
            if log_of(wood_of(sapling)) in self.logs
            if saplings.is_planted(actor, spot, sapling)
            or saplings.is_bare(actor, spot)
            or not actor.terrain.loaded(*spot[::2])
        ]


def upkeep_for(data: GameData, item: str, count: int) -> FarmUpkeep | None:
    logs = members(data, item) & {log_of(wood) for wood in FARMED}
    return FarmUpkeep(frozenset(logs), tree_farm.size_for(count + _FOR_ITSELF)) if logs else None
