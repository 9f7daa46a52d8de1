"""One level for each dimension, and what they share: the time, and who is online."""

import itertools
from collections.abc import Callable, Iterable, Iterator

from aiplayer.sandbox.daytime import Daytime
from aiplayer.sandbox.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.end import GeneratedEnd
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.land.nether import GeneratedNether
from aiplayer.sandbox.land.source import Land
from aiplayer.sandbox.level import Level
from aiplayer.sandbox.player import Player
from aiplayer.sandbox.settings import TIMES, Settings
from aiplayer_world.gamedata import GameData

_GENERATORS: dict[str, Callable[[int, GameData], Land]] = {
    OVERWORLD: GeneratedLand,
    NETHER: GeneratedNether,
    END: GeneratedEnd,
}


class Levels:
    """`home` is the level of `land`, where players start and respawn.

    Any other is made when first asked for: from `other_lands`, or from the same save as `land`.
    Failing both, it is flat if `land` is, and otherwise generated from the seed.
    """

    def __init__(
        self,
        data: GameData,
        settings: Settings,
        land: Land,
        spawn: tuple[int, int],
        other_lands: Iterable[Land] = (),
    ) -> None:
        self.data = data
        self.settings = settings
        self.ticks = 0
        self.daytime = Daytime(TIMES[settings.time])
        self.online: dict[str, Player] = {}  # by name in lower case
        self.new_entity_id = itertools.count(1).__next__
        self._lands = {land.dimension: land}
        for other in other_lands:
            if self._lands.setdefault(other.dimension, other) is not other:
                raise ValueError(f"two of the worlds given are {DIMENSIONS[other.dimension].title}")
        self.home = Level(self, land, spawn)
        self._made = {land.dimension: self.home}

    def __getitem__(self, dimension: str) -> Level:
        name = dimension.removeprefix("minecraft:")
        if name not in DIMENSIONS:
            raise ValueError(f"unknown dimension {name!r}; there is {', '.join(DIMENSIONS)}")
        if name not in self._made:
            self._made[name] = Level(self, self._lands.get(name) or self._new_land(name))
        return self._made[name]

    def __iter__(self) -> Iterator[Level]:
        """Those made so far."""
        return iter(self._made.values())

    def extent(self, dimension: str) -> tuple[int, int]:
        """The lowest y and the height, without making the level."""
        known = self._lands.get(dimension) or DIMENSIONS[dimension]
        return known.min_y, known.height

    def tick(self) -> None:
        """A level with no player stands still, as the game unloads its chunks.

        With nobody online the home level runs, so that a scene can be played with no client.
        """
        self.ticks += 1
        self.daytime.ticks += 1
        for level in self._made.values():
            level.ticks = self.ticks
            level.terrain.border.tick()
            players = level.players
            if players or (level is self.home and not self.online):
                level.tick(players)

    def _new_land(self, dimension: str) -> Land:
        home = self._lands[self.home.dimension]
        if isinstance(home, AnvilLand) and (saved := home.other_dimension(dimension)):
            return saved
        if isinstance(home, FlatLand):
            return FlatLand(self.data, dimension)
        return _GENERATORS[dimension](self.settings.seed, self.data)
