"""What the bot says of homes, builds, fields and herds, in English and in Chinese."""

# Why it passes over the only source in view: said on setting out, and again if it finds no other.
_LEFT = {
    "built": (
        "The {item} at {place} looks like part of a build, so I leave it.",
        "{place} 的{item}像是建筑的一部分，我不动它。",
    ),
    "near_home": (
        "The {item} at {place} is too near home, so I leave it.",
        "{place} 的{item}离家太近，我不动它。",
    ),
    "protected": (
        "The {item} at {place} is in a protected zone, so I leave it.",
        "{place} 的{item}在保护区里，我不动它。",
    ),
    "mob_near_home": (
        "The {mob} at {place} is too near home, where I do not hunt.",
        "{place} 的{mob}离家太近，我不在那里打猎。",
    ),
    "mob_protected": (
        "The {mob} at {place} is in a protected zone, so I leave it.",
        "{place} 的{mob}在保护区里，我不动它。",
    ),
    "mob_kept": (
        "The {mob} at {place} is from a pen, so I leave it.",
        "{place} 的{mob}是圈养的，我不动它。",
    ),
    "herd_refused": (
        "The {mob} at {place} is of a herd that I was told to spare.",
        "{place} 的{mob}是圈养的，主人不让我动。",
    ),
    "unshorn": (
        "I will not kill the sheep at {place} for wool, and I have no shears.",
        "我不会为了羊毛杀 {place} 的羊，可我没有剪刀。",
    ),
    "last_pair": (
        "The {mob} herd at {place} has none to spare: I leave the last pair to breed.",
        "{place} 圈里的{mob}不多了，最后一对我要留着繁殖。",
    ),
}

LAND_SAYINGS: dict[str, tuple[str, str]] = {
    **{f"left_{cause}": phrase for cause, phrase in _LEFT.items()},
    **{
        f"left_{cause}_to_look": (f"{en} I am looking further off.", f"{zh}我去远处找找。")
        for cause, (en, zh) in _LEFT.items()
    },
    "left_unshorn_to_look": (
        f"{_LEFT['unshorn'][0]} I am off to make some.",
        f"{_LEFT['unshorn'][1]}我先去做一把。",
    ),
    "waiting_for_wool": (
        "The flock at {place} is shorn. I am waiting for its wool to grow.",
        "{place} 的羊都剪过了，我等羊毛长出来。",
    ),
    "flock_shorn": ("The flock at {place} is shorn.", "{place} 的羊都剪过了。"),
    "flock_without_grass": (
        "The flock at {place} is shorn, and needs grass to grow wool.",
        "{place} 的羊都剪过了，要吃到草才会再长毛。",
    ),
    "rest_beyond_border": (
        "The world border keeps me from going further.",
        "世界边界挡着，我去不了更远的地方。",
    ),
    "home_fills_border": (
        "I take nothing within {radius} blocks of home, and the world border keeps me from going"
        " further. Say 'memory forget {name}', or lower the setting home_radius.",
        "家周围 {radius} 格内我不采集，世界边界又挡着，我去不了更远的地方。"
        "可以说“记忆 忘掉 {name}”，或者调小 home_radius 设置。",
    ),
    "home_named": (
        "I will remember {place} as '{name}'. I do not mine, fell or hunt within {radius} blocks.",
        "记住了，{place} 是“{name}”。周围 {radius} 格内我不挖掘、不砍树、不打猎。",
    ),
}

# Why something in view was not taken.
LAND_FACTS: dict[str, tuple[str, str]] = {
    "near_home": ("that is too near home", "那里离家太近"),
    "cull": ("herd", "牲畜"),
    "no_leave": ("the field is fenced, and I was told to leave it", "那块田有围栏，我没有得到许可"),
}
