"""Taking the ore of a vein that holds back water or lava, and sealing the leak behind it."""

from collections.abc import Iterable

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.blocks.footwork import can_strike
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import clicks, junk
from aiplayer_pathfinding.materials import LAVA
from aiplayer_pathfinding.mining.leaks import leaks_to_plug
from aiplayer_world.geometry import Pos

_SPARE_BLOCKS = 3  # for the leaks, and for the hole itself if one cannot be plugged


def wet_ore(actor: Actor, ores: Iterable[Pos]) -> Pos | None:
    """One that can be dug and sealed from where the bot is."""
    if sum(junk.scaffolding(actor).values()) < _SPARE_BLOCKS:
        return None
    return next((ore for ore in sorted(ores) if _leaks(actor, ore)), None)


async def dig_and_seal(actor: Actor, ore: Pos) -> bool:
    """False, with nothing dug, if the leaks are out of sight once the body is at rest."""
    await block_actions.stand_still(actor)
    await clicks.hold_item(actor, next(iter(junk.scaffolding(actor))))  # into the hotbar
    if not (leaks := _leaks(actor, ore)):
        return False
    await block_actions.break_block(actor, ore, bidden=True)
    try:
        for cell in leaks:
            await _fill(actor, cell)
    except Failure:
        await _fill(actor, ore)
    return True


async def _fill(actor: Actor, cell: Pos) -> None:
    if item := next(iter(junk.scaffolding(actor)), None):
        await interaction.place(actor, item, cell)


def _leaks(actor: Actor, ore: Pos) -> list[Pos]:
    leaks = leaks_to_plug(actor.grid, actor.world.motion.eye, ore)
    # Only in the Overworld is lava slow.
    if actor.world.dimension != "overworld" and any(actor.grid.flags(c) & LAVA for c in leaks):
        return []
    return leaks if leaks and can_strike(actor, ore) else []
