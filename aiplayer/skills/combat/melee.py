"""Blows: with the best weapon, fully charged, at what is under the crosshair and nothing else."""

import math
from dataclasses import replace

from aiplayer.planning.spared_mobs import NEVER_STRUCK
from aiplayer.skills.actor import Actor
from aiplayer.skills.combat import leaping
from aiplayer.skills.inventory import carried, clicks, ownership, reserve
from aiplayer_world.entities import Entity
from aiplayer_world.geometry import Box, Vec, direction
from aiplayer_world.inventory import Stack, sharpness_bonus
from aiplayer_world.sight import raycast

REACH = 3.0  # from the eye to a mob's box
_STALE = 0.1  # blocks; the server knows better than we do where a mob is
_HURT_TICKS = 10  # after a blow, a mob is proof against the next for so long
_SWEEP = 2.6  # blocks around its target that a sword may reach, with a step to spare
_LAST_USES = 12  # of a tool, which are not spent on a fight
_HARD_PRESSED = 14  # health
_CLOSE = 5  # blocks
_EYE_LEVEL = 0.87  # of a mob's height


def is_spared(mob: Entity) -> bool:
    """Somebody, or somebody's: never struck, whatever it does."""
    return mob.kind in NEVER_STRUCK or mob.named or mob.tame or mob.leashed


def is_alive(actor: Actor, mob: Entity) -> bool:
    return actor.world.entities.get(mob.id) is mob and mob.health != 0


def box_of(actor: Actor, mob: Entity) -> Box:
    kind = actor.data.entities.by_name[mob.kind]
    width, height = kind.width, kind.height
    if mob.kind in ("slime", "magma_cube"):
        width = height = 0.51 * mob.size
    elif mob.baby:
        width, height = width / 2, height / 2
    half = width / 2
    return mob.x - half, mob.y, mob.z - half, mob.x + half, mob.y + height, mob.z + half


def sees(actor: Actor, mob: Entity, eye: Vec | None = None) -> bool:
    """Whether the mob's eyes and the bot's have nothing between them."""
    head = mob.x, mob.y + _EYE_LEVEL * (box_of(actor, mob)[4] - mob.y), mob.z
    return _in_sight(actor, eye or actor.world.motion.eye, head)


def _in_sight(actor: Actor, eye: Vec, point: Vec) -> bool:
    line = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
    return raycast(actor.terrain, eye, line, math.hypot(*line)) is None


def soft_spot(actor: Actor, mob: Entity) -> Vec | None:
    """The nearest point up the mob's middle that is in sight."""
    eye, top = actor.world.motion.eye, box_of(actor, mob)[4]
    inset = min(0.3, (top - mob.y) / 3)
    low, high = mob.y + inset, top - inset
    points = ((mob.x, y, mob.z) for y in (min(max(eye[1], low), high), high, low))
    return next((point for point in points if _in_sight(actor, eye, point)), None)


def under_crosshair(actor: Actor, mob: Entity) -> bool:
    """Whether the look that the server was last told meets the mob, within reach."""
    motion, box = actor.world.motion, box_of(actor, mob)
    eye, look = motion.eye, direction(motion.yaw, motion.pitch)
    enter, leave = 0.0, math.inf
    for axis in range(3):
        pace = look[axis] or 1e-9
        near, far = sorted((box[side] - eye[axis]) / pace for side in (axis, axis + 3))
        enter, leave = max(enter, near), min(leave, far)
    return enter <= min(leave, REACH - _STALE) and not raycast(actor.terrain, eye, look, enter)


def _blows(actor: Actor, weapon: Stack | None) -> tuple[float, int]:
    """The damage of a charged blow, and the ticks between two."""
    item = carried.kind_of(actor, weapon)
    damage = item.attack_damage + sharpness_bonus(weapon)
    return damage, max(math.ceil(20 / item.attack_speed), _HURT_TICKS)


def damage_rate(actor: Actor, weapon: Stack | None) -> float:
    """Points of health a second."""
    damage, ticks = _blows(actor, weapon)
    return 20 * damage / ticks


def best_weapon(actor: Actor, *, sweeping: bool = True, at_ease: bool = False) -> Stack | None:
    """None stands for a fist, or anything else that does as little.

    `at_ease`, it does not strike with an owner's digging tool. An axe is a weapon too, unless it
    has Fortune or Silk Touch.
    """

    def serves(stack: Stack) -> bool:
        kind = carried.kind_of(actor, stack)
        if kind.tool is None:
            return False
        if not stack.damage and actor.inventory.count(stack.item) <= actor.ordered[stack.item]:
            return False
        if kind.tool.kind == "sword":
            return sweeping
        digs = kind.tool.kind != "axe" or reserve.changes_drops(stack)
        if at_ease and digs and ownership.is_lent(actor, stack):
            return False
        return carried.uses_left(actor, stack) > _LAST_USES  # it has other work

    return max(
        [None, *filter(serves, ownership.at_its_disposal(actor))],
        key=lambda s: (damage_rate(actor, s), s is None or s.plain),
    )


def _is_life_at_stake(actor: Actor, target: Entity) -> bool:
    """Wounded, or up against a creeper, a monster tougher than a zombie, or more than one."""
    kinds, here = actor.data.entities.by_name, actor.world.motion.position
    kind = kinds.get(target.kind)
    if kind and not kind.hostile and target.hurt_us_at is None:
        return False
    if actor.world.vitals.health <= _HARD_PRESSED or target.kind == "creeper":
        return True
    if kind is None or kind.health > kinds["zombie"].health:
        return True
    return any(
        other is not target and other.health != 0 and math.dist(other.position, here) < _CLOSE
        for other in actor.world.entities.values()
        if other.kind in kinds and kinds[other.kind].hostile
    )


def _has_bystander(actor: Actor, target: Entity) -> bool:
    kinds = actor.data.entities.by_name
    return any(
        other is not target
        and math.dist(other.position, target.position) < _SWEEP
        and (kind := kinds.get(other.kind)) is not None
        and kind.health
        and other.health != 0
        and (is_spared(other) or not kind.hostile)
        for other in actor.world.entities.values()
    )


class Striker:
    """Keeps count of the weapon's charge, which a swing or a change of item sets back.

    One that `leaps` keeps its sword beside a bystander, where there is room to jump.
    """

    def __init__(self, actor: Actor, *, leaps: bool = False) -> None:
        self._actor, self._leaps = actor, leaps
        self._takes_off = False
        self._held = actor.inventory.held
        self._reset_at = actor.world.tick  # it may have been digging until now
        self._rearm = True
        self._struck: list[Entity] = []
        self.last_blow = actor.world.tick
        self.last_struck: Entity | None = None

    @property
    def wait(self) -> int:
        """Ticks until the next blow would be a full one."""
        actor, held = self._actor, self._actor.inventory.held
        if (held and held.item) != (self._held and self._held.item):
            self._held, self._reset_at = held, actor.world.tick
        return max(0, self._reset_at + _blows(actor, held)[1] - actor.world.tick)

    async def arm(self, target: Entity, *, at_once: bool = False) -> None:
        """Choose anew after each blow, and whenever a sword would sweep a bystander.

        For a blow `at_once` there is no time to jump.
        """
        actor = self._actor
        if not (self._rearm or self._would_sweep(target)):
            return
        may_leap = self._leaps and not at_once
        sweeping = not _has_bystander(actor, target) or (may_leap and leaping.has_room(actor))
        if sweeping and not self._rearm:
            return
        self._rearm = False
        at_ease = not _is_life_at_stake(actor, target)
        weapon = best_weapon(actor, sweeping=sweeping, at_ease=at_ease)
        if weapon:
            await clicks.hold(actor, lambda stack: stack == weapon)
        else:  # anything that does not wear out
            await clicks.hold(actor, lambda stack: not carried.kind_of(actor, stack).durability)

    def strike(self, target: Entity, *, charged: bool = True) -> None:
        """Deal a blow if one is due. Call it before the body is turned in this tick."""
        actor = self._actor
        early = self.wait if charged else actor.world.tick < self.last_blow + _HURT_TICKS
        if self._leaps and self.wait <= leaping.RISING_TICKS and self._would_sweep(target):
            self._takes_off = actor.distance(target.position) < REACH + 0.5
        if early or is_spared(target) or not under_crosshair(actor, target):
            return
        if self._would_sweep(target) or actor.world.motion.eating:  # the shield is up
            return
        actor.body.attack(target.id)
        actor.body.swing()
        self._reset_at = actor.world.tick
        self.note_blow(target)

    def take_off(self) -> None:
        """Jump if the next blow needs it. Call it once the keys are set for this tick."""
        body, wanted, self._takes_off = self._actor.body, self._takes_off, False
        if wanted and self._actor.world.motion.on_ground and leaping.has_room(self._actor):
            body.controls = replace(body.controls, jump=True, sprint=False)

    def rearm(self) -> None:
        self._rearm = True

    def note_blow(self, target: Entity) -> None:
        """Or an arrow."""
        self._actor.provenance.worked_at(target.position, self._actor.world.tick)
        self.last_blow, self._rearm = self._actor.world.tick, True
        self.last_struck = target
        if target not in self._struck:
            self._struck.append(target)

    def count_the_slain(self) -> int:
        """Note each that has died of its blows since the last count."""
        slain = [mob for mob in self._struck if mob.health == 0]
        for mob in slain:
            self._struck.remove(mob)
            self._actor.note("slain", mob=mob.kind)
        return len(slain)

    def _would_sweep(self, target: Entity) -> bool:
        actor, held = self._actor, self._actor.inventory.held
        if not (held and held.item.endswith("_sword") and _has_bystander(actor, target)):
            return False
        return not (self._leaps and leaping.is_coming_down(actor))
