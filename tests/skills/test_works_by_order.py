"""Stations, chests, pools and fields as the whole bot uses them for an order."""

import pytest

from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box
from tests.support.works import alone

CHEST = (2, 64, 3)
UPGRADE = {"netherite_upgrade_smithing_template": 1, "diamond_axe": 1, "netherite_ingot": 1}


@pytest.mark.parametrize(
    ("station", "give", "item"),
    [
        ("crafting_table", {"iron_ingot": 3}, "bucket"),
        ("furnace", {"sand": 1, "coal": 1}, "glass"),
        ("blast_furnace", {"raw_iron": 1, "coal": 1}, "iron_ingot"),
        ("smoker", {"porkchop": 1, "coal": 1}, "cooked_porkchop"),
        ("campfire", {"potato": 1}, "baked_potato"),
        ("stonecutter", {"stone": 1}, "stone_brick_stairs"),
        ("smithing_table", UPGRADE, "netherite_axe"),
    ],
)
def test_an_order_is_made_at_the_station_that_the_bot_carries(station, give, item):
    r = DrawnRehearsal(give={**give, station: 1, "stone_pickaxe": 1})
    assert r.deliver(f"make 1 {item}") == {item: 1}
    assert [after for _, _, after in r.sandbox.changes("Bot")] == [station, "air"]


def test_an_allowed_chest_is_drawn_on_and_one_that_was_emptied_is_not_waited_for():
    r = DrawnRehearsal(give={"oak_log": 1})
    r.put(CHEST, "chest")
    r.sandbox.stock(CHEST, {"emerald": 70})
    r.agent.actor.landmarks.chests[CHEST] = {"emerald": 70, "stick": 9}
    assert r.deliver("get 4 sticks") == {"stick": 4}
    assert r.deliver("get 41 emeralds") == {"stick": 4, "emerald": 41}
    assert r.sandbox.contents(CHEST) == {"emerald": 29}


def test_a_bucket_of_water_and_bread_come_from_a_farm_that_stays_whole():
    r = DrawnRehearsal(give={"bucket": 1, "crafting_table": 1})
    farm = box("farmland", (5, 63, -1), (6, 63, 1)) | box("wheat[age=7]", (5, 64, -1), (6, 64, 1))
    farm |= box("water", (7, 63, -1), (7, 63, 1))
    for pos, block in farm.items():
        r.put(pos, block)
    assert r.deliver("get a water bucket and 1 bread") == {"water_bucket": 1, "bread": 1}
    assert all(block.startswith(r.block(pos)) for pos, block in farm.items())


@pytest.mark.parametrize("mishap", ["death", "kick"])
def test_the_load_is_fetched_after_a_mishap(mishap):
    r = alone(give={"furnace": 1, "raw_iron": 2, "coal": 1})
    task = r.commands.order("get 2 iron ingots")
    r.until(lambda: r.agent.actor.landmarks.loads and not r.report.inventory)
    if mishap == "death":
        r.sandbox.kill("Bot")
    else:
        r.sandbox.kick("Bot")
        r.run(20)
        r.connect()
    r.until(lambda: task.outcome)
    assert (task.outcome, r.report.inventory, r.report.violations) == (
        "done",
        {"iron_ingot": 2},
        [],
    )
