"""Walking up to a block that has a window, opening it, and never leaving it open."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.inventory import mending, off_hand
from aiplayer.skills.movement.travel import travel
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.geometry import Pos
from aiplayer_world.inventory import Window

_OPENING_TICKS = 100
_FURNACES = frozenset({"furnace", "blast_furnace", "smoker"})


def is_gone(actor: Actor, pos: Pos, blocks: Collection[str]) -> bool:
    """Land that is out of view proves nothing."""
    return actor.terrain.loaded(pos[0], pos[2]) and actor.terrain.name(pos) not in blocks


async def return_to(actor: Actor, pos: Pos, blocks: Collection[str]) -> bool:
    """Go to a remembered block, however far. False once it is seen to be gone."""
    goal = work_goal(actor.grid, pos, Act.USE)
    if not goal.reached(actor.feet):
        await travel(actor, goal, lambda: is_gone(actor, pos, blocks))
    return not is_gone(actor, pos, blocks)


async def open_window(actor: Actor, pos: Pos, kinds: Collection[str]) -> Window | None:
    """None if the server shows no window, or one that a plugin has put in its place."""
    inventory = actor.inventory
    close_window(actor)
    await off_hand.stow(actor)
    if _FURNACES.intersection(kinds):  # its orbs appear at the feet, and are gone in a moment
        await mending.hold_worn_tool(actor)
    await interaction.use(actor, pos)
    shown = await actor.until(lambda: inventory.open and inventory.open.syncs, _OPENING_TICKS)
    return inventory.window if shown and inventory.window.kind in kinds else None


def close_window(actor: Actor) -> None:
    """The server gives back what is in a grid or on the cursor."""
    inventory = actor.inventory
    if inventory.open or inventory.cursor or any(inventory.player.slots[1:5]):
        actor.body.close_window()


@contextmanager
def closing_windows(actor: Actor) -> Iterator[None]:
    close_window(actor)  # one may have opened late, for a routine that had stopped by then
    try:
        yield
    finally:
        close_window(actor)
