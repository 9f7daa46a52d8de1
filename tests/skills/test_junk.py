"""What the bot would build with, and what it would throw out, of what the server gave it."""

from aiplayer.skills.inventory import junk
from tests.support.belongings import scene


def holding(*gifts):
    return scene(*(f"give Bot {gift}" for gift in gifts), "#wait 1").rehearsal.agent.actor


def thrown_out(actor):
    return [actor.inventory.player.slots[slot].key for slot in junk.junk_slots(actor)]


def test_named_and_ordered_blocks_are_neither_built_with_nor_junk():
    actor = holding('dirt[custom_name="Home"] 9', "cobblestone 20", "andesite 5")
    actor.ordered.update(cobblestone=16)
    assert junk.scaffolding(actor) == {"andesite": 5, "cobblestone": 4}
    assert thrown_out(actor) == ["andesite"]


def test_litter_goes_only_when_no_rubble_is_left():
    others = [f"{item} 3" for item in ("flint", "wheat_seeds", "rotten_flesh", "oak_sapling")]
    assert thrown_out(holding(*others, "clay_ball 3", "gravel 3")) == ["gravel"]
    assert thrown_out(holding(*others)) == ["rotten_flesh", "oak_sapling"]
