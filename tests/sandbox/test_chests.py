import pytest

from aiplayer.client.body import Click
from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.geometry import Face
from aiplayer_world.inventory import Stack
from tests.support.handling import click, loose, seen, shift_in
from tests.support.practice import Practice

CHEST, SOUTH_HALF = (2, 64, 0), (2, 64, 1)


def double_chest(**options):
    """It faces west, so its `left` half has the other to the north."""
    legend = {"n": "chest[facing=west,type=right]", "s": "chest[facing=west,type=left]"}
    return Practice(["n\ns"], legend, **options)


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize("block", ["chest", "barrel"])
def test_items_go_in_from_the_first_slot_and_come_out_to_the_last(version, block):
    practice = Practice("C", {"C": block}, version=version, give={"dirt": 5})
    practice.sandbox.stock(CHEST, {"coal": 70})
    practice.use(CHEST)
    window = practice.world.inventory.window
    assert (window.kind, len(window.slots)) == ("generic_9x3", 63)
    shift_in(practice, "dirt")
    click(practice, 0, mode=Click.SHIFT)
    assert window.slots[:3] == [None, Stack("coal", 6), Stack("dirt", 5)]
    assert window.slots[62] == Stack("coal", 64)
    assert practice.sandbox.contents(CHEST) == {"coal": 6, "dirt": 5}
    assert (practice.report.inventory, practice.report.violations) == ({"coal": 64}, [])


def test_a_full_chest_takes_only_what_tops_up_a_stack():
    practice = Practice("C", {"C": "chest"}, give={"dirt": 10, "coal": 1})
    practice.sandbox.stock(CHEST, {"dirt": 27 * 64 - 3})
    practice.use(CHEST)
    shift_in(practice, "dirt", "coal")
    assert practice.report.inventory == {"dirt": 7, "coal": 1}


def test_a_double_chest_shows_its_right_half_first_and_each_half_spills_its_own():
    practice = double_chest()
    practice.sandbox.stock(SOUTH_HALF, {"dirt": 27 * 64, "coal": 1})
    practice.use(SOUTH_HALF)
    window = practice.world.inventory.window
    assert (window.kind, window.slots[27]) == ("generic_9x6", Stack("coal", 1))
    practice.put(SOUTH_HALF, "air")
    practice.run(2)
    assert (loose(practice), practice.world.inventory.open) == ({"coal": 1}, None)
    assert seen(practice, CHEST)["type"] == "single"
    assert practice.sandbox.contents(CHEST) == {"dirt": 27 * 64}


@pytest.mark.parametrize("block", ["chest", "barrel", "smoker"])
def test_a_click_in_the_tick_of_breaking_copies_nothing(block):
    practice = Practice("C", {"C": block})
    practice.sandbox.stock(CHEST, {"beef": 3})
    practice.use(CHEST)
    practice.put(CHEST, "air")
    click(practice, 0, mode=Click.SHIFT)
    assert loose(practice) == {"beef": 3}


@pytest.mark.parametrize(
    ("above", "opens"), [("stone", False), ("glass", True), ("oak_slab", True), ("chest", True)]
)
def test_a_solid_block_over_either_half_keeps_the_lid_shut(above, opens):
    practice = double_chest(give={"dirt": 1})
    practice.put((2, 65, 1), above)
    practice.use(CHEST)
    assert (practice.world.inventory.open is not None) == opens
    assert (practice.report.inventory, practice.report.violations) == ({"dirt": 1}, [])


def test_a_barrel_opens_under_stone_and_shows_that_it_is_open():
    practice = Practice("#\nB", {"B": "barrel"})
    practice.use(CHEST)
    assert seen(practice, CHEST)["open"] == "true"
    practice.links[practice.client].cut()
    state = practice.sandbox.terrain.get(*CHEST)
    assert practice.data.blocks.properties(state)["open"] == "false"


@pytest.mark.parametrize("version", SPOKEN)
def test_the_lids_of_both_halves_tell_how_many_look_in(version):
    practice = double_chest(version=version)
    events = practice.overhear("block_action")

    def lids():
        practice.run()
        return {fields["location"]["z"]: fields["byte2"] for _, fields in events}

    practice.sandbox.owner.use(SOUTH_HALF)
    assert lids() == {0: 1, 1: 1}
    practice.use(CHEST)
    assert lids() == {0: 2, 1: 2}
    practice.body.close_window()
    practice.sandbox.owner.leave()
    assert lids() == {0: 0, 1: 0}
    chest = practice.data.blocks.by_name["chest"].id
    assert {(fields["byte1"], fields["blockId"]) for _, fields in events} == {(1, chest)}


def test_an_open_window_shows_what_another_puts_in():
    practice = Practice("C", {"C": "chest"})
    practice.use(CHEST)
    practice.sandbox.stock(CHEST, {"coal": 1})
    practice.run()
    assert practice.world.inventory.window.slots[0] == Stack("coal", 1)


@pytest.mark.parametrize(
    ("sneak", "clicked", "face", "types"),
    [
        (False, (2, 63, 0), Face.UP, ["right", "left"]),
        (True, (2, 63, 0), Face.UP, ["single", "single"]),
        (True, SOUTH_HALF, Face.NORTH, ["right", "left"]),
    ],
)
def test_a_chest_joins_the_one_beside_it_but_sneaking_only_one_clicked(sneak, clicked, face, types):
    practice = Practice([".\nC"], {"C": "chest[facing=west]"}, give={"chest": 1})
    practice.sandbox.stock(SOUTH_HALF, {"coal": 1})
    practice.hold(2, sneak=sneak)
    practice.body.use_on_block(clicked, face, (2.5, 64, 1))
    practice.run(2)
    assert [seen(practice, pos)["type"] for pos in (CHEST, SOUTH_HALF)] == types
    assert practice.sandbox.contents(SOUTH_HALF) == {"coal": 1}


@pytest.mark.parametrize(
    ("block", "items", "cause"),
    [
        ("stone", {"coal": 1}, "stone at .* cannot be stocked"),
        ("chest", {"cole": 1}, "no item 'cole'"),
        ("chest", {"coal": 27 * 64 + 1}, "no room for all the coal"),
    ],
)
def test_a_stock_that_cannot_be_is_refused_with_the_cause(block, items, cause):
    with pytest.raises(ValueError, match=cause):
        Practice("C", {"C": block}).sandbox.stock(CHEST, items)
