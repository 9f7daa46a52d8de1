"""After a round of fields, trees or herds: storing what it gave, and telling of its troubles."""

from collections import Counter

from aiplayer.capabilities.storage import chests
from aiplayer.capabilities.storage.jobs import DepositChest
from aiplayer.jobs.context import JobContext
from aiplayer.skills.state.variables import PerDimension
from aiplayer_world.geometry import Pos

_SEED_KEPT = 16

_TOLD = PerDimension[set[object]](set)


async def store(bot: JobContext, harvest: Counter[str]) -> None:
    """In an allowed chest, but for some seed. With none, say once that it is carried."""
    actor = bot.actor
    if not chests.allowed(actor):
        if harvest and _is_news(bot, "no chest"):
            bot.report("harvest_is_held", goods=harvest)
        return
    for item, count in sorted(harvest.items()):
        spare = actor.inventory.count(item) - _SEED_KEPT * item.endswith("_seeds")
        if min(count, spare) > 0:
            await bot.do(DepositChest(item=item, count=min(count, spare)))


def report_trouble(bot: JobContext, place: Pos, missed: Counter[str]) -> None:
    """Once for each cause: one plant that is out of reach would otherwise fail every round."""
    for cause, count in missed.most_common():
        if _is_news(bot, cause):
            bot.report("untended", place=place, count=count, cause=cause)


def _is_news(bot: JobContext, topic: str) -> bool:
    told, news = _TOLD.of(bot.actor), (bot.task.id, topic)
    is_new = news not in told
    told.add(news)
    return is_new
