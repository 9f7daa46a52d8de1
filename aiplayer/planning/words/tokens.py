"""Cutting a sentence into the phrases that an order for items is made of."""

import re
from dataclasses import dataclass
from enum import StrEnum

from aiplayer.planning.goals import exists
from aiplayer.planning.words.nouns import Noun, Nouns, singular
from aiplayer.planning.words.numbers import number
from world.gamedata import GameData


class Kind(StrEnum):
    """One letter each, so that the shape of a sentence can be matched as a string."""

    GET = "v"
    DIG = "g"
    COOK = "k"
    REQUEST = "r"  # makes a question a polite order
    QUESTION = "q"
    FILLER = "f"
    ASIDE = "o"  # a greeting, thanks or form of address, which may as well open a remark
    AND = "c"
    ITEM = "i"
    NUMBER = "n"
    ARTICLE = "a"
    SOME = "p"
    MEASURE = "m"
    STACK = "s"
    DOZEN = "d"
    HALF = "h"
    EACH = "e"
    UNKNOWN = "u"


# No word of negation, tense or opinion is listed, nor "I" or "you" alone. A sentence with one of
# those is left with an unknown word, and so is never an order.
_VOCABULARY = {
    Kind.GET: """get make craft fetch bring give grab find obtain build create produce prepare
        acquire forge hand gimme need want ineed iwant idlike iwouldlike weneed icoulduse illneed
        illtake illhave pickup whipup lookfor fill ireallyneed ialsoneed istillneed ijustneed
        imgoingtoneed imgonnaneed idlove
        mindmaking mindgetting mindbringing mindfetching mindcrafting mindgrabbing
        做 造 制作 制造 合成 合 搓 打 打造 弄 搞 整 来 拿 取 找 寻找 带 给 要 需要 准备 备
        装 接 盛 获取 我要 我想要 我需要 我还要 我还需要 想要 我缺 我们需要 我们要 求 凑""",
    Kind.DIG: """mine dig digup minefor digfor chop chopdown cut cutdown fell gather collect harvest
        farm gominingfor godiggingfor
        多挖 多砍 挖 挖掘 采 采集 开采 收集 收 砍 砍伐 伐 撸 刨 摘 捡""",
    Kind.COOK: "smelt cook bake roast 烧 烧制 烧炼 炼 冶炼 熔炼 烤 煮",
    Kind.REQUEST: """please pls plz canyou couldyou wouldyou willyou canu couldu canihave caniget
        couldihave couldiget mayihave iwantyouto ineedyouto idlikeyouto helpme
        canipleasehave canipleaseget couldipleasehave couldipleaseget kindly 辛苦你 劳驾 拜托
        帮我 给我 替我 为我 帮忙 请 请你 麻烦 麻烦你 你帮我 你给我 拿给我
        帮俺 给俺 交给我 带给我 送给我 我要你 我想让你""",
    Kind.QUESTION: "? 吗 么 能 你能 可以 你可以 能不能 你能不能 可不可以 能否",
    Kind.FILLER: """go goand me us forme forus tome of the now just also more quickly quick
        realquick asap rightnow new full whole complete fullset total
        andcomeback thencomeback andbringthem andbringit andbringthemback
        andbringitback andbringthemhere andbringithere andgivethemtome andgiveittome
        去 你去 快 快点 赶紧 马上 现在 先 一下 吧 呗 啊 呀 哈 哦 好吗 好么 好不 好不好 行吗 行不
        行不行 回来 过来 出来 新 新的 全 就行 就好 就够了 就可以了 越快越好 有空 有空的话 给我用
        拿过来 拿回来 带过来 带回来 送过来 送来 挖完回来 做完回来
        大概 左右 急用 about around roughly lets""",
    Kind.ASIDE: """hey hi hello yo ok okay like atleast bot buddy dude bro mate
        thanks thankyou thankyousomuch thankyouverymuch thanksalot thx ty
        喂 嘿 嗨 你好 兄弟 老哥 哥们 哥们儿 老铁 机器人 小助手 谢谢 谢谢啦 谢了 谢啦 多谢""",
    Kind.AND: ", + & and plus then 和 跟 与 及 以及 还有 还要 加 加上 外加 再 然后 顺便 并",
    Kind.ARTICLE: "a an another",
    Kind.SOME: "some bunch bit 点 点儿 一点 一点儿 些 一些 一堆",
    Kind.MEASURE: """x * × piece pieces pcs block blocks pair pairs set sets suit loaf loaves
        个 块 把 颗 根 棵 只 张 件 条 支 枚 片 扇 面 本 台 座 双 副 顶 艘 辆 份 粒
        格 朵 盏 柄 瓶 套 身 整套 方块""",
    Kind.STACK: "stack stacks 组 整组 组的",
    Kind.DOZEN: "dozen dozens",
    Kind.HALF: "half andahalf 半 半的",
    Kind.EACH: "each 各",
    # These start like orders, but tell of what somebody will do or has done.
    Kind.UNKNOWN: "我要去 我想要去 我需要去 我还要去 我要挖 我要砍 要是 谢谢你给我",
}
_PHRASES = {phrase: kind for kind, phrases in _VOCABULARY.items() for phrase in phrases.split()}
_LONGEST_PHRASE = 14


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    words: tuple[str, ...]
    value: float = 0
    noun: Noun | None = None
    plural: bool = False


def tokenise(words: list[str], data: GameData, nouns: Nouns) -> list[Token]:
    """The reading with the fewest unknown words, and then the fewest phrases."""
    best: list[tuple[tuple[int, int], list[Token]]] = [((0, 0), [])]
    for end in range(1, len(words) + 1):
        readings = []
        for start in range(max(0, end - max(_LONGEST_PHRASE, nouns.longest)), end):
            (unknown, phrases), tokens = best[start]
            if token := _token(tuple(words[start:end]), data, nouns):
                readings.append(((unknown, phrases + 1), tokens, token))
        (unknown, phrases), tokens = best[end - 1]
        readings.append(((unknown + 1, phrases), tokens, Token(Kind.UNKNOWN, (words[end - 1],))))
        cost, tokens, token = min(readings, key=lambda reading: reading[0])
        best.append((cost, [*tokens, _in_context(token, tokens)]))
    return best[-1][1]


def _token(words: tuple[str, ...], data: GameData, nouns: Nouns) -> Token | None:
    key = "".join(words)
    if key in _PHRASES:
        return Token(_PHRASES[key], words)
    if (value := number(words)) is not None:
        return Token(Kind.NUMBER, words, value)
    if not key.isalnum() and exists(data, key):
        return Token(Kind.ITEM, words, noun=Noun((key,)))
    parts = "_".join(words).split("_")
    noun = nouns.exact.get("".join(parts))
    if noun is None and key.isascii():
        noun = nouns.loose.get("".join(map(singular, parts)))
    elif noun is None and "的" in words[1:-1]:
        noun = nouns.exact.get(key.replace("的", "", 1))
    if noun is None:
        return None
    return Token(Kind.ITEM, words, noun=noun, plural=bool(re.search("[^sui]s$", key)))


def _in_context(token: Token, before: list[Token]) -> Token:
    """打 is "make" or "fetch", but after a number it is a dozen."""
    if token.words == ("打",) and before and before[-1].kind in (Kind.NUMBER, Kind.HALF):
        return Token(Kind.DOZEN, token.words)
    return token
