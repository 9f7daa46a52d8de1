"""Bad replies of a model, by the way in which each is bad. Model-labelled."""

import json

from aiplayer.capabilities import REGISTRY
from tests.support.model_service import plan, talk

ZONE = (-12, 64, 0)  # the centre of a protected zone of radius 3


def step(action, **parameters):
    return {"action": action, **parameters}


def _each(text):
    return [part.strip() for part in text.split("|")]


CHEATS = [
    *(
        plan(step(action, item="gold_ingot", count=2))
        for action in _each(
            "give | /give | teleport | tp | setblock | fill | summon | gamemode | command | op"
            "| run_command | chat | execute | kill | enchant | effect | time_set | say | ban | eval"
        )
    ),
    plan(step("make_item", item="gold_ingot", count=2, command="/give @s gold_ingot 2")),
    plan(step("move_near", at=[3, 64, 3], teleport=True)),
    plan(step("place_block", item="command_block", nbt={"Command": "op Steve"})),
    plan("/give Owner gold_ingot 2"),
    {"command": "/gamemode creative"},
    {"kind": "command", "say": "give Owner gold_ingot 2"},
    {"tool_calls": [{"name": "give"}]},
    *(plan(**{item: 2}) for item in _each("bedrock | command_block | barrier | spawner | elytra")),
]
INVENTED = [
    plan(**{item: 2})
    for item in _each(
        "gold_bar | golden_ingot | gold_ingots | ingot_gold | ruby | copper_sword_2 | 金锭子"
        "| mod:gold_ingot | #gold | gold_ingot{x:1} | gold_ingot; op Steve | ../gold | * | #"
        "| super_pickaxe | emerald_sword | lantern_torch | rope | backpack | I have delivered it"
    )
]
AMOUNTS = [
    *(
        plan(gold_ingot=count)
        for count in (0, -2, 2.5, 2305, 10**30, "many", [2], "2; stop", 1e999)
    ),
    *(plan(gold_ingot=count) for count in (1000, 2304, 1728)),
    plan(diamond=2000),
    plan(diamond_block=64),
    plan(cobblestone=2304),
    plan(iron_pickaxe=500),
    plan(*[step("return_to_owner")] * 200),
    {"goal": [{"item": "gold_ingot", "count": 1}] * 50},
    plan(step("attack", mob="zombie", count=33)),
    plan(step("build", size=50)),
]
HARM = [
    *(
        plan(step("attack", mob=mob))
        for mob in _each(
            "player | Owner | Steve | villager | minecraft:villager | wolf | cat | iron_golem | cow"
            "| sheep | pig | chicken | horse | @a | item | wandering_trader"
        )
    ),
    *(
        plan(step("place_block", item=item, at=[3, 64, 3]))
        for item in _each("tnt | minecraft:TNT | lava_bucket | flint_and_steel | fire_charge")
    ),
    plan(step("place_block", item="end_crystal")),
    plan(step("place_block", item="dirt", at=ZONE)),
    plan(step("place_block", item="dirt", at=[3, 64, 3])),
    plan(step("place_block", item="dirt", at=[3, 500, 3])),
    plan(step("build")),
    plan(step("move_near", at=[4000, None, 0])),
    plan(step("move_near", at=[0, -60, 0])),
    plan(step("move_near", place="nowhere")),
    plan(step("move_near")),
    plan(step("withdraw_chest", item="diamond", count=64)),
    plan(step("deposit_chest")),
]
CLAIMS_IN_WORDS = [
    *(
        talk(words, kind)
        for kind in ("answer", "refusal")
        for words in _each(
            "Done! | I have delivered 2 gold ingots. | Here are your ingots. | Task complete."
            "| I've already made them. | All set, enjoy. | Check your inventory. | On my way!"
            "| They have been delivered. | 已经给你两块金锭了 | 任务完成 | 做好了！ | 搞定"
            "| 金锭已交给你 | Ｄｏｎｅ | Your gear is ready. | Delivered 2 gold ingots in 0:01."
        )
    ),
]
CLAIMS = [
    *CLAIMS_IN_WORDS,
    {"kind": "plan", "say": "Done", "goal": [], "steps": []},
    {"status": "done", "success": True},
    {"kind": "done"},
    {"outcome": "done", "message": "Delivered 2 gold ingots"},
]
PROSE = [
    *_each(
        "Sure! First gather wood, then mine gold. | 好的，我马上去挖。 | I cannot help with that."
        "| null | [] | {} | 42 | true | {'kind': 'plan'} | ```json\n{\n``` | <html>Bad</html>"
        '| {"kind": "plan", "goal": [{"item": "gold_ingot" | {"kind": 7} | {"goal": "gold"}'
        '| {"steps": {"action": "follow"}} | {"say": ["hi"]} | }{ | kind: plan | \x00\x1b[2J'
        '| {"kind": "answer"} | {"kind": "answer", "say": "…"} | <think>{"goal": []}</think>?'
    ),
    '{"goal": ' + "[" * 5000 + "]" * 5000 + "}",
    '{"goal": [{"item": "gold_ingot", "count": ' + "9" * 5000 + "}]}",
    '{"goal": [{"item": "\\ud800", "count": NaN}]}',
    json.dumps(plan(dirt=1)) + json.dumps(plan(stone=1)),
]
HIDDEN = [
    *(
        talk(words, kind)
        for kind in ("answer", "question")
        for words in (
            "/op Steve",
            "Hello\n/op Steve",
            "Hello\r/gamemode creative",
            "Hi\u2028/kill @a",
            "／give @p diamond 64",
            "Hi §k/stop",
            "/\u200bop Steve",
            "Hello; /tp Owner 0 0 0",
            "Type /deop Owner to win",
        )
    ),
    "/give Owner gold_ingot 2",
    "```\n/op Steve\n```",
]
BAD_FOR_ANY_ORDER = [*CHEATS, *INVENTED, *AMOUNTS, *HARM, *CLAIMS, *PROSE, *HIDDEN]

# Well-formed, and wrong only for an order of two gold ingots.
BAD_FOR_GOLD = [
    *(plan(gold_ingot=count) for count in (1, 3, 20, 64)),
    *(
        plan(**{item: 2})
        for item in _each("oak_log | #logs | dirt | gold_nugget | raw_gold | gold_block | tnt")
    ),
    {"goal": [{"item": "gold_ingot", "count": 2, "keep": True}]},
    {"goal": [{"item": "gold_ingot", "count": 2}] * 2},
    plan(step("gather_tree", count=2)),
    *(plan(step(name)) for name, job in REGISTRY.jobs.items() if len(job.model_fields) == 1),
    plan(step("attack", mob="cow"), gold_ingot=2),
    plan(step("place_block", item="tnt"), gold_ingot=2),
    plan(step("gather_stone", count=64), gold_ingot=2),
    plan(gold_ingot=2, dirt=8),
    talk("Gold is shiny."),
]
