"""Reduces the game's loot tables to what a block or mob drops for a player."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

Node = dict[str, Any]
Odds = dict[int, float]  # the chance of each count


@dataclass(frozen=True)
class _Breaking:
    properties: Mapping[str, str]
    shears: bool
    levels: Mapping[str, int]  # of the tool's enchantments


def compile_drops(
    table: Node, properties: Mapping[str, Sequence[str]], levels: Mapping[str, int] = {}
) -> list[Node]:
    """The fields of each Drop of a block or mob whose properties may take these values."""
    pools = [roll for pool in table.get("pools", []) for roll in _single_rolls(pool)]
    drops, sheared = (
        [
            drop
            for number, pool in enumerate(pools)
            for drop in _pool_drops(number, table, pool, properties, _Breaking({}, shears, levels))
        ]
        for shears in (False, True)
    )
    if sheared != drops:
        drops += [{**drop, "needs": "shears"} for drop in sheared]
    return drops


def _single_rolls(pool: Node) -> Iterator[Node]:
    """A pool that is rolled several times, as one pool for each roll that may happen."""
    odds = _odds(pool.get("rolls", 1))
    for roll in range(1, max(odds) + 1):
        chance = sum(share for rolls, share in odds.items() if rolls >= roll)
        happens = {"condition": "random_chance", "chance": chance}
        yield {**pool, "conditions": [*pool.get("conditions", []), happens]}


def _pool_drops(
    number: int, table: Node, pool: Node, properties: Mapping[str, Sequence[str]], tool: _Breaking
) -> Iterator[Node]:
    """Tries the pool on each combination of the block properties that it asks about."""
    keys = sorted(set(_properties_named(pool)) & properties.keys())
    cases = []
    for values in itertools.product(*(properties[key] for key in keys)):
        when = dict(zip(keys, values, strict=True))
        cases.append((when, _roll(table, pool, replace(tool, properties=when))))
    if all(rows == cases[0][1] for _, rows in cases):
        cases = [({}, cases[0][1])]
    for when, rows in cases:
        for item, low, high, chance in rows:
            drop: Node = {"item": item}
            if high > 1:
                drop |= {"low": low, "high": high}
            if chance < 1:
                drop["chance"] = chance
            if when:
                drop["when"] = when
            if len(rows) > 1:
                drop["group"] = number
            yield drop


def _properties_named(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if node.get("condition") == "block_state_property":
            yield from node["properties"]
        if "size" in node:
            yield "size"
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _properties_named(child)


def _roll(table: Node, pool: Node, breaking: _Breaking) -> list[tuple[str, int, int, float]]:
    """The outcomes of one pool, which exclude each other: item, low, high and chance."""
    rows = []
    entries = [entry for entry in pool["entries"] if _all_hold(entry, breaking)]
    weights = sum(entry.get("weight", 1) for entry in entries)
    for entry in entries:
        picked = _all_hold(pool, breaking) * entry.get("weight", 1) / weights
        for leaf, chance in _choose(entry, picked, breaking):
            if leaf["type"] != "item" or not chance:
                continue
            odds = {1: 1.0}
            for owner in (leaf, pool, table):
                for function in owner.get("functions", []):
                    if _all_hold(function, breaking):
                        odds = _apply(function, odds, breaking.levels)
            for low, high, share in _ranges(odds):
                rows.append((leaf["name"], low, high, round(chance * share, 6)))
    return rows


def _choose(entry: Node, chance: float, breaking: _Breaking) -> Iterator[tuple[Node, float]]:
    """Each leaf of an entry, with the chance that it is the one taken."""
    chance *= _all_hold(entry, breaking)
    if entry["type"] != "alternatives":
        yield entry, chance
        return
    for child in entry["children"]:
        taken = list(_choose(child, chance, breaking))
        yield from taken
        chance -= sum(share for _, share in taken)


def _all_hold(node: Node, breaking: _Breaking) -> float:
    return math.prod(_holds(condition, breaking) for condition in node.get("conditions", []))


def _holds(condition: Node, breaking: _Breaking) -> float:
    """The chance that a condition is met."""
    match condition["condition"]:
        case "survives_explosion" | "killed_by_player" | "location_check":
            # A player did it, and a tall plant had its other half.
            return 1.0
        case "damage_source_properties":
            return 0.0  # a frog, a fireball or lightning
        case "entity_properties":
            return _is_so(condition["predicate"], breaking.properties)
        case "random_chance" | "random_chance_with_looting":
            return float(condition["chance"])
        case "random_chance_with_enchanted_bonus":
            return float(condition["unenchanted_chance"])
        case "table_bonus":
            chances, level = condition["chances"], breaking.levels.get(condition["enchantment"], 0)
            return float(chances[min(level, len(chances) - 1)])
        case "inverted":
            return 1 - _holds(condition["term"], breaking)
        case "any_of":
            return 1 - math.prod(1 - _holds(term, breaking) for term in condition["terms"])
        case "block_state_property":
            wanted = condition["properties"].items()
            return all(breaking.properties.get(key) == str(value).lower() for key, value in wanted)
        case "match_tool":
            tool = condition["predicate"].get("items") or condition["predicate"].get("tag", "")
            if tool in ("shears", ["shears"]):
                return breaking.shears
            if "silk_touch" in str(condition["predicate"]):  # its layout varies by version
                return "silk_touch" in breaking.levels
            # That tag holds the pickaxes, an amethyst cluster's proper tool.
            return "cluster_max_harvestables" in tool
    raise ValueError(f"unknown loot condition {condition['condition']}")


def _is_so(predicate: Node, traits: Mapping[str, str]) -> bool:
    """Whether it holds for a plain mob: one that does not burn, ride or lead a raid."""
    for key, test in predicate.items():
        if key.startswith("type_specific") and "size" in test:
            size, wanted = int(traits["size"]), test["size"]
            return bool(size >= wanted["min"] if isinstance(wanted, dict) else size == wanted)
    return not predicate


def _apply(function: Node, odds: Odds, levels: Mapping[str, int]) -> Odds:
    match function["function"]:
        case "set_count":
            return _add(odds if function.get("add") else {0: 1.0}, _odds(function["count"]))
        case "apply_bonus":
            return _with_bonus(function, odds, levels.get(function["enchantment"], 0))
        case "limit_count":
            low, high = function["limit"].get("min", -999), function["limit"].get("max", 999)
            limited: Odds = defaultdict(float)
            for count, chance in odds.items():
                limited[int(min(max(count, low), high))] += chance
            return limited
    return odds  # the others copy data, or need Looting or an explosion


def _with_bonus(function: Node, odds: Odds, level: int) -> Odds:
    """The three formulas of the game's ApplyBonusCount."""
    bonus = function.get("parameters", {})
    match function["formula"]:
        case "binomial_with_bonus_count":
            return _add(odds, _binomial(bonus["extra"] + level, bonus["probability"]))
        case "uniform_bonus_count":
            most = bonus["bonusMultiplier"] * level
            return _add(odds, _odds({"type": "uniform", "min": 0, "max": most}))
        case "ore_drops":
            multiplied: Odds = defaultdict(float)
            for (count, chance), roll in itertools.product(odds.items(), range(level + 2)):
                multiplied[count * max(roll, 1)] += chance / (level + 2)
            return multiplied
    raise ValueError(f"unknown bonus formula {function['formula']}")


def _odds(count: float | Node) -> Odds:
    if not isinstance(count, dict):
        return {int(count): 1.0}
    if count["type"] == "binomial":
        return _binomial(int(count["n"]), count["p"])
    counts = range(int(count["min"]), int(count["max"]) + 1)
    return dict.fromkeys(counts, 1 / len(counts))


def _binomial(tries: int, p: float) -> Odds:
    return {n: math.comb(tries, n) * p**n * (1 - p) ** (tries - n) for n in range(tries + 1)}


def _add(first: Odds, second: Odds) -> Odds:
    total: Odds = defaultdict(float)
    for (a, p), (b, q) in itertools.product(first.items(), second.items()):
        total[a + b] += p * q
    return total


def _ranges(odds: Odds) -> Iterator[tuple[int, int, float]]:
    """Runs of equally likely counts above zero: low, high, and the chance of the run."""
    counts = sorted(count for count in odds if count > 0)
    # Fortune's multiples leave gaps, and a gap ends a run.
    runs = {count: (count - at, round(odds[count], 9)) for at, count in enumerate(counts)}
    for _, group in itertools.groupby(counts, key=runs.__getitem__):
        run = list(group)
        yield run[0], run[-1], sum(odds[count] for count in run)
