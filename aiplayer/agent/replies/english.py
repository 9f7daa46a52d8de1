"""Item names as they stand in an English sentence."""

import re

# The last words of names that take no plural: "3 dirt", "2 raw iron", "5 cooked cod".
_UNCOUNTED = frozenset(
    """
    air andesite armor bamboo basalt bedrock beef blackstone bread breath calcite cane charcoal
    chicken clay coal cobblestone cod concrete copper coral cream debris deepslate diorite dirt
    dripstone dust dye elytra farmland fish flesh flint food frogspawn fruit fungus glass glowstone
    gold granite grass gravel gunpowder honeycomb hyphae ice iron kelp lazuli leather lichen litter
    meal moss mud mutton mycelium netherrack nylium obsidian ore paper podzol powder prismarine
    pufferfish quartz salmon sand sandstone scaffolding sculk seagrass sheep snow soil steel stone
    string sugar terracotta TNT tuff wart wheat wood wool
    """.split()  # noqa: SIM905
)
_IRREGULAR = {"foot": "feet", "cactus": "cacti", "potato": "potatoes", "compass": "compasses"}
_ENDINGS = (("(?<![aeiou])y$", "ies"), ("(?<=el|ea)f$", "ves"), ("(ch|sh|x)$", r"\1es"), ("$", "s"))
_AFTER_HEAD = re.compile(r"(?= (?:of|with|on|o') )|$")


def singular(name: str) -> str:
    return " ".join(word if word.isupper() else word.lower() for word in name.split())


def plural(name: str) -> str:
    """The head word changes: gold ingots, blocks of iron."""
    front, rest = _AFTER_HEAD.split(singular(name), maxsplit=1)
    kind, space, head = front.rpartition(" ")
    return f"{kind}{space}{_plural_word(head)}{rest}"


def plural_of_mob(name: str) -> str:
    """The bird is counted, though its meat is not."""
    return "chickens" if singular(name) == "chicken" else plural(name)


def _plural_word(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word in _UNCOUNTED or word.endswith("s"):
        return word
    ending, changed = next(rule for rule in _ENDINGS if re.search(rule[0], word))
    return re.sub(ending, changed, word)
