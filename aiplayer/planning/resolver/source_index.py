"""The registered sources, and what they give in one version of the game."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from aiplayer.planning.resolver.methods import Method, Want, methods_for
from aiplayer.planning.resolver.source_costs import all_tools
from aiplayer.planning.resolver.sources import Offer, Source
from aiplayer.planning.resolver.steps import Step
from aiplayer_world.gamedata import GameData

_WIDESPREAD = 100  # blocks to the nearest, at most


class SourceIndex:
    def __init__(self, data: GameData, sources: tuple[Source, ...], silk: bool = False) -> None:
        self.data = data
        self._sources = sources
        self._silk = silk
        self._by_action = {source.action: source for source in sources}

    def __iter__(self) -> Iterator[Source]:
        return iter(self._sources)

    def offers_of(self, want: Want) -> list[Offer]:
        """What yields one of these items, in any dimension."""
        table = self._by_item
        return [offer for item in sorted(want.intersection(table)) for offer in table[item]]

    def methods_for(self, want: Want) -> list[Method]:
        """The recipes for one of these items that a source can carry out."""
        return [each for each in methods_for(self.data, want) if each.action in self._by_action]

    def source_of(self, step: Step) -> Source:
        return step.source or self._by_action[step.action]

    @cached_property
    def with_silk_touch(self) -> "SourceIndex":
        """Only this one has the offers that need it, which would slow every other plan."""
        return self if self._silk else SourceIndex(self.data, self._sources, silk=True)

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        """An offer of an item that this version lacks is left out."""
        offers = (offer for source in self for offer in source.offers(self.data))
        offers = (offer for offer in offers if self._silk or offer.in_place_of is None)
        return tuple(offer for offer in offers if offer.item in self.data.items.by_name)

    @cached_property
    def tools(self) -> frozenset[str]:
        return frozenset((*all_tools(self.data), *(each.tool for each in self.offers if each.tool)))

    @cached_property
    def everywhere(self) -> frozenset[str]:
        return frozenset(offer.origin for offer in self.offers if offer.site.everywhere)

    @cached_property
    def rare(self) -> frozenset[str]:
        """What only some landscapes have, so that a search for it may well be in vain."""
        widespread = {
            offer.origin
            for offer in self.offers
            if offer.site.distance <= _WIDESPREAD or offer.site.underground
        }
        return frozenset(offer.origin for offer in self.offers) - widespread

    @cached_property
    def _by_item(self) -> dict[str, list[Offer]]:
        table: dict[str, list[Offer]] = {}
        for offer in self.offers:
            table.setdefault(offer.item, []).append(offer)
        return table


@lru_cache(maxsize=8)
def source_index(data: GameData, sources: tuple[Source, ...]) -> SourceIndex:
    """Always the same one, since the resolver's caches go by identity."""
    return SourceIndex(data, sources)
