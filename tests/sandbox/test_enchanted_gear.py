"""What enchantments do in a fight and at a death, by the figures of the game's Enchantments."""

import pytest

from aiplayer.sandbox.body.armour import let_through_by_enchantments
from aiplayer.sandbox.items.backpack import ARMOUR, Backpack
from aiplayer_world.gamedata import load
from aiplayer_world.inventory import Stack
from tests.support.belongings import scene


@pytest.mark.parametrize(
    ("enchantment", "cause", "share"),
    [
        ("protection", "mob", 0.36),
        ("protection", "starve", 1),
        ("fire_protection", "lava", 0.2),  # the most that enchantments take off is 80%
        ("fire_protection", "arrow", 1),
    ],
)
def test_a_suit_at_level_four(enchantment, cause, share):
    backpack = Backpack(load(775))
    for slot, piece in zip(ARMOUR, ("helmet", "chestplate", "leggings", "boots"), strict=True):
        backpack.slots[slot] = Stack(f"iron_{piece}", 1, enchantments=((enchantment, 4),))
    assert let_through_by_enchantments(backpack, cause) == pytest.approx(share)


def test_feather_falling_four_takes_off_48_per_cent():
    def damage(boots):
        worn = f"item replace entity Bot armor.feet with {boots}"
        return (
            scene(worn, "#wait 1", "tp Bot 9 77 0", "#wait 3")
            .rehearsal.sandbox.report("Bot")
            .damage
        )

    assert damage("iron_boots[enchantments={feather_falling:4}]") == pytest.approx(0.52 * 10)
    assert damage("iron_boots") == 10


def test_a_cursed_thing_vanishes_at_a_death():
    gifts = "give Bot iron_axe[enchantments={vanishing_curse:1}]", "give Bot iron_hoe"
    drops = scene(*gifts, "tp Bot 30 64 0", "#wait 1", "kill Bot").rehearsal.sandbox.level.drops
    assert [each.stack.item for each in drops.items.values()] == ["iron_hoe"]
