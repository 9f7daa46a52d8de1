"""The soak's upsets really happen, and an order outlasts each of them."""

import random
from itertools import islice

import pytest
from pytest_twisted import ensureDeferred

from tests.bench.soak import upsets
from tests.bench.soak.errands import ERRANDS, deck
from tests.bench.soak.summary import summary
from tests.support.nights import TORCHES, short_night, wrongs
from tests.support.rehearsals import MINUTE


@pytest.mark.parametrize("upset", upsets.UPSETS, ids=lambda upset: upset.__name__)
@ensureDeferred
async def test_an_order_outlasts(tmp_path, upset):
    async with short_night(tmp_path) as night:
        client = night.bot.client
        night.sandbox.stock(night.chest, {"torch": 4})
        night.order_ticks = 4 * MINUTE
        await night.run(40)
        night.bot.whisper("take 4 torches from the chest")
        await night.run(4)
        await night.inject(upset)
        await night.run(night.order_ticks, lambda: night.sandbox.owner.holds())
    assert (night.sandbox.owner.holds(), wrongs(night)) == ({"torch": 4}, [])
    reconnects = upset in upsets.DEAFENING and upset is not upsets.absence
    assert (night.bot.client is not client) == reconnects


@ensureDeferred
async def test_a_restart_refuses_connections_and_gives_new_ids(tmp_path):
    async with short_night(tmp_path) as night:
        night.sandbox.summon("pig", (5.5, 64, 5.5))
        await night.run(10)
        old = night.bot.client.world
        await night.inject(upsets.server_restart)
        await night.settle()
        new = night.bot.client.world
    assert night.bot.network.refusals >= 3  # at 2, 7 and 17 of at least 20 seconds
    assert sorted(entity.kind for entity in new.entities.values()) == ["pig", "player"]
    assert {old.entity_id, *old.entities}.isdisjoint({new.entity_id, *new.entities})


@ensureDeferred
async def test_the_summary_counts_outages_and_gives_each_failure_its_reason(tmp_path):
    caving = next(errand for errand in ERRANDS if errand.outage)
    async with short_night(tmp_path) as night:
        for errand in (caving, caving._replace(outage=False), TORCHES):
            await night.order(errand)
    assert [ending.outcome for ending in night.endings] == ["no model", "done", "done"]
    text = summary(night)
    assert "1 answered, 3 failed" in text and "model_outage      1  = 1" in text
    assert "I need the model for that" in text and "Wrongs: none" in text


def test_every_upset_comes_round_before_any_comes_again():
    cards, size = deck(random.Random(1), upsets.UPSETS), len(upsets.UPSETS)
    assert all(set(islice(cards, size)) == set(upsets.UPSETS) for _ in range(5))
