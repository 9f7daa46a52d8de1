"""What the game has added since 1.20.1 and no package describes: mostly other stations' recipes.

A rule that names an item which a version lacks does not apply to that version.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from aiplayer.datagen.sources import PinnedRelease
from aiplayer.datagen.tags import Tags
from aiplayer_world.gamedata import Recipe

_DYES = """white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue
    brown green red black"""
COLOURS = tuple(_DYES.split())
_GEAR = """pickaxe axe shovel hoe sword spear helmet chestplate leggings boots horse_armor
    nautilus_armor"""
_GEAR_OF_NUGGET = {"iron_nugget": "iron", "gold_nugget": "golden", "copper_nugget": "copper"}

# How many a table makes, its rows, and how many a stonecutter cuts.
_FORMS = {"slab": (6, "###", 2), "stairs": (4, "#.. ##. ###", 1), "wall": (6, "### ###", 1)}

# Version, stone, and what it cuts into; it also cuts into whatever those cut into.
_CUTS = (
    ("1.21.1", "tuff_bricks", "tuff_brick_slab tuff_brick_stairs tuff_brick_wall"),
    ("1.21.1", "tuff_bricks", "chiseled_tuff_bricks"),
    ("1.21.1", "polished_tuff", "polished_tuff_slab polished_tuff_stairs polished_tuff_wall"),
    ("1.21.1", "polished_tuff", "tuff_bricks"),
    ("1.21.1", "tuff", "tuff_slab tuff_stairs tuff_wall chiseled_tuff polished_tuff"),
    ("1.21.4", "resin_bricks", "resin_brick_slab resin_brick_stairs resin_brick_wall"),
    ("1.21.4", "resin_bricks", "chiseled_resin_bricks"),
    ("26.1", "stone", "cobblestone"),
    ("26.1", "deepslate", "cobbled_deepslate"),
)


def added_recipes(release: PinnedRelease, tags: Tags, older: Iterable[Recipe]) -> Iterator[Recipe]:
    yield from _stone_cuts(release, older)
    if release.since("1.21.1"):
        yield from _copper_cuts()
    if release.since("1.21.3"):
        yield from _dyeing()
        for flower in tags["small_flowers"]:
            cells = _cells("bowl", "brown_mushroom", "red_mushroom", flower)
            yield Recipe("shapeless", "suspicious_stew", 1, cells)
    yield Recipe("smelting", "resin_brick", 1, _cells("resin_clump"), ticks=200)
    yield Recipe("smelting", "leaf_litter", 1, (tags["leaves"],), ticks=200)
    yield Recipe("smelting", "copper_nugget", 1, _cells("copper_pickaxe"), ticks=200)
    yield Recipe("blasting", "copper_nugget", 1, _cells("copper_pickaxe"), ticks=100)
    for gear in ("spear", "horse_armor", "nautilus_armor"):
        cells = _cells("netherite_upgrade_smithing_template", f"diamond_{gear}", "netherite_ingot")
        yield Recipe("smithing", f"netherite_{gear}", 1, cells)


def unlisted_recipes() -> Iterator[Recipe]:
    """What 26.2 adds: two stones, each worked like tuff."""
    yield _shaped("sulfur", 1, "sulfur_spike", "## ##")
    yield Recipe("shapeless", "potent_sulfur", 1, _cells("sulfur") * 9)
    for stone in ("sulfur", "cinnabar"):
        yield _shaped(f"chiseled_{stone}", 1, f"{stone}_slab", "# #")
        yield _cut(stone, f"chiseled_{stone}", 1)
        grades = (stone, f"polished_{stone}", f"{stone}_bricks")
        for number, grade in enumerate(grades):
            rougher = grades[:number]
            if rougher:
                yield _shaped(grade, 4, rougher[-1], "## ##")
            yield from (_cut(source, grade, 1) for source in rougher)
            for form, (count, pattern, cut) in _FORMS.items():
                product = f"{grade.removesuffix('s')}_{form}"
                yield _shaped(product, count, grade, pattern)
                yield from (_cut(source, product, cut) for source in (*rougher, grade))


def widened(recipe: Recipe, names: frozenset[str], tags: Tags) -> Recipe:
    """The recipe with every choice that its slots allow, where a source gave only some."""
    cells = recipe.ingredients
    if recipe.result.endswith("_planks") and (logs := tags.get(f"{recipe.result[:-7]}_logs")):
        cells = (logs,)
    elif recipe.result in _GEAR_OF_NUGGET and recipe.ticks:
        gear = {f"{_GEAR_OF_NUGGET[recipe.result]}_{piece}" for piece in _GEAR.split()}
        cells = tuple(cell and cell | (names & gear) for cell in cells)
    elif "eggs" in tags:
        cells = tuple(tags["eggs"] if cell and "egg" in cell else cell for cell in cells)
    return replace(recipe, ingredients=cells)


def _stone_cuts(release: PinnedRelease, older: Iterable[Recipe]) -> list[Recipe]:
    cuts = [recipe for recipe in older if recipe.kind == "stonecutting"]
    first_new = len(cuts)
    for version, stone, products in _CUTS:
        for product in products.split() if release.since(version) else ():
            further = [cut for cut in cuts if cut.ingredients == _cells(product)]
            cuts.append(_cut(stone, product, 2 if product.endswith("_slab") else 1))
            cuts += [_cut(stone, cut.result, cut.count) for cut in further]
    return cuts[first_new:]


def _copper_cuts() -> Iterator[Recipe]:
    for wax in ("", "waxed_"):
        for age in ("", "exposed_", "weathered_", "oxidized_"):
            kind = wax + age
            block = f"{kind}copper" if age else f"{kind}copper_block"
            yield _cut(block, f"{kind}chiseled_copper", 4)
            yield _cut(block, f"{kind}copper_grate", 4)
            yield _cut(f"{kind}cut_copper", f"{kind}chiseled_copper", 1)


def _dyeing() -> Iterator[Recipe]:
    """A dye colours any of these that has another colour, or none."""
    for thing, plain in (("bundle", True), ("shulker_box", True), ("harness", False)):
        family = {f"{colour}_{thing}" for colour in COLOURS}
        family |= {thing} if plain else set()
        for colour in COLOURS:
            result = f"{colour}_{thing}"
            cells = (frozenset(family - {result}), *_cells(f"{colour}_dye"))
            yield Recipe("shapeless", result, 1, cells)


def _shaped(result: str, count: int, item: str, pattern: str) -> Recipe:
    rows = pattern.split()
    cells = tuple(frozenset([item]) if mark == "#" else None for mark in "".join(rows))
    return Recipe("shaped", result, count, cells, len(rows[0]), len(rows))


def _cut(stone: str, product: str, count: int) -> Recipe:
    return Recipe("stonecutting", product, count, _cells(stone))


def _cells(*items: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset([item]) for item in items)
