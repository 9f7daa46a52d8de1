"""What the bot says of homes, builds, fields and herds, in English and in Chinese."""

LAND_SAYINGS: dict[str, tuple[str, str]] = {
    "home_named": (
        "I will remember {place} as '{name}'. I do not mine, fell or hunt within {radius} blocks.",
        "记住了，{place} 是“{name}”。周围 {radius} 格内我不挖掘、不砍树、不打猎。",
    ),
}

# Why something in view was not taken.
LAND_FACTS: dict[str, tuple[str, str]] = {
    "near_home": ("that is too near home", "那里离家太近"),
    "no_leave": ("the field is fenced, and I was told to leave it", "那块田有围栏，我没有得到许可"),
}
