"""Writing a pattern with names in it, and making a regular expression of it.

`{name}` is a part, from the `[parts]` of the rule's own file or of parts.toml, or one of the
placeholders here, which each read a detail of the order. `{name=a|b}` reads the same detail from
other words. A list is a choice of patterns. A line break and the indent after it are left out.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from aiplayer.jobs.job import LONGEST_NAME
from aiplayer.planning.names import ANY_ENCHANTMENT, ANY_MONSTER
from aiplayer.planning.parser.words import chinese

Written = str | list[str]
Parts = Mapping[str, Mapping[str, Written]]  # by name, then by language

_ANY = ".+?"
_AXIS = r"-?\d{1,12}(?:\.\d+)?"
# As typed, or pasted from the debug screen or a map: "x: 10, z: -4", "XYZ: 10.5 / 64.0 / -3.2".
_COORDINATES = (
    rf"(?:(?:xyz|block|x) ?[=:]? ?)?{_AXIS}(?:[ ,/]+(?:y ?[=:]? ?)?{_AXIS})?"
    rf"[ ,/]+(?:z ?[=:]? ?)?{_AXIS}"
)
_NUMBER = {
    "en": r"\d+|one|two|three|four|five|six|seven|eight|nine|ten",
    "zh": r"\d+|[一两二三四五六七八九十俩几]+",
}

# Each with its pattern and what it reads.
PLACEHOLDERS: dict[str, tuple[str | dict[str, str], str]] = {
    "things": (_ANY, "items with their amounts, as `goals`"),
    "stock": (_ANY, "items that are there already, so that no amount means all of them"),
    "bare_stock": (_ANY, "as {stock}, but one name and no other word"),
    "lots": (_ANY, "as {stock}, with classes such as 'the ores' among them, as `groups`"),
    "spared": (_ANY, "items and classes that are left out, as `but`"),
    "block": (_ANY, "one of one item"),
    "ordered": (_ANY, "the items of an earlier order: 'the iron' is both ingots and ore"),
    "order": (_ANY, "a whole order for items, with its verb"),
    "at": (_COORDINATES, "x and z, with or without y, as `at`"),
    "cell": (_COORDINATES, "as {at}, but refused without y"),
    "on_the_spot": ("", "words for where the speaker stands, as `here`"),
    "n": (_NUMBER, "a number within the range of the job's field, as `count`"),
    "same_n": ("(?P=n)", "the same number again, as in '7x7'"),
    "other_n": (r"\d{1,9}", "a second such number, as in '5x7', as `other_count`"),
    "most": ("", "words that stand for the greatest such number"),
    "radius": (_NUMBER, "the radius of a protected zone, as `count`"),
    "mob": ("", "the name of a kind of mob, as `mob`"),
    "enchantment": ("", "the name of one, or the word 'enchanted', as `enchantment`"),
    "many": ("", "words that make it several, with no number: `counted` is then false"),
    "name": (f"[^,?]{{1,{LONGEST_NAME}}}?", "a name for a place, as `words`"),
    "place": (r"\w+(?: (?!(?:and|then|to)\b)\w+){0,2}", "in an errand, where to, as `words`"),
    "known_place": (_ANY, "as {place}, but only one that the bot knows"),
    "run": (r"\d{1,9}", "the number of a task, as `count`"),
    "words": (".+", "the owner's own words"),
    "memory": (".*", "what is to be done with the memory, as `words`"),
}

_NAME = re.compile(r"\{([a-z_]+)(?:=([^{}]*))?\}")
_AGAIN = "__"  # parts a name from its number, where a pattern has it more than once
_MONSTER_WORDS = ("mob", "monster", "怪", "怪物")
_IRREGULAR = {"endermen": "enderman", "wolves": "wolf", "golem": "iron_golem"}
_ENCHANTED = ("enchanted", "magic", "附魔", "附了魔", "附过魔")
_NICKNAMES = {
    **dict.fromkeys(("silk", "silktouch", "silk-touch"), "silk_touch"),
    "eff": "efficiency",
    "prot": "protection",
}


def expand(written: Written, parts: Parts, language: str) -> str:
    """Raises ValueError for a name that stands for nothing."""
    used: Counter[str] = Counter()

    def regex(pattern: Written, within: tuple[str, ...]) -> str:
        joined = pattern if isinstance(pattern, str) else "|".join(pattern)
        one_line = re.sub(r"\n *", "", joined)
        return _NAME.sub(lambda found: named(found[1], found[2], within), one_line)

    def named(name: str, words: str | None, within: tuple[str, ...]) -> str:
        if name in within:
            raise ValueError(f"{{{name}}} is a part of itself")
        if name in PLACEHOLDERS:
            used[name] += 1
            group = name if used[name] == 1 else f"{name}{_AGAIN}{used[name]}"
            return f"(?P<{group}>{words or _default(name, language)})"
        if words is not None or language not in parts.get(name, ()):
            raise ValueError(f"{{{name}}} is no placeholder, and no part in {language}")
        return f"(?:{regex(parts[name][language], (*within, name))})"

    return regex(written, ())


def details(found: re.Match[str]) -> dict[str, str]:
    """What each placeholder has read."""
    return {name.partition(_AGAIN)[0]: text for name, text in found.groupdict().items() if text}


@cache
def mob_names() -> dict[str, str]:
    """The kind of mob that each name stands for."""
    mobs = chinese.table("mobs")
    names = {
        name: kind for kind, forms in mobs.items() for name in (kind.replace("_", " "), *forms)
    }
    return names | _IRREGULAR | dict.fromkeys(_MONSTER_WORDS, ANY_MONSTER)


@cache
def enchantment_names() -> dict[str, str]:
    listed = chinese.table("enchantments").items()
    names = {name: id for id, forms in listed for name in (id.replace("_", " "), *forms)}
    return names | _NICKNAMES | dict.fromkeys(_ENCHANTED, ANY_ENCHANTMENT)


def _default(name: str, language: str) -> str:
    if names := {"mob": mob_names, "enchantment": enchantment_names}.get(name):
        return "|".join(map(re.escape, sorted(names(), key=len, reverse=True)))
    if not (pattern := PLACEHOLDERS[name][0]):
        raise ValueError(f"{{{name}}} needs its words, as in {{{name}=big|large}}")
    return pattern if isinstance(pattern, str) else pattern[language]
