"""What the bot says of beds and sleepers, in English and in Chinese."""

NIGHT_SAYINGS = {
    "making_a_bed": (
        "I have no bed, so I will make one, which takes wool. Put one down or throw me one, and I "
        "use that.",
        "我没有床，要去找羊毛做一张。你放一张或扔给我一张，我就用那张。",
    ),
}
