"""How a scenario's whispers and waits are played, and what its result says of them."""

import pytest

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
