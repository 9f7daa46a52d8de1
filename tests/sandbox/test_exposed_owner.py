"""The scripted owner as prey, and as the victim of another player.

Targets are as in the game's NearestAttackableTargetGoal and HurtByTargetGoal, and in the order
that Creeper and Slime give those goals.
"""

import pytest

from aiplayer.sandbox.server import SPOKEN
from tests.sandbox.test_shield_and_bow import shoot
from tests.support.fights import arena, meet, strike, wait


def exposed(at, **options):
    practice = arena(**options)
    owner = practice.sandbox.owner
    owner.move_to(at)
    owner.exposed, owner.hunger.food = True, 17
    practice.run(15)
    return practice, owner


def target_of(practice, mob):
    target = practice.sandbox.level.mobs.minds[mob.id].target
    return target and target.player.name


@pytest.mark.parametrize("version", SPOKEN)
def test_a_zombie_hurts_the_nearer_player_and_the_other_is_shown_it(version):
    practice, owner = exposed((8.5, 64, 0.5), version=version)
    zombie = meet(practice, "zombie", (11.5, 64, 0.5))
    practice.until(lambda: owner.damage)
    practice.run(8)
    assert (owner.damage, practice.report.damage) == (3, 0)
    assert owner.motion.x < 7.5  # knocked back
    assert practice.world.player("Owner").health == 17
    assert practice.world.entities[zombie.id].last_blow[0] == owner.id


@pytest.mark.parametrize(("kind", "then"), [("zombie", "Bot"), ("creeper", "Owner")])
def test_a_blow_turns_a_zombie_but_not_a_creeper(kind, then):
    practice, _ = exposed((9.5, 64, 0.5))
    mob = meet(practice, kind, (2.5, 64, 0.5))
    mobs = practice.sandbox.level.mobs
    mobs.minds[mob.id].hunt(next(e for e in mobs.habitat.visitors if e.player.name == "Owner"))
    strike(practice, mob)
    assert mob.health < 20 and target_of(practice, mob) == then


def test_it_dies_and_comes_back_whole_at_the_spawn():
    practice, owner = exposed((30.5, 64, 0.5))
    owner.health = 2
    practice.sandbox.summon("zombie", (31.5, 64, 0.5))
    practice.until(lambda: owner.deaths)
    wait(practice, 25)
    assert (owner.deaths, owner.health, owner.motion.position) == (1, 20, (0.5, 64, 0.5))


def test_a_blow_a_sweep_and_an_arrow_each_hurt_it_and_are_counted():
    practice, owner = exposed((2.5, 64, 1.3), give={"iron_sword": 1, "bow": 1, "arrow": 1})
    cow = meet(practice, "cow")
    strike(practice, cow)
    assert (owner.struck_by["Bot"], owner.damage) == (1, 1)
    practice.sandbox.level.mobs.kill(cow)
    owner.move_to((2.5, 64, 0.5))
    practice.run(15)
    practice.body.attack(owner.id)
    practice.run()
    assert (owner.struck_by["Bot"], owner.damage) == (2, 1 + 6)
    owner.move_to((6.5, 64, 0.5))
    practice.body.select(1)
    practice.body.look_at(owner.motion.eye)
    shoot(practice)
    practice.run(4)
    assert owner.struck_by["Bot"] == 3 and owner.damage >= 7 + 6
