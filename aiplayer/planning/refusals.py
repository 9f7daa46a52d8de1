"""Why an item cannot be had."""

from enum import StrEnum

from aiplayer.planning.methods import KINDS, Want
from world.gamedata import GameData


class Cause(StrEnum):
    DIMENSION = "dimension"
    STATION = "station"
    NO_SOURCE = "no_source"
    CREATIVE = "creative"


_CREATIVE_ONLY = frozenset(
    """air barrier bedrock budding_amethyst chorus_plant command_block chain_command_block
    repeating_command_block command_block_minecart debug_stick dirt_path end_portal_frame farmland
    frogspawn jigsaw knowledge_book light petrified_oak_slab player_head reinforced_deepslate
    spawner structure_block structure_void test_block test_instance_block trial_spawner
    vault""".split()  # noqa: SIM905
)
_PLACES = {"overworld": "the Overworld", "the_nether": "the Nether", "the_end": "the End"}


class Lack(Exception):
    """The missing link of a chain. With no cause, the chain only ran in a circle."""

    def __init__(
        self, want: Want, depth: int, cause: Cause | None = None, found_in: str | None = None
    ) -> None:
        self.want = want
        self.depth = depth
        self.cause = cause
        self.found_in = found_in

    @property
    def item(self) -> str:
        return min(self.want, key=lambda item: (len(item), item))

    def explain(self, goal: str) -> str:
        match self.cause:
            case Cause.DIMENSION:
                why = f"is found only in {_PLACES[self.found_in or '']}"
            case Cause.STATION:
                why = "is made at a station that the bot cannot use"
            case Cause.CREATIVE:
                why = "cannot be had in survival"
            case _:
                why = "cannot be dug from a natural block or made from what can"
        return f"{goal} {why}" if goal == self.item else f"{goal} needs {self.item}, which {why}"


def missing_link(data: GameData, want: Want, depth: int, failures: list[Lack]) -> Lack:
    """The most telling reason why nothing in `want` can be had, given how each way failed."""
    if real := [lack for lack in failures if lack.cause]:
        return min(real, key=lambda lack: (lack.cause != Cause.DIMENSION, lack.depth))
    # A circle through an item further up is that item's to explain.
    if failures and not any(lack.want & want for lack in failures):
        return failures[0]
    if all(map(_is_creative, want)):
        return Lack(want, depth, Cause.CREATIVE)
    kinds = {recipe.kind for item in want for recipe in data.recipes_for(item)}
    return Lack(
        want, depth, Cause.STATION if kinds and kinds.isdisjoint(KINDS) else Cause.NO_SOURCE
    )


def _is_creative(item: str) -> bool:
    return item in _CREATIVE_ONLY or item.endswith("_spawn_egg") or item.startswith("infested_")
