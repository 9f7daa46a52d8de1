"""The kinds of block that the bot keeps things in, and what each asks of it."""

from collections.abc import Collection
from typing import Literal

from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import BaseReason, Remedy
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_world.entities import COLOURS
from aiplayer_world.geometry import Face, Pos, beside
from aiplayer_world.search import blocks_around
from aiplayer_world.switches import switchgear

ENDER_CHEST, TRAPPED_CHEST, SHULKER_BOX = "ender_chest", "trapped_chest", "shulker_box"
OWN_CHEST = "chest"  # the kind that the bot makes for itself
_AGES = ("", "exposed_", "weathered_", "oxidized_")
CHESTS = frozenset(
    {
        *("chest", "barrel", ENDER_CHEST, TRAPPED_CHEST, SHULKER_BOX),
        *(f"{wax}{age}copper_chest" for wax in ("", "waxed_") for age in _AGES),
        *(f"{colour}_{SHULKER_BOX}" for colour in COLOURS),
    }
)
WINDOWS = (SHULKER_BOX, *(f"generic_9x{rows}" for rows in range(1, 7)))  # plugins resize them

# How the names end of what a signal works, besides doors.
_WORKED = (
    *("redstone_wire", "repeater", "comparator", "redstone_torch", "redstone_wall_torch"),
    *("piston", "dispenser", "dropper", "crafter", "hopper", "observer", "command_block", "tnt"),
    *("note_block", "bell", "redstone_lamp", "copper_bulb", "powered_rail", "activator_rail"),
)
_BLAST = 16  # blocks, as far as one line of dust carries a signal
_CLOCKWISE = {"north": Face.EAST, "east": Face.SOUTH, "south": Face.WEST, "west": Face.NORTH}


class StorageReason(BaseReason):
    CHEST_RIGGED = Remedy.GIVE_UP
    BOX_IN_BOX = Remedy.GIVE_UP
    NO_SUCH_CHEST = Remedy.GIVE_UP  # of the kind that an order names
    NO_SUCH_SIGN = Remedy.GIVE_UP
    NO_SUCH_ITEM = Remedy.GIVE_UP
    CHEST_FORBIDDEN = Remedy.GIVE_UP
    CHEST_PROTECTED = Remedy.GIVE_UP  # it is in a zone, and was never allowed
    JUNK_FOUND = Remedy.GIVE_UP  # and it is thrown away only on the owner's yes
    NO_OTHER_CHEST = Remedy.GIVE_UP  # to move things into
    NO_PLACE_FOR_A_CHEST = Remedy.GIVE_UP


def is_a(actor: Actor, pos: Pos, kind: str) -> bool:
    return actor.terrain.name(pos).endswith(kind)


def other_half(actor: Actor, pos: Pos) -> Pos | None:
    state = actor.terrain.properties(pos)
    if actor.terrain.name(pos) not in CHESTS or state.get("type") not in ("left", "right"):
        return None
    side = _CLOCKWISE[state["facing"]]
    return beside(pos, side if state["type"] == "left" else side.opposite)


def halves(actor: Actor, pos: Pos) -> list[Pos]:
    return [*filter(None, (pos, other_half(actor, pos)))]


def wiring(actor: Actor, halves: Collection[Pos]) -> Literal["explosive", "wired"] | None:
    """What opening a chest would set off.

    A trapped one powers what it touches, and whatever touches the block under it. A piston or a
    dispenser also feels a signal that would reach the cell above it.
    """
    trapped = [pos for pos in halves if is_a(actor, pos, TRAPPED_CHEST)]
    sources = [*trapped, *(beside(pos, Face.DOWN) for pos in trapped)]
    powered = {beside(pos, face) for pos in sources for face in Face}
    hinged, terrain = switchgear(actor.data).hinged, actor.terrain
    if not any(
        hinged[terrain.get(*pos)]
        or terrain.name(pos).endswith(_WORKED)
        or terrain.name(beside(pos, Face.DOWN)).endswith(("piston", "dispenser", "dropper"))
        for pos in powered
    ):
        return None
    tnt = blocks_around(terrain, actor.data.blocks.mask(["tnt"]), trapped[0], _BLAST, _BLAST)
    return "explosive" if tnt else "wired"


def is_part_of_a_machine(actor: Actor, pos: Pos) -> bool:
    """A hopper would carry off what is put there, or bring more of what is taken away."""
    terrain = actor.terrain
    return bool(wiring(actor, halves(actor, pos))) or any(
        terrain.name(cell := beside(half, face)) == "hopper"
        and (face is Face.DOWN or terrain.properties(cell)["facing"] == face.opposite.name.lower())
        for half in halves(actor, pos)
        for face in Face
    )


def keep_clear_of_the_lid(actor: Actor, pos: Pos) -> None:
    """A shulker box shoves whoever stands where it opens."""
    if is_a(actor, pos, SHULKER_BOX):
        lid = beside(pos, Face[actor.terrain.properties(pos)["facing"].upper()])
        for stand in (lid, beside(lid, Face.DOWN)):
            actor.blacklist.add(Ban(Act.USE, pos, "under the lid", stand=stand))
