"""What the owner can be made to do, as the bot's client sees it."""

import pytest

from aiplayer.sandbox.server import SPOKEN
from tests.support.practice import Practice


def shown(practice):
    return next((each for each in practice.world.entities.values() if each.kind == "player"), None)


def test_it_walks_at_walking_speed_over_a_hill_and_under_a_tree():
    legend = {"L": "oak_leaves[persistent=true]", "T": "oak_log"}
    practice = Practice("......LLL\n..##...T.\n.####..T.", legend)
    owner, heights = practice.sandbox.owner, {}
    owner.walk_to((13.5, 64, 0.5))
    while owner.walking:
        practice.run()
        heights[int(owner.motion.x)] = owner.motion.y
    assert [heights[x] - 64 for x in range(2, 11)] == [0, 1, 2, 2, 1, 0, 0, 0, 0]
    practice.run(2)
    assert shown(practice).position == pytest.approx((13.5, 64, 0.5), abs=0.001)
    owner.walk_to((13.5, 64, 9.1))
    assert practice.until(lambda: not owner.walking) == 40  # 8.6 blocks at 4.317 a second


@pytest.mark.parametrize("version", SPOKEN)
def test_it_leaves_and_comes_back_as_a_new_entity_with_what_it_held(version):
    practice = Practice(version=version, give={"coal": 1})
    owner, first = practice.sandbox.owner, shown(practice).id
    practice.body.look(0, 90)
    practice.run()
    practice.body.drop_held(whole=True)
    practice.until(owner.holds)
    owner.leave()
    practice.body.whisper("Owner", "hello")
    practice.run(30)
    assert (shown(practice), owner.online, owner.heard) == (None, False, [])
    with pytest.raises(LookupError, match="Owner is not in the sandbox"):
        owner.whisper("Bot", "come")
    owner.rejoin()
    practice.run(2)
    assert shown(practice).id != first
    assert (list(practice.sandbox.level.online), owner.holds()) == (["owner", "bot"], {"coal": 1})


def test_what_it_throws_reaches_a_player_three_blocks_off():
    practice = Practice()
    practice.sandbox.owner.move_to((2.5, 64, 2.5))
    practice.sandbox.owner.throw("coal", 70, "Bot")
    practice.run(45)
    assert (practice.report.inventory, practice.report.delivered) == ({"coal": 70}, {})


def test_its_look_is_shown():
    practice = Practice()
    practice.sandbox.owner.look_at((-4, 64, 0))
    practice.run(2)
    assert shown(practice).head_yaw == pytest.approx(90, abs=1.5)


def test_with_a_full_inventory_it_picks_up_only_what_it_makes_room_for():
    practice = Practice()
    owner = practice.sandbox.owner
    practice.sandbox.teleport("Bot", (9.5, 64, 0.5))
    owner.fill_inventory()
    for _ in range(2):
        owner.throw("dead_bush", 64, "Owner")
    practice.run(45)
    assert owner.holds() == {}
    owner.fill_inventory(free_slots=1)
    practice.run()
    assert owner.holds() == {"dead_bush": 64}
