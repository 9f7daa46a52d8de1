"""Delivery is claimed only for what the sandbox's owner really holds."""

import random
from itertools import product

import pytest

from aiplayer.jobs.task import Outcome
from aiplayer.sandbox.owner import Owner
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.moves import PILLAR
from aiplayer_world.geometry import foot_of
from aiplayer_world.inventory import Stack
from tests.support.rehearsals import DrawnRehearsal

GOLD = {"gold_ingot": 2}


def holding_gold(*drawing, **options):
    return DrawnRehearsal(*drawing, **{"give": GOLD, **options})


def fill(rehearsal, block, xs, ys, zs):
    for pos in product(xs, ys, zs):
        rehearsal.put(pos, block)


def assert_delivered(rehearsal, task, goods=GOLD):
    assert task.outcome is Outcome.DONE, task.message
    assert (rehearsal.report.delivered, rehearsal.report.violations) == (goods, [])


def until_thrown(rehearsal):
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.until(lambda: rehearsal.sandbox.level.drops.items)


def outcome_of(rehearsal):
    rehearsal.until(lambda: rehearsal.finished, 4000)
    return rehearsal.finished[0]


def fill_owner(rehearsal, gold=0):
    if gold:
        rehearsal.owner.backpack.add(Stack("gold_ingot", gold))
    while rehearsal.owner.backpack.add(Stack("dirt", 64)) is None:
        pass


@pytest.fixture(params=[True, False], ids=["announced", "unannounced"])
def pickups(request):
    """Applied to a rehearsal. Some servers tell nobody but the collector of a pickup."""

    def apply(rehearsal):
        receive, me = rehearsal.client.frame_received, rehearsal.client.world.entity_id

        def heard(frame):
            if request.param or frame.name != "collect" or me in frame.fields().values():
                receive(frame)

        rehearsal.client.frame_received = heard
        return rehearsal

    return apply


@pytest.mark.parametrize("lag", [(0, 0), (5, 2)])
def test_exactly_what_was_asked_for_is_given_out_of_larger_stacks(pickups, lag):
    rehearsal = pickups(holding_gold(give={"gold_ingot": 9, "stick": 100}, lag=lag))
    task = rehearsal.order("give me 5 gold ingots and 70 sticks")
    assert_delivered(rehearsal, task, {"gold_ingot": 5, "stick": 70})
    assert rehearsal.report.inventory == {"gold_ingot": 4, "stick": 30}


def test_a_pickup_counts_where_the_server_never_says_that_the_item_landed(pickups):
    rehearsal = pickups(holding_gold(give={"iron_pickaxe": 2}))
    rehearsal.teleport((6.5, 64, 0.5))
    receive = rehearsal.client.frame_received
    moves = ("rel_entity_move", "entity_move_look", "sync_entity_position", "entity_velocity")
    rehearsal.client.frame_received = lambda frame: frame.name in moves or receive(frame)
    assert_delivered(rehearsal, rehearsal.order("give me an iron pickaxe"), {"iron_pickaxe": 1})


def test_in_a_tunnel_one_wide_and_two_high():
    rehearsal = holding_gold()
    fill(rehearsal, "bedrock", range(-1, 9), range(64, 67), range(-1, 2))
    fill(rehearsal, "air", range(8), (64, 65), [0])
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


@pytest.mark.parametrize("seed", range(4))
def test_nothing_burns_when_the_owner_stands_beside_lava(seed):
    rehearsal = holding_gold(seed=seed, give={"gold_ingot": 9})
    rehearsal.teleport((6.5, 64, 0.5))
    fill(rehearsal, "lava", range(-3, 0), [63], range(-3, 4))
    fill(rehearsal, "lava", range(2), [63], (1, 2))
    assert_delivered(rehearsal, rehearsal.order("give me 6 gold ingots"), {"gold_ingot": 6})
    assert (rehearsal.report.inventory, rehearsal.report.damage) == ({"gold_ingot": 3}, 0)


@pytest.mark.parametrize("ice", ["packed_ice", "blue_ice"])
@pytest.mark.parametrize("seed", range(3))
def test_on_ice_where_a_thrown_item_slides(ice, seed):
    rehearsal = holding_gold(seed=seed)
    rehearsal.teleport((6.5, 64, seed + 0.5))
    fill(rehearsal, ice, range(-8, 9), [63], range(-8, 9))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


@pytest.mark.parametrize(("height", "blocks"), [(1, {}), (3, {"dirt": 8})])
def test_to_an_owner_on_a_ledge(height, blocks):
    rehearsal = holding_gold(give=GOLD | blocks)
    fill(rehearsal, "bricks", range(5, 8), range(64, 64 + height), range(-1, 2))
    rehearsal.owner.move_to((5.5, 64 + height, 0.5))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


def test_an_owner_high_on_a_canopy_is_reached_with_spare_blocks():
    rehearsal = holding_gold(give={**GOLD, "dirt": 20})
    fill(rehearsal, "oak_leaves[persistent=true]", range(5, 10), [69], range(-2, 3))
    rehearsal.owner.move_to((7.5, 70, 0.5))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


def test_with_no_spare_blocks_earth_is_dug_to_reach_an_owner_on_a_ledge():
    rehearsal = holding_gold()
    fill(rehearsal, "dirt", range(-6, 4), range(61, 64), range(-6, 7))
    fill(rehearsal, "bricks", range(5, 8), range(64, 67), range(-1, 2))
    rehearsal.owner.move_to((5.5, 67, 0.5))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


def test_no_pillar_is_built_where_another_player_stands():
    rehearsal = holding_gold(give={**GOLD, "dirt": 16})
    fill(rehearsal, "bedrock", range(4, 7), range(64, 70), range(-1, 2))
    rehearsal.owner.move_to((5.5, 70, 0.5))
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.until(lambda: any(leg.move is PILLAR for leg in rehearsal.agent.actor.route))
    foot = next(leg.start for leg in rehearsal.agent.actor.route if leg.move is PILLAR)
    bystander = Owner(rehearsal.sandbox.level, "Bystander")
    bystander.rejoin()
    bystander.move_to(foot_of(foot))
    bystander.moved_at = None  # the referee allows for one who has only just come
    assert_delivered(rehearsal, outcome_of(rehearsal))


def test_a_swimming_owner_gets_goods_that_first_sink():
    rehearsal = holding_gold()
    fill(rehearsal, "water", range(3, 22), range(52, 64), range(-6, 7))
    rehearsal.owner.move_to((12.5, 63.3, 0.5))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))


@pytest.mark.parametrize("seed", range(16))
def test_a_wading_owner_is_not_blamed_for_what_the_uneven_bed_stops(seed):
    rehearsal, chance = holding_gold(seed=seed), random.Random(seed)
    for x, z in product(range(3, 14), range(-5, 6)):
        fill(rehearsal, "water", [x], range(chance.choice((62, 62, 63)), 64), [z])
    rehearsal.owner.move_to((10.5, 63.5, 0.5))
    assert_delivered(rehearsal, rehearsal.order("give me 2 gold ingots"))
    assert "room" not in " ".join(rehearsal.owner.heard)


def test_an_owner_out_of_reach_is_told_where_the_goods_wait():
    rehearsal = holding_gold()
    fill(rehearsal, "bricks", [6], range(64, 68), [0])
    rehearsal.owner.move_to((6.5, 68, 0.5))
    task = rehearsal.order("give me 2 gold ingots")
    assert task.outcome is Outcome.FAILED
    assert "I am keeping 2 gold ingots for you at" in task.message
    assert rehearsal.report.inventory == GOLD


def test_what_a_full_owner_leaves_is_picked_up_again_and_reported(pickups):
    rehearsal = pickups(holding_gold(give={"gold_ingot": 3}))
    fill_owner(rehearsal)
    task = rehearsal.order("give me 2 gold ingots")
    assert task.outcome is Outcome.FAILED
    assert "You did not pick up the gold ingots" in task.message
    assert rehearsal.report.inventory == {"gold_ingot": 3}


def test_an_owner_with_room_for_one_gets_one_and_hears_so(pickups):
    rehearsal = pickups(holding_gold())
    fill_owner(rehearsal, gold=63)
    task = rehearsal.order("give me 2 gold ingots")
    assert task.outcome is Outcome.FAILED
    assert "You have had 1 gold ingot. I am keeping 1 gold ingot" in task.message
    assert rehearsal.report.inventory == {"gold_ingot": 1}


def test_a_walking_owner_is_followed_until_they_stand():
    rehearsal = holding_gold()
    rehearsal.whisper("give me 2 gold ingots")
    for step in range(100):
        rehearsal.owner.move_to((0.5 + step * 0.2, 64, 0.5))
        rehearsal.tick()
        assert rehearsal.report.inventory == GOLD
    assert_delivered(rehearsal, outcome_of(rehearsal))


def test_an_owner_who_leaves_after_the_throw_gets_a_second_one(pickups):
    rehearsal = pickups(holding_gold())
    until_thrown(rehearsal)
    rehearsal.owner.move_to((15.5, 64, 0.5))
    assert_delivered(rehearsal, outcome_of(rehearsal))


def test_an_owner_who_is_gone_is_not_said_to_have_the_goods():
    rehearsal = holding_gold()
    rehearsal.whisper("give me 2 gold ingots")
    rehearsal.until(lambda: rehearsal.agent.actor.stage is Stage.RETURNING)
    rehearsal.owner.game_mode = "spectator"
    rehearsal.until(lambda: "I do not see you" in " ".join(rehearsal.owner.heard))
    assert (rehearsal.finished, rehearsal.report.inventory) == ([], GOLD)


def test_an_ingot_destroyed_on_the_way_is_reported_and_made_up_for_when_asked(pickups):
    rehearsal = pickups(holding_gold(give={"gold_ingot": 5}))
    until_thrown(rehearsal)
    first, _ = rehearsal.sandbox.level.drops.items.values()
    rehearsal.put((5, 63, 5), "lava")
    first.position, first.velocity = (5.5, 64.2, 5.5), (0, 0, 0)
    task = outcome_of(rehearsal)
    assert (task.outcome, rehearsal.report.delivered) == (Outcome.FAILED, {"gold_ingot": 1})
    assert task.message.startswith("You have had 1 gold ingot.")
    answer = {"make_up": "yes", "did_you_get": "no"}[task.question]
    assert_delivered(rehearsal, rehearsal.order(answer))
    assert rehearsal.report.inventory == {"gold_ingot": 2}


def test_a_pickup_counts_though_the_bot_has_dropped_half_its_ticks(pickups):
    rehearsal = pickups(holding_gold())
    until_thrown(rehearsal)
    for _ in range(25):
        rehearsal.sandbox.tick()
        rehearsal.tick()
    assert_delivered(rehearsal, outcome_of(rehearsal))
