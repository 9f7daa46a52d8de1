"""What the bot says of the model, the guard and its own snapshot, in English and in Chinese."""

MODEL_SAYINGS: dict[str, tuple[str, str]] = {
    # Whatever the model claims or promises, only a plan does work.
    "model_says": ("[AI] {words} Nothing was done.", "[AI] {words} 什么也没做。"),
    "only_understood": (
        "I understood only this part: {goals}. Shall I get that now, and ignore the rest? (yes/no)",
        "我只听懂了这部分：{goals}。要我不管其余的话，现在就去弄吗？（是/否）",
    ),
    "model_cannot": ("I need the model for that, but {why}.", "这句话要靠模型理解，但{why}。"),
    "model_in_part": (
        "I take only the plain part of that, as {why}.",
        "我只照听懂的部分做，因为{why}。",
    ),
    "model_refused": ("I will not act on that, as {why}.", "这个我不做，因为{why}。"),
    "model_recalled": (
        "I broke off ({job}): I am badly hurt or starving.",
        "我中止了（{job}）：我伤得很重或快饿死了。",
    ),
    # Why a call failed.
    "model_off": ("none is set up", "没有配置模型"),
    "model_key": (
        "its service refused the key (HTTP {status}). Check DEEPSEEK_API_KEY",
        "模型服务拒绝了密钥（HTTP {status}），请检查 DEEPSEEK_API_KEY",
    ),
    "model_balance": (
        "its account's balance is used up (HTTP {status})",
        "模型账户的余额用完了（HTTP {status}）",
    ),
    "model_busy": (
        "its service is busy, and limits the rate of requests (HTTP {status})",
        "模型服务繁忙，请求过多（HTTP {status}）",
    ),
    "model_down": (
        "its service has a server error (HTTP {status})",
        "模型服务出了故障（HTTP {status}）",
    ),
    "model_request": (
        "its service refused the request (HTTP {status}). "
        "Check DEEPSEEK_BASE_URL and DEEPSEEK_MODEL",
        "模型服务拒绝了请求（HTTP {status}），请检查 DEEPSEEK_BASE_URL 和 DEEPSEEK_MODEL",
    ),
    "model_network": ("I cannot connect to its service", "连不上模型服务"),
    "model_timeout": ("it timed out, with no answer in time", "模型超时了，没有及时回答"),
    "model_blank": ("its reply was empty", "模型的回复是空的"),
    "model_cut_off": ("its reply was cut off", "模型的回复被截断了"),
    "model_interrupted": ("its service broke off the reply", "模型服务中断了回复"),
    "model_withheld": ("its service withheld the reply", "模型服务屏蔽了回复"),
    "model_oversized": ("its reply was too long", "模型的回复太长"),
    "model_garbled": (
        "what came back was no model's reply. Check DEEPSEEK_BASE_URL",
        "收到的不是模型的回复，请检查 DEEPSEEK_BASE_URL",
    ),
    "model_task_cap": (
        "this order has had its calls (model_calls_per_task)",
        "这条指令的调用次数用完了（model_calls_per_task）",
    ),
    "model_day_cap": (
        "today's tokens are used up (model_tokens_per_day)",
        "今天的 token 额度用完了（model_tokens_per_day）",
    ),
    "model_ledger": (
        "I cannot count its tokens in model-usage.sqlite, in my data folder",
        "数据目录里的 model-usage.sqlite 无法读写，不能统计用量",
    ),
    # Which check of the guard a draft failed.
    "guard_format": ("the model's reply was not a plan", "模型的回复不是一份计划"),
    "guard_words": ("the model gave no answer that I can vouch for", "模型的回答不可信"),
    "guard_rules": ("I play by survival rules, with no commands", "我只按生存规则玩，不用作弊指令"),
    "guard_actions": ("the model's plan has an action that I lack", "模型的计划里有我不会的动作"),
    "guard_parameters": ("the model's plan is malformed", "模型的计划参数不对"),
    "guard_items": ("the model named an item that does not exist", "模型说的物品不存在"),
    "guard_goal": ("the model's plan is not what you asked for", "模型的计划和你的要求不符"),
    "guard_safety": ("the model's plan would do harm", "模型的计划会造成伤害或破坏"),
    "guard_places": (
        "the model's plan is for a protected, unknown or far place",
        "模型的计划涉及保护区、未知或太远的地方",
    ),
    "guard_stations": ("the model's plan needs a chest that I lack", "模型的计划要用我没有的箱子"),
    "guard_amounts": (
        "the model's plan takes more than I can get, or far too long",
        "模型的计划要的东西我弄不到，或太费时",
    ),
    "guard_needs": ("the model's plan rests on what is not so", "模型的计划前提不成立"),
    # Usage.
    "usage": (
        "Model today: {calls} calls, {tokens} of {most} tokens.",
        "今天调用模型 {calls} 次，用了 {tokens}/{most} token。",
    ),
    "usage_phase": (
        "{phase}: {calls} calls, {prompt} in ({cached} cached), {completion} out, {ms} ms each.",
        "{phase}：{calls} 次，输入 {prompt}（缓存 {cached}），输出 {completion}，平均 {ms} 毫秒。",
    ),
    "usage_off": ("No model is set up, so I have spent nothing.", "没有配置模型，没有任何用量。"),
    "usage_unknown": ("I do not know: {why}.", "我不知道：{why}。"),
    # The snapshot.
    "snapshot": (
        "At {place} in {biome} ({dimension}), {time}. Health {health}/20, food {food}/20, "
        "{free} free slots.",
        "位置 {place}，{biome}（{dimension}），{time}。生命 {health}/20，饱食度 {food}/20，"
        "空格 {free} 个。",
    ),
    "snapshot_day": ("day", "白天"),
    "snapshot_night": ("night", "夜晚"),
    "snapshot_near": ("Near me: {things}.", "附近有：{things}。"),
    "snapshot_cave": ("a cave at {place}", "洞口（{place}）"),
    "snapshot_dangers": ("Dangers: {things}.", "危险：{things}。"),
    "snapshot_water": ("water", "水"),
    "snapshot_lava": ("lava", "岩浆"),
    "snapshot_fire": ("fire", "火"),
    "snapshot_past_mishap": ("where I came to harm", "我出过事的地方"),
    "snapshot_nowhere": ("I am not in a world yet.", "我还没进入世界。"),
}
