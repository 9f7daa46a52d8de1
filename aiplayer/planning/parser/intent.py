"""What an owner's words were taken to mean."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal

from aiplayer.planning.goals import ItemGoal, Way
from aiplayer_world.geometry import Pos

if TYPE_CHECKING:
    from aiplayer.jobs.job import Job
    from aiplayer.planning.parser.rules import Rule

Language = Literal["zh", "en"]
Until = Literal["told", "dawn", "dusk", "full"]  # "full": the backpack is

# The published values of `intent` in the JSON. Any other is shown as `command`.
_PUBLISHED = (
    *("obtain", "stop", "pause", "resume", "recall", "follow", "status", "location"),
    *("backpack", "deposit", "attack", "build", "help"),
)
_BROADER = {
    "withdraw": "obtain",
    "cancel": "stop",
    "finish": "stop",
    "wrong_one": "stop",
    "not_ours": "stop",
    "spare": "stop",
    "gather_on": "obtain",
    "give": "backpack",
    "accept": "backpack",
    "count_items": "backpack",
    "queue": "status",
    "snapshot": "status",
    "usage": "help",
}
_DETAILS = (
    *("question", "into_chest", "keep", "replaces", "mob", "count", "at"),
    *("words", "small_talk", "made_of", "enchantment", "lent", "unread", "seconds"),
    *("until", "groups", "but", "leave", "waits"),
)


@dataclass(frozen=True, slots=True)
class Intent:
    intent: str
    goals: tuple[ItemGoal, ...] = ()
    language: Language = "en"
    suggestions: tuple[str, ...] = ()  # ids of the items nearest to an unknown name
    problem: str | None = None  # in `language`: why what looks like an order was refused
    jobless: bool = False  # the problem is that no job does it, so a model is not asked either
    meant: str = "obtain"  # the intent that it would have had, but for the problem
    counted: bool = True  # False: no amount was named, and the goals' counts are defaults
    singular: bool = field(default=False, compare=False)  # "your sword", and not "your swords"
    into_chest: bool = False
    new: Mapping[str, Way] = field(default_factory=dict)  # by item: goals that stock cannot meet
    # By item, what else its word may mean: "iron" is raw iron too.
    or_raw: Mapping[str, str] = field(default_factory=dict, compare=False)
    # Items that were called by their block: "iron ore" is raw iron, unless it can be had whole.
    as_blocks: frozenset[str] = field(default=frozenset(), compare=False)
    enchantment: str | None = None  # of the item to hand over, or of the tool to work with
    lent: Literal["things", "tools", "armour"] | None = None  # to be given back, with no item named
    keep: bool = False  # the goals are for the bot itself
    replaces: bool = False  # it corrects the order before it
    groups: tuple[str, ...] = ()  # classes of item, beside the goals
    but: tuple[str, ...] = ()  # items, families and classes that are to be left out
    leave: int | Literal["half"] | None = None  # of the one item named, what the bot is to keep
    waits: bool = False  # it is for when the orders before it are done: "then come back"
    seconds: int | None = None  # of game time, that the order is for
    until: Until | None = None
    mob: str | None = None
    count: int | None = None  # of mobs or a suggested item; a house's side; a zone's radius
    other_count: int | None = None  # the 7 of "5 by 7"
    at: tuple[int, int | None, int] | None = None
    here: bool = False  # where the speaker stands, for a job that might choose another place
    words: str | None = None  # a place's name, a question, feedback
    unread: str | None = None  # words beside a stop, which nothing is done about
    question: Literal["recipe", "run"] | None = None  # an unknown that local facts can answer
    about: tuple[ItemGoal, ...] = ()  # the items of such a question
    small_talk: str | None = None  # an unknown that has a friendly answer of this name
    either: "tuple[Intent, ...]" = ()  # orders for other items that would do as well
    made_of: str | None = None  # the goal is as many as all of this item will make
    then: "tuple[Intent, ...]" = ()  # the orders that follow it in the same line
    text: str = field(default="", compare=False)  # of such a step, as it would be said alone
    jobs: "tuple[Job, ...]" = ()  # the work that it asks for, in order
    rule: "Rule | None" = field(default=None, compare=False, repr=False)  # that has read it

    @property
    def position(self) -> Pos | None:
        """The coordinates, if all three were given."""
        x, y, z = self.at or (0, None, 0)
        return None if y is None else (x, y, z)

    @property
    def steps(self) -> "tuple[Intent, ...]":
        """Each order of the line by itself."""
        return replace(self, then=()), *self.then

    def to_json(self) -> dict[str, Any]:
        """The `goals` and `jobs` are those of the whole line, and the rest is its first order's."""
        shown, *later = steps = [step._alone() for step in self.steps]
        if later:
            kinds = groupby(kind for step in steps for kind in step["jobs"])
            goals = [goal for step in steps for goal in step["goals"]]
            shown |= {"goals": goals, "jobs": [kind for kind, _ in kinds], "then": later}
        return shown

    def _alone(self) -> dict[str, Any]:
        """`intent` keeps to its published values, and `goals` to what is to be obtained."""
        items = [{"item": goal.item, "count": goal.count} for goal in self.goals or self.about]
        broad = _BROADER.get(self.intent, self.intent if self.intent in _PUBLISHED else "unknown")
        shown: dict[str, Any] = {"intent": broad, "goals": items if broad == "obtain" else []}
        stored = ["deposit"] * bool(self.into_chest and self.jobs)
        # Each once, however many items it is for.
        kinds = groupby([*(job.kind for job in self.jobs), *stored])
        ending = "finish" if self.intent == "finish" else "cancel"
        shown["jobs"] = [ending] if broad == "stop" else [kind for kind, _ in kinds]
        if broad != self.intent:
            shown["command"] = self.intent
        if items and broad != "obtain":
            shown["items"] = items
        if self.problem:
            shown |= {"problem": self.problem, "suggestions": list(self.suggestions)}
        if self.new and self.goals:
            shown["new"] = dict(self.new)
        if self.either:
            shown["or"] = [goal for other in self.either for goal in other._alone()["goals"]]
        for detail in _DETAILS:
            if value := getattr(self, detail):
                shown[detail] = value
        return shown
