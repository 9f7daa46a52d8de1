"""A scenario's commands do what the game's do."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from aiplayer.sandbox.blocks.states import as_text
from aiplayer.sandbox.tally import tally
from aiplayer_world.geometry import Face, direction
from aiplayer_world.inventory import Stack
from aiplayer_world.sight import raycast
from tests.support.practice import Practice
from tests.support.scenarios import run, staged


def state(sandbox, *pos):
    return as_text(sandbox.level.data.blocks, sandbox.terrain.get(*pos))


def dropped(sandbox):
    return sorted(
        (each.stack.item, each.stack.count) for each in sandbox.level.drops.items.values()
    )


def test_the_flat_land():
    sandbox = staged()
    shaft = [sandbox.terrain.name((9, y, -9)) for y in (64, 63, 62, 60, 59, -63)]
    assert shaft == ["air", "grass_block", "dirt", "dirt", "stone", "stone"]
    assert (sandbox.level.spawn, sandbox.mobs()) == ((0.5, 64, 0.5), [])


@pytest.mark.parametrize(
    ("written", "pos"),
    [
        ("~ ~ ~", (100, 64, -50)),
        ("~-1 ~+2 ~.6", (99, 66, -49)),
        ("^1 ^ ^2", (101, 64, -48)),
        ("-0.5 64.9 3.", (-1, 64, 3)),
        ("-20000000 -64 20000000", (-20_000_000, -64, 20_000_000)),
    ],
)
def test_positions(written, pos):
    sandbox = staged(f"setblock {written} gold_block", spawn=(100, -50))
    assert sandbox.terrain.name(pos) == "gold_block"


@pytest.mark.parametrize("seed", range(12))
def test_each_mode_of_fill_sets_the_blocks_that_its_definition_names(seed):
    """Large fills are written a column at a time, and small ones block by block."""
    rng, sandbox, expected = random.Random(seed), staged(), {}
    span = range(-12, 13)
    for _ in range(4):
        one, other = ([rng.choice(span), rng.randint(64, 90), rng.choice(span)] for _ in range(2))
        block = rng.choice(["stone", "glass", "oak_planks"])
        mode = rng.choice(["", "hollow", "outline", "keep", "replace stone", "replace #planks"])
        run(sandbox, "fill {} {} {} {} {} {} {} {}".format(*one, *other, block, mode))
        ends = [sorted(pair) for pair in zip(one, other, strict=True)]
        for pos in product(*(range(low, high + 1) for low, high in ends)):
            old = expected.get(pos, "air")
            shell = any(part in end for part, end in zip(pos, ends, strict=True))
            expected[pos] = {
                "": block,
                "hollow": block if shell else "air",
                "outline": block if shell else old,
                "keep": block if old == "air" else old,
                "replace stone": block if old == "stone" else old,
                "replace #planks": block if old == "oak_planks" else old,
            }[mode]
    for pos in product(span, range(64, 91), span):
        assert sandbox.terrain.name(pos) == expected.get(pos, "air")


def test_a_fill_far_above_the_games_limit_is_taken_and_its_water_flows():
    sandbox = staged("fill -100 20 -100 100 59 100 granite\nfill 16 64 0 47 70 31 water")
    for _ in range(6):
        sandbox.tick()
    assert (state(sandbox, -100, 20, 100), state(sandbox, 15, 64, 9)) == (
        "granite",
        "water[level=1]",
    )


@pytest.mark.parametrize(
    ("mode", "drops"), [("", []), ("destroy", [("chest", 1), ("coal", 5), ("cobblestone", 1)])]
)
def test_only_destroy_drops_what_stood_there(mode, drops):
    chest = 'setblock 9 64 0 chest{Items:[{Slot:3b,id:"minecraft:coal",Count:5b}]}'
    scene = f"setblock 9 64 0 chest\n{chest}\nsetblock 9 65 0 stone"
    assert dropped(staged(f"{scene}\nfill 9 64 0 9 66 0 glass {mode}")) == drops


def test_blocks_join_up_and_halves_stay_as_they_were_set():
    sandbox = staged("""
        fill 3 64 0 5 64 0 oak_fence
        setblock 3 64 3 oak_door[half=lower]
        setblock 3 65 3 oak_door[half=upper]
        setblock 6 64 6 red_bed
        setblock 3 64 9 chest
        setblock 4 64 9 chest
        setblock 7 64 9 chest[type=left]
        setblock 8 64 9 chest[type=right]
        item replace block 8 64 9 container.26 with minecraft:ender_pearl 16
    """)
    fence = "oak_fence[east=true,north=false,south=false,waterlogged=false,west=true]"
    assert (state(sandbox, 4, 64, 0), dropped(sandbox)) == (fence, [])
    assert [sandbox.terrain.name(p) for p in ((3, 65, 3), (6, 64, 6))] == ["oak_door", "red_bed"]
    assert [len(sandbox.level.containers.halves((x, 64, 9))) for x in (3, 7)] == [1, 2]
    sandbox.enrol("Bot")
    held = {"3 64 9": {}, "4 64 9": {}, "7 64 9": {}, "8 64 9": {"ender_pearl": 16}}
    assert tally(sandbox, "Bot")["containers"] == held
    run(sandbox, "setblock 3 63 3 air")
    sandbox.tick()
    assert (state(sandbox, 3, 65, 3), dropped(sandbox)) == ("air", [("oak_door", 1)])


def test_a_furnace_that_is_stocked_smelts():
    sandbox = staged("""
        setblock 2 64 0 furnace
        item replace block 2 64 0 container.0 with raw_iron 2
        item replace block 2 64 0 container.1 with coal
    """)
    for _ in range(200):
        sandbox.tick()
    assert sandbox.contents((2, 64, 0)) == {"raw_iron": 1, "iron_ingot": 1}


def test_give_fills_the_backpack_and_drops_the_rest_and_clear_takes_back():
    sandbox = staged("tp Owner 9 64 9\ngive Bot dirt 2310")
    backpack = sandbox.player("Bot").backpack
    assert (backpack.counts(), dropped(sandbox)) == ({"dirt": 2304}, [("dirt", 6)])
    run(sandbox, "kill @e[type=item]\nclear Bot #dirt 2300\ngive @a stick\nclear Bot dirt 1")
    assert (backpack.counts(), dropped(sandbox)) == ({"dirt": 3, "stick": 1}, [])
    run(sandbox, "clear Bot")
    assert (backpack.counts(), sandbox.owner.backpack.counts()) == ({}, {"stick": 1})


@pytest.mark.parametrize(
    ("slot", "index"),
    {
        "weapon": 36,
        "weapon.offhand": 45,
        "armor.head": 5,
        "armor.feet": 8,
        "hotbar.8": 44,
        "inventory.0": 9,
        "container.0": 36,
        "container.35": 35,
    }.items(),
)
def test_a_players_slots_by_their_names(slot, index):
    sandbox = staged(f"item replace entity Bot {slot} with torch 7")
    assert sandbox.player("Bot").backpack.slots[index] == Stack("torch", 7)


def test_summon_takes_the_usual_tags_in_old_and_new_spellings():
    sandbox = staged("""
        summon minecraft:sheep 4 64 0 {CustomName:'{"text":"Dolly"}',Color:14b,Age:-24000}
        summon cow 5.25 64 0 {CustomName:"Daisy",Health:3.0f,NoAI:1b,Tags:["a"]}
        summon wolf 6 64 0 {Owner:[I;1,2,3,4]}
    """)
    sheep, cow, wolf = sandbox.mobs()
    assert (sheep.name, sheep.colour, sheep.baby, wolf.tame) == ("Dolly", "red", True, True)
    assert (cow.name, cow.health, cow.baby, cow.position) == ("Daisy", 3, False, (5.25, 64, 0.5))


@pytest.mark.parametrize(
    ("selector", "left"),
    [
        ("@e[type=cow]", {"pig": 1}),
        ("@e[type=!player,type=!minecraft:cow]", {"cow": 2}),
        ("@e[type=cow,limit=1,sort=nearest]", {"cow": 1, "pig": 1}),
        ("@e[type=!player,distance=..10]", {"cow": 1}),
        ('@e[name="Far one"]', {"cow": 1, "pig": 1}),
    ],
)
def test_selectors(selector, left):
    herd = 'summon cow 3 64 0\nsummon cow 20 64 0 {CustomName:"Far one"}\nsummon pig 5 64 0'
    sandbox = staged(f"{herd}\nkill {selector}")
    assert Counter(mob.kind for mob in sandbox.mobs() if mob.alive) == left


def test_tp_in_its_forms():
    sandbox = staged("setblock 8 64 3 chest\ntp Owner 5 64 5.25 facing 8 64 3\ntp Bot Owner")
    owner, bot = sandbox.owner.motion, sandbox.player("Bot").motion
    assert owner.position == bot.position == (5.5, 64, 5.25)
    assert raycast(sandbox.terrain, owner.eye, direction(owner.yaw, owner.pitch), 5).pos == (
        8,
        64,
        3,
    )
    run(sandbox, "teleport @p ~ ~1 ~ 270 -10\ntp Bot 0 65 9 facing entity Owner eyes")
    assert (owner.position, owner.yaw, owner.pitch) == ((0.5, 65, 0.5), -90, -10)
    assert math.dist(direction(bot.yaw, bot.pitch), (0, 0, -1)) < 1e-6


@pytest.mark.parametrize(
    ("line", "ticks"),
    {"set night": 13000, "set noon": 6000, "set 0.5d": 12000, "set 7": 7, "add 5s": 1100}.items(),
)
def test_time(line, ticks):
    assert staged(f"time {line}").time_of_day == ticks + 1


def test_changes_are_net_and_a_gate_counts_only_while_it_is_left_open():
    practice = Practice(give={"dirt": 1})
    run(practice.sandbox, "setblock 0 64 2 oak_fence_gate[facing=north]\nsetblock -2 64 0 poppy")
    practice.run()
    practice.use((2, 63, 0), Face.UP)
    practice.dig((2, 64, 0))
    practice.dig((-2, 64, 0))
    practice.use((0, 64, 2))
    poppy, (*_, before, after) = tally(practice.sandbox, "Bot")["changes"]
    assert poppy == [-2, 64, 0, "poppy", "air"]
    assert "open=false" in before and "open=true" in after
    practice.use((0, 64, 2))
    assert tally(practice.sandbox, "Bot")["changes"] == [poppy]
