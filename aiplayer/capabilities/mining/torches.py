"""Lighting the bot's tunnels, and taking the coal for that from their walls."""

from collections import Counter, deque
from contextlib import suppress
from dataclasses import replace

import numpy as np

from aiplayer.capabilities.obtain import observe
from aiplayer.planning.goals import ItemGoal
from aiplayer.planning.resolver.resolve import Situation, single_craft
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions, interaction
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import ownership
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.movement.path_executor import settle_on
from aiplayer.skills.state.variables import PerDimension
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.materials import EMPTY, FLOOR, WATER
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.sight import aim

# Blocks along the way. A torch gives light 14, one less for each, and monsters spawn only at 0.
_SPACING = 22
_SIDE_BY_SIDE = 6  # blocks; so near another torch, on whatever way, none is set
_PER_COAL = 4
_BUNDLE = 24  # torches: for the stairs to the bottom of the world, and a mine there
_COAL_ORE = ("coal_ore", "deepslate_coal_ore")
_AT_HAND = 2  # blocks

TORCHES = PerDimension[deque[Pos]](lambda: deque(maxlen=64))  # the bot's own


def _spare(actor: Actor) -> Counter[str]:
    return ownership.stock(actor) - actor.job.reserved - Counter(stick=2)  # the next handle


def torch_due(actor: Actor) -> bool:
    # In a shaft, a torch would lose its floor at the next stroke.
    if actor.feet in actor.grid.own_shafts.open or not _is_dim(actor):
        return False
    spare, feet, grid = _spare(actor), actor.feet, actor.grid
    if not (spare["torch"] or (spare["stick"] and spare["coal"] + spare["charcoal"])):
        return False
    bare = grid.flags(feet) & (EMPTY | WATER) == EMPTY
    firm = grid.flags(beside(feet, Face.DOWN)) & FLOOR
    return bool(bare and firm) and not under_sky(grid, feet) and not grid.off_limits(feet)


def _is_dim(actor: Actor) -> bool:
    """Light goes round corners as the bot did, so the way to the last torch is the trail."""
    torches, here = TORCHES.of(actor), actor.feet
    if any(_steps(here, torch) < _SIDE_BY_SIDE for torch in torches):
        return False
    way = 0
    for cell in reversed(actor.dimension.trail.cells):
        way, here = way + _steps(here, cell), cell
        if way >= _SPACING:
            return True
        if actor.terrain.name(cell) == "torch":
            return False
    return way >= _SPACING // 2  # at night, no light comes in at the mouth


def _steps(a: Pos, b: Pos) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) + abs(a[2] - b[2])


async def light(actor: Actor) -> None:
    """Stand a torch at the bot's feet. One that cannot be placed is not tried again there."""
    feet = actor.feet
    TORCHES.of(actor).append(feet)
    await settle_on(actor, feet)
    with suppress(Failure):
        if not _spare(actor)["torch"] and (step := torch_making(actor, observe.situation(actor))):
            await actor.sources.source_of(step).run(actor, step)
        await interaction.place(actor, "torch", feet)


def torch_making(actor: Actor, situation: Situation) -> Step | None:
    """A step towards torches, if the bot has none and can craft some from what it can spare."""
    spare = _spare(actor)
    fuel = max(spare["coal"], spare["charcoal"])
    if actor.inventory.count("torch") or not fuel:
        return None
    count = _PER_COAL * max(1, min(fuel, spare["stick"], _BUNDLE // _PER_COAL))
    return single_craft(
        actor.sources, ItemGoal("torch", count), replace(situation, inventory=spare)
    )


def coal_at_hand(actor: Actor) -> Pos | None:
    """In the wall and in sight, while there is too little to light a mine with."""
    if _PER_COAL * _spare(actor)["coal"] + actor.inventory.count("torch") >= _BUNDLE:
        return None
    (x, y, z), eye = actor.feet, actor.world.motion.eye
    low = x - _AT_HAND, y, z - _AT_HAND
    states = actor.terrain.region(low, (x + _AT_HAND + 1, y + 3, z + _AT_HAND + 1))
    found = np.argwhere(actor.data.blocks.mask(_COAL_ORE).take(states)).tolist()
    places = ((low[0] + dx, y + dy, low[2] + dz) for dy, dz, dx in found)
    seen = (pos for pos in places if pos not in actor.grid.kept and aim(actor.terrain, eye, pos))
    free = (pos for pos in seen if actor.grid.may_clear(pos) and not objection_to(actor.grid, pos))
    return next(free, None)


async def take_coal(actor: Actor) -> None:
    began, dug = actor.world.tick, 0
    while dug < _BUNDLE // _PER_COAL and (pos := coal_at_hand(actor)):
        dug += 1
        try:
            await block_actions.break_block(actor, pos)
        except Failure as failure:
            actor.blacklist.add(Ban(Act.DIG, pos, "unreachable"))
            if failure.place != pos:
                raise
    await collect(actor, frozenset({"coal"}), began)
