"""What the bot says of whom it obeys, of its ore sight and of its records, in both languages."""

ACCESS_SAYINGS: dict[str, tuple[str, str]] = {
    "passphrase_first": (
        "Anybody can use your name on this server, so whisper me the passphrase first."
        " Nothing was done.",
        "这个服务器上谁都能用你的名字，请先把口令私聊给我。什么也没做。",
    ),
    "passphrase_wanted": (
        "Whisper me the passphrase, so that I know it is you. Until then I hand you nothing.",
        "请把口令私聊给我，好让我知道是你。在那之前我不会给你东西。",
    ),
    "passphrase_right": (
        "Thank you. I know it is you, until one of us logs in again.",
        "谢谢，我知道是你了，直到你或我重新登录。",
    ),
    "sight_scan": (
        "Ore sight is scan: I read buried ore from chunk data, which most servers forbid.",
        "找矿方式是透视：我从区块数据里读埋着的矿，多数服务器禁止这样做。",
    ),
    "sight_visible": (
        "Ore sight is visible: I mine only ore that I can see.",
        "找矿方式是肉眼：我只挖看得见的矿。",
    ),
    "sight_kept": ("I will remember that for this world.", "在这个世界里我会记住。"),
    "sight_overruled": (
        "That lasts until I am started again, as my settings say visible.",
        "我的设置是 visible，所以重启后就失效。",
    ),
    "sight_unsaved": (
        "I could not save that, so it lasts only until I am started again.",
        "我没能保存，所以重启后就失效。",
    ),
    "kept_seated": (
        "I am riding something, and the server does not let me get off, so I cannot walk.",
        "我坐在载具上，服务器不让我下来，所以我走不了。",
    ),
    "no_record": (
        "Run {id} has no record: it could not be written, or is damaged.",
        "任务 {id} 没有记录：当时写不进去，或者已经损坏。",
    ),
    "last_words": ("At its end I said: {words}", "它结束时我说的是：{words}"),
}
