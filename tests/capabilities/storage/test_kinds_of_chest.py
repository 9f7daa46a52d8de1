"""Trapped chests, ender chests and shulker boxes."""

import pytest

from aiplayer_world.inventory import Stack
from tests.support.scenarios import play as play_on_flat_land

DEPOSIT = "give Bot coal 9\nmsg Bot use the chest at 3 64 0\n#wait\nmsg Bot put 5 coal in the chest"


def play(text, **options):
    return play_on_flat_land(text, None, view_distance=2, **options)


def in_ender_chest(played):
    return [*filter(None, played.rehearsal.sandbox.player("Bot").backpack.ender_chest)]


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
@pytest.mark.parametrize("block", ["trapped_chest", "lime_shulker_box[facing=west]"])
def test_goods_go_in_and_come_out(block, version):
    text = f"setblock 3 64 0 {block}\n{DEPOSIT}\n#wait\nmsg Bot take 2 coal from the chest"
    played = play(text, version=version)
    assert (played["containers"], played["delivered"]) == ({"3 64 0": {"coal": 3}}, {"coal": 2})
    assert (played["changes"], played["violations"]) == ([], [])


def test_a_box_whose_lid_has_no_room_is_left_alone():
    played = play(f"setblock 3 64 0 shulker_box\nsetblock 3 65 0 glass\n{DEPOSIT}")
    assert (played["inventory"], played["changes"]) == ({"coal": 9}, [])
    assert "locked or blocked" in played.said


def test_a_full_box_is_stored_whole_but_in_no_other_box():
    played = play("""
        setblock 3 64 0 shulker_box
        setblock 5 64 0 chest
        give Bot red_shulker_box[container=[{slot:4,item:{id:"diamond",count:7}}]]
        msg Bot use the shulker box at 3 64 0
        #wait
        msg Bot store everything
    """)
    assert "cannot hold another" in played.said
    played = played.then("msg Bot use the chest at 5 64 0\n#wait\nmsg Bot store everything")
    assert played["containers"] == {"3 64 0": {}, "5 64 0": {"red_shulker_box": 1}}


def test_an_ender_chest_is_used_when_named_and_the_owner_is_told():
    played = play(f"""
        setblock 1 64 2 ender_chest
        setblock -6 64 0 ender_chest
        setblock 3 64 0 chest
        msg Bot use the ender chest at 1 64 2
        msg Bot use the ender chest at -6 64 0
        {DEPOSIT}
    """)
    assert (played["containers"], in_ender_chest(played)) == ({"3 64 0": {"coal": 5}}, [])
    played = played.then("msg Bot 把煤放进末影箱")
    assert in_ender_chest(played) == [Stack("coal", 4)]
    assert "你拿不到" in played.said
    played = played.then("msg Bot plan 13 coal")
    assert "take 13" not in played.said  # the two hold the same four
    played = played.then("setblock 1 64 2 air\nmsg Bot take the coal from the ender chest")
    assert (played["delivered"], played["containers"]) == ({"coal": 4}, {"3 64 0": {"coal": 5}})


def test_a_wired_chest_has_to_be_pointed_out():
    wired = "tp Owner 0 64 0 facing 0 64 -9\nsetblock 3 64 0 trapped_chest\nsetblock 3 63 1 piston"
    played = play(f"{wired}\nmsg Bot use this chest")
    assert "I see no chest" in played.said
    played = played.then(DEPOSIT)
    assert "will work the redstone" in played.said
    assert played["containers"] == {"3 64 0": {"coal": 5}}


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_chest_over_tnt_is_never_opened(when):
    lines = ["setblock 3 64 0 trapped_chest", *DEPOSIT.splitlines()]
    lines.insert(1 if when == "before" else -1, "setblock 3 62 0 tnt")
    played = play("\n".join(lines))
    assert "may set off TNT" in played.said
    assert played["inventory"] == {"coal": 9}
