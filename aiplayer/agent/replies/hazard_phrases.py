"""What the bot says of sculk, the world border and lack of air, in English and in Chinese."""

_LEFT = {
    "sculk": (
        "The {item} at {place} is within earshot of sculk that calls the warden, so I leave it.",
        "{place} 的{item}旁边有会招来监守者的幽匿方块，我不动它。",
    ),
    "border": (
        "The {item} at {place} is beyond the world border.",
        "{place} 的{item}在世界边界之外。",
    ),
}

HAZARD_SAYINGS: dict[str, tuple[str, str]] = {
    **{f"left_{cause}": phrase for cause, phrase in _LEFT.items()},
    **{
        f"left_{cause}_to_look": (f"{en} I am looking elsewhere.", f"{zh}我去别处找找。")
        for cause, (en, zh) in _LEFT.items()
    },
    "darkness": (
        "Darkness has fallen on me at {place}: a warden may come. I am leaving.",
        "我在 {place} 中了黑暗效果，监守者可能会来，我先撤了。",
    ),
    "warden": (
        "There is a warden at {place}. I am getting away from it.",
        "{place} 有监守者，我先撤了。",
    ),
    "overheard": (
        "Sculk that calls the warden can hear me at {place}, so I am creeping away.",
        "我在 {place} 会被幽匿感测体听到，可能招来监守者，我悄悄走开。",
    ),
    "border": (
        "The world border leaves me outside at {place}, so I am moving in.",
        "我所在的 {place} 会落在世界边界之外，我往里走。",
    ),
    "boat_in_the_way": (
        "A boat blocks the passage at {place}, where there is no room to climb over it.",
        "{place} 有条船堵住了通道，上面没有空间让我翻过去。",
    ),
    "broke_for_air": (
        "I could not breathe, and broke the {item} at {place} to get air. Sorry.",
        "我快憋死了，为了换气打破了 {place} 的{item}，抱歉。",
    ),
    "broke_a_block": (
        "I could not breathe, and broke the block at {place} to get air. Sorry.",
        "我快憋死了，为了换气打破了 {place} 的方块，抱歉。",
    ),
}

HAZARD_FACTS: dict[str, tuple[str, str]] = {
    "sculk": ("a warden could be called there, or is near", "那里会招来监守者，或者它就在附近"),
    "you_sculk": (
        "you are where a warden could be called, or is near, so come away",
        "你那里会招来监守者，或者它就在附近，请离开那里",
    ),
    "you_border": ("you are beyond the world border", "你在世界边界之外"),
    "border": ("that is beyond the world border", "那里在世界边界之外"),
}
