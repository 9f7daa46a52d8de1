"""What the bot says of status effects, in English and in Chinese."""

EFFECT_NAMES: dict[str, tuple[str, str]] = {
    "mining_fatigue": ("Mining Fatigue", "挖掘疲劳"),
    "levitation": ("Levitation", "飘浮"),
    "slowness": ("Slowness", "缓慢"),
    "weakness": ("Weakness", "虚弱"),
    "blindness": ("Blindness", "失明"),
}

# What follows from an effect, by whether it stops the work or only slows it.
_OUTCOMES = {
    ("mining_fatigue", False): (
        "I dig slowly, and hard blocks wait until it is over",
        "挖得慢，硬的方块要等效果结束再挖",
    ),
    ("mining_fatigue", True): ("digging waits until it is over", "要等效果结束才能挖"),
    ("levitation", True): ("I wait until I am down again", "要等落地再继续"),
    ("slowness", False): ("I walk slowly", "走得慢"),
    ("slowness", True): ("I wait until I can walk again", "要等走得动了再继续"),
    ("weakness", False): ("my blows are weak", "打得不疼"),
    ("weakness", True): ("hunting waits until it is over", "要等效果结束才能打猎"),
    ("blindness", False): ("I cannot sprint", "跑不起来"),
}


def effect_saying(effect: str, stops: bool) -> str:
    return f"{effect}_{'stops' if stops else 'slows'}"


EFFECT_SAYINGS: dict[str, tuple[str, str]] = {
    **{
        effect_saying(effect, stops): (
            f"I have {EFFECT_NAMES[effect][0]} {{level}} ({{time}} left), so {en}. "
            "A bucket of milk would end it.",
            f"我中了{EFFECT_NAMES[effect][1]} {{level}}（还剩 {{time}}），{zh}。"
            "给我一桶牛奶就能解除。",
        )
        for (effect, stops), (en, zh) in _OUTCOMES.items()
    },
    "drank_milk": ("I drank a bucket of milk to end it.", "我喝了一桶牛奶，效果解除了。"),
}
