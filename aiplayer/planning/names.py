"""What to call an item or a mob in a reply, and which items a name stands for."""

from collections import Counter
from functools import lru_cache

from aiplayer.planning.parser.words import chinese
from aiplayer.planning.parser.words.foreign import Foreign
from aiplayer.planning.parser.words.nouns import nouns
from aiplayer.planning.parser.words.text import MAX_LENGTH, language_of, split_words, tidy
from aiplayer_world.gamedata import GameData

ANY_MONSTER = "monster"  # as the mob of an attack
ANY_ENCHANTMENT = "enchanted"  # in place of one's id


def item_name(data: GameData, item: str, language: str) -> str:
    """The name of an item or family in "zh" or "en". English stands in for a missing name."""
    if language == "zh" and (names := chinese.names_of(item)):
        return names[0]
    if language == "zh" and item.endswith("_ores"):  # in stone or in deepslate
        return item_name(data, item[1:-1], language)
    known = data.items.by_name.get(item)
    if known and known.display_name not in _shared_names(data):
        return known.display_name
    return item.removeprefix("#").replace("_", " ")


def items_called(data: GameData, name: str, foreign: Foreign | None) -> tuple[str, ...]:
    """Several for a set of armour or a name that is shared, and none for an unknown one."""
    key = "".join(split_words(tidy(name[:MAX_LENGTH])))
    noun = nouns(data, language_of(name) == "zh", foreign).exact.get(key)
    return noun.items if noun else ()


@lru_cache(maxsize=4)
def _shared_names(data: GameData) -> frozenset[str]:
    """Such as "Music Disc": the id tells those items apart."""
    uses = Counter(item.display_name for item in data.items.by_name.values())
    return frozenset(name for name, count in uses.items() if count > 1)


def enchantment_name(enchantment: str, language: str) -> str:
    names = chinese.table("enchantments") | {ANY_ENCHANTMENT: ["附魔"]} if language == "zh" else {}
    return names.get(enchantment, [enchantment.rpartition(":")[2].replace("_", " ")])[0]


def mob_name(kind: str, language: str) -> str:
    if language == "zh":
        return chinese.table("mobs").get(kind, ["怪物" if kind == ANY_MONSTER else kind])[0]
    return kind.replace("_", " ")
