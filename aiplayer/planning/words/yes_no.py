"""Reading the answer to a yes-or-no question."""

import re

from aiplayer.planning.words.text import MAX_LENGTH, tidy

_YES = re.compile(
    "(?:(?:y|yes|yeah?|yep|yup|ok|okay|sure|go ahead|go on|do it|you may|i did|i got (?:it|them))"
    "(?: please| thanks)?[ ,]*){1,3}"
    "|(?:(?:[是对嗯好]的?|可以|行|收到了?|拿到了)[啊呀吧]?[ ,]*){1,3}"
)
_NO = re.compile(
    "(?:(?:n|no|nope|nah|dont|do not|leave (?:it|them)|i didnt|i did not)"
    "(?: please| thanks)?[ ,]*){1,3}"
    "|(?:(?:不[是行要用]?|不可以|别|没有?|没[收拿]到|算了)[啊呀吧了]?[ ,]*){1,3}"
)


def yes_or_no(text: str) -> bool | None:
    """None unless the whole line is the one or the other."""
    text = tidy(text[:MAX_LENGTH])
    return True if _YES.fullmatch(text) else False if _NO.fullmatch(text) else None
