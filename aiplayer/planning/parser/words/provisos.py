"""The words of grammar that tie an order to a condition, a time or a place.

No list is whole, so `reason_clauses.py` also looks at the form of a clause that it would set aside.
"""

import re

_PROVISO = re.compile(
    r"\b(if|unless|provided|providing|assuming|as (long|soon) as|in case|when|whenever|while|once"
    r"|until|till|after|afterwards|later|the (moment|minute|second|instant)|signal|cue|go[- ]ahead"
    r"|tonight|tomorrow|someday|(this|next|in the) (morning|afternoon|evening|week|weekend)"
    r"|next (time|day)|noon|midnight|dawn|dusk|sunrise|sunset|(mon|tues|wednes|thurs|fri|satur"
    r"|sun)day|minutes?|hours?|oclock|in a (bit|while|sec)|let you know"
    r"|off limits|out of bounds|away from|far from|elsewhere|(somewhere|anywhere) else)\b"
    r"|^(at|on(?! my way)|upon|in|by|from|near|far|behind|beyond|inside|outside|under|around"
    r"|during|should (i|you|it|we)|the day)\b"
    "|[黑亮到晚]了就|如果|要是|假如|万一|一旦|只要|除非|的话|时候|时$|[之以]后|(?<![最然身])后$|直到|^到了"
    "|^等(?!一?[下会]|着用)|口令|信号|通知你|告诉你|明[天早晚]|后天|今晚|下次|改天|回头|稍后|晚点"
    "|分钟|小时|^(早上|上午|中午|下午|傍晚|晚上|夜里|半夜|白天)$|^[在从]..|离.*远|远离|别处|的留[着下]"
)
# "Bread for tonight" says what it is for, and not when to get it.
_USE = re.compile(r"^for (tonight|this evening)$")


def has_proviso(clause: str) -> bool:
    return bool(_PROVISO.search(clause)) and not _USE.match(clause)
