"""What the bot says of a server's plugins, in English and in Chinese."""

PLUGIN_SAYINGS: dict[str, tuple[str, str]] = {
    "unproven_whisper": (
        "A plugin passes on /msg here, so I cannot tell that it is you. Nothing was done."
        " Whisper with /minecraft:msg {bot} instead, or see my terminal for the settings.",
        "这里的 /msg 由插件转发，我无法确认是你，什么也没做。"
        "请改用 /minecraft:msg {bot} 私聊，或到我的终端查看该怎么设置。",
    ),
}
