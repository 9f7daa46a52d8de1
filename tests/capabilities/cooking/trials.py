from aiplayer.capabilities.cooking.jobs import SmeltAll
from tests.support.trials import Trial

SCENE = """\
setblock 5 64 0 chest
setblock 5 64 3 blast_furnace
item replace block 5 64 0 container.0 with raw_iron 2
give Bot coal 1
msg Bot use the chest at 5 64 0"""

TRIALS = (Trial(SmeltAll(item="iron_ingot"), SCENE, {"chests": {"5 64 0": {"iron_ingot": 2}}}),)
