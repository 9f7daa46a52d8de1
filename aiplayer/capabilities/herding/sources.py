"""The bot's own herds as a source of items. They come before wild animals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aiplayer.capabilities.herding.yields import EGGS, herd_origin
from aiplayer.capabilities.hunting.sources import SHORN_WOOL
from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.sources import Occurrence, Offer, Source
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData
from aiplayer_world.livestock import FODDER

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor

_PEN = Occurrence("overworld", 20, 2)
_KILL_TICKS = 60  # a penned animal cannot run far


class _OwnHerd(Source):
    action = "herd"

    def hindrance(self, offer: Offer, situation: Situation) -> Cause | None:
        return None if offer.origin in situation.mobs else Cause.CREATURE

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        items = frozenset(offer.item for offer in alike)
        return replace(step, accepts=items, origin=best.origin)

    def shown(self, step: Step) -> dict[str, Any]:
        return {"tool": step.tool, "source": step.origin}


class Culling(_OwnHerd):
    """Breeding a herd, and then killing those that it can spare. No sheep dies for its wool."""

    saying = "cull_for"

    def offers(self, data: GameData) -> Iterator[Offer]:
        for kind in FODDER:
            for drop in data.mob_drops[kind]:
                if "color" not in drop.when and drop.mean > 0:
                    yield Offer(self, drop.item, herd_origin(kind), _PEN, drop.mean)

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        return _KILL_TICKS

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        """For the other source too."""
        from aiplayer.capabilities.herding.own_herds import with_herds

        return with_herds(actor, seen)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.herding.own_herds import cull_for

        await cull_for(actor, step)


class HerdProduce(_OwnHerd):
    """Wool, milk and eggs."""

    saying = "take_from_herd"
    spares_mobs = True

    def offers(self, data: GameData) -> Iterator[Offer]:
        for colour in COLOURS:
            flock = herd_origin("sheep", colour)
            yield Offer(self, f"{colour}_wool", flock, _PEN, SHORN_WOOL, "shears", (), flock)
        bucket = ((frozenset({"bucket"}), 1),)
        yield Offer(self, "milk_bucket", "milking_herd", replace(_PEN, spacing=0), consumes=bucket)
        yield from (Offer(self, egg, "laying_herd", _PEN) for egg in sorted(EGGS))

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.herding.own_herds import take_produce

        await take_produce(actor, step)
