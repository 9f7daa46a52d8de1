"""Enchanted, worn and named items on the wire and on their travels, and what enchantments do."""

import pytest

from aiplayer.client.body import Click
from aiplayer.sandbox.items.backpack import ARMOUR, Backpack
from aiplayer.sandbox.server import SPOKEN
from aiplayer.sandbox.tally import tally
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import OFF_HAND, Stack
from tests.support.handling import click
from tests.support.practice import Practice
from tests.support.scenarios import run

CHEST = STONE = (2, 64, 0)
PICKAXE = 'diamond_pickaxe[enchantments={efficiency:5,mending:1},damage=1400,custom_name="镐"]'


def practice_with(text, *drawing, **options):
    practice = Practice(*drawing, **options)
    run(practice.sandbox, text)
    practice.run(2)
    return practice


@pytest.mark.parametrize("version", [*SPOKEN, "26.2"])
def test_components_last_through_a_chest_the_off_hand_a_throw_and_a_pickup(version):
    stock = f"item replace block 2 64 0 container.4 with {PICKAXE}\ntp Owner 0 64 3"
    practice = practice_with(stock, "C", {"C": "chest"}, version=version)
    seen = Stack("diamond_pickaxe", 1, 1400, (("efficiency", 5), ("mending", 1)), name="镐")
    practice.use(CHEST)
    assert practice.world.inventory.open.slots[4] == seen
    click(practice, 4, 54)
    practice.body.close_window()
    swap = {"status": 6, "location": dict.fromkeys("xyz", 0), "face": 0, "sequence": 0}
    for slot in (OFF_HAND, 36):
        practice.client.send("block_dig", swap)
        practice.run(2)
        assert practice.world.inventory.player.slots[slot] == seen
    practice.hold(1, yaw=0)
    practice.body.drop_held(whole=True)
    practice.run(60)
    result = tally(practice.sandbox, "Bot")
    assert (result["delivered_stacks"], result["violations"]) == ([PICKAXE], [])


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize(
    "components",
    ["unbreakable={}", 'lore=["a","b"]', 'item_name="X"', "stored_enchantments={mending:1}"],
)
def test_the_client_can_read_each_component(version, components):
    practice = practice_with(f"give Bot shears[{components},repair_cost=3]", version=version)
    held = practice.world.inventory.held
    assert (held.item, held.repair_cost, held.plain) == ("shears", 3, False)


def test_items_merge_only_with_those_of_the_same_name():
    names = ['[custom_name="A"]', '[custom_name="B"]', "", '[custom_name="A"]']
    practice = practice_with("tp Owner 9 64 9" + "".join(f"\ngive Bot egg{n}" for n in names))
    click(practice, 36, 37, 38, mode=Click.SHIFT)
    assert [stack.count for stack in practice.world.inventory.player.slots if stack] == [2, 1, 1]
    for stack in practice.sandbox.player("Bot").backpack.clear():
        practice.sandbox.level.drops.stage((5.5, 64, 0.5), stack)
    practice.run(90)
    assert len(practice.sandbox.level.drops.items) == 3


# Ticks for stone, hardness 1.5, with an iron pickaxe of speed 6: 45 over the speed, rounded up.
@pytest.mark.parametrize(
    ("line", "ticks"),
    [
        ("", 8),
        ("enchant Bot efficiency 3", 3),  # 6 + 10
        ("effect give Bot haste 60 1", 6),  # 6 * 1.4
        ("effect give Bot mining_fatigue 60 0", 25),  # 6 * 0.3
        ("effect give Bot mining_fatigue 60 1", 84),  # 6 * 0.09
    ],
)
@pytest.mark.parametrize("early", [0, 1])
def test_the_referee_times_a_dig_by_enchantments_and_effects(line, ticks, early):
    practice = practice_with(f"give Bot iron_pickaxe\n{line}", "#")
    practice.run(61)  # Until then, the client may not have heard of an effect.
    practice.dig(STONE, ticks - early)
    assert practice.rules_broken == ({"dig_early"} if early else set())
    assert early or practice.block(STONE) == "air"


@pytest.mark.parametrize(
    ("item", "level", "share"),
    [("netherite_axe", 1, 1 / 2), ("netherite_axe", 3, 1 / 4), ("netherite_chestplate", 3, 0.7)],
)
def test_unbreaking_saves_its_share_of_the_wear(item, level, share):
    backpack = Backpack(load(775))
    backpack.slots[ARMOUR[1]] = Stack(item, 1, 0, (("unbreaking", level),))
    for _ in range(400):
        backpack.wear(ARMOUR[1], 1)
    assert backpack.slots[ARMOUR[1]].damage == pytest.approx(400 * share, abs=25)


def test_what_is_unbreakable_does_not_wear():
    practice = practice_with("give Bot iron_pickaxe[unbreakable={},damage=249]", "#")
    practice.dig(STONE)
    assert (practice.block(STONE), practice.world.inventory.held.damage) == ("air", 249)
