"""Telling a request from the talk around it: "I'm out of torches, grab me 20".

Talk is set aside only if it has the form of a reason, and nothing in it could take the request
back, put it off, add to it or show it to be a quotation. The words that show this are the cues
of reason_cues.toml.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from aiplayer.planning.parser.rules import Cue
from aiplayer.planning.parser.words import wording
from aiplayer.planning.parser.words.cues import cues_in
from aiplayer.planning.parser.words.provisos import has_proviso

_EXCEPTION = re.compile(r"除了|\b(except|apart from)\b")
_MOST_CUTS = 4  # at each end
_MOST_PAUSES = 7

# Not the comma of "1,000". Between Chinese characters, a space is a pause too.
_PAUSE = re.compile(r"(?:,(?!\d{3}\b)|\?| - |(?<=[^\x00-\x7f]) (?=[^\x00-\x7f]))[ ,?]*", re.A)
# With no pause before it, only such a request follows any remark: not "the villagers follow me".
_PLAINLY_ASKED = re.compile(r"((can|could|would) you|please|so)\b|你|麻烦|能不能")
_NEEDED_FOR = re.compile("^.+?(?=需要|[缺差]|要用)|(?<=[a-z]) (for|to) .*")
_AMENDMENTS = (
    "joke",
    "quotation",
    "supposition",
    "alternative",
    "exception",
    "addition",
    "question",
    "taking_back",
    "cheat",
)
_NEVER_IDLE = ("joke", "quotation", "cheat", "asking", "prohibition", "exception")


def cues() -> dict[str, Cue]:
    return cues_in("reason_cues")


def _has(cue: str, clause: str) -> bool:
    return bool(cues()[cue].regex.search(clause))


def _opens_with(cue: str, clause: str) -> bool:
    return bool(cues()[cue].regex.match(clause))


@dataclass(frozen=True, slots=True)
class Cut:
    request: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    joined: bool  # no pause parts the request from what follows, as in "弄点木头盖房子"

    @property
    def apart(self) -> tuple[str, ...]:
        """The clauses that stand by themselves, and say something."""
        purpose = self.joined and _opens_with("use", self.after[0])
        clauses = self.before + self.after[1 if purpose else 0 :]
        return tuple(clause for clause in clauses if not _has("courtesy", clause))

    @property
    def deed(self) -> str | None:
        """What is to be done next, or with the goods: "睡觉" in "回家睡觉"."""
        words = self.after[0] if self.joined else ""
        return words if words.startswith("to ") or _opens_with("use", words) else None

    @property
    def reasons(self) -> tuple[str, ...]:
        return self.before + self.after

    @property
    def motivated(self) -> bool:
        """Whether all the talk is of the kind that goes with a request, and not just any remark."""
        return all(map(_is_motive, self.reasons))

    @property
    def marked(self) -> bool:
        """Whether the request has words that talk has not, such as "could you"."""
        return _has("asking", self.request)

    @property
    def lacks(self) -> list[str]:
        return [reason for reason in self.reasons if _has("lack", reason)]


def cuts(text: str) -> Iterator[Cut]:
    """The ways to part a tidied sentence into a request and reasons, the longest request first."""
    if len(_PAUSE.findall(text)) > _MOST_PAUSES:
        return
    text = cues()["asked_purpose"].regex.sub(lambda found: f"?{found[0][:-1]}", text, count=1)
    pauses = list(_PAUSE.finditer(text))
    starts = {pause.end() for pause in pauses}
    starts |= {at for at in _places("request_starts", text) if _ends_a_motive(text, at)}
    ends = {pause.start() + pause[0].startswith("?") for pause in pauses}
    joints = _places("reason_starts", text) - ends - starts
    for start in sorted({0, *starts})[:_MOST_CUTS]:
        for end in sorted({len(text), *ends, *joints})[::-1][: 2 * _MOST_CUTS]:
            request = text[start:end].strip(" ,")
            if _EXCEPTION.search(text[:start]):  # it bears on the request
                continue
            marked = _has("asking", request)
            before = _reasons(text[:start], opening=True, marked=marked)
            after = _reasons(text[end:], opening=False, marked=marked and end not in joints)
            if before is not None and after is not None and (before or after) and start < end:
                yield Cut(request, before, after, end in joints)


def _places(cue: str, text: str) -> set[int]:
    return {found.start() for found in cues()[cue].regex.finditer(text)}


def _ends_a_motive(text: str, at: int) -> bool:
    """As "im hungry" does before "get me bread", and "im going to" does not."""
    last = _PAUSE.split(text[:at].strip())[-1]
    # 就 and 再 make a condition of it, as in "天黑了就…". After a lack, 再 is "another".
    if text.startswith("就", at) or (text.startswith("再", at) and not _has("lack", last)):
        return False
    marked = _has("statement", last) and bool(_PLAINLY_ASKED.match(text, at))
    return (marked or _is_motive(last)) and not _has("dangling", last)


def clauses_of(talk: str) -> list[str]:
    return [clause.strip() for clause in _PAUSE.split(talk) if clause.strip()]


def says_how_many_lack(clause: str) -> bool:
    return _has("shortfall", clause)


def what_is_lacking(clause: str) -> str:
    """Without what it is needed for: "附魔台需要黑曜石", "I have no paper for my maps"."""
    return _NEEDED_FOR.sub("", clause)


def is_mere_remark(clause: str) -> bool:
    """Whether it is known to say nothing of whether, when or where a request is to be met."""
    if _has("courtesy", clause) or _has("address", clause) or _is_padding(clause):
        return True
    return not _amends(clause) and (_is_motive(clause) or _has("statement", clause))


def _amends(clause: str) -> bool:
    """Whether it may take the request back, add to it, put it off or show it not to be meant."""
    rest = cues()["harmless_negation"].regex.sub("", clause)
    if has_proviso(clause) or any(_has(cue, rest) for cue in ("negation", *_AMENDMENTS)):
        return True
    return _has("count", clause) and not _has("remainder", clause)


@lru_cache(maxsize=64)
def _reasons(talk: str, *, opening: bool, marked: bool) -> tuple[str, ...] | None:
    """The clauses of the talk; None if one of them cannot be set aside.

    What follows a request may well amend it, so there only a remark will do. Before it, so will a
    name or any other words that give no direction. More will do if the request is `marked` as one.
    """
    clauses = tuple(clauses_of(talk))
    for clause in clauses:
        if _has("courtesy", clause):
            continue
        advice = opening and clause.startswith("to ")  # "to make a bed, get 3 wool"
        undone = opening and _has("undone", clause) and not _has("lack", clause)
        if advice or undone or f"{clause}?" in talk:
            return None
        if marked and _only_explains(clause, opening):
            continue
        idle = opening and not (
            _amends(clause) or _has("direction", clause) or _has("deed", clause)
        )
        if _has("opinion", clause) or not (idle or is_mere_remark(clause)):
            return None
    return clauses


def _only_explains(clause: str, opening: bool) -> bool:
    """Beside "could you..." a clause need not be a known kind of remark. It must only be no
    second request, and have nothing that bears on whether, when or how the first is met."""
    clause = cues()["harmless_proviso"].regex.sub("", clause) if opening else clause
    rest = cues()["harmless_negation"].regex.sub("", clause)
    if has_proviso(clause) or any(_has(cue, rest) for cue in _NEVER_IDLE):
        return False
    if opening:
        return _has("statement", clause) or _is_motive(clause) or not _has("direction", clause)
    return not any(
        _has(cue, rest) for cue in ("negation", "count", "direction", "deed", *_AMENDMENTS)
    )


def _is_padding(clause: str) -> bool:
    lists = wording.section("phrases")
    return any(clause.replace(" ", "") in lists[kind] for kind in ("aside", "thanks"))


def _is_motive(clause: str) -> bool:
    return any(_has(cue, clause) for cue in ("lack", "motive", "courtesy"))
