"""The reflexes that keep an idle bot alive."""

import pytest

from aiplayer.capabilities.survival.escape import in_danger
from tests.support.scenarios import play
from tests.support.walks import both_ways, walker

pytestmark = both_ways


def dropped_in(picture, feet, link, ticks, legend=None, **options):
    """The bot, some time after it was teleported into the picture."""
    bot = walker(picture, (-6, 64, -6), legend, **link, **options)
    bot.teleport(feet)
    bot.wait(ticks)
    assert not in_danger(bot.actor)
    assert not bot.report.deaths
    assert not bot.report.violations
    return bot


def test_an_idle_bot_stays_afloat(link):
    bot = dropped_in("~~~\n" * 8, (1, 65, 0), link, 500, walled=True)
    assert bot.sandbox.player("Bot").air == 300
    assert not bot.harm


def test_a_flooded_cave_is_left_by_its_only_opening(link):
    cave = """
        BBBBBBB.
        BBBBBBB~
        ~~BBBBB~
        ~~~~~~~~
        ~~~~~~~~
    """
    bot = dropped_in(cave, (0, 65, 0), link, 500, walled=True)
    assert bot.actor.feet[0] == 7
    assert not bot.harm


def test_a_lava_pool_is_left_by_its_nearest_bank(link):
    pool = ["!!!!!!\n" * 6]
    bot = dropped_in(pool, (1, 63, 3), link, 60, origin=(0, 63, 0))
    assert bot.actor.feet == (-1, 64, 3)


def test_fallen_gravel_is_dug_away(link):
    bot = walker("...", (1, 64, 0), **link)
    for y in (66, 67, 68):
        bot.put((1, y, 0), "gravel")
    bot.wait(300)
    assert not in_danger(bot.actor)
    assert bot.report.damage
    assert not bot.report.deaths
    assert not bot.report.violations


def test_powder_snow_is_dug_away_and_left(link):
    drift = ["*****\n" * 5] * 3
    bot = dropped_in(drift, (2, 63, 2), link, 200, origin=(0, 61, 0))
    bot.go((8, 64, 2), within=1500)
    assert not bot.harm


@pytest.mark.parametrize("block", ["magma_block", "sweet_berry_bush[age=3]"])
def test_a_patch_that_hurts_is_stepped_off(block, link):
    layers = ["XXX\n" * 3] if block == "magma_block" else ["DDD\n" * 3, "XXX\n" * 3]
    bot = dropped_in(layers, (1, 64, 1), link, 80, {"X": block}, origin=(0, 63, 0))
    assert bot.report.damage <= 4


@pytest.mark.parametrize("block", ["dirt", "oak_planks"])
def test_a_block_that_is_set_round_the_head_is_dug_away(block, link):
    scene = f"give Bot iron_axe\ntp Owner 9 64 0\n#wait 2\nfill -3 64 -3 3 68 3 {block}\n#wait 15"
    played = play(scene, None, difficulty="normal", monsters=False, view_distance=2, **link)
    assert (played["deaths"], played["violations"]) == (0, [])
    assert [0, 65, 0, block, "air"] in played["changes"]
    assert played.rehearsal.report.damage < 8
    if block == "oak_planks":
        assert "at 0 65 0 to get air" in played.said


def test_from_a_trunk_that_grows_round_it_the_bot_steps_aside(link):
    played = play("#wait 2\nfill 0 64 0 0 68 0 oak_log\n#wait 5", None, view_distance=2, **link)
    assert (played["changes"], played["violations"]) == ([], [])
    assert played.rehearsal.report.damage <= 2
