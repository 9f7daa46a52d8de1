"""Entity types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class EntityType:
    id: int
    name: str
    width: float
    height: float


class Entities:
    def __init__(self, types: Sequence[EntityType], item_slot_key: int) -> None:
        self.types: Mapping[int, EntityType] = {entity.id: entity for entity in types}
        self.by_name: Mapping[str, EntityType] = {entity.name: entity for entity in types}
        self.item_slot_key = item_slot_key  # the metadata key of a dropped item's stack
