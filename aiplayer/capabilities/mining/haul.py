"""What a gathering step is after, and how much of it is held or lies ready."""

import math

import numpy as np
from numpy.typing import NDArray

from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.inventory.collect import collect, drops_of
from aiplayer_pathfinding.mining.deposits import deposit_of
from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import Drop, GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.loot import drop_table

_BARREN_BLOCKS = 8  # of a kind that always drops; more of one that does so by chance
_IN_PASSING = 60  # ticks, after which a drop that has not been walked over needs fetching
_DEARER = 1.5  # than a new block, that a drop of common rock may be
_WORTH_GLEANING = 40  # ticks of walking
_FALLING = 30  # ticks, from the top of a tree


class Haul:
    def __init__(self, actor: Actor, step: Step) -> None:
        self._actor = actor
        self.step = step
        self.deposit = deposit_of(step.blocks)
        self._drops = _drops_wanted(actor.data, step)
        self.states = _yielding_states(actor.data, self._drops)
        self._began = actor.world.tick
        self._wanted = self.held() + step.count
        self._collected = self.held()
        self.struck = False  # whether any of the blocks has been broken
        self.quarry: Pos | None = None  # where the pit that it works in was begun
        self.broken = 0  # since the last gain

    def held(self) -> int:
        return self._actor.inventory.count(self.step.accepts)

    def enough(self) -> bool:
        return self.held() >= self._wanted

    def short(self) -> int:
        """How many items are yet to be dug, with those that lie about counted as had."""
        lying = sum(drop.item.count if drop.item else 1 for drop in self.lying())
        return self._wanted - self.held() - lying

    def blocks_short(self) -> int:
        """A few diamonds for a pickaxe are best dug where the order's will be."""
        ordered = sum(self._actor.ordered[item] for item in self.step.accepts) - self.held()
        short = max(self.short(), ordered if self.deposit else 0)
        each = max([1.0, *(drop.mean for _, drop in self._drops)])
        return max(math.ceil(short / each), 1)

    def is_quarry(self, pos: Pos) -> bool:
        return bool(self.states[self._actor.terrain.get(*pos)])

    def is_barren(self) -> bool:
        """So many blocks without a single item is not bad luck."""
        chance = min((drop.chance for _, drop in self._drops if drop.chance), default=1.0)
        return self.broken >= _BARREN_BLOCKS / chance

    def lying(self) -> list[Entity]:
        return drops_of(self._actor, self.step.accepts, self._began)

    def fresh(self) -> list[Entity]:
        """The drops to be walked over while the next block is dug."""
        return [drop for drop in self.lying() if self._age(drop) < _IN_PASSING]

    def is_strewn(self) -> bool:
        """Whether a drop has been missed in passing."""
        return any(self._age(drop) > _FALLING for drop in self.lying())

    async def collect(self) -> None:
        """While a quarry yields, a drop on a ledge is left: the way to it would spoil the floor."""
        actor, worth = self._actor, math.inf
        if self.quarry and self.step.underground and self.held() > self._collected:
            worth = _DEARER * min(map(actor.grid.dig_cost, self.step.blocks))
        await collect(actor, self.step.accepts, self._began, self.enough, worth)
        self._collected = self.held()

    async def glean(self) -> None:
        """Once there is enough: the rest of the last trunk, which would otherwise lie about."""
        with tolerating(Reason.FULL):
            await collect(self._actor, self.step.accepts, self._began, worth=_WORTH_GLEANING)

    def _age(self, drop: Entity) -> int:
        return self._actor.world.tick - drop.born


def _drops_wanted(data: GameData, step: Step) -> list[tuple[str, Drop]]:
    drops = (
        (block, drop)
        for block in sorted(step.blocks)
        for drop in drop_table(data, block, step.lent)
    )
    return [(block, drop) for block, drop in drops if drop.item in step.accepts]


def _yielding_states(data: GameData, drops: list[tuple[str, Drop]]) -> NDArray[np.bool_]:
    """Only a ripe bush has berries, and only the lower half of a tall flower has the flower."""
    states = np.zeros(len(data.blocks.type_of), np.bool_)
    for block, drop in drops:
        kind = data.blocks.by_name[block]
        for state in range(kind.min_state, kind.max_state + 1):
            states[state] |= drop.when.items() <= data.blocks.properties(state).items()
    return states
