"""A replayer that judges plans by the game's own recipe, tag and loot files.

It reads only a plan's steps, and shares no logic with the resolver or the bundle.
"""

import json
import math
import re
from collections import Counter

from aiplayer.capabilities.farming.sources import Harvesting
from tests.support.vanilla import Loot, Vanilla

# Ticks that one item burns, and the tier of each pickaxe, as the game has them.
BURN_TICKS = {"coal": 1600, "charcoal": 1600, "planks": 300}
TIERS = {"wooden": 0, "golden": 0, "stone": 1, "copper": 1, "iron": 2, "diamond": 3, "netherite": 4}
NEEDS_TIER = {"needs_stone_tool": 1, "needs_iron_tool": 2, "needs_diamond_tool": 3}
USES = {"wooden": 59, "golden": 32, "stone": 131, "iron": 250, "diamond": 1561, "shears": 238}
# The kind of recipe, its usual ticks, and how fast the station burns its fuel.
OVENS = {
    "furnace": ("smelting", 200, 1),
    "blast_furnace": ("blasting", 100, 2),
    "smoker": ("smoking", 100, 2),
    "campfire": ("campfire_cooking", 600, 0),
}
FILLS = {"water": "water_bucket", "lava": "lava_bucket", "cow": "milk_bucket"}
LEFT_IN_GRID = {"milk_bucket": "bucket", "honey_bottle": "glass_bottle"}


class Replayer:
    def __init__(self, shared, version):
        vanilla = Vanilla(shared, version)
        self.choices = vanilla.choices
        self.item_tags, self.block_tags = vanilla.item_tags, vanilla.tags("block")
        self.loot, self.mob_loot = vanilla.read("block_loot"), vanilla.read("entity_loot")
        self.recipes = {}
        for recipe in vanilla.read("recipes").values():
            result = recipe.get("result")
            if isinstance(result, dict):
                result = result.get("id") or result.get("item")
            self.recipes.setdefault(result, []).append(recipe)

    def replay(self, plan, goals, inventory=(), stations=(), chests=()):
        """Carry the plan out, asserting each rule of the game. Returns the final inventory."""
        held, worn = Counter(dict(inventory)), Counter()
        self._chests = {pos: Counter(contents) for pos, contents in dict(chests).items()}
        for step in plan.steps:
            shown = step.to_json()
            used = Counter(shown.get("consumes")) + Counter(shown.get("fuel"))
            assert used <= held, f"{shown} lacks {used - held}"
            held -= used
            needed = shown.get("tool") or shown.get("station")
            assert not needed or held[needed] or needed in stations, f"{shown} lacks {needed}"
            uses = getattr(self, f"_check_{step.action}")(step)
            if step.tool:
                broken, worn[step.tool] = divmod(
                    worn[step.tool] + uses, USES[step.tool.split("_")[0]]
                )
                held[step.tool] -= broken
                assert held[step.tool] > 0, f"{shown} wears out its last tool"
            held[step.item] += step.count
            held.update({LEFT_IN_GRID[item]: n for item, n in used.items() if item in LEFT_IN_GRID})
        for goal in goals:
            kinds = self.choices(goal.item)
            assert sum(held[kind] for kind in kinds) >= goal.count, f"{goal} is not met"
        return held

    def _check_gather(self, step):
        """Returns the number of blocks that it takes, at the richest of them."""
        assert step.item in step.accepts
        assert step.blocks
        richest = 0
        for block in step.blocks:
            means = self._means(block, step)
            richest = max(richest, *(means[item] for item in step.accepts))
            assert step.accepts & set(+means), f"{block} drops none of {step.accepts}"
            for tag, tier in NEEDS_TIER.items():
                if block in self.block_tags[tag]:
                    material, kind = step.tool.split("_")
                    assert kind == "pickaxe"
                    assert TIERS[material] >= tier, f"{step.tool} cannot harvest {block}"
        return math.ceil(step.count / richest - 1e-3)

    def _means(self, block, step):
        ripe = {"beetroots": "3", "sweet_berry_bush": "3", "nether_wart": "3", "cocoa": "2"}
        state = {"half": "lower", "layers": "1", "flower_amount": "1", "segment_amount": "1"}
        state["age"] = ripe.get(block, "7") if isinstance(step.source, Harvesting) else "0"
        return Loot(state, step.tool == "shears").means(self.loot[block])

    def _check_hunt(self, step):
        assert step.item in step.accepts
        assert step.mobs
        for mob in step.mobs:
            tables = [t for name, t in self.mob_loot.items() if name.split("/")[0] == mob]
            named = set(re.findall(r'"name": "(\w+)"', json.dumps(tables)))
            assert named & step.accepts, f"{mob} drops none of {step.accepts}"
        if step.tool == "shears":
            assert (step.mobs, step.item[-5:]) == ({"sheep"}, "_wool")
        return step.count // 2

    def _check_fill(self, step):
        assert (step.item, step.consumes) == (FILLS[step.origin], {"bucket": step.count})

    def _check_withdraw(self, step):
        self._chests[step.chest][step.item] -= step.count
        assert self._chests[step.chest][step.item] >= 0

    def _check_craft(self, step):
        made, used = 0, Counter()
        for batch in step.batches:
            side = 3 if step.station else 2
            assert batch.width <= side
            assert len(batch.cells) <= batch.width * side
            fitting = [r for r in self.recipes[step.item] if self._matches(r, batch, step.station)]
            assert fitting, f"no recipe makes {step.item} from {batch}"
            recipe = fitting[0]
            counted = recipe["result"] if isinstance(recipe["result"], dict) else recipe
            made += counted.get("count", 1) * batch.times
            used.update(cell for cell in batch.cells * batch.times if cell)
        assert (made, used) == (step.count, Counter(step.consumes))

    def _matches(self, recipe, batch, station):
        if station in ("stonecutter", "smithing_table"):
            kinds = (
                ("stonecutting",)
                if station == "stonecutter"
                else ("smithing", "smithing_transform")
            )
            slots = [
                recipe[key]
                for key in ("ingredient", "template", "base", "addition")
                if key in recipe
            ]
            return recipe["type"] in kinds and all(
                cell in self.choices(slot) for cell, slot in zip(batch.cells, slots, strict=True)
            )
        if recipe["type"] == "crafting_transmute":
            return self._pairs([recipe["input"], recipe["material"]], list(batch.cells))
        if recipe["type"] == "crafting_shapeless":
            return self._pairs(recipe["ingredients"], list(batch.cells))
        if recipe["type"] != "crafting_shaped":
            return False
        rows = [row for row in recipe["pattern"] if row.strip()]
        columns = [c for c in range(len(rows[0])) if any(row[c] != " " for row in rows)]
        keys = [row[c] for row in rows for c in range(columns[0], columns[-1] + 1)]
        return (len(keys) // len(rows), len(keys)) == (batch.width, len(batch.cells)) and all(
            cell is None if key == " " else cell in self.choices(recipe["key"][key])
            for key, cell in zip(keys, batch.cells, strict=True)
        )

    def _pairs(self, ingredients, cells):
        if not ingredients or not cells:
            return not ingredients and not cells
        return any(
            self._pairs(ingredients[1:], cells[:at] + cells[at + 1 :])
            for at, cell in enumerate(cells)
            if cell in self.choices(ingredients[0])
        )

    def _check_cook(self, step):
        ((raw, count),) = step.consumes.items()
        kind, ticks, thirst = OVENS[step.station]
        cooking = [r for r in self.recipes[step.item] if r["type"] == kind]
        fitting = [r for r in cooking if raw in self.choices(r["ingredient"])]
        assert fitting, f"{raw} does not smelt into {step.item}"
        assert step.count == count
        assert thirst or not step.fuel
        assert self.item_tags["non_flammable_wood"].isdisjoint(step.fuel)
        heat = sum(BURN_TICKS[fuel.split("_")[-1]] * n for fuel, n in step.fuel.items())
        assert heat >= count * fitting[0].get("cookingtime", ticks) * thirst
