"""Finding wild animals, and bringing them into a pen."""

import math

from aiplayer.capabilities.herding import fodder, visits
from aiplayer.capabilities.herding.census import SEEN_IN_ITS_PENS
from aiplayer.capabilities.herding.leading import AT_HEEL, Drove
from aiplayer.capabilities.herding.paddocks import Paddock, bring_into_view
from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.hunting import breeding_stock, wild_animals
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced
from aiplayer.skills.failure import NO_WAY, Failure, tolerating
from aiplayer.skills.inventory.hiding_fodder import hide_fodder
from aiplayer.skills.movement.explore import SEARCHES, explore, make_for, quest_for
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer.skills.state.variables import PerJob
from aiplayer_pathfinding.goals import near, over
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, block_at
from aiplayer_world.livestock import FODDER
from aiplayer_world.ticks import MINUTE

_SEARCH_TICKS = 6 * MINUTE
_DETOUR = 32  # blocks that a drove goes for one more
_MOST_IN_A_DROVE = 8  # The last of more would be out of the food's range.
_FRUITLESS_TRIPS = 3

# By kind, while a round-up is under way: its pen, and how many were last seen in that.
_UNDER_WAY = PerJob[dict[str, tuple[Paddock, int]]](dict)


def afield_from(actor: Actor, kind: str) -> Paddock | None:
    """The far-off pen of a round-up that a fight has broken in on. That goes on from here."""
    paddock, _ = _UNDER_WAY.of(actor).get(kind, (None, 0))
    return paddock if paddock and not paddock.is_in_view(actor) else None


async def round_up(actor: Actor, kind: str, paddock: Paddock, least: int, most: int) -> None:
    """Until the pen holds `most`. Beyond `least`, only for those that need no search."""
    actor.job.afield = True
    try:
        await _RoundUp(actor, kind, paddock).run(least, most)
    finally:
        actor.job.afield = False
        await hide_fodder(actor)


class _RoundUp:
    def __init__(self, actor: Actor, kind: str, paddock: Paddock) -> None:
        self.actor, self.kind, self.paddock = actor, kind, paddock
        self.passed: set[Entity] = set()  # that could not be brought

    @property
    def inside(self) -> int:
        actor, kind, paddock = self.actor, self.kind, self.paddock
        if not afield_from(actor, kind):
            _UNDER_WAY.of(actor)[kind] = paddock, len(paddock.animals(actor, [kind]))
        return _UNDER_WAY.of(actor)[kind][1]

    async def run(self, least: int, most: int) -> None:
        actor, paddock, fruitless = self.actor, self.paddock, 0
        if paddock.gate is None:
            raise Failure(HerdReason.NO_GATE, paddock.place)
        if not afield_from(actor, self.kind):
            await bring_into_view(actor, paddock.place)
        herd = paddock.animals(actor, FODDER)
        while (inside := self.inside) < most and fruitless < _FRUITLESS_TRIPS:
            await visits.leave(actor, paddock, herd)
            if (first := await self.find(searching=inside < least)) is None:
                break
            drove = await self.gather(first, min(most - inside, _MOST_IN_A_DROVE))
            set_out = [first, *drove.flock]
            await drove.into(paddock, paddock.gate)
            self.passed.update(mob for mob in set_out if not self.is_by_the_pen(mob))
            await hide_fodder(actor)
            await bring_into_view(actor, paddock.place)
            herd = paddock.animals(actor, FODDER)
            fruitless += self.inside <= inside
        await bring_into_view(actor, paddock.place)
        await visits.leave(actor, paddock, herd)
        inside = self.inside
        del _UNDER_WAY.of(actor)[self.kind]
        if inside < least:
            reason = HerdReason.WILL_NOT_FOLLOW if fruitless else HerdReason.NO_WILD_ONES
            raise Failure(reason, paddock.place, mob=self.kind, count=2, penned=inside)

    def is_by_the_pen(self, mob: Entity) -> bool:
        return math.dist(mob.position, self.paddock.place) < 2 * AT_HEEL

    def loose(self) -> list[Entity]:
        """The handiest first. One that has strayed from this pen is as good as wild."""
        actor, penned = self.actor, dict[Pos, bool]()

        def is_free(mob: Entity) -> bool:
            its_own = mob.uuid in SEEN_IN_ITS_PENS.of(actor)
            strayed = its_own or (mob.seen_penned and self.is_by_the_pen(mob))
            if strayed and not actor.landmarks.zone_at(block_at(mob.position)):
                return fenced.fence_round(actor, mob.position) is None
            return wild_animals.is_wild(actor, mob, penned)

        mobs = (mob for mob in wild_animals.in_range(actor) if mob.kind == self.kind)
        outside = (mob for mob in mobs if not self.paddock.holds(mob.position))
        return [mob for mob in outside if mob not in self.passed and is_free(mob)]

    async def find(self, searching: bool) -> Entity | None:
        actor, sought = self.actor, frozenset({self.kind})
        search = quest_for(actor, sought)
        founders = breeding_stock.WANTED.of(actor).get(self.kind)
        if founders:
            founders.outlooks = search.outlooks = founders.outlooks or search.outlooks
        await fenced.look_for_fences(actor)
        if searching and not self.loose() and actor.job.may_wait and not search.ticks:
            actor.note("say", saying="seeking_wild", mob=self.kind, count=2)
        while not (loose := self.loose()):
            if founders and founders.places:
                x, _, z = block_at(founders.places.pop(next(iter(founders.places))))
                await make_for(actor, over(x, z, _DETOUR), self.loose)
            elif (
                not searching
                or search.ticks > _SEARCH_TICKS
                or not await explore(actor, search, self.loose)
            ):
                break
            await fenced.look_for_fences(actor, afresh=False)
        SEARCHES.of(actor).pop(sought, None)
        return loose[0] if loose else None

    async def gather(self, first: Entity, most: int) -> Drove:
        """The first, and those of its kind that are not far from it."""
        actor = self.actor
        actor.doing(Stage.APPROACHING, block_at(first.position))
        for _ in range(_FRUITLESS_TRIPS):
            if actor.distance(first.position) > AT_HEEL - 2:
                with tolerating(*NO_WAY):
                    await travel(actor, near(first.position, 3), effort=1)
        drove = Drove(actor, self.kind, [first] if actor.distance(first.position) < AT_HEEL else [])
        await fodder.show(actor, self.kind)
        tried = {first}
        while 0 < len(drove.flock) < most:
            other = next((mob for mob in self.loose() if mob not in tried), None)
            if other is None or actor.distance(other.position) > _DETOUR:
                break
            tried.add(other)

            def is_near(mob: Entity = other) -> bool:
                return actor.distance(mob.position) < AT_HEEL

            if is_near() or (await drove.to(other.position, 2, is_near) and is_near()):
                drove.flock.append(other)
        return drove
