"""The kinds of tree that grow from a sapling."""

from typing import Literal

Wood = Literal["oak", "birch", "spruce", "jungle", "acacia", "cherry", "dark_oak", "pale_oak"]

# By any of which an order names it. A longer name goes before one that it ends in.
_WORDS: dict[Wood, tuple[str, ...]] = {
    "dark_oak": ("dark", "深色", "黑橡"),
    "pale_oak": ("pale", "苍白"),
    "oak": ("oak", "橡"),
    "birch": ("birch", "桦"),
    "spruce": ("spruce", "pine", "云杉", "松"),
    "jungle": ("jungle", "丛林"),
    "acacia": ("acacia", "金合欢"),
    "cherry": ("cherry", "樱"),
}
WOODS = tuple(_WORDS)


def wood_named(words: str | None) -> Wood | None:
    named = (wood for wood, forms in _WORDS.items() if any(it in (words or "") for it in forms))
    return next(named, None)


def log_of(wood: str) -> str:
    return f"{wood}_log"


def sapling_of(wood: str) -> str:
    return f"{wood}_sapling"


def wood_of(block: str) -> str:
    return block.removesuffix("_log").removesuffix("_sapling")
