"""What outlasts a connection."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from aiplayer.skills.crew import Crew
from aiplayer.skills.inventory.provenance import Provenance
from aiplayer.skills.inventory.transfers import TransferLedger
from aiplayer.skills.tuning import Tuning


@dataclass(frozen=True, slots=True, eq=False)
class LastingState:
    tuning: Tuning = field(default_factory=Tuning)
    crew: Crew = field(default_factory=Crew)
    ledger: TransferLedger = field(default_factory=TransferLedger)
    provenance: Provenance = field(default_factory=Provenance)
    # What the owners wait for: not to be eaten or worn.
    ordered: Counter[str] = field(default_factory=Counter)
    on_note: list[Callable[[str, dict[str, Any]], None]] = field(default_factory=list)
