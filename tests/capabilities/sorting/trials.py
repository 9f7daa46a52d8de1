from aiplayer.capabilities.sorting.jobs import SortChests
from tests.support.trials import Trial

SCENE = """\
setblock 7 64 0 chest{Items:[{Slot:0,id:stone,count:64},{Slot:4,id:coal,count:5}]}
setblock 7 64 9 barrel{Items:[{Slot:1,id:coal,count:60},{Slot:9,id:stone,count:3}]}
give Bot coal 10
msg Bot use the chest at 7 64 0
msg Bot use the chest at 7 64 9"""
SORTED = {"7 64 0": {"stone": 67}, "7 64 9": {"coal": 65}}

TRIALS = (Trial(SortChests(), SCENE, {"chests": SORTED, "inventory": {"coal": 10}}),)
