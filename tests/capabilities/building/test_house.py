"""Houses, judged from the sandbox's blocks by a survey that knows nothing of the plan."""

import random

import pytest

from aiplayer.capabilities.building.jobs import Build
from aiplayer.jobs.task import Outcome
from tests.support.houses import Survey
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.woods import box, land_with, tree

KIT = {"oak_planks": 64, "birch_planks": 100, "spruce_door": 1, "torch": 1}


class Site(DrawnRehearsal):
    def __init__(self, blocks=None, **options):
        super().__init__(land=land_with(blocks or {}), **{"give": KIT, **options})
        self.survey = Survey(self.sandbox)

    def begin(self, size=5, blocks=0):
        """Orders a house, and runs until so many blocks of it stand."""
        self.size = size
        self.task = self.commands.perform([Build(size=size)], sender="Owner")
        self.until(lambda: len(self.survey.placed()) >= blocks)
        return self

    def faults(self):
        return self.survey.faults(self.size, self.sandbox.level.online["bot"].motion.position)

    def assert_finished(self):
        self.until(lambda: self.task.outcome, 6 * MINUTE)
        assert self.task.outcome is Outcome.DONE, self.task.message
        assert (self.faults(), self.report.violations) == ([], [])


def meadow(seed):
    """Turf with bumps, dips and plants all over."""
    rng, blocks = random.Random(seed), box("dirt", (-21, 63, -21), (21, 63, 21))
    for x, _, z in box("air", (-21, 0, -21), (21, 0, 21)):
        rise = rng.choices((-1, 0, 1), (1, 6, 1))[0] if x or z else 0
        cover = rng.choices(("air", "short_grass", "poppy"), (8, 3, 1))[0]
        blocks |= {(x, 63 + rise, z): "grass_block", (x, 64 + rise, z): cover}
    return blocks


@pytest.mark.parametrize("size", [6, 7])
def test_the_larger_sizes_on_uneven_ground(size):
    Site(meadow(size)).begin(size).assert_finished()


def test_on_a_server_that_lags_no_plank_is_wasted():
    site = Site(lag=(3, 2)).begin()
    site.assert_finished()
    walls, roof = 16 * 3 - 2, 5 * 5
    assert sum(site.report.inventory.values()) == 164 - walls - roof


def test_the_survey_notices_a_hole_darkness_and_scaffolding():
    site = Site().begin()
    site.assert_finished()
    placed = site.survey.placed()
    x, _, z = torch = next(pos for pos, name in placed.items() if name == "torch")
    site.put((x + 5, 64, z), "dirt")
    site.put(torch, "air")
    assert site.faults() == ["a corner is dark", f"dirt left at {(x + 5, 64, z)}"]
    site.put((x, 67, z), "air")
    assert "the door joins spaces" in site.faults()[0]


def test_the_site_keeps_clear_of_a_build_a_zone_and_the_owner():
    shed = box("cobblestone", (-12, 64, 2), (12, 65, 2))
    site = Site(shed)
    site.agent.actor.landmarks.zones[0, 64, -12] = 11
    site.begin().assert_finished()
    for x, _, z in site.survey.placed():
        assert abs(x) > 14 or z > 4 or (abs(x) > 11 and z < 0)


def test_with_no_level_ground_it_says_so_and_changes_nothing():
    site = Site(box("water", (-48, 63, -48), (47, 63, 47)) | {(0, 63, 0): "stone"}).begin()
    site.until(lambda: site.task.outcome)
    assert "no free, level ground" in site.task.message
    assert site.sandbox.changes("Bot") == []


def test_running_out_it_fells_more_and_goes_on():
    site = Site(tree(-20, 64, 0, height=7) | tree(-20, 64, 7, height=7)).begin(blocks=40)
    slots = site.sandbox.level.online["bot"].backpack.slots
    for number, stack in enumerate(slots):
        if stack and stack.item.endswith("_planks"):
            slots[number] = None
    site.assert_finished()


def test_after_a_death_it_goes_on_with_the_same_house():
    site = Site().begin(blocks=50)
    site.sandbox.set_vitals("Bot", health=1)
    site.sandbox.teleport("Bot", (-8.5, 72, 0.5))
    site.assert_finished()
    assert site.report.deaths == 1


def test_what_is_blown_out_during_a_pause_is_mended():
    site = Site().begin(blocks=40)
    site.ask("pause")
    for x, y, z in random.Random(0).sample(sorted(site.survey.placed()), 8):
        site.put((x, y, z), "air")
    site.ask("resume")
    site.assert_finished()


def test_a_roof_that_is_blown_off_whole_is_built_again():
    site = Site().begin(blocks=55)
    site.ask("pause")
    for pos in site.survey.placed():
        if pos[1] == 67:
            site.put(pos, "air")
    site.ask("resume")
    site.assert_finished()


def test_an_owner_in_the_way_is_waited_for_and_then_named():
    site = Site().begin(blocks=30)
    x, y, z = max(pos for pos in site.survey.placed() if pos[1] == 64)
    for height in range(4):
        site.put((x, y + height, z), "air")
    site.owner.move_to((x + 0.5, y, z + 0.5))
    site.until(lambda: site.task.outcome)
    assert "someone is standing there" in site.task.message
    assert site.report.violations == []
