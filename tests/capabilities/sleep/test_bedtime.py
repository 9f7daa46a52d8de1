"""Players wait in bed for the night to pass. The sandbox's clock judges."""

import math
import random

import pytest

from aiplayer.skills.stage import Stage
from tests.support.rehearsals import MINUTE
from tests.support.scenarios import play, run
from tests.support.scripted import Scripted

BED = "setblock 6 64 0 red_bed[part=foot,facing=east]\n"
BED += "setblock 7 64 0 red_bed[part=head,facing=east]\n"
NIGHT = "time set 13000\n"
ADVICE = "players_sleeping_percentage"


def evening(text, **options):
    return play(NIGHT + text, None, view_distance=2, **options).rehearsal


def at_work(text):
    rehearsal = evening(text + "give Bot iron_shovel\n#wait 1")
    rehearsal.whisper("get 64 dirt")
    rehearsal.run(100)
    return rehearsal


def go_to_bed(rehearsal):
    rehearsal.owner.asleep_since = rehearsal.sandbox.ticks


def is_morning(rehearsal):
    return rehearsal.sandbox.time_of_day < 2000


def in_bed(rehearsal):
    return rehearsal.sandbox.player("Bot").asleep_since is not None


def told(rehearsal, words):
    rehearsal.let_it_speak()
    return " ".join(rehearsal.owner.heard).count(words)


def announce(rehearsal, sleeping, needed):
    """The game's line, for players that the sandbox does not have."""
    seat = rehearsal.server_end.play.seat
    line = {"translate": "sleep.players_sleeping", "with": [sleeping, needed]}
    seat.send("system_chat", {"content": seat.text(line), "isActionBar": True})


def keep_the_night_going(rehearsal):
    rehearsal.sandbox.level._all_asleep = lambda: False


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_it_sleeps_in_a_bed_nearby_and_goes_back_to_where_it_stood(version):
    rehearsal = evening(BED + "tp Bot -8 64 0\nmsg Bot stop", version=version)
    rehearsal.run(100)
    assert not in_bed(rehearsal)
    go_to_bed(rehearsal)
    rehearsal.until(lambda: is_morning(rehearsal), 300)
    rehearsal.run(150)
    assert rehearsal.agent.actor.feet == (-8, 64, 0)
    assert (told(rehearsal, "gone to bed"), rehearsal.report.violations) == (1, [])


def test_it_breaks_off_work_for_the_bed_that_it_carries_and_then_finishes():
    rehearsal = at_work("give Bot white_bed\n")
    go_to_bed(rehearsal)
    rehearsal.until(lambda: is_morning(rehearsal), 300)
    rehearsal.until(lambda: rehearsal.report.delivered == {"dirt": 64}, 3 * MINUTE)
    assert (rehearsal.report.inventory["white_bed"], rehearsal.report.violations) == (1, [])


def test_with_no_bed_it_says_once_a_night_what_would_help():
    rehearsal = evening("#wait 1")
    for night in (1, 2):
        for _ in range(2):
            go_to_bed(rehearsal)
            rehearsal.run(300)
            rehearsal.owner.asleep_since = None
            rehearsal.run(40)
        assert told(rehearsal, ADVICE) == told(rehearsal, "no free bed") == night
        for time in (1000, 13000):
            rehearsal.sandbox.set_time(time)
            rehearsal.run(40)


def test_thrown_the_bed_that_it_asked_for_it_sleeps():
    rehearsal = evening("tp Owner 2 64 0\n#wait 1")
    go_to_bed(rehearsal)
    rehearsal.until(lambda: told(rehearsal, ADVICE))
    rehearsal.owner.throw("white_bed", 1, "Bot")
    rehearsal.until(lambda: is_morning(rehearsal), 400)


def test_paused_it_stays_and_says_so():
    rehearsal = at_work(BED)
    rehearsal.ask("pause")
    go_to_bed(rehearsal)
    rehearsal.run(300)
    assert not in_bed(rehearsal) and told(rehearsal, "but I am paused") == 1


def test_an_order_to_sleep_given_meanwhile_is_done():
    rehearsal = evening(BED + "tp Bot -15 64 0\nmsg Bot stop")
    go_to_bed(rehearsal)
    rehearsal.until_stage(Stage.APPROACHING)
    assert rehearsal.order("sleep").outcome == "done"
    assert is_morning(rehearsal)


def test_off_to_make_a_bed_it_says_so_and_turns_back_for_one_that_is_put_down():
    played = play(NIGHT + "#wait 1", None, view_distance=5)
    played.rehearsal.whisper("sleep")
    played.rehearsal.until(lambda: math.hypot(*played.rehearsal.report.position[::2]) > 45)
    assert told(played.rehearsal, "so I will make one") == 1
    run(played.rehearsal.sandbox, BED)
    played.rehearsal.until(lambda: told(played.rehearsal, "Good morning"), 600)


def test_told_to_stop_it_gets_up_and_stays_up():
    rehearsal = evening(BED + "#wait 1")
    go_to_bed(rehearsal)
    rehearsal.until(lambda: in_bed(rehearsal))
    assert "in bed at" in rehearsal.ask("status")
    rehearsal.ask("stop")
    rehearsal.run(400)
    assert not (in_bed(rehearsal) or is_morning(rehearsal))


def test_it_gets_up_when_the_others_do():
    rehearsal = evening(BED + "#wait 1")
    keep_the_night_going(rehearsal)
    announce(rehearsal, 1, 3)
    rehearsal.until(lambda: in_bed(rehearsal))
    rehearsal.run(5)
    announce(rehearsal, 2, 3)
    rehearsal.run(MINUTE)
    assert in_bed(rehearsal)
    announce(rehearsal, 1, 3)
    rehearsal.until(lambda: not in_bed(rehearsal), 40)


def test_work_does_not_wait_all_night_for_a_third_player():
    rehearsal = at_work(BED)
    keep_the_night_going(rehearsal)
    announce(rehearsal, 1, 3)
    rehearsal.until(lambda: in_bed(rehearsal))
    rehearsal.run(5)
    announce(rehearsal, 2, 3)
    assert rehearsal.until(lambda: not in_bed(rehearsal), MINUTE) > 500
    announce(rehearsal, 1, 3)
    rehearsal.run(200)
    assert not in_bed(rehearsal)
    announce(rehearsal, 2, 3)
    rehearsal.until(lambda: in_bed(rehearsal), 400)


def test_a_player_seen_in_bed_counts_where_the_server_announces_nothing():
    rehearsal = evening(BED + "#wait 1")
    rehearsal.client.world.player("Owner").sleeping = True
    assert rehearsal.until(lambda: in_bed(rehearsal), 300) > 100


def test_where_the_server_wakes_nobody_at_dawn_it_gets_up_by_the_clock():
    rehearsal = evening(BED + "#wait 1")
    keep_the_night_going(rehearsal)
    rehearsal.server_end.play._beds.tick = lambda: None
    rehearsal.whisper("sleep")
    rehearsal.until(lambda: in_bed(rehearsal))
    rehearsal.sandbox.set_time(23400)
    rehearsal.until(lambda: not in_bed(rehearsal), 120)
    assert told(rehearsal, "Good morning") == 1


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_in_a_night_the_bed_is_kept_and_the_order_done(seed):
    rng = random.Random(seed)
    rehearsal = at_work("give Bot white_bed\n" + rng.choice(["", BED]))

    def get_up():
        rehearsal.owner.asleep_since = None

    happenings = [
        lambda: go_to_bed(rehearsal),
        lambda: go_to_bed(rehearsal),
        get_up,
        lambda: rehearsal.whisper("pause"),
        lambda: rehearsal.whisper("resume"),
        lambda: rehearsal.sandbox.set_time(13000),
        lambda: rehearsal.sandbox.set_vitals("Bot", food=10),
    ]
    for _ in range(12):
        rng.choice(happenings)()
        rehearsal.run(rng.randrange(1, 60))
    get_up()
    rehearsal.whisper("resume")
    rehearsal.until(lambda: rehearsal.report.delivered == {"dirt": 64}, 3 * MINUTE)
    assert not in_bed(rehearsal)
    assert (rehearsal.report.inventory.get("white_bed"), rehearsal.report.violations) == (1, [])


# As ServerLevel sends it: in NBT the counts are numbers, and in JSON they were once text.
@pytest.mark.parametrize(
    ("version", "counts"), [("26.1", [2, 3]), ("1.20.1", ["2", "3"]), ("1.20.1", [{"text": "2"}])]
)
def test_the_count_is_read_from_the_action_bar(version, counts):
    server = Scripted(version).join()
    for line, sleepers in [
        ({"translate": "sleep.players_sleeping", "with": counts}, 2),
        ({"text": "sleep.skipping_night"}, 2),
        ({"translate": "sleep.skipping_night"}, 0),
        ({"translate": "sleep.players_sleeping", "with": ["many"]}, 0),
    ]:
        server.send("system_chat", content=server.text(line), isActionBar=True)
        assert server.world.sleepers == sleepers
