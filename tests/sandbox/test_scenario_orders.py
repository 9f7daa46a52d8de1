"""How a scenario's whispers and waits are played, and what its result says of them."""

import pytest

from aiplayer.agent.orders.commands import start
from aiplayer.planning.goals import ItemGoal
from tests.support.scenarios import play


def outcomes(played):
    return [(order["text"], order["outcome"]) for order in played["orders"]]


def test_only_whispers_that_begin_work_are_orders(minds):
    played = play(
        """
        setblock 2 64 0 chest
        item replace block 2 64 0 container.0 with emerald 9
        msg Bot use this chest
        msg Bot bring me 4 emeralds
        msg Bot status
        """,
        minds(),
    )
    assert (played["outcome"], outcomes(played)) == ("done", [("bring me 4 emeralds", "done")])
    assert played["delivered"] == {"emerald": 4}
    assert played["containers"] == {"2 64 0": {"emerald": 5}}
    assert played["message"] in played.heard and "4 emeralds" in played["message"]


@pytest.mark.parametrize("refused", ["lovely weather", "get 2 unobtainium"])
def test_a_refusal_is_no_order_but_the_scenario_is_not_done(refused):
    played = play(f"msg Bot {refused}\nmsg Bot get 1 dirt", None, view_distance=2)
    assert (played["outcome"], outcomes(played)) == ("failed", [("get 1 dirt", "done")])


def test_orders_queue_unless_a_wait_parts_them_and_count_from_their_whisper():
    kit = "give Bot coal 2\ngive Bot stick 2\n"
    queued = play(f"{kit}msg Bot give me 2 coal\nmsg Bot get 2 sticks", None, view_distance=2)
    parted = play(f"{kit}msg Bot give me 2 coal\n#wait\nw Bot get 2 sticks", None, view_distance=2)
    first, second = (order["ticks"] for order in queued["orders"])
    assert first < second <= queued["ticks"] < first + second
    assert 0 <= parted["ticks"] - sum(order["ticks"] for order in parted["orders"]) < 10
    assert queued["delivered"] == parted["delivered"] == {"coal": 2, "stick": 2}


def test_a_timed_wait_lasts_its_seconds_and_a_stopped_order_is_not_done():
    played = play("msg Bot get 64 dirt\n#wait 2.5\nmsg Bot stop", None, view_distance=2)
    assert played["orders"] == [{"text": "get 64 dirt", "outcome": "failed", "ticks": 52}]
    assert played["outcome"] == "failed"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("msg Bot get 64 dirt", "timeout"),
        ("#wait 60\nmsg Bot status", "timeout"),
        ("msg Bot status\n#wait 60", "done"),
    ],
)
def test_the_limit_ends_it_and_is_a_timeout_if_anything_was_left_to_do(text, outcome):
    played = play(text, None, minutes=0.05, view_distance=2)
    assert (played["outcome"], played["ticks"]) == (outcome, 60)


@pytest.mark.parametrize(
    ("text", "outcome"), [("follow me", "done"), ("get 64 dirt\nmsg Bot pause", "failed")]
)
def test_neither_a_standing_nor_a_paused_order_is_waited_for(text, outcome):
    played = play(f"msg Bot {text}", None, view_distance=2)
    assert played["outcome"] == outcome and played["ticks"] < 60


def asking():
    """A bot that answers `status` with a question, and gets one dirt on a yes."""
    played = play("", None, view_distance=2)

    def go_on(task):
        task.goods.goals = (ItemGoal("dirt", 1),)
        start(played.rehearsal.agent, task)

    played.rehearsal.commands.handlers["status"] = lambda bot, task, _: bot.ask(task, "Dig?", go_on)
    return played


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ([], [("status", "failed")]),
        (["yes"], [("status", "done")]),
        (["no"], [("status", "failed")]),
        (["help", "yes"], [("status", "failed"), ("yes", "done")]),
    ],
)
def test_a_question_is_a_failure_unless_the_next_whisper_answers_it(after, expected):
    played = asking().then("\n#wait 5\n".join(f"msg Bot {text}" for text in ["status", *after]))
    assert (played["outcome"], outcomes(played)) == (expected[0][1], expected)
    if after == ["yes"]:
        assert played["orders"][0]["ticks"] > 140 and played["delivered"] == {"dirt": 1}


def test_an_item_chosen_from_those_offered_answers_the_question():
    played = play("give Bot emerald 2\nw Bot get 2 emrld\nw Bot emerald", None, view_distance=2)
    assert (played["outcome"], outcomes(played)) == ("done", [("get 2 emrld", "done")])


def test_a_yes_to_no_question_spoils_no_order_but_is_not_done_by_itself():
    played = play("msg Bot get 1 dirt\n#wait\nmsg Bot yes", None, view_distance=2)
    assert played["outcome"] == "done" and "1 dirt" in played["message"]
    assert played.then("msg Bot yes")["outcome"] == "failed"


def test_the_opening_blocks_come_with_the_land_and_later_ones_are_seen_to_appear():
    played = play("fill 100 64 0 100 65 0 gold_block\nmsg Bot status", None)
    terrain, seen = played.rehearsal.client.world.terrain, []
    assert terrain.name((100, 65, 0)) == "gold_block"
    terrain.block_listeners.append(lambda pos, *_: seen.append(pos))
    played.then("setblock 3 64 0 stone\nfill 16 64 0 31 80 15 sand\nmsg Bot status")
    assert (seen, terrain.name((31, 80, 15))) == ([(3, 64, 0)], "sand")


def test_a_whisper_waits_for_the_land_and_the_inventory_after_a_teleport():
    played, known = play("", None), []

    def note(event):
        if event.kind == "heard":
            world = played.rehearsal.client.world
            known.append((world.terrain.name((5100, 64, 0)), world.inventory.count("coal")))

    played.rehearsal.agent.on_event.append(note)
    played.then("setblock 5100 64 0 anvil\ntp Bot 5000 64 0\ngive Bot coal 3\nmsg Bot status")
    assert known == [("anvil", 3)]


def test_commands_neither_add_to_nor_take_from_what_was_delivered():
    played = play(
        """
        give Owner coal 10
        summon item ~ ~ ~ {Item:{id:"minecraft:diamond",count:2}}
        give Bot coal 4
        msg Bot give me 4 coal
        #wait
        clear Owner coal 12
        """,
        None,
        view_distance=2,
    )
    assert played.rehearsal.owner.backpack.counts() == {"coal": 2, "diamond": 2}
    assert played["delivered"] == {"coal": 4}


def test_kills_and_armour_are_counted_and_only_the_bots_own_kills():
    played = play(
        """
        item replace entity Bot armor.head with iron_helmet
        give Bot iron_sword
        summon cow 4 64 0
        summon pig -9 64 0
        msg Bot kill a cow
        #wait
        kill @e[type=pig]
        """,
        None,
        view_distance=2,
    )
    assert (played["killed"], played["worn"]) == ({"cow": 1}, ["iron_helmet"])
    assert not any(mob.alive for mob in played.rehearsal.sandbox.mobs())
