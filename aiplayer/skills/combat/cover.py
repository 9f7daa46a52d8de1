"""Taking shelter before work that cannot be done among monsters, as crafting cannot."""

import math

from aiplayer.planning.resolver.steps import TABLE
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import shelter
from aiplayer.skills.combat.fight import is_outmatched
from aiplayer.skills.combat.melee import is_alive, sees
from aiplayer.skills.combat.strafing import Strafe, clearance
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.inventory import stations
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.trail import under_sky
from aiplayer_pathfinding.blacklist import Act, Ban
from aiplayer_pathfinding.protection.caves import CAVES_BELOW
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import SIDES, beside, centre
from aiplayer_world.ticks import MINUTE

_HEAD_START = 19  # blocks; a zombie walks 9 while a pit is dug, and is fought from 6
_RUN_TICKS = 100
_WOOD_TO_SPARE = 8  # planks: a table, and then something to make on it
_SURE = 8  # points of health that are to be left: in a doorway, they all strike first
_BESIDE = 2  # blocks


async def take_cover(actor: Actor) -> bool:
    """Get under ground or behind walls, if more are after the bot than it can fight.

    True if it has done anything, so that the work must be planned again.
    """
    hunters = _hunters(actor)
    if not hunters or not is_outmatched(actor, hunters):
        return False
    scene = actor.feet
    if shelter.gaps(actor, hunters):
        if not under_sky(actor.grid, scene) and not any(sees(actor, mob) for mob in hunters):
            return False
        await _hide(actor, hunters)
    else:
        await slip_away(actor)
    if shelter.gaps(actor, hunters):
        return actor.feet != scene
    return _forgo_stations_outside(actor) or actor.feet != scene


async def slip_away(actor: Actor) -> None:
    """From walls that more wait behind than it can fight, leave by the floor and keep to the rock.

    Any other work would begin by opening them.
    """
    feet = actor.feet
    walled = not shelter.gaps(actor, []) and any(beside(feet, s) in actor.grid.own for s in SIDES)
    if walled and (hunters := _hunters(actor)) and is_outmatched(actor, hunters, _SURE):
        await shelter.dig_in(actor)
        actor.job.shuns_caves |= feet[1] < CAVES_BELOW


def _hunters(actor: Actor) -> list[Entity]:
    if actor.world.peaceful:
        return []
    threats = Threats(actor)
    threats.foes()
    alive = (mob for mob in threats.about if is_alive(actor, mob))
    return [mob for mob in alive if mob.aggressive or sees(actor, mob)]


async def _hide(actor: Actor, hunters: list[Entity]) -> None:
    """A pit has a lid, which walls in the open lack."""
    actor.doing(Stage.FLEEING)
    if shelter.can_dig_in(actor):
        await _gain_ground(actor, hunters)
        await shelter.dig_in(actor)
    if shelter.can_fill(actor, cells := shelter.gaps(actor, hunters)):
        await shelter.wall_up(actor, cells)


async def _gain_ground(actor: Actor, hunters: list[Entity]) -> None:
    strafe = Strafe(actor)
    for _ in range(_RUN_TICKS):
        if clearance(actor.feet, hunters) >= _HEAD_START:
            break
        if not strafe.flee("cover", lambda feet: clearance(feet, hunters), hunters):
            break
        await actor.pause()
    actor.rest()
    await actor.until(lambda: actor.world.motion.on_ground, 20)


def _forgo_stations_outside(actor: Actor) -> bool:
    """A new table is cheaper than opening the shelter. True if the plan counted on another."""
    tags, count = actor.data.item_tags, actor.inventory.count
    wood = 4 * count(tags["logs"]) + count(tags["planks"])
    table = stations.placed(actor).get(TABLE)
    if table is None or math.dist(centre(table), centre(actor.feet)) < _BESIDE:
        return False
    if wood < _WOOD_TO_SPARE and not count(TABLE):
        return False
    for act in (Act.USE, Act.DIG):
        actor.blacklist.add(Ban(act, table, "deadly"), MINUTE)
    return True
