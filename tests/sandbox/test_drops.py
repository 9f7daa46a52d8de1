import pytest

from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import Stack
from tests.support.practice import Practice


def lay(practice, position, stack=None, delay=0):
    stack = stack or Stack("dirt", 1)
    return practice.sandbox.level.drops.add(position, stack, (0, 0, 0), delay)


@pytest.mark.parametrize(
    ("position", "taken"),
    # 0.3 of player, 1 of reach and 0.125 of item sideways; 1.8 and 0.5 upwards.
    [((1.92, 64, 1.92), True), ((1.93, 64, 0.5), False), ((0.5, 66.33, 0.5), True)],
)
def test_the_pickup_box(position, taken):
    practice = Practice(owner=None)
    lay(practice, position)
    practice.run()
    assert practice.world.inventory.count("dirt") == taken


def test_a_blocks_drop_waits_ten_ticks():
    practice = Practice(owner=None)
    practice.sandbox.level.drops.pop((0.5, 64.5, 0.5), Stack("dirt", 1))
    assert practice.until(lambda: practice.report.inventory) == 10


@pytest.mark.parametrize("version", SPOKEN)
def test_a_throw_carries_three_blocks_and_the_owner_takes_it_after_two_seconds(version):
    practice, collected = Practice(version=version, give={"gold_ingot": 2}), []
    practice.client.events.collected.append(lambda item, by: collected.append(by))
    practice.sandbox.owner.move_to((3.5, 64, 0.5))
    practice.hold(1)
    practice.body.drop_held(whole=True)
    assert practice.until(lambda: practice.report.delivered) == 40
    assert (practice.report.delivered, practice.report.inventory) == ({"gold_ingot": 2}, {})
    assert collected == [practice.world.player("Owner").id]


@pytest.mark.parametrize("version", SPOKEN)
def test_a_client_hears_of_a_falling_item_seldom_but_ends_up_right(version):
    practice = Practice(version=version)
    updates = practice.overhear("rel_entity_move", "sync_entity_position", "entity_teleport")
    item = lay(practice, (5.5, 90, 0.5))
    practice.run(100)
    assert practice.world.drops()[0].position == item.position == pytest.approx((5.5, 64, 0.5))
    assert 2 <= len(updates) <= 4


def test_like_items_merge_up_to_a_stack():
    practice = Practice()
    for stack in (Stack("dirt", 40), Stack("dirt", 20), Stack("dirt", 10), Stack("sand", 1)):
        lay(practice, (5.5, 64, 0.5), stack)
    practice.run(41)
    assert sorted(drop.item.count for drop in practice.world.drops()) == [1, 10, 60]


def test_lava_burns_all_but_netherite():
    practice = Practice("#.#", {".": "lava"})
    lay(practice, (3.5, 65, 0.5))
    lay(practice, (3.5, 65, 0.5), Stack("netherite_ingot", 1))
    practice.run(10)
    assert [drop.item.item for drop in practice.world.drops()] == ["netherite_ingot"]


def test_an_item_floats_up_through_water():
    practice = Practice(["###\n#~#\n###"] * 3)
    item = lay(practice, (3.5, 64, 1.5))
    practice.run(250)
    assert 66.3 < item.position[1] < 67


def test_an_item_falls_when_its_floor_goes_and_is_pushed_out_of_a_block():
    practice = Practice("#")
    item = lay(practice, (2.5, 65, 0.5))
    practice.run(10)
    practice.put((2, 64, 0), "air")
    practice.run(20)
    assert item.position[1] == pytest.approx(64)
    practice.put((2, 64, 0), "stone")
    practice.run(20)
    assert practice.block(tuple(int(part // 1) for part in item.position)) == "air"


def test_a_full_inventory_takes_what_fits():
    practice = Practice(owner=None, give={"dirt": 36 * 64 - 2})
    lay(practice, (0.5, 64, 0.5), Stack("dirt", 5))
    practice.run(2)
    assert [drop.item.count for drop in practice.world.drops()] == [3]


def test_an_item_lasts_five_minutes():
    practice = Practice()
    lay(practice, (5.5, 64, 0.5)).age = 5990
    practice.run()
    assert practice.until(lambda: not practice.world.drops()) == 9


def test_what_was_mined_and_what_nobody_picked_up_are_counted():
    practice = Practice("#.#", {".": "lava"}, owner=None, give={"dirt": 36 * 64 - 2})
    drops = practice.sandbox.level.drops
    drops.pop((0.5, 64.5, 0.5), Stack("dirt", 5))
    drops.pop((3.5, 64.5, 0.5), Stack("diamond", 2))
    drops.spill((9.5, 64.5, 9.5), Stack("coal", 4))
    practice.run(20)
    assert drops.mined == {"dirt": 5, "diamond": 2}
    assert drops.unclaimed == {"dirt": 3, "diamond": 2, "coal": 4}
