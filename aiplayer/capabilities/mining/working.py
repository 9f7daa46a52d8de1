"""Working one site, block after block, on the move and with no idle tick between."""

import math
from functools import partial

from aiplayer.capabilities.mining.felling import finish_trunk
from aiplayer.capabilities.mining.haul import Haul
from aiplayer.capabilities.mining.ore_sight import OreSight
from aiplayer.capabilities.mining.plugging import dig_and_seal, wet_ore
from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.blocks.footwork import can_strike
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import clicks
from aiplayer.skills.players.people import is_underfoot
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.mining.mineable import objection_to
from aiplayer_pathfinding.mining.next_block import next_block
from aiplayer_pathfinding.mining.prospect import Access, Site
from aiplayer_world.geometry import Pos
from aiplayer_world.search import blocks_around

_SAME_VEIN, _FACE = 3, 3  # blocks
_SHIFT = 48  # blocks of a quarry, between two looks at how the work goes


async def work(actor: Actor, haul: Haul, site: Site, sight: OreSight) -> None:
    """Break the site's blocks until enough is held or lies ready to be picked up."""
    left = set(site.blocks)
    felling = actor.terrain.name(site.target) in actor.data.block_tags["logs"]
    quarrying = not (felling or haul.deposit)
    if felling:
        actor.grid.timber |= site.blocks

    def may_take(pos: Pos) -> bool:
        # A quarry would spread until it had someone on an island.
        return not (actor.crew.taken(actor, pos) or (quarrying and is_underfoot(actor, pos)))

    def choose(blocks: set[Pos]) -> Pos | None:
        in_reach = partial(can_strike, actor)
        return next_block(actor.grid, actor.feet, blocks, may_take, in_reach, haul.quarry)

    if not quarrying or site.access is not Access.IN_REACH or haul.quarry is None:
        haul.quarry = site.target if quarrying else None
    target: Pos | None = site.target
    if quarrying and site.access is Access.IN_REACH:
        target = choose(left) or target
    passed_over: set[Pos] = set()
    last, wet = haul.broken + _SHIFT, None
    while target:
        actor.doing(Stage.DIGGING, target)
        await clicks.find_room(actor, haul.step.accepts)
        if await (dig_and_seal(actor, target) if wet else _take(actor, haul, target, site)):
            haul.broken += 1
            haul.struck = True
        else:
            passed_over.add(target)
        if haul.short() <= 0 or (quarrying and haul.broken >= last):
            break
        if sight.look(far=True):
            ores = actor.dimension.sightings.ores
            left.update(ore for ore in ores if math.dist(ore, target) < _SAME_VEIN)
        if quarrying:
            left = set(blocks_around(actor.terrain, haul.states, actor.feet, _FACE, _FACE))
            left |= site.blocks
        left = set(filter(haul.is_quarry, left - passed_over))
        actor.crew.claim(actor, (pos for pos in left & site.blocks if may_take(pos)))
        wet = wet_ore(actor, filter(may_take, left)) if haul.deposit else None
        target = wet or choose(left)
    if felling:
        await finish_trunk(actor, {log for log in left if haul.is_quarry(log) and may_take(log)})


async def _take(actor: Actor, haul: Haul, target: Pos, site: Site) -> bool:
    """False if water has run into the last hole meanwhile. That says nothing against the site."""
    try:
        await interaction.dig(actor, target, shears=haul.step.wields == "shears", drops=haul.fresh)
    except Failure as failure:
        flooded = failure.reason is Reason.UNSAFE and objection_to(actor.grid, target) == "water"
        if not flooded or target == site.target:
            raise
        return False
    return True
