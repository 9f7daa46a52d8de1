"""Shulker boxes, by the game's rules."""

from aiplayer.sandbox.items.components import contents_of
from aiplayer.sandbox.items.slots import spread
from aiplayer_world.inventory import Stack
from tests.support.scenarios import run, staged

BOX = "setblock 5 64 5 shulker_box\nitem replace block 5 64 5 container.1 with coal 9"


def test_a_destroyed_box_drops_as_one_item_with_its_contents():
    sandbox = staged(BOX)
    run(sandbox, "setblock 5 64 5 air destroy")
    [drop] = sandbox.level.drops.items.values()
    assert (drop.stack.item, contents_of(drop.stack)) == ("shulker_box", (None, Stack("coal", 9)))


def test_no_box_goes_into_another():
    slots = staged(BOX).level.containers.slots((5, 64, 5))
    assert spread(Stack("red_shulker_box", 1), slots) == Stack("red_shulker_box", 1)
    assert spread(Stack("chest", 1), slots) is None


def test_a_command_gives_a_box_with_contents():
    sandbox = staged('give Owner shulker_box[container=[{slot:1,item:{id:"coal",count:9}}]]')
    [box] = filter(None, sandbox.owner.backpack.slots)
    assert contents_of(box) == (None, Stack("coal", 9))
