"""Where a herd is kept: the ground, its gate, and who stands on it."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple, cast

import numpy as np

from aiplayer.capabilities.herding.troubles import HerdReason
from aiplayer.capabilities.hunting.breeding_stock import FENCE_SLACK
from aiplayer.capabilities.sleep import shutting
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import fenced, holdings
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.pointing import Pointing
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import over
from aiplayer_pathfinding.protection.enclosures import Enclosure
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import SIDES, Face, Pos, Vec, beside, block_at, foot_of
from aiplayer_world.landmarks import Pen
from aiplayer_world.livestock import FODDER
from aiplayer_world.search import blocks_around

_IN_VIEW = 40  # blocks within which any server shows animals
_MEANT_WITHIN = 24  # blocks from where the owner stands or points
_BESIDE, _AT_HAND = 8, 2  # blocks from there: to a pen, and to a loose animal that outranks it
_GLANCE, _BETWEEN = 6, 16  # blocks: that make no other pen the plain choice, and to the furthest
_YARD = 256  # cells; fenced land that is larger and holds no animal is no pen
_FIELD_SEARCH = 16  # blocks from a gate
_COMMON = 16  # blocks round a loose animal, within which the others are of its herd
_GATE_SEARCH, _RISE = 48, 6  # blocks: sideways, and up or down
_MOST_GATES = 8
_CELLS_EACH, _MOST = 2, 30  # animals in a pen
_ARRIVAL_TICKS = 10  # for the animals of land that has just come into view
_NUDGES = tuple(product((0, -FENCE_SLACK, FENCE_SLACK), repeat=2))


class Gate(NamedTuple):
    pos: Pos
    inward: Face

    @property
    def inside(self) -> Pos:
        return beside(self.pos, self.inward)

    @property
    def outside(self) -> Pos:
        return beside(self.pos, self.inward.opposite)


@dataclass(frozen=True, slots=True, eq=False)
class Paddock:
    ground: Enclosure
    place: Pos  # a cell of it
    gate: Gate | None = None
    fenced: bool = True  # or else it is the open land round some loose animals

    def __contains__(self, cell: object) -> bool:
        return cast(Pos, cell) in self.ground

    def holds(self, position: Vec) -> bool:
        x, y, z = position
        return any(block_at((x + dx, y, z + dz)) in self.ground for dx, dz in _NUDGES)

    def distance(self, place: Pos) -> float:
        return self.ground.distance(place)

    def is_in_view(self, actor: Actor) -> bool:
        x, _, z = self.place
        return actor.distance(self.place) <= _IN_VIEW and actor.terrain.loaded(x, z)

    @property
    def capacity(self) -> int:
        return min(int(self.ground.spots.sum()) // _CELLS_EACH, _MOST)

    def animals(self, actor: Actor, kinds: Collection[str]) -> list[Entity]:
        """The nearest first."""
        herd = (mob for mob in _living(actor, kinds) if self.holds(mob.position))
        return sorted(herd, key=lambda mob: actor.distance(mob.position))

    def adults(self, actor: Actor, kind: str) -> list[Entity]:
        return [mob for mob in self.animals(actor, [kind]) if not mob.baby]

    def young(self, actor: Actor, kind: str) -> int:
        return sum(mob.baby for mob in self.animals(actor, [kind]))


def own(actor: Actor, kind: str) -> Paddock | None:
    """The nearest of the bot's pens for this kind, that is in no protected zone."""
    marks = actor.landmarks
    gates = [at for at, pen in marks.pens.items() if pen.kind == kind and not marks.zone_at(at)]
    gate = min(gates, key=actor.distance, default=None)
    return _of_pen(gate, marks.pens[gate]) if gate else None


def _of_pen(gate: Pos, pen: Pen) -> Paddock:
    (x0, y, z0), (x1, _, z1) = pen.low, pen.high
    ground = Enclosure((x0, z0), np.ones((z1 - z0 + 1, x1 - x0 + 1), np.bool_))
    inward = next(side for side in SIDES if beside(gate, side) in ground)
    return Paddock(ground, ((x0 + x1) // 2, y, (z0 + z1) // 2), Gate(gate, inward))


async def bring_into_view(actor: Actor, place: Pos, within: int = _IN_VIEW) -> None:
    if actor.distance(place) > within:
        actor.doing(Stage.APPROACHING, place)
        await travel(actor, over(place[0], place[2], _COMMON))
        await actor.pause(_ARRIVAL_TICKS)


async def come_up_to(actor: Actor, paddock: Paddock) -> None:
    """Servers show a dropped egg from less far than a hen."""
    await bring_into_view(actor, paddock.place, _COMMON + 8)


def pointed_at(actor: Actor, pointing: Pointing, kinds: Collection[str], *, to_kill: bool) -> Pos:
    """The first pen or herd that the owner looks at, or else where they stand."""
    seen, mob, hit = [], pointing.mob(), pointing.hit
    if mob and (mob.kind in kinds or (mob.kind in FODDER and fenced.pen_of(actor, mob.position))):
        seen.append(block_at(mob.position))
    if hit:
        at_a_fence = "fence" in actor.terrain.name(hit.pos)
        if at_a_fence or (hit.face is Face.UP and fenced.pen_of(actor, foot_of(pointing.there))):
            seen.append(pointing.there)

    def is_meant(place: Pos) -> bool:
        """At home, a look across the yard falls on some pen or other by chance."""
        such = (mob.position for mob in _living(actor, kinds))
        return any(math.dist(place, it) <= _GLANCE for it in (pointing.here, *such))

    if not to_kill and actor.grid.protection.home_at(pointing.here):
        seen = list(filter(is_meant, seen))
    if not seen:
        return pointing.here
    place = min(seen, key=lambda place: math.dist(place, pointing.here))
    holdings.note_order_for(actor, place, "pen")
    return place


async def all_meant(
    actor: Actor,
    kinds: Sequence[str],
    centre: Pos | None,
    *,
    loose: bool = True,
    to_kill: bool = False,
) -> list[tuple[str, Paddock]]:
    """The herds of the one pen by that place, or else the bot's own, or else loose animals.

    The pen is chosen whatever it holds: the next one with such animals may be a neighbour's.
    The kind decides only among the owner's own, and between the pens of a home unless `to_kill`.
    With `loose`, animals in the open that are nearer than the pen outrank it.
    """
    pen, commons, beside_it = None, list[Paddock](), False
    if centre:
        await bring_into_view(actor, centre)
        pen, commons = await _by(actor, kinds, centre, passing_over=loose)
        away = pen.distance(centre) if pen else math.inf
        beside_it = away <= _BESIDE
        if loose and commons:
            to_loose = math.dist(commons[0].place, centre)
            if to_loose < away and (to_loose <= _AT_HAND or not beside_it):
                pen, beside_it = None, False

    def herds(among: Sequence[Paddock]) -> list[tuple[str, Paddock]]:
        each = ((kind, [it for it in among if it.animals(actor, [kind])]) for kind in kinds)
        return [(kind, holding[0]) for kind, holding in each if holding]

    found = herds([pen] if pen else [])
    if not found and centre and pen and pen.distance(centre) > _AT_HAND:
        within = 0 if to_kill else min(pen.distance(centre) + _GLANCE, _BETWEEN)
        found = herds(await _the_owners(actor, centre, within))
    if not (found or beside_it):
        found = [(kind, its) for kind in kinds if (its := own(actor, kind))] or herds(commons)
    if not found and pen:
        reason = HerdReason.EMPTY_PEN if kinds[1:] else HerdReason.NOT_IN_THIS_PEN
        raise Failure(reason, pen.place, mob=kinds[0], count=2)
    if not found:
        holdings.check_none_near(actor, centre or actor.feet, "pen", _MEANT_WITHIN)
        reason = HerdReason.NO_ANIMALS if kinds[1:] else HerdReason.NO_HERD
        raise Failure(reason, centre or actor.feet, mob=kinds[0], count=2)
    for _, paddock in found:
        check_may_enter(actor, paddock)
    holdings.note_work(actor, found[0][1].place, "pen")
    await bring_into_view(actor, found[0][1].place)
    for gate in filter(None, (paddock.gate for _, paddock in found)):
        await shutting.shut(actor, gate.pos)  # a restart may have left it open
    return found


def is_a_neighbours(actor: Actor, paddock: Paddock) -> bool:
    return bool(actor.grid.protection.holding_at(paddock.place, "pen"))


def check_may_enter(actor: Actor, paddock: Paddock) -> None:
    holdings.check(actor, paddock.place, "pen")
    edge = ((x, paddock.place[1], z) for x, z in paddock.ground.outermost())
    if any(map(actor.landmarks.zone_at, (paddock.place, *(edge if paddock.fenced else ())))):
        raise Failure(Reason.PROTECTED, paddock.place)


async def _by(
    actor: Actor, kinds: Collection[str], centre: Pos, *, passing_over: bool
) -> tuple[Paddock | None, list[Paddock]]:
    """The pen that is nearest to a place, and the open land there that has such animals.

    With `passing_over`, a neighbour's counts only if the place is in it or at its fence.
    """
    stocked = await _near(actor, kinds, centre)
    pens = [it for it in stocked if it.fenced]
    if all(it.distance(centre) for it in pens):
        small = (it for it in await with_a_gate(actor, centre) if it.ground.spots.sum() <= _YARD)
        pens += (it for it in small if it.distance(centre) <= _BESIDE)
    pens.sort(key=lambda it: it.distance(centre))
    if pens and (pens[0].distance(centre) <= _AT_HAND or not passing_over):
        holdings.check(actor, pens[0].place, "pen")
    nearest = next((it for it in pens if not is_a_neighbours(actor, it)), None)
    return nearest, [it for it in stocked if not it.fenced]


async def stocked_by(actor: Actor, centre: Pos) -> list[Paddock]:
    """The pens with livestock by a place, but for a neighbour's, the nearest first."""
    return [pen for pen in await _near(actor, (), centre) if not is_a_neighbours(actor, pen)]


async def _the_owners(actor: Actor, centre: Pos, within: float) -> list[Paddock]:
    """The stocked pens that they have called theirs, and those of a home so near to a place."""
    return [
        pen
        for pen in await stocked_by(actor, centre)
        if holdings.is_ours(actor, pen.place)
        or (pen.distance(centre) <= within and actor.grid.protection.home_at(pen.place))
    ]


async def _near(actor: Actor, kinds: Collection[str], centre: Pos) -> list[Paddock]:
    """The pens with any livestock and the open land with these kinds, the nearest first."""
    await fenced.look_for_fences(actor)
    found: list[Paddock] = []
    for mob in sorted(_living(actor, FODDER), key=lambda mob: math.dist(mob.position, centre)):
        if math.dist(mob.position, centre) > _MEANT_WITHIN:
            break
        if not any(each.holds(mob.position) for each in found if each.fenced):
            pen = await _around(actor, mob.position)
            if pen or (mob.kind in kinds and not any(it.holds(mob.position) for it in found)):
                found.append(pen or _common(actor, block_at(mob.position)))
    return found


async def _around(actor: Actor, position: Vec) -> Paddock | None:
    """The pen that an animal stands in."""
    mine = (_of_pen(gate, pen) for gate, pen in actor.landmarks.pens.items())
    if paddock := next((each for each in mine if each.holds(position)), None):
        return paddock
    await actor.pause()  # each walk round an animal takes a good part of a tick
    ground = fenced.pen_of(actor, position)
    return _fenced(actor, ground, block_at(position)) if ground else None


async def with_a_gate(actor: Actor, centre: Pos) -> list[Paddock]:
    """The pens by a place, with or without animals, the nearest first."""
    await fenced.look_for_fences(actor)
    found: dict[Pos, Paddock] = {}  # of the two sides of a gate, the smaller
    for pos, side in islice(_gateways(actor, centre, _MEANT_WITHIN), 2 * _MOST_GATES):
        gate = Gate(pos, side)
        await actor.pause()
        if pos in actor.landmarks.pens:
            found[pos] = _of_pen(pos, actor.landmarks.pens[pos])
        elif (ground := fenced.pen_of(actor, foot_of(gate.inside))) and gate.outside not in ground:
            pen = Paddock(ground, gate.inside, gate)
            found[pos] = min(pen, found.get(pos, pen), key=lambda it: it.ground.spots.sum())
    return [pen for pen in found.values() if not _is_field(actor, pen)]


def _is_field(actor: Actor, paddock: Paddock) -> bool:
    farmland = actor.data.blocks.mask(["farmland"])
    beds = blocks_around(actor.terrain, farmland, paddock.place, _FIELD_SEARCH, 2)
    return any(bed in paddock.ground for bed in beds)


def _fenced(actor: Actor, ground: Enclosure, place: Pos) -> Paddock:
    gates = (Gate(pos, side) for pos, side in _gateways(actor, place, _GATE_SEARCH))
    leading_in = (gate for gate in gates if gate.inside in ground and gate.outside not in ground)
    return Paddock(
        ground, place, min(leading_in, key=lambda it: actor.distance(it.pos), default=None)
    )


def _gateways(actor: Actor, centre: Pos, within: int) -> Iterator[tuple[Pos, Face]]:
    """Each gate, with each of the two ways through it."""
    gates = actor.data.blocks.mask(actor.data.block_tags["fence_gates"])
    for pos in blocks_around(actor.terrain, gates, centre, within, _RISE):
        facing = Face[actor.terrain.properties(pos)["facing"].upper()]
        yield from ((pos, facing), (pos, facing.opposite))


def _common(actor: Actor, place: Pos) -> Paddock:
    """Without the pens that lie on it."""
    (x, y, z), span = place, range(-_COMMON, _COMMON + 1)
    cells = ((x + dx, y, z + dz) for dx, dz in product(span, span))
    pens = actor.grid.protection.enclosures
    open_land = [cell for cell in cells if not pens.around(cell)]
    return Paddock(Enclosure.of([place, *open_land]), place, fenced=False)


def _living(actor: Actor, kinds: Collection[str]) -> Iterator[Entity]:
    return (mob for mob in actor.world.entities.values() if mob.kind in kinds and mob.health != 0)
