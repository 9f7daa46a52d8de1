"""Why something failed, in English and in Chinese."""

from aiplayer.agent.replies.effect_phrases import EFFECT_NAMES
from aiplayer.agent.replies.hazard_phrases import HAZARD_FACTS
from aiplayer.agent.replies.land_phrases import LAND_FACTS
from aiplayer.agent.replies.phrases import Phrase
from aiplayer.agent.replies.way_phrases import WAY_FACTS
from aiplayer.skills.failure import Reason

# Each says what went wrong and, where the owner can help, how. {items} is the plural of {item}.
REASONS: dict[Reason, Phrase] = {
    Reason.NO_PLAN: (
        "I cannot get {items}: {cause}. Give me some and ask again.",
        "我弄不到{item}：{cause}。可以先给我一些再试。",
    ),
    Reason.OTHER_WORLD: (
        "That place is in the world that I have left.",
        "那个地方在我刚离开的世界里。",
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
    Reason.MARKED: (
        "This server marks the {items} that I make, as by a name or a plugin's data, and I use"
        " no marked item. Give me a plain one.",
        "这个服务器给我做的{item}加了名字或插件数据之类的标记，带标记的物品我不用。请给我一个普通的。",
    ),
    Reason.STUCK: ("I am stuck near {place}.", "我卡在 {place} 附近了。"),
    Reason.TRAPPED: (
        "I cannot get out of here at {place} {cause}.",
        "我被困在 {place}，{cause}。",
    ),
    Reason.WALLED_IN: (
        "I am shut in at {place}, and the server refuses my digs. "
        "Open a way for me, or give me the right to build here.",
        "我被困在 {place}，服务器不让我挖出去。请给我开条路，或者给我这里的建造权限。",
    ),
    Reason.EFFECT: (
        "{cause} stops my work, and will not wear off in ten minutes. "
        "Give me a bucket of milk, or lead me away from what causes it.",
        "{cause}让我没法干活，十分钟内也不会结束。请给我一桶牛奶，或者带我离开它的来源。",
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
        "I see {items}, but {cause}. Lead me to others.",
        "我看得到{items}，但是{cause}。请带我去别处，或者给我一些。",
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
    Reason.ASTRAY: (
        "I threw the {items} at {place}, and did not see you pick them all up.",
        "我在 {place} 扔出了{item}，但没看到你全部捡起。",
    ),
    Reason.NOT_MET: (
        "I am at {place}, and {cause}.",
        "我在 {place}，{cause}。",
    ),
    Reason.TOO_FAR: (
        "{place} is over {radius} blocks away, too far to walk.",
        "{place} 在 {radius} 格以外，太远了。",
    ),
    Reason.OFF_LIMITS: ("I do not go to {place}: {cause}.", "我不去 {place}：{cause}。"),
    Reason.LOCKED: (
        "I cannot open the {item} at {place}, {cause}.",
        "我打不开 {place} 的{item}，{cause}。",
    ),
    Reason.PROTECTED: ("{place} is in a zone that you protected.", "{place} 在你设的保护区里。"),
    Reason.NEEDS_LEAVE: (
        "The {cause} at {place} is fenced, so it is somebody's.",
        "{place} 的{cause}有围栏，是有主人的。",
    ),
    Reason.ANOTHERS: (
        "The {cause} at {place} is {name}'s, so only they have a say over it.",
        "{place} 的{cause}是 {name} 的，只有本人说了算。",
    ),
    Reason.NO_OWNER: (
        "I do not see you. Come nearer, or give coordinates.",
        "我看不到你。请走近些，或者告诉我坐标。",
    ),
    Reason.UNKNOWN_PLACE: (
        "I know no place called '{name}'. Stand there and say 'call this place {name}'.",
        "我不知道“{name}”在哪。请站在那里说“这里叫{name}”。",
    ),
    Reason.WHICH_CHEST: (
        "I see no chest or barrel there. Stand by one and look at it.",
        "我没看到箱子或木桶。请站到旁边看着它。",
    ),
    Reason.WHICH_ENCLOSURE: (
        "I see no fenced {cause} by you, so I have noted nothing. Stand by it and say that again. "
        "To keep me off open land, say 'protect here'.",
        "我没看到你身边有围起来的{cause}，所以什么也没记。请站到旁边再说一次。"
        "想让我别动没围栏的地方，请说“保护这里”。",
    ),
    Reason.EMPTY: ("My backpack is empty.", "我的背包是空的。"),
    Reason.OUT_OF_REACH: ("I cannot get at the {mob} at {place}.", "我够不着 {place} 的{mob}。"),
    Reason.NO_GIFT: (
        "I got nothing. Stand near me, face me and throw it.",
        "我什么也没收到。请走近些，对着我扔。",
    ),
    Reason.NOT_HELD: (
        "I do not have that many {items}: I carry {count}.",
        "我没有那么多{item}，只有 {count} 个。",
    ),
    Reason.NONE_HELD: (
        "I have no {items} to give. To have some got, name an amount, as in 'get 1 {item}'.",
        "我身上没有可给的{item}。要我去弄的话请说数量，比如“给我1个{item}”。",
    ),
    Reason.NO_CHEST: (
        "I have no chest that I may use. Look at one and say 'use this chest'.",
        "我没有能用的箱子。请看着箱子说“用这个箱子”。",
    ),
    Reason.CHEST_GONE: ("The chest at {place} is gone.", "{place} 的箱子不见了。"),
    Reason.CHEST_LOCKED: (
        "I cannot open the chest at {place}: it is locked or blocked.",
        "{place} 的箱子打不开，可能上了锁或被挡住了。",
    ),
    Reason.CHEST_UNREACHED: (
        "I find no way to the chest at {place} without breaking a build. Open one for me.",
        "不破坏建筑的话，我到不了 {place} 的箱子。请给我开条路。",
    ),
    Reason.CHEST_FULL: ("The chest at {place} is full.", "{place} 的箱子满了。"),
    Reason.NOT_IN_CHEST: (
        "The chests that I may use hold too few {items}.",
        "我能用的箱子里没有那么多{item}。",
    ),
    Reason.NO_POOL: (
        "I found no {cause} that I can reach and may take, within {radius} blocks of my way, "
        "which led {furthest} blocks out. Lead me to some.",
        "我走出了 {furthest} 格，沿途 {radius} 格内都没有能打的{cause}。请带我去有的地方。",
    ),
    Reason.UNRIPE: (
        "No more {item} is ready at {place}. Ask me again when it has grown.",
        "{place} 的{item}还没长好，等长好了再叫我。",
    ),
    Reason.NO_PREY: (
        "I find no {mob} that I may take on near {place}. "
        "I leave pets, young and named animals alone.",
        "{place} 附近找不到可以打的{mob}。宠物、幼崽和有名字的动物我不会动。",
    ),
    Reason.NO_FOOD: (
        "I am too hungry to go on. Give me some food.",
        "我饿得干不动了，请给我点吃的。",
    ),
    Reason.CANNOT_PLACE: (
        "I cannot place the {item} at {place}: {cause}.",
        "我没法在 {place} 放{item}：{cause}。",
    ),
    Reason.CANNOT_SLEEP: ("I cannot sleep: {cause}.", "我睡不了：{cause}。"),
    Reason.NO_SITE: (
        "I find no free, level ground for a house within {radius} blocks of {place}. "
        "Lead me to some.",
        "{place} 周围 {radius} 格内没有能盖房子的空地。请带我去平坦的地方。",
    ),
    Reason.UNFINISHED: (
        "The house is unfinished at {place}: {cause}.",
        "房子在 {place} 处没盖完：{cause}。",
    ),
    Reason.NOT_REMEMBERED: (
        "I remember nothing as '{name}'. Say 'memory' for the list.",
        "我没记过“{name}”。说“记忆”可以看列表。",
    ),
    Reason.WHICH_ENTRY: (
        "Several entries go by '{name}'. Say 'memory {name}', and give the number of one.",
        "有好几条记忆都叫“{name}”。请说“记忆 {name}”查看，再用编号指定。",
    ),
    Reason.NO_RUN: ("I have no record of such a run.", "我没有这个任务的记录。"),
    Reason.BAD_VALUE: (
        "That is no value for #{number}: {why}.",
        "#{number} 不能改成这个值：{why}。",
    ),
    Reason.MEMORY: (
        "I cannot use my memory file: the disk may be full. The terminal has the details.",
        "记忆文件用不了，可能是磁盘满了。详情在终端里。",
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
    **HAZARD_FACTS,
    **EFFECT_NAMES,
    **LAND_FACTS,
    **WAY_FACTS,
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
    "restless": ("you keep moving away", "你一直在走"),
    "offline": ("you are not online", "你不在线"),
    "iron_door": ("I cannot open an iron door", "我打不开铁门"),
    "not_a_block": ("it is not a block", "它不是方块"),
    "taken": ("something else is there", "那里已经有东西了"),
    "no_support": ("there is nothing to set it against", "旁边没有可以依附的方块"),
    "in_the_way": ("someone is standing there", "有人或动物站在那里"),
    "protected": ("that land is protected", "那里是保护区"),
    "no_stand": ("I find nowhere to stand within reach", "我找不到够得着的落脚处"),
    "no_bed": ("I find no free bed within 32 blocks", "32 格内找不到空床"),
    "paused": ("I am paused", "我现在暂停中"),
    "daytime": ("it is not night", "现在不是晚上"),
    "explodes": ("beds explode in this dimension", "床在这个维度会爆炸"),
    "monsters": ("there are monsters nearby", "附近有怪物"),
    "bed_taken": ("the bed is occupied", "床上有人"),
    "bed_blocked": ("the bed is obstructed or out of reach", "床被挡住了或够不着"),
    "bed_refused": ("the server does not let me lie down", "服务器不让我躺下"),
    "woken": ("I was woken before morning", "天没亮我就被弄醒了"),
    "chest": ("chest", "箱子"),
    "permit": ("fenced land", "围栏里的东西"),
    "zone": ("protected zone", "保护区"),
    "field": ("field", "田地"),
    "herd": ("herd", "牲畜"),
    "open_water": ("water", "水"),
    "open_lava": ("lava", "岩浆"),
    "creative": ("it cannot be had in survival", "生存模式里得不到"),
    "peaceful": (
        "only monsters drop it, and the game is on peaceful",
        "只有怪物会掉落，而现在是和平难度",
    ),
    "silk_touch": ("it takes a tool with Silk Touch", "需要精准采集的工具"),
    "loot": ("it is found only in structures or by trade", "只能在遗迹里找到或靠交易得到"),
    "creature": ("it comes from a creature that I do not hunt", "它来自我不会去猎的生物"),
    "handiwork": ("it takes a kind of work that I cannot do", "需要我还不会的操作"),
    "no_source": ("I know no source of it", "我不知道哪里有"),
    "creative_mode": ("creative", "创造"),
    "adventure_mode": ("adventure", "冒险"),
    "spectator_mode": ("spectator", "旁观"),
    "overworld": ("the Overworld", "主世界"),
    "the_nether": ("the Nether", "下界"),
    "the_end": ("the End", "末地"),
}
