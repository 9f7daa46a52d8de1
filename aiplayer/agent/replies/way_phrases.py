"""What the bot says of doors, and of ways in and out, in English and in Chinese."""

WAY_SAYINGS = {
    "digging_out": (
        "I am shut in at {place}, so I dig my way out.",
        "我被困在 {place}，正在挖一条路出去。",
    ),
    "jumping_down": (
        "There is no safe way down from {place}, so I jump.",
        "{place} 没有安全的路下去，我只好跳下去。",
    ),
    "left_open": (
        "I could not put the {item} at {place} back as it was. Please see to it.",
        "{place} 的{item}我没能恢复原样，请你去看一下。",
    ),
    "one_way": (
        "The {item} at {place} has no switch on this side, so you will have to let me out.",
        "{place} 的{item}这一侧没有开关，到时候请放我出去。",
    ),
}

# Each ends the sentence of a failure.
WAY_FACTS = {
    "locked_out": ("so I wait outside", "在外面等你"),
    "locked_in": ("so I am shut in. Please let me out", "被关在里面了。请放我出去"),
    "by_a_build": (
        "without breaking a build. Open a way for me",
        "不破坏建筑就出不去。请给我开条路",
    ),
    "by_danger": (
        "while monsters make the way out too dangerous. Tell me again when it is clear",
        "出口有怪物，太危险了。等安全了再叫我",
    ),
}
