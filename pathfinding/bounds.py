"""Where the bot keeps its hands off: protected zones, claimed land, and the ground of builds."""

from collections.abc import Callable

from pathfinding.builds import Builds
from pathfinding.cells import Box
from world.gamedata import GameData
from world.geometry import Pos
from world.landmarks import Landmarks
from world.search import Mask
from world.terrain import Terrain

_LEAST_CLAIM = 4
_DANGER_RADIUS = 4


class Bounds:
    def __init__(
        self, data: GameData, terrain: Terrain, ours: Callable[[Pos], bool], landmarks: Landmarks
    ) -> None:
        self.landmarks = landmarks
        self.builds = Builds(data, terrain, ours)

    def revision(self) -> object:
        """A value that differs once a zone, a claim or a danger has come or gone."""
        marks = self.landmarks
        return tuple(marks.zones.items()), tuple(marks.claims.items()), tuple(marks.dangers)

    def closed(self, pos: Pos) -> str | None:
        """Why nothing here may change: "protected" by an owner, or "refused" by the server."""
        if self.landmarks.zone_at(pos):
            return "protected"
        return "refused" if self._claims_on(pos) else None

    def closed_cells(self, box: Box) -> Mask:
        marks = self.landmarks
        return box.cubes([*marks.zones.items(), *marks.claims.items()], any_height=True)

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
            if max(abs(pos[0] - centre[0]), abs(pos[2] - centre[2])) <= radius
        ]
