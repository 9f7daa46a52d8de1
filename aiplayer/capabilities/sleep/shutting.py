"""Shutting a door for good, whoever has opened it."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import block_actions
from aiplayer.skills.failure import BaseReason, Failure, Remedy
from aiplayer.skills.movement import doors
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.tight_spaces.doors import handle_goal
from aiplayer_pathfinding.tight_spaces.latches import latch_of
from aiplayer_world.geometry import Pos
from aiplayer_world.search import blocks_around
from aiplayer_world.switches import switchgear

_SIDEWAYS, _UP_AND_DOWN = 16, 6  # blocks
_TRIES = 3


class DoorReason(BaseReason):
    NO_OPEN_DOOR = Remedy.GIVE_UP
    CANNOT_SHUT = Remedy.GIVE_UP


def is_open(actor: Actor, door: Pos) -> bool:
    by_hand = switchgear(actor.data).by_hand[actor.terrain.get(*door)]
    return bool(by_hand) and actor.terrain.properties(door)["open"] == "true"


def open_doors_near(actor: Actor, place: Pos) -> list[Pos]:
    """Doors and gates, the nearest first. An open trapdoor is more often a shutter or a shelf."""
    blocks, tags = actor.data.blocks, actor.data.block_tags
    kinds = blocks.mask(tags["doors"] | tags["fence_gates"]) & switchgear(actor.data).by_hand
    wanted = kinds & blocks.where("open", "true") & ~blocks.where("half", "upper")
    return blocks_around(actor.terrain, wanted, place, _SIDEWAYS, _UP_AND_DOWN)


async def shut(actor: Actor, door: Pos, within: Container[Pos] | None = None) -> None:
    """`within` are the cells from which it may be done."""
    if not is_open(actor, door):
        return
    actor.doing(Stage.APPROACHING, door)
    latch = latch_of(actor.terrain, door)
    goal = stands = handle_goal(actor.grid, latch)
    if within is not None:
        goal = replace(stands, accepts=lambda feet: feet in within and stands.accepts(feet))
    try:
        for _ in range(_TRIES):  # a blow may knock it out of reach
            with suppress(Failure):
                if is_open(actor, door) and await walk(actor, goal):
                    await block_actions.stand_still(actor)
                    await doors.swing(actor, latch)
    finally:  # or it would be put back as it was found
        for ajar, was_open in list(actor.dimension.doors.ajar.items()):
            if ajar.door == latch.door and was_open:
                del actor.dimension.doors.ajar[ajar]
    if is_open(actor, door):
        raise Failure(DoorReason.CANNOT_SHUT, door, actor.terrain.name(door))
