"""The shape of a pen or a field: level ground with a fence round it, a gate, and torches."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import product

from aiplayer_pathfinding.blueprints.blueprint import Blueprint, Course
from aiplayer_pathfinding.blueprints.wants import (
    TILLABLE,
    Block,
    Clear,
    Farmland,
    Footing,
    Ground,
    Wanted,
    Water,
)
from aiplayer_world.geometry import Face, Pos

Spot = tuple[int, int]  # across, and from the back towards the gate; the fence is at -1

HEADROOM = 3  # blocks over the floor that are cleared, so that no bough leads over the fence
FLOW = 7  # blocks that water runs from its source
_MOISTENS = 9  # the side of the square of farmland that one block of water keeps moist
_TORCH_SPACING = 10  # posts; the middle of the widest yard then has light 3
_FIRM = Ground("dirt")
_EARTH = Ground("dirt", (*TILLABLE[:3], "podzol"))


@dataclass(frozen=True, slots=True)
class YardLayout:
    """What lies inside the fence. That of a pen has only a size."""

    width: int
    length: int
    soil: Wanted = _FIRM
    beds: tuple[Spot, ...] = ()  # where the plants go
    lanes: Wanted = _FIRM  # the rest of the floor
    springs: tuple[Spot, ...] = ()  # where buckets are emptied
    trenches: tuple[Spot, ...] = ()  # that those fill

    @property
    def spots(self) -> list[Spot]:
        return list(product(range(self.width), range(self.length)))

    @property
    def inlets(self) -> range:
        """How far behind the fence natural water may be, to do instead of a bucket."""
        if len(self.springs) != 1:
            return range(0)
        furthest = max(along for _, along in (*self.springs, *self.trenches))
        return range(1, FLOW - furthest)


def _watered(width: int, length: int) -> YardLayout:
    def spread(side: int) -> list[int]:
        count = -(-side // _MOISTENS)
        return [(2 * each + 1) * side // (2 * count) for each in range(count)]

    bare = YardLayout(
        width, length, Farmland(), springs=tuple(product(spread(width), spread(length)))
    )
    return _sown(bare, lambda *_: True)


def _gourds(width: int, length: int) -> YardLayout:
    """The fruit grows on the earth between the rows of stems."""
    rows = replace(_watered(width, length), lanes=_EARTH)
    return _sown(rows, lambda across, _: across % 2 == 1)


def _cane(width: int, length: int) -> YardLayout:
    """On both banks of trenches, with a path between each pair of rows."""
    lines = range(min(2, width - 2), width - 1, 4)
    stretches = -(-length // (2 * FLOW + 1))
    middles = [(2 * each + 1) * length // (2 * stretches) for each in range(stretches)]
    springs, trenches = (tuple(product(lines, along)) for along in (middles, range(length)))
    soil = replace(_EARTH, soils=(*_EARTH.soils, "sand", "red_sand"))
    dug = YardLayout(width, length, soil, springs=springs, trenches=trenches)
    return _sown(dug, lambda across, _: across - 1 in lines or across + 1 in lines)


def _bamboo(width: int, length: int) -> YardLayout:
    """Stalks bar the way, so each row has a path beside it, and one runs past the gate."""
    rows = YardLayout(width, length, _EARTH)
    return _sown(rows, lambda across, along: across % 3 != 1 and along < length - 1)


def _cactus(width: int, length: int) -> YardLayout:
    """One breaks if anything stands beside it, be it the fence or another."""
    sandy = YardLayout(width, length, Ground("sand", ("sand", "red_sand")))
    return _sown(sandy, lambda a, b: a % 2 == b % 2 == 1 and a < width - 1 and b < length - 1)


def _nether_wart(width: int, length: int) -> YardLayout:
    return _sown(YardLayout(width, length, Ground("soul_sand", ("soul_sand",))), lambda *_: True)


def _sown(layout: YardLayout, is_bed: Callable[[int, int], bool]) -> YardLayout:
    wet = {*layout.springs, *layout.trenches}
    return replace(layout, beds=tuple(s for s in layout.spots if s not in wet and is_bed(*s)))


# By the block that is planted.
FIELDS: dict[str, Callable[[int, int], YardLayout]] = {
    **dict.fromkeys(("wheat", "carrots", "potatoes", "beetroots"), _watered),
    **dict.fromkeys(("melon_stem", "pumpkin_stem"), _gourds),
    "sugar_cane": _cane,
    "bamboo": _bamboo,
    "cactus": _cactus,
    "nether_wart": _nether_wart,
}


def gate_spot(layout: YardLayout) -> Spot:
    """Near the middle of the front, and not at the end of a trench."""
    middle = layout.width // 2
    return middle + ((middle, layout.length - 1) in layout.trenches), layout.length


@dataclass(frozen=True, slots=True)
class Yard:
    """A layout on its site. `origin` is the cell that feet would be in at its first spot."""

    layout: YardLayout
    origin: Pos
    front: Face  # the side with the gate
    inlet: int = 0  # blocks behind the fence of the natural water that feeds it, if any does

    def cell(self, spot: Spot, height: int = 0) -> Pos:
        (x, y, z), (dx, _, dz), (across, along) = self.origin, self.front.offset, spot
        return x + across * dz + along * dx, y + height, z - across * dx + along * dz

    @property
    def gate(self) -> Pos:
        return self.cell(gate_spot(self.layout))

    @property
    def porch(self) -> list[Spot]:
        """Level ground before the gate, where there is room to lead an animal in."""
        across, along = gate_spot(self.layout)
        return [(across, along + 1), (across, along + 2)]

    @property
    def corners(self) -> tuple[Pos, Pos]:
        """The least and the greatest cell inside the fence."""
        cells = self._cells(self.layout.spots)
        return min(cells), max(cells)

    @property
    def beds(self) -> list[Pos]:
        """The cells for the plants."""
        channel = self._channel()
        return self._cells(spot for spot in self.layout.beds if spot not in channel)

    def grounds(self, margin: int = 0) -> list[Spot]:
        """The spots inside the fence and under it, with so many more on each side."""
        layout = self.layout
        across, along = (range(-1 - margin, n + 1 + margin) for n in (layout.width, layout.length))
        return list(product(across, along))

    @property
    def cleared(self) -> list[Spot]:
        """Nothing may stand beside the fence, or animals and routes would go over it from there."""
        return [*self.grounds(1), *self.porch, *self._channel()]

    def blueprint(self, *, lit: bool = True) -> Blueprint:
        layout, cells, inside = self.layout, self._cells, set(self.layout.spots)
        floor, channel = [*self.grounds(), *self.porch], self._channel()
        posts = [spot for spot in self.grounds() if spot not in inside]
        # A post over a spring keeps it from freezing, and walkers from falling in.
        springs = () if self.inlet else layout.springs
        water = [*layout.springs, *layout.trenches, *channel]
        courses: list[Course] = [
            (Clear(of="solids"), [at for up in range(HEADROOM) for at in cells(self.cleared, up)]),
            (Clear(), cells(layout.beds)),
            (Footing("dirt"), cells(floor, -2)),
            (_FIRM, [*cells(floor, -1), *cells(water, -2)]),
            (layout.lanes, cells(inside, -1)),
            (layout.soil, cells(layout.beds, -1)),
            (Block("#wooden_fences"), cells([*posts, *springs])),
            (Block("torch"), cells([*self._lit_posts(), *springs] * lit, 1)),
            (Water(), cells(water, -1)),
            (Water("water_bucket"), cells(springs, -1)),
            (Block("#fence_gates", self.front.opposite), [self.gate]),
        ]
        return Blueprint.of(courses, self.origin[1], self.cell(self.porch[0]))

    def _channel(self) -> list[Spot]:
        """From the natural water, under the fence, to where a bucket would have been emptied."""
        if not self.inlet:
            return []
        across, along = self.layout.springs[0]
        return [(across, each) for each in range(-self.inlet, along + 1)]

    def _lit_posts(self) -> list[Spot]:
        def spread(side: int) -> list[int]:
            gaps = -(-(side + 1) // _TORCH_SPACING)
            return [each * (side + 1) // gaps - 1 for each in range(gaps + 1)]

        layout, gate = self.layout, gate_spot(self.layout)
        spots = product(spread(layout.width), spread(layout.length))
        posts = [(a, b) for a, b in spots if a in (-1, layout.width) or b in (-1, layout.length)]
        return [(a - 1, b) if (a, b) == gate else (a, b) for a, b in posts]

    def _cells(self, spots: Iterable[Spot], height: int = 0) -> list[Pos]:
        return [self.cell(spot, height) for spot in spots]
