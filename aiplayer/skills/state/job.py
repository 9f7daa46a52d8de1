"""What lasts until the bot turns to another order. What must survive a restart is Progress."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True, eq=False)
class JobState:
    serving: Sequence[str] = ()  # the owners whose leave counts
    # What the plan needs: neither junk nor scaffolding.
    reserved: Counter[str] = field(default_factory=Counter)
    # By key, the stacks with components that it took from a chest to hand over.
    drawn: Counter[str] = field(default_factory=Counter)
    for_itself: bool = False  # the present step is for the bot's own needs, and in no order
    # For a search by sight, which nobody lasts among monsters, or once they have driven it out.
    shuns_caves: bool = False
    may_wait: bool = True  # for plants to grow; else UNRIPE tells in `ticks` when to come back
    afield: bool = False  # on a trip that would be wasted if another standing order broke in
    variables: dict[object, Any] = field(default_factory=dict)  # by PerJob
