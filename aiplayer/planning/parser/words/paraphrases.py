"""Other ways to put an order of any kind, so that a rule need only know the plain one.

Unlike those of rephrasing.py, these are tried only on a sentence that has not been read as it is.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.cues import part
from aiplayer.planning.parser.words.text import language_of

_Rewrites = tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...]


def _bidding(found: re.Match[str]) -> str:
    """The verb and its object, if the verb is one of an order."""
    verb = _plain_verbs().get(found["verb"].replace(" ", ""))
    return f"{verb} {found['thing']}".strip() if verb else found[0]


_DEED = r"(?P<verb>[a-z]+)(?: up| out| down)?"
_THING = r"(?P<thing>(?:all )?(?:the|this|that|these|those|my|our) \w+(?: \w+){0,2}?)"
_OPENS = r"(?:^|(?<=, )|(?<=^hey )|(?<=^ok ))"
_ASKING = (
    r"\b(?:(?:(?:would |do )?you )?mind|how about|any chance of) (?P<verb>\w+ing)\b",
    rf"{_OPENS}(?:work on|get (?:started|going|cracking) on|get busy|focus on) (?P<verb>\w+ing)\b",
    rf"{_OPENS}(?:(?:do )?you )?(?:feel like|fancy|up for) (?P<verb>\w+ing)\b(?=.*\?)",
    rf"{_OPENS}(?:it would|itd|would) be \w+ if you (?:could )?(?P<verb>\w+)",
    rf"{_OPENS}(?:id|i would) (?:love|appreciate) it if you (?P<verb>\w+)",
)
_WORD_ORDER: _Rewrites = (
    (rf"^(?:get|have|(?:i|we) (?:need|want)|id like) {_THING} (?:to be )?{_DEED}$", _bidding),
    (
        rf"^(?P<thing>\w+(?: \w+){{0,2}}?) (?:needs?|could use) (?:to be |a |some )?{_DEED}$",
        _bidding,
    ),
    (r"^(?:start|begin|get to|do some) (?P<verb>\w+ing)\b(?P<thing>)", _bidding),
    (
        r"^keep (.+?),? (?:but|and) (\w+) (?:everything else|the rest)(.*)",
        r"\2 everything\3 except \1",
    ),
    (r"^(.+) (?:but|and) keep (.+)", r"\1 except \2"),
    (
        r"^(?:i|we) (?:need|want) (?P<thing>(?:some |more )?\w+) (?P<verb>\w+ed|fed|bred)\b",
        _bidding,
    ),
    (
        r"^get ((?:some |more )?torches) (?:up|down|going) ((?:a?round |in )?here|around .+)",
        r"put \1 \2",
    ),
    (
        r"^(?:turn|make) (?:all )?(?:the|my|our|your) (raw \w+|\w+ ores?"
        r"|ores?) into (?:\w+ )?(?:ingots|bars)$",
        r"smelt the \1",
    ),
    (r"^get (th(?:is|at) (?:\w+ )?tree) out of (?:my|the) way$", r"cut down \1"),
    (r"^re (?=plant|sow|stock)", "re"),
    (r"^bread (?=the |my |some )", "breed "),
    (r"^(\w+) ((?:\w+ ){1,4})(up|down|out|away|off)$", r"\1 \3 \2"),
    (
        r"^(?:fill|load)(?: up)? (\w+ chest)(?: up)? with (\D+)",
        r"get a chest of \2 and put it in \1",
    ),
)
_IDLE_WORDS: _Rewrites = (
    (r"(?<=chest) (?:by|near|next to|beside|in|at|outside) (?:the|my|our) \w+$", ""),
    (r"\b(?:damn|darn|stupid|freaking|fucking|bloody|dang|messy|entire|whole|lovely|like) ", ""),
    (r" (?:over |right |a?round |out |up |down )?t?here$| nearby$| outside$", ""),
    (
        r" (?:at|in|on|from|by|near) (?:the|my|our) (?:base|farm|field|pen|barn|house)$| at home$",
        "",
    ),
    (r"^(\w+) (?:up|out|through) (?=all|the|my|our|th[oe]se|some)", r"\1 "),
)
_THE = (
    r"\b(?:all (?:of )?)?(?:the|those|these|our|my)(?= )|\ball(?= \w+$)"
    r"|\bsome(?: more)?(?= )(?!.* trees)"  # "the trees" are all that stand here
)
_ENGLISH: tuple[_Rewrites, ...] = (
    _WORD_ORDER,
    _IDLE_WORDS,
    ((r"\b(?:those|these|our)(?= )", "the"),),
    ((_THE, "the"), (r"^(\w+) (\w+)$", r"\1 the \2")),
)

_VERB_ZH = (
    "(?P<verb>整理|分类|收拾|收割|收获|繁殖|照亮|点亮|保护|[挖砍撸烧烤炼存收割种喂剪挤杀宰扔丢理])"
)
_AFTER_ZH = "(?:一下|下|一遍|一波|一圈)"
_CHINESE: tuple[_Rewrites, ...] = (
    (
        (r"(整理|收拾|繁殖|[收喂剪种烧烤看理数挤砍挖])一?\1", r"\1一下"),
        (
            f"^(?P<thing>[^,把]{{1,8}}?)(?:都|也)?(?:该|需要|得){_VERB_ZH}(?:{_AFTER_ZH}|了)+$",
            r"\g<verb>\g<thing>",
        ),
        (
            f"^(?P<thing>[^,把]{{1,8}}?)你?(?:帮我|给我|去|都|也)*{_VERB_ZH}(?:{_AFTER_ZH}|掉)$",
            r"把\g<thing>\g<verb>了",
        ),
        ("^将", "把"),
        ("^(.{1,4}?)(?:该|需要|得)(剪毛|挤奶|施肥|浇水|分类)了?$", r"给\1\2"),
        ("^(.{1,5}?)的?(?:数量)?(?:保持|维持)在(.{1,4}[个组块])(?:以上|左右)?$", r"常备\2\1"),
        ("(?<=[这那])几[棵颗]", "些"),
        ("分一?[下个]类", "分类"),
    ),
    (
        (
            f"^把(?P<thing>.{{1,10}}?)(?:都|全部?|也|给我?|帮我|去)*{_VERB_ZH}(?:{_AFTER_ZH}|[了掉好完])+$",
            r"\g<verb>\g<thing>",
        ),
        (f"(?<=.){_AFTER_ZH}(?![来去界矿面])", ""),
    ),
    (
        (
            "(?:我们?家?|咱们?|家里|基地里?|[地田圈]里|附近|周围|旁边|门口|外面|所有|全部|[这那][边里儿])的|[这那][些群]",
            "",
        ),
    ),
    ((f"^{_VERB_ZH}(?P<thing>[^点些了]{{1,8}})$", r"把\g<thing>\g<verb>了"),),
)


def paraphrases(core: str) -> Iterator[str]:
    """Of a sentence without its manners. Each goes further from what was typed."""
    for rewrites in _CHINESE if language_of(core) == "zh" else _ENGLISH:
        before = core
        for pattern, plain in rewrites:
            core = re.sub(pattern, plain, core).strip()
        if core != before:
            yield core


def as_a_request(text: str) -> str:
    """Some ways to ask change the verb: "mind sorting the chests?" asks to sort them."""

    def plainly(found: re.Match[str]) -> str:
        plain = _plain_verbs()
        verb = plain.get(found["verb"], found["verb"])
        return f"please {verb}" if verb in plain.values() else found[0]

    for asking in _ASKING if text.isascii() else ():
        text = re.sub(asking, plainly, text)
    return text


@cache
def _plain_verbs() -> dict[str, str]:
    """By their participles."""
    plain = dict(wording.pairs("participles"))
    for verb in (*re.findall("[a-z]{3,}", part("verb", "en")), "organize", "organise", "bonemeal"):
        for stem in (verb, verb.removesuffix("e"), verb + verb[-1]):
            plain |= {f"{stem}ing": verb, f"{stem}ed": verb}
    return plain
