"""Orders carried out among people's builds, judged by the sandbox's list of changed blocks."""

import pytest

from aiplayer.runners.lockstep_session import BOT
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.tidy import tidy_up
from aiplayer.skills.movement.travel import travel
from aiplayer_pathfinding.goals import exactly
from tests.support.rehearsals import MINUTE, DrawnRehearsal
from tests.support.village import Village
from tests.support.walks import Walker
from tests.support.woods import box, hut, land_with, pen, tree
from tests.support.works import perform

PICK = {"stone_pickaxe": 1}
FIELD = box("farmland[moisture=7]", (-9, 63, -3), (-3, 63, 3)) | {
    **box("wheat[age=7]", (-9, 64, -3), (-3, 64, 3)),
    (-6, 63, 0): "water",
    (-6, 64, 0): "air",
}
BASE = (
    hut("oak_log", (4, 64, -3), 7)
    | FIELD
    | box("cobblestone", (-2, 64, 5), (6, 65, 5))
    | pen((-4, 64, -14), (4, 64, -6))
)


def touched(run):
    return {pos for pos, before, after in run.sandbox.changes(BOT) if before != after}


def within(places, blocks, gap):
    return [
        pos
        for pos in places
        if any(max(abs(a - b) for a, b in zip(pos, built, strict=True)) <= gap for built in blocks)
    ]


@pytest.mark.parametrize(
    "start",
    [(0.5, 64, 0.5), (7.5, 64, 0.5), (7.5, 68, 0.5), (-6.5, 64, 1.5)],
    ids=["yard", "indoors", "roof", "field"],
)
def test_wood_and_stone_are_fetched_beside_a_base_that_stays_as_it_was(start):
    run = DrawnRehearsal(land=land_with(BASE | tree(25, 64, 0) | tree(25, 64, 8)))
    pet = run.sandbox.summon("wolf", (2.5, 64, 2.5), tame=True)
    run.teleport(start)
    run.deliver("get 3 logs")
    assert run.deliver("get 3 cobblestone") == {"oak_log": 3, "cobblestone": 3}
    assert within(touched(run), BASE, 2) == []
    assert all(run.block(pos) == block.partition("[")[0] for pos, block in BASE.items())
    assert (pet.alive, run.report.attacks) == (True, [])


def test_wood_and_stone_are_fetched_from_a_bed_in_a_village(shared):
    village = Village(shared / "worlds")
    run = village.visit("indoors", 0, give=PICK, view_distance=4)
    for order in ("get 2 logs", "get 2 cobblestone"):
        assert run.carry_out(order, 3 * MINUTE).outcome == "done"
    assert (village.harm(run), run.sandbox.report(BOT).violations) == ([], [])


def test_a_table_is_not_set_up_in_a_house():
    house = hut("dirt", (-3, 64, -3), 7)
    run = DrawnRehearsal(land=land_with(house), give={"oak_log": 3}, spawn=(-5, 0))
    run.teleport((0.5, 64, 0.5))
    assert run.deliver("make a wooden pickaxe") == {"wooden_pickaxe": 1}
    assert touched(run)
    assert within(touched(run), house, 0) == []


def test_a_field_is_crossed_on_the_level_and_never_dropped_onto():
    ledge = box("stone", (-2, 64, -3), (0, 65, 3))
    bot = Walker(land_with(FIELD | ledge), (-2, 66, 0), spawn=(9, 9))
    bot.go((-4, 64, 0))
    assert (bot.sandbox.changes(BOT), bot.harm) == ([], {})


def test_nothing_is_dug_or_placed_in_a_zone_at_any_height():
    ores = {(3, 58, 0): "iron_ore", (16, 58, 0): "iron_ore"}
    run = DrawnRehearsal(land=land_with(ores | tree(5, 64, 0) | tree(-14, 64, 0)), give=PICK)
    run.agent.actor.landmarks.zones[0, 64, 0] = 8
    run.deliver("make a wooden axe")
    assert run.deliver("get 1 raw iron") == {"wooden_axe": 1, "raw_iron": 1}
    assert [pos for pos in touched(run) if max(abs(pos[0]), abs(pos[2])) <= 8] == []


@pytest.mark.parametrize(
    "act",
    [
        lambda actor: block_actions.break_block(actor, (2, 64, 0), bidden=True),
        lambda actor: interaction.put(actor, "dirt", (2, 64, 1)),
    ],
    ids=["dig", "place"],
)
def test_a_zone_holds_even_against_an_order(act):
    run = DrawnRehearsal(land=land_with({(2, 64, 0): "dirt"}), give={"dirt": 1})
    run.agent.actor.landmarks.zones[0, 64, 0] = 8
    with pytest.raises(Failure) as raised:
        perform(run, act)
    assert (raised.value.reason, touched(run)) == (Reason.PROTECTED, set())


def test_a_claim_is_learned_and_a_bot_that_remembers_it_is_never_refused():
    def fetch_logs(claims):
        run = DrawnRehearsal(land=land_with(tree(5, 64, 0) | tree(-8, 64, 0) | tree(30, 64, 0)))
        run.sandbox.claim((-16, -64, -16), (16, 319, 16))
        run.agent.actor.landmarks.claims.update(claims)
        heard = run.overhear_bot()
        assert run.deliver("get 3 logs") == {"oak_log": 3}
        digs = [fields for name, fields in heard if name == "block_dig" and fields["status"] == 0]
        return run.agent.actor.landmarks.claims, sum(dig["location"]["x"] <= 16 for dig in digs)

    learned, refused = fetch_logs({})
    assert 1 <= refused <= 3
    assert fetch_logs(learned)[1] == 0


def test_a_place_of_danger_is_walked_round_and_not_worked():
    run = DrawnRehearsal(land=land_with(tree(10, 64, 0) | tree(24, 64, 0)))
    run.agent.actor.landmarks.dangers[10, 64, 0] = "lava"
    run.whisper("get 1 log")
    steps = []
    run.until(lambda: steps.append(run.report.position) or run.report.delivered)
    assert min(max(abs(x - 10.5), abs(z - 0.5)) for x, _, z in steps) > 3.5


def test_a_bot_shut_in_a_dungeon_digs_out():
    dungeon = box("cobblestone", (10, 63, -4), (18, 68, 4)) | box("air", (11, 64, -3), (17, 67, 3))
    land = land_with(dungeon | {(14, 64, 0): "spawner"})
    bot = Walker(land, (13, 64, 0), spawn=(-9, 0), give=PICK)
    bot.go((4, 64, 0))
    assert len(bot.broken) == 2


def test_a_bot_behind_an_iron_door_says_so():
    bot = Walker(land_with(hut("bricks", (4, 64, -2), 5, "iron_door")), (6, 64, 0), spawn=(-9, 0))
    with pytest.raises(Failure) as raised:
        bot.go((-30, 64, 0))
    assert (raised.value.reason, raised.value.place) == (Reason.LOCKED, (4, 64, 0))
    assert not bot.broken


MESA = box("bedrock", (6, 64, -20), (20, 68, 20))
MOAT = box("air", (5, 54, -12), (29, 63, 12)) | box("bedrock", (9, 54, -8), (25, 63, 8))


@pytest.mark.parametrize(
    "land",
    [
        MESA | tree(10, 69, 0),
        MOAT | tree(12, 64, 0),
        MOAT | box("bedrock", (26, 54, -8), (26, 63, 8)) | tree(24, 64, 0),
    ],
    ids=["pillar", "bridge", "bridge far behind"],
)
def test_scaffolding_is_gone_when_the_goods_are_delivered(land):
    run = DrawnRehearsal(land=land_with(land), give={"dirt": 16})
    assert run.deliver("get 2 logs")["oak_log"] == 2
    laid = [pos for pos, _, after in run.sandbox.changes(BOT) if after == "dirt"]
    assert len(laid) >= 2
    assert ({run.block(pos) for pos in laid}, run.report.damage) == ({"air"}, 0)


def test_the_bot_does_not_go_back_into_a_pit_for_its_pillar():
    pit = box("bedrock", (7, 57, -2), (11, 63, 2)) | box("air", (8, 58, -1), (10, 63, 1))
    run = DrawnRehearsal(land=land_with(pit), give={"dirt": 9})
    run.teleport((9.5, 58, 0.5))
    perform(run, travel, exactly((4, 64, 0)))
    assert run.agent.actor.grid.scaffolding
    perform(run, tidy_up)
    assert run.report.position[1] == 64


def test_an_owner_on_a_roof_is_reached_by_a_pillar_outside_that_goes_again():
    house = hut("oak_planks", (-2, 64, -2), 5)
    run = DrawnRehearsal(land=land_with(house), give={"dirt": 5, "diamond": 1})
    run.teleport((-9.5, 64, 0.5))
    assert run.deliver("get 1 diamond")["diamond"] == 1
    perform(run, tidy_up)
    assert touched(run)
    assert within(touched(run), house, 0) == []
    assert {run.block(pos) for pos in touched(run)} == {"air"}


@pytest.mark.parametrize(
    ("height", "give"), [(5, {}), (10, {"stone_axe": 1, "dirt": 4})], ids=["short", "tall"]
)
def test_a_trunk_is_felled_whole_and_no_pillar_stays(height, give):
    run = DrawnRehearsal(land=land_with(tree(6, 64, 0, height=height)), give=give)
    assert run.deliver("get 3 logs") == {"oak_log": 3}
    assert {run.block((6, 64 + up, 0)) for up in range(height)} == {"air"}
    assert ({run.block(pos) for pos in touched(run)}, run.report.damage) == ({"air"}, 0)


def test_a_tall_trunk_is_finished_before_the_next_tree_is_begun():
    wood = tree(6, 64, 0, height=9) | tree(6, 64, 12, height=9)
    run = DrawnRehearsal(land=land_with(wood), give={"stone_axe": 1, "dirt": 4})
    assert run.deliver("get 12 logs") == {"oak_log": 12}
    assert {run.block(pos) for pos in wood if wood[pos] == "oak_log"} == {"air"}
