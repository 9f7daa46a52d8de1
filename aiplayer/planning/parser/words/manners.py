"""The politeness and padding around a request, and whether a question is one."""

import re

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
