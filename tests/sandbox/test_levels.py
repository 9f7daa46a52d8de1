"""Three levels, and the packets that move a player between them."""

import random

import pytest

from aiplayer.releases import game_data
from aiplayer.sandbox.land.flat import FlatLand
from aiplayer.sandbox.land.generated import GeneratedLand
from aiplayer.sandbox.scenario.steps import read_steps
from aiplayer.sandbox.server import SPOKEN, Sandbox
from aiplayer_protocol.versions import DEFAULT, NEWEST
from aiplayer_world.physics import Controls
from tests.support.fights import BED
from tests.support.learned import learned
from tests.support.portals import arrive
from tests.support.practice import Practice
from tests.support.scenarios import run, staged

HERE = (0.5, 64.0, 0.5)
# The dimension types of the game's data pack, and the floor of each flat land.
LEVELS = {
    "overworld": (-64, 384, "stone"),
    "the_nether": (0, 256, "netherrack"),
    "the_end": (0, 256, "end_stone"),
}


def go(practice, dimension, position=HERE):
    practice.sandbox.teleport("Bot", position, dimension)
    arrive(practice, dimension)
    practice.run(6 + 2 * sum(practice.lag))


def in_view(practice):
    return sorted(entity.kind for entity in practice.world.entities.values())


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
def test_the_bot_finds_each_dimension_and_keeps_what_it_had(version):
    practice = Practice(version=version, give={"torch": 5}, strict=True, difficulty="easy")
    run(practice.sandbox, "effect give Bot speed 600 1")
    practice.sandbox.set_vitals("Bot", health=13, food=15)
    for dimension in ("the_nether", "the_end", "overworld"):
        go(practice, dimension, (8.5, 64.0, -3.5))
        world, terrain = practice.world, practice.world.terrain
        assert (terrain.min_y, terrain.height, terrain.name((8, 63, -4))) == LEVELS[dimension]
        assert (world.motion.position, world.inventory.count("torch")) == ((8.5, 64, -3.5), 5)
        assert (world.vitals.health, world.vitals.effects) == (13, {"speed": 2})
        practice.hold(10, forward=1)
        assert practice.report.position[0] > 10
    assert (practice.report.violations, practice.report.corrections) == ([], 0)


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
def test_the_packets_come_in_the_order_of_the_games_server(version):
    practice = Practice(version=version)
    run(practice.sandbox, "effect give Bot haste 600")
    practice.run(20 - practice.sandbox.ticks % 20)  # The time is also told each second.
    order = [
        *("respawn", "difficulty", "unload_chunk", "entity_destroy", "position", "abilities"),
        "initialize_world_border",
        *("update_time", "spawn_position", "window_items", "held_item_slot", "entity_effect"),
        *("map_chunk", "update_health"),
    ]
    heard = practice.overhear(*order, "login", "player_info")
    go(practice, "the_nether")
    assert list(dict(heard)) == order
    assert heard[0][1]["copyMetadata"] == (True if version == "1.20.1" else 3)


def test_a_learned_release_changes_dimension_too(shared):
    practice = Practice(version=learned(shared, "26.3"), strict=True, lag=(2, 0))
    go(practice, "the_nether")
    practice.hold(10, forward=1)
    assert (practice.world.terrain.name((0, 63, 0)), practice.report.violations) == (
        "netherrack",
        [],
    )


def test_a_run_in_the_overworld_makes_no_other_level():
    assert [level.dimension for level in Practice().sandbox.levels] == ["overworld"]


def test_each_level_has_its_own_blocks_chests_drops_mobs_and_border():
    practice = Practice(animals=False)
    commands = (
        "setblock 2 64 0 chest",
        "item replace block 2 64 0 container.0 with quartz 7",
        "summon pig 4 64 4",
        "summon item -6 64 0 {Item:{id:coal}}",
        "worldborder set 100",
    )
    run(practice.sandbox, "\n".join(f"execute in minecraft:the_nether run {c}" for c in commands))

    def seen():
        terrain = practice.world.terrain
        return terrain.name((2, 64, 0)), in_view(practice), terrain.border.size == 100

    practice.run(5)
    assert seen() == ("air", ["player"], False)
    go(practice, "the_nether")
    assert seen() == ("chest", ["item", "pig"], True)
    assert practice.sandbox.contents((2, 64, 0), "the_nether") == {"quartz": 7}
    go(practice, "overworld")
    assert seen() == ("air", ["player"], False)


def test_players_of_two_levels_whisper_but_neither_see_nor_supply_each_other():
    practice = Practice(animals=False)
    owner, heard = practice.sandbox.owner, practice.overhear("player_chat")
    go(practice, "the_end")
    run(practice.sandbox, "execute in the_end run summon item 0 64 0 {Item:{id:coal}}")
    owner.whisper("Bot", "hello")
    practice.client.send("chat_command", {"command": "msg Owner hi"})
    practice.run(5)
    assert (heard[0][1]["plainMessage"], owner.heard) == ("hello", ["hi"])
    assert (in_view(practice), practice.report.inventory) == ([], {"coal": 1})
    assert owner.uuid in practice.world.players
    run(practice.sandbox, "tp Owner Bot")
    practice.run(5)
    assert (owner.dimension, in_view(practice)) == ("the_end", ["player"])


def test_a_furnace_stands_still_while_its_level_is_empty():
    practice = Practice("f", {"f": "furnace"})
    sandbox, furnace = practice.sandbox, (2, 64, 0)
    sandbox.stock(furnace, {"raw_iron": 3, "coal": 1})
    go(practice, "the_nether")
    practice.run(200)
    assert sandbox.contents(furnace) == {"raw_iron": 2, "iron_ingot": 1}  # The owner is there.
    sandbox.teleport("Owner", HERE, "the_end")
    practice.run(500)
    assert sandbox.contents(furnace) == {"raw_iron": 2, "iron_ingot": 1}
    go(practice, "overworld")
    practice.run(400)
    assert sandbox.contents(furnace) == {"iron_ingot": 3}


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
def test_death_in_the_nether_leaves_the_items_there_and_ends_at_the_bed(version):
    practice = Practice("fh", BED, version=version, give={"coal": 3})
    practice.use((2, 64, 0))
    go(practice, "the_nether", (40.5, 64, 40.5))
    heard = practice.overhear("respawn")
    practice.sandbox.kill("Bot")
    arrive(practice, "overworld")
    x, _, z = practice.world.motion.position
    assert 2 < x < 5 and abs(z) < 2 and heard[0][1]["copyMetadata"] == 0
    [lost] = practice.sandbox.levels["the_nether"].drops.items.values()
    assert (lost.stack.count, practice.report.inventory) == (3, {})


@pytest.mark.parametrize("dimension", ["the_nether", "the_end"])
def test_a_bed_outside_the_overworld_explodes_even_at_night(dimension):
    practice = Practice(time="night", difficulty="normal", monsters=False)
    for x, part in ((2, "foot"), (3, "head")):
        bed = f"red_bed[facing=east,part={part}]"
        run(practice.sandbox, f"execute in {dimension} run setblock {x} 64 0 {bed}")
    go(practice, dimension)
    practice.use((2, 64, 0))
    assert (practice.report.deaths, practice.sandbox.player("Bot").bed) == (1, None)


def test_a_player_joins_again_in_the_level_that_they_left():
    practice = Practice()
    go(practice, "the_end", (9.5, 64, 0.5))
    practice.sandbox.kick("Bot")
    world = practice.join("Bot").world
    assert (world.dimension, world.motion.position) == ("the_end", (9.5, 64, 0.5))


def test_an_open_barrel_is_shut_when_its_user_is_taken_away():
    practice = Practice("b", {"b": "barrel"})
    practice.use((2, 64, 0))
    assert practice.sandbox.terrain.properties((2, 64, 0))["open"] == "true"
    go(practice, "the_nether")
    assert practice.sandbox.terrain.properties((2, 64, 0))["open"] == "false"


def test_commands_run_in_the_overworld_unless_told_and_scale_their_origin():
    sandbox = staged("execute in the_nether run tp Bot ~ ~ ~1", spawn=(80, -160))
    bot = sandbox.player("Bot")
    assert (bot.dimension, bot.motion.position) == ("the_nether", (10.0625, 64, -18.9375))
    [step] = read_steps("execute in the_nether run setblock ~ ~ ~ stone", sandbox)
    assert step.text == "execute in the_nether run setblock 10 64 -20 stone"
    run(sandbox, "tp Bot 1 64 1")
    assert bot.dimension == "overworld"


def test_selectors_reach_every_level_unless_they_give_a_distance():
    sandbox = staged("summon pig 1 64 1\nexecute in the_end run summon cow 1 64 1")
    run(sandbox, "kill @e[type=!player,distance=..9]")
    assert [mob.kind for mob in sandbox.mobs() if mob.alive] == ["cow"]
    run(sandbox, "execute in the_nether run tp @e[type=cow] 5 64 5")
    assert [mob.kind for mob in sandbox.levels["the_nether"].mobs.present.values()] == ["cow"]
    assert not sandbox.levels["the_end"].mobs.present


def test_a_wrong_dimension_is_refused_by_name():
    with pytest.raises(ValueError, match="unknown dimension 'nether'; there is overworld, the_n"):
        staged().teleport("Owner", HERE, "nether")
    land = FlatLand(game_data(DEFAULT))
    with pytest.raises(ValueError, match="two of the worlds given are the Overworld"):
        Sandbox(DEFAULT, land, other_lands=[FlatLand(game_data(DEFAULT))])


@pytest.mark.parametrize("version", [*SPOKEN, NEWEST.name])
@pytest.mark.parametrize("key", ["sneak", "sprint"])
def test_the_bot_lets_go_of_the_keys_that_the_server_keeps_and_agrees_on_its_hand(version, key):
    practice = Practice(version=version, lag=(2, 0))
    player = practice.sandbox.player("Bot")
    practice.body.select(4)
    practice.hold(8, forward=1, **{key: True})
    practice.body.controls = Controls(forward=1, **{key: True})
    assert player.sneaking or player.sprinting
    go(practice, "the_nether")
    assert not (player.sneaking or player.sprinting)
    assert practice.world.inventory.selected == player.backpack.selected


@pytest.mark.parametrize("seed", range(6))
def test_a_running_bot_under_lag_breaks_no_rule_however_it_is_moved(seed):
    rng = random.Random(seed)
    version, lag = SPOKEN[seed % len(SPOKEN)], (rng.randrange(4), rng.randrange(2))
    practice = Practice(version=version, lag=lag, strict=True, animals=False)
    for _ in range(12):
        dimension = rng.choice(list(LEVELS))
        practice.sandbox.teleport("Bot", (rng.uniform(-9, 9), 64, rng.uniform(-9, 9)), dimension)
        keys = {rng.choice(("sneak", "sprint", "jump")): True}
        practice.hold(rng.randrange(1, 25), yaw=rng.uniform(-90, 90), forward=1, **keys)
    practice.run(40)
    assert (practice.world.dimension, practice.report.violations) == (dimension, [])
    assert practice.world.motion.position == pytest.approx(practice.report.position, abs=0.01)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("dimension", "reach"), [("the_nether", 3000), ("the_end", 40)])
def test_generated_land_is_safe_to_arrive_in_at_y_64(seed, dimension, reach):
    land, rng = GeneratedLand(seed, game_data(DEFAULT)), random.Random(seed)
    level = Sandbox(DEFAULT, land, seed=seed).levels[dimension]
    for _ in range(20):
        x, z = rng.randint(-reach, reach), rng.randint(-reach, reach)
        level.load((x >> 4, z >> 4))
        shaft = [level.terrain.name((x, y, z)) for y in range(60, 70)]
        assert shaft[0] != "air" and set(shaft[4:]) == {"air"} and "lava" not in shaft
