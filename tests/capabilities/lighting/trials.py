from aiplayer.capabilities.lighting.jobs import LightArea, PlaceTorches
from tests.support.trials import Trial

TORCHES = "give Bot torch 16"

TRIALS = (
    # A torch lights 13 steps, and the corners of this square are 12 from its middle.
    Trial(LightArea(at=(4, 64, 0), radius=6), TORCHES, {"placed": {"torch": 1}, "dug": {}}),
    Trial(PlaceTorches(count=5), TORCHES, {"placed": {"torch": 5}, "inventory": {"torch": 11}}),
)
