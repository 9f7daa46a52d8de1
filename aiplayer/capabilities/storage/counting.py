"""Taking stock of the chests, and telling the owner."""

from collections.abc import Callable

from aiplayer.capabilities.storage import chests, containers
from aiplayer.capabilities.storage.item_classes import chooser, forms_of
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.inventory import carried
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Stack

_WORTH_A_LOOK = 32  # blocks; for a chest further off, it goes by what it saw last


async def tell_contents(bot: JobContext) -> None:
    actor = bot.actor
    chest = chests.nearest(actor)
    async with chests.opened(actor, chest) as window:
        stacks = chests.stacks_in(window)
    saying = "chest_holds" if stacks else "chest_is_empty"
    bot.report(saying, item=actor.terrain.name(chest), place=chest, contents=stacks)
    if containers.is_a(actor, chest, containers.ENDER_CHEST):
        bot.report("ender_is_mine")


async def tell_count(bot: JobContext, name: str | None, or_item: str | None) -> None:
    """Of an item, a family or a class; with no name, of everything."""
    actor = bot.actor
    wanted = chooser(actor.data, [name, or_item, *forms_of(actor.data, name or "")])
    counted = chests.allowed if chests.are_named(actor) else chests.shared
    stores = counted(actor)
    near = [pos for pos in stores if chests.way(actor, pos) <= _WORTH_A_LOOK]
    seen = await chests.look_round(actor, near)
    stores = counted(actor)  # less any that has turned out to be gone
    found = {pos: stacks for pos in stores if (stacks := _stacks(actor, pos, wanted))}
    stored = [stack for stacks in found.values() for stack in stacks]
    held = [stack for stack in carried.stacks(actor) if wanted(stack.item)]
    if len(found) == 1:
        bot.report("count_in_one", contents=stored, place=min(found))
    elif found:
        bot.report("count_in_several", contents=stored, count=len(found))
    elif stores:
        bot.report("count_is_none" if name else "all_are_empty", item=name)
    else:
        bot.report("no_chest_to_count")
    if held or not stores:
        bot.report("count_held" if held else "count_none_held", contents=held)
    unseen = [pos for pos in stores if chests.contents(actor, pos) is None]
    if remembered := len(set(stores).difference(seen, unseen)):
        bot.report("count_remembered", count=remembered)
    if unseen:
        bot.report("count_unseen", count=len(unseen), place=unseen[0])


def _stacks(actor: Actor, pos: Pos, wanted: Callable[[str], bool]) -> list[Stack]:
    stacks = chests.as_stacks(chests.contents(actor, pos) or {})
    return [stack for stack in stacks if wanted(stack.item)]
