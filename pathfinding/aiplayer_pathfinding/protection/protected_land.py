"""Where the bot keeps its hands off: zones, claims, builds, pastures and the land round a home."""

from collections.abc import Callable

import numpy as np

from aiplayer_pathfinding.cells import Box
from aiplayer_pathfinding.materials import materials
from aiplayer_pathfinding.protection.builds import Builds
from aiplayer_pathfinding.protection.caves import Caves
from aiplayer_pathfinding.protection.enclosures import Enclosures
from aiplayer_pathfinding.protection.hazards import Hazards
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import HOME_RADIUS, Holding, HoldingKind, Landmarks
from aiplayer_world.search import Mask, Positions
from aiplayer_world.terrain import Terrain

NEIGHBOURS = "neighbours"

_LEAST_CLAIM = 4
_DANGER_RADIUS = 4


class ProtectedLand:
    def __init__(
        self, data: GameData, terrain: Terrain, ours: Callable[[Pos], bool], landmarks: Landmarks
    ) -> None:
        self.landmarks = landmarks
        self.builds = Builds(data, terrain, ours, landmarks.builds)
        self.hazards = Hazards(terrain)
        self.caves = Caves(self.builds.land, materials(data))
        self.home_radius = HOME_RADIUS
        self.enclosures = Enclosures()
        self.surveyed: tuple[Pos, int] | None = None  # for them: from where, at which revision
        self.signed: tuple[Holding, ...] = ()  # as of that survey
        self.trespassing = False  # on a home's land or a pasture, for want of any other way
        # Doubtful, and judged to be nobody's for the work at hand: each with its radius.
        self.heaps: list[tuple[Pos, int]] = []

    def revision(self) -> object:
        """A value that differs once a zone, a claim, a danger, a home or a hazard has changed."""
        marks = self.landmarks
        tables = tuple(marks.zones.items()), tuple(marks.claims.items()), tuple(marks.dangers)
        land = self.homes(), self.enclosures.each, self.trespassing, tuple(self.heaps)
        return tables, land, self.holdings(), self.hazards.revision(), self.caves.shunned

    def homes(self) -> list[tuple[Pos, int]]:
        """Like a zone, each is a square of any height."""
        radius = self.home_radius
        return [(home, radius) for home in self.landmarks.homes if radius]

    def holdings(self) -> list[Holding]:
        """Those to leave alone."""
        return [
            it for it in (*self.landmarks.holdings.values(), *self.signed) if it.whose != "ours"
        ]

    def holding_at(self, pos: Pos, kind: HoldingKind | None = None) -> Holding | None:
        if not (self.signed or self.landmarks.holdings):
            return None
        return next((it for it in self.holdings() if kind in (None, it.kind) and pos in it), None)

    def home_at(self, pos: Pos) -> Pos | None:
        homes = (home for home, radius in self.homes() if _apart(home, pos) <= radius)
        return next(homes, None)

    def away_from_home(self, places: Positions) -> Mask:
        away = np.ones(len(places), np.bool_)
        for (x, _, z), radius in self.homes():
            away &= np.maximum(np.abs(places[:, 0] - x), np.abs(places[:, 2] - z)) > radius
        return away

    def reserved(self, pos: Pos) -> bool:
        """Whether only a bot with no other way may dig here."""
        return bool(self.home_at(pos)) or self.enclosures.hold_ground(pos)

    def reserved_cells(self, box: Box) -> Mask | None:
        if self.trespassing or not (self.homes() or self.enclosures.each):
            return None
        cells = box.cubes(self.homes(), any_height=True)
        return cells | self.enclosures.ground_in(box) if self.enclosures.each else cells

    def is_nobodys_heap(self, pos: Pos) -> bool:
        return any(_apart(heap, pos) <= radius for heap, radius in self.heaps)

    def nobodys_heaps(self, box: Box) -> Mask:
        return box.cubes(self.heaps, any_height=True)

    def closed(self, pos: Pos) -> str | None:
        """Why nothing here may change: "protected", "neighbours", "refused", or a hazard."""
        if self.landmarks.zone_at(pos):
            return "protected"
        if self.holding_at(pos):
            return NEIGHBOURS
        return "refused" if self._claims_on(pos) else self.hazards.closes(pos)

    def closed_cells(self, box: Box) -> Mask:
        marks = self.landmarks
        cells = box.cubes([*marks.zones.items(), *marks.claims.items()], any_height=True)
        if holdings := self.holdings():
            cells |= box.between((it.low, it.high) for it in holdings)
        return cells

    def dangerous(self, pos: Pos) -> bool:
        return any(
            max(abs(a - b) for a, b in zip(pos, danger, strict=True)) <= _DANGER_RADIUS
            for danger in self.landmarks.dangers
        )

    def dangerous_cells(self, box: Box) -> Mask:
        return box.cubes((danger, _DANGER_RADIUS) for danger in self.landmarks.dangers)

    def note_consent(self, pos: Pos) -> None:
        """The server let a block change here, so what was taken for claimed land is not."""
        for centre in self._claims_on(pos):
            del self.landmarks.claims[centre]

    def narrow_claims(self) -> bool:
        """Claimed land may end sooner than was assumed. False if no claim can shrink any more."""
        claims = self.landmarks.claims
        wide = [centre for centre, radius in claims.items() if radius > _LEAST_CLAIM]
        for centre in wide:
            claims[centre] = max(_LEAST_CLAIM, claims[centre] // 2)
        return bool(wide)

    def _claims_on(self, pos: Pos) -> list[Pos]:
        return [
            centre
            for centre, radius in self.landmarks.claims.items()
            if _apart(pos, centre) <= radius
        ]


def _apart(a: Pos, b: Pos) -> int:
    return max(abs(a[0] - b[0]), abs(a[2] - b[2]))
