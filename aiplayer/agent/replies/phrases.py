"""What the bot says of its work, in English and in Chinese."""

from aiplayer.agent.replies.access_phrases import ACCESS_SAYINGS
from aiplayer.agent.replies.effect_phrases import EFFECT_SAYINGS
from aiplayer.agent.replies.goods_phrases import GOODS_SAYINGS
from aiplayer.agent.replies.hazard_phrases import HAZARD_SAYINGS
from aiplayer.agent.replies.land_phrases import LAND_SAYINGS
from aiplayer.agent.replies.model_phrases import MODEL_SAYINGS
from aiplayer.agent.replies.night_phrases import NIGHT_SAYINGS
from aiplayer.agent.replies.plugin_phrases import PLUGIN_SAYINGS
from aiplayer.agent.replies.way_phrases import WAY_SAYINGS
from aiplayer.skills.actor import Stage

Phrase = tuple[str, str]

SAYINGS: dict[str, Phrase] = {
    **ACCESS_SAYINGS,
    **EFFECT_SAYINGS,
    **GOODS_SAYINGS,
    **HAZARD_SAYINGS,
    **LAND_SAYINGS,
    **WAY_SAYINGS,
    **NIGHT_SAYINGS,
    **MODEL_SAYINGS,
    **PLUGIN_SAYINGS,
    "accepted": ("OK: {job}.", "好的：{job}。"),
    "queued": (
        "OK: {job}, with {ahead} ahead in the queue.",
        "好的：{job}，前面还有 {ahead} 件事。",
    ),
    "queue_full": ("I have too many orders waiting.", "排队的事太多了，做完再说吧。"),
    "delivered": ("Delivered {goals} in {time}.", "{goals}已交给你，用时 {time}。"),
    "held": ("Got {goals} in {time}.", "{goals}已到手，用时 {time}。"),
    "done": ("Done: {job}.", "已完成：{job}。"),
    "skill_done": ("Done: {job}.", "完成了：{job}。"),
    "put_away": ("Put {goals} into the chest in {time}.", "{goals}已放进箱子，用时 {time}。"),
    "wear": ("My {item} has {left} of {uses} uses left.", "我的{item}耐久还剩 {left}/{uses}。"),
    "milestone": ("Got {goals}; {count} steps to go.", "{goals}已到手，还剩 {count} 步。"),
    "failed": ("I could not bring {job}. {why}", "没能完成{job}。{why}"),
    "failed_to": ("I could not {job}. {why}", "没能{job}。{why}"),
    "left_undone": ("Then I will not do it.", "那我就不做了。"),
    "stopped": ("Stopped.", "已停下。"),
    "keep_off": (
        "To keep me off a place for good, stand there and say 'protect here'.",
        "想让我以后都别动某个地方，请站在那里说“保护这里”。",
    ),
    "cancelled": ("Cancelled: {job}.", "已取消：{job}。"),
    "nothing_to_cancel": ("I have no such order of yours.", "你没有这样的任务在排队。"),
    "paused": ("Paused. Say 'resume' when I should go on.", "已暂停。说“继续”我就接着做。"),
    "is_paused": (" I am paused.", "现在暂停中。"),
    "resumed": ("Going on: {job}.", "继续：{job}。"),
    "nothing_to_resume": ("I have nothing to go on with.", "没有要继续的事。"),
    "accompanying": (
        "I am following you, at {place}{realm}.",
        "我正跟着你，在 {place}{realm}。",
    ),
    "left_alone": (
        "I do not see you, and am at {place}{realm}. I will follow when I do.",
        "我看不到你，现在在 {place}{realm}，看到你就跟上。",
    ),
    "asleep": ("I am in bed at {place}{realm}.", "我在 {place}{realm} 睡觉。"),
    "realm": (" in {dimension}", "（{dimension}）"),
    "other_dimension": (
        "I am in {dimension} now, at {place}.",
        "我到了{dimension}，现在在 {place}。",
    ),
    "queue": ("My orders: {jobs}.", "任务：{jobs}。"),
    "queue_empty": ("I have no orders.", "现在没有任务。"),
    "plan": ("For {goals}, in about {time}: {steps}.", "{goals}大约要 {time}：{steps}。"),
    "plan_held": ("I already carry {goals}.", "我身上已经有{goals}了。"),
    "more_steps": ("{count} more steps", "还有 {count} 步"),
    "recipe": ("{goals}: {inputs}, at a {item}.", "{goals}：{inputs}，用{item}。"),
    "recipe_by_hand": ("{goals}: {inputs}, with no table.", "{goals}：{inputs}，不用工作台。"),
    "no_recipe": (
        "There is no recipe for {item}: it has to be found.",
        "{item}没有配方，只能去找。",
    ),
    "idle": ("I am idle at {place}{realm}.", "我在 {place}{realm}，现在没事做。"),
    "status": (
        "Task {id}, {job}: {stage}{step}{target}. At {place}{realm}, holding {held}, "
        "{time} so far.",
        "任务 {id}，{job}：{stage}{step}{target}。位置 {place}{realm}，手持：{held}，"
        "已用时 {time}。",
    ),
    "step": (" ({step}, have {have})", "（{step}，现有 {have}）"),
    "target": (", target {place}", "，目标 {place}"),
    "last_failure": (" Last setback: {why}", "上次遇到的问题：{why}"),
    "waiting": (" Orders waiting: {count}.", "后面还有 {count} 件事。"),
    "location": ("I am at {place}{realm}.", "我在 {place}{realm}。"),
    "backpack": ("I carry {items}.", "背包里有：{items}。"),
    "more_kinds": ("{count} more kinds", "另外 {count} 种东西"),
    "nothing": ("nothing", "空"),
    "help": (
        "Ask for items, as in 'make me an iron pickaxe'. Or: come, follow, go to X Y Z, kill a "
        "zombie, place a torch, sleep, build a house. Also: stop, cancel, pause, resume, status, "
        "location, queue, snapshot, backpack [take|put ITEM], recipe ITEM, plan ITEM, "
        "mining start ORE, use this chest, protect here, this is home, memory, usage.",
        "告诉我要什么，比如“帮我挖两块金锭”。"
        "也可以说：过来、跟着我、去 X Y Z、打僵尸、放个火把、睡觉、盖房子。"
        "还有：停、取消、暂停、继续、状态、你在哪、队列、快照、背包、配方 物品、计划 物品、"
        "用这个箱子、保护这里、这里是家、记忆、用量。",
    ),
    "unknown": (
        "I did not understand that. Say 'help' for what I can do.",
        "我没听懂。说“帮助”可以看我会做什么。",
    ),
    "problem": ("I cannot take that order: {problem}.", "这个我做不了（{problem}）。"),
    "suggestions": (" Did you mean {names}?", "你是说{names}吗？"),
    "paired": ("You are my owner now. Say 'help'.", "你现在是我的主人了。说“帮助”看看吧。"),
    "died": ("I died at {place}{aside}. Starting again.", "我死在了 {place}{aside}，重新开始。"),
    "died_idle": ("I died at {place}{aside}.", "我死在了 {place}{aside}。"),
    "salvaged": ("I have fetched my things from {place}.", "我把掉在 {place} 的东西捡回来了。"),
    "left_behind": (
        "It is not safe to fetch my things from {place}, so I go on without them.",
        "去 {place} 捡东西太危险，我不捡了。",
    ),
    "starving": (
        "I am starving and have no food. Please throw me some.",
        "我快饿死了，身上没有吃的，请扔给我一些。",
    ),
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
    "lost_at_portal": (
        "I last saw you in a portal, and do not follow through one. I am waiting at {place}.",
        "最后看到你是在传送门里，我不会跟着穿过去。我在 {place} 等你。",
    ),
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
    "joined_sleepers": (
        "Players are waiting for the night to pass, so I have gone to bed.",
        "有人在等天亮，我也躺下了。",
    ),
    "cannot_join_sleepers": (
        "Players are waiting to sleep, but {cause}. Give me a bed, say 'sleep', or lower the game "
        "rule players_sleeping_percentage (playersSleepingPercentage before 1.21.11).",
        "有人在等着睡觉，但是{cause}。可以给我一张床、对我说“睡觉”，或者调低游戏规则 "
        "players_sleeping_percentage（1.21.11 之前叫 playersSleepingPercentage）。",
    ),
    # Places.
    "chest_allowed": ("I will use the chest at {place}.", "我会用 {place} 的箱子。"),
    "chest_forgotten": ("I will leave the chest at {place} alone.", "我不再动 {place} 的箱子。"),
    "chests_forgotten": ("I will leave all your chests alone.", "你的箱子我都不再动了。"),
    "protected": (
        "I will change no block within {radius} of {place}.",
        "{place} 周围 {radius} 格内的方块我都不会动。",
    ),
    "unprotected": (
        "The zone around {place} is no longer protected.",
        "{place} 周围的保护区已取消。",
    ),
    "still_protected": ("The one around {place} still holds.", "{place} 周围的保护区仍然有效。"),
    "leave_given": (
        "I may take from inside the fence at {place}.",
        "好，{place} 围栏里的我可以用。",
    ),
    "leave_taken": (
        "I will take nothing inside the fence at {place}.",
        "{place} 围栏里的我不会动。",
    ),
    "no_zone": ("{place} is in no protected zone.", "{place} 不在保护区里。"),
    "place_named": ("I will remember {place} as '{name}'.", "记住了，{place} 是“{name}”。"),
    # Memory.
    "memory": ("I remember: {entries}.", "我记得：{entries}。"),
    "memory_kinds": (
        "I remember: {kinds}. Say 'memory KIND' to see one.",
        "我记得：{kinds}。说“memory 类别”可以细看。",
    ),
    "memory_failing": (
        "I cannot save to my memory, so what I learn now may be gone after a restart.",
        "记忆存不进去了，现在记的东西重启后可能会丢。",
    ),
    "unsaved": (
        "I could not save that: my disk may be full. I heed it for now, but it may be gone after "
        "a restart.",
        "这个没存下来，可能是磁盘满了。现在我会照做，但重启后可能就忘了。",
    ),
    "same_world": (
        "This world has the seed of one that I know, but another address or an earlier time. Is "
        "it the same? Say yes, and I go on with your chests and fields ({allowed}) and orders "
        "({orders}).",
        "这个世界的种子和我记得的一样，但地址或时间对不上。是同一个世界吗？"
        "说“是”，我就继续用你的箱子和田地（{allowed} 处），接着做任务（{orders} 件）。",
    ),
    "world_adopted": ("Then all that I remember holds here.", "好，我记得的在这里都算数。"),
    "world_declined": ("Then I will use none of them here.", "好，在这里我都不会用。"),
    "feedback": (
        "Noted for run {id}. 'aiplayer report {id}' packs it for a bug report.",
        "已记在任务 {id} 上。用 aiplayer report {id} 可以打包成报告。",
    ),
    "only_the_record": (
        "That takes the model, but {why}. The record: {record}",
        "这个问题要靠模型回答，但是{why}。记录是：{record}",
    ),
    "unfounded": ("its answer does not rest on the record", "它的回答没有记录作依据"),
    "memory_empty": ("I remember nothing here yet.", "这里我还什么都没记。"),
    "older_entries": ("{count} older ones", "另有 {count} 条更早的"),
    "forgotten": ("Forgotten: {entries}.", "已忘掉：{entries}。"),
    "corrected": ("Corrected: {entries}.", "已改成：{entries}。"),
    # What an action has done.
    "taken": ("I have picked up {goals}.", "收到了{goals}。"),
    "nothing_to_store": ("I carry nothing to put away.", "我身上没有要存的东西。"),
    "placed": ("The {item} is at {place}.", "{item}已放在 {place}。"),
    "site": ("The house will have its door at {place}.", "房子的门会在 {place}。"),
    "built": (
        "The {size} by {size} house is built, in {time}. Its door is at {place}.",
        "{size}×{size} 的房子盖好了，用时 {time}，门在 {place}。",
    ),
    "slain": ("I have killed {count} {mob}.", "已消灭{mob}×{count}。"),
    "arrived": ("I have got to {place}.", "我到 {place} 了。"),
    "slept": ("Good morning.", "早上好。"),
    "following": ("I am following you.", "我跟着你。"),
    "back": ("Here I am.", "我来了。"),
    # What a task is.
    "thinking": ("think over an order", "理解一条指令"),
    "goods": ("{goals}", "{goals}"),
    "all_of": ("all the {items}", "所有的{items}"),
    "things": ("things", "东西"),
    "to_bring": ("bring {goals}", "交给你{goals}"),
    "to_chest": ("put {goals} into the chest", "把{goals}放进箱子"),
    "to_keep": ("get {goals}", "准备{goals}"),
    "to_withdraw_chest": ("take {what} from the chest", "从箱子里取{what}"),
    "to_deposit_chest": ("put {what} into the chest", "把{what}放进箱子"),
    "to_take_from_owner": ("take {what} from you", "收下你的{what}"),
    "to_place_block": ("place the {item}", "放置{item}"),
    "to_build": ("build a {size} by {size} house", "盖一间 {size}×{size} 的房子"),
    "to_attack": ("kill {count} {mob}", "消灭{mob}×{count}"),
    "to_move_near": ("go to {where}", "去 {where}"),
    "to_sleep": ("sleep", "睡觉"),
    "to_follow": ("follow you", "跟着你"),
    "to_return_to_owner": ("come to you", "去找你"),
    # Steps.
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
    Stage.RESTING: "正在休息回血",
    Stage.TIDYING: "正在收拾脚手架",
    Stage.SALVAGING: "正在捡回掉落物",
    Stage.FILLING: "正在装桶",
    Stage.HARVESTING: "正在收割",
    Stage.AT_CHEST: "正在用箱子",
    Stage.FOLLOWING: "正在跟随",
    Stage.WAITING: "正在等你",
    Stage.BUILDING: "正在建造",
    Stage.SLEEPING: "正在睡觉",
}
