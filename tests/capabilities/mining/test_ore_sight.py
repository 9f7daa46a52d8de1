"""An anti-xray is announced only when the server has given itself away."""

from aiplayer.skills.stage import Stage
from aiplayer.skills.tuning import Sight
from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box, land_with

PICK = {"diamond_pickaxe": 1}


def still_scans(run):
    told = any("hidden or false" in line for line in run.owner.heard)
    return run.agent.tuning.sight is Sight.SCAN and not told


def test_ore_below_the_reach_of_the_scan_is_dug_towards_and_then_scanned():
    seam = box("coal_ore", (-35, 44, -35), (35, 44, 35))
    run = DrawnRehearsal(land=land_with(seam), give=PICK, animals=False)
    run.agent.tuning.scan_radius = 10
    assert run.deliver("get 1 coal") == {"coal": 1}
    assert still_scans(run)


def test_land_with_no_ore_hides_none():
    run = DrawnRehearsal(land=land_with({}), give=PICK, animals=False)
    assert run.order("get 1 coal", 600).outcome == "timeout"
    assert still_scans(run)


def test_ore_that_others_take_from_afar_was_not_false():
    veins = [(20, 58, z) for z in (-12, -4, 4, 12, 20)]
    land = land_with(dict.fromkeys(veins, "coal_ore"))
    run = DrawnRehearsal(land=land, give=PICK, animals=False)
    run.whisper("get 1 coal")
    for _ in range(3):
        run.until(lambda: run.agent.actor.stage is Stage.APPROACHING)
        run.put(run.agent.actor.target, "stone")
        run.until(lambda: run.agent.actor.stage is not Stage.APPROACHING)
    run.until(lambda: run.report.delivered.get("coal"))
    assert still_scans(run)
