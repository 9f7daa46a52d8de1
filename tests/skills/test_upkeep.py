"""Food, armour, rest and fire: what an idle or a working bot sees to by itself."""

from dataclasses import replace

from aiplayer.capabilities.obtain import supplies
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.steps import Step
from aiplayer.runners.lockstep_session import BOT
from tests.support.wilds import Wilds
from tests.support.woods import box, pen, tree

MINING = [Step("gather", "raw_gold", 2, 4000, blocks=frozenset({"gold_ore"}), underground=True)]


def test_a_hungry_bot_eats_its_best_food_and_wastes_none():
    wilds = Wilds(give={"rotten_flesh": 3, "golden_apple": 1, "bread": 2, "cooked_beef": 3})
    wilds.set_vitals(food=5)
    wilds.run(200)
    assert wilds.player.hunger.food == 5 + 8 + 5
    left = {"rotten_flesh": 3, "golden_apple": 1, "bread": 1, "cooked_beef": 2}
    assert (wilds.report.inventory, wilds.harm) == (left, {})


def test_rotten_flesh_is_for_starvation_and_poison_for_never():
    wilds = Wilds(give={"rotten_flesh": 3, "pufferfish": 1, "spider_eye": 1})
    wilds.set_vitals(food=7)
    wilds.run(80)
    assert wilds.reflexes == []
    wilds.set_vitals(food=4)
    wilds.run(100)
    assert wilds.report.inventory == {"rotten_flesh": 2, "pufferfish": 1, "spider_eye": 1}


def test_what_was_ordered_is_neither_eaten_nor_worn():
    wilds = Wilds(tree(12, 64, 0), owner=True)
    wilds.set_vitals(food=9)
    wilds.whisper("2 bread, an iron helmet and 2 oak logs")
    wilds.sandbox.give(BOT, {"bread": 2, "iron_helmet": 1})
    wilds.until(lambda: wilds.finished)
    assert wilds.report.delivered == {"bread": 2, "iron_helmet": 1, "oak_log": 2}


def test_the_best_armour_is_worn_and_the_worse_kept():
    wilds = Wilds(give={"leather_helmet": 1, "golden_boots": 1})
    wilds.run(30)
    wilds.sandbox.give(BOT, {"iron_helmet": 1, "leather_chestplate": 1, "diamond_chestplate": 1})
    wilds.run(30)
    worn = [stack and stack.item for stack in wilds.client.world.inventory.player.slots[5:9]]
    assert worn == ["iron_helmet", "diamond_chestplate", None, "golden_boots"]
    assert wilds.client.world.inventory.counts() == {"leather_helmet": 1, "leather_chestplate": 1}
    assert not wilds.harm


def test_work_stops_at_low_health_until_it_has_mended():
    wilds = Wilds(tree(5, 64, 0), give={"cooked_beef": 5}, owner=True)
    wilds.set_vitals(health=4, food=15)
    wilds.whisper("1 oak log")
    wilds.until(lambda: wilds.sandbox.changes(BOT))
    assert wilds.player.health >= 16


def test_with_nothing_to_mend_on_the_work_goes_on():
    wilds = Wilds(tree(5, 64, 0), owner=True)
    wilds.set_vitals(health=4, food=15)
    assert wilds.order("1 oak log", 400).outcome == "done"


def test_a_starving_bot_kills_for_food_but_not_in_a_pen():
    wilds = Wilds(pen((3, 64, 3), (7, 64, 7)), owner=True)
    kept = wilds.summon("pig", 5, 5)
    wilds.ask("status")
    wilds.set_vitals(food=5)
    wilds.run(60)
    assert "starving" in wilds.owner.heard[-1]
    assert kept.health == 10

    wilds = Wilds(give={"stone_sword": 1})
    wilds.summon("cow", -9, 0)
    wilds.set_vitals(food=5)
    wilds.until(lambda: wilds.player.hunger.food > 6, 600)


def test_a_burning_bot_makes_for_water():
    wilds = Wilds(box("water", (4, 63, -1), (6, 63, 1)))
    wilds.put((0, 64, 0), "lava")
    wilds.run(2)
    wilds.put((0, 64, 0), "air")
    wilds.until(lambda: wilds.client.world.vitals.burning, 10)
    wilds.until(lambda: not wilds.client.world.vitals.burning, 60)  # it would burn for 300


def test_food_is_packed_for_the_mine_but_not_on_peaceful():
    def needs(give, steps=MINING, **options):
        wilds = Wilds(give=give, time="day", **options)
        for z in range(5):
            wilds.summon("cow", 10, 2 * z)
        wilds.run(3)
        return supplies.needed(wilds.agent.actor, steps)

    assert needs({}) == [ItemGoal("beef", 3)]
    assert needs({"bread": 3}) == []
    assert needs({"bread": 3}, MINING * 12) == [ItemGoal("beef", 5)]
    assert needs({}, difficulty="peaceful") == []


def test_no_hunt_is_begun_with_bare_hands_while_a_sword_is_to_come():
    wilds = Wilds(time="dusk")
    wilds.summon("cow", 10, 0)
    wilds.run(3)
    assert supplies.needed(wilds.agent.actor, [Step("craft", "stone_sword", 1), *MINING]) == []
    assert supplies.to_make(wilds.agent.actor, MINING) == []
    wilds.agent.tuning.wary = True
    assert supplies.to_make(wilds.agent.actor, MINING) == [ItemGoal("stone_sword", 1)]


def test_wood_is_packed_if_the_tunnels_may_outlast_the_pickaxe():
    def needs(blocks, **give):
        wilds = Wilds(give={"iron_pickaxe": 1, **give}, difficulty="peaceful")
        wilds.run(3)
        return supplies.needed(wilds.agent.actor, [replace(MINING[0], digs={"stone": blocks})])

    assert needs(100) == needs(600, stick=16) == []
    assert needs(600) == [ItemGoal("#logs", 2)]
