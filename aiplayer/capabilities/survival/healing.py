"""Resting from work until health is back, and putting out a fire on the body."""

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import cover, shelter
from aiplayer.skills.combat.strafing import Strafe
from aiplayer.skills.combat.threats import Threats
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import eat
from aiplayer.skills.inventory.eat import LOW_HEALTH
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.local_search import Ways
from aiplayer_pathfinding.materials import WATER
from aiplayer_pathfinding.protection.caves import CAVES_BELOW
from aiplayer_world.geometry import Pos
from aiplayer_world.ticks import MINUTE

_HEALED, _FIT = 16, 19  # health at which work goes on; and with a monster behind the wall
_AT_THE_WALL = 3  # blocks
_LONGEST_REST = MINUTE
_HEAL_TICKS = 80  # for one point, at the slowest
_WATER_CELLS = 200  # about eight blocks around
_FIRE_TICKS = 100


def can_heal(actor: Actor) -> bool:
    world = actor.world
    fed = world.difficulty == "peaceful" or world.vitals.food >= eat.HEALING_FOOD
    return fed or eat.meal(actor) is not None


def must_rest(actor: Actor, threats: Threats) -> bool:
    """With nothing to eat, no rest would help."""
    health = actor.world.vitals.health
    weak = health <= LOW_HEALTH or (health < _FIT and _is_besieged(threats))
    return weak and can_heal(actor)


def _is_besieged(threats: Threats) -> bool:
    """Whether a monster waits behind the wall, to be fought as soon as that is opened."""
    return any(mob.health != 0 and threats.gap(mob) < _AT_THE_WALL for mob in threats.about)


async def rest(actor: Actor, threats: Threats) -> None:
    """Fails if it does no good, as on a server that has turned regeneration off."""
    world, vitals = actor.world, actor.world.vitals
    actor.doing(Stage.RESTING)
    if threats.about:
        await _hide(actor, threats)
    deadline = world.tick + _LONGEST_REST
    enough = _FIT if _is_besieged(threats) else _HEALED
    while vitals.health < enough and can_heal(actor) and world.tick < deadline:
        await eat.eat(actor)
        actor.doing(Stage.RESTING)
        if not await _heals(actor) and vitals.food >= eat.HEALING_FOOD:
            raise Failure(Reason.NO_ANSWER)
    if (
        threats.about and actor.feet[1] < CAVES_BELOW
    ):  # on the surface, the morning will end a siege
        await cover.slip_away(actor)


async def _heals(actor: Actor) -> bool:
    vitals, before = actor.world.vitals, actor.world.vitals.health
    return await actor.until(lambda: vitals.health > before or eat.meal(actor), 2 * _HEAL_TICKS)


async def _hide(actor: Actor, threats: Threats) -> None:
    cells = shelter.gaps(actor, threats.about)
    if shelter.can_fill(actor, cells):
        await shelter.wall_up(actor, cells)
    elif cells:
        await shelter.dig_in(actor)


def _water_nearby(actor: Actor) -> Pos | None:
    ways = Ways(actor.grid, actor.feet)
    cells = ways.explore(ways.cost.__getitem__, _WATER_CELLS)
    return next((feet for feet in cells if actor.grid.flags(feet) & WATER), None)


def can_douse(actor: Actor) -> bool:
    return actor.world.vitals.burning and _water_nearby(actor) is not None


async def douse(actor: Actor) -> None:
    water = _water_nearby(actor)
    actor.doing(Stage.ESCAPING, water)
    strafe = Strafe(actor)
    for _ in range(_FIRE_TICKS):
        if not (water and actor.world.vitals.burning and strafe.run_to(water)):
            break
        await actor.pause()
    actor.rest()
