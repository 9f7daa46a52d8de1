"""What the bots of one process settle among themselves: whose turn to think, and who has what."""

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

from aiplayer_world.geometry import Pos, Vec, block_at
from aiplayer_world.ticks import MINUTE

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor

# Each gets as many nodes or sections as a lone bot does in a tick.
THINKERS_PER_TICK = 2
CLAIM_TICKS = 2 * MINUTE

Thing = Pos | int  # a block and whatever drops there, or an entity by its id


class Crew:
    """A bot that is not mustered, as a lone one never is, has no mates and waits for nobody."""

    def __init__(self) -> None:
        self._ticks = 0
        self._claims: dict[Actor, dict[Thing, int]] = {}  # with the tick at which each lapses
        self._thinking: set[Actor] = set()
        self._waiting: dict[Actor, None] = {}  # the longest first

    def muster(self, present: Iterable["Actor"]) -> None:
        """Begin a tick. Whoever is missing (dead, cut off or crashed) loses claims and turn."""
        self._ticks += 1
        self._claims = {actor: self._claims.get(actor, {}) for actor in present}
        waiting = [actor for actor in self._waiting if actor in self._claims]
        self._thinking = set(waiting[:THINKERS_PER_TICK])
        self._waiting = dict.fromkeys(waiting[THINKERS_PER_TICK:])

    def may_think(self, actor: "Actor") -> bool:
        """Whether the bot may search in this tick. If not, it has a place in the queue."""
        if actor not in self._claims or actor in self._thinking:
            return True
        if len(self._thinking) < THINKERS_PER_TICK:
            self._thinking.add(actor)
            return True
        self._waiting[actor] = None
        return False

    def mates(self, actor: "Actor") -> list["Actor"]:
        """The others that are in the same world."""
        realm = actor.world.hashed_seed, actor.world.dimension
        return [
            mate
            for mate in self._claims
            if mate is not actor and (mate.world.hashed_seed, mate.world.dimension) == realm
        ]

    def claim(self, actor: "Actor", things: Iterable[Thing]) -> None:
        """Keep the mates off these, until they lapse or are released."""
        if (held := self._claims.get(actor)) is not None:
            lasting = {thing: lapse for thing, lapse in held.items() if lapse > self._ticks}
            self._claims[actor] = lasting | dict.fromkeys(things, self._ticks + CLAIM_TICKS)

    def release(self, actor: "Actor") -> None:
        self._claims.get(actor, {}).clear()

    def taken(self, actor: "Actor", thing: Thing) -> bool:
        """Whether a mate claims it. What two have claimed is free to both."""
        return not self._holds(actor, thing) and any(
            self._holds(mate, thing) for mate in self.mates(actor)
        )

    def _holds(self, actor: "Actor", thing: Thing) -> bool:
        return self._claims.get(actor, {}).get(thing, 0) > self._ticks


def around(point: Vec, reach: int = 1) -> Iterable[Pos]:
    """The cube of cells about a point, such as those in which drops from there first show."""
    x, y, z = (range(at - reach, at + reach + 1) for at in block_at(point))
    return product(x, y, z)
