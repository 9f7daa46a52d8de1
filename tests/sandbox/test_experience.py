"""Experience, levels and Mending: against the game's figures, its recipes and stock mineflayer."""

from random import Random

import pytest
import pytest_twisted

from aiplayer.sandbox.experience import rewards
from aiplayer.sandbox.experience.points import Experience, mend
from aiplayer.sandbox.items.backpack import Backpack
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import HEAD, OFF_HAND, Stack
from tests.support.belongings import scene
from tests.support.mineflayer import play
from tests.support.scenarios import staged
from tests.support.vanilla import Vanilla

DATA = load(775)


def mending(item, damage):
    return Stack(item, 1, damage, enchantments=(("mending", 1),))


@pytest.mark.parametrize(("total", "level"), [(6, 0), (7, 1), (315, 15), (1394, 29), (1395, 30)])
def test_levels_come_at_the_games_totals(total, level):
    earned = Experience()
    earned.gain(total)
    assert earned.level == level


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_smelting_earns_what_the_games_recipes_say(shared, version):
    recipes = [
        each for each in Vanilla(shared, version).read("recipes").values() if "experience" in each
    ]
    results = [it["result"] if version == "1.20.1" else it["result"]["id"] for it in recipes]
    assert len(recipes) > 100
    assert list(map(rewards.per_smelt, results)) == [each["experience"] for each in recipes]


@pytest.mark.parametrize(
    ("block", "tool", "points"),
    [
        ("deepslate_diamond_ore", Stack("iron_pickaxe", 1), {3, 4, 5, 6, 7}),
        ("diamond_ore", Stack("stone_pickaxe", 1), {0}),
        ("diamond_ore", Stack("iron_pickaxe", 1, enchantments=(("silk_touch", 1),)), {0}),
        ("iron_ore", Stack("iron_pickaxe", 1), {0}),
    ],
)
def test_only_ore_that_breaks_into_its_drop_earns(block, tool, points):
    rng = Random(0)
    assert {rewards.for_block(DATA, block, tool, rng) for _ in range(100)} == points


@pytest.mark.parametrize("seed", range(20))
def test_mending_repairs_what_is_held_or_worn_at_two_uses_a_point(seed):
    rng, backpack, slots = Random(seed), Backpack(DATA), (36, OFF_HAND, HEAD)
    for slot, item in zip(slots, ("iron_pickaxe", "shield", "iron_helmet"), strict=True):
        backpack.slots[slot] = mending(item, 2 * rng.randrange(8))
    backpack.slots[37] = packed = mending("iron_axe", 50)
    damage, points = sum(backpack.slots[slot].damage for slot in slots), rng.randrange(1, 25)
    assert mend(backpack, points, rng) == max(points - damage // 2, 0)
    assert sum(backpack.slots[slot].damage for slot in slots) == max(damage - 2 * points, 0)
    assert backpack.slots[37] == packed


@pytest.mark.parametrize(("levels", "dropped"), [(3, 21), (40, 100)])
def test_a_death_takes_all_levels_and_leaves_a_few_points(levels, dropped):
    result = scene(
        f"xp add Bot {levels} levels", "tp Bot 30 64 0", "#wait 1", "kill Bot", "#wait 1"
    )
    sandbox = result.rehearsal.sandbox
    assert sum(orb.value for orb in sandbox.level.drops.orbs.present.values()) == dropped
    assert sandbox.player("Bot").experience.level == 0


SCENE = """
    tp Owner 20 64 0
    xp add Bot 6
    give Bot iron_pickaxe
    give Bot netherite_axe
    give Bot bread
    give Bot dirt
    give Bot golden_pickaxe[enchantments={mending:1},damage=9]
    setblock 1 64 0 diamond_ore
    summon cow -1 64 0 {NoAI:1b}
    setblock 0 64 2 blast_furnace
    item replace block 0 64 2 container.0 with raw_gold 2
    item replace block 0 64 2 container.1 with coal 1
"""


@pytest.mark.peer
@pytest.mark.parametrize("name", ["1.20.1", "26.1"])
@pytest_twisted.ensureDeferred
async def test_mineflayer_earns_mends_and_uses_its_off_hand(node, name):
    sandbox = staged(SCENE, name, view_distance=2, difficulty="easy")
    sandbox.player("Bot").hunger.food = 10
    seen = await play(node, "mineflayer_earns.js", sandbox, lambda _: None, "Bot")
    assert (3 <= seen.pop("ore") <= 7, 1 <= seen.pop("cow") <= 3) == (True, True)
    assert seen == {
        "levelAtFirst": 0,
        "fed": 5,
        "placed": "dirt",
        "furnace": 0,  # its two points went into the pickaxe
        "damage": 5,
        "level": sandbox.player("Bot").experience.level,
    }
    assert seen["level"] in (1, 2)
