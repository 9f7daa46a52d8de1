import math

from aiplayer.capabilities.delivery.jobs import Discard, Give, TakeFromOwner
from aiplayer.planning.goals import ItemGoal
from tests.support.trials import Trial


def throw_coal_once_it_is_near(bot):
    apart = math.dist(bot.report.position, bot.owner.motion.position)
    if apart < 4 and not hasattr(bot.owner, "has_thrown"):
        bot.owner.has_thrown = True
        bot.owner.throw("coal", 5, "Bot")


TRIALS = (
    Trial(
        Discard(),
        "give Bot dirt 70\ngive Bot cobblestone 70\ngive Bot diamond 3",
        {"inventory": {"dirt": 0, "cobblestone": 64, "diamond": 3}, "delivered": {}},
    ),
    Trial(
        Give(goals=(ItemGoal("diamond", 5),)),
        "tp Bot 12 64 0\ngive Bot diamond 12",
        {"delivered": {"diamond": 5}, "inventory": {"diamond": 7}},
        words="backpack take diamond 5",
    ),
    Trial(
        TakeFromOwner(item="coal", count=5),
        "tp Bot 12 64 0",
        {"inventory": {"coal": 5}},
        each_tick=throw_coal_once_it_is_near,
    ),
)
