"""Sayings, slang and cries that hold the words of an order, and are none."""

import re

from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.manners import cores_of

_IDIOM = re.compile(
    "(?:a )?piece of cake|make (?:the|your|my) bed|make hay|pick one|(?:get|make) (?:that"
    "|this) bread"
    "|(?:throw|toss) me a bone(?: here)?|give me some sugar|(?:get|give me) the (?:axe"
    "|boot)|get the lead out|(?:cut|take) the cake"
    "|(?:strike|struck|pure|solid|comedy) gold|get (?:a )?(?:life|grip|room|clue)"
    "|im (?:dying|dead|crying)(?: \\w+)?,? (?:lol|lmao|haha|of laughter)|(?:its )?time to eat"
    "|我?(?:快|要)+死了,?(?:哈{2,}|lol)"
    "|(?:log|sign) (?:off|out|in|back in)(?: .*)?"
    "|我?[草艹]+了?|搬砖|打铁|打酱油|打水漂|灌水|划水|送钟|种草|拔草|挖墙[脚角]"
    "|.{1,2}个(?:锤子|毛线?|蛋|球|屁|鬼)"
)
_BIDS = re.compile(
    "[把帮给请快该都全点个组来去别, ]|一下|可以|以后|就差你|[归给]你|[挖砍做不停够算]了$"
)
_CURT = re.compile("[^我他她刚过已被昨又]{1,5}[收割摘敲捡存烧烤扔剪喂种砍脱穿]了")
_DANGER = (
    r"\b(?:dying|die|dead|drowning|burning|on fire|attack\w*|killing me|chas\w+|hurt|low|stuck"
    r"|trapped|lost|lava|mobs?|monsters?|zombies?|creepers?|skeletons?|spiders?)\b"
)
_DANGER_ZH = (
    "怪|僵尸|骷髅|小白|苦力怕|蜘蛛|末影人|女巫|幻翼|岩浆|血"
    "|[打追咬射炸围困淹]|[快要]死|危险|不[住过行]"
)
_DISTRESS = re.compile(
    rf"^(?:(?:please|quick|come|i need),? )*help\b.*{_DANGER}|{_DANGER}.*\bhelp(?: me)?"
    r"(?: please)?$"
    r"|^(?:please |come )?(?:sos|(?:save|rescue|protect|guard|defend) me)\b"
    "|(?<![不别])(?:救命|救救?我|保护我)|(?:[快要]死了|被.{1,4}[打追围]).*帮帮?我$"
)


def is_idiom(text: str) -> bool:
    return any(map(_IDIOM.fullmatch, cores_of(text)))


def tells_what_is_done(text: str) -> bool:
    """As "我收了麦子了" may, which has nothing of "把麦子收了" or "麦子都收了吧" that bids."""
    return text.endswith("了") and not _BIDS.search(text)


def is_curt_order(text: str) -> bool:
    """As "麦子收了" is to a bot, unless it has a word for who did it or when."""
    return bool(_CURT.fullmatch(text))


def tells_of_danger(text: str) -> bool:
    return bool(re.search(f"{_DANGER}|{_DANGER_ZH}", text))


def is_distress(text: str) -> bool:
    return bool(_DISTRESS.search(text))


def is_ambiguous(name: str) -> bool:
    """Whether the name of an item, said alone, is as likely a cry or an everyday word."""
    return len(name) == 1 or name in wording.section("spellings")["ambiguous"]
