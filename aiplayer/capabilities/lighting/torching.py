"""Surveying a place, and going round it with torches. No way is dug or built."""

import math
from collections.abc import Awaitable, Callable

from aiplayer.capabilities.lighting.jobs import Torches
from aiplayer.capabilities.obtain.jobs import MakeItem
from aiplayer.jobs.context import JobContext
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import BaseReason, Failure, Reason, Remedy
from aiplayer.skills.inventory import stations
from aiplayer.skills.movement.walking import route_afoot, walk, walk_along
from aiplayer.skills.players.following import go_to
from aiplayer.skills.stage import BaseStage
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.materials import EMPTY
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_pathfinding.sites.torch_sites import STOREYS, Lighting
from aiplayer_world.geometry import Pos

_TORCHES = ("torch", "wall_torch")
_MOST_BARRED = 24  # sites that are tried in vain
_NOT_THERE = (Reason.OUT_OF_SIGHT, Reason.REFUSED, Reason.CHANGED, Reason.UNSAFE)
_ANSWER_TICKS, _LAND_TICKS = 10, 200


class LightReason(BaseReason):
    STILL_DARK = Remedy.GIVE_UP
    NO_TORCH_SITE = Remedy.GIVE_UP


class LightStage(BaseStage):
    PLACING_TORCHES = "placing torches"


async def light_up(bot: JobContext, torches: Torches, radius: int, indoors: bool) -> None:
    actor, middle = bot.actor, _middle_of(torches)

    async def plan() -> list[Pos]:
        lighting = await _survey(actor, middle, radius, indoors)
        return await actor.think(lighting.cover(actor.feet, torches.barred))

    await _place_all(bot, torches, plan)
    lighting, count = await _survey(actor, middle, radius, indoors), len(torches.placed)
    dark = lighting.cells(lighting.dark)
    nearest = min(dark, key=lambda spot: math.dist(spot, middle), default=None)
    if nearest and not count:
        raise _why_not(actor, nearest, Failure(LightReason.STILL_DARK, nearest, spots=len(dark)))
    torches.complete = True
    if nearest:
        bot.report("partly_lit", count=count, spots=len(dark), place=nearest)
    elif actor.world.dimension == "the_nether":
        bot.report("lit_in_the_nether", count=count)
    else:
        saying = "lit_already" if not count else "room_lit" if indoors else "area_lit"
        bot.report(saying, count=count, radius=radius, place=middle)


async def space_out(bot: JobContext, torches: Torches, radius: int, count: int) -> None:
    actor, middle = bot.actor, _middle_of(torches)

    async def plan() -> list[Pos]:
        lighting, short = await _survey(actor, middle, radius), count - len(torches.placed)
        return await actor.think(lighting.space_out(short, actor.feet, torches.barred))

    await _place_all(bot, torches, plan)
    if (placed := len(torches.placed)) < count:
        raise _why_not(actor, middle, Failure(LightReason.NO_TORCH_SITE, middle, placed=placed))
    torches.complete = True
    bot.report("torches_placed", count=placed, place=middle)


def _middle_of(torches: Torches) -> Pos:
    assert torches.middle is not None
    return torches.middle.pos


def _why_not(actor: Actor, place: Pos, otherwise: Failure) -> Failure:
    return Failure(Reason.PROTECTED, place) if actor.landmarks.zone_at(place) else otherwise


async def _survey(actor: Actor, middle: Pos, radius: int, indoors: bool = False) -> Lighting:
    """From within the area, once the server has sent all of it."""
    (x, y, z), (bot_x, bot_y, bot_z) = middle, actor.feet
    if max(abs(bot_x - x), abs(bot_z - z)) > radius or abs(bot_y - y) > STOREYS:
        await go_to(actor, middle)
    actor.doing(LightStage.PLACING_TORCHES, middle)
    corners = [(x + dx, z + dz) for dx in (-radius, radius) for dz in (-radius, radius)]
    if not await actor.until(lambda: all(actor.terrain.loaded(*at) for at in corners), _LAND_TICKS):
        raise Failure(Reason.TOO_FAR, middle, radius=radius)
    lighting = Lighting(actor.grid, middle, radius, indoors)
    await actor.pause()
    await actor.think(lighting.survey())
    return lighting


async def _place_all(
    bot: JobContext, torches: Torches, plan: Callable[[], Awaitable[list[Pos]]]
) -> None:
    """Plan again after each round, for a site may turn out to be no use."""
    actor = bot.actor
    if torches.planned:  # it was broken in on, maybe between a click and the server's answer
        await actor.pause(_ANSWER_TICKS)
    while len(torches.barred) < _MOST_BARRED:
        torches.planned = torches.planned or await plan()
        if not torches.planned:
            return
        while torches.planned:
            site = min(torches.planned, key=actor.distance)
            if not _has_torch(actor, site) and not actor.inventory.count("torch"):
                wanted = sum(not _has_torch(actor, each) for each in torches.planned)
                await bot.do(MakeItem(item="torch", count=wanted))
                await stations.pack_up(actor)
                await go_to(actor, _middle_of(torches))
                continue
            stands = _has_torch(actor, site) or await _place(actor, site)
            (torches.placed if stands else torches.barred).append(site)
            torches.planned.remove(site)


def _has_torch(actor: Actor, site: Pos) -> bool:
    return actor.terrain.name(site) in _TORCHES


async def _place(actor: Actor, site: Pos) -> bool:
    actor.doing(LightStage.PLACING_TORCHES, site)
    goal = work_goal(actor.grid, site, Act.PLACE)
    if (round_the_leaves := await route_afoot(actor, goal, clears=False)).complete:
        await walk_along(actor, round_the_leaves.legs)
    if not await walk(actor, goal):
        return False
    if not actor.grid.flags(site) & EMPTY or actor.grid.protection.closed(site):
        return False
    try:
        await interaction.place(actor, "torch", site, keep=True)
    except Failure as failure:
        if failure.reason not in _NOT_THERE:
            raise
    return _has_torch(actor, site)
