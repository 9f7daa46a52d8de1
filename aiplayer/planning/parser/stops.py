"""Finding the stop in a line that cannot be read whole. An owner in a hurry does not type well."""

import re
from collections.abc import Callable
from dataclasses import replace

from aiplayer.planning.parser.intent import Intent
from aiplayer.planning.parser.words.manners import cores_of, may_be_an_act

# A bare 不, 别 or 不要 is one only before a pause: 不要停 is "don't stop".
_INTERJECTIONS = re.compile(
    r"(?:(?:no+|nope|nah|wait|w[oh]+a+h?|hey|o+h+|a+h+|u+[hm]+|o+ps|oi|yo|omg|wtf|damn|dammit|shit"
    r"|fuck|god|ugh|argh|sorry|my bad|wrong(?! (?!stop)\w)|hold (?:on|up)|hang on"
    r"|ok|okay|please|just|bot|dude|bro|actually|i said|(?:no){2,})\b"
    r"|不对|不是(?= |$)|不行|错了|等等|等一?下|[哎唉诶欸][呀哟]?|[喂啊哦呃嘿]|卧槽|我靠|天哪|糟了"
    r"|不{2,}|别{2,}(?= |$)|(?:不要?|别)(?= |$)|快点?|赶紧|马上|给我) *"
)
_STOP_WORD = re.compile(
    r"(?:(?:stop|halt|abort)\b *)+|停(?:下来?|止|手)[啊呀吧]?|住手|停{2,}|停(?= |别|不要)"
)
# "Stop is a funny word", "stop by the farm", "停下来的时候"
_ABOUT_STOPPING = re.compile(
    r"^(?:by|over|off|signs?|means|when|once|after|if|as soon as|at \w+)\b"
    r"|^(?:(?!(?:that|this|it|you|he|she|there|what)\b)\w+ )*?"
    r"(?:is|was)\b(?! (?:my|mine)\b)|^了|^是|的时候|^[以之]?后|干[嘛吗]|[吗没]$"
)
# Before the stop, these put it off or make it somebody else's.
_NOT_NOW = re.compile(
    r"\b(?:if|when|whenever|once|after|until|unless|then|said|says|told|never)\b"
    r"|如果|要是|的话|[以之完]后|的时候|然后|[他她]们?说"
)
# With no pause before it, a stop needs an outcry that is whole without it.
_LAST_WORD = re.compile(
    r"\b((?:dont|do not|not|wrong|thats|those are|youre|what are you)\b(?: (?!stop)\w+)+?)"
    r"(?<!\bto)(?<!\bnot)(?<!\byou)(?<!ever)(?<!just)(?<!even)(?<!\bnon)(?<!\bthe)(?<!\ba)(?<!\bcan)(?<!ant)(?<!\bor)(?<!\band)"
    r" (stop(?: stop| it| now| please)*)$"
)
_LAST_WORD_ZH = re.compile(
    "((?:别|不要|不许|那是|这是)[^,停]{2,}[^,停不别再就才要能会准快])(快?停下?来?[啊呀]?)$"
)
_CLAUSES = re.compile(r"[^,?]+\??")
_CORRECTIONS = ("wrong_one", "not_ours", "spare", "neighbours")
_BRAKES = ("stop", "cancel", "finish", "pause", "recall", *_CORRECTIONS)


def stop_within(text: str, read: Callable[[str], Intent]) -> Intent | None:
    """The stop in a tidied line, with the other words as `unread`. `read` reads one clause."""
    text = _LAST_WORD_ZH.sub(r"\1,\2", _LAST_WORD.sub(r"\1, \2", text))
    clauses = [bare for clause in _CLAUSES.findall(text) if (bare := _bare(clause))]
    if len(clauses) == 1 and (only := read(clauses[0])).intent in _BRAKES:
        return only
    for index, clause in enumerate(clauses):
        before, after = clauses[:index], clauses[index + 1 :]
        if any(map(_NOT_NOW.search, before)):
            return None
        if found := _as_a_stop(clause, read):
            if any(read(later).intent == "resume" for later in after):
                return None  # "stop, no, go on"
            others = (each for each in (*before, found.unread, *after) if each)
            unread = [each for each in others if read(each).intent not in ("stop", "pause")]
            return replace(found, unread=", ".join(unread) or None)
    return None


def _bare(clause: str) -> str:
    clause = clause.strip()
    while found := _INTERJECTIONS.match(clause):
        clause = clause[found.end() :]
    return clause if clause.strip("?") else ""


def _as_a_stop(clause: str, read: Callable[[str], Intent]) -> Intent | None:
    whole = read(clause)
    # Beside other words, "don't dig here" only says where the work is not to be done.
    if whole.intent != "unknown" and whole.words != "here":
        return whole if whole.intent in ("stop", "finish", *_CORRECTIONS) else None
    for core in cores_of(clause) if may_be_an_act(clause) else ():
        if word := _STOP_WORD.match(core):
            rest = core[word.end() :].strip().removeprefix("and ")
            if _ABOUT_STOPPING.search(rest):
                return None
            return Intent("stop", language=whole.language, unread=rest or None)
    return None
