"""The bot's own trees as a source of logs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aiplayer.capabilities.forestry.woods import log_of
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import Occurrence, Offer, Source
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor

FARMED = ("oak", "birch", "spruce", "jungle", "acacia", "cherry")  # each grows from one sapling

_OWN_TREE = Occurrence("overworld", 50, 1)
_TICKS = 15  # with a stone axe. A wild log is priced by hand, so its own are preferred.


def origin_of(wood: str) -> str:
    return f"own_{wood}"


class TreeFarming(Source):
    """Felling and replanting. An offer is open only while `observe` shows its origin."""

    action = "grow"
    saying = "fell_own"

    def offers(self, data: GameData) -> Iterator[Offer]:
        for wood in FARMED:
            yield Offer(self, log_of(wood), origin_of(wood), _OWN_TREE, variant=origin_of(wood))

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        return _TICKS

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        return replace(step, origin=best.origin, accepts=frozenset(it.item for it in alike))

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        from aiplayer.capabilities.forestry.tree_farm import offered

        return replace(seen, distances={**(seen.distances or {}), **offered(actor, seen)})

    def prepared(
        self, actor: "Actor", steps: Sequence[Step], situation: Situation, errand: bool
    ) -> Step:
        from aiplayer.capabilities.forestry.tree_farm import first_things

        return first_things(actor, steps[0], situation)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.forestry.tree_farm import get_logs

        await get_logs(actor, step)
