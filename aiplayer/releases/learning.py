"""Learning a release: its folder is read, and tried, before anything is kept."""

from collections.abc import Collection, Iterable
from pathlib import Path

from aiplayer.releases.advice import year_and_drop
from aiplayer.releases.catalogue import LearnedVersion, game_data
from aiplayer.releases.generated import damaged, read_generated
from aiplayer.releases.packets import DIRECTIONS, STATES
from aiplayer.releases.report import LearningError, ReleaseReport
from aiplayer_protocol.versions import FORESEEN, VERSIONS, Schema

NUMBERS = {name: version.number for version in VERSIONS for name in version.releases} | FORESEEN
# Learning starts from this one: the names of packets are known from it on.
OLDEST_BASE = NUMBERS["26.1"]

# Packets that tell releases apart, and the protocol that brought each.
_MARKS = {"spectator_action": 776, "punch": 777}
_TOOL_TAGS = """mineable/pickaxe mineable/axe mineable/shovel mineable/hoe needs_stone_tool
    needs_iron_tool needs_diamond_tool logs leaves"""
_FIRST_RECIPES = "crafting_table oak_planks stick furnace wooden_pickaxe iron_pickaxe iron_ingot"
# The share of what its base had that a release may lack, and still be taken as whole.
_LOSS = {"packets": 0.03, "blocks": 0.01, "recipes": 0.01, "loot tables": 0.01, "tags": 0.05}


def protocol_of(name: str) -> tuple[int, bool]:
    """A release's protocol number, and whether that is only a guess: the folder does not say."""
    release = year_and_drop(name)
    if release is None or release <= (26, 1):
        raise LearningError(
            f"Cannot learn {name!r}: name a release from 26.2 on, as --mc-version 26.3."
            " Older ones are built in."
        )
    year, drop = release
    if number := NUMBERS.get(f"{year}.{drop}"):
        return number, False
    last = max(NUMBERS, key=NUMBERS.__getitem__)
    last_year, last_drop = year_and_drop(last) or release
    # There are about four releases a year, and each takes the next number.
    return NUMBERS[last] + max(1, 4 * (year - last_year) + drop - last_drop), True


def learn(folder: Path, name: str, protocol: int) -> LearnedVersion:
    """LearningError if the folder is not the whole of that release's data."""
    _check_number(name, protocol)
    report = read_generated(folder)
    built_in = any(version.number == protocol for version in VERSIONS)
    version = LearnedVersion.of(name, protocol, report.model_dump_json().encode(), built_in)
    try:
        _check_release(version, report)
        _check_whole(version, report)
    except (LookupError, TypeError, ValueError) as error:
        raise damaged(folder, error) from None
    return version


def lost_recipes(version: LearnedVersion) -> list[str]:
    """What its base could make and it cannot: too little to be sure that the folder is at fault."""
    before, after = ({r.result for r in game_data(v).recipes} for v in (version.base, version))
    return sorted(before - after)


def _check_number(name: str, protocol: int) -> None:
    if protocol <= OLDEST_BASE:
        raise LearningError(f"The protocol of {name} must be above {OLDEST_BASE}.")
    for other, number in NUMBERS.items():
        if number == protocol and year_and_drop(other) != year_and_drop(name):
            raise LearningError(
                f"Protocol {protocol} is {other}'s, not {name}'s. Check --protocol."
            )


def _check_release(version: LearnedVersion, report: ReleaseReport) -> None:
    for packet, since in _MARKS.items():
        present = packet in report.packets["play"]["serverbound"]
        if present != (version.number >= since):
            raise LearningError(
                f"This folder is from a release {'after' if present else 'before'} {version.name}."
                " Check --mc-version, and which server.jar was run."
            )


def _check_whole(version: LearnedVersion, report: ReleaseReport) -> None:
    base = game_data(version.base)
    _require("block tags", _TOOL_TAGS.split(), [t for t, has in report.block_tags.items() if has])
    results = {recipe.result for recipe in report.recipes}
    _require("recipes", _FIRST_RECIPES.split(), results)
    _require("packets", _packets(version.base.schema()), _packets(version.schema()))
    _require("blocks", base.blocks.by_name, report.blocks)
    _require("tags", base.block_tags, report.block_tags)
    _require("tags", base.item_tags, report.item_tags)
    _require("recipes", {recipe.result for recipe in base.recipes}, results)
    looted = [name for name, drops in base.drops.items() if drops and "wall_" not in name]
    _require("loot tables", looted, report.loot)
    game_data(version)


def _packets(schema: Schema) -> list[str]:
    ways = [schema["packets"][state][way] for state in STATES for way in DIRECTIONS.values()]
    return [name for rows in ways for _, name, _ in rows]


def _require(what: str, expected: Iterable[str], found: Collection[str]) -> None:
    names = set(expected)
    lost = sorted(names.difference(found))
    if len(lost) > _LOSS.get(what, 0) * len(names):
        raise LearningError(
            f"The folder is incomplete: it lacks {len(lost)} of the {what} that were expected,"
            f" such as {lost[0]}. Run the generator again, and let it finish."
        )
