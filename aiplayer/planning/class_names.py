"""The classes of item that players name in an order or on a sign, such as "ores" and "junk"."""

from typing import Literal

from aiplayer.planning.parser.words.nouns import singular

# None of them is an item's id, so a list may mix the two.
ItemClass = Literal[
    "ores",
    "valuables",
    "wood",
    "rock",
    "soil",
    "blocks",
    "food",
    "meat",
    "crops",
    "plants",
    "drops",
    "tools",
    "weapons",
    "armour",
    "gear",
    "circuits",
    "colours",
    "brewing",
    "books",
    "junk",
    "misc",
]

# In English and in Chinese. Replies use the first of each.
_NAMES: dict[ItemClass, tuple[str, str]] = {
    "ores": ("ores, minerals, metals, ingots, raw ores, mining stuff", "矿物 矿 矿石 矿产 金属 锭"),
    "valuables": (
        "valuables, treasure, gems, good stuff",
        "贵重物品 值钱的 值钱的东西 宝石 好东西",
    ),
    "wood": ("wood, wooden stuff, wood stuff", "木材 木头 木料 木制品 木"),
    "rock": ("stone, rocks, stone stuff, stone blocks", "石料 石材 石头 岩石 石"),
    "soil": ("soil, earth, dirt", "泥沙 沙土 泥土 土"),
    "blocks": (
        "blocks, building blocks, building materials, building",
        "建材 方块 建筑材料 建筑方块",
    ),
    "food": ("food, eats, snacks, meals", "食物 吃的 食品 吃的东西"),
    "meat": ("meat, raw meat", "肉 肉类 生肉"),
    "crops": (
        "crops, produce, harvest, farm stuff, farming, farm",
        "作物 农作物 农产品 庄稼 收成 农业",
    ),
    "plants": ("plants, nature, greenery", "植物 花草"),
    "drops": (
        "mob drops, mob loot, monster drops, mob stuff, drops, mobs",
        "掉落物 怪物掉落物 怪物掉落",
    ),
    "tools": ("tools", "工具"),
    "weapons": ("weapons, combat", "武器"),
    "armour": ("armour, armor", "盔甲 护甲 防具"),
    "gear": ("gear, equipment", "装备"),
    "circuits": (
        "redstone parts, redstone stuff, redstone components, redstone",
        "红石元件 红石用品 红石",
    ),
    "colours": ("dyes and dyed blocks, dyes, colours, colors", "染料和染色方块 染料 染色方块"),
    "brewing": ("brewing things, brewing, brewing stuff, potions", "酿造用品 酿造 酿造材料 药水"),
    "books": ("books, enchanting, enchants", "书籍 书 附魔"),
    "junk": (
        "junk, trash, garbage, rubbish, crap, useless stuff",
        "垃圾 废物 废品 破烂 没用的 没用的东西",
    ),
    "misc": (
        "odds and ends, misc, miscellaneous, other, random, everything else",
        "杂物 杂项 其他 其它",
    ),
}


def _key(words: str) -> str:
    return "".join(map(singular, words.split()))


_BY_NAME = {
    _key(name): group
    for group, (english, chinese) in _NAMES.items()
    for name in (*english.split(", "), *chinese.split())
}


def class_called(words: str) -> ItemClass | None:
    """Takes tidied text."""
    return _BY_NAME.get(_key(words))


def as_class(name: str) -> ItemClass | None:
    """None for the id of an item or a family."""
    return name if name in _NAMES else None


def class_name(group: ItemClass, language: str) -> str:
    english, chinese = _NAMES[group]
    return chinese.split()[0] if language == "zh" else english.split(", ")[0]
