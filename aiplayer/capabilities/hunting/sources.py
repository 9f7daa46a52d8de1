"""Mobs as a source of items: by killing animals or monsters, by shearing, and by milking."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, Any, ClassVar

from aiplayer.planning.resolver.causes import Cause
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_costs import all_tools
from aiplayer.planning.resolver.sources import BucketSource, Occurrence, Offer, Source, by_name
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

if TYPE_CHECKING:
    from aiplayer.skills.actor import Actor

_PASTURE = Occurrence("overworld", 100, 20)
_ANIMALS = {
    "cow pig sheep chicken": _PASTURE,
    "rabbit": Occurrence("overworld", 600, 60),
}
# Those that one player with a stone sword beats. The distance allows for waiting until dark.
_MONSTERS = {"zombie skeleton spider creeper": Occurrence("overworld", 1500, 80)}
SHORN_WOOL = 2  # from one to three
_SELDOM = 0.1  # nobody kills zombies for their iron
_BLOW_TICKS = 30  # a charged swing, and catching up again after the knockback
_RISK_TICKS = 2400  # for each monster: healing afterwards, and the chance of a death


def sheep_variant(colour: str | None) -> str | None:
    """A coloured sheep is prey of its own kind, as its wool is."""
    return None if colour in (None, "white") else f"{colour}_sheep"


class _Chasing(Source):
    action = "hunt"

    def step(self, step: Step, best: Offer, alike: Sequence[Offer]) -> Step:
        mobs = frozenset(offer.origin for offer in alike)
        return replace(step, accepts=frozenset(offer.item for offer in alike), mobs=mobs)

    def shown(self, step: Step) -> dict[str, Any]:
        return {"tool": step.tool, "mobs": sorted(step.mobs)}


class _Killing(_Chasing):
    prey: ClassVar[Mapping[str, Occurrence]]

    def offers(self, data: GameData) -> Iterator[Offer]:
        for mob, site in by_name(self.prey):
            for drop in data.mob_drops[mob]:
                if drop.mean >= _SELDOM:
                    variant = sheep_variant(drop.when.get("color"))
                    yield Offer(self, drop.item, mob, site, drop.mean, variant=variant)

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        return self.uses(data, offer, tool) * _BLOW_TICKS

    def uses(self, data: GameData, offer: Offer, tool: str | None) -> int:
        """One for each blow."""
        damage = data.items.by_name[tool].attack_damage if tool else 1
        return ceil(data.entities.by_name[offer.origin].health / damage)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.hunting.hunt import hunt

        await hunt(actor, step)


class Hunting(_Killing):
    """Killing wild animals."""

    prey = _ANIMALS

    def hindrance(self, offer: Offer, situation: Situation) -> Cause | None:
        spared = situation.shears_only and offer.item.endswith("_wool")
        return Cause.CREATURE if spared else None

    def observe(self, actor: "Actor", seen: Situation) -> Situation:
        """For this capability's other sources too: one look serves them all."""
        from aiplayer.capabilities.hunting.prey_in_sight import with_prey

        return with_prey(actor, seen)


class Fighting(_Killing):
    """Killing monsters for their drops."""

    prey = _MONSTERS

    def hindrance(self, offer: Offer, situation: Situation) -> Cause | None:
        return Cause.PEACEFUL if situation.peaceful else None

    def tools(self, data: GameData, offer: Offer) -> tuple[str, ...]:
        weak = ("wooden_sword", "golden_sword")
        return tuple(t for t in all_tools(data) if t.endswith("_sword") and t not in weak)

    def ticks(self, data: GameData, offer: Offer, tool: str | None) -> float:
        return super().ticks(data, offer, tool) + _RISK_TICKS


class Shearing(_Chasing):
    """Shearing sheep."""

    saying = "shear"
    spares_mobs = True

    def offers(self, data: GameData) -> Iterator[Offer]:
        for drop in data.mob_drops["sheep"]:
            if colour := drop.when.get("color"):
                variant = sheep_variant(colour)
                yield Offer(self, drop.item, "sheep", _PASTURE, SHORN_WOOL, "shears", (), variant)

    def announce(self, actor: "Actor", steps: Sequence[Step]) -> None:
        from aiplayer.capabilities.hunting.hunt import explain_the_shears

        explain_the_shears(actor, steps)

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.hunting.hunt import hunt

        await hunt(actor, step, shearing=True)


class Milking(BucketSource):
    """Milking cows."""

    saying = "milk"

    def offers(self, data: GameData) -> Iterator[Offer]:
        yield self.filled("milk_bucket", "cow", replace(_PASTURE, spacing=0))

    async def run(self, actor: "Actor", step: Step) -> None:
        from aiplayer.capabilities.hunting.hunt import milk

        await milk(actor, step)
