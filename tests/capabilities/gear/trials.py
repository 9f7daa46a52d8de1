from aiplayer.capabilities.gear.jobs import Equip, ReturnGear, Wear
from aiplayer.capabilities.gear.shedding import PutBack, TakeOff
from tests.support.trials import Trial

LENT_BOOTS = """
setblock 3 64 0 chest
item replace block 3 64 0 container.0 with iron_boots 1
msg Bot chest allow 3 64 0
msg Bot you may borrow my gear
msg Bot put on the armour
#wait
"""

TRIALS = (
    Trial(
        Equip(items={"iron_helmet": 1, "shield": 1}),
        "setblock 2 64 2 crafting_table\ngive Bot iron_ingot 7\ngive Bot oak_planks 6",
        {"inventory": {"iron_ingot": 1, "shield": 1}, "worn": ["iron_helmet"]},
    ),
    Trial(Wear(), "give Bot iron_boots", {"worn": ["iron_boots"]}),
    Trial(TakeOff(), "give Bot iron_boots\n#wait 2", {"worn": [], "inventory": {"iron_boots": 1}}),
    Trial(PutBack(item="iron_boots"), LENT_BOOTS, {"chests": {"3 64 0": {"iron_boots": 1}}}),
    Trial(ReturnGear(), LENT_BOOTS, {"chests": {"3 64 0": {"iron_boots": 1}}}),
)
