"""A plan under review, and what it is checked against."""

from dataclasses import dataclass, field

from aiplayer.jobs.effects import Effects
from aiplayer.jobs.job import Job
from aiplayer.jobs.registry import Registry
from aiplayer.planning.goals import ItemGoal, members
from aiplayer.planning.parser.grammar import grammar_of
from aiplayer.planning.parser.mentions import Mentions
from aiplayer.planning.plans import Draft, Finding, Report, Want
from aiplayer.planning.resolver.situation import Situation
from aiplayer.planning.resolver.source_index import SourceIndex
from aiplayer_world.gamedata import GameData
from aiplayer_world.geometry import Pos
from aiplayer_world.landmarks import Atlas, Landmarks


@dataclass(frozen=True, slots=True)
class Scene:
    data: GameData
    registry: Registry
    situation: Situation = field(default_factory=Situation)
    landmarks: Landmarks = field(default_factory=Landmarks)
    position: Pos = (0, 64, 0)
    owner: Pos | None = None  # if in sight
    night: bool = False
    heights: range = range(-64, 320)
    atlas: Atlas = field(default_factory=Atlas)  # for the places in other dimensions
    most_resolved: int | None = None  # goals, where more would hold up the tick

    @property
    def sources(self) -> SourceIndex:
        return self.registry.sources(self.data)


@dataclass(frozen=True, slots=True)
class Verdict:
    report: Report
    plan: Draft | None  # as repaired; None unless the report is ok


@dataclass(slots=True)
class Review:
    scene: Scene
    order: Mentions | None  # None: a program gave the actions, and means each of them
    goal: list[Want] = field(default_factory=list)
    steps: list[Job] = field(default_factory=list)
    errors: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)
    checks: dict[str, bool] = field(default_factory=dict)

    @property
    def goods(self) -> list[ItemGoal]:
        return [ItemGoal(want.item, want.count) for want in self.goal]

    @property
    def effects(self) -> list[Effects]:
        return [step.effects() for step in self.steps]

    def begin(self, *checks: str) -> None:
        self.checks |= dict.fromkeys(checks, True)

    def error(self, check: str, message: str) -> None:
        self.checks[check] = False
        self.errors.append(Finding(check=check, message=message))

    def warn(self, check: str, message: str) -> None:
        self.warnings.append(Finding(check=check, message=message))

    def members(self, item: str) -> frozenset[str]:
        return members(self.scene.data, item)

    def overlap(self, item: str, other: str) -> bool:
        return not self.members(item).isdisjoint(self.members(other))

    def hinted(self, step: Job) -> bool:
        """Whether the order has one of the words that the job's capability lists for it."""
        grammar = grammar_of(self.scene.registry)
        return self.order is None or grammar.hints_at(step.action, self.order.text)
