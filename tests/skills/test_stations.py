"""The seven stations, and whose they are. Amounts follow from the game's recipes."""

import pytest

from aiplayer.capabilities.cooking.smelt import smelt
from aiplayer.capabilities.crafting.craft import craft
from aiplayer.sandbox.items.clicks import Menu
from aiplayer.sandbox.items.crafting import ResultSlot
from aiplayer.sandbox.items.menus import SmithingMenu, StonecutterMenu
from aiplayer.sandbox.items.slots import Slot
from aiplayer.skills.failure import Reason
from aiplayer.skills.inventory import stations
from aiplayer_world.inventory import Stack
from tests.support.meddling import QUARTER_SECOND, VERSIONS, around_clicks, tidy_inventory
from tests.support.rehearsals import DrawnRehearsal
from tests.support.woods import box, land_with
from tests.support.works import alone, cook, make, run

PICKAXE = {"stone_pickaxe": 1}
UPGRADE = ["netherite_upgrade_smithing_template", "diamond_sword", "netherite_ingot"]
BOWLS = make("bowl", 4, "crafting_table", ["oak_planks", None, "oak_planks", None, "oak_planks"])
IRON = cook("raw_iron", "iron_ingot", 1, {"coal": 1})
WORK = {
    "crafting_table": (craft, BOWLS),
    "furnace": (smelt, cook("sand", "glass", 1, {"coal": 1})),
    "blast_furnace": (smelt, cook("raw_gold", "gold_ingot", 2, {"coal": 1}, "blast_furnace")),
    "smoker": (smelt, cook("beef", "cooked_beef", 2, {"coal": 1}, "smoker")),
    "stonecutter": (craft, make("stone_brick_slab", 140, "stonecutter", ["stone"], 70)),
    "smithing_table": (craft, make("netherite_sword", 1, "smithing_table", UPGRADE)),
}
THEIRS = (6, 64, 0)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("station", WORK)
def test_a_station_is_set_up_worked_and_taken_along(station, version):
    skill, step = WORK[station]
    kit = {**PICKAXE, station: 1}
    r = alone(version=version, give={**kit, **step.consumes, **step.fuel}, lag=(1, 1))
    assert run(r, skill, step) is None
    assert list(r.agent.actor.landmarks.stations.values()) == [station]
    assert run(r, stations.pack_up) is None
    assert tidy_inventory(r) == {**kit, step.item: step.count}
    assert r.agent.actor.landmarks.stations == {}


def test_a_campfire_cooks_four_at_a_time_and_leaves_its_charcoal():
    r = alone(give={"campfire": 1, "potato": 6})
    began = r.ticks
    assert run(r, smelt, cook("potato", "baked_potato", 5, station="campfire")) is None
    assert 2 * 600 < r.ticks - began < 3 * 600
    assert run(r, stations.pack_up) is None
    assert tidy_inventory(r) == {"baked_potato": 5, "potato": 1, "charcoal": 2}
    assert r.report.damage == 0


def test_a_stonecutter_with_its_buttons_in_another_order_gives_the_right_cut(monkeypatch):
    cuts_of = StonecutterMenu._cuts_of
    monkeypatch.setattr(StonecutterMenu, "_cuts_of", lambda *args: cuts_of(*args)[::-1])
    r = alone(give={"stonecutter": 1, "stone": 3}, lag=QUARTER_SECOND)
    assert run(r, craft, make("stone_stairs", 2, "stonecutter", ["stone"], 2)) is None
    assert tidy_inventory(r) == {"stone_stairs": 2, "stone": 1}


class SmithingBeforeTemplates(SmithingMenu):
    """As up to 1.19.4, which the sandbox does not speak: base, addition, result."""

    def __init__(self, data, backpack):
        cells = [None, None]
        inputs = [Slot(data, cells, index) for index in range(2)]
        result = ResultSlot(data, inputs, self._forge, self._stow)
        Menu.__init__(self, data, backpack, [*inputs, result])
        self._grid = inputs

    def _forge(self):
        laid_out = [slot.stack and slot.stack.item for slot in self._grid]
        return Stack("netherite_sword", 1) if laid_out == UPGRADE[1:] else None


def test_a_smithing_table_with_no_template_slot_is_worked(monkeypatch):
    monkeypatch.setattr("aiplayer.sandbox.items.windows.SmithingMenu", SmithingBeforeTemplates)
    step = make("netherite_sword", 1, "smithing_table", UPGRADE[1:])
    r = alone(give={**step.consumes, "smithing_table": 1})
    assert run(r, craft, step) is None
    assert tidy_inventory(r) == {"netherite_sword": 1}


def test_several_cakes_are_made_one_by_one():
    cells = [*["milk_bucket"] * 3, "sugar", "egg", "sugar", *["wheat"] * 3]
    step = make("cake", 3, "crafting_table", cells, 3)
    r = alone(give={**step.consumes, "crafting_table": 1})
    assert run(r, craft, step) is None
    assert tidy_inventory(r) == {"cake": 3, "bucket": 9}


def test_nothing_is_crafted_when_the_empty_bottles_would_fall_on_the_ground():
    give = {"honey_bottle": 16, "diamond": 64 * 35}
    r = alone(give=give)
    assert run(r, craft, make("sugar", 48, None, ["honey_bottle"], 16, 2)) is Reason.FULL
    assert tidy_inventory(r) == give


def test_a_big_batch_takes_few_clicks(monkeypatch):
    sent = around_clicks(monkeypatch)
    r = alone(give={"iron_ingot": 64 * 9, "crafting_table": 1})
    assert run(r, craft, make("iron_block", 63, "crafting_table", ["iron_ingot"] * 9, 63)) is None
    assert tidy_inventory(r) == {"iron_block": 63, "iron_ingot": 9}
    assert len(sent) < 150


def test_anothers_idle_stations_are_used_and_left_standing():
    blocks = {THEIRS: "furnace", (6, 64, 2): "crafting_table"}
    r = alone(blocks, give={**PICKAXE, "raw_iron": 1, "coal": 1, "oak_planks": 3})
    assert stations.placed(r.agent.actor) == {name: pos for pos, name in blocks.items()}
    assert stations.own(r.agent.actor) == {}
    assert (run(r, smelt, IRON), run(r, craft, BOWLS), run(r, stations.pack_up)) == (None,) * 3
    assert tidy_inventory(r) == {**PICKAXE, "iron_ingot": 1, "bowl": 4}
    assert r.sandbox.changes("Bot") == []


def test_a_furnace_still_burning_on_the_bots_coal_is_not_in_use():
    r = alone({THEIRS: "furnace"}, give={"raw_iron": 2, "coal": 2})
    assert (run(r, smelt, IRON), run(r, smelt, IRON)) == (None, None)
    assert tidy_inventory(r) == {"iron_ingot": 2, "coal": 1}


def owner_at(position, looks=False):
    def arrange(r):
        r.owner.rejoin()
        r.owner.move_to(position)
        if looks:
            r.owner.use(THEIRS)

    return arrange


def wall_in(r):
    for pos in box("", (5, 64, -1), (7, 65, 1)).keys() - {THEIRS}:
        r.put(pos, "dirt")


TAKEN = {
    "lit": lambda r: r.sandbox.stock(THEIRS, {"raw_gold": 20, "coal": 3}),
    "holding fuel": lambda r: r.sandbox.stock(THEIRS, {"coal": 5}),
    "holding the same ingots": lambda r: r.sandbox.stock(THEIRS, {"iron_ingot": 5}),
    "a player beside it": owner_at((7.5, 64, 0.5)),
    "a player using it": owner_at((9.8, 64, 0.5), looks=True),
    "over a hopper": lambda r: r.put((6, 63, 0), "hopper"),
    "in a zone": lambda r: r.agent.actor.landmarks.zones.update({(8, 64, 0): 3}),
    "on claimed land": lambda r: r.sandbox.claim((5, 60, -1), (7, 70, 1)),
    "walled in": wall_in,
}


@pytest.mark.parametrize("case", TAKEN)
def test_a_furnace_that_is_not_free_is_passed_over(case):
    r = alone({THEIRS: "furnace"}, give={"furnace": 1, "raw_iron": 1, "coal": 1})
    TAKEN[case](r)
    r.run(10)
    before = sum(n for item, n in r.sandbox.contents(THEIRS).items() if item != "coal")
    assert run(r, smelt, IRON) is None
    assert tidy_inventory(r) == {"iron_ingot": 1}
    assert [after for _, _, after in r.sandbox.changes("Bot")] == ["furnace"]
    assert sum(n for item, n in r.sandbox.contents(THEIRS).items() if item != "coal") == before


def test_a_furnace_found_full_is_not_counted_on_again():
    r = alone({THEIRS: "furnace"}, give={"raw_iron": 1, "coal": 1})
    r.sandbox.stock(THEIRS, {"coal": 5})
    assert run(r, smelt, IRON) is Reason.CHANGED
    assert stations.placed(r.agent.actor) == {}
    assert r.sandbox.contents(THEIRS) == {"coal": 5}


def test_its_own_furnace_stays_once_someone_has_put_things_in():
    r = alone(give={**PICKAXE, "furnace": 1, "raw_iron": 1, "coal": 1})
    run(r, smelt, IRON)
    [pos] = r.agent.actor.landmarks.stations
    r.sandbox.stock(pos, {"diamond": 2})
    run(r, stations.pack_up)
    assert (r.block(pos), r.sandbox.contents(pos)) == ("furnace", {"diamond": 2})
    assert r.agent.actor.landmarks.stations == {}


def test_a_furnace_is_not_broken_by_hand_but_remembered():
    r = alone(give={"furnace": 1, "raw_iron": 1, "coal": 1}, margin=90)
    run(r, smelt, IRON)
    run(r, stations.pack_up)
    r.teleport((80.5, 64, 0.5))
    r.run(20)
    assert stations.placed(r.agent.actor) == {}
    r.teleport((0.5, 64, 0.5))
    r.sandbox.give("Bot", PICKAXE)
    r.run(20)
    run(r, stations.pack_up)
    assert tidy_inventory(r) == {**PICKAXE, "furnace": 1, "iron_ingot": 1}


def test_a_table_is_set_up_across_the_water_when_the_owner_crowds_the_whole_island():
    moat = box("water", (-6, 62, -6), (6, 63, 6)) | box("stone", (-2, 62, -2), (2, 63, 2))
    gifts = {"crafting_table": 1, "oak_planks": 8}
    rehearsal = DrawnRehearsal(land=land_with(moat), give=gifts)
    rehearsal.sandbox.teleport("Bot", (2.5, 64, 2.5))
    assert rehearsal.deliver("make a chest") == {"chest": 1}
