"""Reading the answer to a yes-or-no question."""

import re

from aiplayer.planning.parser.words.text import MAX_LENGTH, tidy

_YES = (
    "y|yes|yeah?|yea|yep|yup|aye|ok|alright|all right|fine|sure(?: thing)?|of course|right"
    "|correct|exactly"
    "|that one|thats (?:it|right|fine|ok)|go ahead|go on|go for it|do it|do that|please do|you may"
    "|you can|no problem|why not|i did|(?:i )?got (?:it|them)|i have (?:it|them)"
    "|[是对嗯好行]的?|可以的?|当然|没错|没问题|就是[这那]个|同意|允许|确[定认]|[去做收]吧|我?[收拿]到了?"
)
_NO = (
    "n|no|nope|nah|no way|not (?:now|yet|that|really)|never|never mind|cancel|forget it"
    "|(?:dont|do not)(?: do (?:it|that))?|you (?:may not|cant)|leave (?:it|them)(?: alone)?"
    "|i (?:didnt|did not)(?: get (?:it|them))?"
    "|不[是行要用对好许准]?|不可以|不同意|先不[要用]?|先?别|否|没有?|我?没有?[收拿]到|算了|取消"
)
_MANNERS = "(?:[ ,]*(?:please|thanks|thank you|mate|bro|bot|谢谢|[啊呀吧了哦])){0,2}[ ,]*"


def yes_or_no(text: str) -> bool | None:
    """None unless the whole line is the one or the other."""
    text = tidy(text[:MAX_LENGTH])
    if text in ("yeah right", "yeah, right"):
        return None
    for answer, words in ((True, _YES), (False, _NO)):
        if re.fullmatch(f"(?:(?:{words}){_MANNERS}){{1,3}}", text):
            return answer
    return None
