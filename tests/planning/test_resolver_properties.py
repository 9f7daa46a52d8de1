"""Plans for every item and from random inventories, judged by the game's own files."""

import random
from collections import Counter
from functools import cache

import pytest

from aiplayer.capabilities import REGISTRY
from aiplayer.capabilities.mining.sources import Digging
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.methods import STATIONS
from aiplayer.planning.resolver.resolve import Situation, resolve
from aiplayer_world.gamedata import load
from tests.support.vanilla_plans import Replayer

GOALS = """gold_ingot iron_ingot diamond obsidian iron_pickaxe stone_sword torch glass hopper anvil
    shield oak_door birch_door #wooden_doors spruce_fence chest #logs #planks oak_planks stick
    cobblestone blast_furnace smoker lantern piston campfire charcoal stone_bricks iron_block
    bucket ladder compass red_dye coal crafting_table furnace cooked_beef #beds red_bed water_bucket
    bread bow book stone_brick_stairs oak_leaves white_wool""".split()  # noqa: SIM905
CLUTTER = """oak_log birch_log spruce_log oak_planks birch_planks cherry_planks crimson_planks stick
    cobblestone cobbled_deepslate coal charcoal raw_iron iron_ingot iron_nugget raw_gold diamond
    sand redstone dirt beef white_wool string bucket stone wheat""".split()  # noqa: SIM905
SINGLES = """wooden_pickaxe stone_pickaxe iron_pickaxe golden_pickaxe crafting_table furnace
    iron_block coal_block iron_sword smoker blast_furnace campfire stonecutter shears""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def vanilla(shared):
    return Replayer(shared, "26.1")


@cache
def scattered_blocks():
    return sorted({each.origin for each in Digging().offers(load(775)) if not each.site.everywhere})


def random_case(seed, counts=(1, 1, 2, 5, 20)):
    rng = random.Random(seed)
    goals = [ItemGoal(item, rng.choice(counts)) for item in rng.sample(GOALS, seed % 3 + 1)]
    inventory = {item: rng.randint(1, 9) for item in rng.sample(CLUTTER, rng.randint(0, 7))}
    inventory |= dict.fromkeys(rng.sample(SINGLES, rng.randint(0, 3)), 1)
    seen = rng.sample(scattered_blocks(), 60)
    distances = {block: rng.uniform(10, 600) for block in seen} if seed % 2 else None
    return goals, inventory, distances


@pytest.mark.parametrize(
    ("protocol", "version", "least"),
    [(758, "1.18.2", 500), (769, "1.21.4", 600), (775, "26.1", 700)],
)
def test_every_item_has_a_valid_plan_or_a_reason(shared, protocol, version, least):
    data, vanilla = load(protocol), Replayer(shared, version)
    feasible = 0
    for item in data.items.by_name:
        plan = resolve(REGISTRY.sources(data), [ItemGoal(item, 3)], Situation())
        if plan.feasible:
            vanilla.replay(plan, [ItemGoal(item, 3)])
            feasible += 1
        else:
            assert plan.missing in data.items.by_name
            assert plan.missing in plan.reason
            assert not plan.steps
    assert feasible >= least


def test_plans_from_random_inventories_are_valid(data, vanilla):
    for seed in range(150):
        goals, inventory, distances = random_case(seed, counts=(1, 1, 2, 5, 20, 70))
        _, stored, _ = random_case(-seed)
        chests = {(0, 64, 0): stored} if seed % 5 == 0 else {}
        stations = frozenset(random.Random(seed).sample(sorted(STATIONS), seed % 4))
        plan = resolve(
            REGISTRY.sources(data), goals, Situation(inventory, stations, distances, chests=chests)
        )
        assert plan.feasible, seed
        vanilla.replay(plan, goals, inventory, stations, chests)


def test_doing_the_first_step_and_resolving_again_reaches_the_goals(data):
    for seed in range(40):
        goals, inventory, distances = random_case(seed)
        rng, held = random.Random(seed), Counter(inventory)
        steps = resolve(REGISTRY.sources(data), goals, Situation(held, distances=distances)).steps
        # Each gather may bring a mix of kinds, and a second kind of log is a second craft.
        for _ in range(len(steps) + 6):
            if not steps:
                break
            step = steps[0]
            held -= Counter(step.consumes) + Counter(step.fuel)
            kinds = rng.choices(sorted(step.accepts or {step.item}), k=2)
            held.update(rng.choices(kinds, k=step.count))
            held.update(step.returns)
            steps = resolve(
                REGISTRY.sources(data), goals, Situation(held, distances=distances)
            ).steps
        assert not steps, seed
