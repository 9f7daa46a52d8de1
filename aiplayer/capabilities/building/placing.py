"""Placing a block for good: where the owner says, where they look, or beside them."""

import math
from itertools import product

from aiplayer.skills.actor import Actor
from aiplayer.skills.blocks import interaction
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.movement.walking import walk
from aiplayer.skills.players.following import come, go_to
from aiplayer.skills.players.people import looked_at_by, occupied, overlaps
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.blacklist import Act
from aiplayer_pathfinding.materials import EMPTY, FLOOR, SOLID
from aiplayer_pathfinding.sites.stands import work_goal
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Face, Pos, beside, block_at

_POINTED_AT_WITHIN = 16  # blocks
_STEP_ASIDE_TICKS = 200
_CAUSES = {
    Reason.NO_ROUTE: "no_stand",
    Reason.OUT_OF_SIGHT: "no_stand",
    Reason.REFUSED: "protected",
}


async def make_ready(actor: Actor, item: str, at: Pos | None, player: str | None) -> Pos:
    """The cell that is meant, once it is in view and free."""
    if actor.data.items.by_name[item].block is None:
        raise Failure(Reason.CANNOT_PLACE, at or actor.feet, item, cause="not_a_block")
    if not actor.inventory.count(item):
        raise Failure(Reason.NEEDS, item=item)
    target = at or await _meant_by(actor, item, player)
    if not actor.terrain.loaded(target[0], target[2]):
        await go_to(actor, (target[0], None, target[2]))
    actor.doing(Stage.BUILDING, target)
    if cause := _hindrance(actor, target) or await _wait_for_room(actor, target):
        raise Failure(Reason.CANNOT_PLACE, target, item, cause=cause)
    return target


async def place_block(actor: Actor, item: str, target: Pos) -> None:
    """Returns once the server shows it."""
    try:
        await walk(actor, work_goal(actor.grid, target, Act.PLACE))  # if it can, undug
        await interaction.put(actor, item, target)
    except Failure as failure:
        if failure.reason not in _CAUSES:
            raise
        raise Failure(Reason.CANNOT_PLACE, target, item, cause=_CAUSES[failure.reason]) from None


def supported(actor: Actor, pos: Pos) -> bool:
    return any(actor.grid.flags(beside(pos, face)) & SOLID for face in Face)


def _hindrance(actor: Actor, pos: Pos) -> str | None:
    if actor.grid.protection.closed(pos):
        return "protected"
    if not actor.grid.flags(pos) & EMPTY:
        return "taken"
    return None if supported(actor, pos) else "no_support"


async def _wait_for_room(actor: Actor, pos: Pos) -> str | None:
    free = await actor.until(lambda: not occupied(actor, pos), _STEP_ASIDE_TICKS)
    return None if free else "in_the_way"


async def _meant_by(actor: Actor, item: str, player: str | None) -> Pos:
    if player and not actor.world.player(player):
        await come(actor, player, None)
    them = actor.world.player(player) if player else None
    if them and (pointed := _pointed_at(actor, them)):
        return pointed
    x, y, z = centre = block_at(them.position) if them else actor.feet
    cells = [(x + dx, y + dy, z + dz) for dx, dy, dz in product(range(-3, 4), repeat=3)]
    for cell in sorted(cells, key=lambda cell: math.dist(cell, centre) + abs(cell[1] - y)):
        on_the_ground = actor.grid.flags(beside(cell, Face.DOWN)) & FLOOR and cell != actor.feet
        if on_the_ground and not _hindrance(actor, cell) and not occupied(actor, cell):
            return cell
    raise Failure(Reason.NO_ROOM, centre, item)


def _pointed_at(actor: Actor, them: Entity) -> Pos | None:
    """The cell that they would place a block into, unless they look at their own feet."""
    hit = looked_at_by(actor, them, _POINTED_AT_WITHIN)
    cell = beside(hit.pos, hit.face) if hit else None
    return cell if cell and not overlaps(them, cell) else None
