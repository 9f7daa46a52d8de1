"""Effects that a command gives, and the world's age."""

import math

import pytest

from aiplayer.sandbox.server import SPOKEN
from tests.support.practice import Practice
from tests.support.scenarios import run


@pytest.mark.parametrize("version", [*SPOKEN, "26.2"])
def test_the_age_is_sent_on_joining_and_every_second(version):
    practice = Practice(version=version)
    practice.run(100)
    client = practice.connect("Late")
    practice.until(lambda: client.world)
    assert client.world.age in (practice.sandbox.ticks - 1, practice.sandbox.ticks)
    times = practice.overhear("update_time")
    practice.run(60)
    ages = [fields["age"] for _, fields in times]
    assert ages == [120, 140, 160]


@pytest.mark.parametrize("version", SPOKEN)
def test_an_effect_is_sent_lasts_over_a_reconnect_and_ends(version):
    practice = Practice(version=version)
    run(practice.sandbox, "effect give Bot haste 2 200\neffect give Bot luck infinite")
    practice.run()
    assert practice.world.vitals.effects == {"haste": 201, "luck": 1}
    practice.links.pop(practice.client).cut()
    practice.run(100)
    practice.client = practice.join("Bot")
    assert practice.world.vitals.effects == {"haste": 201, "luck": 1}
    practice.run(40)
    assert practice.world.vitals.effects == {"luck": 1}
    run(practice.sandbox, "effect clear Bot")
    practice.run()
    assert practice.world.vitals.effects == {}


@pytest.mark.parametrize("lag", [(0, 0), (3, 2)])
@pytest.mark.parametrize(
    "effect", ["speed", "slowness", "jump_boost", "slow_falling", "levitation"]
)
def test_moving_as_an_effect_begins_and_ends_breaks_no_rule(effect, lag):
    practice = Practice(lag=lag)
    practice.hold(5, forward=1)
    run(practice.sandbox, f"effect give Bot {effect} 1 1")
    practice.hold(60, forward=1, jump=True)
    assert (practice.report.violations, practice.report.corrections) == ([], 0)


def test_speed_gives_a_fifth_more_for_each_level_and_ignoring_slowness_is_a_violation():
    practice = Practice()
    run(practice.sandbox, "effect give Bot speed 60 1")
    practice.hold(20, forward=1)
    start = practice.report.position
    practice.hold(20, forward=1)
    assert math.dist(start, practice.report.position) == pytest.approx(4.317 * 1.4, abs=0.01)
    run(practice.sandbox, "effect clear Bot speed\neffect give Bot slowness 60 1")
    practice.run(70)
    practice.world.vitals.effects.clear()
    practice.hold(5, forward=1)
    assert practice.rules_broken == {"speed"}


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("tp Bot 0 77 0", 10),
        ("effect give Bot resistance 9 1\ntp Bot 0 77 0", 6),
        ("effect give Bot jump_boost 9 1\ntp Bot 0 77 0", 8),
        ("effect give Bot slow_falling\ntp Bot 0 70 0", 0),
        ("effect give Bot instant_damage", 6),
        ("effect give Bot wither 4", 2),
        ("effect give Bot fire_resistance\nsetblock 0 64 0 lava", 0),
    ],
)
def test_effects_on_damage(text, damage):
    practice = Practice()
    practice.run(60)
    run(practice.sandbox, text)
    practice.run(90)
    assert (practice.report.damage, practice.report.position[1]) == (pytest.approx(damage), 64)
