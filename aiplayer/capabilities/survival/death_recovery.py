"""Going back for what was dropped at a death, unless the same end waits there."""

import math
from collections import Counter
from contextlib import suppress

from aiplayer.capabilities.survival.healing import LOW_HEALTH
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.threats import menace
from aiplayer.skills.crew import around
from aiplayer.skills.failure import Failure
from aiplayer.skills.inventory import junk, tool_choice
from aiplayer.skills.inventory.collect import collect
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.pace import obstacles
from aiplayer_pathfinding.goals import near
from aiplayer_pathfinding.materials import LAVA, WATER
from aiplayer_world.digging import dig_ticks
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Pos, foot_of
from aiplayer_world.ticks import MINUTE

_FURTHEST = 400  # blocks; drops last five minutes
_LONGEST = 4 * MINUTE
_SCATTER = 8  # blocks
_SHOWN_WITHIN = 32  # blocks; every server shows drops so near
_GUARDED_WITHIN = 12
_MOST_TOLL = 5  # one skeleton, or two zombies, can be taken on with bare hands
_ARRIVAL_TICKS = 40
_DESTRUCTIVE = ("swim in lava", "out of the world")  # words of the server's death message


async def salvage(actor: Actor, where: Pos, cause: str) -> None:
    """Says how it went. It can be broken off, and begun again."""
    actor.doing(Stage.SALVAGING, where)
    actor.crew.claim(actor, around(where, 2))
    deadline, late = actor.world.tick + _LONGEST, False
    await actor.pause(_ARRIVAL_TICKS)  # after a respawn, the server sends its entities anew

    def futile() -> bool:
        in_view = math.dist(actor.feet, where) < _SHOWN_WITHIN
        return actor.world.tick > deadline or (in_view and not _drops_at(actor, where))

    def called_off() -> bool:
        nonlocal late  # a trip that is called off forgets its route, and then asks again
        late = late or actor.world.tick + _digging_ahead(actor) > deadline
        return late or futile() or not _is_safe(actor, where)

    if futile():
        return
    safe = not any(words in cause for words in _DESTRUCTIVE) and _is_safe(actor, where)
    before = actor.inventory.counts()
    with suppress(Failure):  # the order goes on from whatever is in the backpack
        goal = near(foot_of(where), 3)
        if safe and await travel(actor, goal, called_off, effort=1):
            await _pick_up(actor, where)
    fetched = actor.inventory.counts() - before and math.dist(actor.feet, where) < 2 * _SCATTER
    actor.note("say", saying="salvaged" if fetched else "left_behind", place=where)


def _digging_ahead(actor: Actor) -> float:
    """In ticks, on the way being walked. With bare hands, a tunnel may outlast the drops."""
    cells = {cell for leg in actor.route for cell in obstacles(actor.grid, leg)}
    blocks = Counter(map(actor.terrain.name, cells))
    return sum(
        count * dig_ticks(actor.data, block, tool_choice.tool_for(actor, block))
        for block, count in blocks.items()
        if actor.data.blocks.by_name[block].hardness >= 0
    )


def _drops_at(actor: Actor, where: Pos) -> list[Entity]:
    return [drop for drop in actor.world.drops() if math.dist(drop.position, where) < _SCATTER]


def _is_safe(actor: Actor, where: Pos) -> bool:
    x, y, z = where
    if math.dist(actor.feet, where) > _FURTHEST or y < actor.terrain.min_y:
        return False
    if actor.world.vitals.health <= LOW_HEALTH or actor.grid.flags((x, y + 2, z)) & WATER:
        return False
    around = actor.terrain.region((x - 1, y - 1, z - 1), (x + 2, y + 2, z + 2))
    if (actor.grid.materials.flags[around] & LAVA).any():
        return False
    kinds = actor.data.entities.by_name
    guards = (
        mob
        for mob in actor.world.entities.values()
        if math.dist(mob.position, where) < _GUARDED_WITHIN and abs(mob.y - y) < 5
        if mob.kind in kinds and kinds[mob.kind].hostile and mob.health != 0
    )
    return sum(menace(mob).toll for mob in guards) <= _MOST_TOLL


async def _pick_up(actor: Actor, where: Pos) -> None:
    """Rubble is picked up only where it lies with the rest."""
    items = {drop.item.item for drop in _drops_at(actor, where) if drop.item}
    await collect(actor, frozenset(items - set(junk.SCAFFOLDING) or items), actor.world.tick)
