"""Telling a place where somebody lives from the wild."""

from aiplayer.skills.actor import Actor
from aiplayer_world.entities import COLOURS
from aiplayer_world.search import blocks_around

_FURNITURE = ("chest", "barrel", *(f"{colour}_bed" for colour in COLOURS))
_ROUND_IT, _TWO_STOREYS = 24, 8  # blocks, sideways and up or down


def is_at_a_base(actor: Actor) -> bool:
    """Within a home, or near a chest or a bed that is not the bot's own."""
    if actor.grid.protection.home_at(actor.feet):
        return True
    mask = actor.data.blocks.mask(_FURNITURE)
    near = blocks_around(actor.terrain, mask, actor.feet, _ROUND_IT, _TWO_STOREYS)
    return any(pos not in actor.landmarks.stations for pos in near)
