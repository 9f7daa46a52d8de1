"""Hunting, shearing, milking and bidden attacks, through whole orders."""

import math

import pytest

from aiplayer.capabilities.hunting import hunt
from aiplayer.capabilities.hunting.jobs import Attack
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.failure import Reason
from tests.support.meddling import tidy_inventory
from tests.support.wilds import Wilds
from tests.support.woods import box, pen
from tests.support.works import run


def meadow(blocks=None, **options):
    return Wilds(blocks, owner=True, time="day", **options)


@pytest.mark.parametrize(("version", "lag"), [("1.20.1", (2, 1)), ("26.1", (0, 0))])
def test_only_the_wild_grown_cow_is_killed_for_beef(version, lag):
    wilds = meadow(pen((3, 64, 3), (7, 64, 7)), give={"stone_sword": 1}, version=version, lag=lag)
    spared = [
        wilds.summon("cow", 5, 5),
        wilds.summon("cow", -4, 0, name="Daisy"),
        wilds.summon("cow", 0, -4, baby=True),
    ]
    wild = wilds.summon("cow", -18, -6)
    wilds.run(10)
    assert wilds.order("1 raw beef").outcome == "done"
    assert (wilds.report.delivered, wild.alive) == ({"beef": 1}, False)
    assert [cow.health for cow in spared] == [10, 10, 10]
    assert not wilds.harm


def test_fair_game_leaves_out_all_that_is_somebodys():
    pit = box("air", (-12, 62, 8), (-9, 63, 11))
    wilds = meadow(pen((4, 64, -30), (27, 64, -7)) | pit)
    wilds.summon("sheep", 15, -18)
    wilds.summon("pig", -10, 9, y=62)
    wilds.summon("wolf", 2, 2, tame=True)
    wilds.summon("villager", -2, 2)
    wilds.summon("chicken", 9, 9)
    wilds.summon("cow", -3, -3)
    wilds.run(3)
    actor = wilds.agent.actor
    assert [mob.kind for mob in hunt.fair_game(actor)] == ["cow", "chicken"]
    actor.landmarks.zones[-3, 64, -3] = 4
    assert [mob.kind for mob in hunt.fair_game(actor)] == ["chicken"]


def test_the_handiest_of_each_kind_is_the_nearest_that_is_in_no_pen():
    wilds = meadow(pen((3, 64, 3), (7, 64, 7)))
    wilds.summon("cow", 5, 5)
    wilds.summon("cow", -20, 0)
    cow, pig = wilds.summon("cow", -12, 0), wilds.summon("pig", 0, -25)
    wilds.run(3)
    handiest = hunt.handiest_game(wilds.agent.actor, lambda mob: mob.kind)
    assert {kind: mob.id for kind, mob in handiest.items()} == {"cow": cow.id, "pig": pig.id}


def test_the_sheep_of_the_right_colour_is_shorn_and_lives():
    wilds = meadow(give={"shears": 1})
    white, black = wilds.summon("sheep", 4, 0), wilds.summon("sheep", -10, 3, colour="black")
    wilds.run(3)
    assert wilds.order("1 black wool").outcome == "done"
    assert (white.sheared, black.sheared, wilds.report.attacks) == (False, True, [])


@pytest.mark.parametrize("version", ["1.20.1", "26.1"])
def test_a_cow_is_milked(version):
    wilds = meadow(give={"bucket": 2}, version=version)
    wilds.summon("cow", 12, 5)
    wilds.run(3)
    assert wilds.order("2 milk buckets").outcome == "done"
    assert (wilds.report.delivered, wilds.harm) == ({"milk_bucket": 2}, {})


def test_no_cow_is_milked_when_the_full_bucket_would_fall_on_the_ground():
    give = {"bucket": 2, "diamond": 64 * 35}
    wilds = meadow(give=give)
    wilds.summon("cow", 6, 0)
    assert run(wilds, hunt.milk, Step("fill", "milk_bucket", 1, origin="cow")) is Reason.FULL
    assert tidy_inventory(wilds) == give


def test_prey_that_is_out_of_sight_is_looked_for():
    wilds = meadow(give={"stone_sword": 1}, view_distance=5, margin=110)
    pigs = [wilds.summon("pig", x, z) for x in (-95, 95) for z in (-60, 0, 60)]
    assert not any(mob.kind == "pig" for mob in wilds.client.world.entities.values())
    assert wilds.perform(Attack(mob="pig", count=1)).outcome == "done"
    assert sum(not pig.alive for pig in pigs) == 1


def test_as_many_monsters_are_killed_as_were_bidden():
    wilds = Wilds(give={"iron_sword": 1}, owner=True)
    spiders = [wilds.summon("spider", x, 0) for x in (22, -22)]
    assert wilds.perform(Attack(mob="spider", count=2)).outcome == "done"
    assert not any(spider.alive for spider in spiders)


@pytest.mark.parametrize("kind", ["cow", "villager"])
def test_with_no_fair_game_the_attack_fails_plainly(kind):
    wilds = meadow(pen((3, 64, 3), (7, 64, 7)))
    wilds.summon("cow", 5, 5)
    wilds.summon("villager", -4, 0)
    task = wilds.perform(Attack(mob=kind, count=1))
    assert (task.outcome, wilds.report.attacks) == ("failed", [])
    assert f"no {kind}" in task.message.lower()


def test_prey_that_cannot_be_got_at_is_named_with_its_place():
    wilds = meadow(box("bedrock", (9, 64, -1), (11, 67, 1)) | box("air", (10, 64, 0), (10, 65, 0)))
    wilds.summon("zombie", 10, 0)
    task = wilds.perform(Attack(mob="zombie", count=1))
    assert task.last_failure.reason is Reason.OUT_OF_REACH
    assert task.last_failure.place == (10, 64, 0)


def test_with_only_penned_animals_about_it_says_so():
    wilds = meadow(pen((3, 64, 3), (7, 64, 7)))
    wilds.summon("cow", 5, 5)
    wilds.run(3)
    assert "I leave the last pair to breed" in wilds.order("1 leather", 6000).message
    assert wilds.report.attacks == []


def test_no_search_is_made_for_a_monster_that_is_not_there():
    task = meadow().perform(Attack(mob="zombie"))
    assert (task.outcome, task.ticks < 20, "no zombie" in task.message) == ("failed", True, True)


def test_a_search_that_is_broken_in_on_goes_on_to_the_place_that_it_was_making_for():
    wilds = meadow(margin=100, view_distance=5)
    wilds.whisper("get a raw porkchop")
    targets = []
    for _ in range(10):
        wilds.until(lambda: wilds.agent.actor.route)
        targets.append(wilds.agent.actor.target)
        wilds.agent.replan()
        wilds.run(2)
    assert wilds.agent.task
    assert max(math.dist(targets[0], target) for target in targets) < 8
