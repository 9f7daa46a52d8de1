from aiplayer.capabilities.obtain import jobs
from aiplayer.planning.goals import ItemGoal
from tests.support.trials import Trial

OAK = """\
fill 7 66 -1 9 67 1 oak_leaves[distance=1]
fill 8 64 0 8 66 0 oak_log"""
ORE = "give Bot stone_pickaxe\nfill 12 63 0 14 63 0 iron_ore\ngive Bot furnace\ngive Bot coal"

TRIALS = (
    Trial(
        jobs.Obtain(goals=(ItemGoal("iron_ingot", 3),)),
        ORE,
        {"delivered": {"iron_ingot": 3}, "dug": {"iron_ore": 3}, "built": {}},
        words="get me 3 iron ingots",
    ),
    Trial(
        jobs.MakeItem(item="wooden_pickaxe"),
        OAK,
        {"inventory": {"wooden_pickaxe": 1}, "built": {}},
    ),
    Trial(jobs.GatherTree(count=3), OAK, {"inventory": {"oak_log": 3}, "dug": {"oak_log": 3}}),
    Trial(
        jobs.GatherStone(count=3),
        "give Bot stone_pickaxe\nfill 4 61 -20 40 63 20 stone",
        {"inventory": {"cobblestone": 3}, "dug": {"stone": 3}},
    ),
    Trial(
        jobs.CraftInventory(item="stick", count=4),
        "give Bot oak_log 2",
        {"inventory": {"stick": 4, "oak_log": 1, "oak_planks": 2}},
    ),
    Trial(
        jobs.CraftStation(item="chest"),
        "give Bot oak_planks 20\ngive Bot crafting_table",
        {"inventory": {"chest": 1, "oak_planks": 12, "crafting_table": 1}, "built": {}},
    ),
    Trial(
        jobs.Smelt(item="iron_ingot", count=2),
        "give Bot stone_pickaxe\ngive Bot raw_iron 5\ngive Bot furnace\ngive Bot coal 2",
        {"inventory": {"iron_ingot": 2, "raw_iron": 3, "coal": 1, "furnace": 1}, "built": {}},
    ),
    Trial(
        jobs.FillWater(),
        "give Bot bucket 2\nfill 10 63 0 13 63 3 water",
        {"inventory": {"water_bucket": 1, "bucket": 1}},
    ),
)
