"""Entity types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EntityType:
    id: int
    name: str
    width: float
    height: float
    hostile: bool  # it attacks unprovoked
    health: float  # when unhurt; 0 for what is not alive
    metadata: tuple[str, ...]  # its fields in order of key, by the game's names


class EntityTypes:
    def __init__(self, types: Sequence[EntityType]) -> None:
        self.types: Mapping[int, EntityType] = {entity.id: entity for entity in types}
        self.by_name: Mapping[str, EntityType] = {entity.name: entity for entity in types}

    def key(self, kind: str, field: str) -> int | None:
        """The metadata key of a field such as "health" or "baby", if this kind of entity has it."""
        fields = self.by_name[kind].metadata if kind in self.by_name else ()
        return fields.index(field) if field in fields else None
