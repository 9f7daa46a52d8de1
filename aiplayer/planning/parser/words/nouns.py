"""Every name for things that can be ordered, and what each stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

from aiplayer.planning.goals import exists
from aiplayer.planning.parser.words import chinese
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer_world.gamedata import GameData

LOGS_PER_TREE = 4  # the shortest trunk
STEM = 3  # letters: the least that the forms of a foreign word share
_ARMOUR = ("helmet", "chestplate", "leggings", "boots")
_TOOLS = ("pickaxe", "axe", "shovel", "sword", "hoe")
_MATERIALS = ("wooden", "stone", "leather", "chainmail", "copper", "iron", "golden", "diamond")
_WORD = re.compile(r"[^\W_]+")
_METALS = {"iron": "铁", "gold": "金 金子 黄金", "copper": "铜"}

# Other English words for a word of an id.
_SYNONYMS = {
    "pickaxe": ("pick", "pickax"),
    "axe": ("ax", "hatchet"),
    "shovel": ("spade",),
    "wooden": ("wood",),
    "golden": ("gold",),
    "cobblestone": ("cobble",),
    "ingot": ("bar",),
    "chestplate": ("chestpiece", "chest piece"),
    "helmet": ("helm", "hat", "cap"),
    "diamond": ("dia",),
    "cooked": ("roast", "grilled"),
    "leggings": ("pants", "legs"),
    "boots": ("shoes",),
    "armor": ("armour", "gear", "set"),
    "gray": ("grey",),
    "porkchop": ("pork",),
    "planks": ("wood planks",),
    "log": ("wood log",),
}
# The game gives all of such a kind one name.
_KINDS = {
    "music_disc_": ("music disc", "音乐唱片", "唱片"),
    "_banner_pattern": ("banner pattern", "旗帜图案"),
    "_smithing_template": ("smithing template", "锻造模板"),
}
_NICKNAMES = {
    "#logs": "wood, timber, lumber, wood log, logs of wood, firewood",
    "#planks": "wood planks, wooden planks",
    "#wooden_doors": "door",
    "#wooden_fences": "fence",
    "#fence_gates": "gate",
    "furnace": "oven",
    "#wooden_trapdoors": "trapdoor",
    "#wooden_stairs": "stairs",
    "#wooden_slabs": "slab",
    "#wool_carpets": "carpet",
    "#small_flowers": "flower",
    "#food": "food, grub, snack, meal, cooked food, cooked meat, dinner, lunch, breakfast, rations",
    "#pickaxes": "pick",
    "#axes": "axe, ax",
    "crafting_table": "workbench, crafting bench, table",
    "lapis_lazuli": "lapis",
    "ancient_debris": "debris",
    "obsidian": "obby, obsi",
    "nether_quartz_ore": "quartz ore, 石英矿, 石英矿石",
    "nether_gold_ore": "nether gold, 下界金, 地狱金",
    "water_bucket": "water, bucket of water, bucket with water, bucket full of water",
    "lava_bucket": "lava, bucket of lava, bucket with lava, bucket full of lava",
    "milk_bucket": "milk, bucket of milk, bucket with milk",
    "bucket": "empty bucket, iron bucket",
    "golden_apple": "gapple",
    "wheat_seeds": "seeds",
    "glass_bottle": "bottle",
    "enchanting_table": "enchantment table",
    "fishing_rod": "fishing pole, rod",
    "flint_and_steel": "flint n steel, lighter",
    "ender_pearl": "pearl",
    "cooked_beef": "cooked steak",
    "glass_pane": "pane",
    "sugar_cane": "reeds",
    "hay_block": "hay",
}


@dataclass(frozen=True, slots=True)
class Noun:
    items: tuple[str, ...]  # several for a set of armour or tools
    dug: str | None = None  # what is meant instead after "mine" or "chop"
    each: int = 1
    shared: bool = False  # the name fits each of the items, and the owner has to say which
    block: bool = False  # the name is that of a block, which Silk Touch would take whole


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    """A form that singular and plural share. It need not be a word."""
    if len(word) < 3 or word.endswith("ss"):
        return word
    return re.sub("(?<=[^aeiou])(ies|ie|y)$|(?<=ch|sh|ss|.x|.o)es$|(?<=[xo])e$|s$", "", word)


class Nouns:
    """Names are keyed without spaces, so that "pick axe" and "cobble stone" are found."""

    def __init__(self, data: GameData) -> None:
        self._data = data
        self.exact: dict[str, Noun] = {}
        self.loose: dict[str, Noun] = {}  # by the singular of each word
        self.words: set[str] = set()
        self.foreign: dict[str, list[tuple[str, ...]]] = {}  # names, by their first letters
        self.longest = 0  # words, in a foreign name
        self.spans: dict[str, int] = {}  # the length of the longest name, by its first character
        things = self._by_id = dict(self._things())
        # Ids, then proper names, then slang: the first to claim a name keeps it.
        for name, noun in things.items():
            self._add(name, noun)
        for name, items in self._proper_names().items():
            self._add(name, _one_of(items, things))
        for name, noun in things.items():
            for variant in _variants(name):
                self._add(variant, noun)
        for name, noun in self._slang(things):
            self._add(name, noun)

    def extended(self, with_chinese: bool, foreign: Foreign | None) -> "Nouns":
        """A copy that knows more languages than English."""
        nouns = copy(self)
        nouns.exact, nouns.foreign = dict(self.exact), {}
        if with_chinese:
            nouns._add_chinese()
        if foreign:
            nouns._add_foreign(foreign)
        nouns.spans = {name[0]: len(name) for name in sorted(filter(None, nouns.exact), key=len)}
        return nouns

    def _proper_names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = defaultdict(list)
        for item in self._data.items.by_name.values():
            names[item.display_name].append(item.name)
        for part, forms in _KINDS.items():
            if items := [item for item in self._data.items.by_name if part in item]:
                names |= dict.fromkeys(forms, items)
        return names

    def _add(self, name: str, noun: Noun) -> None:
        words = _WORD.findall(name.lower().replace("'", ""))
        self.words.update(words)
        self.exact.setdefault("".join(words), noun)
        self.loose.setdefault("".join(map(singular, words)), noun)

    def _add_foreign(self, foreign: Foreign) -> None:
        for words, named in foreign.items.items():
            if items := [item for item in named if item in self._by_id]:
                self.exact.setdefault("".join(words), _one_of(items, self._by_id))
                self.foreign.setdefault(words[0][:STEM], []).append(words)
                self.longest = max(self.longest, len(words))

    def _add_chinese(self) -> None:
        named = [(chinese.names_of(name), noun) for name, noun in self._by_id.items()]
        for forms in (slice(1), slice(1, None)):
            for names, noun in named:
                for name in names[forms]:
                    self.exact.setdefault(name.lower().replace(" ", ""), noun)

    def _things(self) -> Iterator[tuple[str, Noun]]:
        data = self._data
        for item in data.items.by_name:
            yield item, self._noun(item)
        for family in chinese.table("names"):
            if family.startswith("#") and exists(data, family):
                yield family, Noun((family,))
        for material in (*_MATERIALS, "netherite"):
            for kind, pieces in (("armor", _ARMOUR), ("tools", _TOOLS)):
                items = tuple(f"{material}_{piece}" for piece in pieces)
                if exists(data, items[0]):
                    yield f"{material}_{kind}", Noun(items)

    def _noun(self, item: str) -> Noun:
        # Who asks for iron ore wants what iron ore drops: the block itself needs Silk Touch.
        if item.endswith("_ore") and not item.startswith("deepslate_"):
            return Noun((self._data.drops[item][0].item,), block=True)
        if item.endswith("_wood") and not item.startswith("stripped_"):
            return Noun((item,), dug=item.replace("_wood", "_log"))
        rubble = {"stone": "cobblestone", "deepslate": "cobbled_deepslate"}.get(item)
        return Noun((item,), rubble, block=rubble is not None)

    def _slang(self, things: dict[str, Noun]) -> Iterator[tuple[str, Noun]]:
        for item, names in _NICKNAMES.items():
            if item in things:
                yield from ((name, things[item]) for name in names.split(", "))
        for metal, names in _METALS.items():
            for name in (metal, *names.split()):
                yield name, Noun((f"{metal}_ingot",), dug=f"raw_{metal}")
        for name in ("tree", "树", "树木", "大树"):
            yield name, Noun(("#logs",), each=LOGS_PER_TREE)
        for name in ("double chest", "large chest", "大箱子"):
            yield name, Noun(("chest",), each=2)
        for metal in _METALS:
            yield f"unsmelted {metal}", things[f"raw_{metal}"]
        for log in things:
            if log.endswith("_log") and not log.startswith("stripped_"):
                wood = log.removesuffix("_log")
                yield wood, things[log]
                forms = chinese.table("parts").get(wood, ())
                for name in (f"{wood} tree", *(form.rstrip("木树") + "树" for form in forms)):
                    yield name, Noun((log,), each=LOGS_PER_TREE)


def _one_of(items: list[str], things: dict[str, Noun]) -> Noun:
    return things[items[0]] if len(items) == 1 else Noun(tuple(items), shared=True)


def _variants(item: str) -> list[str]:
    words = item.lstrip("#").split("_")
    if _SYNONYMS.keys().isdisjoint(words):
        return []
    names = [""]
    for word in words:
        names = [f"{name} {form}" for name in names for form in (word, *_SYNONYMS.get(word, ()))]
    return names[1:]


english_nouns = lru_cache(maxsize=2)(Nouns)


@lru_cache(maxsize=4)
def nouns(data: GameData, with_chinese: bool, foreign: Foreign | None) -> Nouns:
    return english_nouns(data).extended(with_chinese, foreign)
