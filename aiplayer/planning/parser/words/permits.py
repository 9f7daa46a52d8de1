"""The owner's word on what the bot may do: look through rock, harvest a field, hunt in a herd.

The rows are those of `errands.ACTS`, and an intent's `words` follow its colon.
"""

from aiplayer.planning.parser.words.patterns import AT

_MAY = (
    "(?:you (?:can|may)|(?:youre|you are) (?:allowed|free|welcome) to|feel free to|its ok to"
    "|i (?:allow|permit) you to)(?: now| also)?"
)
_MAY_NOT = (
    "(?:(?:you )?(?:dont|do not|never|cant|cannot|may not|must not|mustnt)(?: ever)?"
    "|(?:youre|you are) not allowed to|stop|quit|no(?: more)?)"
)
_MAY_ZH = "(?:我?(?:允许|准许?)你?|你?可以|你?随便|你?尽管)+"
_MAY_NOT_ZH = "(?:以后)?你?(?:别|不要|不许|不准|不能|不可以|不允许你?|禁止你?)再?"

_XRAY = "(?:x[- ]?ray(?:ing)?|ore[ _-]?scan(?:ning)?)"
_SCANNING = (
    f"(?:(?:use |using )?{_XRAY}(?: for ores?)?|scan(?:ning)?(?: for)? ores?"
    "|(?:see|look)(?:ing)? through (?:walls|rock|stone|blocks))"
    "(?: here| on this server| in this world| any ?more)?"
)
_SIGHT = "(?:set )?ore[ _-]?sight(?: to | ?[=:] ?| )"
_XRAY_ZH = "(?:矿物?)?(?:透视|矿透|扫描矿[石物]?|扫矿|x-?ray)(?:挖矿|找矿|模式|功能)?"

_WHOSE = "(?:(?:all|any)(?: of)? )?(?:this|that|these|those|(?<!kill )the|my|our)"
_WHERE = f"(?: here| (?:at )?{AT})?"
_FIELD = (
    f"{_WHOSE} (?:(?:wheat|carrot|potato|beetroot|melon|pumpkin) )?"
    f"(?:fields?|farms?|crops?|garden|wheat|carrots|potatoes|beetroots?|melons|pumpkins){_WHERE}"
)
_HERD = (
    f"{_WHOSE} (?:(?:cow|pig|sheep|chicken|animal) (?:pen|farm)|herds?|flock|pens?|pasture"
    f"|animals?|livestock|cattle|cows?|pigs?|sheep|chickens?|rabbits?){_WHERE}"
)
_WHOSE_ZH = (
    f"(?:我们?家?的?|[这那][里边儿]的|[这那]?[圈栏]里的| ?{AT} ?的|[这那][块片个些群]?){{1,2}}"
)
_FIELD_ZH = (
    f"{_WHOSE_ZH}(?:[农麦]?田地?|菜?地|菜园子?|农场|庄稼|农?作物|小麦|麦子|胡萝卜|土豆|马铃薯)"
    "(?:里的(?:东西|庄稼|作物|小麦|麦子))?"
)
_HERD_ZH = f"{_WHOSE_ZH}(?:动物|牲[畜口]|家畜|牧场|[牛羊猪鸡]+[群圈]?|兔子)"


def _rows(
    what: str, thing: str, verb: str, thing_zh: str, verb_zh: str
) -> tuple[tuple[str, str, str], ...]:
    named = f"{what}{_WHERE}"
    return (
        (
            f"permit:{what}",
            f"(?:{_MAY} {verb}|permit|allow) {thing}",
            f"{_MAY_ZH}{verb_zh}{thing_zh}",
        ),
        (
            f"permit:{what}",
            f"(?:permit|allow) {named}",
            f"{thing_zh}你?都?(?:{_MAY_ZH}|给你){verb_zh}了?",
        ),
        (f"permit:{what}", f"help yourself to {thing}", "(?!)"),
        (
            f"forbid:{what}",
            f"(?:{_MAY_NOT} {verb}|forbid|(?:keep your )?hands off|(?:keep|stay) (?:off|out of"
            f"|away from)) {thing}(?: any ?more| again)?",
            f"{_MAY_NOT_ZH}{verb_zh}{thing_zh}了?",
        ),
        (f"forbid:{what}", f"forbid {named}", f"{thing_zh}你?都?{_MAY_NOT_ZH}{verb_zh}了?"),
        (
            f"forbid:{what}",
            f"(?:leave (?=.* (?:alone|be)$)|(?=.* off limits$)){thing} (?:alone|be|(?:is"
            "|are) off limits)",
            f"离{thing_zh}远一?点",
        ),
    )


ACTS = (
    (
        "ore_sight:scan",
        f"{_SIGHT}scan|{_XRAY} (?:on|is (?:ok|fine|allowed)(?: here)?)|turn {_XRAY} on"
        f"|(?:turn on|enable|allow|use) {_XRAY}|{_MAY} {_SCANNING}",
        f"(?:这里)?(?:{_MAY_ZH}(?:使?用|开)?|开启?|打开|启用){_XRAY_ZH}了?|把?{_XRAY_ZH}(?:打?开|开启)了?",
    ),
    (
        "ore_sight:visible",
        f"{_SIGHT}visible|{_XRAY} (?:off|is (?:not allowed|banned)(?: here)?)|turn {_XRAY} off"
        f"|(?:turn off|disable) {_XRAY}|{_MAY_NOT} {_SCANNING}"
        "|(?:only mine|mine only) (?:visible ores?|(?:the ores? |ores? |what )you can see)",
        f"(?:这里)?(?:{_MAY_NOT_ZH}(?:使?用|开)?|不用|关[闭掉]?|停[止用]|禁用){_XRAY_ZH}了?"
        f"|把?{_XRAY_ZH}关[闭掉]?了?|只挖(?:看得[见到]|能看[见到])的矿石?",
    ),
    *_rows("cull", _HERD, "(?:kill|hunt|eat|butcher|slaughter)", _HERD_ZH, "[杀宰吃]")[:2],
    *_rows(
        "herd",
        _HERD,
        "(?:us(?:e|ing)|tak(?:e|ing) from|(?:kill|hunt|eat|butcher|slaughter|shear|milk|touch|hurt)"
        "(?:ing)?)",
        _HERD_ZH,
        "(?:使?用|[杀宰吃动碰]|伤害)",
    ),
    *_rows(
        "field",
        _FIELD,
        "(?:(?:us|tak)(?:e|ing)|(?:harvest|farm|reap|pick|touch|eat)(?:ing)?)(?: from)?",
        _FIELD_ZH,
        "(?:使?用|收[割获]?|采[摘收]?|[割摘动碰])",
    ),
)
