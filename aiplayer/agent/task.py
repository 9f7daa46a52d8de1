"""One order, from the words to its outcome. It outlives deaths and reconnections."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from aiplayer.planning.goals import Goal, members
from aiplayer.planning.steps import Step
from aiplayer.skills.failure import Failure
from world.gamedata import GameData
from world.geometry import Vec


class Outcome(StrEnum):
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"
    TIMEOUT = "timeout"


@dataclass(slots=True, eq=False)
class Task:
    id: int
    sender: str | None  # None: the terminal
    language: str
    goals: tuple[Goal, ...] = ()
    receiver: str | None = None  # None: the bot keeps the goods
    receiver_seen: Vec | None = None
    into_chest: bool = False  # the goods go into an allowed chest, not to the receiver
    ticks: int = 0
    waited: int = 0  # ticks, for a receiver who is away
    deaths: int = 0
    delivered: Counter[str] = field(default_factory=Counter)
    finished_steps: list[Step] = field(default_factory=list)
    plan: tuple[Step, ...] = ()  # what remains, beginning with the present step
    last_failure: Failure | None = None
    outcome: Outcome | None = None
    message: str = ""

    @property
    def step(self) -> Step | None:
        return self.plan[0] if self.plan else None

    def owed(self, data: GameData) -> list[Goal]:
        """The goals less what was delivered."""
        given = Counter(self.delivered)
        left = (
            Goal(goal.item, goal.count - allot(data, goal, given).total()) for goal in self.goals
        )
        return [goal for goal in left if goal.count]


def allot(data: GameData, goal: Goal, stock: Counter[str]) -> Counter[str]:
    """Take what meets a goal out of the stock, the most plentiful member of a family first."""
    taken: Counter[str] = Counter()
    for item in sorted(members(data, goal.item), key=lambda name: (-stock[name], name)):
        taken[item] = min(stock[item], goal.count - taken.total())
    stock -= taken
    return +taken


def goods_for(data: GameData, goals: list[Goal], held: Counter[str]) -> Counter[str] | None:
    """The critic: the items that meet all the goals, or None if the backpack falls short."""
    stock = Counter(held)
    goods: Counter[str] = Counter()
    for goal in sorted(goals, key=lambda goal: len(members(data, goal.item))):
        taken = allot(data, goal, stock)
        if taken.total() < goal.count:
            return None
        goods += taken
    return goods
