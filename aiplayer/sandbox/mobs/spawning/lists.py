"""Which monsters each Overworld biome spawns: the `spawners` of the biome data of 26.1."""

from functools import cache
from typing import NamedTuple

from aiplayer_world.gamedata import GameData


class Entry(NamedTuple):
    kind: str
    weight: int
    least: int = 4  # in a pack
    most: int = 4


def _but(*changed: Entry) -> tuple[Entry, ...]:
    kinds = {entry.kind for entry in changed}
    return *(entry for entry in _USUAL if entry.kind not in kinds), *changed


_USUAL = (
    *(Entry(kind, 100) for kind in ("spider", "skeleton", "creeper", "slime")),
    Entry("zombie", 95),
    Entry("zombie_villager", 5, 1, 1),
    Entry("enderman", 10, 1, 4),
    Entry("witch", 5, 1, 1),
)
_SEAS = ("cold_", "frozen_", "lukewarm_", "")
_OCEANS = ("warm_ocean", *(f"{deep}{sea}ocean" for deep in ("", "deep_") for sea in _SEAS))
_SWAMP = (*_but(Entry("skeleton", 70), Entry("bogged", 30)), Entry("slime", 1, 1, 1))
# A zombie horse, which takes 5 of the zombie's 95 on open land, counts here as its rider.
_LISTS = {
    **dict.fromkeys(("deep_dark", "mushroom_fields", "the_void"), ()),
    **dict.fromkeys(_OCEANS, _but(Entry("drowned", 5, 1, 1))),
    **dict.fromkeys(("swamp", "mangrove_swamp"), _SWAMP),
    **dict.fromkeys(
        ("snowy_plains", "ice_spikes"), _but(Entry("skeleton", 20), Entry("stray", 80))
    ),
    "river": _but(Entry("drowned", 100, 1, 1)),
    "frozen_river": _but(Entry("drowned", 1, 1, 1)),
    "dripstone_caves": _but(Entry("drowned", 95)),
    "old_growth_pine_taiga": _but(Entry("zombie", 100), Entry("zombie_villager", 25, 1, 1)),
    "desert": _but(
        *(Entry("zombie", 19), Entry("zombie_villager", 1, 1, 1), Entry("husk", 80)),
        *(Entry("skeleton", 50), Entry("parched", 50)),
    ),
}


@cache
def monsters_of(data: GameData, biome: str) -> tuple[Entry, ...]:
    """A version that has no bogged or no parched has skeletons in their place."""
    return tuple(
        entry if entry.kind in data.entities.by_name else entry._replace(kind="skeleton")
        for entry in _LISTS.get(biome, _USUAL)
    )
