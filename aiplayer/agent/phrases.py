"""What the bot says of its work, in English and in Chinese."""

from aiplayer.skills.actor import Stage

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
    "waiting_at": (
        "I do not see you. I will wait at {place} for {minutes} minutes with your things.",
        "我看不到你。我带着东西在 {place} 等你 {minutes} 分钟。",
    ),
    "lost_you": ("I have lost you, and am waiting at {place}.", "我跟丢了，在 {place} 等你。"),
    "cut_off": ("I find no way to you, and am waiting at {place}.", "我过不去，在 {place} 等你。"),
    "make_room": (
        "Make room in your inventory: I will throw the rest again.",
        "请在背包里腾点位置，剩下的我再扔一次。",
    ),
    "left_in_chest": (
        "You have no room, so the rest goes into the chest at {place}.",
        "你拿不下了，剩下的我放进 {place} 的箱子。",
    ),
    "in_bed": (
        "I am in bed. The night passes once enough players sleep.",
        "我躺下了，睡觉的人够了天就会亮。",
    ),
    "hunt": ("hunt for {goals}", "打猎获得{goals}"),
    "fill": ("fill {goals}", "装{goals}"),
    "withdraw": ("take {goals} from a chest", "从箱子里取{goals}"),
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
    Stage.HUNTING: "正在打猎",
    Stage.FIGHTING: "正在战斗",
    Stage.FLEEING: "正在撤退",
    Stage.EATING: "正在吃东西",
    Stage.RESTING: "正在休养",
    Stage.FILLING: "正在装桶",
    Stage.HARVESTING: "正在收割",
    Stage.AT_CHEST: "正在用箱子",
    Stage.FOLLOWING: "正在跟随",
    Stage.WAITING: "正在等你",
    Stage.BUILDING: "正在建造",
    Stage.SLEEPING: "正在睡觉",
}
