"""Mobs make way for each other, and for players. A player's own client moves the player."""

from collections.abc import Collection

from aiplayer.sandbox.mobs.habitat import Visitor
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer_world.geometry import Vec
from aiplayer_world.motion import WIDTH
from aiplayer_world.pushing import push_from, touch

_SURVEY_TICKS = 4
_APPROACH = 1.6  # blocks that two bodies may close in by meanwhile
_RUNNING = 1.5  # times that, for a player
_WIDEST = 2.1  # blocks


class Crowding:
    def __init__(self) -> None:
        self._pairs: list[tuple[Mob, Mob]] = []
        self._near_players: list[tuple[Mob, Visitor]] = []

    def tick(self, now: int, mobs: Collection[Mob], visitors: list[Visitor]) -> None:
        if now % _SURVEY_TICKS == 0:
            self._survey(mobs, visitors)
        for one, other in self._pairs:
            here, there = one.position, other.position
            if touch(here, (one.width, one.height), there, (other.width, other.height)):
                _push(one, there)
                _push(other, here)
        for mob, visitor in self._near_players:
            player, motion = visitor.player, visitor.player.motion
            size = WIDTH, motion.pose.height
            if player.present and touch(
                mob.position, (mob.width, mob.height), motion.position, size
            ):
                _push(mob, motion.position)

    def _survey(self, mobs: Collection[Mob], visitors: list[Visitor]) -> None:
        west_to_east = sorted((mob for mob in mobs if mob.alive), key=lambda mob: mob.position)
        self._pairs = []
        for index, one in enumerate(west_to_east):
            for other in west_to_east[index + 1 :]:
                if other.position[0] - one.position[0] > _WIDEST + _APPROACH:
                    break
                if _within(one, other.position, other.width / 2 + _APPROACH):
                    self._pairs.append((one, other))
        self._near_players = [
            (mob, each)
            for each in visitors
            if each.player.collides
            for mob in west_to_east
            if _within(mob, each.player.motion.position, WIDTH / 2 + _RUNNING * _APPROACH)
        ]


def _within(mob: Mob, point: Vec, blocks: float) -> bool:
    (x, y, z), reach = mob.position, blocks + mob.width / 2
    return abs(x - point[0]) < reach and abs(z - point[2]) < reach and abs(y - point[1]) < 5


def _push(mob: Mob, pusher: Vec) -> None:
    """Twice over, as each of the two does it in its own turn."""
    east, south = push_from(pusher, mob.position)
    if (east or south) and mob.alive and not mob.no_ai:
        vx, vy, vz = mob.velocity
        mob.velocity, mob.resting = (vx + 2 * east, vy, vz + 2 * south), False
