"""Setting up a crafting table or a furnace, opening it, and taking it along afterwards."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from loguru import logger

from aiplayer.skills import acts, clicks, interaction
from aiplayer.skills.actor import Actor, Stage
from aiplayer.skills.collect import collect
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.legs import settle_on
from aiplayer.skills.manners import crowds_someone
from aiplayer.skills.travel import travel
from pathfinding.blacklist import MINUTE, Act, Ban
from pathfinding.stands import niche, roomy_goal, station_spots
from world.geometry import Pos
from world.inventory import Window

_SPOTS_TRIED = 7
_STILL_NEAR = 24  # blocks; a station left further behind is given up


def placed(actor: Actor) -> dict[str, Pos]:
    """The bot's own stations that still stand nearby."""
    for pos, station in list(actor.stations.items()):
        if actor.terrain.name(pos) != station or math.dist(pos, actor.feet) > _STILL_NEAR:
            del actor.stations[pos]
    return {station: pos for pos, station in actor.stations.items()}


@asynccontextmanager
async def opened(actor: Actor, station: str | None) -> AsyncIterator[Window]:
    """A station's window, or the backpack's own for None. Closing returns what is in the grid."""
    inventory = actor.inventory
    try:
        if station:
            pos = placed(actor).get(station) or await _set_up(actor, station)
            try:
                await interaction.use(actor, pos)
                if not await actor.until(
                    lambda: inventory.window.id and inventory.window.syncs, 100
                ):
                    raise Failure(Reason.STATION, pos, station)
            except Failure:
                del actor.stations[pos]  # the next try makes another
                raise
        yield inventory.window
    finally:
        if inventory.open or inventory.cursor or any(inventory.player.slots[1:5]):
            actor.body.close_window()


async def pack_up(actor: Actor) -> None:
    """Take the bot's stations along. One that cannot be had is left: another can be made."""
    for station, pos in placed(actor).items():
        actor.doing(Stage.PACKING, pos)
        began = actor.world.tick
        try:
            await clicks.make_room(actor)
            await interaction.dig(actor, pos)
            await collect(actor, frozenset({station}), began)
        except Failure as failure:
            logger.info("Leaving the {} at {}: {}", station, pos, failure.reason.name)
        actor.stations.pop(pos, None)


async def _set_up(actor: Actor, station: str) -> Pos:
    grid, motion = actor.grid, actor.world.motion
    refusals = 0
    for _ in range(_SPOTS_TRIED):
        forbidden = actor.blacklist.against(Act.PLACE, actor.feet)
        if forbidden or motion.in_water or not motion.on_ground:
            await travel(actor, roomy_goal(grid, actor.feet))
        await settle_on(actor, actor.feet)
        await acts.stand_still(actor)
        spots = station_spots(grid, motion)
        spot = next((spot for spot in spots if not crowds_someone(actor, spot)), None)
        try:
            if spot:
                await interaction.place(actor, station, spot)
                actor.stations[spot] = station
                return spot
            if (cell := niche(grid, actor.feet)) and not crowds_someone(actor, cell):
                await acts.break_block(actor, cell)
            else:
                await travel(actor, roomy_goal(grid, actor.feet))
        except Failure as failure:
            if failure.reason is Reason.MISSING:
                raise
            logger.debug("No place for the {} at {}: {}", station, spot, failure.reason.name)
            refusals += failure.reason is Reason.REFUSED
            # Once may be an animal in the way. Twice is protected land, which has to be left.
            if refusals > 1 and failure.reason is Reason.REFUSED:
                ban = Ban(Act.PLACE, actor.feet, "protected", radius=acts.PLOT_RADIUS)
                actor.blacklist.add(ban, 30 * MINUTE)
    raise Failure(Reason.REFUSED if refusals > 1 else Reason.NO_ROOM, actor.feet, station)
