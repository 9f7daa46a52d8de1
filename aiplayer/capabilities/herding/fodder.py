"""Having an animal's food in hand, and out of sight again."""

from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.capabilities.storage import chests
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks, ownership
from aiplayer_world.livestock import FODDER


def held(actor: Actor, kind: str) -> int:
    stock = ownership.stock(actor)
    return sum(stock[item] for item in FODDER[kind])


async def show(actor: Actor, kind: str) -> None:
    stock = ownership.stock(actor)
    if (item := next((item for item in FODDER[kind] if stock[item]), None)) is None:
        raise Failure(Reason.MISSING, item=FODDER[kind][0])
    await clicks.hold_item(actor, item)


async def fetch(bot: JobContext, kind: str, least: int, most: int) -> None:
    """As much as the backpack and the chests have, up to `most`. Only `least` is grown for it."""
    actor = bot.actor
    if held(actor, kind) >= most:
        return
    await chests.look_for(actor, FODDER[kind], most)
    stock = chests.stock(actor) + ownership.stock(actor)
    item = max(FODDER[kind], key=stock.__getitem__)
    if stock[item] > actor.inventory.count(item) or held(actor, kind) < least:
        await bot.do(MakeItem(item=item, count=max(least, min(most, stock[item]))))
        bot.task.plan = ()
