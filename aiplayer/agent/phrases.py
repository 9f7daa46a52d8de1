"""Everything that the bot says, in English and in Chinese."""

from aiplayer.skills.actor import Stage
from aiplayer.skills.failure import Reason

Phrase = tuple[str, str]

SAYINGS: dict[str, Phrase] = {
    "accepted": ("OK: {goals}.", "好的：{goals}。"),
    "queued": (
        "OK: {goals}, with {ahead} ahead in the queue.",
        "好的：{goals}，前面还有 {ahead} 件事。",
    ),
    "queue_full": ("I have too many orders waiting.", "排队的事太多了，做完再说吧。"),
    "delivered": ("Delivered {goals} in {time}.", "{goals}已交给你，用时 {time}。"),
    "held": ("Got {goals} in {time}.", "{goals}已到手，用时 {time}。"),
    "failed": ("I could not bring {goals}. {why}", "没能完成{goals}。{why}"),
    "partly": (" You have had {goals}.", "已经交给你{goals}。"),
    "kept": (
        " I am keeping {goals} for you at {place}: ask again when you are ready.",
        "我带着{goals}在 {place} 等你，再说一次就给你。",
    ),
    "stopped": ("Stopped.", "已停下。"),
    "idle": ("I am idle at {place}.", "我在 {place}，现在没事做。"),
    "status": (
        "Working on {goals}: {stage}{step}{target}. At {place}, holding {held}, {time} so far.",
        "任务是{goals}：{stage}{step}{target}。位置 {place}，手持：{held}，已用时 {time}。",
    ),
    "step": (" ({step}, have {have})", "（{step}，现有 {have}）"),
    "target": (", target {place}", "，目标 {place}"),
    "last_failure": (" Last setback: {why}", "上次遇到的问题：{why}"),
    "waiting": (" Orders waiting: {count}.", "后面还有 {count} 件事。"),
    "location": ("I am at {place}.", "我在 {place}。"),
    "backpack": ("I carry {items}.", "背包里有：{items}。"),
    "more_kinds": ("{count} more kinds", "另外 {count} 种东西"),
    "nothing": ("nothing", "空"),
    "help": (
        "Ask for items, as in 'make me an iron pickaxe'. Also: status, location, backpack, stop.",
        "告诉我要什么，比如“帮我挖两块金锭”。也可以说：状态、你在哪、背包、停。",
    ),
    "unknown": (
        "I did not understand that. Say 'help' for what I can do.",
        "我没听懂。说“帮助”可以看我会做什么。",
    ),
    "problem": ("I cannot take that order: {problem}.", "这个我做不了（{problem}）。"),
    "suggestions": (" Did you mean {names}?", "你是说{names}吗？"),
    "cannot": (
        "I cannot do that yet. Say 'help' for what I can.",
        "这个我还不会。说“帮助”看看吧。",
    ),
    "paired": ("You are my owner now. Say 'help'.", "你现在是我的主人了。说“帮助”看看吧。"),
    "died": ("I died at {place}{cause}. Starting again.", "我死在了 {place}{cause}，重新开始。"),
    "aside": (" ({words})", "（{words}）"),
    "scan_abandoned": (
        "Buried ore here is hidden or false, so I will mine only ore that I can see.",
        "这里埋着的矿石看不到或是假的，我改为只挖看得见的矿。",
    ),
    "gather": ("gather {goals}", "采集{goals}"),
    "craft": ("craft {goals}", "合成{goals}"),
    "cook": ("smelt {goals}", "烧炼{goals}"),
    "any_log": ("gather {count} of any log", "采集任意原木×{count}"),
    "trees": ("trees", "树"),
}

STAGES: dict[Stage, str] = {
    Stage.IDLE: "等待中",
    Stage.PLANNING: "正在规划",
    Stage.PROSPECTING: "正在勘察",
    Stage.EXPLORING: "正在探索",
    Stage.APPROACHING: "正在前往",
    Stage.DIGGING: "正在挖掘",
    Stage.COLLECTING: "正在捡东西",
    Stage.CRAFTING: "正在合成",
    Stage.SMELTING: "正在烧炼",
    Stage.PACKING: "正在收拾",
    Stage.RETURNING: "正在回来",
    Stage.HANDING_OVER: "正在交付",
    Stage.ESCAPING: "正在脱险",
}

# Each says what went wrong and, where the owner can help, how. {items} is the plural of {item}.
REASONS: dict[Reason, Phrase] = {
    Reason.NO_PLAN: (
        "I have no way to get {items} myself. Give me some and ask again.",
        "我自己弄不到{item}。可以先给我一些再试。",
    ),
    Reason.WRONG_DIMENSION: (
        "I can get {items} only in {dimension}. Take me there, or give me some.",
        "{item}只有{dimension}才有。请带我过去，或者给我一些。",
    ),
    Reason.GAME_MODE: (
        "I am in {mode} mode, where I cannot gather. Put me in survival.",
        "我现在是{mode}模式，没法采集。请把我改成生存模式。",
    ),
    Reason.MISSING: ("The materials keep going missing.", "材料总是不见了。"),
    Reason.NO_TOOL: ("I have no tool for {item}.", "我没有能挖{item}的工具。"),
    Reason.NEEDS: ("I lack {items} for it.", "我还需要{item}。"),
    Reason.WORN_TOOL: ("My pickaxe is worn out.", "我的镐快坏了。"),
    Reason.RECIPE: (
        "The server does not accept my recipe for {items}.",
        "服务器不接受我做{item}的配方。",
    ),
    Reason.STUCK: ("I am stuck near {place}.", "我卡在 {place} 附近了。"),
    Reason.TRAPPED: (
        "I cannot get out of here at {place} without breaking a build. Open a way for me.",
        "我被困在 {place}，不破坏建筑就出不去。请给我开条路。",
    ),
    Reason.NO_ROUTE: ("I find no safe way to {place}.", "我找不到去 {place} 的安全路线。"),
    Reason.OUT_OF_SIGHT: ("I cannot get at the block at {place}.", "我够不着 {place} 的方块。"),
    Reason.CHANGED: ("What I work on keeps changing.", "目标一直在变。"),
    Reason.UNSAFE: ("The block at {place} is not safe to break.", "{place} 的方块挖了有危险。"),
    Reason.REFUSED: (
        "The server does not let me change blocks at {place}. Lead me off protected land.",
        "服务器不让我动 {place} 的方块。请带我离开保护区。",
    ),
    Reason.NOT_FOUND: (
        "I found no {items} within {radius} blocks of my way, which led {furthest} blocks out. "
        "Lead me to some, or give me some.",
        "我走出了 {furthest} 格，沿途 {radius} 格内都没有{items}。请带我去有的地方，或者给我一些。",
    ),
    Reason.NO_WATER: (
        "I can reach no water to pour on lava. Give me a bucket of water.",
        "我找不到能打的水来浇岩浆。请给我一桶水。",
    ),
    Reason.UNREACHABLE: (
        "I see {items} ({count} tried or ruled out), but {cause}. Lead me to others.",
        "我看得到{items}（试过或排除了 {count} 处），但是{cause}。请带我去别处，或者给我一些。",
    ),
    Reason.NO_GAIN: (
        "Blocks break, but I gain no {items} from them.",
        "方块挖掉了，可我拿不到{items}。",
    ),
    Reason.FULL: (
        "My backpack is full of things that I will not throw away. Take some.",
        "背包满了，里面的东西我不敢扔。请拿走一些。",
    ),
    Reason.NO_ROOM: ("I find no place for the {item} at {place}.", "{place} 附近没地方放{item}。"),
    Reason.STATION: ("The {item} does not work.", "{item}用不了。"),
    Reason.NO_ANSWER: ("The server does not answer my clicks.", "服务器不响应我的背包操作。"),
    Reason.UNREADABLE: (
        "I cannot read my own backpack, so I will not touch it.",
        "我读不懂自己的背包，所以不敢动它。",
    ),
    Reason.OWNER_AWAY: ("I cannot hand over: {cause}.", "我没法交给你：{cause}。"),
    Reason.NOT_TAKEN: (
        "You did not pick up the {items}. Stand still, with room in your inventory.",
        "你没捡起{item}，请在背包里留出位置，站着别动。",
    ),
    Reason.DIED: ("I died three times over it.", "我为这件事死了三次。"),
    Reason.TIME: ("The time ran out.", "时间用完了。"),
    Reason.DISCONNECTED: ("I lost the server: {why}", "我和服务器断开了：{why}"),
    Reason.FAULT: (
        "I ran into a fault in my own program; the terminal has the details.",
        "我的程序出错了，详情在终端里。",
    ),
}

# The words for a failure's facts.
FACTS: dict[str, Phrase] = {
    "unreachable": ("I can reach none", "都过不去"),
    "refused": ("the server does not let me break it", "服务器不让我挖"),
    "stuck": ("I get stuck on the way", "路上总是卡住"),
    "built": ("it is part of a build", "那是建筑的一部分"),
    "deadly": ("I died there", "我在那里死过"),
    "water": ("breaking it would let water in", "挖开会进水"),
    "lava": ("there is lava beside it", "旁边有岩浆"),
    "gravel": ("gravel or sand would fall in", "上面的沙砾会塌下来"),
    "unseen": ("I do not see you", "我看不到你"),
    "no_way": ("I find no way to you, so come nearer", "我到不了你那里，请过来一点"),
    "moving": ("you do not stay where I can throw to you", "你没停在我扔得到的地方"),
    "creative": ("creative", "创造"),
    "adventure": ("adventure", "冒险"),
    "spectator": ("spectator", "旁观"),
    "overworld": ("the Overworld", "主世界"),
    "the_nether": ("the Nether", "下界"),
    "the_end": ("the End", "末地"),
}
