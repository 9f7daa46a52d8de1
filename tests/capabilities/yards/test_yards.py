"""Pens and fields, judged from the sandbox's blocks by a survey that knows nothing of the plan."""

import math
import random

import pytest

from aiplayer.capabilities.yards.jobs import BuildField, BuildPen
from aiplayer.jobs.task import Outcome
from aiplayer_world.landmarks import Chore
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.scenarios import run
from tests.support.woods import box, land_with, tree
from tests.support.yards import Fenced

TURF = box("grass_block", (-48, 63, -48), (47, 63, 47))
KIT = {
    **{"oak_fence": 64, "oak_fence_gate": 2, "torch": 8, "dirt": 32, "wheat_seeds": 2},
    **{"iron_hoe": 1, "iron_shovel": 1, "iron_axe": 1},
}


class Site(DrawnRehearsal):
    def __init__(self, job, blocks=None, more=None, **options):
        super().__init__(land=land_with(TURF | (blocks or {})), give=KIT | (more or {}), **options)
        self.job, self.marks = job, self.agent.actor.landmarks
        self.task = self.commands.perform([job], sender="Owner")

    def placed(self, kind):
        changes = self.sandbox.changes("Bot")
        return [pos for pos, _, new in changes if new.partition("[")[0].endswith(kind)]

    def name_over(self, pos):
        return self.sandbox.level.terrain.name((pos[0], pos[1] + 1, pos[2]))

    def assert_finished(self):
        self.until(lambda: self.task.outcome, 6 * MINUTE)
        assert self.task.outcome is Outcome.DONE, self.task.message
        [gate] = self.placed("_fence_gate")
        fenced = Fenced(self.sandbox, gate)
        assert fenced.faults(self.job.width * self.job.length) == []
        assert self.sandbox.level.terrain.properties(gate)["open"] == "false"
        assert self.report.violations == []
        return fenced


def hillside(seed):
    """Turf that rises a block in every four, with bumps, dips, plants and a tree now and then."""
    rng, blocks = random.Random(seed), {}
    for x, _, z in box("air", (-48, 0, -48), (47, 0, 47)):
        top = 63 + abs(x) % 24 // 4 + (rng.choices((-1, 0, 1), (1, 10, 1))[0] if x or z else 0)
        cover = rng.choices(("air", "short_grass", "poppy"), (8, 3, 1))[0]
        blocks |= box("dirt", (x, 62, z), (x, top, z))
        blocks |= {(x, top, z): "grass_block", (x, top + 1, z): cover}
        if x % 7 == 3 and z % 7 == 3:
            blocks |= tree(x, top + 1, z, height=rng.randint(4, 7))
    return blocks


def test_a_pen_on_a_wooded_hillside_holds_and_is_remembered():
    site = Site(BuildPen(mob="cow", width=5, length=6), hillside(1))
    fenced = site.assert_finished()
    pen = site.marks.pens[fenced.gate]
    assert (pen.low, pen.high, pen.kind) == (min(fenced.cells), max(fenced.cells), "cow")


@pytest.mark.parametrize(
    ("crop", "more", "beds"),
    [
        ("melon_stem", {"water_bucket": 1}, 8),
        ("sugar_cane", {"water_bucket": 1}, 8),
        ("bamboo", {}, 9),
        ("cactus", {"sand": 2}, 2),
        ("nether_wart", {"soul_sand": 20}, 20),
    ],
)
def test_each_plant_gets_the_ground_that_it_needs(crop, more, beds):
    site = Site(BuildField(crop=crop, width=5, length=4), more=more)
    fenced = site.assert_finished()
    [plot] = site.marks.plots.values()
    assert (plot.crop, len(plot.cells), fenced.barren(crop, plot.cells)) == (crop, beds, [])


def test_with_no_bucket_a_channel_leads_from_the_lake_and_its_sand_gives_way_to_earth():
    lake = box("water", (14, 63, -48), (47, 63, 47)) | {
        (x, 63, z): "sand" for z in range(-48, 48) for x in range(10 + z * z % 7 % 3, 14)
    }
    site = Site(BuildField(width=5, length=5), lake, lag=(3, 2))
    fenced = site.assert_finished()
    [plot] = site.marks.plots.values()
    assert len(plot.cells) == 25 - 3
    assert fenced.barren("wheat", plot.cells) == []
    assert len(site.placed("wheat")) == 2
    assert "planted 2 of its 22 beds" in site.task.message
    assert "bucket" not in site.report.inventory


def test_a_wide_field_has_several_springs_from_one_bucket():
    pond = box("water", (-6, 63, 6), (-4, 63, 8))
    site = Site(BuildField(width=11, length=3), pond, {"water_bucket": 1})
    fenced = site.assert_finished()
    [plot] = site.marks.plots.values()
    assert (len(plot.cells), fenced.barren("wheat", plot.cells)) == (33 - 2, [])


def test_two_yards_stand_side_by_side_and_no_chore_is_left_in_them():
    site = Site(BuildPen(width=3, length=3))
    site.until(lambda: site.placed("_fence"))
    x, y, z = post = site.placed("_fence")[0]
    site.marks.chores["tree", post] = Chore("oak_log", (), "oak_sapling", ((x, y, z),))
    first = site.assert_finished()
    assert site.marks.chores == {}
    before = site.placed("_fence")
    task = site.commands.perform([site.job], sender="Owner")
    site.until(lambda: task.outcome)
    assert (task.outcome, len(site.marks.pens)) == (Outcome.DONE, 2)
    assert len(set(site.placed("_fence")) - set(before)) == 15
    assert Fenced(site.sandbox, first.gate).faults(9) == []


def test_what_somebody_puts_on_the_site_is_left_and_named():
    site = Site(BuildPen(width=3, length=3))
    site.until(lambda: site.placed("torch"))
    x, y, z = next(post for post in site.placed("_fence") if site.name_over(post) == "air")
    site.put((x, y, z), "chest")
    site.until(lambda: site.task.outcome)
    assert f"unfinished at {x} {y} {z}: something else is there" in site.task.message
    assert (site.sandbox.level.terrain.name((x, y, z)), site.marks.pens) == ("chest", {})


def test_a_cabin_of_logs_and_a_zone_are_kept_clear_of():
    site = Site(BuildPen(width=3, length=3), box("oak_log", (-12, 64, 2), (12, 65, 2)))
    site.marks.zones[0, 64, -12] = 11
    site.assert_finished()
    for (x, _, z), *_ in site.sandbox.changes("Bot"):
        assert abs(x) > 14 or z > 4 or (abs(x) > 11 and z < 0)


def test_with_no_ground_it_says_so_and_changes_nothing():
    sea = box("water", (-48, 62, -48), (47, 63, 47)) | {(0, 63, 0): "stone"}
    site = Site(BuildPen(), sea)
    site.until(lambda: site.task.outcome)
    assert "no free, level ground" in site.task.message
    assert site.sandbox.changes("Bot") == []


def test_a_cow_that_stands_in_the_line_of_the_fence_is_pushed_on():
    site = Site(BuildPen(width=3, length=3))
    site.until(lambda: site.placed("torch"))
    x, y, z = next(post for post in site.placed("_fence") if site.name_over(post) == "air")
    site.ask("pause")
    site.put((x, y, z), "air")
    run(site.sandbox, f"summon cow {x + 0.5} {y} {z + 0.5}")
    site.ask("resume")
    site.assert_finished()


def test_earth_that_the_owner_puts_on_the_site_is_not_dug_away():
    site = Site(BuildPen(width=3, length=3))
    site.until(lambda: len(site.placed("_fence")) == 15)
    xs, _, zs = map(sorted, zip(*site.placed("_fence"), strict=True))
    corner = xs[0] - 1, 64, zs[0] - 1
    site.owner.move_to((corner[0] - 2.5, 64, corner[2] + 0.5))
    site.run(3)
    site.put(corner, "dirt")
    site.until(lambda: site.task.outcome)
    assert "something else is there" in site.task.message
    assert site.sandbox.level.terrain.name(corner) == "dirt"


@pytest.mark.parametrize(("words", "near"), [("", (30, 64, 0)), (" here", (0, 64, 0))])
def test_it_builds_at_home_unless_the_owner_says_here(words, near):
    bot = DrawnRehearsal(land=land_with(TURF), give=KIT)
    bot.agent.actor.landmarks.places["home"] = 30, 64, 0
    task = bot.commands.order(f"build a 3x4 pen for the sheep{words}", "Owner")
    bot.until(lambda: any("gate at" in line for line in bot.owner.heard))
    [site] = task.progress
    assert math.dist(site.origin.pos, near) < 9
