"""Expected figures are vanilla's."""

import pytest

from aiplayer.sandbox.server import SPOKEN
from tests.support.practice import Practice


def drop_into(practice, height, ticks=60):
    practice.sandbox.teleport("Bot", (2.5, height, 0.5))
    practice.run(ticks)
    assert practice.report.violations == []
    return practice.report.damage


@pytest.mark.parametrize(
    ("floor", "height", "damage"),
    [("stone", 3, 0), ("stone", 4, 1), ("stone", 10, 7), ("hay_block", 13, 2), ("water", 20, 0)],
)
def test_a_fall_costs_one_for_each_block_past_three(floor, height, damage):
    practice = Practice("###\n###\n###", {"#": floor})
    assert drop_into(practice, 67 + height) == damage


@pytest.mark.parametrize(
    ("block", "height", "ticks", "damage"),
    [
        ("lava", 64, 25, 12),  # 4 each half second
        ("fire", 64, 15, 2),
        ("magma_block", 65, 28, 3),
        ("cactus", 64.9375, 25, 3),
        ("sweet_berry_bush[age=3]", 64, 25, 0),  # only when moving
    ],
)
def test_harmful_blocks(block, height, ticks, damage):
    assert drop_into(Practice("x", {"x": block}), height, ticks) == damage


@pytest.mark.parametrize(("age", "hurts"), [(0, False), (2, True)])
def test_walking_through_a_grown_berry_bush_hurts(age, hurts):
    practice = Practice("b", {"b": f"sweet_berry_bush[age={age}]"})
    practice.hold(30, forward=1)
    assert (practice.report.damage > 0) == hurts


def test_sneaking_on_magma_does_not_hurt():
    practice = Practice()
    practice.hold(2, sneak=True)
    practice.put((0, 63, 0), "magma_block")
    practice.hold(30, sneak=True)
    assert practice.report.damage == 0


def test_fire_goes_on_after_lava_until_water_puts_it_out():
    practice = Practice()
    practice.put((0, 64, 0), "lava")
    practice.run()
    practice.put((0, 64, 0), "air")
    practice.run(70)
    assert practice.report.damage == 4 + 3
    practice.put((0, 64, 0), "water")
    practice.run(70)
    assert practice.report.damage == 7


def test_air_lasts_15_seconds_and_drowning_costs_two_a_second():
    practice = Practice()
    practice.put((0, 65, 0), "water")
    practice.run(319)
    assert (practice.report.damage, practice.world.vitals.air) == (0, -19)
    practice.run(21)
    assert practice.report.damage == 4


@pytest.mark.parametrize(("block", "damage"), [("gravel", 2), ("glass", 0)])
def test_a_head_in_an_opaque_block_suffocates(block, damage):
    practice = Practice()
    for x in (-1, 0, 1):
        for z in (-1, 0, 1):
            practice.put((x, 64, z), block)
            practice.put((x, 65, z), block)
    practice.run(15)
    assert (practice.report.damage, practice.report.violations) == (damage, [])


def test_powder_snow_freezes_after_seven_seconds():
    practice = Practice()
    practice.put((0, 64, 0), "powder_snow")
    practice.run(139)
    assert practice.report.damage == 0
    practice.run(80)
    assert practice.report.damage == 2


def test_peaceful_heals_one_a_second():
    practice = Practice()
    practice.sandbox.set_vitals("Bot", health=7, saturation=0)
    practice.run(60)
    assert practice.world.vitals.health == 10


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize("lag", [(0, 0), (3, 4)])
def test_death_scatters_the_inventory_and_the_player_respawns(version, lag):
    practice, deaths = Practice(version=version, lag=lag, give={"diamond": 5}), []
    practice.client.events.died.append(deaths.append)
    practice.sandbox.teleport("Bot", (20.5, 100, 0.5))
    practice.run(120)
    report = practice.report
    assert (report.deaths, report.inventory, report.position) == (1, {}, (0.5, 64, 0.5))
    assert (len(deaths), report.violations, practice.world.vitals.health) == (1, [], 20)
    [lost] = practice.world.drops()
    assert (lost.item.item, lost.item.count) == ("diamond", 5)
    assert lost.position == pytest.approx((20.5, 64, 0.5), abs=9)
