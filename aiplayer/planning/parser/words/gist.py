"""The gist of a sentence: its words without those that only hold it together.

"Go grab all the ripe carrots in the field" comes to "grab ripe carrots field". No word of
negation, tense or person is left out, nor one of direction such as "out", so talk keeps what shows
it to be talk.
"""

import re
from collections.abc import Iterator

from aiplayer.planning.class_names import class_called
from aiplayer.planning.parser.words.cues import cues_in
from aiplayer.planning.parser.words.text import language_of

# After these 了 bids, as in "把麦子收了". Without them it tells of what was done.
_BIDS = re.compile("(?<!火)把|帮|给我|[吧呗]|^去")
_CHEST_NAME = re.compile(r"\b(?:the|my|our) (\w+) (?:chest|barrel)\b")


def gists_of(core: str, sentence: str) -> Iterator[str]:
    """Of a sentence without its manners: first with "this" and "here", and then without."""
    if any(map(class_called, _CHEST_NAME.findall(core))):
        return  # "the iron in the tools chest" would come to "iron tools"
    language, gist = language_of(core), core
    if language == "zh" and _BIDS.search(sentence):
        gist = gist.replace("了", "")
    for name in ("glue", "pointing"):
        before, gist = gist, " ".join(cues_in("gist")[name].pattern(language).sub("", gist).split())
        if name == "glue" or gist != before:
            yield gist
