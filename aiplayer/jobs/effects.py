"""What a job declares that it may do to the world. The guard judges nothing else of it."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from aiplayer.planning.goals import ItemGoal
from aiplayer_world.geometry import Pos


class Area(NamedTuple):
    """A box between two corners. With none, the job chooses a site near the owner."""

    corners: tuple[Pos, Pos] | None = None

    @classmethod
    def at(cls, cell: Pos | None) -> "Area":
        return cls(cell and (cell, cell))


class Destination(NamedTuple):
    at: tuple[int, int | None, int] | None = None
    place: str | None = None  # by its name
    owner: bool = False


class Placing(NamedTuple):
    area: Area
    goal: ItemGoal | None = None  # None: whatever the site turns out to need


class Kills(NamedTuple):
    mob: str
    most: int
    leaves: int | None = None  # of a herd, for a job that kills all the others


class Lot(NamedTuple):
    item: str | None = None  # None: anything
    amount: int | None = None  # None: all that there is


# The guard holds each of these against the order by a check of its own. Any other, and so any new
# one, is allowed only if the order hints at the job.
_JUDGED_APART = frozenset(
    {"goes_to", "attacks", "gets", "equips", "withdraws", "deposits", "opens", "receives"}
)


@dataclass(frozen=True, slots=True)
class Effects:
    """It may also walk, and gather from wild land for `gets`, `equips`, `uses` and `places`."""

    goes_to: Destination | None = None
    breaks: tuple[Area, ...] = ()
    places: tuple[Placing, ...] = ()
    attacks: tuple[Kills, ...] = ()
    gets: tuple[ItemGoal, ...] = ()  # in the backpack at its end
    equips: tuple[ItemGoal, ...] = ()  # held or worn at its end
    uses: tuple[str, ...] = ()  # items that it gets only if it finds none to use
    withdraws: tuple[ItemGoal, ...] = ()  # from allowed chests
    deposits: tuple[Lot, ...] = ()
    rummages: bool = False  # it takes out of allowed chests what it finds there, or moves it about
    opens: tuple[Pos, ...] = ()  # these chests, of which only an owner may name one not allowed
    discards: tuple[Lot, ...] = ()
    receives: tuple[Lot, ...] = ()  # from the owner
    gives: tuple[Lot, ...] = ()  # to the owner

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset(each.name for each in fields(self) if getattr(self, each.name))

    @property
    def areas(self) -> tuple[Area, ...]:
        """Where blocks change."""
        return tuple(dict.fromkeys((*self.breaks, *(placing.area for placing in self.places))))

    @property
    def has_coordinates(self) -> bool:
        spots = self.opens or (self.goes_to and self.goes_to.at)
        return bool(spots) or any(area.corners for area in self.areas)

    @property
    def only_walks(self) -> bool:
        return self.kinds == {"goes_to"}

    @property
    def need_a_hint(self) -> bool:
        return not self.kinds <= _JUDGED_APART

    def covers(self, other: "Effects") -> bool:
        """Whether a sub-job with those effects does no kind of thing that was not declared."""
        makes = self.gets or self.equips or self.uses or self.places
        gathers = {"gets", "uses"} if makes else set()
        at_chests = {"opens"} if self.withdraws or self.deposits or self.rummages else set()
        return other.kinds <= self.kinds | gathers | at_chests | {"goes_to"}
