"""What spawns, where and with what.

The figures are from the source of 26.1: NaturalSpawner, MobCategory, Monster, Mob, Zombie, Drowned,
Slime, BaseSpawner, PhantomSpawner and DifficultyInstance; and from its biome data.
"""

import itertools
import math
from collections import Counter

import pytest

from aiplayer.sandbox.land.anvil import AnvilLand
from aiplayer.sandbox.land.biomes import biome_id
from aiplayer.sandbox.mobs.birth import Birth, new_mob
from aiplayer.sandbox.mobs.difficulty import LocalDifficulty
from aiplayer.sandbox.mobs.spawning.rules import is_slime_chunk
from aiplayer.sandbox.server import Sandbox
from aiplayer_protocol.versions import by_name
from aiplayer_world.gamedata import load
from tests.support.fights import arena, wait
from tests.support.practice import DrawnLand, Practice
from tests.support.scenarios import run

MIDNIGHT, NOON = 18000, 6000
OLD_WORLD = 64 * 24000 + MIDNIGHT  # under a full moon


def plain(time, biome="plains", version="26.1", **options):
    land = DrawnLand(load(by_name(version).number), margin=80)
    land.biomes = lambda cx, cz: [bytes([biome_id(biome)])] * 24
    options = {"difficulty": "normal", "animals": False, **options}
    practice = Practice(
        land=land, version=version, view_distance=4, game_mode="creative", **options
    )
    practice.sandbox.set_time(time)
    return practice


def harvest(practice, ticks):
    """All that spawn in so many ticks, if each is taken away at once."""
    mobs, born = practice.sandbox.level.mobs, []
    for _ in range(ticks):
        practice.sandbox.levels.tick()
        for mob in list(mobs.present.values()):
            born.append(mob)
            mobs._remove(mob)
    return born


def test_monsters_fill_the_night_up_to_the_cap_and_keep_their_distance():
    practice, born = plain(MIDNIGHT), {}
    for _ in range(300):
        wait(practice, 1)
        born = {mob: mob.position for mob in practice.sandbox.mobs()} | born
    # 70 for the 197 chunks within 128 blocks, and a last pack may pass that.
    cap = 70 * len(practice.sandbox.terrain.columns) // 197
    assert cap <= len(born) <= cap + 3
    assert min(math.dist(spot, practice.report.position) for spot in born.values()) > 24


def test_one_seed_gives_one_night():
    one, other = ([(m.kind, m.position) for m in harvest(plain(MIDNIGHT), 100)] for _ in range(2))
    assert one == other != []


def test_each_chunk_tries_once_a_tick():
    """One try in 129 is at the surface. It walks three packs of about 4, and a fifth are slimes,
    which fail here. The sky's 15 less 11 passes both light tests 17 times in 32, by 4 in 8."""
    practice = plain(MIDNIGHT)
    tries = 1500 * len(practice.sandbox.terrain.columns) / 129
    each_step = 17 / 32 * 4 / 8
    assert 0.6 < len(harvest(practice, 1500)) / (tries * 12 * 0.8 * each_step) < 1


@pytest.mark.parametrize(
    ("biome", "version", "shares"),
    [
        ("plains", "26.1", {"zombie": 95, "skeleton": 100, "creeper": 100, "husk": 0}),
        ("desert", "26.1", {"zombie": 19, "husk": 80, "skeleton": 50, "parched": 50}),
        ("desert", "1.20.1", {"husk": 80, "skeleton": 100}),
        ("snowy_plains", "26.1", {"skeleton": 20, "stray": 80}),
        ("swamp", "26.1", {"skeleton": 70, "bogged": 30}),
    ],
)
def test_the_biome_chooses_the_monsters(biome, version, shares):
    born = Counter(mob.kind for mob in harvest(plain(MIDNIGHT, biome, version), 1000))
    found = {kind: 400 * born[kind] / (born.total() - born["slime"]) for kind in shares}
    assert found == pytest.approx(shares, abs=25)
    assert all(born[kind] for kind in shares if shares[kind]) and born["enderman"]
    assert bool(born["slime"]) == (biome == "swamp")


@pytest.mark.parametrize(
    ("time", "options"),
    [
        (NOON, {"difficulty": "hard"}),
        (MIDNIGHT, {"difficulty": "peaceful"}),
        (MIDNIGHT, {"biome": "mushroom_fields"}),
    ],
)
def test_none_spawn_in_daylight_on_peaceful_or_among_mushrooms(time, options):
    assert harvest(plain(time, **options), 200) == []


@pytest.mark.parametrize("lit", [False, True])
def test_by_day_they_spawn_in_a_cave_unless_it_has_torches(lit):
    practice = plain(NOON)
    for pos in itertools.product(range(26, 50), (0, 1), range(-12, 12)):
        torch = lit and pos[1] == 0 and pos[0] % 12 == 8 and pos[2] % 12 == 6
        practice.put(pos, "torch" if torch else "air")
    born = harvest(practice, 600)
    assert {mob.position[1] for mob in born} == (set() if lit else {0})
    assert not {"enderman", "slime"} & {mob.kind for mob in born}  # They need more room.


def test_slimes_spawn_in_one_chunk_of_ten_below_40_in_any_light():
    practice = plain(NOON)
    run(practice.sandbox, "fill -48 9 -48 47 9 47 glowstone\nfill -48 6 -48 47 8 47 air")
    born = harvest(practice, 1200)
    assert {(mob.kind, mob.size) for mob in born} == {("slime", size) for size in (1, 2, 4)}
    assert all(is_slime_chunk(0, *mob.column) for mob in born)
    assert sum(is_slime_chunk(0, x, z) for x in range(30) for z in range(30)) in range(70, 111)


@pytest.mark.parametrize(
    ("biome", "y", "one_in"), [("river", 63, 15), ("ocean", 57, 40), ("ocean", 58, math.inf)]
)
def test_the_drowned_spawn_in_rivers_and_deep_in_the_sea(biome, y, one_in):
    practice = plain(NOON, biome)
    run(practice.sandbox, "fill 30 54 0 30 64 0 water\nfill 29 64 -1 31 65 1 stone keep")
    allow = practice.sandbox.level.mobs.rules.allow
    allowed = sum(allow("drowned", (30, y, 0)) for _ in range(3000))
    assert allowed == pytest.approx(3000 / one_in, rel=0.25)


def test_a_monster_despawns_beyond_128_blocks_unless_it_is_named():
    practice = arena(land=DrawnLand(load(775), margin=140))
    far = (130.5, 64, 0.5)
    kept = [practice.sandbox.summon("zombie", far, name="Bob"), practice.sandbox.summon("cow", far)]
    practice.sandbox.summon("zombie", far)
    wait(practice, 21)
    assert practice.sandbox.mobs() == kept


@pytest.mark.parametrize(
    ("difficulty", "clock", "inhabited", "level"),
    [
        ("easy", 0, 0, 0.75),
        ("normal", 0, 0, 1.5),
        ("hard", 0, 0, 2.25),
        ("easy", OLD_WORLD, 3_600_000, 1.5),
        ("normal", OLD_WORLD, 3_600_000, 4),
        ("hard", OLD_WORLD, 3_600_000, 6.75),
    ],
)
def test_local_difficulty_runs_between_its_known_bounds(difficulty, clock, inhabited, level):
    assert LocalDifficulty.of(difficulty, clock, inhabited).level == level


@pytest.mark.parametrize(
    ("difficulty", "clock", "armoured", "armed"),
    [("normal", MIDNIGHT, 0, 0.01), ("hard", OLD_WORLD, 0.15 * 0.875, 0.05)],
)
def test_zombies_get_armour_only_where_it_is_difficult(difficulty, clock, armoured, armed):
    practice = arena(difficulty=difficulty)
    practice.sandbox.set_time(clock)
    habitat, birth = practice.sandbox.level.mobs.habitat, Birth("zombie", (0, 64, 0), wild=True)
    gear = [new_mob(practice.data, habitat, 0, birth, False).gear for _ in range(5000)]
    worn = Counter(slot for each in gear for slot in each)
    assert worn["head"] == pytest.approx(5000 * armoured, rel=0.15)
    assert worn["feet"] == pytest.approx(5000 * armoured * 0.9**3, rel=0.15)
    assert worn["mainhand"] == pytest.approx(5000 * armed, rel=0.3)


SPAWNER = 'setblock {} 64 0 spawner{{SpawnData:{{entity:{{id:"minecraft:cave_spider"}}}}}}'


@pytest.mark.parametrize(
    ("x", "more", "spawns"),
    [(15, "", True), (17, "", False), (15, "setblock 15 65 0 torch", False)],
)
def test_a_spawner_works_in_the_dark_within_16_blocks_of_a_player(x, more, spawns):
    practice = arena(game_mode="creative")
    run(practice.sandbox, f"{SPAWNER.format(x)}\n{more}")
    born = harvest(practice, 200)
    assert (0 < len(born) <= 4) == spawns
    assert all(mob.kind == "cave_spider" and abs(mob.position[0] - x) < 5 for mob in born)


def test_a_spawner_stops_at_six_nearby_and_when_it_is_broken():
    practice = arena(game_mode="creative")
    run(practice.sandbox, SPAWNER.format(8) + "\nsummon cave_spider 8 67 0 {NoAI:1}" * 6)
    wait(practice, 200)
    assert len(practice.sandbox.mobs()) == 6
    run(practice.sandbox, "kill @e[type=cave_spider]\nsetblock 8 64 0 air")
    wait(practice, 25)
    assert harvest(practice, 900) == []


def test_the_spawners_and_biomes_of_a_real_save_are_read(shared):
    land = AnvilLand(shared / "worlds/nether-bastion-1.19.3", load(775))
    land.column(-3, -11)
    assert land.extras[-3, -11].spawners == {(-41, 83, -162): "blaze"}
    land = AnvilLand(shared / "worlds/desert-1.20.1", load(775))
    sandbox = Sandbox(by_name("26.1"), land, spawn=(-185, -140), view_distance=2)
    assert sandbox.level.biomes.at((-185, 70, -140)) == "desert"


@pytest.mark.parametrize(
    ("days", "roofed", "comes"), [(2, False, False), (30, False, True), (30, True, False)]
)
def test_phantoms_come_for_a_player_in_the_open_who_has_not_slept(days, roofed, comes):
    practice = plain(MIDNIGHT, "mushroom_fields", difficulty="hard")
    practice.sandbox.player("Bot").awake_ticks = days * 24000
    practice.put((0, 66, 0), "stone" if roofed else "air")
    born = []
    habitat, insomnia = practice.sandbox.level.mobs.habitat, practice.sandbox.level.mobs._insomnia
    for _ in range(20):
        habitat.ticks += 2400
        born += insomnia.births()
    assert {each.kind for each in born} == ({"phantom"} if comes else set())
    assert all(83 <= each.position[1] <= 99 for each in born)
