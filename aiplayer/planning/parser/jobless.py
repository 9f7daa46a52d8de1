"""Orders for work that the bot cannot do, which hold the words of work that it can.

"Build a fence" names an item and "cut down this tree" a way to get logs. Handing over a fence or
any logs would be called done, and is not what was asked.
"""

import re
from itertools import islice

from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.words.manners import cores_of
from aiplayer.planning.parser.words.tokens import NUMBERS, Kind

JOINTS = re.compile(r"[,?]|\b(?:and then|and|then)\b|然后|接着|顺便|再|(?=回家)")
_THAT = "(?:all (?:of )?)?(?:the|this|that|these|those|my|our)"
_THAT_ZH = "(?:[这那](?![就你])|我家?的|(?:旁边|前面|面前|眼前|门口|附近|周围)的|所有)"
_FELL = "(?:cut|chop|fell|hack|(?:take|knock|bring)(?= down| .* down)|clear|remove|get rid of)"
_CROP_ZH = "(?:小麦|麦子|庄稼|作物|菜|[麦农]?田|地|胡?萝卜|土豆|马铃薯|甜菜根?|甘蔗|[西南]瓜)"
_BUILD = "(?:(?:re)?build|construct|erect|put up|set up|lay)(?: me| us)?"
_BUILD_ZH = "(?:[建盖搭修砌筑围铺架垒]|建造|搭建|修建)"
_HOUSE = "(?:house|hut|shelter|cabin|home|shack|base|cottage)"
_HOUSE_ZH = "(?:房子?|屋子?|房屋|别墅|庇护所|火柴盒|基地)"
# The first are also the names of items, which "make" may well mean.
_PARTS = "(?:wall|fence|stair|ladder|pillar|rail|scaffold(?:ing)?)s?"
_PARTS_ZH = "(?:墙|栅栏|围栏|篱笆|楼梯|台阶|梯子|柱子?|铁轨|脚手架)"
_WORKS = (
    "(?:bridge|tower|staircase|stairway|road|path|roof|floor|pen|farm|portal|castle|platform|dock"
    "|railway|barn|statue)s?"
)
_WORKS_ZH = "(?:围墙|城墙|桥|塔|路|屋顶|地板|[牛羊猪鸡]圈|农场|传送门|地狱门|城堡|平台|码头)"
_NO_FURTHER = r"(?:(?!(?:for|to|so|of|from|by|near|around|in|on|at|with)\b)\w+ ){0,4}?"
_FEW = 3  # "build 2 walls" is building, and "build 20 fences" is crafting

# `what` must name some material other than wood, and `amount` no great number.
_PATTERNS = (
    ("harvest", rf"(?:harvest|reap)(?: {_THAT}\b|(?: all)?(?: ripe)? [a-z]+(?: canes?)?$|$)"),
    ("harvest", f"(?:收割?|割|收获)(?:一?下)?(?:{_THAT_ZH}.{{0,5}})?{_CROP_ZH}了?$"),
    ("harvest", f"把.{{0,6}}{_CROP_ZH}(?:都|全部?|给)*(?:收割?|割)[了掉一下]"),
    ("pointed", rf"{_FELL}(?: down| up| away)? {_THAT} {_NO_FURTHER}(?:tree|oak|birch|spruce)s?\b"),
    ("pointed", rf"(?:mine|dig|chop|fell|break)(?: down| up| out)? {_THAT}\b"),
    ("pointed", r"(?:mine|dig|chop|fell|cut) (?:(?!bring)\w+ ){1,4}t?here$"),
    ("pointed", f"[砍撸伐挖敲拆](?:[掉倒了]|一?下)?{_THAT_ZH}"),
    ("pointed", f"把(?:{_THAT_ZH}.{{1,8}}|.{{0,3}}树)(?:都|全部?|给)*[砍撸伐挖敲拆][了掉倒一下出]"),
    ("harvest", f".{{0,4}}{_CROP_ZH}(?:都|帮我|给我)*(?:收割?|割)(?:了|掉|一下)$"),
    ("pointed", f"{_THAT_ZH}.{{1,8}}[砍撸伐挖敲拆](?:了|掉|一下)$"),
    ("house", rf"(?:{_BUILD}|make) (?P<what>{_NO_FURTHER}){_HOUSE}\b"),
    (
        "house",
        rf"(?:{_BUILD}|make) .*\b{_HOUSE} (?:out of|made \w+|of|from|with|using) (?P<what>.+)",
    ),
    (
        "house",
        f"(?:{_BUILD_ZH}|[造做弄整搞])一?[个座间栋所]?(?P<what>[^点些盖建造搭给放在进]{{1,8}}?){_HOUSE_ZH}$",
    ),
    ("house", f"[用拿](?P<what>.{{1,6}}?)(?:给我|帮我)?(?:{_BUILD_ZH}|[造做]).{{0,4}}{_HOUSE_ZH}"),
    ("structure", rf"{_BUILD} (?P<amount>{_NO_FURTHER})(?:{_PARTS}|{_WORKS})\b(?! gate)"),
    ("structure", rf"make(?: me| us)? {_NO_FURTHER}(?:{_WORKS}$|{_PARTS} (?:a?round|here|there))"),
    (
        "structure",
        f"(?:用.{{1,5}})?(?:在.{{1,5}})?(?:{_BUILD_ZH}|造)(?P<amount>[^盖建造搭修铺]{{0,8}}?)"
        f"(?:{_PARTS_ZH}|{_WORKS_ZH})(?!门)",
    ),
    (
        "structure",
        f"[做弄整搞来]一?(?:[道堵圈排面段].{{0,5}}{_PARTS_ZH}|[个座条]?.{{0,2}}{_WORKS_ZH}$)",
    ),
)
_SPECIAL = re.compile("stor(?:e?y|ies|eys)|floors?|[层石砖]")
_LONGEST_OPENING = 16  # words, or Chinese characters
_NO_BIDDING = re.compile(
    r"^(?!.*(\byou\b|你|[帮给替]我)).*(\b(i|im|ill|ive|we|he|she|they|to)\b|[我咱他她]|准备)"
    r"|\b(for|so) "
)
_SIZES = ("x", "block", "blocks", "格")
_WOOD = ("#logs", "#planks")


def jobless(text: str, reader: Reader) -> str | None:
    """The problem with a tidied sentence, if one of its clauses opens with such an order."""
    cores = (core for clause in JOINTS.split(text) for core in cores_of(clause))
    return next(filter(None, (_opening(core, reader) for core in cores)), None)


def jobless_within(clause: str, reader: Reader) -> str | None:
    """As `jobless`, after any opening words but those that make it a purpose or a story."""
    for word in islice(re.finditer(r"[a-z]+|[^\x00-\x7f]", clause), _LONGEST_OPENING):
        opening = clause[: word.start()]
        if not _NO_BIDDING.search(opening) and (
            problem := _opening(clause[word.start() :], reader)
        ):
            goods = any(token.kind is Kind.ITEM for token in reader.tokens(opening))
            return None if goods else problem
    return None


def _opening(words: str, reader: Reader) -> str | None:
    for problem, pattern in _PATTERNS:
        if pattern.isascii() != words[:1].isascii() or not (found := re.match(pattern, words)):
            continue
        groups = found.groupdict()
        if "what" in groups and not _is_special(groups["what"], reader):
            continue
        if not _is_many(groups.get("amount", ""), reader):
            return problem
    return None


def _is_special(words: str, reader: Reader) -> bool:
    named = (item for token in reader.tokens(words) if token.noun for item in token.noun.items)
    return any(item not in _WOOD for item in named) or bool(_SPECIAL.search(words))


def _is_many(words: str, reader: Reader) -> bool:
    """Whether it is a count of items, and not a size such as "10 blocks long"."""
    tokens = reader.tokens(words)
    sized = any(token.kind is Kind.UNKNOWN or token.words[0] in _SIZES for token in tokens)
    numbers = (token for token in tokens if token.kind in NUMBERS)
    return not sized and any(t.kind is not Kind.NUMBER or t.value > _FEW for t in numbers)
