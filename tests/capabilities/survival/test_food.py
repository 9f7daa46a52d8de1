"""What the bot eats, and where it gets food from when it has none."""

from tests.support.scenarios import play
from tests.support.wilds import Wilds

PANTRY = """
    setblock 4 64 0 chest
    item replace block 4 64 0 container.0 with bread 20
    item replace block 4 64 0 container.1 with golden_apple 3
    tp Owner 2 64 0 facing 4 64 0
"""


def hungry_by_a_chest(minds, whisper):
    played = play(PANTRY + whisper, minds(), difficulty="normal", monsters=False, view_distance=3)
    played.rehearsal.sandbox.set_vitals("Bot", food=5, saturation=0)
    played = played.then("#wait 20")
    return played, played.rehearsal.sandbox.player("Bot").hunger.food


def test_a_hungry_bot_takes_a_ration_from_an_allowed_chest_and_says_so(minds):
    played, food = hungry_by_a_chest(minds, "msg Bot use this chest")
    assert (food, played["containers"]) == (20, {"4 64 0": {"bread": 14, "golden_apple": 3}})
    assert "took 6 bread from the chest at 4 64 0" in played.said


def test_a_starving_bot_bakes_the_wheat_that_it_carries(minds):
    played, food = hungry_by_a_chest(minds, "give Bot wheat 10\ngive Bot oak_log")
    assert (food, played["inventory"]["wheat"], "throw me" in played.said) == (20, 1, False)
    assert played.tidied()["changes"] == []


def test_it_would_sooner_ask_than_open_any_other(minds):
    played, food = hungry_by_a_chest(minds, "")
    assert (food, "Please throw me some" in played.said) == (5, True)


def test_it_eats_as_soon_as_nothing_is_wasted():
    wilds = Wilds(give={"bread": 2})
    wilds.set_vitals(food=16)
    wilds.run(60)
    assert wilds.report.inventory == {"bread": 2}
    wilds.set_vitals(food=15)
    wilds.run(60)
    assert (wilds.report.inventory, wilds.player.hunger.food) == ({"bread": 1}, 20)


def test_badly_hurt_it_eats_the_meat_that_it_meant_to_cook():
    wilds = Wilds(give={"mutton": 4})
    wilds.agent.actor.job.reserved["mutton"] = 4
    wilds.set_vitals(food=13, health=3)
    wilds.run(300)
    assert wilds.player.hunger.food >= 17
    assert wilds.client.world.vitals.health > 3
