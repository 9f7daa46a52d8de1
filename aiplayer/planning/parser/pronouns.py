"""What "it" and "them" stand for: "the wheat is ripe, harvest it", "箱子太乱了，整理一下"."""

import re
from collections.abc import Iterator

from aiplayer.planning.parser.item_orders import Reader
from aiplayer.planning.parser.placeholders import mob_names
from aiplayer.planning.parser.words.cues import part
from aiplayer.planning.parser.words.manners import cores_of
from aiplayer.planning.parser.words.text import language_of
from aiplayer.planning.parser.words.tokens import Kind, Token

_PRONOUN = re.compile(
    r"(?<= )(?:it|them|those|these|that)(?: all)?(?= (?:in|into|at|around|with|from"
    r"|to|up|down|out|away|back|on|here)\b|$)"
)
_MATERIALS = {"木": "wooden", "石": "stone", "铁": "iron", "金": "golden", "钻石": "diamond"}
_MATERIAL = re.compile(
    r"\b(wood|wooden|stone|iron|gold|golden|diamond) ones?\b|(钻石|[木石铁金])头?的(?![^,吧啊给])"
)
_ALL_BUT = re.compile(r" all (?:but|except) \w+$")
_PRONOUN_ZH = re.compile("[它他]们?")
_BARE_AMOUNT = re.compile(
    r"((?:cook|bake|smelt|roast)(?: me)? \d+)(?: of th[eo]\w+)?"
    r"|([烤烧炼][\d一两二三四五六七八九十半]+[个块组])"
)
_RESULT = re.compile("(?:都|全部?)?[杀宰赶牵关引弄砍种烧烤][到剩回进成掉]")
_NO_OBJECT = re.compile("(?:都|全部?)?(?![别不])(..??)(?:一下|下|了|掉|一?\\1)?")
_PLACED = re.compile("(?:都|全部?)?(?:[放存塞装扔丢][进到入回在]?.*箱|[存收]起来|[交拿带]?给我$)")


def topic_of(clause: str, reader: Reader) -> str | None:
    """The one thing that a clause names, with the "this" that points at it."""
    language = language_of(clause)
    clause = re.sub(f"^(?:{part('verb', 'en')}) ", "", clause)  # "pick" is an item too
    mobs = (name for name in mob_names() if name in clause)
    edge = r"\b" if language == "en" else ""
    names = "|".join((part("topic", language), *(f"{name}s?" for name in mobs)))
    named = [found[0] for found in re.finditer(f"{edge}(?:{names}){edge}", clause)]
    items = (token.words for token in reader.tokens(clause) if token.kind is Kind.ITEM)
    named += ((" " if language == "en" else "").join(words) for words in items)
    things = {name for name in named if not any(name != other and name in other for other in named)}
    if len(things) > 1 or clause.startswith("theres"):  # "the cows in the pen", "箱子里的铁"
        things = {
            name for name in things if not re.search(f"(in|on|at) \\w+ {name}|{name}[里上]", clause)
        }
    if len(things) != 1:
        return None
    (thing,) = things
    pointed = re.search(rf"(?:(?:this|that) |[这那]几?[棵个块只头些]){re.escape(thing)}", clause)
    return pointed[0] if pointed else thing


def has_pronoun(request: str) -> bool:
    return bool(_PRONOUN.search(cores_of(request)[-1]) or _PRONOUN_ZH.search(request))


def with_counted_topic(request: str, topic: str) -> str | None:
    """With the topic after an amount of nothing: "bake 20", "烤二十个给我"."""
    found = _BARE_AMOUNT.fullmatch(cores_of(request)[-1])
    return found and f"{found[1] or found[2]}{' ' * request.isascii()}{topic}"


def of_that_kind(request: str, thing: Token) -> str | None:
    """With the kind of thing in place of "one", after a material."""
    if not (thing.noun and (found := _MATERIAL.search(request))):
        return None
    material = found[1] or _MATERIALS[found[2]]
    kind = thing.noun.items[0].lstrip("#").rpartition("_")[2]
    return f"{request[: found.start()]}{material} {kind}{request[found.end() :]}"


def with_topic(request: str, topic: str) -> Iterator[str]:
    """The request with the topic in place of its pronoun or, in Chinese, of its missing object."""
    core = cores_of(request)[-1]
    if language_of(request) == "en":
        named = topic if topic.startswith(("this ", "that ")) else f"the {topic}"
        if re.fullmatch("(get|grab|for|do) (it|them)", core):  # "the wheat is ripe, get it"
            yield f"collect the ripe {topic}"
        if _PRONOUN.search(core):
            yield _PRONOUN.sub(named, core, count=1)
        elif _ALL_BUT.search(core):
            yield f"{core} of {named}"
        return
    topic, core = topic.replace(" and ", "和"), re.sub("分一?[下个分]类", "分类", core)
    if _PRONOUN_ZH.search(core):
        yield _PRONOUN_ZH.sub(topic, core, count=1)
    elif _RESULT.match(core) or _PLACED.match(core) or _PLACED.match(request):
        yield f"把{topic}{core or request}"
    elif bare := _NO_OBJECT.fullmatch(core):
        yield f"把{topic}{bare[1]}了"
