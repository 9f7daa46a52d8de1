"""Status effects that slow or stop work: ending them with milk, or waiting them out."""

import math

from aiplayer.client.body import MILK
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat.melee import best_weapon
from aiplayer.skills.failure import Failure, Reason
from aiplayer.skills.inventory import carried, clicks, ownership, tool_choice
from aiplayer.skills.stage import Stage
from aiplayer_pathfinding.astar.steering import yaw_along
from aiplayer_world.digging import dig_ticks
from aiplayer_world.geometry import Vec, foot_of
from aiplayer_world.physics import Controls, eyes_in_water, pace_under
from aiplayer_world.ticks import MINUTE, SECOND

FATIGUE, LEVITATION, SLOWNESS, WEAKNESS = "mining_fatigue", "levitation", "slowness", "weakness"
HINDRANCES = (FATIGUE, LEVITATION, SLOWNESS, WEAKNESS, "blindness")
LONGEST_WAIT = 10 * MINUTE  # an elder guardian's spell lasts five

_CRAWL = 4  # the level of Slowness that leaves under half of the pace
_LONGEST_DELAY = 30 * SECOND  # that fatigue may add to one dig
_WORTH_MILK = 10 * SECOND  # left of an effect
_DRINK_TICKS, _LANDING_TICKS = 32, 10 * SECOND
_GLIDE, _ADRIFT = 1 / (1 - 0.91), 0.2  # blocks in the air for each of speed; and off the spot
_WEAKER = 4  # points off a blow, for each level


def level(actor: Actor, effect: str) -> int:
    return actor.world.vitals.effects.get(effect, 0)


def ticks_left(actor: Actor, effect: str) -> float:
    """Infinite for an endless one. A slow server ends it later than this."""
    return max(0, actor.world.vitals.effect_ends.get(effect, math.inf) - actor.world.tick)


def stops_walking(actor: Actor, effect: str) -> bool:
    """At any pace at all, to walk on is quicker than to wait and then walk."""
    if effect == SLOWNESS:
        return not pace_under(actor.world.vitals.effects)
    return effect == LEVITATION and level(actor, effect) > 0


def crawls(actor: Actor) -> bool:
    return level(actor, SLOWNESS) >= _CRAWL


def stops_blows(actor: Actor) -> bool:
    if not (weakness := level(actor, WEAKNESS)):
        return False
    return carried.kind_of(actor, best_weapon(actor)).attack_damage <= _WEAKER * weakness


def can_cure(actor: Actor, effect: str) -> bool:
    """Milk that is ordered or planned with is not the bot's. One who floats drinks at once."""
    worth = effect == LEVITATION or ticks_left(actor, effect) > _WORTH_MILK
    return worth and ownership.spare(actor)[MILK] > 0


async def get_fit_to_walk(actor: Actor) -> None:
    """A route would fail at every step, and have good ground shunned for that."""
    for effect in (LEVITATION, SLOWNESS):
        if stops_walking(actor, effect):
            await _outlast(actor, effect)
    if crawls(actor) and can_cure(actor, SLOWNESS):
        await _drink_milk(actor, SLOWNESS)


async def get_fit_to_strike(actor: Actor) -> None:
    if stops_blows(actor):
        await _outlast(actor, WEAKNESS)


async def get_fit_to_dig(actor: Actor, block: str, *, urgent: bool = False) -> None:
    """A dig that fatigue only slows is made at that pace. One for dear life waits for nothing."""
    if not level(actor, FATIGUE):
        return
    world, tool = actor.world, tool_choice.tool_for(actor, block)
    wet = eyes_in_water(actor.terrain, world.motion)
    slowed, usual = (
        dig_ticks(actor.data, block, tool, underwater=wet, effects=effects, stats=world.dig_stats)
        for effects in (world.vitals.effects, {**world.vitals.effects, FATIGUE: 0})
    )
    if slowed > usual + _LONGEST_DELAY and not urgent:
        await _outlast(actor, FATIGUE)
    elif slowed > usual and can_cure(actor, FATIGUE):
        await _drink_milk(actor, FATIGUE)


async def _outlast(actor: Actor, effect: str) -> None:
    """Until the effect is over or weaker. Milk that is thrown to the bot meanwhile ends it."""
    world, before = actor.world, (actor.stage, actor.target)
    strength, deadline = level(actor, effect), world.tick + LONGEST_WAIT
    spot, thirsty = foot_of(actor.feet), True
    actor.doing(Stage.WAITING)
    actor.rest()
    while level(actor, effect) >= strength:
        if thirsty and can_cure(actor, effect):
            thirsty = False  # a plugin may put the effect back
            await _drink_milk(actor, effect)
        elif world.tick + ticks_left(actor, effect) > deadline:
            raise Failure(Reason.EFFECT, actor.feet, cause=effect)
        else:
            if effect == LEVITATION:
                _hover_over(actor, spot)
            await actor.pause()
    actor.rest()
    await actor.until(lambda: world.motion.on_ground or world.motion.in_water, _LANDING_TICKS)
    actor.doing(*before)


def _hover_over(actor: Actor, spot: Vec) -> None:
    """Nothing brakes a body in the air, and it should come down on the floor that it left."""
    motion = actor.world.motion
    dx, dz = spot[0] - motion.x - _GLIDE * motion.vx, spot[2] - motion.z - _GLIDE * motion.vz
    adrift = math.hypot(dx, dz) > _ADRIFT
    actor.body.controls = Controls(forward=int(adrift))
    if adrift:
        actor.body.look(yaw_along(dx, dz), motion.pitch)


async def _drink_milk(actor: Actor, effect: str) -> None:
    actor.rest()
    await clicks.hold_item(actor, MILK)
    await actor.pause()
    actor.body.use_item()
    try:
        if await actor.until(lambda: not level(actor, effect), 3 * _DRINK_TICKS):
            actor.note("say", saying="drank_milk")
    finally:
        if actor.world.motion.eating:
            actor.body.release_item()
