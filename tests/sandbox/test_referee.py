"""Each rule has a client that breaks it, and one at the edge of it that does not."""

import math

import pytest

from aiplayer.client.body import Click
from aiplayer_world.geometry import Face
from aiplayer_world.physics import Controls
from tests.support.practice import Practice

LOG = (2, 64, 0)
WOOD = {"L": "oak_log", "g": "poppy"}
LOG_TICKS = 60  # by hand
both_generations = pytest.mark.parametrize("version", ["1.20.1", "26.1"])
with_and_without_lag = pytest.mark.parametrize("lag", [(0, 0), (3, 6)])


def assert_kicked(practice, rule):
    practice.run(2, silent=True)
    assert practice.rules_broken == {rule}
    assert [closed.kicked for closed in practice.closings] == [True]


def assert_sent_back(practice, rule):
    practice.run(3)
    assert practice.rules_broken == {rule}
    assert practice.report.corrections == 1
    assert practice.world.motion.position == practice.report.position == (0.5, 64, 0.5)


@pytest.mark.parametrize("x", [math.nan, math.inf, 1e300])
def test_a_position_that_is_no_place_kicks(x):
    practice = Practice()
    practice.claim(x, 64, 0.5)
    assert_kicked(practice, "invalid_move")


def test_confirming_a_teleport_twice_kicks():
    practice = Practice()
    practice.client.send("teleport_confirm", {"teleportId": 1})
    assert_kicked(practice, "invalid_move")


def test_more_than_ten_blocks_in_a_tick_is_sent_back():
    practice = Practice()
    practice.claim(11, 64, 0.5)
    assert_sent_back(practice, "moved_too_quickly")


def test_walking_through_a_wall_is_sent_back():
    practice = Practice("#\n#")
    practice.claim(3.5, 64, 0.5)
    assert_sent_back(practice, "moved_wrongly")


def test_a_step_just_into_a_wall_is_sent_back():
    practice = Practice("#\n#")
    practice.claim(1.71, 64, 0.5)
    assert_sent_back(practice, "moved_into_block")


def test_hanging_in_the_air_kicks_after_80_ticks():
    practice = Practice()
    for _ in range(80):
        practice.claim(0.5, 66, 0.5, on_ground=False)
    assert (practice.rules_broken, practice.closings) == ({"flight"}, [])
    practice.claim(0.5, 66, 0.5, on_ground=False)
    assert practice.rules_broken == {"flight", "floating"}
    assert practice.closings[0].kicked


@both_generations
@pytest.mark.parametrize(("boost", "rules"), [(1, set()), (1.02, {"speed"})])
def test_two_percent_above_sprinting_speed_is_recorded_but_not_corrected(version, boost, rules):
    practice = Practice(version=version)
    practice.hold(25, forward=1, sprint=True)
    x, y, z = practice.report.position
    for tick in range(1, 6):
        practice.claim(x + tick * boost * 5.612 / 20, y, z)
    assert (practice.rules_broken, practice.report.corrections) == (rules, 0)


@pytest.mark.parametrize(("rise", "rules"), [(0.42, set()), (0.43, {"flight"})])
def test_a_jump_starts_at_vanillas_speed_and_no_more(rise, rules):
    practice = Practice()
    practice.claim(0.5, 64 + rise, 0.5, on_ground=False)
    assert practice.rules_broken == rules


def test_a_second_jump_in_the_air_is_flight():
    practice = Practice()
    practice.hold(6, jump=True)
    practice.world.motion.vy = 0.42
    practice.run(2)
    assert practice.rules_broken == {"flight"}


def test_pausing_in_a_jump_while_the_ticks_go_on_is_flight():
    practice = Practice()
    practice.hold(4, jump=True)
    for _ in range(2):
        practice.client.send("tick_end")
        practice.run(silent=True)
    assert practice.rules_broken == {"flight"}


def test_a_teleport_into_the_air_gives_no_jump():
    practice = Practice()
    practice.sandbox.teleport("Bot", (0.5, 70, 0.5))
    practice.run(silent=True)
    practice.run(silent=True)
    practice.claim(0.5, 70.42, 0.5, on_ground=False)
    assert practice.rules_broken == {"flight"}


def test_claiming_ground_in_a_jump_is_recorded():
    practice = Practice()
    practice.claim(0.5, 64.42, 0.5, on_ground=True)
    assert practice.rules_broken == {"false_ground"}


@pytest.mark.parametrize("answers_pings", [True, False])
def test_standing_on_a_block_that_is_known_to_be_gone_is_recorded(answers_pings):
    practice = Practice()
    receive, ignored = practice.client.frame_received, ["block_change"]
    ignored += [] if answers_pings else ["ping"]
    practice.client.frame_received = lambda frame: frame.name in ignored or receive(frame)
    practice.put((0, 63, 0), "air")
    practice.run(25 if answers_pings else 85)
    assert "false_ground" in practice.rules_broken


@both_generations
@with_and_without_lag
def test_a_clock_that_runs_a_tenth_fast_is_recorded(version, lag):
    practice = Practice(version=version, lag=lag)
    for _ in range(6):
        practice.hold(10, forward=1)
        practice.client.tick()
    practice.run(12)
    assert practice.rules_broken == {"fast_clock"}


def test_acting_before_player_loaded_is_ignored():
    practice = Practice("g", WOOD)
    client = practice.connect("Hasty")
    practice.run(2, silent=True)
    client.body.start_dig(LOG, Face.UP)
    practice.run(1, silent=True)
    assert [v.rule for v in practice.sandbox.report("Hasty").violations] == ["not_loaded"]
    assert practice.block(LOG) == "poppy"


@both_generations
@with_and_without_lag
@pytest.mark.parametrize(("ticks", "rules"), [(LOG_TICKS, set()), (LOG_TICKS - 1, {"dig_early"})])
def test_a_dig_one_tick_short_is_recorded_though_vanilla_accepts_it(version, lag, ticks, rules):
    practice = Practice("L", WOOD, version=version, lag=lag)
    practice.dig(LOG, ticks)
    assert (practice.block(LOG), practice.rules_broken) == ("air", rules)


def test_a_finish_before_70_percent_is_kept_until_100():
    practice = Practice("L", WOOD)
    practice.dig(LOG, 20)
    assert practice.until(lambda: practice.block(LOG) == "air") == LOG_TICKS - 22
    assert practice.rules_broken == {"dig_early"}


def test_a_finish_with_no_start_breaks_nothing():
    practice = Practice("L", WOOD)
    practice.body.finish_dig(LOG, Face.UP)
    practice.run(70)
    assert (practice.block(LOG), practice.rules_broken) == ("oak_log", {"dig_early"})


@both_generations
def test_extra_ticks_do_not_shorten_a_dig(version):
    practice = Practice("L", WOOD, version=version)
    practice.face(LOG)
    practice.body.start_dig(LOG, Face.UP)
    for tick in range(LOG_TICKS):
        practice.body.swing()
        practice.client.tick() if tick == 30 else practice.run()
    practice.body.finish_dig(LOG, Face.UP)
    practice.run()
    assert practice.rules_broken == {"dig_early"}


def test_digging_under_water_takes_five_times_as_long():
    practice = Practice("L", WOOD)
    practice.put((0, 65, 0), "water")
    practice.dig(LOG, LOG_TICKS)
    assert practice.rules_broken == {"dig_early"}


@both_generations
def test_digging_without_swinging_is_recorded(version):
    practice = Practice("L", WOOD, version=version)
    practice.dig(LOG, swing=False)
    assert (practice.block(LOG), practice.rules_broken) == ("air", {"dig_swing"})


@pytest.mark.parametrize(("swing", "rules"), [(True, set()), (False, {"dig_swing"})])
def test_an_instant_dig_needs_a_swing_too(swing, rules):
    practice = Practice("g", WOOD)
    practice.dig(LOG, swing=swing)
    assert (practice.block(LOG), practice.rules_broken) == ("air", rules)


@both_generations
def test_digging_while_looking_elsewhere_is_recorded(version):
    practice = Practice("L", WOOD, version=version)
    practice.dig(LOG, look=False)
    assert (practice.block(LOG), practice.rules_broken) == ("air", {"dig_facing"})


@both_generations
def test_turning_in_the_very_tick_of_the_dig_is_what_a_real_client_does(version):
    practice = Practice("L", WOOD, version=version)
    practice.body.look_at((2.5, 64.5, 0.5))
    practice.dig(LOG, look=False)
    assert (practice.block(LOG), practice.rules_broken) == ("air", set())


def test_digging_from_a_crouch_is_judged_from_the_lower_eyes():
    practice = Practice("#.\n#.\n.L", WOOD)
    practice.body.controls = Controls(sneak=True)
    practice.run(3)
    practice.dig((3, 64, 0))
    assert (practice.block((3, 64, 0)), practice.rules_broken) == ("air", set())


def test_digging_through_a_wall_is_recorded():
    practice = Practice("#.\n#L", WOOD)
    practice.dig((3, 64, 0))
    assert (practice.block((3, 64, 0)), practice.rules_broken) == ("air", {"dig_sight"})


@both_generations
@pytest.mark.parametrize(
    ("x", "block", "rules"), [(4, "air", set()), (5, "air", {"dig_sight"}), (7, "poppy", {"reach"})]
)
def test_vanilla_allows_a_longer_reach_than_a_real_client_has(version, x, block, rules):
    practice = Practice("gggggg", WOOD, version=version)
    practice.dig((x, 64, 0))
    assert (practice.block((x, 64, 0)), practice.rules_broken) == (block, rules)


@pytest.mark.parametrize(
    ("clicked", "point", "rule"),
    [
        ((8, 63, 0), (8.5, 64, 0.5), "reach"),
        ((0, 63, 0), (0.5, 64, 0.5), "place"),  # into its own feet
        ((2, 62, 0), (2.5, 63, 0.5), "place"),  # into stone
        ((2, 63, 0), (4.5, 64, 0.5), "place"),  # a point that is not on the block
    ],
)
def test_an_impossible_placing_is_refused(clicked, point, rule):
    practice = Practice(give={"dirt": 1}, owner=None)
    practice.body.use_on_block(clicked, Face.UP, point)
    practice.run()
    assert (practice.report.inventory, practice.rules_broken) == ({"dirt": 1}, {rule})


def test_placing_against_air_is_recorded_though_vanilla_accepts_it():
    practice = Practice(give={"dirt": 1})
    practice.body.use_on_block((2, 65, 0), Face.UP, (2.5, 66, 0.5))
    practice.run()
    assert (practice.block((2, 65, 0)), practice.rules_broken) == ("dirt", {"place"})


def test_a_click_on_a_slot_that_does_not_exist_is_recorded():
    practice = Practice()
    practice.body.click(46, 0, Click.PICKUP)
    practice.run()
    assert practice.rules_broken == {"click"}


def test_a_click_in_a_window_that_is_not_open_gets_no_answer():
    practice = Practice()
    answers = practice.overhear("window_items")
    practice.world.inventory.open_window(7, "crafting")
    practice.body.click(1, 0, Click.PICKUP)
    practice.run()
    assert (answers, practice.rules_broken) == ([], {"click"})


def test_a_tenth_hotbar_slot_is_refused():
    practice = Practice()
    practice.client.send("held_item_slot", {"slotId": 9})
    practice.run()
    assert practice.rules_broken == {"hotbar"}


def test_attacking_a_dropped_item_kicks():
    practice = Practice(give={"dirt": 1})
    practice.body.drop_held(whole=True)
    practice.run(2)
    practice.client.send("attack", {"entityId": practice.world.drops()[0].id})
    assert_kicked(practice, "attack")


@pytest.mark.parametrize("text", ["two\nlines", "§cred", "😀" * 124])
def test_chat_that_vanilla_cannot_take_kicks(text):
    practice = Practice()
    practice.client.send("chat_command", {"command": f"msg Owner {text}"})
    assert_kicked(practice, "chat")
    assert practice.sandbox.owner.heard == []


def test_the_eleventh_message_of_a_burst_kicks_but_one_a_second_does_not():
    practice = Practice()
    for pause in [20] * 15 + [0] * 11:
        practice.client.send("chat_command", {"command": "msg Owner hi"})
        practice.run(pause)
    assert_kicked(practice, "spam")
    assert len(practice.sandbox.owner.heard) == 25


def test_an_unanswered_keep_alive_kicks_when_the_next_is_due():
    practice = Practice()
    practice.run(700)
    receive = practice.client.frame_received
    practice.client.frame_received = lambda frame: frame.name == "keep_alive" or receive(frame)
    practice.until(lambda: practice.closings, 600)
    assert_kicked(practice, "keep_alive")
    assert practice.report.violations[0].tick == 1200


def test_an_unasked_keep_alive_kicks():
    practice = Practice()
    practice.client.send("keep_alive", {"keepAliveId": 5})
    assert_kicked(practice, "keep_alive")


def test_a_packet_cut_short_kicks():
    practice = Practice()
    whole = practice.client.connection.send("keep_alive", {"keepAliveId": 5})
    practice.client.send_payload(whole[1:-3])
    assert_kicked(practice, "bad_packet")


def test_a_tick_in_which_the_keys_cancel_a_slide_along_a_wall_goes_unreported_behind_a_shield():
    practice = Practice("#\n#", give={"shield": 1})
    practice.hold(20, forward=1)
    practice.body.use_item()
    practice.hold(8, forward=1)
    practice.hold(1, forward=1, strafe=1)
    motion, pace = practice.world.motion, 0.1 * 0.98 * 0.2  # the game's, while an item is in use
    before = motion.position
    practice.hold(1, yaw=-90 - math.degrees(math.asin(motion.vz / pace)), forward=1)
    assert motion.eating and math.dist(motion.position, before) < 2e-4
    practice.hold(3, forward=1, strafe=1)
    assert practice.rules_broken == set()
