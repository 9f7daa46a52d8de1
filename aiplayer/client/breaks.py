"""Blocks that the bot has dug through, and of which the server has yet to say anything.

The game's client removes such a block at once, and anti-cheat expects the body to move as if it
were gone. Only the physics is told: to the skills, a block stands until the server says not.
"""

from typing import NamedTuple

from aiplayer.client.server_pace import ServerPace
from aiplayer_world.collision import collides
from aiplayer_world.gamedata import WATER
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.state import World

_ACCEPTED = 0.7  # of a dig, by the server's own ticks
_JITTER_TICKS = 5  # by which a finish may gain on its start on the way
_LONGEST_WAIT = 40  # ticks, for a server that acknowledges nothing


class _Break(NamedTuple):
    sequence: int
    block: str
    stood_at: Vec
    tick: int


class Breaks:
    def __init__(self) -> None:
        self.server = ServerPace()
        self._pending: dict[Pos, _Break] = {}

    def progress_needed(self, ticks: float) -> float:
        """For a dig of so many ticks: above 1 if the server is too slow to accept it on time.

        It would keep the block for a while, and send back a body that had moved into it.
        """
        pace = self.server.pace
        return 1.0 if pace > _ACCEPTED else _ACCEPTED / pace + _JITTER_TICKS / max(ticks, 1)

    def predict(self, world: World, pos: Pos, sequence: int) -> None:
        self._pending[pos] = _Break(
            sequence, world.terrain.name(pos), world.motion.position, world.tick
        )

    def acknowledge(self, world: World, sequence: int) -> None:
        """The server has dealt with all up to that act, so a block that still stands will stay."""
        for pos in [pos for pos, each in self._pending.items() if each.sequence <= sequence]:
            self.settle(world, pos)

    def settle(self, world: World, pos: Pos) -> None:
        """As in the game, a body that has sunk into a block that stays returns to where it was."""
        guess, motion = self._pending.pop(pos, None), world.motion
        if guess and world.terrain.name(pos) == guess.block and collides(world.terrain, motion.box):
            motion.x, motion.y, motion.z = guess.stood_at
            motion.vx = motion.vy = motion.vz = motion.fall_distance = 0.0

    def forget(self) -> None:
        self._pending.clear()

    def states(self, world: World) -> dict[Pos, int]:
        """What is to stand in each cell in this tick: air, or the water that the block held."""
        terrain, blocks = world.terrain, world.data.blocks
        for pos, guess in list(self._pending.items()):
            if terrain.name(pos) != guess.block or world.tick - guess.tick > _LONGEST_WAIT:
                self.settle(world, pos)
        return {
            pos: blocks.state("water") if blocks.fluid[terrain.get(*pos)] == WATER else blocks.air
            for pos in self._pending
        }
