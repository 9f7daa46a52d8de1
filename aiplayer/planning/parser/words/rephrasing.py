"""Other ways to put an order for items, and the plain word order for each."""

import re
from collections.abc import Callable

from aiplayer.planning.parser.words.numbers import number

_MATERIAL = "(?:wood|wooden|stone|copper|iron|gold|golden|diamond|leather|netherite)"
_GEAR = "(?:pickaxe|pick|axe|sword|shovel|hoe|helmet|chestplate|leggings|boots|armor|armour|tools)"
# The bot picks its own place to look. A chest or a house is not among these.
_WILD = (
    "(?:the|a|that|some) (?:nearby |nearest )?(?:forest|woods|mines?|caves?|beach|river|lake|ocean"
    "|desert|mountains?|hills?|ravine|plains|swamp|trees)\\b"
)
_WILD_ZH = (
    "(?:附近的?|旁边的?)?(?:森林|树林|林子|矿洞|矿坑|山洞|洞|河|湖|海|沙漠|山|地底?"
    "|野)[里边上下外]?"
)
_UNIT = "(?:stack|dozen|block|bucket)s?"
_ARMOUR = "(?:leather|chainmail|copper|iron|gold|golden|dia|diamond|netherite)"
_ARMOUR_ZH = "(?:皮革?|锁链|铜|铁|黄?金|钻石?|(?:下界)?合金)"
# A backpack also holds the tools and the food that the work takes.
_STACKS_IN = {"double": 54, "大": 54, "inv": 32, "pack": 32, "bag": 32, "包": 32, "": 27}
_WOOD = "oak|birch|spruce|jungle|acacia|cherry|dark oak"
_WOODEN = "(?:log|plank|stair|slab|door|fence|boat|sapling)s?"
_WOOD_ZH = "云杉|白桦|橡木|金合欢|樱花"
_AMOUNT_ZH = r"[一两二三四五六七八九十半\d]*[个把件块组]"


def _each_of_the_material(found: re.Match[str]) -> str:
    return ", ".join(f"{found[1]} {piece}" for piece in re.findall(_GEAR, found[2]))


def _each_in_the_unit(found: re.Match[str]) -> str:
    """As in "3 stacks of oak and 2 of birch"."""
    count = r"\d+(?:\.\d+)?|one|two|three|four|five|six|seven|eight|nine|ten|half|another"
    return re.sub(
        rf"((?:,| and| plus| then| &| \+) (?:{count})) of\b", rf"\1 {found[1]} of", found[0]
    )


def _in_stacks(found: re.Match[str]) -> str:
    """So many chests or backpacks full."""
    written = found["n"] or "1"
    times = 0.5 if written in ("half a", "半") else number([written]) or 1
    stacks = times * next(n for name, n in _STACKS_IN.items() if name in found["holder"])
    return f" {stacks:g} stacks of " if found[0].isascii() else f"{stacks:g}组"


def _the_greater(found: re.Match[str]) -> str:
    """Of "30-40" or "3 or 4"."""
    return found[2] if int(found[1]) < int(found[2]) <= 3 * int(found[1]) else found[0]


_Rules = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]
_ENGLISH: _Rules = (
    (r"^mining start\b", "mine"),
    (
        r"\b(?:(?P<n>half a|\d|an?|one|two|three) )?(?:full "
        r"|whole )?(?P<holder>(?:double )?chest|barrel"
        r"|shulker(?: box)?|inv(?:entory)?|backpack|bag)(?:e?s)?(?: ?full?| worth)? of ",
        _in_stacks,
    ),
    (r"(?<=[a-z] )(\d+) ?(?:-|to|or) ?(\d+)(?= [a-z])", _the_greater),
    (r"(?<=\d)-?ish\b|(?<=stack)-?ish\b| or (?:so|something)\b", ""),
    (
        r"\bfill (?:up )?your (?:inv|inventory|bag|backpack|pockets)(?: up)? with ",
        "get 32 stacks of ",
    ),
    (r"^(?:(?:go on|do|make|time for) an? )?(\w+) run\b(?! out)", r"get some \1"),
    (r"^((?:please )?(?:some )?more \w+(?: \w+)?)$", r"get \1"),
    (r"\b((?:an?|\d+)(?: stacks?)?) (?:of )?each ?[:,] ([\w ,]+)", r"\2 each \1"),
    (r"^pick (?=(?:a few|some|me|\d+) [a-z])", "gather "),
    (r"\b(oak|birch|spruce|acacia)e?s\b", r"\1 trees"),
    (r"^first (?=\w+,? then )", "get "),
    (rf"\b({_WOODEN})(?: of|,) ({_WOOD})(?: ones?)?(?=,|$| please| for)", r"\2 \1"),
    (r"\ba (stack|dozen) or two\b", r"2 \1s"),
    (r"\b(?:something|anything|stuff|a bite) to eat\b", "some food"),
    (
        r"\b(get|make|craft|grab|find|fetch|build|cook|mine|chop|forge) yourself\b",
        r"\1 for yourself",
    ),
    # Only as a clause of its own: "if you can find diamonds" is no order.
    (
        r"\b(if|when|whenever) (you (can|could|have (the )?time|(get|have) a (chance|sec|second"
        r"|minute|moment))|youre? (?:are )?(free|done|ready|not busy)|possible)\b"
        r"(?=[,?]|$| (can|could) you| please| \w+ me\b)",
        "",
    ),
    # "Full iron" and "a suit of iron" are armour.
    (
        rf"\b((?:full|(?:set|suit)s? of) {_ARMOUR})(?: kit)?(?= ?(?:[,?&+]|$)| (?:and|then|plus|for"
        r"|please|thanks|now|asap|too|so|to|because|bro|dude|mate)\b)",
        r"\1 armor",
    ),
    (rf"\b({_UNIT})\b(?:(?!\b{_UNIT}\b).)*", _each_in_the_unit),
    (rf"(\w+) (?:out of|made of|made from|from) ({_MATERIAL})s?\b", r"\2 \1"),
    (rf"\b({_GEAR}) of ({_MATERIAL})\b", r"\2 \1"),
    (rf"\b({_GEAR})(?: please)?, (?:an? )?({_MATERIAL})(?: one)?(?: please)? ?$", r"\2 \1"),
    (rf"\b({_MATERIAL}) ({_GEAR}(?:(?:,? and|,| &)? {_GEAR})+)\b", _each_of_the_material),
    (r"(\b(?:smelt|cook) .+) into (?:\w+ )?(?:ingots?|bars|glass|steaks?)\b", r"\1"),
    (r"\b(?:kill|hunt|shear) (?:some |a few |an? )?[a-z]+ (?:for|and get)\b", "hunt"),
    (
        rf"\b(?:go|head|run|walk)(?: \w+)? (?:to|into|in) {_WILD},? and\b|\b(?:from|in|at) {_WILD}",
        "",
    ),
    (r"\bgo (?:outside|underground|mining|caving|exploring|hunting|fishing) and\b", ""),
    (r"\b(?:would|do) you please\b", "please"),
    (r"\bturn [\w ]+ into (?=\d|an? )", "make "),
    (r"\b((?:an?|\d+)(?: stacks?)?) each of ([\w ,]+)", r"\2 each \1"),
    (r"(?<=[a-z]),? (\d+|one|two|three|a stack) (?:of )?each\b", r" each \1"),
    (r" of (?:them|it|those|these)(?=,|$)", ""),
    (r"(?<=more) of (?:those|these|that)\b", ""),
    (r"(\b(?:bring|fetch|get|grab)\b(?:(?! come)[\w ])*?) back\b", r"\1"),
    (r"\b(cut|chop) (.+) down$", r"\1 \2"),
    (r"\b(dig|chop|cook|whip|fill|pick) (me|us) up\b", r"\1 up \2"),
)
_CHINESE: _Rules = (
    (r"^mining start\b", "mine"),
    (
        r"(?P<n>[一两二三四五半\d])[整满]?(?P<holder>大?箱子?|潜影盒|盒|背包)的?(?=[^子里,吧啊给和放]|$)(?<!大箱)",
        _in_stacks,
    ),
    (r"(?<=[^\d ,-])(\d+) ?[-到至] ?(\d+)(?=[个块组])", _the_greater),
    (
        "(?<=[^一二三四五六七八九十百])(?:一(?=两)|[两二](?=三)|三(?=四)|四(?=五)|五(?=六)|六(?=七)|七(?=八)|八(?=九))",
        "",
    ),
    ("(?<=[十百千\\d])[来多](?=[个块组根])", ""),
    ("^你?自己(?=[做弄搞整造].+[用吃]吧?$)(.+)[用吃]吧?$", r"给自己\1"),
    (f"(?<=[棵颗])({_WOOD_ZH})(?![树木原苗])|({_WOOD_ZH})(?=[砍撸伐].{{1,3}}[棵颗])", r"\1\2树"),
    ("(?<=[a-z]) ?的 ?(?=[a-z])", " "),
    (f"[去到在从下]{_WILD_ZH}(?=[帮给挖砍找弄搞打整装采去])", "去"),
    (
        "(?:等?你(?:[那这]边)?)?(?:完事|忙完|有空|有时间|闲着|没事)[儿了]*(?:的话|的时候"
        "|[之以]?后)?(?=[,帮给就去再麻])",
        "",
    ),
    (f"((?:[套身]|全(?!部)){_ARMOUR_ZH})的?(?=[,?吧呗啊和跟给]|$)", r"\1甲"),
    ("我说(?=[^,]{1,4}[再就才])", "要是"),  # "我说开始再挖" is a condition made of fillers
    ("(多(?:给我|帮我)?[挖砍弄搞来做拿整采烧找撸带])一?[点些]儿?", r"\1大量"),
    (f"[搞弄整拿找]({_AMOUNT_ZH}|点|些)(.{{1,4}})([烧烤])(?:一下|熟)", r"\3\1\2"),
    (f"({_AMOUNT_ZH})([^, ]{{1,3}})[, ]要?([^,]{{1,4}})的$", r"\1\3\2"),  # "做三个楼梯，橡木的"
    ("^((?:快|赶紧|拜托|麻烦(?=帮))[^,]+)了$", r"\1"),  # what is left of the particle 啦
    ("^(你?能.+)不[?]?$", r"\1吗"),
    (
        f"用(木头|石头|铜|铁|金|钻石)锭?(做|造|合成|打)({_AMOUNT_ZH})?(?=[镐斧剑锹铲锄稿头胸护靴])",
        r"\2\3\1",
    ),
    (f"(?<!不)用(?:木板|木头|圆石|石头|铁锭|铁|熔炉|工作台)(?=(?:做|造|合成|烧){_AMOUNT_ZH})", ""),
    (f"(?<![一两火])把({_AMOUNT_ZH})?.{{1,5}}?([烧炼烤])成", r"\2\1"),
    (f"(?<![一两火])把({_AMOUNT_ZH}.{{1,5}}?)([烧炼烤])(?:一下|熟)", r"\2\1"),
    ("[杀打宰](?:几?[只头]|点)?[牛猪羊鸡]子?(?=[弄搞拿整])", "猎"),
    (f"^你(?=[做挖砍弄搞整找烧](?:{_AMOUNT_ZH}|一?[点些]))", ""),
    ("(?<=[来整搞弄挖做砍])[他它]?个(?=[一二两三四五六七八九十\\d])", ""),
    ("^(?:今天|这次|现在|接下来|你|下一?个)的?(?:任务|目标)是", "请"),
    ("(?<=[砍撸挖])[掉了](?=[这那])|(?<=砍)[掉倒]", ""),
    ("(?<![回过出送拿])来(?=[吧呗啊]?(?:,|$))", ""),
)


def rephrase(text: str) -> str:
    for pattern, plain in _ENGLISH if text.isascii() else _CHINESE:
        text = re.sub(pattern, plain, text)
    return text
