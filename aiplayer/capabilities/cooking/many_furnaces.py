"""Setting up several furnaces round one stand, and lighting them one after another."""

from collections.abc import Sequence

from aiplayer.capabilities.cooking import smelt
from aiplayer.planning.resolver.steps import Step
from aiplayer.skills.actor import Actor
from aiplayer.skills.failure import Reason, tolerating
from aiplayer.skills.inventory import stations
from aiplayer.skills.inventory.side_spots import make_a_spot
from aiplayer.skills.stage import Stage

_NO_LUCK = (Reason.OUT_OF_SIGHT, Reason.REFUSED, Reason.CHANGED, Reason.UNSAFE)


async def light_each(actor: Actor, loads: Sequence[Step]) -> None:
    """In the furnaces that stand idle, and then in those that are carried."""
    for number, load in enumerate(loads):
        actor.doing(Stage.SMELTING)
        assert load.station
        if not stations.idle(actor, load.station) and actor.inventory.count(load.station):
            await _set_one_up(actor, load.station, to_come=len(loads) - number)
        await smelt.light(actor, load)


async def _set_one_up(actor: Actor, station: str, to_come: int) -> None:
    with tolerating(*_NO_LUCK):
        if spot := await make_a_spot(actor, to_come=to_come):
            await stations.place(actor, station, spot)
            return
    await stations.set_up(actor, station)
