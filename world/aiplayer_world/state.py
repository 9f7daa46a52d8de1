"""All that one player knows of one dimension."""

from dataclasses import dataclass, field
from uuid import UUID

from aiplayer_world.attributes import Attribute
from aiplayer_world.digging import DigStats
from aiplayer_world.entities import Entity
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import HEAD, Inventory
from aiplayer_world.motion import Motion
from aiplayer_world.terrain import Terrain

FULL_HEALTH = 20.0
FULL_FOOD = 20
FULL_AIR = 300  # ticks of breath
DAY_TICKS = 24000
NIGHT = range(12542, 23460)  # when a bed can be slept in, and the undead do not burn


@dataclass(slots=True)
class Vitals:
    health: float = FULL_HEALTH
    food: int = FULL_FOOD
    saturation: float = 5.0
    air: int = FULL_AIR
    burning: bool = False
    sleeping: bool = False
    struck_unseen_at: int | None = None  # the tick of a blow whose dealer was not where it seemed
    game_mode: str = "survival"
    effects: dict[str, int] = field(default_factory=dict)  # name -> level, 1 being I
    effect_ends: dict[str, float] = field(default_factory=dict)  # the tick; inf if endless
    attributes: dict[str, Attribute] = field(default_factory=dict)  # those that the server has told

    @property
    def can_sprint(self) -> bool:
        return self.food > 6


class World:
    def __init__(self, data: GameData, dimension: str, min_y: int, height: int) -> None:
        self.data = data
        self.dimension = dimension
        self.terrain = Terrain(data.blocks, min_y, height)
        self.entities: dict[int, Entity] = {}
        self.signs: dict[Pos, tuple[str, ...]] = {}  # the lines that are not blank, front first
        self.players: dict[UUID, str] = {}  # the tab list
        self.unproven: set[UUID] = set()  # who bear an owner's name, but may be somebody else
        self.entity_id = 0
        self.motion = Motion()
        self.vitals = Vitals()
        self.inventory = Inventory()
        self.tick = 0
        self.time_of_day = 0  # ticks since sunrise
        self.sleepers = 0  # players in bed, while the server says that they are too few
        # Of chests: the tick at which others last opened or shut one, and how many have it open.
        self.lids: dict[Pos, tuple[int, int]] = {}
        self.age: int | None = None  # ticks since the world was made, once the server has said
        self.difficulty = "normal"
        self.hashed_seed = 0  # tells one world from another behind the same address

    @property
    def night(self) -> bool:
        return self.dimension == "overworld" and self.time_of_day in NIGHT

    @property
    def peaceful(self) -> bool:
        return self.difficulty == "peaceful"

    @property
    def dig_stats(self) -> DigStats:
        return DigStats.of(self.vitals.attributes, self.inventory.player.slots[HEAD])

    def drops(self) -> list[Entity]:
        return [entity for entity in self.entities.values() if entity.kind == "item"]

    def player(self, name: str) -> Entity | None:
        """The player of that name, in any letter case, if in view and not `unproven`."""
        for entity in self.entities.values():
            if entity.kind == "player" and entity.uuid not in self.unproven:
                listed = self.players.get(entity.uuid) if entity.uuid else None
                known = listed or entity.name
                if known and known.casefold() == name.casefold():
                    return entity
        return None
