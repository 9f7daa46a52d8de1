"""Catching up with one mob, and killing, shearing or milking it."""

from collections.abc import Awaitable, Callable

from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import Striker, is_alive, under_crosshair
from aiplayer.skills.combat.strafing import Strafe
from aiplayer.skills.combat.threats import Style, menace
from aiplayer.skills.failure import NO_WAY, Failure, Reason
from aiplayer.skills.inventory import clicks, tool_choice
from aiplayer.skills.movement.travel import travel
from aiplayer.skills.players.player_search import moving_on
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.goals import near
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import block_at
from aiplayer_world.ticks import MINUTE

DROP_TICKS, ANSWER_TICKS = 5, 30

_STALKING_RANGE, _STRAYED = 8, 6  # blocks
_PURSUIT = MINUTE  # of one mob at close range
_LAST_BLOWS = MINUTE // 6  # past the end of a chase, for a mob that has been caught up with
_APPROACHES = 5
# What a try at an archer counts for. One that cannot be reached drives the bot off at every try.
_UNDER_FIRE = MINUTE // 2
_NOT_TO_BE_REACHED = (*NO_WAY, Reason.UNSAFE, Reason.PROTECTED, Reason.LOCKED)

Deed = Callable[[Actor, Entity], Awaitable[bool]]


async def run_down(actor: Actor, prey: Entity, deed: Deed, ticks: int) -> bool:
    """The time is kept on the mob, so that no reflex or new plan sets it back."""
    began = actor.world.tick
    deadline = began + ticks - prey.chased_ticks
    least = _UNDER_FIRE if menace(prey).style is Style.ARCHER else 0
    try:
        for _ in range(_APPROACHES):
            if not await _stalk(actor, prey, deadline):
                break
            with actor.routine.unless(lambda: actor.world.tick > deadline + _LAST_BLOWS):
                if await deed(actor, prey):
                    began, prey.chased_ticks = actor.world.tick, 0
                    return True
            actor.rest()
        return False
    finally:
        actor.rest()
        prey.chased_ticks += max(actor.world.tick - began, least)


async def _stalk(actor: Actor, prey: Entity, deadline: int) -> bool:
    """Travel until the prey is close enough to be run at. False if it is gone, or out of reach."""
    strafe = Strafe(actor)
    while is_alive(actor, prey) and actor.world.tick < deadline:
        spot, began = prey.position, actor.world.tick
        actor.doing(Stage.HUNTING, block_at(spot))
        close = actor.distance(spot) < _STALKING_RANGE
        if close and strafe.close_on(prey):
            return True
        goal = near(spot, 2 if close else 5)
        try:
            if await travel(actor, goal, _losing(actor, prey, deadline), effort=1) and close:
                return True
        except Failure as failure:
            if failure.reason not in _NOT_TO_BE_REACHED:
                raise
            return False
        await actor.pause_until(began + 1)
    return False


def _losing(actor: Actor, prey: Entity, deadline: int) -> Callable[[], bool]:
    moved = moving_on(actor, prey, _STRAYED, 1 / 2)
    return lambda: moved() or not is_alive(actor, prey) or actor.world.tick >= deadline


async def kill(actor: Actor, prey: Entity) -> bool:
    striker, strafe, world = Striker(actor), Strafe(actor), actor.world
    deadline = world.tick + _PURSUIT
    while is_alive(actor, prey):
        await striker.arm(prey)
        striker.strike(prey)
        lost = not strafe.close_on(prey) and world.tick > striker.last_blow + ANSWER_TICKS
        if lost or world.tick > min(deadline, striker.last_blow + _PURSUIT // 4):
            return False
        strafe.aim(striker, prey)
        await actor.pause()
    return striker.count_the_slain() > 0


async def shear(actor: Actor, sheep: Entity) -> bool:
    shears = tool_choice.shears(actor)
    if not (shears and await clicks.hold(actor, lambda stack: stack == shears)):
        raise Failure(Reason.MISSING, item="shears")
    return await use_on(actor, sheep) and await actor.until(lambda: sheep.sheared, ANSWER_TICKS)


async def draw_milk(actor: Actor, cow: Entity) -> bool:
    await clicks.hold_single(actor, "bucket")
    count = actor.inventory.count
    before = count("milk_bucket")
    used = await use_on(actor, cow)
    return used and await actor.until(lambda: count("milk_bucket") > before, ANSWER_TICKS)


async def use_on(actor: Actor, mob: Entity) -> bool:
    strafe = Strafe(actor)
    for _ in range(_PURSUIT // 4):
        if not is_alive(actor, mob):
            break
        if under_crosshair(actor, mob):
            actor.body.use_on_entity(mob.id)
            actor.body.swing()
            actor.rest()
            return True
        if not strafe.close_on(mob):
            break
        if not actor.body.controls.sprint:
            strafe.face(mob)
        await actor.pause()
    return False
