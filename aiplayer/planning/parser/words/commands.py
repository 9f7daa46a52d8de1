"""The orders that name no item. Each must match the whole sentence."""

import re

_WORK_ZH = (
    "(挖|砍|做|干|弄|搞|整|找|烧|打|建|盖|跟|跟着我?|忙|动|工作|挖矿|砍树|干活儿?|活儿?|任务|跟随)"
)
_TASK_ZH = f"((当前|现在|刚才|之前|手[上头里]|所有|全部|一切|你|[这那]个)的?)*({_WORK_ZH}|事情?)"
_WORK_EN = (
    "(mining|digging|chopping|crafting|working|work|following( me)?|moving|building|gathering)"
)
_TASK_EN = (
    "(it|that|this|everything|all|what (youre|you are|you were) doing|where you left off"
    "|(all )?((the|that|this|your|my) )?((current|last) )?(task|job|order|work)s?)"
)
_LAST_EN = (
    "(it|that|this|what i (just )?said|((the|that|this|my) )?((last|latest|previous) )?"
    "(one|task|job|order|request)|((the|that) )?last( thing)?)"
)
_LAST_ZH = (
    "((刚才|刚刚|之前|最后|上)(说的|的)?([这那]?一?[个条]|的)|[这那][个条]|刚才|刚刚|(?=任务|订单))"
    "(任务|订单|指令|命令)?"
)
_WHILE_EN = "(for )?(a|one|1) (sec|second|moment|minute|min|bit|while)"
_BAG_ZH = "(背包|包|包包|包裹|物品栏|身上|库存|兜|口袋)"
_BAG_EN = "(backpack|inventory|inv|bag|pack|pockets)"
_WHAT_ZH = "(啥|什么|哪些)(东西|物品)?"
_WHERE_ZH = "(哪|哪里|哪儿|哪边|(什么|啥)(地方|位置))"
_WHERE_EN = "(current )?(location|position|pos|coords|cords|coordinates|xyz)"
_WHAT_IS = "(whats|what is|what are|what)"
_SHOW_EN = "((show|list|check|open|tell|send|give|report|share)( me)?|(let me|can i) see)"
_SHOW_ZH = (
    "((让我|给我)?(看看|查看|看|查|瞅瞅|康康|报|报告|汇报|发|说说?|告诉我|打开|显示)(一?下|个)?我?)"
)
_BOX_EN = "((the|a|this|that|my|our) )?(nearest |nearby )?(chest|barrel|storage)s?"
_BOX_ZH = "([这那]个?|旁边的?|附近的?|我的)?(箱子?|木桶|仓库)(里面?|中)?"
_STORE_EN = "(put|store|deposit|dump|stash|unload|empty|drop|throw|toss|move)"
# Only these mean all that it carries. "The junk" is for the owner to spell out.
_ALL_EN = (
    "(everything( you (have|got)| youre carrying)?|it all|all of it|all"
    f"|(all (of )?)?((your|the|that|this) )?(stuff|items|things|loot|{_BAG_EN}))"
)
_ALL_ZH = (
    f"((你|{_BAG_ZH}里?|所有|全部|[这那]些|[挖砍采捡][到来]?|手[上里])的?)*(东西|物品|物资"
    f"|{_BAG_ZH}里?的?)"
)
_WHOLLY = "(都|全|全部|全都|统统)?"

# Asking is what these are for, so they may be questions.
_ENQUIRIES = {
    "status": (
        f"(({_SHOW_EN}|{_WHAT_IS}|hows|any) )?((your|the|an?) )?(current |mining |task )?"
        "(status|progress|updates?|sitrep|eta)( report| update| check)?|report( in)?"
        "|what (are you|you) (doing|up to|working on)|whatcha (doing|up to)"
        "|(are )?you (almost |nearly )?(done|finished)( yet)?|(done|finished) yet"
        "|whats taking (you )?so long|how (far along are you|much (longer|is left|more))"
        f"|(hows|how is) (it|(the )?({_WORK_EN}|task|job)) (going|coming( along)?)"
        "|how long (left|(until|till) youre done|will (it|that|this) take)"
        "|how (many|much) (do you have|have you got) so far|(are you )?still working( on it)?",
        f"(现在)?正?在?(干|做|忙|搞|弄|整)些?(嘛|吗|哈|{_WHAT_ZH})"
        f"|{_SHOW_ZH}?(你的?)?(当前|现在|任务|工作)*的?(什么|啥)?(状态|进度|进展)(如何|怎么?样"
        "|咋样|多少|到哪)?了?"
        f"|{_WORK_ZH}?(得|的)?(怎么?样|咋样|如何)了|({_WORK_ZH}(好|完|定)|(任务)?(好|完成"
        "|完事))了?(吗|没有?)"
        f"|(怎么|咋)?还没{_WORK_ZH}?(好|完)吗?|{_WORK_ZH}[了到]?(多少|几个)了?"
        f"|{_WORK_ZH}?到哪一?步了"
        "|还(要|得|需要|有)(多久|多长时间)(才?能?(好|完成?))?|还差多少|(现在)?(什么|啥)情况|汇报"
        "(一下)?(情况|工作)?",
    ),
    "queue": (
        f"({_SHOW_EN} |whats in )?(the |your )?(queue|orders|tasks)",
        f"{_SHOW_ZH}?((任务)?队列|任务列表)|还有(什么|啥|哪些)任务",
    ),
    "snapshot": ("snapshot|look around|what do you see", "快照|(周围|附近)有(什么|啥)"),
    "usage": ("(model |token )?(usage|cost|tokens)", "(模型)?(用量|花费|费用)"),
    "location": (
        f"(({_SHOW_EN}|{_WHAT_IS}) )?(your )?{_WHERE_EN}|(tell me where you are|whered you go)"
        "|where( the (hell|heck))?( are you| you| did you go| have you gone)( at)?|where",
        f"(现在)?人?(现在)?(在|跑|去|到|跑到|死){_WHERE_ZH}去?了?|人呢|告诉我你在{_WHERE_ZH}"
        f"|{_SHOW_ZH}?(你的?)?(当前|现在)?的?(位置|坐标)(是?多少|是啥|在哪|[发给报]+我?(一?下)?)?",
    ),
    "backpack": (
        f"({_SHOW_EN} )?(your )?({_BAG_EN}|items)( check)?"
        f"|({_SHOW_EN} )?{_WHAT_IS} in (your|the) {_BAG_EN}"
        f"|({_SHOW_EN} )?what (items |stuff )?(do you have|have you got|you got|you have"
        f"|(are you|you|youre) (carrying|holding))( on you| in your {_BAG_EN})?",
        f"{_SHOW_ZH}?(你的?)?(现在)?{_BAG_ZH}(里面?|里头)?(现在)?(都?还?(有|带了|带着|装了"
        f"|装着)些?{_WHAT_ZH}"
        f"|的?(东西|物品)|给?我?看(看|一?下))?|你(现在)?都?(有|带了|带着|拿着|拿了)些?{_WHAT_ZH}",
    ),
    "help": (
        "help( me| menu)?|what (else |all )?can you do|what can i (say|ask( you)?( to do)?)"
        f"|(({_SHOW_EN}|what are) )?(the |your |a )?(list of )?commands?( list)?"
        "|what commands (are there|do you (know|have)|can i use)"
        "|how (do i (use|command|control) (you|this)|does this work|do you work)",
        f"{_SHOW_ZH}?(帮助|菜单|(命令|指令)(列表|大全)?|使用说明|说明书)|(我该?|教教?我)?(怎么|咋"
        "|如何)(用|使用|指挥)你?"
        f"|都?(会|能|可以)(帮我)?(做|干)?些?({_WHAT_ZH}|嘛)|都?(有|支持)些?{_WHAT_ZH}(命令|指令"
        "|功能)",
    ),
}
_ACTS = {
    "cancel": (
        f"(cancel|never mind|undo(?= .*order))( {_LAST_EN})?|(forget( about)?|scratch|scrap"
        "|disregard"
        f"|ignore|belay) {_LAST_EN}|i take (it|that) back|i changed my mind|dont bother",
        f"算了(算了)?|(算了)?(取消|撤销|撤回)(掉|一下)?({_LAST_ZH})?|(算了)?我?不[要用]了|当我没说"
        f"|把?{_LAST_ZH}(取消[掉了]?|撤[销回]|就?算了|不要了|不算|不用{_WORK_ZH}?了)",
    ),
    "stop": (
        f"(stop|(cancel|abort)(?!.* current)|halt|quit)( stop)*( {_WORK_EN}| {_TASK_EN}"
        "| right there)?"
        "|mining stop|(cancel|forget|scrap) (it all|them all|everything|all of (it|them|that))"
        "|(clear|cancel|empty) (the |your )?queue"
        f"|(thats )?enough( {_WORK_EN})?|(knock it off|cut it out|drop everything|stand down)",
        f"(停|停下来?|停止|停手|停工|住手|取消(?!当前|现在|手)|终止|中止|打住|收工|放弃)+({_TASK_ZH})?|别动"
        f"|(全部|全都|都)(取消|停下?|停止)|{_TASK_ZH}都?(取消|不用{_WORK_ZH}了)|清空(任务)?队列"
        f"|(算了|够了|行了|可以了)*((别|不要|不用|莫)再?(继续)?{_WORK_ZH}|不[做挖])了|(算了"
        "|够了)+|(全部?|全?都)不要了",
    ),
    "pause": (
        f"pause( {_WORK_EN}| {_TASK_EN})?( for now| {_WHILE_EN})?|hold (on|up|it)|hang on|freeze"
        "|stand by"
        f"|take (a (quick |short |little )?(break|rest|breather)|five)|(give me )?{_WHILE_EN}"
        "|(wait|hold on|hang on|pause|hold up|chill|rest|relax|hold still)( right)?( here| there"
        f"| up| for me)?( {_WHILE_EN})?"
        f"|(stay|stand) (put|still|(right )?(here|there)|where you are)|stop {_WHILE_EN}",
        f"(暂停)+(一?下|一?会儿?)?({_TASK_ZH})?|((在?原地|在这里?)?等我?|稍等|歇|休息)(一?下"
        "|一?会儿?|片刻)"
        "|停一?(下下|会儿?)|停一下|(等等|稍等|等着)+我?|先别动|先停一?下|(原地)?待命|歇歇|歇着"
        "|[站待呆]着别动|且慢",
    ),
    "resume": (
        f"(resume|continue|unpause|carry on|keep going)( with)?( {_WORK_EN}| {_TASK_EN})?"
        f"|go on|go ahead|proceed|keep (on )?{_WORK_EN}|keep at it|(get )?back to (work|it"
        f"|{_WORK_EN})"
        "|pick up where you left off",
        f"(继续|恢复)+({_TASK_ZH})?|可以继续{_WORK_ZH}?了|接着({_WORK_ZH}|来)|开工|复工",
    ),
    "recall": (
        "recall|(mining )?return( to me| home| to base)?|come|(get|head) back( to me)?"
        f"|come( on)?( back| over| here| to me| home| find me)+( {_WHILE_EN})?"
        "|get (your \\w+ )?(back |over )?here",
        "(回来|过来|召回|返回|回家)+(一?下|一趟|找我|帮我|帮忙)?|(到|来|回|回到|过来)我?(这|这里"
        "|这儿|这边|身边|旁边|跟前)来?(一下)?"
        "|来找我|来一下|滚[回过]来",
    ),
    "follow": (
        "follow( me| along)?( around)?|(come|come along|tag along|stay|stick|walk) with me|(come"
        "|tag) along|keep up"
        "|(stay|stick|keep) (close|near|behind)( to)?( me)?|(start|keep) following( me)?|on me"
        "|(follow|come with) me (to|into|down|up|through|inside|outside|home|back)( (the|my|a))?"
        "( \\w+)?",
        "跟(着|随|紧|上|好)我?(一起)?(走|来|点)?|[跟随]我(一起)?(走|过?来|去)|跟我[去到].{1,5}"
        "|跟在我(后面|身后|身边)|一起走",
    ),
    "deposit": (
        f"deposit|unload|(deposit|store|stash|unload) {_ALL_EN}|put ({_ALL_EN} away|away {_ALL_EN})"
        f"|{_STORE_EN}( {_ALL_EN}| it| them)?( away| off)? (in|into|to|at) {_BOX_EN}"
        f"|(empty|clear|dump)( out)? your {_BAG_EN}|drop off {_ALL_EN}",
        f"(把?{_ALL_ZH})?{_WHOLLY}(放|存|存放|塞|装|收|丢|扔)(进|到|入|回|在)?{_BOX_ZH}去?"
        f"|存(一?下)?(东西|物品)|把?{_ALL_ZH}{_WHOLLY}(存(起来|一?下|好)|放好)"
        f"|清[空理]?(一?下)?(你的)?背包|把?背包清(空|理?一下)|卸货",
    ),
}
# Of these said together, the last is what is wanted: "stop and come here".
_ESCALATION = ("pause", "cancel", "stop", "recall", "follow")
_JOINTS = re.compile(r",|\b(?:and then|and|then)\b|然后|(?<=了)(?![吗没吧啊呀呢])")

_POLITE_EN = "please|(can|could|would|will) you"
_MANNER = re.compile(
    f"(({_POLITE_EN}|hey|hi|yo|oi|dude|bro|buddy|ok|alright|now|just|bot|quick|quickly|so"
    "|actually|you can(?= )|nah|lets go(?=[, ]+[fc])"
    "|i (need|want) you to|go(?! on| ahead))\\b"
    "|你|请|麻烦|能不能|可不可以|能|可以|帮我|帮忙|给我|快点?|赶紧|赶快|马上|立刻|一直|现在|先|去"
    "|那就?(?![只个些头里边儿])"
    "|好了(?![吗没])|好的|[好行走来](?=,)|行了|喂|嘿|哎|兄弟|老哥|老铁|哥们儿?|大佬|机器人)[ ,]*"
)
_MOST_MANNERS = 5
_TRAILING = re.compile(
    "(?:[ ,]+(?:please|(?:right )?now|thanks|thank you|for me|bot|bro|dude|buddy|mate|man|asap"
    "|(?:real )?quick|immediately|already|ok|will you|lol)|[ ,]*(?:[吧啊呀哈哦呗嘛]|谢谢|给我"
    "|就[行好]了?|快点"
    "|好吗|好不好|行吗|兄弟)){1,4}$"
)


def command_of(text: str) -> str | None:
    """The intent of a tidied sentence, if it is one of these or says one in several ways."""
    acts = may_be_an_act(text)
    if whole := _command_of(text, acts):
        return whole
    parts = [part for part in _JOINTS.split(text.replace("?", ",")) if part.strip()]
    if not 1 < len(parts) <= _MOST_MANNERS:
        return None
    said = set()
    for part in parts:
        if not (command := _command_of(part, acts)):
            return None
        said.add(command)
    if said <= {*_ESCALATION}:
        return max(said, key=_ESCALATION.index)
    return said.pop() if len(said) == 1 else None


def may_be_an_act(text: str) -> bool:
    """A question starts nothing, unless it is a polite request."""
    return "?" not in text or bool(
        re.search(
            f"{_POLITE_EN}|^你?(能|可以|可不可以).*[帮给]我|^你?能不能|(好吗|好不好|行吗)[?]", text
        )
    )


def cores_of(text: str) -> list[str]:
    """The sentence with more and more of its manners taken off."""
    cores = [text.strip(" ,?")]
    while len(cores) <= _MOST_MANNERS and (manner := _MANNER.match(cores[-1])):
        cores.append(cores[-1][manner.end() :])
    if re.match("你?(能|可以).*[帮给]我.*吗$", cores[0]):
        cores = [core.removesuffix("吗") for core in cores]
    bare = [_TRAILING.sub("", core) for core in cores]
    # The 给我 of "把钻石给我吧" is no mere manner.
    giving = (
        f"{b}给我" for b, core in zip(bare, cores, strict=True) if core.startswith(f"{b}给我")
    )
    return list(dict.fromkeys([*cores, *giving, *bare]))


def _command_of(text: str, acts: bool) -> str | None:
    plain = " ".join(re.sub("[,?]", " ", text).split())
    plain = re.sub(r"([等停歇看])一\1", r"\1一下", plain)
    cores = cores_of(plain if plain.isascii() else re.sub("(?<![a-z]) | (?![a-z])", "", plain))
    cores += (core for core in cores_of(text) if core not in cores)
    asked = [*cores, *(core[:-1] for core in cores if core.endswith("呢"))]
    # The fuller wording goes first: 先别动 is a pause, though 别动 is a stop.
    for patterns, forms in ((_ENQUIRIES, asked), (_ACTS, cores if acts else [])):
        for form in forms:
            for intent, (in_english, in_chinese) in patterns.items():
                if re.fullmatch(in_english if form.isascii() else in_chinese, form):
                    return intent
    return None
