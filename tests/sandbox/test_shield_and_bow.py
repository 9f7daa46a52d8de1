"""A player's shield and bow.

The figures are from the source of 26.1: BlocksAttacks and the shield's entry in Items, BowItem,
AbstractArrow, and the data of Power and Infinity.
"""

import pytest

from aiplayer.sandbox.items.backpack import HOTBAR, OFF_HAND
from aiplayer.sandbox.server import SPOKEN
from aiplayer_world.inventory import Stack
from tests.support.fights import aim_at, arena, meet, wait

EAST, WEST = -90, 90


def press(practice, hand=0, slowed=True):
    motion = practice.world.motion
    rotation = {"x": motion.yaw, "y": motion.pitch}
    practice.client.send("use_item", {"hand": hand, "sequence": 0, "rotation": rotation})
    motion.eating = slowed


def shielded(yaw=EAST, **options):
    practice = arena(**options)
    practice.sandbox.player("Bot").backpack.slots[OFF_HAND] = Stack("shield", 1)
    practice.body.look(yaw, 0)
    practice.run(2)
    press(practice, hand=1)
    return practice


def shield_wear(practice):
    return practice.sandbox.player("Bot").backpack.slots[OFF_HAND].damage


def archer(bow=None, **options):
    practice = arena(give={"bow": 1, "arrow": 3}, **options)
    if bow:
        practice.sandbox.player("Bot").backpack.slots[HOTBAR[0]] = bow
    return practice


def shoot(practice, ticks=20):
    press(practice)
    practice.run(ticks)
    practice.body.release_item()
    practice.run()
    return next(reversed(practice.sandbox.level.mobs.projectiles.values()), None)


def dummy(practice, kind="warden", x=5.5):
    mob = meet(practice, kind, (x, 64, 0.5))
    mob.no_ai = True
    aim_at(practice, mob)
    return mob


@pytest.mark.parametrize("version", SPOKEN)
def test_a_shield_stops_blows_without_knockback_and_wears_by_one_more(version):
    practice = shielded(version=version)
    meet(practice, "zombie", (4.5, 64, 0.5))
    practice.until(lambda: shield_wear(practice))
    practice.run(5)
    assert (practice.report.damage, shield_wear(practice)) == (0, 4)
    assert practice.report.position[1] == 64


@pytest.mark.parametrize(
    ("yaw", "ticks", "hurt"),
    [(EAST, 4, True), (EAST, 5, False), (-5, 9, False), (5, 9, True), (WEST, 9, True)],
)
def test_a_shield_covers_the_half_ahead_after_a_quarter_of_a_second(yaw, ticks, hurt):
    practice = shielded(yaw)
    zombie = practice.sandbox.summon("zombie", (1.5, 64, 0.5))
    zombie.no_ai = True
    practice.run(ticks)
    [visitor] = practice.sandbox.level.mobs.habitat.visitors
    assert visitor.struck(2, "mob", zombie, (-1, 0, 0)) == hurt
    assert (practice.report.damage, shield_wear(practice)) == (2 * hurt, 0)


def test_a_shield_stops_arrows_and_a_blast_which_still_throws():
    practice = shielded()
    skeleton = meet(practice, "skeleton", (6.5, 64, 0.5))
    practice.until(lambda: shield_wear(practice))
    practice.sandbox.level.mobs.kill(skeleton)
    creeper = meet(practice, "creeper")
    practice.until(lambda: not creeper.alive)
    practice.run(10)
    assert practice.report.damage == 0 and shield_wear(practice) > 20
    assert practice.report.position[0] < -1 and not practice.report.violations


@pytest.mark.parametrize("version", SPOKEN)
def test_an_axe_takes_a_shield_out_of_use_for_five_seconds(version):
    practice = shielded(version=version)
    cooldowns = practice.overhear("set_cooldown")
    meet(practice, "zombie", (4.5, 64, 0.5)).gear["mainhand"] = Stack("wooden_axe", 1)
    practice.until(lambda: cooldowns)
    assert cooldowns[0][1]["cooldownTicks"] == 100
    assert not practice.world.motion.eating
    press(practice, hand=1, slowed=False)
    assert practice.until(lambda: practice.report.damage) == 20


@pytest.mark.parametrize(("slowed", "broken"), [(True, set()), (False, {"speed"})])
def test_a_raised_shield_slows_and_outlasts_a_change_of_slot(slowed, broken):
    practice = shielded()
    practice.body.select(3)
    practice.run(5)
    practice.world.motion.eating = slowed
    practice.hold(10, forward=1)
    assert practice.rules_broken == broken


@pytest.mark.parametrize("pause", range(1, 9))
def test_raising_it_again_before_the_word_that_it_is_down_is_lawful(pause):
    practice = shielded(lag=(3, 3))
    for _ in range(3):
        practice.hold(8, forward=1)
        practice.body.release_item()
        practice.hold(pause, forward=1)
        press(practice, hand=1)
    practice.hold(15, forward=1)
    assert practice.report.violations == [] and practice.world.motion.eating


@pytest.mark.parametrize(("ticks", "speed"), [(2, None), (3, 0.3225), (10, 1.25), (20, 3), (40, 3)])
def test_an_arrow_flies_faster_for_a_draw_of_up_to_a_second(ticks, speed):
    practice = archer()
    practice.body.look(EAST, 0)
    arrow = shoot(practice, ticks)
    assert (arrow and arrow.velocity[0] / 0.99) == (speed and pytest.approx(speed, rel=0.02))
    assert practice.report.inventory["arrow"] == 3 - bool(speed)
    assert practice.sandbox.player("Bot").backpack.held.damage == bool(speed)


@pytest.mark.parametrize(("power", "least", "most"), [(0, 6, 11), (5, 15, 25)])
def test_a_full_draw_does_its_known_damage(power, least, most):
    practice = archer(Stack("bow", 1, enchantments=(("power", power),) if power else ()))
    mob = dummy(practice)
    for _ in range(3):
        before = mob.health
        shoot(practice)
        practice.run(3)
        assert least <= before - mob.health <= most
    assert practice.report.attacks == ["warden"] * 3
    assert shoot(practice) is None and not practice.report.violations


@pytest.mark.parametrize("version", SPOKEN)
@pytest.mark.parametrize("endless", [False, True])
def test_an_arrow_that_misses_can_be_picked_up_unless_it_cost_nothing(version, endless):
    practice = archer(Stack("bow", 1, enchantments=(("infinity", 1),) * endless), version=version)
    practice.body.look(EAST, 20)
    arrow = shoot(practice)
    practice.run(10)
    assert practice.world.entities[arrow.id].position == pytest.approx(arrow.position, abs=0.01)
    assert practice.report.inventory["arrow"] == 2 + endless
    practice.hold(25, forward=1)
    assert practice.report.inventory["arrow"] == 3
    assert (arrow.id in practice.world.entities) == endless


def test_a_kill_by_arrow_is_the_players():
    practice = archer()
    chicken = dummy(practice, "chicken")
    shoot(practice)
    wait(practice, 3)
    assert not chicken.alive and practice.sandbox.player("Bot").killed == {"chicken": 1}
