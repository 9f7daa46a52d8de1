"""Why what looks like an order is refused, in English and in Chinese."""

PROBLEMS: dict[str, tuple[str, str]] = {
    "length": ("an order may have at most {} characters", "指令最多{}个字"),
    "goals": ("an order may name at most {} kinds of item", "一条指令最多{}种物品"),
    "item": ('unknown item "{}"', "不认识物品“{}”"),
    "shared": ('{1} items are called "{0}"', "有{1}种物品都叫“{0}”"),
    "count": ("the count of {} must be a whole number from 1 to {}", "{}的数量必须是1到{}的整数"),
    "height": ("placing a block needs x, y and z", "放置方块需要x、y、z三个坐标"),
    "range": ("the number must be from {} to {}", "数字必须在{}到{}之间"),
    "term": ("the time must be from 1 second to {} hours", "时间必须在1秒到{}小时之间"),
    "bare": ('"{}" alone may be only talk', "只说“{}”，我分不清是不是指令"),
    "yours": (
        "I cannot tell which are yours. Say 'stop' to end my work, and stand by them and say"
        " 'protect here'",
        "我分不清哪些是你的。说“停”我就停下；站在那里说“保护这里”，我以后都不会动",
    ),
    "which": (
        "I do not know which you mean, or how many. Name an amount, or say 'give me the {}' for"
        " what I carry",
        "我不知道你指哪些、要多少。请说个数量；要我身上的，就说“把{}给我”",
    ),
    "chain": (
        "it is more than one thing, and I cannot fit them together. Whisper them one at a time",
        "这里不止一件事，我没法连起来做。请一条一条说",
    ),
    "distress": (
        "I am not sure what you need. Say 'save me' and I will guard you, or 'come here'",
        "我不确定你需要什么。说“救我”我就来保护你，说“过来”我就过去",
    ),
    "steps": ("an order may have at most {} parts", "一条指令最多{}件事"),
    "digging": (
        "I cannot dig out holes, tunnels or chosen blocks yet, or level land. I can mine for"
        " goods, as in 'get 64 cobblestone'",
        "我还不会挖坑、挖隧道、挖指定的方块或平整地面。我可以去挖材料，比如“挖64个圆石”",
    ),
    "portal": (
        "I cannot build portals yet, or go through one on my own",
        "我还不会搭传送门，也不会自己过传送门",
    ),
    "locating": (
        "I cannot look for places yet. Tell me where one is, as in 'go to 100 64 -20'",
        "我还不会找地方。你可以告诉我坐标，比如“去 100 64 -20”",
    ),
    "fishing": ("I cannot fish yet. Say 'get some food'", "我还不会钓鱼。要吃的可以说“弄点吃的”"),
    "trading": ("I cannot trade yet", "我还不会交易"),
    "enchanting": ("I cannot enchant, repair or brew yet", "我还不会附魔、修理或酿造"),
    "riding": ("I cannot tame or ride anything yet", "我还不会驯服动物，也不会骑乘"),
    "others": (
        "I cannot bring things to other players, or go with them, yet. I can bring things to you,"
        " or put them in a chest",
        "我还不会给别的玩家送东西，也不会跟着他们。我可以把东西给你，或者放进箱子",
    ),
    "hoppers": (
        "I cannot use hoppers or other machines yet, only chests and barrels",
        "我还不会用漏斗之类的装置，只会用箱子和木桶",
    ),
    "fuelling": (
        "I cannot keep furnaces fuelled yet. I bring fuel when I smelt, as in 'smelt all the iron'",
        "我还不会单独给熔炉添燃料。烧东西时我会自己加，比如“把铁烧了”",
    ),
    "mending": (
        "I cannot mend fences or buildings yet. I can make the blocks, as in 'make 16 fences'",
        "我还不会修补栅栏或房子。我可以帮你做材料，比如“做16个栅栏”",
    ),
    "holding": (
        "I cannot hold a tool on request yet. I choose one for each piece of work",
        "我还不会按要求手持工具。干活时我会自己挑合适的",
    ),
    "drops": (
        "I cannot pick up what lies about yet, except eggs and what my own work drops",
        "我还不会捡地上的东西，只会捡鸡蛋和我干活时掉的",
    ),
    "share": (
        "I cannot cull by halves yet. Say how many to leave, as in 'cull the cows to 6'",
        "我还不会按一半来杀。请说留几头，比如“把牛杀到剩6头”",
    ),
    "tree": (
        "I do not know which tree you mean. Look at it and say 'cut down this tree', or name an"
        " amount, as in 'chop 8 logs'",
        "我不知道你指哪棵树。看着它说“把这棵树砍了”，或者说个数量，比如“砍8个原木”",
    ),
    "structure": (
        "all that I can build yet is a small wooden house, a field or a pen. I can make the blocks"
        " for you, as in 'make 16 fences'",
        "我目前只会盖小木屋、农田和畜栏。我可以帮你做材料，比如“做16个栅栏”",
    ),
    "house": (
        "the only house that I can build yet is a plain one of planks. Say 'build a house' for"
        " that",
        "我目前只会用木板盖普通的房子。要的话就说“盖个房子”",
    ),
}
# The bot has no job for these, so no plan of a model's could be what was asked for.
JOBLESS = (
    *("digging", "portal", "locating", "fishing", "trading", "enchanting", "riding"),
    *("structure", "house", "others", "hoppers", "fuelling", "mending", "holding", "drops"),
    "share",
)
