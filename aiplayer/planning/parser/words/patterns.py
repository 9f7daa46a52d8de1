"""The sentences that carry details: which items, which mob, what place. Each must match whole.

The groups are `things` (items), `at` (coordinates), `name` (of a place), `n` (a number), `mob`,
`many` (a plural with no number), `big`, and `alone` (the things must be one bare name).
"""

import re
from functools import cache

from aiplayer.planning.names import ANY_MONSTER
from aiplayer.planning.parser.words import chinese

_AXIS = r"-?\d{1,12}(?:\.\d+)?"
# As typed, or pasted from the debug screen or a map: "x: 10, z: -4", "XYZ: 10.5 / 64.0 / -3.2".
AT = (
    rf"(?:(?:xyz|block|x) ?[=:]? ?)?(?P<at>{_AXIS}(?:[ ,/]+(?:y ?[=:]? ?)?{_AXIS})?"
    rf"[ ,/]+(?:z ?[=:]? ?)?{_AXIS})"
)
_NEVER = "(?!)"  # for a wording that only one language has
_THINGS = "(?P<things>.+?)"
_N = r"(?P<n>\d+|[一两二三四五六七八九十俩几]+)"
_NAME = r"(?P<name>[^,?]{1,32}?)"
_BOX = "(?:(?:the|a|this|that|my|our|your) )?(?:chest|barrel)s?"
_BOX_ZH = "(?:[这那]个?|旁边的|我的)?(?:箱子?|木桶)(?:里面?|中)?"
_HERE = (
    "(?:here|this(?: (?:area|place|spot|house|base|building|farm|land))?|my (?:house|base|farm))"
)
_HERE_ZH = "(?:这里|这儿|这边|此处|这(?:个|片|块)?(?:地方|区域|地|房子|位置)|我的?(?:家|房子|基地))"
_HELD = "(?:all (?:of )?)?(?:the|that|those|these|your|my)"
_HELD_ZH = (
    "(?:(?:所有的?|全部的?|[这那][些个把]|[你我]的|你?(?:身上|手[上里]|背?包里|[挖砍]到"
    "|刚[挖砍做烧])的)+)"
)
_DESIST = (
    "(?:stop|quit|dont|do not|no) (?:dig|min|chop|cut|break|fell)[egpt]?(?:ing)?(?: down| up)?"
)
_DESIST_ZH = "(?:别|不要|不许|不准)再?"
_STORE = "(?:put|store|deposit|dump|stash|drop|leave)"
_STORE_ZH = f"(?:放|存|塞|装|收)(?:进|到|入|回|在)?{_BOX_ZH}去?"

# (intent, English, Chinese). Asking is what the first ones are for, so they may be questions.
ENQUIRIES = (
    ("recipe", f"recipes?(?: for| of)? {_THINGS}", f"(?:配方|合成表|recipe) ?{_THINGS}"),
    ("plan", f"plan(?: for)? {_THINGS}", f"(?:计划|规划|plan) ?{_THINGS}"),
    (
        "recipe?",
        "(?:(?:how (?:do|can|would) (?:i|you|u|we)|how to) (?:make|craft|smelt|cook)"
        "|what (?:do (?:i|you|we) need|does it take|is needed) (?:for|to (?:make|craft))"
        f"|(?:whats|what is|(?:tell|show) me) the recipe (?:for|of)) {_THINGS}",
        f"(?:怎么|怎样|如何|咋)(?:做|合成|制作|烧){_THINGS}",
    ),
    (
        "recipe?",
        f"{_THINGS} recipe",
        f"(?:做|合成)?{_THINGS}(?:要?(?:怎么|怎样|如何|咋)(?:做|合成?|制作|烧)的?"
        "|的?(?:配方|合成表)(?:是(?:什么|啥))?|需?要(?:什么|啥|哪些)(?:材料|东西)?)",
    ),
)
ACTS = (
    (
        "chest_allow",
        f"(?:chest allow|(?:you (?:can|may) )?use {_BOX})(?: (?:at )?{AT})?",
        f"(?:允许|可以)?使?用{_BOX_ZH}|{_BOX_ZH}(?:给你|你可以|你随便|可以)用",
    ),
    (
        "chest_forget",
        "(?:chest forget|forget(?=.* chests$)) (?P<name>all)(?:(?: the)? chests)?",
        _NEVER,
    ),
    (
        "chest_forget",
        f"(?:chest forget|(?:forget|dont use|do not use|stop using|dont touch) {_BOX})"
        f"(?: (?:at )?{AT})?",
        f"(?:(?:别|不要|不许|不准)再?[用动碰]|忘掉|忘记){_BOX_ZH}了?",
    ),
    (
        "protect",
        rf"protect(?: {_HERE}| {AT})?(?:,? (?:radius |within )?(?P<n>\d+)(?: blocks)?)?",
        f"保护(?:一下)?{_HERE_ZH}?(?:,? ?(?:半径|周围)? ?{_N} ?格)?"
        f"|把{_HERE_ZH}(?:保护起来|设为保护区)",
    ),
    (
        "unprotect",
        f"(?:unprotect|stop protecting)(?: {_HERE}| {AT})?",
        f"(?:取消|解除)(?:{_HERE_ZH}的)?保护区?{_HERE_ZH}?",
    ),
    (
        "name_place",
        "(?:this is|set|here is)(?: (?:my|our|your|the))? (?P<name>home|base)(?: here)?",
        f"{_HERE_ZH}就?是(?:我们?的?|你的)?(?P<name>家|基地)",
    ),
    (
        "name_place",
        "(?:(?:call|name) (?:this (?:place|spot)|here)|(?:remember|mark|save) (?:here|this"
        f"(?: place| spot)?) as)(?: the)? {_NAME}",
        f"(?:{_HERE_ZH}叫做?|记住,?{_HERE_ZH}[是叫]"
        f"|把{_HERE_ZH}(?:记[为作成]|叫做|命名为)) ?{_NAME}",
    ),
    (
        "goto",
        "(?:(?:go|walk|move|head|run|travel|come)(?: over)? ?to|meet me at)"
        f"(?: (?:the |these )?(?:coords|coordinates|position))?:? ?{AT}",
        f"(?:去|[走跑来]?到|前往|移动到|goto)(?:坐标)?:? ?{AT} ?(?:那里|那边|这里)?[去来]?",
    ),
    (
        "sleep",
        "(?:to )?sleep|to bed|time (?:to sleep|for bed)|lets sleep|get some sleep|skip the night",
        "(?:一起|上床)?睡个?觉|该睡觉?了|跳过夜晚",
    ),
    (
        "give",
        f"backpack take(?: everything| all| {_THINGS})?",
        f"(?:backpack take|背包 ?[取拿]出?) ?{_THINGS}?",
    ),
    (
        "give",
        "(?:give|hand) (?:me|over) (?:everything(?: you (?:have|got))?|all (?:of )?your "
        f"(?:stuff|items|things|{_THINGS}))",
        f"把(?:你的|你?身上的|背包里的)?(?:所有的?)?(?:东西|{_THINGS})(?:都|全部?)+交?给我",
    ),
    (
        "cancel:current",
        "(?:(?:cancel|skip|drop|abort) (?:the|this|your) current|skip (?:this|that|the))"
        " (?:one|task|job|order)|skip (?:it|this|that)",
        "(?:取消(?:当前|现在|手[上头里])|跳过(?:当前|这))的?这?[个条]?(?:任务|订单)?",
    ),
    # "The diamonds" are those that it holds.
    (
        "give",
        "(?:come (?:here |back )?and )?"
        "(?:(?:give|hand|pass|toss|throw|chuck|bring)(?: me| us| over| back)+|(?:get|fetch) me)"
        f" {_HELD} {_THINGS}(?: back| over)?(?: (?:that )?you (?:have|got|mined|found|made))?",
        f"(?:给|还给?|递给?|扔给|丢给)我{_HELD_ZH}{_THINGS}",
    ),
    (
        "give",
        f"(?:give|hand|pass|toss|throw|bring|return) {_HELD} {_THINGS}(?: over| back| here"
        "| to me)+",
        f"(?!.*{_BOX_ZH}的)(?:[过回]来,?)?(?:把{_HELD_ZH}?|{_HELD_ZH}){_THINGS}(?:都|全部?)*"
        "(?:[交拿递扔丢还带]?给我|还我|交出来|[拿交带]过?来)",
    ),
    (
        "give",
        f"return {_HELD} (?:stuff|items|things|{_THINGS})",
        f"还给?我{_HELD_ZH}?{_THINGS}",
    ),
    (
        "give",
        f"(?:(?:can|could|may) i (?:please )?(?:have|get)|i (?:want|need)|id like)"
        f" {_HELD} {_THINGS} back",
        f"{_THINGS}还给?我",
    ),
    (
        "stop:here",
        f"{_DESIST} (?:{_HERE}|there|(?:in|on|near|under|around) {_HERE})"
        f"|(?=stop|quit){_DESIST} my [a-z]+",
        f"{_DESIST_ZH}(?:[挖砍拆](?:{_HERE_ZH}|那里|那儿)|在{_HERE_ZH}[挖砍拆].{{0,2}}?)了?",
    ),
    ("yours", f"{_DESIST} my [a-z]+", f"{_DESIST_ZH}[挖砍拆]我的.{{1,4}}?了?"),
    (
        "give",
        f"(?:give|hand) me all (?P<alone>){_THINGS}",
        f"(?P<alone>){_THINGS}(?:都|全部?)*[交还]?给我",
    ),
    (
        "cancel",
        "(?:cancel|drop(?=.* order$)|scrap|skip|forget(?: about)?|never mind)(?: the| that| my)?"
        f"(?: order (?:for|of))? {_THINGS}(?: order| job| task)?",
        f"(?:取消|撤销)(?:刚才的?|那个)?{_THINGS}(?:的?(?:任务|订单)|那个)?",
    ),
    (
        "cancel",
        f"i (?:dont (?:need|want)|no longer (?:need|want)) the {_THINGS}(?: any ?more| after all)?",
        f"把?{_THINGS}(?:的?(?:任务|订单))?我?(?:取消[掉了]?|不要了|不用[做挖砍弄烧找]?了|就?算了)",
    ),
    ("cancel", _NEVER, f"不用再?[做挖砍弄烧找]{_THINGS}了"),
    (
        "accept",
        f"backpack put(?: {_THINGS})?",
        f"(?:backpack put|背包 ?[放存]入?) ?{_THINGS}?",
    ),
    (
        "accept",
        f"(?:here,? )?(?:take|have) (?:this|these)(?: {_THINGS})?|catch",
        "(?:这[个些])?(?:给你|你?拿着|你?收下|收好)",
    ),
    (
        "withdraw",
        f"(?:take|get|grab|fetch|bring|withdraw)(?: me| out)? (?:all (?:of )?)?{_THINGS} (?:from"
        f"|out of) {_BOX}",
        f"[从到]?{_BOX_ZH}(?:给我|帮我)?[拿取]出?{_THINGS}(?:给我|出来|过来)?",
    ),
    (
        "withdraw",
        _NEVER,
        f"把{_BOX_ZH}的{_THINGS}(?:都|全部?)*(?:[拿取](?:出来|过来|来)?(?:给我)?|给我)",
    ),
    ("withdraw", _NEVER, f"把{_THINGS}(?:都|全部?)*从{_BOX_ZH}[拿取](?:出来|过来|来)?(?:给我)?"),
    (
        "into_chest",
        f"{_THINGS},? (?:and|then|and then) {_STORE} (?:it|them)(?: all)? in(?:to)? {_BOX}",
        f"(?!把){_THINGS},?(?:然后|并|再)?{_STORE_ZH}",
    ),
    (
        "deposit",
        f"{_STORE} (?:all (?:of )?)?(?:your )?{_THINGS} in(?:to)? {_BOX}",
        f"把(?:你的|所有的?)?{_THINGS}(?:都|全部?)*{_STORE_ZH}",
    ),
    (
        "deposit",
        f"(?:deposit|store|stash) (?:all (?:of )?)?(?:your )?{_THINGS}",
        f"(?:deposit|存) ?{_THINGS}",
    ),
    (
        "place",
        f"(?:place(?: down)?|(?:put|set) down|put(?=.* (?:here|there|down|at .*)$)) {_THINGS}"
        f"(?: down)?(?: (?:right |over )?(?:here|there)| next to me| at {AT})?",
        f"(?:在(?:{_HERE_ZH}|那里|那儿| ?{AT} ?))?(?:放置|放下|[放摆插]){_THINGS}(?:在{_HERE_ZH})?",
    ),
    ("place", _NEVER, f"把{_THINGS}[放摆插][在到](?:{_HERE_ZH}|那里|地上| ?{AT})"),
    (
        "build",
        r"(?:build|make|construct|put up|set up)(?: me| us)?(?: an?)?(?: small| little| tiny"
        r"| simple"
        r"| quick| basic| starter| nice| cozy"
        r"| (?P<big>big|large))?(?: (?P<n>\d+) ?(?:x|by|\*|×) ?(?P=n))?(?: wood| wooden| log)? "
        "(?:house|hut|shelter|cabin|home|shack|base|cottage)(?: (?:right |over )?here)?",
        f"(?:在{_HERE_ZH})?(?:给我|帮我)?(?:盖|建|造|搭|修|建造|搭建|做|整|弄|搞|起)"
        "一?[个座间栋所]?(?:简单的?|简易的?|临时的?)?"
        r"(?: ?(?P<n>\d+) ?[x×*乘] ?(?P=n) ?的?)?(?:小|(?P<big>大))?(?:木[头板]?的?)?"
        "(?:房子?|屋子?|房屋|家|庇护所|避难所|火柴盒|基地|窝)",
    ),
)
# Tried only when nothing else fits: "去砍树" is no place.
ERRAND = (
    "(?:(?:go|walk|head|run|return|travel)(?: back)? to|goto)(?: the| my| our)? "
    r"(?P<name>\w+(?: (?!(?:and|then|to)\b)\w+){0,2})|go (?P<home>home)|(?:come|return"
    r"|go back) (?P<back>home)",
    "(?:去|回到?|到|走到|前往)(?P<name>.+?)(?:那里|那边)?去?",
)
_MONSTER_WORDS = ("mob", "monster", "怪", "怪物")
_IRREGULAR = {"endermen": "enderman", "wolves": "wolf"}


@cache
def mob_names() -> dict[str, str]:
    """The kind of mob that each name stands for."""
    mobs = chinese.table("mobs")
    names = {
        name: kind for kind, forms in mobs.items() for name in (kind.replace("_", " "), *forms)
    }
    return names | _IRREGULAR | dict.fromkeys(_MONSTER_WORDS, ANY_MONSTER) | {"golem": "iron_golem"}


@cache
def attacks() -> tuple[tuple[str, str, str], ...]:
    mob = "(?P<mob>{})".format("|".join(map(re.escape, sorted(mob_names(), key=len, reverse=True))))
    which = (
        "(?:附近|旁边|周围|前面|后面|[这那]边|门口|我?身[后边])?的?"
        f"(?P<many>所有的?|[那这]些)?[那这]?{_N}?[个只头些]?"
    )
    blow = "(?:杀|打|攻击|干|消灭|击杀|宰|砍|揍|弄(?=死)|解决|清理)"
    return (
        (
            "attack",
            "(?:kill|attack|fight(?: off)?|slay|hunt(?: down)?|hit|take (?:out|down|care of)"
            "|get rid of|deal with)(?: all(?: of)?)?(?: (?:the|that|this|those|these|an?|some))?"
            r"(?: (?P<n>\d+|one|two|three|four|five|six|seven|eight|nine|ten))?"
            f"(?: nearest| nearby)? {mob}(?P<many>e?s)?"
            "(?: nearby| over there| outside| (?:behind|near|next to|chasing|attacking) (?:me"
            "|you))?",
            # "杀了那只僵尸" is an order, but "杀了三只僵尸" tells of what was done.
            f"{blow}(?:[掉死]|一?下|了(?=[那这]))?{which}{mob}",
        ),
        (
            "attack",
            f"(?:help,? )?(?:theres|there are|look,?) (?:an? |some )?{mob}"
            f"(?P<many>e?s)?[a-z ]{{0,20}},"
            " (?:please |go )?(?:kill|attack|get|fight) (?:it|them|him)",
            f"(?:救命啊?,)?[^,没不]{{0,4}}有一?[个只]?{mob}[^,没不]{{0,4}},(?:快|去|帮我"
            f"|赶紧)*{blow}[掉死了]?[它他]们?",
        ),
        (
            "attack",
            f"get (?:that|those) {mob}(?P<many>e?s)?",
            f"把{which}{mob}都?给?{blow}[掉死了]",
        ),
    )
