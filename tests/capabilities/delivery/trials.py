import math

from aiplayer.capabilities.delivery.jobs import TakeFromOwner
from tests.support.trials import Trial


def throw_coal_once_it_is_near(bot):
    apart = math.dist(bot.report.position, bot.owner.motion.position)
    if apart < 4 and not hasattr(bot.owner, "has_thrown"):
        bot.owner.has_thrown = True
        bot.owner.throw("coal", 5, "Bot")


TRIALS = (
    Trial(
        TakeFromOwner(item="coal", count=5),
        "tp Bot 12 64 0",
        {"inventory": {"coal": 5}},
        each_tick=throw_coal_once_it_is_near,
    ),
)
