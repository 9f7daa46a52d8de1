"""The mobs of a saved world, from the region files of its `entities` folder."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from aiplayer.sandbox.land.region import Region
from aiplayer.sandbox.mobs.birth import Birth, check_birth
from aiplayer.sandbox.mobs.mob import Mob
from aiplayer.sandbox.mobs.species import PETS, SPECIES
from aiplayer.sandbox.settings import Settings
from aiplayer_protocol import nbt
from aiplayer_protocol.errors import ProtocolError
from aiplayer_protocol.text import plain
from aiplayer_world.entities import COLOURS
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Column

_LARGEST_SLIME = 16


class SavedMob(NamedTuple):
    birth: Birth
    name: str | None
    tame: bool
    age: int
    health: float
    sheared: bool
    no_ai: bool
    persistent: bool

    def can_live(self, data: GameData, settings: Settings) -> bool:
        """In the version that is served, and with its settings."""
        try:
            species = check_birth(self.birth, self.tame, settings.difficulty, data)
        except ValueError:
            return False
        return self.health > 0 and (settings.monsters or not species.monster)

    def restore(self, mob: Mob) -> None:
        mob.age, mob.health = self.age or mob.age, min(self.health, mob.health)
        mob.sheared, mob.no_ai, mob.persistent = self.sheared, self.no_ai, self.persistent


class SavedMobs:
    def __init__(self, regions: Iterable[Region]) -> None:
        self._regions = {chunk: region for region in regions for chunk in region.chunks}

    def __bool__(self) -> bool:
        return bool(self._regions)

    def of(self, chunk: Column) -> list[SavedMob]:
        """Those of the kinds that the sandbox has."""
        if (region := self._regions.get(chunk)) is None:
            return []
        try:
            entities = nbt.loads(region.read(chunk))["Entities"]
            kinds = ((each["id"].removeprefix("minecraft:"), each) for each in entities)
            return [_read(kind, tags) for kind, tags in kinds if kind in SPECIES]
        except (ProtocolError, LookupError, TypeError, ValueError, AttributeError) as error:
            raise region.damaged(f"chunk {chunk} is not laid out as the game saves it") from error


def _read(kind: str, tags: dict[str, Any]) -> SavedMob:
    x, y, z = map(float, tags["Pos"])
    age, sheep = int(tags.get("Age", 0)), kind == "sheep"
    colour = COLOURS[tags.get("Color", 0) if sheep else 0]
    size = min(int(tags.get("Size", 0)) + 1, _LARGEST_SLIME) if kind == "slime" else 1
    return SavedMob(
        Birth(kind, (x, y, z), age < 0 or bool(tags.get("IsBaby")), colour, size),
        plain(tags.get("CustomName", "")) or None,
        kind in PETS and "Owner" in tags,
        age,
        float(tags["Health"]),
        sheep and bool(tags.get("Sheared")),
        bool(tags.get("NoAI")),
        bool(tags.get("PersistenceRequired")),
    )
