"""The orders that name no item. Each must match the whole sentence."""

import re

_WORK_ZH = "(挖|砍|做|干|弄|搞|找|烧|打|建|盖|跟|跟着我|忙|动|工作|挖矿|砍树|干活|任务|跟随)"
_WORK_EN = "(mining|digging|chopping|crafting|working|work|following( me)?|moving|building)"
_TASK_EN = "(it|that|this|everything|(the|that|this|your) (current )?(task|job|order))"
_BAG_ZH = "(背包|包|包包|物品栏|身上|库存)"
_BAG_EN = "(backpack|inventory|inv|bag|pack)"
_WHAT_ZH = "(啥|什么|甚么|哪些)(东西|物品)?"
_BOX_ZH = "(这个|那个|旁边的)?(箱子?|木桶)(里面?|中)?"
_STUFF_ZH = "[^不别没谁我怎吗了]{0,12}"

# Asking is what these are for, so they may be questions.
_ENQUIRIES = {
    "status": (
        "(mining )?(status|progress)( report| update)?|report|hows it going"
        "|what (are you|r u|you) (doing|up to|working on)|whats (your|the) (status|progress)"
        "|(are you|r u|you) (done|finished)( yet)?|(done|finished) yet|wyd|whats taking so long"
        "|how (far along are you|much longer|is it going)",
        f"你?(现在)?正?在?(干|做|忙)(嘛|吗|{_WHAT_ZH})|(查看|汇报|报告)?(当前|任务)?(状态|进度|进展)"
        f"(如何|怎么样|咋样)?了?|{_WORK_ZH}?(得|的)?(怎么样|咋样)了|{_WORK_ZH}(好|完)了(吗|没有?)"
        f"|好了(吗|没有?)|还没{_WORK_ZH}?(好|完)吗|{_WORK_ZH}了多少了?|{_WORK_ZH}?到哪一?步了"
        "|还要多久|(现在)?(什么|啥)情况",
    ),
    "queue": (
        "(show |list )?(the |your )?(queue|orders|tasks)",
        "(任务)?队列|任务列表|还有(什么|啥|哪些)任务",
    ),
    "snapshot": ("snapshot|look around|what do you see", "快照|你?(周围|附近)有(什么|啥)"),
    "usage": ("(model |token )?(usage|cost|tokens)", "(模型)?(用量|花费|费用)"),
    "location": (
        "(your )?(location|position|pos|coords|coordinates)|where( are you| r u| are u| you)( at)?"
        "|(whats|what is|what are|(tell|send|give) me) your (location|position|coords|coordinates)",
        "你?(现在)?人?(在|跑|去|到|跑到)(哪|哪里|哪儿|什么地方|什么位置)去?了?"
        "|(报|报告|发|告诉我)?(一?下|个)?(你的?)?(当前)?(位置|坐标)(是多少|多少|在哪)?|你?人呢",
    ),
    "backpack": (
        f"((show|list|check|open)( me)? )?(your )?({_BAG_EN}|items)|what (is )?in your {_BAG_EN}"
        f"|whats in (your|the) {_BAG_EN}|what (items )?(do you have|have you got)( on you)?"
        "|what are you (carrying|holding)",
        f"(看看|查看|看一?下|打开)?(你的?)?{_BAG_ZH}(里面?)?(都?还?(有|带了|装了)些?{_WHAT_ZH})?"
        f"|你都?(有|带了)些?{_WHAT_ZH}",
    ),
    "help": (
        "help( me)?|commands|what can you do|(show|list)( me)?( the| your)? commands",
        f"帮助|(命令|指令)(列表)?|怎么用|使用说明|你都?(会|能)(做|干)?些?{_WHAT_ZH}|有{_WHAT_ZH}(命令|指令)",
    ),
}
_ACTS = {
    "stop": (
        f"(stop|cancel|abort|halt|quit)( stop)*( {_WORK_EN}| {_TASK_EN}| what you( a)?re doing)?"
        "|mining stop|never ?mind|nvm|forget it|(thats )?enough",
        f"(停|停下来?|停止|停手|住手|取消|终止)+(当前)?{_WORK_ZH}?|算了|够了|别动"
        f"|(算了|够了|行了)*((别|不要|不用)再?{_WORK_ZH}|不[要用做挖])了",
    ),
    "pause": (
        f"pause( {_WORK_EN}| {_TASK_EN})?|hold (on|up|it)|hang on|take a break"
        "|one (sec|second|moment)"
        "|(wait|hold on|hang on|pause)( here| there| up)?"
        "( (for )?a (sec|second|moment|minute|bit))?",
        f"暂停(一?下)?{_WORK_ZH}?|(等我?|稍等|歇|休息)(一?下|一?会儿?)|停一(下|会儿?)|等等|稍等|等着",
    ),
    "resume": (
        f"(resume|continue|unpause)( {_WORK_EN}| {_TASK_EN})?|(go|carry) on|go ahead|proceed"
        f"|keep (going|{_WORK_EN})|(get )?back to work",
        f"(继续|恢复){_WORK_ZH}?|接着({_WORK_ZH}|来)",
    ),
    "recall": (
        "recall|(mining )?return( to me| home)?|come( on)?( back| over)?( here| to me| home)?"
        "|get (back|over) here|get back",
        "(回来|过来|召回|返回|回家)+(一下|找我)?|(到|来|回|回到)我?(这|这里|这儿|这边|身边)来?|来找我",
    ),
    "follow": (
        "follow( me)?( around)?|(come|stay|stick|walk) with me|come along|stay close( to me)?",
        "跟(着|著|随|紧|上)我?(走|来)?|跟我(一起)?(走|来)",
    ),
    "deposit": (
        "deposit|unload|(deposit|store|stash|unload) (everything|it all|(all )?(your|the) \\w+)"
        "|put (everything|(your|the) \\w+) away|(put|store|deposit|dump|stash|unload|empty) "
        "((?!no\\b|not|none)\\w+ ){0,4}(in|into) ((the|a|this|that|my) )?(chest|barrel)s?",
        f"(把{_STUFF_ZH})?(放|存|塞|装|收)(进|到|入|回|在)?{_BOX_ZH}去?"
        f"|存(一?下)?(东西|物品)|把{_STUFF_ZH}存(起来|一下|好)|清空背包",
    ),
}
_POLITE_EN = "please|pls|plz|(can|could|would|will) (you|u)"
_MANNER = re.compile(
    f"(({_POLITE_EN}|hey|yo|dude|bro|ok|okay|now|just|bot|go(?! on| ahead))\\b"
    "|你|请|麻烦|能不能|可不可以|能|可以|帮我|给我|快点?|赶紧|马上|立刻|先|去"
    "|好了(?![吗没])|喂|兄弟|老哥)[ ,]*"
)
_LEADING = re.compile(f"({_MANNER.pattern})*")
_TRAILING = re.compile(
    "([ ,]+(please|pls|plz|(right )?now|thanks|for me|bot)|[ ,]*([吧啊呀呢哈啦哦呗]|谢谢))+$"
)


def command_of(text: str) -> str | None:
    """The intent of a tidied sentence, if it is one of these or says one in several ways."""
    if whole := _command_of(text):
        return whole
    first, *others = {_command_of(part) for part in text.split(",")}
    return None if others else first


def may_be_an_act(text: str) -> bool:
    """A question starts nothing, unless it is a polite request."""
    return "?" not in text or bool(
        re.search(f"{_POLITE_EN}|^你?(能|可以|可不可以).*[帮给]我", text)
    )


def cores_of(text: str) -> list[str]:
    """The sentence with more and more of its manners taken off."""
    text = text.strip(" ,?")
    leading = _LEADING.match(text)
    assert leading is not None
    starts = sorted({0, *(word.end() for word in _MANNER.finditer(text, 0, leading.end()))})
    cores = [text[start:] for start in starts]
    return [*cores, *(_TRAILING.sub("", core) for core in cores)]


def _command_of(text: str) -> str | None:
    plain = " ".join(re.sub("[,?]", " ", text).split())
    english = plain.isascii()
    cores = cores_of(plain if english else re.sub("(?<![a-z]) | (?![a-z])", "", plain))
    patterns = _ENQUIRIES | _ACTS if may_be_an_act(text) else _ENQUIRIES
    for intent, (in_english, in_chinese) in patterns.items():
        if any(re.fullmatch(in_english if core.isascii() else in_chinese, core) for core in cores):
            return intent
    return None
