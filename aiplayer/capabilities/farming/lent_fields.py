"""A field that the bot has leave to harvest, which a standing order waits for."""

from aiplayer.capabilities.farming import plots
from aiplayer.capabilities.farming.fields import field_at
from aiplayer.capabilities.farming.plants import Plant
from aiplayer.capabilities.farming.ripeness import plant_at
from aiplayer.skills.actor import Actor
from aiplayer_world.geometry import Pos

_MOST_HARVESTS = 4  # a field that needs more for one filling is too small


def awaited(actor: Actor, plant: Plant, count: int) -> Pos | None:
    """One in view that will give so many, unless the bot has a field of its own."""
    if actor.job.may_wait or plots.plots_of(actor, plant.block):
        return None
    marks = actor.landmarks
    for anchor, allowed in marks.permits.items():
        ours = allowed and marks.belongs_to("permit", anchor, actor.job.serving)
        if ours and plant_at(actor.terrain, anchor) and not actor.grid.protection.closed(anchor):
            cells = field_at(actor, anchor).of(plant.block)
            if cells and len(cells) * plant.gives * _MOST_HARVESTS >= count:
                return anchor
    return None
