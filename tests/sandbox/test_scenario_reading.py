"""Scenario files as people write and save them, and the errors that name a line."""

import random
import re

import pytest

from aiplayer.sandbox.scenario.steps import ScenarioError, Wait, Whisper, read_file, read_steps
from tests.support.scenarios import run, staged

SWORD = 'iron_sword[enchantments={sharpness:5,unbreaking:3},damage=7,custom_name="Ｓting, Jr."]'


@pytest.fixture(scope="module")
def sandbox():
    return staged()


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
@pytest.mark.parametrize(
    "line",
    [
        f"give Bot {SWORD} 1",
        "/minecraft:give bot minecraft:iron_sword[damage=7, custom_name='\"Ｓting, Jr.\"',"
        ' minecraft:enchantments={levels:{"minecraft:unbreaking":3, "minecraft:sharpness":5}}]',
        'GIVE\tBot  Iron_Sword{Damage:7,display:{Name:\'{"text":"Ｓting, Jr.","bold":true}\'},'
        'Enchantments:[{id:"sharpness",lvl:5s},{id:"minecraft:unbreaking",lvl:3s}]}',
        "ｇｉｖｅ　Ｂｏｔ　iron_sword［damage＝７，enchantments＝｛sharpness：5，unbreaking：3｝，"
        "custom_name＝“Ｓting, Jr.”］　１",
        " give Bot iron_sword[damage=7,\\\r\n  enchantments={minecraft:sharpness:5,unbreaking:3,},"
        '\\\n custom_name={text:"\\uff33ting, ",extra:["Jr."]}]',
    ],
)
def test_one_item_in_each_way_of_writing_it(line, version):
    assert staged(line, version).player("Bot").backpack.held.key == SWORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(sandbox, tmp_path, encoding, newline):
    text = newline.join(["# 注释", "", "tell Bot 给我，Dirt ", "#wait 2", ""])
    (path := tmp_path / "a.mcfunction").write_bytes(text.encode(encoding))
    assert read_steps(read_file(path), sandbox) == [Whisper("给我，Dirt"), Wait(40)]


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("#wait", [Wait()]),
        ("# Wait", [Wait()]),
        ("#wait 0", [Wait(0)]),
        ("#wait 1.5 # for the throw", [Wait(30)]),
        ("#wait 3 seconds", [Wait(60)]),
        ("# wait 10t", [Wait(10)]),
        ("# wait for the cows", []),
        ("#waiting", []),
        ("# ends with \\\n#wait", [Wait()]),
    ],
)
def test_waits_and_comments(sandbox, line, steps):
    assert read_steps(line, sandbox) == steps


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("execute run say hi", "unknown command 'say'"),
        ("execute as Bot run kill @s", "unknown form of execute 'as'; there is in, run"),
        ("execute in nether run kill @s", "there is overworld, the_nether, the_end"),
        ("execute in the_end", "expected form of execute"),
        ("execute in the_nether run setblock 0 -1 0 stone", "y must be from 0 to 255"),
        ("setblock 0 64 0 stoen", "unknown block 'stoen'; did you mean stone"),
        ("setblock 0 64 0", "expected a block"),
        ("setblock 0 64 stone", "expected a coordinate, not 'stone'"),
        ("setblock 0 320 0 stone", "y must be from -64 to 319, not 320"),
        ("setblock 30000000 64 0 stone", "beyond the world border"),
        ("setblock 0 64 0 wheat[age=8]", "unknown age '8'"),
        ("setblock 0 64 0 wheat[ripe=true]", "wheat has no property 'ripe', only age"),
        ("setblock 0 64 0 chest[facing=east", "expected a comma or ]"),
        ("setblock 0 64 0 stone hollow", "unknown mode 'hollow'"),
        ("fill 0 0 0 256 256 256 stone", "16,974,593 blocks, and the most is 16,777,216"),
        ("fill 0 0 0 99999 0 0 stone", "at most 4,096 chunks"),
        ("fill 0 0 0 99 9 99 air destroy", "the most is 32,768"),
        ("give Alice dirt", "unknown player 'alice'; there is bot, owner"),
        ("give @r dirt", "@r could be anyone"),
        ("give @e dirt", "only players"),
        ("give Bot dirt 0", "the count must be a whole number from 1 to 6400, not '0'"),
        ("give Bot dirt 1.000", "whole number"),
        ("give Bot dirt 1 0", "unexpected '0'"),
        ("give Bot stick[damage=5]", "stick's damage must be a whole number from 0 to 0"),
        ("give Bot bow[enchantments={pwer:1}]", "unknown enchantment 'pwer'; did you mean power"),
        ("give Bot bow[trim={}]", "unknown component 'trim'"),
        ('give Bot bow[custom_name="Bow]', "is never closed"),
        ("give Bot bow[lore=" + "[" * 99, "nested deeper than 32"),
        ("item replace entity Bot hotbar.9 with dirt", "unknown slot 'hotbar.9'"),
        ("item replace block 0 64 0 container.0 with egg 17", "from 1 to 16"),
        ("summon zombie", "no zombie on peaceful"),
        ("summon dragon 0 64 0", "the sandbox has no 'dragon', only cow"),
        ("summon item 0 64 0", "say which item"),
        ("effect give Bot hast", "did you mean haste"),
        ("time set dusk", "expected a time"),
        ("msg Owner hello", "only Bot takes whispers"),
        ("msg Bot", "1 to 256 characters"),
        ("#wait five", "expected a time from 0 up, not 'five'"),
        ("#wait -1", "expected a time"),
        ("#wait 5 minutes", "unexpected 'minutes'"),
        ("msg Bot " + "a" * 40_000, "at most 32,500 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_its_line_before_anything_is_done(sandbox, line, words):
    with pytest.raises(ScenarioError, match=f"^line 3: .*{re.escape(words)}"):
        run(sandbox, f"setblock 5 64 5 stone\n\n{line}")
    assert sandbox.terrain.name((5, 64, 5)) == "air"


def test_a_mangled_line_is_played_or_refused_but_never_crashes():
    lines = [
        f"give Bot {SWORD} 1",
        'give @a bow{display:{Lore:["a"]},Unbreakable:1b,Enchantments:[{id:"power",lvl:1}]}',
        'setblock ~2 ~ 0 chest[facing=east]{Items:[{Slot:1b,id:"egg",count:2,components:{}}]} keep',
        "fill 1 64 1 3 66 3 glass replace #logs[axis=y]",
        'summon sheep 4 64 0 {CustomName:{text:"a",extra:[1]},Color:3,Health:2f,Age:-1}',
        'summon item 4 64 0 {Item:{id:"egg"},PickupDelay:9}',
        "tp @e[type=sheep,limit=1,distance=1..9] 1.5 64 2 facing entity Bot eyes",
        "item replace entity Bot hotbar.1 with dirt 5",
        "effect give Bot speed 5 1 true",
        "time add 1.5s",
    ]
    rng, sandbox, refused = random.Random(0), staged(), 0
    pieces = [re.findall(r"\w+|.", line) for line in lines]
    for _ in range(1500):
        parts = list(rng.choice(pieces))
        at = rng.randrange(len(parts))
        parts[at : at + rng.randrange(3)] = rng.choices(rng.choice(pieces), k=rng.randrange(3))
        try:
            run(sandbox, "".join(parts))
        except ScenarioError:
            refused += 1
    assert 500 < refused < 1400
