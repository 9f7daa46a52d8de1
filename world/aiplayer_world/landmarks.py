"""What is worth remembering about each dimension of one world. All of it is only a hint."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from aiplayer_world.geometry import Location, Pos

ZONE_RADIUS = 16
WIDEST_ZONE = 256
HOME_RADIUS = 32  # blocks from home within which nothing is mined, felled or hunted
HOMES = ("home", "base", "基地")  # the names of places that are one

HoldingKind = Literal["field", "pen", "tree"]
Whose = Literal["ours", "theirs", "spared"]  # "spared": the wrong one for an order, whosever it is


@dataclass(frozen=True, slots=True)
class Mine:
    ore: str  # the item that it gave
    trail: tuple[Pos, ...]  # feet positions, from the mouth to the face


@dataclass(frozen=True, slots=True)
class Chore:
    """A mark that the bot's work has left on the land."""

    block: str  # the tree's log, the ground that was dug, or what was placed
    cells: tuple[Pos, ...]  # the tree's logs, the ground's top blocks, or where the bot stood
    sapling: str = ""
    spots: tuple[Pos, ...] = ()  # to plant it in


@dataclass(frozen=True, slots=True)
class Plot:
    """A field or a tree farm of the bot's own, which it may harvest unasked."""

    crop: str  # the block that is planted, as `wheat` or `oak_sapling`
    cells: tuple[Pos, ...]  # where the plants stand, one above the soil
    margins: tuple[Pos, ...] = ()  # tilled and left bare, as crops grow twice as fast in rows
    steps: tuple[Pos, ...] = ()  # levelled and left untilled, to come down on from a bank


@dataclass(frozen=True, slots=True)
class Pen:
    """One that the bot has built, and whose animals it may breed and cull unasked."""

    low: Pos  # with `high`, the corners of the cells inside the fence, at the height of the feet
    high: Pos
    kind: str = ""  # of its herd, once it has one


@dataclass(frozen=True, slots=True)
class Holding:
    """A field, a pen or a tree of which it is known whose it is. Both corners are inside."""

    kind: HoldingKind
    low: Pos
    high: Pos
    whose: Whose = "theirs"
    sign: Pos | None = None  # that says so

    @classmethod
    def round(cls, kind: HoldingKind, cells: Collection[Pos], height: int) -> "Holding":
        """With the soil under them, and so much above."""
        xs, ys, zs = zip(*cells, strict=True)
        return cls(kind, (min(xs), min(ys) - 1, min(zs)), (max(xs), max(ys) + height, max(zs)))

    def __contains__(self, pos: Pos) -> bool:
        return all(a <= at <= b for a, at, b in zip(self.low, pos, self.high, strict=True))

    @property
    def middle(self) -> Pos:
        """On the ground."""
        (x0, y0, z0), (x1, y1, z1) = self.low, self.high
        return (x0 + x1) // 2, (y0 + y1) // 2 if self.kind == "pen" else y0 + 1, (z0 + z1) // 2

    def distance(self, pos: Pos) -> float:
        spans = zip(self.low, pos, self.high, strict=True)
        return math.hypot(*(max(a - at, 0, at - b) for a, at, b in spans))

    def is_like(self, other: "Holding") -> bool:
        """Whether they are one thing, which may have grown or shrunk in between."""
        inside = self.middle in other, other.middle in self
        if self.kind == other.kind:
            return any(inside)
        return all(inside) and "tree" not in (self.kind, other.kind)  # a field, and its fence


class Remains(NamedTuple):
    """What a death has dropped, and the way to it. Variants go by their keys."""

    cause: str
    trail: tuple[Pos, ...]
    down_a_shaft: bool
    stacks: tuple[tuple[str, int, int], ...]  # the variant, the count and the wear
    origins: dict[str, dict[str, int]]  # by variant
    lenders: dict[str, tuple[tuple[str, Pos], ...]]  # by variant: chests, with their dimensions


@dataclass(frozen=True, slots=True)
class Cooking:
    """What a furnace was left to make."""

    item: str
    count: int
    ready_at: int  # the tick
    loaded: Mapping[str, int]  # the raw items and the fuel
    seen: int = 0  # of the count, those seen to be in there


@dataclass(slots=True)
class Landmarks:
    """Of one dimension. Zones and claims are squares of any height, by centre and radius."""

    places: dict[str, Pos] = field(default_factory=dict)
    chests: dict[Pos, dict[str, int] | None] = field(default_factory=dict)  # None: not looked into
    stations: dict[Pos, str] = field(default_factory=dict)  # the bot's own
    loads: dict[Pos, Cooking] = field(default_factory=dict)  # its own, in anybody's furnace
    banks: dict[Pos, dict[str, int]] = field(default_factory=dict)  # its own, in anybody's chest
    # By the chest and a stack's key: what it has taken out to sort, and has yet to put in another.
    hauls: dict[Pos, dict[str, int]] = field(default_factory=dict)
    mines: dict[Pos, Mine] = field(default_factory=dict)  # by mouth
    plots: dict[Pos, Plot] = field(default_factory=dict)  # by the first cell
    pens: dict[Pos, Pen] = field(default_factory=dict)  # by the gate
    zones: dict[Pos, int] = field(default_factory=dict)  # set by an owner
    claims: dict[Pos, int] = field(default_factory=dict)  # learned from the server's refusals
    shafts: dict[Pos, int] = field(default_factory=dict)  # by the top: the lowest level
    dangers: dict[Pos, str] = field(default_factory=dict)  # what happened there
    graves: dict[Pos, Remains] = field(default_factory=dict)  # its own, yet to be seen to
    permits: dict[Pos, bool] = field(default_factory=dict)  # an owner's word on a field or a herd
    holdings: dict[Pos, Holding] = field(default_factory=dict)  # likewise, by the low corner
    leaves: dict[str, bool] = field(default_factory=dict)  # likewise on chests, by what it is for
    # By owner, and after a space any item or tag that it is for: on the gear in their chests.
    loans: dict[str, bool] = field(default_factory=dict)
    # Of that gear, by its stack's key: the chest that each piece came from, if that is known.
    borrowings: dict[str, tuple[Pos | None, ...]] = field(default_factory=dict)
    builds: dict[Pos, str] = field(default_factory=dict)  # by section: blocks seen to be placed
    chores: dict[tuple[str, Pos], Chore] = field(default_factory=dict)  # by kind and position
    # By kind and position: the owners who gave a chest, a zone or a permit, in small letters.
    grants: dict[tuple[str, Pos], tuple[str, ...]] = field(default_factory=dict)

    def belongs_to(self, kind: str, pos: Pos, owners: Iterable[str]) -> bool:
        """Whether one of these owners gave it. What nobody is known to have given is anyone's.

        A bot with no owner serves whoever runs it, and so may use all.
        """
        given_by = self.grants.get((kind, pos))
        names = {owner.casefold() for owner in owners}
        return not (given_by and names) or not names.isdisjoint(given_by)

    def banked(self) -> Counter[str]:
        return sum(map(Counter, self.banks.values()), Counter())

    def hauled(self) -> Counter[str]:
        return sum(map(Counter, self.hauls.values()), Counter())

    @property
    def homes(self) -> list[Pos]:
        return [self.places[name] for name in HOMES if name in self.places]

    def zone_at(self, pos: Pos) -> Pos | None:
        """The centre of a protected zone that holds this position."""
        for centre, radius in self.zones.items():
            if max(abs(pos[0] - centre[0]), abs(pos[2] - centre[2])) <= radius:
                return centre
        return None


class Atlas:
    """The landmarks of every dimension of one world."""

    def __init__(self) -> None:
        self._by_dimension: dict[str, Landmarks] = {}

    def __iter__(self) -> Iterator[tuple[str, Landmarks]]:
        return iter(self._by_dimension.items())

    def of(self, dimension: str) -> Landmarks:
        if dimension not in self._by_dimension:
            self._by_dimension[dimension] = Landmarks()
        return self._by_dimension[dimension]

    @property
    def place_names(self) -> set[str]:
        return {name for _, marks in self for name in marks.places}

    def place(self, name: str) -> Location | None:
        """The place of that name, in whichever dimension has one."""
        found = (Location(at, marks.places[name]) for at, marks in self if name in marks.places)
        return next(found, None)

    def chests(self, owners: Collection[str]) -> list[Location]:
        """Those that these owners have allowed."""
        return [
            Location(dimension, pos)
            for dimension, marks in self
            for pos in marks.chests
            if marks.belongs_to("chest", pos, owners)
        ]

    @property
    def loads(self) -> dict[Location, Cooking]:
        return {Location(at, pos): load for at, marks in self for pos, load in marks.loads.items()}
