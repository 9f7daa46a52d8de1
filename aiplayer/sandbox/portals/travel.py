"""When a player who stands in a portal goes through it, and where to."""

from typing import NamedTuple

from aiplayer.sandbox.boxes import cells, grown
from aiplayer.sandbox.dimensions import END, NETHER, OVERWORLD, scaled
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.portals.exits import END_ARRIVAL, exit_near, make_end_platform
from aiplayer.sandbox.portals.shape import PORTAL, sheet_at
from aiplayer_world.collision import collides, shifted
from aiplayer_world.geometry import Pos, Vec

DELAY_TICKS = 80
COOLDOWN_TICKS = 10
FADING = 4  # ticks of the delay that are lost in each tick outside

_END_PORTAL = "end_portal"
_END_PORTAL_SPAN = 6 / 16, 12 / 16  # of its block's height
_WEST = 90.0
_SKIN = 1e-5


class Trip(NamedTuple):
    level: Level
    position: Vec | None  # None: out of the End, to where the player respawns
    yaw: float


class Traveller:
    """One player's time in portals."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._waited = 0
        self._seen: tuple[object, Pos | None] = None, None  # where and when, and what

    def tick(self, level: Level) -> Trip | None:
        player = self._player
        portal = self._touched(level) if player.present else None
        if player.portal_cooldown:  # It begins again until the player steps out.
            player.portal_cooldown = (COOLDOWN_TICKS if portal else player.portal_cooldown) - 1
            portal = None
        if portal is None:
            self._waited = max(0, self._waited - FADING)
            return None
        to_or_from_end = level.terrain.name(portal) == _END_PORTAL
        self._waited += 1
        if player.mortal and not to_or_from_end and self._waited <= DELAY_TICKS:
            return None
        player.portal_cooldown = COOLDOWN_TICKS
        return self._by_end_portal(level) if to_or_from_end else self._by_portal(level, portal)

    def _touched(self, level: Level) -> Pos | None:
        terrain, box = level.terrain, self._player.motion.box
        if self._seen[0] != (now := (box, level.dimension, terrain.revision)):
            low, high = _END_PORTAL_SPAN
            portals = (
                pos
                for pos in cells(grown(box, -_SKIN, -_SKIN))
                if (name := terrain.name(pos)) == PORTAL
                or (name == _END_PORTAL and box[1] < pos[1] + high and box[4] > pos[1] + low)
            )
            self._seen = now, next(portals, None)
        return self._seen[1]

    def _by_portal(self, level: Level, portal: Pos) -> Trip | None:
        motion, entry = self._player.motion, sheet_at(level.terrain, portal)
        beyond = level.levels[OVERWORLD if level.dimension == NETHER else NETHER]
        target = scaled(motion.position, level.dimension, beyond.dimension)
        if (way_out := exit_near(beyond, target, entry.axis)) is None:
            return None
        across, up, _ = share = entry.share_of(motion.box)
        x, y, z = place = way_out.place_at(share, motion.box)
        body = shifted(motion.box, x - motion.x, y - motion.y, z - motion.z)
        if collides(beyond.terrain, grown(body, -_SKIN, -_SKIN)):
            place = way_out.place_at((across, up, 0.0), motion.box)
        return Trip(beyond, place, motion.yaw + (0 if way_out.axis == entry.axis else 90))

    def _by_end_portal(self, level: Level) -> Trip | None:
        if level.dimension == END:
            return Trip(level.levels.home, None, self._player.motion.yaw)
        end = level.levels[END]
        return Trip(end, END_ARRIVAL, _WEST) if make_end_platform(end) else None
