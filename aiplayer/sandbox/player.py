"""What the sandbox keeps of a player, across connections, and its report on them."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from aiplayer.sandbox.body.hunger import Hunger
from aiplayer.sandbox.dimensions import OVERWORLD
from aiplayer.sandbox.experience.points import Experience
from aiplayer.sandbox.items.backpack import Backpack
from aiplayer_protocol.keys import offline_uuid
from aiplayer_world.attributes import Attribute
from aiplayer_world.digging import DigStats
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos, Vec
from aiplayer_world.inventory import HEAD, Stack
from aiplayer_world.physics import Motion

MAX_HEALTH = 20.0
MAX_AIR = 300
GAME_MODES = ("survival", "creative", "adventure", "spectator")
REPEAT_TICKS = 20
ENDLESS = -1  # as an effect's ticks


class Violation(NamedTuple):
    tick: int
    rule: str
    detail: str


class BlockChange(NamedTuple):
    pos: Pos
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Report:
    """The sandbox's own count. `delivered` is what the owner has picked up."""

    inventory: dict[str, int]
    delivered: dict[str, int]
    deaths: int
    violations: list[Violation]
    commands: list[str]
    corrections: int
    damage: float
    position: Vec
    attacks: list[str]
    dimension: str


@dataclass(slots=True, eq=False)
class Effect:
    level: int
    ticks: int  # left
    particles: bool = True

    @property
    def strength(self) -> tuple[int, float]:
        return self.level, math.inf if self.ticks == ENDLESS else self.ticks


class Wound(NamedTuple):
    tick: int
    cause: str
    by: int | None  # an entity id


class Message(NamedTuple):
    """`profileless` is a /msg that came in the command packet with no place for a signature."""

    sender: "Player"
    text: str
    profileless: bool = False
    public: bool = False


class Player:
    collides = True  # It pushes other players.

    def __init__(
        self, data: GameData, name: str, entity_id: int, position: Vec, dimension: str = OVERWORLD
    ) -> None:
        self.name = name
        self.uuid = offline_uuid(name)
        self.id = entity_id
        self.dimension = dimension
        self.motion = Motion(*position)
        self.backpack = Backpack(data)
        self.game_mode = "survival"
        self.sneaking = self.sprinting = False
        self.health = MAX_HEALTH
        self.air = MAX_AIR
        self.hunger = Hunger()
        self.experience = Experience()
        self.effects: dict[str, Effect] = {}
        self.attributes: dict[str, Attribute] = {}  # those that a command has set
        self.bed: Pos | None = None  # the head of the one that they respawn at
        self.asleep_since: int | None = None
        self.awake_ticks = 0  # since they last lay in a bed or died
        self.portal_cooldown = 0
        self.in_credits = self.seen_credits = False  # They roll on the way out of the End.
        self.attacks: list[str] = []
        self.moved_at: int | None = None
        self.inbox: list[Message] = []
        self.noises: list[Pos] = []  # blocks that it has changed, until the sculk has listened
        self.warnings = 0  # from shriekers
        self.wardens = 0  # that it has called
        self.deaths = 0
        self.damage = 0.0
        self.wound: Wound | None = None  # the last, for others to be shown
        self.struck_by: Counter[str] = Counter()  # each player's blows, sweeps and arrows
        self.corrections = 0
        self.commands: list[str] = []
        self.changes: list[BlockChange] = []
        # In the home level: the state before the first, and after the last.
        self.edits: dict[Pos, tuple[int, int]] = {}
        self.killed: Counter[str] = Counter()
        self.staged: Counter[Stack] = Counter()  # what commands gave, less what they took
        self.violations: list[Violation] = []
        self._flagged_at: dict[str, int] = {}

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def present(self) -> bool:
        """Whether others can see and touch this player."""
        return self.alive and self.game_mode != "spectator" and not self.in_credits

    @property
    def mortal(self) -> bool:
        """Whether gravity and damage apply."""
        return self.game_mode in ("survival", "adventure")

    @property
    def levels(self) -> dict[str, int]:
        """Of its effects."""
        return {name: effect.level for name, effect in self.effects.items()}

    @property
    def dig_stats(self) -> DigStats:
        return DigStats.of(self.attributes, self.backpack.slots[HEAD])

    @contextmanager
    def staging(self) -> Iterator[None]:
        """What the backpack gains or loses meanwhile is a command's doing."""
        self.staged.subtract(self.backpack.units())
        yield
        self.staged.update(self.backpack.units())

    def hear(self, message: Message) -> None:
        self.inbox.append(message)

    def note_blow_at(self, other: "Player") -> None:
        """It counts whether or not it hurts."""
        self.attacks.append("player")
        other.struck_by[self.name] += 1

    def flag(self, tick: int, rule: str, detail: str) -> None:
        """Records a violation; a rule that is broken every tick counts once a second."""
        if rule not in self._flagged_at or tick - self._flagged_at[rule] >= REPEAT_TICKS:
            self._flagged_at[rule] = tick
            self.violations.append(Violation(tick, rule, detail))
