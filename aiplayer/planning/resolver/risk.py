"""What monsters are expected to cost a plan, in ticks, and how much of that gear takes away."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_costs import search_ticks, ticks_each
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData
from aiplayer_world.ticks import MINUTE

SHIELD = "shield"
_DAY = 20 * MINUTE

# Ticks between two deaths on Normal, with a stone sword and no armour. A search for ore by sight
# keeps to the rock too, but cannot always: the ore that it sees may lie in a cave's wall.
_SEARCHING, _TUNNELLING, _AT_NIGHT = 80 * MINUTE, 100 * MINUTE, 25 * MINUTE
_HARSHNESS = {"easy": 0.4, "normal": 1.0, "hard": 2.0}
_WAY_BACK = 3 * MINUTE  # from the spawn to what a death has scattered
_LOST = 0.5  # of what was carried, the share that is not found again
_MOST_AT_STAKE = 20 * MINUTE  # of work, as more would be banked
_PICKAXE = "iron_pickaxe"
_JOBS_SERVED = 2.5  # gear outlasts the job that it is made for

_PER_POINT = 0.036  # the game's 4% of a blow for each point of armour, less for a heavy one
_BLOWS = 3  # a death takes a run of bad luck, so its chance falls faster than the damage does
_BEHIND_A_SHIELD = 0.7
_STONE_SWORD, _FIST = 8.0, 2.0  # health a second
_MOST_BLOWS = 2  # a second: a mob is proof against the next for 10 ticks


@dataclass(frozen=True, slots=True)
class Danger:
    difficulty: str = "peaceful"
    time_of_day: int = 0
    by_sight: bool = False
    gear: frozenset[str] = frozenset()  # the sound armour, shield and weapons that it has
    carried: float = 0  # the ticks that what it carries took to get

    @property
    def is_none(self) -> bool:
        return self.difficulty == "peaceful"

    def loss(
        self, data: GameData, timed: Iterable[tuple[Step, float]], gear: Collection[str] = ()
    ) -> float:
        """Over steps of these lengths, with that gear too. What they make serves from then on."""
        if self.is_none:
            return 0.0
        held, elapsed, loss, below = {*self.gear, *gear}, 0.0, 0.0, False
        for step, ticks in timed:
            below = step.tunnels or (below and not step.origins)
            if below:
                deaths = ticks / (_SEARCHING if self.by_sight else _TUNNELLING)
            else:
                deaths = _dark_ticks(self.time_of_day + elapsed, ticks) / _AT_NIGHT
            if deaths:
                at_stake = min(self.carried + elapsed + ticks / 2, _MOST_AT_STAKE)
                loss += deaths * _frailty(data, held) * (_WAY_BACK + _LOST * at_stake)
            elapsed += ticks
            held.add(step.item)
        return loss * _HARSHNESS.get(self.difficulty, 1.0) * _JOBS_SERVED


def worth(sources: SourceIndex, situation: Situation) -> float:
    """The ticks that it would take to mine again the ore that is carried."""
    data, ticks = sources.data, 0.0
    for item, count in situation.inventory.items():
        offers = sources.offers_of(frozenset({item}))
        mined = (o for o in offers if o.site.underground and not o.site.everywhere)
        each = (
            ticks_each(data, o, _PICKAXE) + search_ticks(data, o, _PICKAXE, situation)
            for o in mined
        )
        ticks += count * min(each, default=0)
    return ticks


def _frailty(data: GameData, gear: Collection[str]) -> float:
    """The chance of a death, against that with a stone sword and nothing else."""
    points: dict[str, int] = {}
    rate = _FIST
    for kind in map(data.items.of, gear):
        if piece := kind.armour:
            points[piece.slot] = max(points.get(piece.slot, 0), piece.points)
        elif kind.tool and kind.tool.kind in ("sword", "axe"):
            rate = max(rate, kind.attack_damage * min(kind.attack_speed, _MOST_BLOWS))
    hurt = (1 - _PER_POINT * sum(points.values())) ** _BLOWS
    return hurt * (_BEHIND_A_SHIELD if SHIELD in gear else 1) * min(_STONE_SWORD / rate, 2)


def _dark_ticks(start: float, ticks: float) -> float:
    from aiplayer_world.state import NIGHT  # which `plan` would take time to load

    def until(tick: float) -> float:
        days, time = divmod(tick, _DAY)
        return days * len(NIGHT) + min(max(time - NIGHT.start, 0), len(NIGHT))

    return until(start + ticks) - until(start)
