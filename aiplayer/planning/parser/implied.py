"""Words after an order that only say what its job does anyway: "harvest and replant"."""

import re

from aiplayer.planning.parser.intent import Intent

_REPLANTING = (
    r"re-?(plant|sow|seed)( (it|them|the \w+))?( again)?"
    "|(补|重新)?种(回去|上|好)?|把?(树苗|种子)[补种](上|回去)|补上?(树苗|种子)"
)
# By the kind of job.
_IMPLIED = {
    "guard": "(别|不要)让怪物?(过来|进来|靠近|打我)"
    "|(dont let (me die|anything in)|keep me (safe|alive)|(kill"
    "|fight( off)?)( any| the| all)? (mobs?|monsters?|anything|whatever)"
    "(( that)? (comes?|gets?|shows?)( near| close| by| up)?)?)|(有|来了?)怪就[打杀][掉了]?",
    "attack": "(leave|spare|not|dont (kill|touch|hurt)) the (babies|baby ones|little ones)( alone)?"
    "|别杀小的|小的(别杀|留着)",
    "collect_produce": "(bring|give) me (a|the) (bucket|milk|eggs)|[拿带]?给我",
    "deposit": "keep the rest( for yourself)?|剩下的你?(自己)?留着",
    "breed": "让[它他]们(下崽|生崽|繁殖|生小.|生宝宝)"
    "|(so they|(make|let|get) them( to)?) (breed|multiply|(have|make) babies)",
    "stock": "(少了|不够了?|没了|用完了?)你?就补[上充货满]?"
    "|(top (it|them) up|refill( it| them)?|restock( it| them)?)"
    "( as needed| (when|if) (its|it gets|it runs|theyre|they run) (low|out))?",
    "obtain": "bring (me )?(back )?what(ever)? you (find|get|have)"
    "|(时间到了|挖[完够好]了?|够了)就回来",
    **dict.fromkeys(("harvest", "farm"), _REPLANTING),
}
# Leading animals in is of the kind "breed", and breeds none. Milking is of the kind "obtain".
_UNLIKE_THEIR_KIND = ("lead_animals", "collect_produce")


def goes_without_saying(words: str, order: Intent) -> bool:
    kind = order.intent if order.intent in _UNLIKE_THEIR_KIND else order.jobs[0].kind
    return kind in _IMPLIED and bool(re.fullmatch(_IMPLIED[kind], words))


def is_replanting(words: str) -> bool:
    return bool(re.fullmatch(_REPLANTING, words))
