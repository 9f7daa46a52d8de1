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
    # Blocks that a search by sight digs for each of the ore, crawling if it is rare.
    # `tests.bench.ore_patterns` measures it from iron to diamond; the others are estimates.
    rock_per_ore: int = 20
    in_caves: bool = True  # the game leaves out most of some ores where air would touch them

    @property
    def is_rare(self) -> bool:
        return self.rock_per_ore >= 40


def _ore(name: str) -> tuple[str, str]:
    return f"{name}_ore", f"deepslate_{name}_ore"


DEPOSITS = (
    Deposit(_ore("coal"), (48, 40, 56), 32, rock_per_ore=8),
    Deposit(_ore("copper"), (48, 40, 32), 32, rock_per_ore=10),
    Deposit(_ore("iron"), (14, 24, 6), 32),
    Deposit(_ore("gold"), (-18, -10, -26), rock_per_ore=44),
    Deposit(_ore("lapis"), (1, 8, -8), rock_per_ore=64),
    # Lava fills the caves from -55 down, but there are few so low, and bedrock ends at -60.
    Deposit(_ore("redstone"), (-58, -51, -44), rock_per_ore=22),
    Deposit(_ore("diamond"), (-58, -51, -44), rock_per_ore=58, in_caves=False),
    Deposit(_ore("emerald"), (110, 90, 70), mountains=True, rock_per_ore=150),
    Deposit(("obsidian",), (-53,), cast=True),
    Deposit(("nether_quartz_ore",), (40, 60, 20), 32),
    Deposit(("nether_gold_ore",), (40, 60, 20), 32),
    Deposit(("ancient_debris",), (15, 12, 18), rock_per_ore=300, in_caves=False),
)
ORES = frozenset(block for deposit in DEPOSITS for block in deposit.blocks)


def deposit_of(blocks: Collection[str]) -> Deposit | None:
    """The deposit that these blocks are, or None for what lies about on the surface."""
    return next((d for d in DEPOSITS if blocks and set(blocks) <= set(d.blocks)), None)
