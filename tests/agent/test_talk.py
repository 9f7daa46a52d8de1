"""Chains, corrections and small talk, as the sandbox sees them carried out."""

from tests.support.scenarios import play

STOCKED = "give Bot oak_log 8\ngive Bot cobblestone 8\n"
DIGGER = "give Bot iron_shovel\n"


def outcomes(result):
    return [order["outcome"] for order in result["orders"]]


def position(result):
    x, _, z = result.rehearsal.report.position
    return round(x - 0.5), round(z - 0.5)


def is_near(result, x, z):
    return abs(position(result)[0] - x) <= 2 and abs(position(result)[1] - z) <= 2


def test_the_steps_of_a_chain_are_one_order_and_are_done_in_turn():
    result = play(f"{STOCKED}msg Bot go to 12 0, make me a furnace, then go to 0 -12", None)
    assert (outcomes(result), result["delivered"]) == (["done"], {"furnace": 1})
    assert is_near(result, 0, -12)
    assert result.heard[0].count("12") == 2 and "then" in result.heard[0]
    assert result.said.index("Delivered") < result.said.rindex("I have got to")


def test_goods_that_the_next_step_needs_are_not_handed_over():
    result = play(f"{STOCKED}msg Bot make a furnace and place it at 5 64 5", None)
    assert (outcomes(result), result["delivered"]) == (["done"], {})
    assert any(change[:3] == [5, 64, 5] and "furnace" in change[4] for change in result["changes"])


def test_what_to_hand_over_is_settled_when_its_turn_comes():
    result = play(f"{STOCKED}msg Bot make yourself 4 sticks, then give me the sticks", None)
    assert (outcomes(result), result["delivered"]) == (["done"], {"stick": 4})


def test_what_a_step_yields_goes_where_the_next_says():
    chest = "setblock 3 64 3 chest\nmsg Bot chest allow 3 64 3\n"
    flock = "give Bot shears\ngive Bot cobblestone 5\nsummon sheep 5 64 0\n"
    result = play(f"{chest}{flock}msg Bot shear the sheep and put the wool in the chest", None)
    assert (outcomes(result), result["delivered"]) == (["done"], {})
    assert [*result["containers"]["3 64 3"]] == ["white_wool"]
    result = result.then("summon sheep 0 64 5\nmsg Bot shear the sheep then give me the wool")
    assert (outcomes(result), [*result["delivered"]]) == (["done"], ["white_wool"])


def test_other_work_in_an_orders_place_is_told_of():
    result = play("msg Bot go to 40 0\n#wait 1\nmsg Bot no wait, go to 0 -12", None)
    assert "Cancelled: go to 40" in result.said and is_near(result, 0, -12)


def test_a_step_that_fails_ends_the_order_and_the_rest_is_named():
    result = play("msg Bot get a bedrock and then go to 12 0", None)
    assert outcomes(result) == ["failed"] and is_near(result, 0, 0)
    assert "not done the rest" in result.heard[-1] and "12" in result.heard[-1]


def test_a_step_that_is_sure_to_fail_starts_nothing():
    result = play(f"{STOCKED}msg Bot make me a furnace then go to the pond", None)
    assert (result["orders"], result["delivered"]) == ([], {})
    assert "pond" in result.said


def test_skipping_drops_one_step_and_cancelling_all_of_them():
    order = "msg Bot go to 40 0 then go to 0 -12\n#wait 1\n"
    skipped = play(f"{order}msg Bot skip this one", None)
    assert is_near(skipped, 0, -12)
    cancelled = skipped.then(f"{order}msg Bot cancel that\n#wait 5")
    assert not cancelled.rehearsal.agent.tasks and not is_near(cancelled, 0, -12)


def test_a_stop_may_come_before_an_order():
    result = play(f"{STOCKED}msg Bot go to 40 0\n#wait 1\nmsg Bot stop and give me the logs", None)
    assert result["delivered"] == {"oak_log": 8} and position(result)[0] < 15
    assert outcomes(result) == ["failed", "done"]


def test_a_recall_for_afterwards_calls_nothing_off():
    result = play(f"{STOCKED}msg Bot make me a furnace\nmsg Bot come back when youre done", None)
    assert (outcomes(result), result["delivered"]) == (["done", "done"], {"furnace": 1})


def test_goods_under_way_can_be_left_to_the_bot():
    result = play(f"{STOCKED}msg Bot make a furnace\nmsg Bot keep it", None)
    assert result["delivered"] == {} and "Got 1 furnace" in result.said


def test_a_chain_outlasts_a_restart(minds):
    bot = play(STOCKED, minds()).rehearsal
    bot.ask("go to 20 0, make me a furnace, then give me the logs")
    bot.run(20)
    assert bot.report.delivered == {}
    bot.restart(minds())
    bot.until(lambda: "oak_log" in bot.report.delivered)
    assert bot.report.delivered["furnace"] == 1


def dug(result):
    return sum(change[4] == "air" for change in result["changes"])


def test_a_new_count_keeps_what_has_been_got():
    for words in ("stop when you have 12", "make that 12", "挖到12个就停"):
        result = play(f"{DIGGER}msg Bot dig 64 dirt\n#wait 5\nmsg Bot {words}", None)
        assert result["delivered"] == {"dirt": 12}, words
        assert dug(result) <= 14, words


def test_an_order_with_no_end_can_be_given_a_count():
    order = "msg Bot dig dirt until i say stop\n#wait 4\nmsg Bot stop when you have 12"
    result = play(DIGGER + order, None, minutes=3)
    assert (outcomes(result), result["delivered"]) == (["done"], {"dirt": 12})


def test_of_two_items_it_takes_the_one_that_it_can_get_sooner():
    result = play("give Bot coal 5\nmsg Bot get me 5 diamonds or coal", None)
    assert result["delivered"] == {"coal": 5}


def test_all_the_logs_become_planks():
    result = play("give Bot oak_log 3\ngive Bot birch_log 2\nmsg Bot turn logs into planks", None)
    assert result["delivered"] == {"oak_planks": 12, "birch_planks": 8}
    assert "too few" in result.then("msg Bot turn the wheat into bread").said


def test_food_is_whatever_meal_is_nearest():
    result = play("give Bot wheat 9\ngive Bot crafting_table\nmsg Bot get me some food", None)
    assert result["delivered"] == {"bread": 3}


def test_it_eats_when_told_to():
    result = play("give Bot cooked_beef 2\nmsg Bot eat something", None, difficulty="normal")
    assert "not hungry" in result.said
    result.rehearsal.sandbox.set_vitals("Bot", food=18)
    assert "will eat" in result.then("#wait 1\nmsg Bot eat something\n#wait 3").said
    assert result.rehearsal.agent.world.vitals.food == 20


def test_small_talk_gets_a_friendly_word_and_starts_nothing():
    result = play("msg Bot hi\n#wait 1\nmsg Bot 谢谢\n#wait 1", None)
    assert result.heard[0].startswith("Hi!") and result.heard[1] == "不客气！"
    assert result["orders"] == []
