"""The bot's state at one moment, as plain data."""

from pydantic import BaseModel, ConfigDict

from aiplayer_world.geometry import Pos


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Gear(_Part):
    slot: str  # hand, off_hand, head, chest, legs, feet, or backpack for a tool that is carried
    item: str
    uses_left: int | None = None


class Chest(_Part):
    place: Pos
    allowed: bool
    contents: dict[str, int] | None = None  # as last seen


class Sighting(_Part):
    """All of one kind of block, mob or danger."""

    kind: str
    nearest: Pos
    count: int = 1


class Prospecting(_Part):
    item: str
    radius: int
    found: int
    rejected: dict[str, int]  # by reason


class Rejection(_Part):
    place: Pos
    act: str
    reason: str


class Work(_Part):
    id: int
    order: str
    goal: dict[str, int]
    delivered: dict[str, int]
    action: str | None
    step: str | None
    steps_left: int
    stage: str
    target: Pos | None
    seconds: int
    prospect: Prospecting | None


class Exchange(_Part):
    order: str
    outcome: str
    reply: str | None = None  # the model's own words, so that it can follow up on them


class Happening(_Part):
    what: str  # ids only: no words of a player or a server
    place: Pos | None = None
    seconds_ago: int


class BotSnapshot(_Part):
    """With no `position`, the bot is in no world and only the lists of what is recent are known."""

    version: str
    position: Pos | None = None
    dimension: str | None = None
    biome: str | None = None
    underground: bool = False
    time_of_day: int = 0  # ticks since sunrise
    night: bool = False
    difficulty: str | None = None
    health: float = 0
    food: int = 0
    inventory: dict[str, int] = {}
    free_slots: int = 0
    equipment: tuple[Gear, ...] = ()
    owner: Pos | None = None  # if in sight
    places: dict[str, Pos] = {}
    chests: tuple[Chest, ...] = ()
    blocks: tuple[Sighting, ...] = ()
    cave_mouths: tuple[Pos, ...] = ()
    entities: tuple[Sighting, ...] = ()
    dangers: tuple[Sighting, ...] = ()
    task: Work | None = None
    queued: int = 0
    paused: bool = False
    rejected: tuple[Rejection, ...] = ()
    recent_orders: tuple[Exchange, ...] = ()  # the oldest first, as are the next two
    recent_events: tuple[Happening, ...] = ()
    recent_failures: tuple[Happening, ...] = ()
