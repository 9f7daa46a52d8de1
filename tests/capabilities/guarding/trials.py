"""Trials are played on Peaceful, so the fights are in test_guarding.py."""

import math

from aiplayer.capabilities.guarding.jobs import Guard, GuardBase, Rescue
from tests.support.trials import Trial

AWAY = "tp Owner 20 64 0"


def log_off_once_joined(bot):
    if math.dist(bot.report.position, bot.owner.motion.position) < 5:
        bot.owner.leave()


TRIALS = (
    Trial(Guard(), AWAY, {"with_owner": True, "dug": {}}, each_tick=log_off_once_joined),
    # With no monster to fear, it does not go to its post.
    Trial(GuardBase(at=(20, 64, 0)), "", {"with_owner": True, "dug": {}}),
    Trial(Rescue(), AWAY, {"with_owner": True, "dug": {}}),
)
