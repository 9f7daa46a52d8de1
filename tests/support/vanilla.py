"""The game's own data files, read with none of the compiler's code, to judge the bundle by."""

import itertools
import json
import math
from collections import Counter, defaultdict
from functools import cached_property

from aiplayer_world.gamedata import Recipe

KINDS = {
    "crafting_shaped": "shaped",
    "crafting_shapeless": "shapeless",
    "crafting_transmute": "shapeless",
    "smelting": "smelting",
    "blasting": "blasting",
    "smoking": "smoking",
    "campfire_cooking": "campfire",
    "stonecutting": "stonecutting",
    "smithing": "smithing",
    "smithing_transform": "smithing",
}
DEFAULT_TICKS = {"smelting": 200, "blasting": 100, "smoking": 100, "campfire": 100}


class Vanilla:
    """One version's folder of the outside data."""

    def __init__(self, shared, version):
        self.folder = shared / "vanilla" / version

    def read(self, name):
        text = (self.folder / f"{name}.json").read_text(encoding="utf-8")
        return json.loads(text.replace("minecraft:", ""))

    def tags(self, registry):
        nested = self.read(f"{registry}_tags")

        def members(value):
            if not value.startswith("#"):
                return {value}
            return set().union(*map(members, nested[value[1:]]["values"]))

        return {tag: frozenset(members(f"#{tag}")) for tag in nested}

    @cached_property
    def item_tags(self):
        return self.tags("item")

    def recipes(self):
        """All but the special ones, which change or copy an item: dyed armour, trims, maps."""
        recipes = self.read("recipes")
        recipes.pop("map_cloning", None)
        return [self._recipe(raw) for raw in recipes.values() if raw["type"] in KINDS]

    def _recipe(self, raw):
        kind, result = KINDS[raw["type"]], raw["result"]
        if isinstance(result, str):
            result = {"id": result, "count": raw.get("count", 1)}
        name = result.get("id") or result["item"]
        width = height = 0
        if kind == "shaped":
            columns = _trimmed(list(zip(*raw["pattern"], strict=True)))
            rows = _trimmed(list(zip(*columns, strict=True)))
            width, height = len(rows[0]), len(rows)
            cells = [raw["key"].get(key) for row in rows for key in row]
        else:
            keys = ("ingredient", "input", "material", "template", "base", "addition")
            cells = raw.get("ingredients") or [raw[key] for key in keys if key in raw]
        cells = [cell and self.choices(cell) for cell in cells]
        if raw["type"] == "crafting_transmute" and len(cells[0]) > 1:
            cells[0] -= {name}  # the game refuses to dye a thing its own colour
        ticks = raw.get("cookingtime", DEFAULT_TICKS.get(kind, 0))
        return Recipe(kind, name, result.get("count", 1), tuple(cells), width, height, ticks)

    def choices(self, cell):
        if isinstance(cell, list):
            return frozenset().union(*map(self.choices, cell))
        if isinstance(cell, dict):
            cell = cell.get("item") or f"#{cell['tag']}"
        return self.item_tags[cell[1:]] if cell.startswith("#") else frozenset([cell])


def _trimmed(lines):
    """Without the blank lines at either end, which the game ignores."""
    used = [number for number, line in enumerate(lines) if set(line) != {" "}]
    return lines[used[0] : used[-1] + 1]


def by_result(recipes):
    """For each item, its recipes in a form in which equal ones compare equal."""
    found = defaultdict(set)
    for recipe in recipes:
        cells = [tuple(sorted(cell or ())) for cell in recipe.ingredients]
        if recipe.kind == "shapeless":
            cells.sort()
        form = (recipe.kind, recipe.count, recipe.width, recipe.height, recipe.ticks, *cells)
        found[recipe.result].add(form)
    return dict(found)


def recipe_faults(data, vanilla):
    """The results whose recipes are not exactly the game's, and how many results there are."""
    ours, theirs = by_result(data.recipes), by_result(vanilla.recipes())
    results = ours.keys() | theirs.keys()
    return sorted(item for item in results if ours.get(item) != theirs.get(item)), len(results)


def drop_faults(data, vanilla, enchantment=None):
    """The blocks of which a state yields other items or means, and how many were compared."""
    tables, levels = vanilla.read("block_loot"), dict([enchantment] if enchantment else [])
    drops = {**data.drops, **data.enchanted_drops.get(enchantment, {})}
    if enchantment:
        named = {name for name, table in tables.items() if enchantment[0] in json.dumps(table)}
        named.update(data.enchanted_drops[enchantment])
        tables = {name: table for name, table in tables.items() if name in named}
    faults = set()
    for name, table in tables.items():
        text = json.dumps(table)
        asked = {k: v for k, v in data.blocks.by_name[name].properties if f'"{k}"' in text}
        for shears, *values in itertools.product([False, True], *asked.values()):
            properties = dict(zip(asked, values, strict=True))
            ours = mean_yield(drops[name], properties, shears)
            theirs = Loot(properties, shears, levels).means(table)
            if _differ(ours, theirs):
                faults.add(name)
    return sorted(faults), len(tables)


def mob_drop_faults(data, vanilla):
    """The mobs that yield other items or means, and how many were compared."""
    tables = vanilla.read("entity_loot")
    colours = [name.removeprefix("sheep/") for name in tables if name.startswith("sheep/")]
    mobs = [mob for mob in data.mob_drops if mob in tables or data.mob_drops[mob]]
    faults = set()
    for mob, colour, size in itertools.product(mobs, colours, ("1", "2", "4")):
        traits = {"color": colour, "size": size}
        theirs = Loot(traits, shears=False).means(tables.get(mob, {}))
        if mob == "sheep":
            theirs += Loot(traits, shears=False).means(tables[f"sheep/{colour}"])
        if _differ(mean_yield(data.mob_drops[mob], traits), theirs):
            faults.add(mob)
    return sorted(faults), len(mobs)


def _differ(ours, theirs):
    return any(abs(ours[item] - theirs[item]) > 1e-4 for item in {*ours, *theirs})


def mean_yield(drops, properties, shears=False):
    drops = [drop for drop in drops if drop.when.items() <= properties.items()]
    sheared = [drop for drop in drops if drop.needs and shears]
    means = Counter()
    for drop in sheared or [drop for drop in drops if not drop.needs]:
        means[drop.item] += drop.mean
    return means


class Loot:
    """Walks a loot table, listing every outcome as (chance, count)."""

    def __init__(self, properties, shears, levels=None):
        self.properties, self.shears, self.levels = properties, shears, Counter(levels)

    def means(self, table):
        means = Counter()
        for pool in table.get("pools", []):
            rolls = self.chance(pool) * sum(p * count for p, count in _counts(pool["rolls"]))
            drawn = list(filter(self.chance, pool["entries"]))
            for entry in drawn:
                share = entry.get("weight", 1) / sum(other.get("weight", 1) for other in drawn)
                self.enter(entry, rolls * share, pool.get("functions", []), means)
        return means

    def enter(self, entry, reached, functions, means):
        """Adds the entry's yield to `means`, and returns the chance that it was taken."""
        reached *= self.chance(entry)
        if entry["type"] == "alternatives":
            left = reached
            for child in entry["children"]:
                left -= self.enter(child, left, functions, means)
            return reached - left
        if entry["type"] == "item":
            outcomes = self.outcomes(entry.get("functions", []) + functions)
            means[entry["name"]] += reached * sum(p * max(count, 0) for p, count in outcomes)
        return reached

    def outcomes(self, functions):
        outcomes, fortune = [(1, 1)], self.levels["fortune"]
        for function in filter(self.chance, functions):
            if function["function"] == "set_count":
                base = outcomes if function.get("add") else [(1, 0)]
                outcomes = [(p * q, a + b) for p, a in base for q, b in _counts(function["count"])]
            elif function["function"] == "limit_count":
                limit = function["limit"]
                outcomes = [(p, min(count, limit.get("max", 64))) for p, count in outcomes]
            elif function.get("formula") == "binomial_with_bonus_count":
                tries = function["parameters"]["extra"] + fortune
                bonus = tries * function["parameters"]["probability"]
                outcomes = [(p, count + bonus) for p, count in outcomes]
            elif function.get("formula") == "uniform_bonus_count":
                extras = range(function["parameters"]["bonusMultiplier"] * fortune + 1)
                outcomes = [(p / len(extras), n + extra) for p, n in outcomes for extra in extras]
            elif function.get("formula") == "ore_drops":
                factor = 1 / (fortune + 2) + (fortune + 1) / 2
                outcomes = [(p, count * factor) for p, count in outcomes]
        return outcomes

    def chance(self, node):
        return math.prod(map(self.test, node.get("conditions", [])))

    def test(self, test):
        kind, text = test["condition"], json.dumps(test)
        if kind in ("alternative", "any_of"):
            return max(map(self.test, test["terms"]))
        if kind == "inverted":
            return 1 - self.test(test["term"])
        if kind == "table_bonus":
            return test["chances"][min(self.levels[test["enchantment"]], len(test["chances"]) - 1)]
        if kind == "match_tool" and "silk_touch" in text:
            return self.levels["silk_touch"]
        if kind == "match_tool":
            return self.shears if "shears" in text else "cluster_max_harvestables" in text
        if kind == "block_state_property":
            return test["properties"].items() <= self.properties.items()
        if kind == "damage_source_properties":
            return 0
        if kind == "entity_properties":
            if '"size"' in text:
                return (self.properties["size"] == "1") == ('"size": 1' in text)
            return test["predicate"] == {}
        return test.get("chance") or test.get("unenchanted_chance") or 1


def _counts(count):
    if not isinstance(count, dict):
        return [(1, count)]
    if count["type"] == "binomial":
        return [(1, count["n"] * count["p"])]
    values = range(int(count["min"]), int(count["max"]) + 1)
    return [(1 / len(values), value) for value in values]
