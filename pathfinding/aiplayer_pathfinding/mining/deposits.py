"""Where the game puts each ore: the one table behind scanning and branch mining.

What a block drops and which tool it needs come from the game data.
"""

from collections.abc import Collection
from typing import NamedTuple


class Deposit(NamedTuple):
    blocks: tuple[str, ...]
    levels: tuple[int, ...]  # the heights to tunnel at, the richest first
    first_radius: int = 48  # sought this near before the scan widens
    mountains: bool = False  # found only there, and more of it the higher they are
    cast: bool = False  # made from lava where it cannot be found


def _ore(name: str) -> tuple[str, str]:
    return f"{name}_ore", f"deepslate_{name}_ore"


DEPOSITS = (
    Deposit(_ore("coal"), (48, 40, 56), 32),
    Deposit(_ore("copper"), (48, 40, 32), 32),
    Deposit(_ore("iron"), (16, 24, 8), 32),
    Deposit(_ore("gold"), (-16, -8, -24)),
    Deposit(_ore("lapis"), (0, 8, -8)),
    Deposit(_ore("redstone"), (-53, -46, -39)),
    # Lava fills the caves from -55 down, so the tunnel keeps just above it.
    Deposit(_ore("diamond"), (-53, -46, -39)),
    Deposit(_ore("emerald"), (110, 90, 70), mountains=True),
    Deposit(("obsidian",), (-53,), cast=True),
    Deposit(("nether_quartz_ore",), (40, 60, 20), 32),
    Deposit(("nether_gold_ore",), (40, 60, 20), 32),
    Deposit(("ancient_debris",), (15, 12, 18)),
)
ORES = frozenset(block for deposit in DEPOSITS for block in deposit.blocks)


def deposit_of(blocks: Collection[str]) -> Deposit | None:
    """The deposit that these blocks are, or None for what lies about on the surface."""
    return next((d for d in DEPOSITS if blocks and set(blocks) <= set(d.blocks)), None)
