"""An item source: what it offers, what that takes, and the skill that does the work.

A capability lists its sources in `Capability(sources=...)`. The module that defines one imports
its skills inside the methods that take an actor, so that planning loads no networking.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.methods import Want
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.digging import DigStats
from aiplayer_world.gamedata import GameData
from aiplayer_world.inventory import Stack
from aiplayer_world.loot import drop_table
from aiplayer_world.physics import WALK_TICKS_PER_BLOCK

if TYPE_CHECKING:
    from aiplayer.jobs.recovery import Recovery
    from aiplayer.jobs.unattended import Unattended
    from aiplayer.planning.resolver.resolve import Plan
    from aiplayer.planning.resolver.situation import Situation
    from aiplayer.skills.actor import Actor
    from aiplayer.skills.tuning import Sight
    from aiplayer_world.search import Mask


_DEEP = 400  # the distance of what lies among deepslate


@dataclass(frozen=True, slots=True)
class Occurrence:
    """Where a block or mob is found. Distances are in blocks of walking; digging counts as more."""

    dimension: str
    distance: int  # to the nearest, typically
    spacing: int  # to each further one, averaged over a tree, patch or vein
    underground: bool = False
    everywhere: bool = False  # the ground itself, too plentiful to be worth a search

    @property
    def ticks(self) -> float:
        return self.distance * WALK_TICKS_PER_BLOCK

    @property
    def rock(self) -> str:
        """What a tunnel there is dug through."""
        return "deepslate" if self.distance >= _DEEP else "stone"


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """One item, from one kind of block, mob or fluid."""

    source: "Source"
    item: str
    origin: str
    site: Occurrence
    mean: float = 1  # items from each
    tool: str | None = None  # without which this does not come
    consumes: tuple[tuple[Want, int], ...] = ()  # for each item
    variant: str | None = None  # of the origin, as red_sheep: too rare to go looking for
    # If it comes only to Silk Touch: what the origin gives to any other tool.
    in_place_of: frozenset[str] | None = None

    @property
    def sought(self) -> str:
        """The name under which its distance is known."""
        return self.variant or self.origin

    @property
    def is_ore(self) -> bool:
        """It lies under any land, and is tunnelled to."""
        return self.site.underground and self.origin.endswith("_ore")


class Effort(NamedTuple):
    """On one origin."""

    ticks: float
    mean: float  # items


class Source(ABC):
    """One kind of step. Only `action` and `run` are needed, and `offers` for raw materials.

    The resolver itself makes the steps of recipes and chests, so the sources whose action is
    `craft`, `cook` or `withdraw` offer nothing.
    """

    action: ClassVar[str]  # in `plan --json` and the memory; several sources may share one
    spares_mobs: ClassVar[bool] = False  # else the guard takes a step's `mobs` to be killed
    by_recipe: ClassVar[bool] = False  # so the stations that stand are not packed up for it
    indoors: ClassVar[bool] = False  # can be done under cover, which the bot then seeks at night
    brief: ClassVar[bool] = False  # and moves items about, so the backpack is not watched meanwhile

    @property
    def saying(self) -> str:
        """The reply, in the capability's texts.toml, that words a step with its {goals}."""
        return self.action

    # Planning: no world is at hand.

    def offers(self, data: GameData) -> Iterable[Offer]:
        """All that it gives in this version, in any dimension."""
        return ()

    def hindrance(self, offer: Offer, situation: "Situation") -> Cause | None:
        """Why an offer cannot be taken up now, other than its dimension or a search in vain."""
        return None

    def tools(self, data: GameData, offer: Offer) -> tuple[str, ...]:
        """The tools that get this item, least first; none if a bare hand does."""
        return (offer.tool,) if offer.tool else ()

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        """The work on one origin, besides walking to it and picking up what it gives."""
        return 0

    def with_stack(
        self, data: GameData, offer: Offer, tool: Stack | None, stats: DigStats
    ) -> Effort | None:
        """With this very tool, which may be enchanted. None if it does not get the item."""
        serves = tool and tool.item in self.tools(data, offer)
        return Effort(self.ticks(data, offer, tool.item), offer.mean) if tool and serves else None

    def uses(self, data: GameData, offer: Offer, tool: str) -> int:
        """The durability that one origin takes from the tool."""
        return 1

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        """The step, with what the skill is to look for. Any offer of `alike` would do as well."""
        return replace(step, origin=best.origin)

    def with_digs(self, step: Step, best: Offer, situation: "Situation", trip: float) -> Step:
        """The step, with the blocks that a quicker tool would help to break, after such a trip."""
        return step

    def shown(self, step: Step) -> dict[str, Any]:
        """The fields of `plan --json` that follow the action, the item and the count."""
        return {"tool": step.tool}

    # In the world.

    def block_states(self, data: GameData, sight: "Sight") -> "Mask | None":
        """The blocks whose distances it wants. Those of all sources are found in one pass."""
        return None

    def observe(self, actor: "Actor", seen: "Situation") -> "Situation":
        """The situation, with whatever else of this source is in sight."""
        return seen

    async def look_closer(self, actor: "Actor", plan: "Plan", recovery: "Recovery") -> bool:
        """Go and find out something that may better the plan. If True, it is made again."""
        return False

    def unattended(self, actor: "Actor") -> "Unattended | None":
        """What looks after those of its steps that go on without the bot."""
        return None

    def announce(self, actor: "Actor", steps: Sequence[Step]) -> None:
        """Tell the owner what may surprise them in a plan that has a step of this source."""
        return

    def prepared(
        self, actor: "Actor", steps: Sequence[Step], situation: "Situation", errand: bool
    ) -> Step:
        """What to do when the first of the steps is this source's: that one, or a better."""
        return steps[0]

    def ticks_left(self, actor: "Actor", step: Step) -> float | None:
        """For a step whose time neither the plan nor the pace so far tells, as with growth."""
        return None

    async def go_to(self, actor: "Actor", step: Step) -> None:
        """Go where a later step will be done, so that its tool can be made there."""
        return

    @abstractmethod
    async def run(self, actor: "Actor", step: Step) -> None:
        """Get `step.count` more of the item, or raise Failure."""


def by_name(table: Mapping[str, Occurrence]) -> Iterator[tuple[str, Occurrence]]:
    """A table's keys may each hold several names, with spaces between."""
    return ((name, site) for names, site in table.items() for name in names.split())


def block_yields(
    data: GameData, block: str, tool: Stack | None = None, /, **state: str
) -> dict[tuple[str, str | None], float]:
    """What a block drops on average, by the item and the tool that it takes."""
    found = {**data.blocks.properties(data.blocks.by_name[block].default_state), **state}
    means: dict[tuple[str, str | None], float] = defaultdict(float)
    for drop in drop_table(data, block, tool):
        if drop.when.items() <= found.items() and drop.mean > 0:
            means[drop.item, drop.needs] += drop.mean
    return means


class BucketSource(Source):
    """One that turns an empty bucket into a full one."""

    action = "fill"

    def filled(self, item: str, origin: str, site: Occurrence) -> Offer:
        return Offer(self, item, origin, site, consumes=((frozenset({"bucket"}), 1),))

    def shown(self, step: Step) -> dict[str, Any]:
        return {"consumes": dict(step.consumes), "source": step.origin}


def at_blocks(step: Step, alike: Sequence[Offer]) -> Step:
    """The step that takes any of these offers' blocks."""
    blocks = frozenset(offer.origin for offer in alike)
    return replace(step, accepts=frozenset(offer.item for offer in alike), blocks=blocks)
