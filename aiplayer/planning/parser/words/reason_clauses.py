"""Telling a request from the talk around it: "I'm out of torches, grab me 20".

Talk is set aside only if it has the form of a reason, and nothing in it could take the request
back, put it off, add to it or show it to be a quotation.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.provisos import has_proviso

_MOST_CUTS = 4  # at each end
_MOST_PAUSES = 7

_PAUSE = re.compile(r"(?:,(?!\d{3}\b)|\?| - |(?<=[^\x00-\x7f]) (?=[^\x00-\x7f]))[ ,?]*", re.A)
# Where a request may start, and where a reason may, with no pause before it.
_REQUEST = re.compile(
    r"\b(?=(can|could|would) you\b|please\b|(get|make|grab|bring|give|craft|fetch|find|cook) "
    r"(me|us|some|more|another|an?|\d+)\b|go (get|mine|chop|find|grab)\b|come\b|follow me\b|so\b)"
    "|(?=帮我|给我|麻烦|赶紧|能不能)|(?<=[^为]了)"
)
_PURPOSE = (
    r"(for|so (that|i|we|you|it|the|my|mobs)|because|since|before|and (ill|i will) (love|owe|pay"
    r"|give you))\b|to (make|build"
    r"|craft|finish|light|fix|repair|smelt|cook|eat"
    r"|go|mine|use|trade|feed|fight|sleep|decorate|expand|fill|cover|plant|enchant|start)\b"
    "|因为|为了|用来|用于|[拿留]来.|拿去|留着|好让|以便|不然|免得"
)
# A purpose with no word to mark it: "弄点木头盖房子"
_USE = (
    "(?<![好难])[来去]?"
    "(?:[挂摆做盖建造铺搭修烧当围种养喂打换解照装附睡过防挖砍钓剪][^一两几个把点些不好,\\d]{1,6}"
    "|[吃喝用玩穿戴试]{1,2}|把.{1,4}[填补铺盖修][了上好])[吧呗啊]?$"
)
_REASON = re.compile(
    rf"\b(?<!like )(?={_PURPOSE}|(i|im|ive|we|were|my|its|theres)\b)|(?=[^\x00-\x7f])"
    rf"(?={_PURPOSE}|{_USE})"
    "|(?<![帮给替为])(?=我[要想得的有没在快饿们]|我准备|我打算|别.?丢了|别乱跑)"
)

_LACK = re.compile(
    r"\b(out of|low on|short on|ran out|running (out|low)|used up|used all|lost|broke|broken"
    r"|about to break|almost (dead|gone)|left|not enough|(have|got|theres) no|dont have|need)\b"
    "|没有?.*了|没有|[用吃烧][完光]|不够|不多了|坏|爆了|断了|丢了|[缺差]|只剩|没耐久|需要"
)
_MOTIVE = re.compile(
    rf"^({_PURPOSE})|{_USE}|\b(hungry|starving|dark|night|nighttime|late|raining|dying|died|hurry"
    r"|urgent|dangerous|building|making|working on|planning|heading|going|want to|trying to|time to"
    r"|almost done|full|empty|brb|afk|enough|plenty|changed my mind)\b"
    "|^(我们?|咱们?)?(等下|等会儿?|一会儿?|待会儿?|马上|现在|正|还)?(要|想|准备|打算|得|在|去)."
    "|饿|[天太好很]快?要?[黑暗]|晚上|下雨|危险|着急|[急有]用|等着用|够了|够用"
)
_STATEMENT = re.compile(
    r"^(i|im|ive|ill|we|were|weve|my|our|its?|this|thats?|theres?|the|youre|you are|good|nice"
    r"|great|well done|he|hes|she|shes|they|theyre)\b|\b(is|are)\b|^(我|咱|他|她|天|家|这|那|外面"
    r"|前面|附近|今天|有|带你|干得|做得)"
    r"|了$"
)
# A verb or a preposition with its object: "close the door", "beside the river", "把门关上".
_DIRECTION = re.compile(
    r"(?!\w+(ing|ed)\b|got|found|time|what|such)\w+ (the|an?|my|your|our|this|that|these|those|it"
    r"|them|some|all|up|down|off|out|away|home|back|to|in|on|here|there)\b|\w+ly$"
    "|[把先去回听用趁往朝向到等挖砍种喂关开杀打盖建修放收拆填]"
)
_COURTESY = re.compile(
    "(are )?you (there|busy|free)|(hey|hi|hello|yo|ok|thanks)( (there|bot|bro|buddy|dude|man"
    "|mate))?"
    "|help|quick|please|thank you|sorry( to bother you)?|be careful|no rush|take your time"
    "|dont (die|get lost)|你?(在|在不在|忙|有空)[吗不]?|救命啊?|谢谢你?|谢了|快点?|不好意思|不着?急"
    "|注意安全|别急|别乱跑|别走远|那个?啥|小心点?|别(走|跟)?丢了"
)
_NEGATION = re.compile(
    r"\b(no|not|nope|nah|never|dont|didnt|doesnt|wont|wouldnt|shouldnt|isnt|without)\b|[不别莫勿没]"
)
# The negations that give a reason, and take nothing back.
_HARMLESS = re.compile(
    r"\bno (more )?\w+( \w+)? left|(have|got|theres) no\b(?! (need|use))|not enough"
    r"|dont have(?! to)|cant (see|find)|dont (want to (die|starve)|need (it|them) any ?more)|so "
    r"(i|we|mobs) dont"
    "|没(?!必要|用|让|叫|说|要|门)|不够|不多了|不然|看不[见清]|找不到|[放装]不下|[走挖打]不[动过]"
)
# What takes a request back, adds to it, or shows it to be a quotation.
_DOUBT = re.compile(
    r"\b(kidding|jk|joke|joking|sike|sarcas\w+|psych|said|says?|saying|told|tells?|asked|asks?"
    r"|typed?|wrote|means?|meant|words?|commands?|phrase|example|imagine|pretend|suppose|wish"
    r"|dream\w*|thought|but|or|instead|except|only(?! have| got)|also|too$|maybe|myself|yourself"
    r"|ill (do|get|make|mine)|want it \w+$|already|yesterday|every|forget|cancel|stop|wait"
    r"|how|what|why|where|which|who|creative|cheat\w*|and (an?|some|then|get|make|bring|put"
    r"|give))\b"
    "|玩笑|逗你|骗你|才怪|可惜|说|问|喊|[让叫]你|谁|意思是|比如|假[设装]|梦|以为|但|可是|还是|或者"
    "|自己|我来|已经|算了|取消|停|昨天|每[天次]|怎么|什么|[啥吗哪]|多[久少]|几|[就才]是|然后|顺便"
    "|[还也]要|要.{1,4}的$|创造|作弊"
)
# Beside these, a request with no "me" or "please" may be only the name of a pastime.
_OPINION = re.compile(
    r"\b(like|hate|took|takes|easy|hard|boring|fun|impossible|usually|always|sometimes|he|she"
    r"|they)\b|喜欢|讨厌|[他她]|半天|(?<!够)[花用]了|[累难]|容易"
)
_ADDRESS = re.compile(r"((my|old|dear|good|little) )+(friend|pal|buddy|mate|bot|chap|boy)")
_COUNT = re.compile(
    r"\b\d+\b|\b(two|three|four|five|ten|stacks?)\b|[两二三四五六七八九十半][个块把组颗根]", re.A
)
_DANGLING = re.compile(
    r"\b(to|will|ill|can|could|would|should|must|might|you|i|we|and|of|ever|always|usually|just)$"
    "|[要想会能得在去来你我们人的就再]$|准备$|打算$"
)


@dataclass(frozen=True, slots=True)
class Cut:
    request: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    joined: bool  # no pause parts the request from what follows, as in "弄点木头盖房子"

    @property
    def apart(self) -> tuple[str, ...]:
        """The clauses that stand by themselves."""
        purpose = self.joined and re.match(_USE, self.after[0])
        return self.before + self.after[1 if purpose else 0 :]

    @property
    def deed(self) -> str | None:
        """What is to be done next, or with the goods: "睡觉" in "回家睡觉"."""
        return self.after[0] if self.joined and re.match(f"to |{_USE}", self.after[0]) else None

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.before + self.after

    @property
    def motivated(self) -> bool:
        """Whether all the talk is of the kind that goes with a request, and not just any remark."""
        return all(map(_is_motive, self.reasons))

    @property
    def lacks(self) -> list[str]:
        return [reason for reason in self.reasons if _LACK.search(reason)]


def cuts(text: str) -> Iterator[Cut]:
    """The ways to part a tidied sentence into a request and reasons, the longest request first."""
    if len(_PAUSE.findall(text)) > _MOST_PAUSES:
        return
    # The question mark after a purpose belongs to the request: "can you get logs for my house?"
    text = re.sub(rf" ((?:{_PURPOSE})[^,?]*)\?", r"? \1", text, count=1)
    pauses = list(_PAUSE.finditer(text))
    starts = {pause.end() for pause in pauses}
    starts |= {at for found in _REQUEST.finditer(text) if _ends_a_motive(text, at := found.end())}
    ends = {pause.start() + pause[0].startswith("?") for pause in pauses}
    joints = {found.start() for found in _REASON.finditer(text)} - ends - starts
    leads = [(at, _reasons(text[:at], opening=True)) for at in sorted({0, *starts})[:_MOST_CUTS]]
    tails = [
        (at, _reasons(text[at:]))
        for at in sorted({len(text), *ends, *joints})[::-1][: 2 * _MOST_CUTS]
    ]
    for start, before in leads:
        for end, after in tails:
            if before is not None and after is not None and (before or after) and start < end:
                yield Cut(text[start:end].strip(" ,"), tuple(before), tuple(after), end in joints)


def _ends_a_motive(text: str, at: int) -> bool:
    """As "im hungry" does before "get me bread", and "im going to" does not."""
    last = _PAUSE.split(text[:at].strip())[-1]
    # 就 and 再 make a condition of it, as in "天黑了就…". After a lack, 再 is "another".
    if text.startswith("就", at) or (text.startswith("再", at) and not _LACK.search(last)):
        return False
    return _is_motive(last) and not _DANGLING.search(last)


def clauses_of(talk: str) -> list[str]:
    return [clause.strip() for clause in _PAUSE.split(talk) if clause.strip()]


def is_mere_remark(clause: str) -> bool:
    """Whether it is known to say nothing of whether, when or where a request is to be met."""
    if _COURTESY.fullmatch(clause) or _ADDRESS.fullmatch(clause) or _is_padding(clause):
        return True
    return not _amends(clause) and (_is_motive(clause) or bool(_STATEMENT.search(clause)))


def _amends(clause: str) -> bool:
    if _NEGATION.search(_HARMLESS.sub("", clause)) or _DOUBT.search(clause) or has_proviso(clause):
        return True
    return bool(_COUNT.search(clause)) and not re.search("left|only|[只就]剩", clause)


def _reasons(talk: str, *, opening: bool = False) -> list[str] | None:
    """The clauses of the talk; None if one of them cannot be set aside.

    What follows a request may well amend it, so there only a remark will do. Before it, so will a
    name or any other words that give no direction.
    """
    clauses = clauses_of(talk)
    for clause in clauses:
        if _COURTESY.fullmatch(clause):
            continue
        advice = opening and clause.startswith("to ")  # "to make a bed, get 3 wool"
        if advice or f"{clause}?" in talk or _OPINION.search(clause):
            return None
        idle = opening and not (_amends(clause) or _DIRECTION.match(clause))
        if not (idle or is_mere_remark(clause)):
            return None
    return clauses


def _is_padding(clause: str) -> bool:
    lists = wording.section("phrases")
    return any(clause.replace(" ", "") in lists[kind] for kind in ("aside", "thanks"))


def _is_motive(clause: str) -> bool:
    return bool(_LACK.search(clause) or _MOTIVE.search(clause) or _COURTESY.fullmatch(clause))
